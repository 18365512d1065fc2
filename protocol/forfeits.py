"""When those who stay may score the hand in play as conceded by someone who left.

Silence cannot be proved, and an opponent could be jammed. So it takes the leaver's own farewell, or
their partner's endorsement.
"""

from collections.abc import Callable, Collection

from engine import State, forfeit, partner_of
from protocol.errors import Unsound
from protocol.payloads import Kind
from protocol.position import Forfeit, Position
from protocol.records import Charter, Entry, Record
from protocol.terms import Terms
from protocol.vouchers import SignedFarewell


def forfeit_by(terms: Terms, state: State, seat: int, endorsers: Collection[int]) -> Forfeit | None:
    """None unless it is a person who does not go on, and the rules can score the hand."""
    scored = forfeit(state, seat) if seat in terms.people and seat not in endorsers else None
    return Forfeit(terms, seat, scored) if scored else None


def needs_farewell(seat: int, endorsers: Collection[int]) -> bool:
    return partner_of(seat) not in endorsers


def ends_farewell(terms: Terms, seat: int, record: Record) -> bool:
    """Whether a record shows that a person was there after all, or begins another match."""
    if not isinstance(record, Entry):
        return True
    body = record.content
    # Every seat signs a take-back or vouches for it, and it may undo the contract that they left.
    return body.kind == Kind.TAKE_BACK or terms.person_for(body.seat) == seat


def judge_forfeit(
    position: Position, charter: Charter, has_left: Callable[[int, SignedFarewell], bool]
) -> Forfeit:
    """Of a continuation from this position that names a leaver. Raises `Unsound`."""
    cited, farewell = charter.terms.continues, charter.farewell
    assert cited is not None and cited.leaver is not None
    forfeited = forfeit_by(position.terms, position.state, cited.leaver, cited.endorsers)
    if forfeited is None:
        raise Unsound("a forfeit of a hand that cannot be scored, or by someone who stays")
    if needs_farewell(cited.leaver, cited.endorsers) != (farewell is not None):
        raise Unsound("a forfeit without exactly one of a farewell and the partner's word")
    if farewell and not has_left(cited.leaver, farewell):
        raise Unsound("a forfeit whose farewell does not hold")
    return forfeited
