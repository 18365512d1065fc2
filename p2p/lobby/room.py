"""Who sits where in a lobby, and who stands by. It knows when people must agree again."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from p2p.common import limits
from p2p.common.limits import Allowance
from p2p.common.updates import Chair, Onlooker
from p2p.net.link import Link
from p2p.peer.drafting import bot_name, distinct_name


@dataclass(eq=False)
class Occupant:
    name: str
    link: Link | None = None
    token: bytes = b""
    bot: str | None = None
    agreed: bool = False
    carrier: str | None = None
    plays: bool = True
    chat: Allowance = field(default_factory=lambda: Allowance(limits.CHAT))
    changes: Allowance = field(default_factory=lambda: Allowance(limits.LOBBY_CHANGES))

    @property
    def chair(self) -> Chair:
        return Chair(self.name, self.bot, self.agreed, self.carrier)

    @property
    def identity(self) -> Chair:
        return Chair(self.name, self.bot, carrier=self.carrier)

    @property
    def onlooker(self) -> Onlooker:
        return Onlooker(self.name, self.carrier, self.plays)


class Room:
    def __init__(self, seats: int) -> None:
        self.chairs: list[Occupant | None] = [None] * seats
        self.people: list[Occupant] = []
        """Seated or not, the earliest to come first."""
        self.seating = 0
        """Goes up whenever everyone must agree again."""
        self._agreed_with: list[Chair | None] = [None] * seats
        """Who was last in each chair since then."""

    @property
    def onlookers(self) -> list[Occupant]:
        return [each for each in self.people if each not in self.chairs]

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.chairs) if occupant is None]

    def seat_of(self, occupant: Occupant) -> int | None:
        return self.chairs.index(occupant) if occupant in self.chairs else None

    def find(self, whom: int | Onlooker) -> Occupant | None:
        if isinstance(whom, int):
            return self.chairs[whom]
        return next((each for each in self.onlookers if each.onlooker == whom), None)

    def name_apart(self, comer: Occupant, reserved: Sequence[str] = ()) -> None:
        """The owner of a laptop that only watches may well play on a phone, under the same name."""

        def may_share(one: Occupant, other: Occupant) -> bool:
            return bool(one.carrier) and not (other.carrier or other.plays)

        others = (each for each in (*self.people, *self._bots) if each is not comer)
        taken = [e.name for e in others if not (may_share(comer, e) or may_share(e, comer))]
        comer.name = distinct_name(comer.name, [*taken, *reserved])

    def sit(self, person: Occupant, seat: int) -> None:
        """From a chair, swap with whoever is there. Else take an empty one, or a bot's."""
        old, there = self.seat_of(person), self.chairs[seat]
        if old is not None and old != seat:
            chairs = list(self.chairs)
            chairs[old], chairs[seat] = there, person
            self.reseat(chairs)
        elif old is None and (there is None or there.bot):
            self.stand(person, plays=True)
            person.agreed = False
            self.put(seat, person)

    def stand(self, person: Occupant, plays: bool) -> None:
        self.chairs = [None if each is person else each for each in self.chairs]
        person.plays = plays
        self.name_apart(person)

    def leave(self, occupant: Occupant) -> None:
        self.chairs = [None if each is occupant else each for each in self.chairs]
        self.people = [each for each in self.people if each is not occupant]

    def put(self, seat: int, occupant: Occupant) -> None:
        """A yes outlasts a chair being filled for the first time, but not by someone else."""
        comer = occupant.identity
        self.chairs[seat] = occupant
        if self._agreed_with[seat] not in (None, comer):
            self.ask_again()
        self._agreed_with[seat] = comer

    def put_bot(self, seat: int, level: str) -> None:
        name = bot_name([each.name for each in (*self.people, *self._bots)])
        self.put(seat, Occupant(name, bot=level, agreed=True))

    def seat_players(self, names: Sequence[str | None]) -> None:
        """Bots keep the chairs that people leave them, and the rest of the people wait."""
        players, bots = {each.name: each for each in self.people if each.plays}, iter(self._bots)
        chairs = [next(bots, None) if name is None else players[name] for name in names]
        if chairs != self.chairs:
            self.reseat(chairs)

    def reseat(self, chairs: Sequence[Occupant | None]) -> None:
        self.chairs = list(chairs)
        self.ask_again()

    def ask_again(self) -> None:
        self.seating += 1
        self._agreed_with = [each.identity if each else None for each in self.chairs]
        for occupant in filter(None, self.chairs):
            occupant.agreed = occupant.bot is not None

    @property
    def _bots(self) -> list[Occupant]:
        return [each for each in self.chairs if each and each.bot]
