"""Heuristics for misère, where the declarer ducks and the defenders try to get underneath."""

from bots.masks import BIT, JOKER_BIT, JOKER_PLACE, LANES, lowest
from bots.position import SearchPosition


def choose(position: SearchPosition, legal: int, unseen: int) -> tuple[int, str]:
    """For a seat that has a choice, so a joker with no suit can be kept back."""
    if position.led and legal & JOKER_BIT and _is_off_the_hook(position):
        return JOKER_PLACE, "The declarer's card is already beaten: be rid of the joker now."
    legal &= ~JOKER_BIT
    if position.seat == position.declarer:
        return _duck(position, legal, unseen)
    return _defend(position, legal, unseen & ~position.barred[position.declarer])


def _is_off_the_hook(position: SearchPosition) -> bool:
    """Whether the declarer has played to this trick, and lost it."""
    is_defending = position.declarer not in (position.seat, position.winner)
    return is_defending and not position.awaits_declarer()


def danger(cards: int, others: int) -> float:
    """How likely one suit's `cards` are to be forced to win, roughly, with `others` against them.

    The lowest card must duck the first round, the next the second, and so on. A card is safe if
    fewer cards lie under it than the holder has lower cards to meet them with.
    """
    total, rounds = 0.0, 0
    while cards:
        bit = cards & -cards
        cards ^= bit
        exposed = (others & (bit - 1)).bit_count() - 1.5 * rounds
        if exposed > 0:
            total += exposed * exposed / (exposed + 3) / (1 + rounds)
        rounds += 1
    return total


def most_dangerous(cards: int, others: int) -> int:
    """The card whose loss leaves the hand safest."""

    def relief(lane: int) -> float:
        held, against = cards & lane, others & lane
        if not held:
            return -1
        rest = held ^ BIT[held.bit_length()]
        return danger(held, against) - 0.7 * danger(rest, against)

    return (cards & max(LANES, key=relief)).bit_length()


def _duck(position: SearchPosition, legal: int, unseen: int) -> tuple[int, str]:
    if not position.led:
        return _safest_lead(position, legal, unseen), "Lead the card that is surest to be beaten."
    if not legal & position.led:
        return most_dangerous(legal, unseen), "Throw the card that is likeliest to win a trick."
    if under := legal & ~position.masks.beaters[position.best]:
        return under.bit_length(), "Play your highest card that still loses."
    return lowest(legal), "You cannot get under: play low, and hope to be overtaken."


def _safest_lead(position: SearchPosition, legal: int, unseen: int) -> int:
    def risk(card: int, against: int) -> float:
        above = (against >> card).bit_count()
        return (against.bit_count() - above + 0.5) / (above + 0.01)

    leads = [(lowest(legal & lane), unseen & lane) for lane in LANES if legal & lane]
    return min(leads, key=lambda lead: risk(*lead))[0]


def _defend(position: SearchPosition, legal: int, target: int) -> tuple[int, str]:
    """`target` is every card that the declarer may hold."""
    if not position.led:
        return _lead_under(legal, target)
    if not legal & position.led:
        return _throw(legal, target), "Throw a high card: the low ones can trap the declarer."
    under = legal & ~position.masks.beaters[position.best]
    if position.winner == position.declarer:
        if under:
            return under.bit_length(), "Stay under the declarer's card."
        return legal.bit_length(), "You must beat the declarer, so shed your highest card."
    if not position.awaits_declarer():
        return legal.bit_length(), "The declarer's card is already beaten: shed your highest."
    if not target & position.led & position.masks.beaters[position.best]:
        return legal.bit_length(), "The declarer cannot win this trick: shed your highest card."
    card = under.bit_length() or lowest(legal)
    return card, "Keep the trick low, with the declarer still to play."


def _lead_under(legal: int, target: int) -> tuple[int, str]:
    def promise(lane: int) -> float:
        against = target & lane
        if not against:
            return -1
        return (against >> lowest(legal & lane)).bit_count() / against.bit_count()

    lane = max((lane for lane in LANES if legal & lane), key=promise)
    if not target & lane:
        return lowest(legal & lane), "The declarer has none of your suits: try to pass the lead."
    return lowest(legal & lane), "Lead low in a suit that the declarer may still hold."


def _throw(legal: int, target: int) -> int:
    def use(lane: int) -> tuple[int, int]:
        held = legal & lane
        return (target & lane) >> held.bit_length() != 0, held.bit_count()

    return (legal & min((lane for lane in LANES if legal & lane), key=use)).bit_length()
