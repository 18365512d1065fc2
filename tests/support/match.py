"""Four seats and one referee in one process, with seeded randomness."""

import random
from dataclasses import replace

from engine import ClaimRest, Concede, Pass, choose_rules
from protocol import (
    CHOSEN,
    ED25519,
    TERMS,
    VERSION,
    Charter,
    Citation,
    Kind,
    Member,
    Purpose,
    Referee,
    Seat,
    SignedFarewell,
    TableOptions,
    Terms,
    Vouched,
    WrittenRules,
    needs_farewell,
    write_transcript,
    written_options,
)
from protocol.terms import HandFate, Setting

NAMES = ("North", "East", "South", "West")
RELEASED_OPTIONS = {"200": 8, "500": 14}
"""How many of each game's options, from the first, the first release had."""


def modest(view, rng):
    """A random legal move, but with low bids, so that hands are played and matches last."""
    legal = view.legal_moves
    if Pass() in legal:
        return rng.choice(legal[:6]) if view.state.hand.auction.standing is None else Pass()
    return rng.choice(legal)


def charter_of(terms, seats, endorsers=(), evidence=None, farewell=None):
    return Charter(
        TERMS.encode(terms),
        tuple(seat.signer.sign(Purpose.CHARTER, terms.match) for seat in seats),
        tuple(seat.signer.sign(Purpose.ENDORSEMENT, terms.match) for seat in endorsers),
        evidence,
        farewell,
    )


def vouchers(seats, position, kind, subject):
    """Everyone's yes that is needed here for the seat `subject` to concede or take a move back."""
    vouched = Vouched(kind.value, position.head, subject)
    return [vouched.sign(position.terms, seats[n].signer) for n in position.vouching(kind)]


class Match:
    def __init__(
        self,
        rules=None,
        *,
        group=ED25519,
        seed=0,
        names=NAMES,
        choose=modest,
        version=VERSION,
        options=None,
    ):
        self.rules = rules or choose_rules("500")
        self.rng = random.Random(seed)
        self.choose, self.version = choose, version
        self.options = options or TableOptions()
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
            released = list(self.rules.settings.items())[: RELEASED_OPTIONS[self.rules.game]]
            settings = (Setting(key, str(value)) for key, value in released)
            written = replace(written, settings=tuple(settings))
        table = written_options(self.options)
        terms = Terms(self.version, group, written, 1_790_000_000, members, cited, table)
        return charter_of(terms, self.seats, [old[n] for n in endorsers], fault and fault.evidence)

    def go_on(self, names, endorsers, runners=(None,) * 4):
        """Continue in the latest version, with the evidence if any has stopped the match."""
        self.version = VERSION
        charter = self.new_charter(names, endorsers, runners, self.referee.fault)
        self.referee = self.referee.branch(charter)
        return self

    def farewell(self, seat):
        position = self.position
        return SignedFarewell.of(position.terms, seat, position.head, self.seats[seat].signer)

    def forfeit_charter(self, leaver, names, endorsers, runners=(None,) * 4, farewell=None):
        """As `new_charter`, with a forfeit of the hand, and with a farewell only if given one."""
        old, self.version = self.seats, VERSION
        plain = self.new_charter(names, endorsers, runners, self.referee.fault)
        cited = replace(plain.terms.continues, hand=HandFate.FORFEIT.value, leaver=leaver)
        terms = replace(plain.terms, continues=cited)
        return charter_of(terms, self.seats, [old[n] for n in endorsers], plain.evidence, farewell)

    def forfeit(self, leaver, endorsers=None):
        """Go on with the hand forfeited. A bot, Robin, run by the first endorser, takes the seat.

        By default all the other people endorse it. It has the leaver's farewell if it needs one.
        """
        terms = self.position.terms
        endorsers = endorsers or [seat for seat in terms.people if seat != leaver]
        names, runners = list(terms.names), [member.runner for member in terms.members]
        names[leaver] = "Robin" if "Robin" not in names else f"Robin {leaver}"
        runners[leaver] = leaver
        runners = [endorsers[0] if runner == leaver else runner for runner in runners]
        farewell = self.farewell(leaver) if needs_farewell(leaver, endorsers) else None
        charter = self.forfeit_charter(leaver, names, endorsers, runners, farewell)
        self.referee = self.referee.branch(charter)
        return self

    def next_entry(self, move=None, *, by_bot=False):
        """The honest entry that is due, not yet shown to the referee."""
        seat = self.seats[self.position.due.seat]
        if move is None and self.position.due.kind in CHOSEN:
            move = self.choose(seat.view(self.position), self.rng)
        if move == Concede():
            needed = vouchers(self.seats, self.position, Kind.CONCEDE, seat.number)
            return seat.concede(self.position, needed)
        return seat.entry(self.position, move, by_bot=by_bot)

    def step(self, move=None, *, by_bot=False):
        self.happenings += self.referee.accept(self.next_entry(move, by_bot=by_bot))
        return self

    def may(self, kind):
        """Whether the seat that is due could now make the move `ClaimRest` or `Concede`."""
        due = self.position.due
        if due is None or not self.position.allows(Kind.CLAIM):
            return False
        return any(isinstance(m, kind) for m in self.seats[due.seat].view(self.position).may)

    def claim(self):
        """Play on until a seat can claim, which in a short match it may never, and claim."""
        self.play(lambda position: self.may(ClaimRest))
        assert self.position.due, "nobody could claim: try another seed"
        return self.step(ClaimRest())

    def concede(self):
        """Play on until a seat may concede, and concede, with its partner's voucher if needed."""
        return self.play(lambda position: self.may(Concede)).step(Concede())

    def take_back_entry(self, asker):
        needed = vouchers(self.seats, self.position, Kind.TAKE_BACK, asker)
        return self.seats[self.position.due.seat].take_back(self.position, asker, needed)

    def take_back(self, asker):
        """Undo that seat's last move, and all since."""
        self.happenings += self.referee.accept(self.take_back_entry(asker))
        return self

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
