"""What cards and bids are called."""

import re

from engine import (
    JOKER,
    Bid,
    Call,
    Card,
    Misere,
    Pass,
    Ranking,
    Rules,
    Suit,
    TrickBid,
)

GLYPHS = dict(zip(Suit, "♠♣♦♥", strict=True))
STAR = "★"
RANKS_IN_FULL = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}
_WRITTEN = re.compile(r"\b(10|[2-9JQKA])([SCDH])\b([.,:;]?)")


def rank_of(card: Card) -> str:
    return str(card)[:-1] if card.suit else "JK"


def glyph_of(card: Card) -> str:
    return GLYPHS[card.suit] if card.suit else STAR


def card_name(card: Card) -> str:
    return rank_of(card) + glyph_of(card) if card.suit else "joker"


def trump_name(trump: Suit | None) -> str:
    return trump.plural if trump else "no-trump"


def call_name(call: Call) -> str:
    match call:
        case Pass():
            return "pass"
        case Misere():
            return "open misère" if call.open else "misère"
        case TrickBid(tricks, trump) if trump:
            return f"{tricks}{GLYPHS[trump]}"
    return call.name


def promise(bid: Bid) -> str:
    """What a bid undertakes, to complete "... promises to"."""
    match bid:
        case Misere():
            return "lose every trick, alone" + (", with the cards face up" if bid.open else "")
        case TrickBid(tricks, trump):
            how = f"{trump.plural} as trumps" if trump else "no trumps"
            return f"take {tricks} tricks with {how}"
    return f"take {bid.points} of the 100 points"


def with_glyphs(sentence: str) -> str:
    """The engine's or a bot's words, with `JD` as `J♦`. Never for people's own text.

    Many fonts draw a suit wide, so no punctuation ever touches one.
    """

    def drawn(found: re.Match[str]) -> str:
        rank, suit, stop = found.groups()
        is_needed = stop not in ("", ",") and found.end() < len(sentence)
        return f"{rank}{GLYPHS[Suit(suit)]}" + (f" {stop}" if is_needed else "")

    return re.sub(r"\bJK\b", "joker", _WRITTEN.sub(drawn, sentence))


def order_of_cards(rules: Rules, ranking: Ranking) -> str:
    """How the cards rank in the hand under way."""
    if ranking.trump:
        trumps = " ".join(map(card_name, ranking.of_suit(ranking.trump, rules.cards)))
        return f"Trumps, from the top: {trumps}"
    if ranking.joker_suit:
        return f"There are no trumps. The joker is the highest of the {ranking.joker_suit.plural}."
    joker = " The joker wins any trick that it is played to." if JOKER in rules.card_set else ""
    return f"There are no trumps, and each suit ranks from the ace down.{joker}"
