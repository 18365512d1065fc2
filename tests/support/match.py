"""Four seats and one referee in one process, with seeded randomness."""

import random
from dataclasses import replace

from engine import Pass, choose_rules
from protocol import (
    CHOSEN,
    ED25519,
    TERMS,
    VERSION,
    Charter,
    Citation,
    Member,
    Purpose,
    Referee,
    Seat,
    Terms,
    WrittenRules,
    write_transcript,
)
from protocol.terms import Setting

NAMES = ("North", "East", "South", "West")


def modest(view, rng):
    """A random legal move, but with low bids, so that hands are played and matches last."""
    legal = view.legal_moves
    if Pass() in legal:
        return rng.choice(legal[:6]) if view.state.hand.auction.standing is None else Pass()
    return rng.choice(legal)


class Match:
    def __init__(
        self, rules=None, *, group=ED25519, seed=0, names=NAMES, choose=modest, version=VERSION
    ):
        self.rules = rules or choose_rules("500")
        self.rng = random.Random(seed)
        self.choose, self.version = choose, version
        self.referee = Referee(group)
        self.happenings = []
        self.seats = []
        self.referee.accept(self.new_charter(names))

    @property
    def position(self):
        return self.referee.position

    def new_charter(self, names, endorsers=(), runners=(None,) * 4, fault=None):
        """Seat fresh keys. With `endorsers`, the charter continues the chain from its head."""
        old = self.seats
        self.seats = [Seat(n, self.rng.randbytes(32), self.rng.randbytes) for n in range(4)]
        keys = [seat.signer.key for seat in self.seats]
        members = tuple(map(Member, names, keys, runners))
        cited = None
        if endorsers:
            cited = Citation(self.position.terms.match, self.position.head, tuple(endorsers))
            cited = replace(cited, cheat=fault and fault.seat)
        group, written = self.referee.group.name, WrittenRules.of(self.rules)
        if self.version == 1:  # As the first release wrote them.
            settings = (Setting(key, str(value)) for key, value in self.rules.settings.items())
            written = replace(written, settings=tuple(settings))
        terms = Terms(self.version, group, written, 1_790_000_000, members, cited)
        return Charter(
            TERMS.encode(terms),
            tuple(seat.signer.sign(Purpose.CHARTER, terms.match) for seat in self.seats),
            tuple(old[n].signer.sign(Purpose.ENDORSEMENT, terms.match) for n in endorsers),
            fault and fault.evidence,
        )

    def go_on(self, names, endorsers, runners=(None,) * 4):
        """Continue in the latest version, with the evidence if any has stopped the match."""
        self.version = VERSION
        charter = self.new_charter(names, endorsers, runners, self.referee.fault)
        self.referee = self.referee.branch(charter)
        return self

    def next_entry(self, move=None):
        """The honest entry that is due, not yet shown to the referee."""
        seat = self.seats[self.position.due.seat]
        if move is None and self.position.due.kind in CHOSEN:
            move = self.choose(seat.view(self.position), self.rng)
        return seat.entry(self.position, move)

    def step(self, move=None):
        self.happenings += self.referee.accept(self.next_entry(move))

    def play(self, until=lambda position: False):
        """Play honestly to the end of the match, or until the position satisfies `until`."""
        for _ in range(50_000):
            if self.position.due is None or until(self.position):
                return self
            self.step()
        raise AssertionError("the match does not end")

    def transcript(self):
        fault = self.referee.fault
        return write_transcript([*self.referee.records, *([fault.evidence] if fault else [])])
