"""What a cheat is, and the seat that commits one. The catalogue is `tests.support.cheats`."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from protocol import Entry, Kind, Seat
from protocol.payloads import PAYLOADS, Commit
from protocol.records import Body


@dataclass(frozen=True)
class Cheat:
    name: str
    kind: Kind
    """What is due from the seat when it strikes."""
    reason: str | None
    """Part of what the referee must say. None if the entry proves nothing against anyone."""
    forge: Callable
    """(seat, position, move) -> a payload, a whole entry, or None if there is no chance here."""
    needs: str = ""
    """What must come about first. Empty if any seat has a chance in any hand that is played."""
    commits_to: Callable | None = None
    """(seat, position) -> the key to commit to beforehand, if not the seat's own."""
    script: str | None = None
    """The one of the scripted hands that is made to give it a chance."""


CHEATS: dict[str, Cheat] = {}


class CheatingSeat(Seat):
    def __init__(self, number, seed, entropy, cheat, table=(), records=()):
        """Cheats with vouchers need every seat of the `table` to give them, or the `records`."""
        super().__init__(number, seed, entropy)
        self.entropy, self.cheat, self.forged = entropy, cheat, None
        self.table, self.records = table, records

    @classmethod
    def instead_of(cls, seat, cheat, *more):
        return cls(seat.number, seat._seed, seat._entropy, cheat, *more)

    def entry(self, position, move=None, **how):
        if self.forged is None:
            self.forged = self.attempt(position, move)
            if self.forged:
                return self.forged
        if position.due.kind is Kind.COMMIT and self.cheat.commits_to:
            claimed, coin = self.cheat.commits_to(self, position), bytes(32)
            commit = Commit.to(
                position.terms.match, position.state.number, self.number, claimed, coin
            )
            return signed(self, position, commit)
        return super().entry(position, move, **how)

    def attempt(self, position, move=None):
        """The cheating entry, if there is a chance here. `move` is what honesty would choose."""
        if position.due != (self.number, self.cheat.kind):
            return None
        made = self.cheat.forge(self, position, move)
        return made if made is None or isinstance(made, Entry) else signed(self, position, made)


def signed(seat, position, payload, /, **changes):
    """Any payload, or any bytes, signed as the next entry. `changes` overrule its other fields."""
    kind = changes.pop("kind", None) or position.due.kind
    data = payload if isinstance(payload, bytes) else PAYLOADS[kind].encode(payload)
    body = Body(position.index + 1, position.head, seat.number, str(kind), data)
    return seat.sign(position, replace(body, **changes))


def twins(seat, position):
    """Two entries for the seat's commit, each sound alone: send each to a different peer."""
    return seat.entry(position), signed(seat, position, Commit(bytes(32)))


def cheat(name, kind, reason, **more):
    def register(forge):
        CHEATS[name] = Cheat(name, kind, reason, forge, **more)
        return forge

    return register


def own(seat, position):
    """The seat's key, its secret, and the cards that it holds, encrypted."""
    dealing = position.dealing
    return dealing.keys[seat.number], seat.secret(position), dealing.piles[seat.number].held
