"""`easy`: a sound beginner. It counts its own high cards, takes what it can, and forgets."""

from bots.advice import Advice
from engine import (
    ACE,
    JOKER,
    KING,
    SEATS,
    Bid,
    Card,
    Discard,
    NameTrump,
    Pass,
    Phase,
    Play,
    PointBid,
    Ranking,
    Suit,
    TrickBid,
    TwoHundred,
    View,
    card_points,
    in_order,
    side_of,
)


def advise(view: View) -> Advice:
    hand = view.state.hand
    if hand.phase is Phase.AUCTION:
        return _call(view)
    ranking = hand.ranking or Ranking(_longest_suit(view.cards))
    if hand.phase is Phase.DISCARD:
        return _discard(view, ranking)
    if hand.ranking is None:
        return Advice(NameTrump(ranking.trump), "Your longest suit makes the best trump.")
    return _play(view, ranking)


def _call(view: View) -> Advice:
    standing, legal = view.state.hand.auction.standing, view.legal_moves
    if standing and standing.side == side_of(view.state.hand.auction.turn):
        return Advice(Pass(), "Your partner has the highest bid.")
    bids = [b for b in legal if isinstance(b, Bid) and _would_stand(view, b)]
    if bids := [bid for bid in bids if _looks_makeable(bid, view)]:
        rules, calls = view.state.rules, view.state.hand.auction.calls
        is_only_call = isinstance(rules, TwoHundred) and rules.auction == "one-round"
        if is_only_call and len(calls) < SEATS - 1 and (safe := bids[1:-2]):
            return Advice(safe[-1], "You call only once, so bid nearly what your cards look worth.")
        return Advice(bids[0], "Your trumps and high cards look enough, with help from partner.")
    if Pass() in legal:
        return Advice(Pass(), "Your cards are not good enough to bid.")
    return Advice(legal[0], "You may not pass, so bid as little as you can.")


def _would_stand(view: View, bid: Bid) -> bool:
    """An inkle is only a signal, and `easy` neither gives signals nor reads them."""
    return view.state.rules.contract_from(view.state.hand.auction.after(bid)) is not None


def _looks_makeable(bid: Bid, view: View) -> bool:
    cards = view.cards
    aces = sum(card.rank == ACE for card in cards)
    match bid:
        case PointBid(points):
            trumps = Ranking(None).of_suit(_longest_suit(cards), cards)
            return points <= 10 + 9 * len(trumps) + 8 * aces
        case TrickBid(tricks, Suit() as trump) if tricks < 10 or JOKER in cards:
            ranking = Ranking(trump, bowers=True)
            own = sum(_tricks_from(card, ranking) for card in cards)
            return tricks <= own + 1.75 + view.state.rules.kitty_size / 4
    return False


def _tricks_from(card: Card, ranking: Ranking) -> float:
    if ranking.suit_of(card) == ranking.trump:
        return 1 if ranking.height(card) > ACE else 0.625
    return {ACE: 0.75, KING: 0.25}.get(card.rank, 0)


def _longest_suit(cards: frozenset[Card]) -> Suit:
    def length_then_ranks(suit: Suit) -> tuple[int, int]:
        ranks = [card.rank for card in cards if card.suit == suit]
        return len(ranks), sum(ranks)

    return max(Suit, key=length_then_ranks)


def _discard(view: View, ranking: Ranking) -> Advice:
    def worth(card: Card) -> tuple[bool, int, int]:
        return ranking.suit_of(card) == ranking.trump, _points(view, card), ranking.height(card)

    cheapest = sorted(in_order(view.cards), key=worth)
    if view.state.hand.sitting_out is not None:
        dearest = cheapest[-view.state.rules.kitty_size :]
        return Advice(Discard(frozenset(dearest)), "High cards are the danger at misère.")
    lowest = cheapest[: view.state.rules.kitty_size]
    return Advice(Discard(frozenset(lowest)), "Keep your trumps and high cards.")


def _play(view: View, ranking: Ranking) -> Advice:
    hand = view.state.hand
    trick, side = hand.trick, side_of(hand.to_play)

    def is_trump(play: Play) -> bool:
        return ranking.suit_of(play.card) == ranking.trump

    def length(suit: Suit | None) -> int:
        return len(ranking.of_suit(suit, view.cards))

    plays = [move for move in view.legal_moves if isinstance(move, Play)]
    plays.sort(key=lambda play: (is_trump(play), ranking.height(play.card), length(play.names)))
    cheapest = min(plays, key=lambda play: (is_trump(play), _points(view, play.card)))

    if hand.sitting_out is not None:
        losing = [play for play in plays if trick and not trick.is_topped_by(play.card, ranking)]
        if losing:
            return Advice(losing[-1], "Play your highest card that loses.")
        return Advice(plays[0], "Low cards are best at misère.")
    if trick is None:
        if hand.contract and side == hand.contract.side and len(hand.tricks) < 2:
            return Advice(plays[-1], "Start with your best card.")
        plain = [play for play in plays if not is_trump(play)] or plays
        if plain[-1].card.rank >= KING or is_trump(plain[-1]):
            return Advice(plain[-1], "Lead a high card.")
        return Advice(cheapest, "With no high card to lead, lead a low one.")
    if side_of(trick.winner) == side:
        return Advice(cheapest, "Your partner is winning the trick.")
    winning = [play for play in plays if trick.is_topped_by(play.card, ranking)]
    if not winning:
        return Advice(cheapest, "You cannot win the trick, so play low.")
    if len(trick.plays) == hand.players - 1 or ranking.suit_of(winning[0].card) != trick.led:
        return Advice(winning[0], "Take the trick as cheaply as you can.")
    return Advice(winning[-1], "Play high to win the trick.")


def _points(view: View, card: Card) -> int:
    return card_points([card]) if isinstance(view.state.rules, TwoHundred) else 0
