"""Hands from a stacked deck, played once and kept entry by entry, to be taken up at any point."""

from copy import copy
from dataclasses import dataclass
from functools import cache

import pytest

from engine import Move, choose_rules, clockwise_from, left_of, parse_card, parse_move
from protocol import CHOSEN, VERSION, Entry, Kind, Referee, Seat, audit, write_transcript
from protocol.group import Ed25519
from protocol.proofs import shuffle
from tests.protocol.cheating_seat import signed
from tests.support.match import Match
from tests.support.stand_in import STAND_IN


class CachedEd25519(Ed25519):
    """The real group. It only remembers its answers, as the same log is verified many times."""

    def __init__(self):
        for name in ("is_element", "add", "sub", "mul"):
            setattr(self, name, cache(getattr(super(), name)))


REAL = CachedEd25519()
in_both_groups = pytest.mark.parametrize("group", [STAND_IN, REAL], ids=["stand_in", "ed25519"])

# From the dealer's left. With hearts trump, one seat's only trump is the left bower, and another's
# is the joker.
HANDS = (
    "JH AH KH QH 10H 9H 8H AD 5C 5S",
    "JD KD QD 10D AS KS QS JS 10S 9S",
    "5H 4H 9D 8D 8S 7S AC KC QC JC",
    "JK 7D 6D 5D 4D 10C 9C 8C 7C 6C",
)
KITTY = "7H 6H 6S"
SCRIPTS = {
    "hearts": ("standard", "bid 7H", "discard 5C 5S 6S", "play AD"),
    "open-misere": ("australian", "bid open-misere", "discard JH AH KH", "play 5S"),
}


@dataclass(frozen=True)
class Moment:
    """Just before an entry."""

    _referee: Referee
    seats: list[Seat]
    move: Move | None = None
    entry: Entry | None = None
    """What honesty did next. None at the end."""

    @property
    def position(self):
        return self._referee.position

    @property
    def seat(self):
        return self.seats[self.position.due.seat]

    def referee(self):
        """A referee of one's own, that has followed the match to here."""
        return _copied(self._referee)

    def audit_with(self, *items):
        return audit(write_transcript([*self._referee.records, *items]), self._referee.group)


def _copied(referee):
    other = copy(referee)
    vars(other).update({k: copy(v) for k, v in vars(other).items() if isinstance(v, list | dict)})
    return other


def scripted_hand(name="hearts", group=STAND_IN, version=VERSION):
    """Every moment of a one-hand match. After the script, a seat makes its first legal move."""
    return _played(name, group, version)


@cache
def _played(name, group, version):
    preset, bid, *rest = SCRIPTS[name]
    script = map(parse_move, [bid, "pass", "pass", "pass", *rest])
    match = Match(
        choose_rules("500", preset, [("hands", 1)]), group=group, seed=name, version=version
    )
    moments = []
    while (position := match.position).due:
        seat, move = match.seats[position.due.seat], None
        if position.due.kind in CHOSEN:
            move = next(script, None) or seat.view(position).legal_moves[0]
        if position.due.kind is Kind.SHUFFLE:
            first = position.dealing.shuffles == 0
            entry = shuffled(match, _stacked(position) if first else range(len(match.rules.cards)))
        else:
            entry = seat.entry(position, move)
        moments.append(Moment(_copied(match.referee), match.seats, move, entry))
        match.referee.accept(entry)
    return (*moments, Moment(match.referee, match.seats))


def first(kind, name="hearts", group=STAND_IN):
    return next(m for m in scripted_hand(name, group) if m.position.due.kind is kind)


def shuffled(match, order):
    """The shuffle that is due, soundly proved, but in an order that is not random."""
    position = match.position
    key, deck, entropy = position.joint_key, position.to_shuffle, match.rng.randbytes
    proved = shuffle.prove(position.context, key, deck, list(order), entropy)
    return signed(match.seats[position.due.seat], position, proved)


def _stacked(position):
    rules, dealer = position.terms.rules, position.state.hand.dealer
    by_seat, kitty = rules.layout(dealer)
    places = [place for seat in clockwise_from(left_of(dealer)) for place in by_seat[seat]]
    cards = map(parse_card, " ".join([*HANDS, KITTY]).split())
    return [
        rules.cards.index(card) for _, card in sorted(zip([*places, *kitty], cards, strict=True))
    ]
