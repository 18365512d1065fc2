"""Who is in reach, directly or through others, and who has the whole log.

Each peer tells its neighbours its distance to every seat, as routers do. None of this is signed:
a lie can make someone seem present, but cannot move a card or a seat.
"""

from collections.abc import Iterable, Set

from p2p.common import limits
from p2p.common.limits import now
from p2p.common.messages import Reach
from p2p.common.updates import Presence, WentOn
from p2p.match.neighbours import Neighbours
from p2p.peer.peer import Peer
from p2p.store.log import Log
from protocol import SignedFarewell, Terms

BLINK = 1.0
"""A seat that is out of reach for less than this is not reported."""
SETTLING_IN, COMING_BACK = limits.SILENCE, 2.0
"""How long the others have to be heard from at all: under a new charter, and after our restart."""
PHONE_AWAY_LASTS = 5.0


class PresenceTracker:
    def __init__(
        self, peer: Peer, log: Log, seat: int | None, neighbours: Neighbours, has_restarted: bool
    ) -> None:
        self._peer, self._log, self._seat, self._neighbours = peer, log, seat, neighbours
        self._terms = log.terms
        first = now() + (COMING_BACK if has_restarted else SETTLING_IN)
        self._away_from = dict.fromkeys(self._terms.people, first)
        self._told = Presence(frozenset(), frozenset())
        self._told_went_on: WentOn | None = None
        self.have_all_gone_on = False
        """In a continuation, by their own signatures."""
        self._departed: set[int] = set()
        """Those who have said that they will not be back."""
        self._heard_farewells: dict[int, SignedFarewell] = {}
        self._farewells: tuple[int, dict[int, SignedFarewell]] | None = None
        self.at_next_table: frozenset[int] = frozenset()
        """Those who say, unsigned, that the evening has gone on from this match."""
        self.left_out: set[int] = set()
        """Programs that others have gone on without, and that only wait."""
        self.in_reach: frozenset[int] = frozenset()
        """The other people, just now. `away` is slower to change."""
        self.away: frozenset[int] = frozenset()
        """People only."""
        self._finished: set[int] = set()
        self._phone_away_until: dict[int, float] = {}

    @property
    def farewells(self) -> dict[int, SignedFarewell]:
        """Those that hold at our head."""
        if self._farewells is None or self._farewells[0] != self._log.count:
            heard, has_left = self._heard_farewells.items(), self._log.referee.has_left
            self._farewells = self._log.count, {s: f for s, f in heard if has_left(s, f)}
        return self._farewells[1]

    def hear_farewell(self, seat: int, farewell: SignedFarewell, is_for_good: bool) -> None:
        self._heard_farewells[seat], self._farewells = farewell, None
        if is_for_good:
            self._departed.add(seat)

    def hear_of_phone(self, seat: int, is_away: bool) -> None:
        if seat != self._seat and self._terms.members[seat].carrier:
            self._phone_away_until[seat] = now() + PHONE_AWAY_LASTS * is_away

    @property
    def have_all_finished(self) -> bool:
        return self._log.position.due is None and self._finished >= set(self._terms.people)

    @property
    def have_any_gone_on(self) -> bool:
        return self._told_went_on is not None

    def settle(self, rivals: Iterable[Terms], silent: Set[int]) -> None:
        terms, hops = self._terms, self._hops()
        if self._seat is not None and self._log.position.due is None:
            self._finished.add(self._seat)
        for neighbour in self._neighbours if self._log.position.due is None else ():
            if neighbour.reach and neighbour.reach.match == terms.match:
                self._finished.update(set(neighbour.reach.finished) & set(terms.people))
        reach = Reach(terms.match, hops, tuple(sorted(self._finished)))
        for neighbour in self._neighbours:
            if neighbour.is_news("reach", reach):
                neighbour.link.send(reach)

        self.in_reach = frozenset(seat for seat in terms.people if 0 < hops[seat] < limits.HOPS)
        lost = [seat for seat in terms.people if hops[seat] == limits.HOPS or seat in silent]
        self._away_from = {seat: self._away_from.get(seat, now() + BLINK) for seat in lost}
        unreached = frozenset(seat for seat in lost if now() >= self._away_from[seat])
        self.away = unreached | {s for s, until in self._phone_away_until.items() if now() < until}
        self._report(rivals, unreached)

    def stop(self) -> None:
        if self._told.away:
            self._peer.tell(Presence(frozenset(), frozenset()))

    def _reaches(self) -> list[tuple[int | None, tuple[int, ...]]]:
        return [
            (neighbour.seat_in(self._terms), reach.hops)
            for neighbour in self._neighbours
            if (reach := neighbour.reach) and reach.match == self._terms.match
            if len(reach.hops) == len(self._terms.members)
        ]

    def _hops(self) -> tuple[int, ...]:
        tables = [hops for _, hops in self._reaches()]
        return tuple(
            0 if seat == self._seat else min([limits.HOPS, *(t[seat] + 1 for t in tables)])
            for seat in range(len(self._terms.members))
        )

    def _report(self, rivals: Iterable[Terms], unreached: Set[int]) -> None:
        terms = self._terms
        went_on = sorted(
            {
                seat
                for rival in rivals
                if (cited := rival.continues)
                for seat in self.away.intersection(cited.endorsers)
                if rival.names[seat] == terms.names[seat]
            }
        )
        away = self.away | {
            s for s in range(len(terms.members)) if terms.person_for(s) in unreached
        }
        gone = frozenset(s for s in away if terms.person_for(s) in (*self._departed, *went_on))
        if (presence := Presence(away, gone, away.intersection(self.farewells))) != self._told:
            self._told = presence
            self._peer.tell(presence)
        no_help = self.away | self.left_out if self._peer.setup.unattended else self.away
        self.have_all_gone_on |= bool(went_on) and set(went_on) == set(terms.people) - {self._seat}
        went_on = went_on or sorted(self.at_next_table & self.away)
        news = WentOn(tuple(went_on), no_help >= set(terms.people) - {self._seat})
        if went_on and news != self._told_went_on:
            self._told_went_on = news
            self._peer.tell(news)
