"""One hand in the rows and columns that the page shows: the deal, the auction and every trick."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from archive import ScoreLine, score_line
from cardpeer.reports import wording
from cardpeer.reports.play_notes import notes_on
from engine import (
    JOKER,
    SEATS,
    SIDES,
    Bid,
    Card,
    Pass,
    Suit,
    Team,
    Text,
    Trick,
    clockwise_from,
    in_order,
    left_of,
    listed,
    side_of,
)
from protocol import HandRecord, Report

T = TypeVar("T")


class NameAndSide(NamedTuple):
    name: str
    side: int


class SuitedText(NamedTuple):
    """A card, a call or a contract: some text, and perhaps a suit to draw after it."""

    text: str
    suit: Suit | None = None


class Holding(NamedTuple):
    player: NameAndSide
    roles: list[str]
    ranks: dict[Suit, list[str]]
    has_joker: bool


class Played(NamedTuple):
    card: SuitedText
    is_lead: bool
    has_won: bool
    named: Suit | None
    """The suit called for by a joker that is led at no trump."""


class Grid(NamedTuple, Generic[T]):
    """A column for each player. A cell is None where that player did nothing."""

    players: list[NameAndSide]
    rows: Sequence[Sequence[T | None]]


@dataclass(frozen=True, slots=True)
class HandLayout:
    line: ScoreLine
    contract: SuitedText | None
    is_decided: bool
    story: str
    notes: list[list[SuitedText]]
    """Sentences, each in pieces so that its suits can be drawn."""
    holdings: list[Holding]
    """Empty unless the hand was opened."""
    other_cards: list[tuple[str, list[SuitedText]]]
    """By label: the kitty and the discard, or what was shown in a hand that was never opened."""
    auction: Grid[SuitedText] | None
    tricks: Grid[Played] | None
    joker_suit: Suit | None


def lay_out(report: Report, record: HandRecord) -> HandLayout:
    hand, line = record.state.hand, score_line(record)
    story = [*_scoring(record), wording.remark_on(report, record)]
    dealt = record.face_up.dealt if record.face_up else ()
    return HandLayout(
        line=line,
        contract=suited(line.contract) if hand.contract else None,
        is_decided=record.is_decided,
        story=" ".join(filter(None, story)),
        notes=[list(map(_piece, Text(note).parts)) for note in notes_on(record)],
        holdings=[_holding(record, seat, cards) for seat, cards in enumerate(dealt)],
        other_cards=_other_cards(record),
        auction=_auction(record),
        tricks=_tricks(record),
        joker_suit=hand.ranking.joker_suit if hand.ranking else None,
    )


def suited(name: str) -> SuitedText:
    """A bid or a contract, from its name."""
    if found := re.fullmatch(r"(\d+ ?)([SCDH])", name):
        return SuitedText(found[1], Suit(found[2]))
    return SuitedText(name.replace("misere", "misère").replace("-", " "))


def _scoring(record: HandRecord) -> list[str]:
    """The engine's sentences, with the players named where no bid tells the sides apart."""
    outcome, names = record.state.hand.outcome, record.terms.names

    def named(part: object) -> object:
        return listed(names[seat] for seat in SIDES[part.side]) if isinstance(part, Team) else part

    return [Text(*map(named, Text(each).parts)) for each in outcome.story] if outcome else []


def _card(card: Card) -> SuitedText:
    return SuitedText(str(card)[:-1], card.suit) if card.suit else SuitedText("Joker")


def _piece(part: object) -> SuitedText:
    if isinstance(part, Card):
        return _card(part)
    return suited(part.name) if isinstance(part, Bid) else SuitedText(str(part))


def _player(record: HandRecord, seat: int) -> NameAndSide:
    return NameAndSide(record.terms.names[seat], side_of(seat))


def _holding(record: HandRecord, seat: int, cards: frozenset[Card]) -> Holding:
    hand = record.state.hand
    roles = ["dealer"] * (seat == hand.dealer) + ["sat out"] * (seat == hand.sitting_out)
    roles += ["declarer"] * (hand.contract is not None and seat == hand.contract.declarer)
    ranks = {suit: [_card(c).text for c in in_order(cards) if c.suit == suit] for suit in Suit}
    return Holding(_player(record, seat), roles, ranks, JOKER in cards)


def _other_cards(record: HandRecord) -> list[tuple[str, list[SuitedText]]]:
    groups: list[tuple[str, Iterable[Card]]]
    if record.face_up:
        groups = [("Kitty", record.face_up.kitty), ("Discard", record.face_up.discarded)]
    else:
        names, shown = record.terms.names, record.state.hand.shown
        groups = [
            (f"{names[seat]} showed", {card for holder, card in shown if holder == seat})
            for seat in range(SEATS)
        ]
    return [(label, list(map(_card, in_order(cards)))) for label, cards in groups if cards]


def _auction(record: HandRecord) -> Grid[SuitedText] | None:
    auction = record.state.hand.auction
    if not auction.calls:
        return None
    seats = clockwise_from(left_of(auction.dealer))
    calls = [
        (s, SuitedText("pass") if isinstance(c, Pass) else suited(c.name)) for s, c in auction.calls
    ]
    columns = ([call for caller, call in calls if caller == seat] for seat in seats)
    return Grid([_player(record, seat) for seat in seats], list(zip_longest(*columns)))


def _tricks(record: HandRecord) -> Grid[Played] | None:
    hand = record.state.hand
    if not hand.all_tricks or hand.ranking is None:
        return None
    leader, _ = hand.all_tricks[0].plays[0]
    seats = [seat for seat in clockwise_from(leader) if seat != hand.sitting_out]
    is_no_trump = not hand.ranking.trump

    def cell(trick: Trick, seat: int) -> Played | None:
        card = dict(trick.plays).get(seat)
        if card is None:
            return None
        is_lead = trick.plays[0][0] == seat
        has_won = trick.winner == seat and trick is not hand.trick
        named = trick.led if is_lead and card == JOKER and is_no_trump else None
        return Played(_card(card), is_lead, has_won, named)

    rows = [[cell(trick, seat) for seat in seats] for trick in hand.all_tricks]
    return Grid([_player(record, seat) for seat in seats], rows)
