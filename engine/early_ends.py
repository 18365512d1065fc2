"""Claiming, conceding and leaving: when a hand may end early, and who then has the rest."""

from engine.cards import Card
from engine.errors import IllegalMove
from engine.hand import EarlyEnd, Hand, Manner, Phase
from engine.moves import ClaimRest, Misere
from engine.rules import Rules
from engine.seats import side_of
from engine.tricks import Ranking

_HIDDEN = "The score would depend on the discard, which is hidden. Play the hand out."


def wins_the_rest(cards: frozenset[Card], unseen: frozenset[Card], ranking: Ranking) -> bool:
    """Whether these cards win every trick from the lead, wherever the unseen ones lie.

    Their holder draws trumps, and then leads each suit from the top. Every round of a suit takes
    at least one unseen card of it from whoever has any, so only so many rounds can be contested.
    """
    for suit in {ranking.suit_of(card) for card in cards}:
        theirs = ranking.of_suit(suit, unseen)
        contested = ranking.of_suit(suit, cards)[: len(theirs)]
        if contested and ranking.height(contested[-1]) < ranking.height(theirs[0]):
            return False
    # With no trumps, these are a joker that has no suit.
    trumps, their_trumps = (len(ranking.of_suit(ranking.trump, each)) for each in (cards, unseen))
    return trumps == len(cards) or trumps >= their_trumps


def needs_discard(rules: Rules, hand: Hand, seat: int, cards: frozenset[Card]) -> bool:
    """Whether a claim with these cards can be scored only by showing the discard."""
    return rules.rest_for(hand, side_of(seat), cards, None) is None


def claimed(rules: Rules, hand: Hand, seat: int, move: ClaimRest) -> EarlyEnd:
    """For the seat on turn, given all that it holds. Raises `IllegalMove`."""
    ranking = hand.ranking
    if ranking is None or hand.phase is not Phase.PLAY or hand.trick:
        raise IllegalMove("You may claim only on lead, once trump is settled.")
    if isinstance(hand.bid, Misere):
        raise IllegalMove("There is no claim at misère.")
    if (to_come := rules.hand_size - len(hand.tricks)) < 2:
        raise IllegalMove("There is only one trick left: just play it.")
    live = rules.card_set - hand.played
    if len(move.cards) != to_come or not move.cards <= live:
        raise IllegalMove("A claim shows every card that you hold.")
    if not wins_the_rest(move.cards, live - move.cards, ranking):
        raise IllegalMove("Those cards are not certain to win every trick.")
    is_shown = needs_discard(rules, hand, seat, move.cards)
    if is_shown and seat != hand.declarer:
        raise IllegalMove(_HIDDEN)
    if (
        len(move.discarded) != rules.kitty_size * is_shown
        or not move.discarded <= live - move.cards
    ):
        raise IllegalMove("A claim shows the discard exactly when the score depends on it.")
    rest = rules.rest_for(hand, side_of(seat), move.cards, move.discarded if is_shown else None)
    if rest is None:
        raise IllegalMove(_HIDDEN)
    return EarlyEnd(Manner.CLAIMED, seat, side_of(seat), rest)


def conceded(rules: Rules, hand: Hand, seat: int) -> EarlyEnd:
    """For the seat on turn. Raises `IllegalMove`."""
    if hand.ranking is None:
        raise IllegalMove("You may concede only once trump is settled.")
    if not rules.bidders_may_concede and side_of(seat) == side_of(hand.declarer):
        raise IllegalMove(
            "Under these rules the bidders may not concede: taking nothing would pay."
        )
    if (end := _given_up(rules, hand, seat, Manner.CONCEDED)) is None:
        raise IllegalMove(_HIDDEN)
    return end


def forfeited(rules: Rules, hand: Hand, seat: int) -> EarlyEnd | None:
    """For any seat. None if no hand is being played, or the score cannot be known."""
    if not hand.is_played or hand.phase is Phase.OVER:
        return None
    return _given_up(rules, hand, seat, Manner.FORFEITED)


def _given_up(rules: Rules, hand: Hand, seat: int, manner: Manner) -> EarlyEnd | None:
    if isinstance(hand.bid, Misere):
        bidders = side_of(hand.declarer)
        return EarlyEnd(manner, seat, bidders, int(side_of(seat) == bidders))
    others = 1 - side_of(seat)
    rest = rules.rest_for(hand, others, frozenset(), None)
    return None if rest is None else EarlyEnd(manner, seat, others, rest)
