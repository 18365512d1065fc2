"""Four seats, numbered clockwise, in two partnerships."""

from functools import cache

SEATS = 4
"""How many play. Seats are numbered from 0."""
SIDES = ((0, 2), (1, 3))
"""The seats of side 0 and of side 1."""

Totals = tuple[int, int]
"""One number for each side, in the order of `SIDES`."""


def left_of(seat: int) -> int:
    """The next seat clockwise, which is the next to call, play or deal."""
    return (seat + 1) % SEATS


def partner_of(seat: int) -> int:
    """The seat opposite."""
    return (seat + 2) % SEATS


def side_of(seat: int) -> int:
    """A seat's side, as an index into `SIDES` and `Totals`."""
    return seat % 2


@cache
def clockwise_from(seat: int) -> tuple[int, ...]:
    """Every seat once, starting with this one."""
    return tuple((seat + step) % SEATS for step in range(SEATS))


def by_side(side: int, own: int, other: int) -> Totals:
    """Put `own` in the place of `side`, and `other` in the opponents' place."""
    return (own, other) if side == 0 else (other, own)
