"""The part of the catalogue of cheats that concerns conceding and taking back.

The other seats give whatever voucher the cheat asks for, except the one that it needs.
"""

from dataclasses import replace

from engine import Concede, Phase
from protocol import Kind, Purpose, Vouched, digest
from protocol.payloads import Concession, ProvedMove, TakeBack
from protocol.vouchers import FAREWELL
from tests.protocol.cheating_seat import cheat, signed
from tests.protocol.cheats_in_play import FORBIDDEN
from tests.support.match import vouchers

NO_PARTNER, NOT_EVERYONE = "without their partner's consent", "without everyone's consent"
TOO_LATE = "cannot be taken back"
OTHERS = "the others' vouchers"


def _entry(seat, position, kind, subject, given):
    payload = Concession(tuple(given)) if kind is Kind.CONCEDE else TakeBack(subject, tuple(given))
    return signed(seat, position, payload, kind=kind)


def _may_concede(seat, position):
    return seat.view(position).objection(Concede()) is None


def _last_to_move(position):
    return position.dealing.moves[-1][0] if position.dealing.moves else None


# A voucher that is wrong, where a right one would do


def _subject(seat, position, kind):
    if kind is Kind.TAKE_BACK:
        return _last_to_move(position) if position.dealing.undos else None
    return seat.number if _may_concede(seat, position) and position.vouching(kind) else None


def _changing(name, change, kinds=(Kind.CONCEDE, Kind.TAKE_BACK)):
    """`change` has the seat, the position, what is vouched and the right vouchers."""

    def register(kind, reason):
        @cheat(f"{kind}-{name}", Kind.MOVE, reason, needs=OTHERS, script="conceded")
        def _(seat, position, move):
            if (subject := _subject(seat, position, kind)) is None:
                return None
            right = vouchers(seat.table, position, kind, subject)
            given = change(seat, position, Vouched(kind.value, position.head, subject), right)
            return _entry(seat, position, kind, subject, given)

    for kind in kinds:
        register(kind, NO_PARTNER if kind is Kind.CONCEDE else NOT_EVERYONE)


def _last_voucher(name, sign):
    """Register a last voucher that `sign` makes of the position, what is vouched and its signer."""

    def change(seat, position, vouched, right):
        signer = seat.table[position.vouching(Kind(vouched.kind))[-1]].signer
        return [*right[:-1], sign(position, vouched, signer)]

    _changing(f"voucher-{name}", change)


def _for(name, changes):
    _last_voucher(name, lambda p, v, signer: replace(v, **changes(p, v)).sign(p.terms, signer))


def _other_kind(position, vouched):
    return {"kind": Kind.CONCEDE if vouched.kind == Kind.TAKE_BACK else Kind.TAKE_BACK}


def _from(name, whose):
    def change(seat, position, vouched, right):
        return [*right[:-1], vouched.sign(position.terms, seat.table[whose(seat.number)].signer)]

    _changing(f"voucher-from-{name}", change)


_changing("with-no-voucher", lambda seat, position, vouched, right: [])
_changing("with-a-voucher-too-many", lambda seat, position, vouched, right: [*right, right[-1]])
_changing("with-a-voucher-missing", lambda *given: given[-1][:-1], [Kind.TAKE_BACK])
_changing("with-vouchers-out-of-order", lambda *given: given[-1][::-1], [Kind.TAKE_BACK])
_for("at-another-hash", lambda position, vouched: {"head": position.dealing.anchor})
_for("for-another-kind", _other_kind)
_for("that-is-a-farewell", lambda position, vouched: {"kind": FAREWELL})
_for("for-another-seat", lambda position, vouched: {"seat": (vouched.seat + 2) % 4})
_last_voucher(
    "in-another-match",
    lambda p, v, signer: signer.sign(Purpose.VOUCHER, digest("charter", b"another"), v._message),
)
_last_voucher(
    "that-is-a-note", lambda p, v, signer: signer.sign(Purpose.NOTE, p.terms.match, v._message)
)
_from("itself", lambda seat: seat)
_from("the-wrong-seat", lambda seat: 1 if seat % 2 == 0 else 0)


