"""A club player's card play. `steady` is these heuristics.

Each one reads the cards of the seat on turn and what the whole table knows, and never another
hand, even where the position holds one. Seats are compared with bit tricks, as this is the inner
loop: `seat ^ 2` is partner, and `(a ^ b) & 1` is set for opponents. As an index, `seat - 3` is the
left-hand opponent and `seat - 1` the right-hand one.
"""

from bots import misere
from bots.contract_masks import ContractMasks
from bots.masks import ACES, ACES_AND_UP, BIT, JOKER_LEADS, LANE, LANE_OF, LANES, SMALL, lowest
from bots.position import SearchPosition

Suggestion = tuple[int, str]
"""A card's place, and why it is played."""


def choose(position: SearchPosition) -> Suggestion:
    legal, masks = position.legal(), position.masks
    if not legal & (legal - 1):
        names_suit = legal == masks.free_joker and not position.led
        first_way = JOKER_LEADS[lowest(position.joker_lanes()) // LANE]
        card = first_way if names_suit else legal.bit_length()
        return card, "It is the only card that you may play."
    if masks.misere:
        return misere.choose(position, legal, position.unseen())
    return (_follow if position.led else _lead)(position, legal, position.unseen())


def play_out(position: SearchPosition) -> int:
    """Finish the hand by the heuristics, and say what the bidders have taken."""
    play = position.play
    while position.tricks_left:
        play(choose(position)[0])
    return position.taken


# Leading


def _lead(position: SearchPosition, legal: int, unseen: int) -> Suggestion:
    """Draw trumps if that is right, or else lead the side suit with the most merit."""
    masks, seat, barred = position.masks, position.seat, position.barred
    left, right = unseen & ~barred[seat - 3], unseen & ~barred[seat - 1]
    trumps, hostile = legal & masks.trumps, (left | right) & masks.trumps
    if trumps and hostile and (suggestion := _draw_trumps(position, trumps, hostile)):
        return suggestion
    if trumps == legal:
        if hostile < BIT[trumps.bit_length()]:
            return trumps.bit_length(), "You have only trumps: lead from the top."
        return lowest(trumps & ~masks.counters or trumps), "You have only trumps: lead a cheap one."

    partner = unseen & ~barred[seat ^ 2]
    best, suggestion = -1000, (0, "")
    for lane in masks.side_suits:
        if not (cards := legal & lane):
            continue
        top, card = cards.bit_length(), lowest(cards & ~masks.counters or cards)
        higher = (((left | right) & lane) >> top).bit_count()
        if (left & hostile and not left & lane) or (right & hostile and not right & lane):
            merit, why = 12, "Make an opponent spend a trump."
        elif not higher:
            merit, card, why = 30, top, "Cash a card that the opponents cannot top."
        elif _joker_clears(masks, legal, lane, (left | right) & lane):
            merit, card = 28, JOKER_LEADS[LANES.index(lane)]
            why = "Lead the joker, to draw the one card that stops your long suit."
        elif partner & masks.trumps and not partner & lane:
            merit, why = 25, "Your partner has none of this suit, and may ruff it."
        elif higher == 1 and cards & BIT[top] >> 1 and not BIT[top] & masks.counters:
            merit, card, why = 10, top, "Lead the top of a run, to drive out the card above it."
        elif cards == BIT[top] and trumps and seat != position.declarer:
            merit, why = 6, "Lead your lone card, to ruff the suit next time."
        else:
            merit = cards.bit_count() - 4 * (higher == 1)
            why = "Lead low, and keep your good cards."
        if BIT[card] & masks.counters and merit < 30:
            merit -= 15 * masks.points[card]
        if merit > best:
            best, suggestion = merit, (card, why)
    return suggestion


def _joker_clears(masks: ContractMasks, legal: int, lane: int, against: int) -> bool:
    """Whether a joker led naming this suit would leave two or more winners in it."""
    may_lead = masks.leads_freely and legal & masks.free_joker
    return bool(may_lead) and against.bit_count() == 1 and (legal & lane).bit_count() > 1


def _draw_trumps(position: SearchPosition, trumps: int, hostile: int) -> Suggestion | None:
    """`hostile` is every trump that the opponents may hold."""
    seat, declarer = position.seat, position.declarer
    top, length, against = trumps.bit_length(), trumps.bit_count(), hostile.bit_count()
    higher = (hostile >> top).bit_count()
    if (seat ^ declarer) & 1:
        outguns = not higher and length >= against
        return (top, "Your trumps are the best: draw the bidders'.") if outguns else None
    if seat == declarer and not higher:
        return top, "Draw the defenders' trumps, from the top."
    cheap = trumps & ~position.masks.counters
    too_short = seat == declarer and (length == 1 or 2 * length <= against)
    if against == 1 or too_short or not cheap:
        return None
    if higher <= 1 and BIT[top] & cheap:
        return top, "Lead a high trump, to bring out the defenders'."
    return lowest(cheap), "Lead a low trump, to bring out the high ones."


# Following


def threats_behind(position: SearchPosition, unseen: int) -> int:
    """What the opponent who is still to play to this trick, if one is, might play."""
    if position.waiting == 1:
        return 0
    behind = unseen & ~position.barred[position.seat - 3]
    return behind & position.led or behind & position.masks.trumps


def is_second_to_a_low_trump(position: SearchPosition) -> bool:
    return position.waiting == 3 and bool(BIT[position.best] & position.masks.trumps & SMALL)


def _follow(position: SearchPosition, legal: int, unseen: int) -> Suggestion:
    masks = position.masks
    threats, beaters = threats_behind(position, unseen), masks.beaters[position.best]
    winners = legal & beaters
    sure = winners & masks.beaters[threats.bit_length()]
    partner_leads = position.winner == position.seat ^ 2

    if partner_leads and not threats & beaters:
        if legal & masks.counters and (card := _feed(masks, legal, unseen)):
            return card, "Your partner should win this trick: give it points."
        card = _shed(position, legal ^ winners or legal, unseen)
        return card, "Your partner should win this trick: save your good cards."
    if sure:
        if partner_leads:
            return _win(masks, sure), "Your partner's card may be beaten: make sure of the trick."
        if legal != sure and not sure & ~ACES_AND_UP and is_second_to_a_low_trump(position):
            card = _shed(position, legal ^ sure, unseen)
            return card, "Second hand plays low: keep your top trump to catch a high one."
        if position.pot or position.waiting > 1 or sure & (position.led | masks.counters):
            return _win(masks, sure), "Take the trick as cheaply as is safe."
        return _shed(position, legal, unseen), "A trick with no points in it is not worth a trump."
    if position.waiting == 2 and (high := (winners & ~masks.counters).bit_length()):
        shut_out = threats & beaters & ~masks.beaters[high]
        if not partner_leads or shut_out.bit_count() > 1:
            return high, "Third hand plays high, to make the last player pay for the trick."
    card = _shed(position, legal, unseen)
    if winners:
        return card, "Play low, and keep your good cards."
    return card, "You cannot take the trick: play the card you will miss least."


def _win(masks: ContractMasks, sure: int) -> int:
    """The card to win with: one that brings its own points home, or else the lowest."""
    return lowest(sure & masks.counters & ~(masks.trumps & ACES) or sure)


def _feed(masks: ContractMasks, legal: int, unseen: int) -> int:
    """The points to put on partner's trick, or 0. A card that could win its own goes last."""
    best, choice, counters = 0, 0, legal & masks.counters
    while counters:
        card = counters.bit_length()
        counters ^= BIT[card]
        is_master = not unseen & LANE_OF[card] & masks.beaters[card]
        if BIT[card] & masks.trumps and (is_master or legal & ~masks.trumps):
            continue
        merit = 1 if is_master else 1 + masks.points[card]
        if merit > best:
            best, choice = merit, card
    return choice


def _shed(position: SearchPosition, cards: int, unseen: int) -> int:
    """The card that will be missed least."""
    masks = position.masks
    cards = cards & ~masks.trumps or cards
    cards = cards & ~masks.counters or cards
    card = (cards & -cards).bit_length()
    if not cards & ~LANE_OF[card]:
        return card
    hand, least = position.hands[position.seat], 1000
    for lane in masks.side_suits:
        if not (suit := cards & lane):
            continue
        low, held, against = (suit & -suit).bit_length(), hand & lane, unseen & lane
        loss = 12 * masks.points[low] - (against >> low).bit_count()
        if against < BIT[low]:
            loss += 20  # It is a winner.
        elif held.bit_count() == (against >> held.bit_length()).bit_count() + 1:
            loss += 8  # The suit's best card needs every guard that it has.
        if loss < least:
            least, card = loss, low
    return card
