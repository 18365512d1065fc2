"""Where the cards of a shuffled deck fall."""

from functools import cache
from typing import NamedTuple

from engine.seats import SEATS, clockwise_from, left_of


class Layout(NamedTuple):
    """Positions in the shuffled deck."""

    hands: tuple[tuple[int, ...], ...]
    """Those that go to each seat."""
    kitty: tuple[int, ...]


@cache
def dealt_in(packets: tuple[tuple[int, int], ...], dealer: int) -> Layout:
    owners: list[int | None] = []
    for each, to_kitty in packets:
        owners += [seat for seat in clockwise_from(left_of(dealer)) for _ in range(each)]
        owners += [None] * to_kitty

    def positions(owner: int | None) -> tuple[int, ...]:
        return tuple(position for position, whose in enumerate(owners) if whose == owner)

    return Layout(tuple(positions(seat) for seat in range(SEATS)), positions(None))
