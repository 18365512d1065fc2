"""When those who stay may score the hand in play as conceded by someone who left.

Silence cannot be proved, and an opponent could be jammed. So it takes the leaver's own farewell, or
their partner's endorsement.
"""

from collections.abc import Collection, Iterable

from engine import State, forfeit, partner_of
from protocol.position import Forfeit
from protocol.records import Entry, Record
from protocol.terms import Terms
from protocol.vouchers import SignedFarewell


def forfeit_by(terms: Terms, state: State, seat: int, endorsers: Collection[int]) -> Forfeit | None:
    """None unless it is a person who does not go on, and the rules can score the hand."""
    scored = forfeit(state, seat) if seat in terms.people and seat not in endorsers else None
    return Forfeit(terms, seat, scored) if scored else None


def needs_farewell(seat: int, endorsers: Collection[int]) -> bool:
    return partner_of(seat) not in endorsers


def has_left(terms: Terms, seat: int, farewell: SignedFarewell, since: Iterable[Record]) -> bool:
    """Whether it is that person's farewell, and they signed none of the records since its hash."""
    return farewell.is_from(terms, seat) and not any(
        not isinstance(each, Entry) or terms.person_for(each.content.seat) == seat for each in since
    )
