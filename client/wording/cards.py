"""What cards and bids are called, and the order in which cards are listed."""

from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise, permutations

from engine import (
    ACE,
    JACK,
    JOKER,
    KING,
    QUEEN,
    Bid,
    Call,
    Card,
    Discard,
    Misere,
    Move,
    Play,
    Ranking,
    Rules,
    Suit,
    Text,
    TrickBid,
    View,
)

_ALTERNATING = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
_COURT = {JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace"}


def parts_of(text: object) -> list[str | Card | TrickBid]:
    """Words, none of them empty, and the cards and bids among them. A move is opened up."""
    parts: list[str | Card | TrickBid] = []
    for part in Text(text).parts:
        match part:
            case Card() | TrickBid():
                parts.append(part)
            case Play(card, names):
                parts += ["play ", card, f" {names}" if names else ""]
            case Discard(cards) if cards:
                parts += ["discard ", *parts_of(Text.of_cards(cards))]
            case _:
                parts.append(str(Text(part)))
    return [part for part in parts if part]


def suit_of(part: object) -> Suit | None:
    """The suit that is written for a card or a bid."""
    if isinstance(part, TrickBid):
        return part.trump
    return part.suit if isinstance(part, Card) else None


def notation(move: Move) -> Text:
    return Text("bid ", move) if isinstance(move, Bid) else Text(move)


def trump_name(trump: Suit | None) -> str:
    return trump.plural if trump else "no-trump"


def rank_in_full(card: Card) -> str:
    return _COURT.get(card.rank, str(card.rank))


def in_words(part: Card | TrickBid) -> str:
    """Such as "jack of diamonds" or "7 hearts"."""
    if isinstance(part, TrickBid):
        return f"{part.tricks} {trump_name(part.trump)}"
    return f"{rank_in_full(part)} of {part.suit.plural}" if part.suit else "joker"


def call_name(call: Call) -> Text:
    if isinstance(call, Misere):
        return Text("open misère" if call.open else "misère")
    return Text(call)


def promise(bid: Bid) -> str:
    """What a bid undertakes, to complete "... promises to"."""
    match bid:
        case Misere():
            return "lose every trick, alone" + (", with the cards face up" if bid.open else "")
        case TrickBid(tricks, trump):
            how = f"{trump.plural} as trumps" if trump else "no trumps"
            return f"take {tricks} tricks with {how}"
    return f"take {bid.points} of the 100 points"


def order_of_cards(rules: Rules, ranking: Ranking) -> str:
    """How the cards rank in the hand under way."""
    if ranking.trump:
        trumps = Text(" ").join(ranking.of_suit(ranking.trump, rules.cards))
        return Text("Trumps, from the top: ", trumps)
    if ranking.joker_suit:
        return f"There are no trumps. The joker is the highest of the {ranking.joker_suit.plural}."
    joker = " The joker wins any trick that it is played to." if JOKER in rules.card_set else ""
    return f"There are no trumps, and each suit ranks from the ace down.{joker}"


def by_suit(
    cards: Collection[Card], ranking: Ranking | None, sort: str = ""
) -> tuple[tuple[Card, ...], ...]:
    """Trumps first, then colours alternating as far as they can; each suit from high to low.

    `sort` is the setting, by which it can be the other way round, or the suits can keep one order.
    """
    groups = _by_suit(frozenset(cards), ranking or Ranking(None), sort)
    return tuple(group[::-1] for group in groups[::-1]) if sort == "low to high" else groups


@lru_cache(maxsize=64)
def _by_suit(cards: frozenset[Card], ranking: Ranking, sort: str) -> tuple[tuple[Card, ...], ...]:
    """Every phone's hand, or all the opened hands, are sorted again at each update."""
    held = [suit for suit in _ALTERNATING if ranking.of_suit(suit, cards)]

    def untidiness(order: tuple[Suit, ...]) -> tuple[bool, int]:
        clashes = sum(left.is_red == right.is_red for left, right in pairwise(order))
        return ranking.trump in order[1:], clashes

    suits = (None, *(held if sort == "fixed suits" else min(permutations(held), key=untidiness)))
    return tuple(group for suit in suits if (group := ranking.of_suit(suit, cards)))


def as_held(cards: Collection[Card], ranking: Ranking | None, sort: str = "") -> tuple[Card, ...]:
    return tuple(card for group in by_suit(cards, ranking, sort) for card in group)


def shown_by(view: View, seat: int) -> frozenset[Card]:
    """Another seat's cards that the table can see. Our own are in our hand instead."""
    hand = view.state.hand
    shown = frozenset(card for holder, card in hand.shown if holder == seat) - hand.played
    return frozenset() if seat == view.seat else shown