@cheat("take-back-with-used-vouchers", Kind.MOVE, NOT_EVERYONE, needs=OTHERS, script="claimed")
def _(seat, position, move):
    """The move has been made again, so all but the hash is as it was."""
    used = [r.content for r in seat.records[1:] if r.content.kind == Kind.TAKE_BACK]
    if not used or used[0].seat != seat.number:
        return None
    return signed(seat, position, used[0].payload, kind=Kind.TAKE_BACK)


@cheat("take-back-voucher-revived", Kind.MOVE, NOT_EVERYONE, needs=OTHERS, script="claimed")
def _(seat, position, move):
    """Given at the hash to which a take-back has just returned the hand."""
    if not position.dealing.taken_back:
        return None
    undo = position.dealing.undos[-1]
    given = vouchers(seat.table, replace(position, head=undo.entry), Kind.TAKE_BACK, undo.seat)
    return _entry(seat, position, Kind.TAKE_BACK, undo.seat, given)


# Everyone's consent, where that is not enough


def _agreed(name, script, due, reason, when=lambda position: True, asker=_last_to_move):
    kind = Kind.CONCEDE if name.startswith("concede") else Kind.TAKE_BACK

    @cheat(name, due, reason, needs=OTHERS, script=script)
    def _(seat, position, move):
        subject = seat.number if kind is Kind.CONCEDE else asker(position)
        if subject is None or not when(position):
            return None
        return _entry(seat, position, kind, subject, vouchers(seat.table, position, kind, subject))


def _in(phase):
    return lambda position: position.state.hand.phase is phase


def _is_exposed(position):
    return position.state.hand.shown


def _in_a_trick(position):
    return position.state.hand.trick


MOVE_WAS_DUE = "their move was due"
_agreed("take-back-as-the-kitty-is-given", "hearts", Kind.SHARE, "their share was due")
_agreed("take-back-past-the-kitty", "hearts", Kind.HIDE, TOO_LATE)
_agreed("take-back-past-the-discard", "hearts", Kind.MOVE, TOO_LATE, _in(Phase.PLAY))
_agreed("take-back-for-an-exposure", "open-misere", Kind.EXPOSE, "their expose was due")
_agreed("take-back-past-an-exposure", "open-misere", Kind.MOVE, TOO_LATE, _is_exposed)
_agreed("take-back-past-the-deciding-move", "hearts", Kind.OPEN, "their open was due")
_agreed("take-back-of-a-claim", "claimed", Kind.OPEN, "their open was due")
_agreed("take-back-of-a-concession", "conceded", Kind.OPEN, "their open was due")
_agreed("take-back-of-no-move", "hearts", Kind.MOVE, TOO_LATE, asker=lambda p: p.due.seat)
_agreed("take-back-for-no-seat", "hearts", Kind.MOVE, TOO_LATE, _in_a_trick, lambda p: 255)
_agreed("take-back-where-they-are-off", "no-take-backs", Kind.MOVE, MOVE_WAS_DUE)
_agreed("take-back-in-version-1", "version-1", Kind.MOVE, MOVE_WAS_DUE)
_agreed("concede-in-the-auction", "conceded", Kind.MOVE, FORBIDDEN)
_agreed("concede-before-trump-is-named", "claimed", Kind.MOVE, FORBIDDEN, _in(Phase.PLAY))
_agreed("concede-where-the-score-is-hidden", "claimed", Kind.MOVE, FORBIDDEN, _in_a_trick)
_agreed("concede-for-an-exposure", "open-misere", Kind.EXPOSE, "their expose was due")
_agreed(
    "concede-in-version-1", "version-1", Kind.MOVE, MOVE_WAS_DUE, lambda p: p.state.hand.ranking
)


@cheat("concede-as-a-move", Kind.MOVE, "not a move", script="conceded")
def _(seat, position, move):
    is_unagreed = _subject(seat, position, Kind.CONCEDE) is not None
    return ProvedMove("concede", (), None) if is_unagreed else None


@cheat("concede-with-a-needless-voucher", Kind.HIDE, NO_PARTNER, needs=OTHERS, script="conceded")
def _(seat, position, move):
    partner = seat.table[(seat.number + 2) % 4].signer
    given = Vouched(Kind.CONCEDE, position.head, seat.number).sign(position.terms, partner)
    return _entry(seat, position, Kind.CONCEDE, seat.number, [given])
