"""One hand on the page: the deal as a diagram, the auction and every trick."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from cardpeer.reports import wording
from cardpeer.reports.markup import Child, Markup, tag
from engine import JOKER, SEATS, Card, Pass, Suit, Trick, clockwise_from, in_order, left_of, side_of
from protocol import HandRecord

# The selector asks for the glyph as text: phones would draw an emoji, which ignores our colours.
GLYPHS = {suit: glyph + "\ufe0e" for suit, glyph in zip(Suit, "♠♣♦♥", strict=True)}


def hand_section(record: HandRecord, anchor: str) -> Markup:
    hand, line = record.state.hand, wording.score_line(record)
    contract = (
        [tag("bdi", line.declarer), ", ", bid(line.contract), ": "] if hand.contract else None
    )
    totals = " to ".join(line.totals) if record.is_decided else None
    story = " ".join(hand.outcome.story) if hand.outcome else None
    return tag(
        "details.hand",
        tag(
            "summary",
            tag("h3", f"Hand {record.number}"),
            tag("span", contract, line.result),
            tag("span.totals", totals),
        ),
        tag("p", story, " ", wording.remark_on(record)),
        tag(
            "div.pair",
            tag("div", _diagram(record), _auction(record)),
            tag("div", _tricks(record)),
        ),
        id=anchor,
        open="",
    )


def bid(name: str) -> Child:
    """A bid or a contract, with its suit as a glyph."""
    if found := re.fullmatch(r"(\d+ ?)([SCDH])", name):
        return found[1], _glyph(Suit(found[2]))
    return name.replace("misere", "misère").replace("-", " ")


def _glyph(suit: Suit) -> Markup:
    return tag(f"span.{'red' if suit.is_red else 'black'}", GLYPHS[suit], title=suit.plural)


def _card(card: Card) -> Markup:
    if card.suit is None:
        return tag("span.card.joker", "Joker")
    colour = "red" if card.suit.is_red else "black"
    return tag(f"span.card.{colour}", str(card)[:-1], GLYPHS[card.suit])


def _cards(label: str, cards: Iterable[Card]) -> Markup | None:
    chips = [(_card(card), " ") for card in in_order(cards)]
    return tag("p.aside", tag("span.label", label), chips) if chips else None


def _name(record: HandRecord, seat: int) -> Markup:
    return tag(f"bdi.side{side_of(seat)}", record.terms.names[seat])


def _diagram(record: HandRecord) -> Iterator[Child]:
    face_up, hand = record.face_up, record.state.hand
    if face_up is None:
        for seat in range(SEATS):
            shown = {card for holder, card in hand.shown if holder == seat}
            yield _cards(f"{record.terms.names[seat]} showed", shown)
        return

    def holding(seat: int, cards: frozenset[Card]) -> Markup:
        roles = ["dealer"] * (seat == hand.dealer) + ["sat out"] * (seat == hand.sitting_out)
        roles += ["declarer"] * (hand.contract is not None and seat == hand.contract.declarer)
        ranks = {suit: [str(c)[:-1] for c in in_order(cards) if c.suit == suit] for suit in Suit}
        return tag(
            f"div.holding.seat{seat}",
            tag("div.who", _name(record, seat), " ", tag("small", ", ".join(roles))),
            (tag("div.suit", _glyph(suit), " ".join(ranks[suit]) or "—") for suit in Suit),
            tag("div.suit.joker", tag("span", "★"), "Joker") if JOKER in cards else None,
        )

    yield tag("h4", "The deal")
    yield tag("div.diagram", (holding(seat, cards) for seat, cards in enumerate(face_up.dealt)))
    yield _cards("Kitty", face_up.kitty)
    yield _cards("Discard", face_up.discarded)


def _auction(record: HandRecord) -> Iterator[Child]:
    auction = record.state.hand.auction
    if not auction.calls:
        return
    seats = clockwise_from(left_of(auction.dealer))
    calls = [
        [
            tag("span.pass", "pass") if isinstance(c, Pass) else bid(c.name)
            for s, c in auction.calls
            if s == seat
        ]
        for seat in seats
    ]
    yield tag("h4", "The auction")
    yield tag(
        "table.auction",
        tag("tr", (tag("th", _name(record, seat)) for seat in seats)),
        (tag("tr", (tag("td", call) for call in round_)) for round_ in zip_longest(*calls)),
    )


def _tricks(record: HandRecord) -> Iterator[Child]:
    hand = record.state.hand
    tricks = hand.all_tricks
    if not tricks or hand.contract is None or hand.ranking is None:
        return
    seats = [seat for seat in clockwise_from(hand.contract.declarer) if seat != hand.sitting_out]

    def cell(trick: Trick, seat: int) -> Markup:
        card = dict(trick.plays).get(seat)
        if card is None:
            return tag("td")
        is_lead = trick.plays[0][0] == seat
        has_won = trick.winner == seat and trick is not hand.trick
        names_suit = is_lead and card == JOKER and hand.ranking and not hand.ranking.trump
        return tag(
            "td" + ".led" * is_lead + ".won" * has_won,
            _card(card),
            _glyph(trick.led) if names_suit and trick.led else None,
            tag("span.spoken", " led" * is_lead, " won" * has_won) if is_lead or has_won else None,
        )

    yield tag("h4", "The tricks")
    yield tag(
        "table.tricks",
        tag("tr", tag("th", ""), (tag("th", _name(record, seat)) for seat in seats)),
        (
            tag("tr", tag("th", str(number)), (cell(trick, seat) for seat in seats))
            for number, trick in enumerate(tricks, 1)
        ),
    )
    named = hand.ranking.joker_suit
    yield tag(
        "p.key",
        "▸ marks the lead, and a ring the card that won.",
        f" The joker was named the highest of the {named.plural}." if named else None,
    )
