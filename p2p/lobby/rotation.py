"""Who plays next, and with whom, so that games and partners come out even."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, permutations

from p2p.common.evening import PlayedMatch, Rotation

Players = tuple[str | None, ...]
"""By seat. None is a chair with no person in it."""
Sides = Sequence[Sequence[int]]


def next_players(
    rotation: Rotation, matches: Sequence[PlayedMatch], present: Sequence[str], sides: Sides
) -> Players:
    """`present` is all who want to play, the earliest to come first. There must be a match."""
    last, record = matches[-1], _Record(matches, sides)
    queue = sorted(present, key=record.place_in_queue)
    queue.sort(key=lambda name: name in last.players)
    again = tuple(name if name in present else None for name in last.players)
    vacated = [seat for seat, name in enumerate(last.players) if name and not again[seat]]
    match rotation:
        case Rotation.SAME:
            return _filled(again, vacated, queue)
        case Rotation.NEW_PARTNERS:
            same = permutations(_filled(again, vacated, queue))
            return min(same, key=lambda order: (record.is_as_last(order), record.cost(order)))
        case Rotation.LOSERS_OUT:
            won = [
                seat for side, seats in enumerate(sides) if side == last.winner for seat in seats
            ]
            winners = tuple(name if seat in won else None for seat, name in enumerate(again))
            free = [seat for seat, name in enumerate(winners) if name is None]
            return _filled(winners, sorted(free, key=lambda seat: seat in won), queue)
        case Rotation.IN_TURN:
            chosen = _most_owed(present, record.owed, len(last.players))
            orders = (order for players in chosen for order in permutations(players))
            return min(orders, key=record.cost)


def _filled(players: Players, seats: Iterable[int], queue: Iterable[str]) -> Players:
    comers = dict(zip(seats, (name for name in queue if name not in players), strict=False))
    return tuple(comers.get(seat, name) for seat, name in enumerate(players))


def _most_owed(
    present: Sequence[str], owed: Mapping[str, Fraction], seats: int
) -> Iterator[Players]:
    """Each set of players that leaves out nobody who is owed more than one of them."""
    if len(present) <= seats:
        yield (*present, *[None] * (seats - len(present)))
        return
    least = sorted((owed[name] for name in present), reverse=True)[seats - 1]
    sure = [name for name in present if owed[name] > least]
    for others in combinations([n for n in present if owed[n] == least], seats - len(sure)):
        yield (*sure, *others)


class _Record:
    def __init__(self, matches: Sequence[PlayedMatch], sides: Sides) -> None:
        self._sides, self._last = sides, matches[-1].players
        self.owed: defaultdict[str, Fraction] = defaultdict(Fraction)
        """A fair share of each match that someone was here for, less those that they played.

        So a latecomer starts level with the rest, and does not play on until they catch up.
        """
        self._played_at: dict[str | None, int] = {}
        self._partnered: Counter[frozenset[str | None]] = Counter()
        self._met: Counter[frozenset[str | None]] = Counter()
        for number, played in enumerate(matches, 1):
            people = set(filter(None, played.players))
            for name in (here := people.union(played.waiting)):
                self.owed[name] += Fraction(len(people), len(here)) - (name in people)
            self._played_at |= dict.fromkeys(people, number)
            self._partnered.update(self._partners(played.players))
            self._met.update(map(frozenset, combinations(played.players, 2)))

    def place_in_queue(self, name: str) -> tuple[Fraction, int]:
        return -self.owed[name], self._played_at.get(name, 0)

    def is_as_last(self, players: Players) -> bool:
        return set(self._partners(players)) == set(self._partners(self._last))

    def cost(self, players: Players) -> tuple[int, ...]:
        """New partners matter most, then not sitting out twice running, then meeting everyone."""
        return (
            sum(self._partnered[pair] ** 2 for pair in self._partners(players)),
            sum(name in self._last for name in players),
            self.is_as_last(players),
            sum(self._met[frozenset(pair)] for pair in combinations(players, 2)),
            sum(name != earlier for name, earlier in zip(players, self._last, strict=True)),
        )

    def _partners(self, players: Players) -> Iterator[frozenset[str | None]]:
        return (frozenset(players[seat] for seat in side) for side in self._sides)
