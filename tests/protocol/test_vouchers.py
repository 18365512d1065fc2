"""A voucher holds for one thing, and an honest seat signs for none that does not hold."""

from dataclasses import replace

import pytest

from engine import Concede, IllegalMove
from protocol import Kind, SignedFarewell, Vouched
from tests.protocol.scripted_hands import just_before, scripted_hand
from tests.support.match import vouchers
from tests.support.transcripts import new_match


def test_a_voucher_holds_for_one_match_kind_hash_seat_and_signer():
    match = new_match()
    terms, vouched = match.position.terms, Vouched("concede", bytes(32), 1)
    voucher = vouched.sign(terms, match.seats[3].signer)
    assert [seat for seat in range(-4, 256) if vouched.is_signed_by(terms, seat, voucher)] == [3]
    assert not vouched.is_signed_by(replace(terms, started=0), 3, voucher)
    for change in ({"kind": "take-back"}, {"head": b"\1" * 32}, {"seat": 3}):
        assert not replace(vouched, **change).is_signed_by(terms, 3, voucher)


def test_a_farewell_is_from_the_person_who_signed_it_and_never_from_a_bot():
    match = new_match()
    match.go_on((*match.position.terms.names[:3], "Robin"), (0,), (None, None, None, 0))
    terms = match.position.terms
    for signer in range(4):
        farewell = SignedFarewell.of(terms, signer, bytes(32), match.seats[signer].signer)
        holds_for = [seat for seat in range(5) if farewell.is_from(terms, seat)]
        assert holds_for == ([] if signer == 3 else [signer])


def test_no_false_voucher_gets_an_honest_seat_to_convict_itself():
    moment = just_before(Kind.CONCEDE, "conceded")
    seat, position = moment.seat, moment.position
    asker = position.dealing.moves[-1][0]
    to_concede = vouchers(moment.seats, position, Kind.CONCEDE, seat.number)
    to_undo = vouchers(moment.seats, position, Kind.TAKE_BACK, asker)
    never_moved = vouchers(moment.seats, position, Kind.TAKE_BACK, seat.number)
    for sign in [
        lambda: seat.entry(position, Concede()),
        lambda: seat.concede(position, to_undo[:1]),
        lambda: seat.concede(position, [b"short"]),
        lambda: seat.take_back(position, asker, to_undo[:2]),
        lambda: seat.take_back(position, asker, [*to_undo[:2], *to_concede]),
        lambda: seat.take_back(position, seat.number, never_moved),
    ]:
        with pytest.raises(IllegalMove, match="would prove"):
            sign()
    moment.referee().accept(seat.concede(position, to_concede))
    moment.referee().accept(seat.take_back(position, asker, to_undo))


def test_a_seat_that_is_not_due_takes_nothing_back():
    moment = just_before(Kind.TAKE_BACK, "claimed")
    end = scripted_hand("claimed")[-1].position
    for position in (moment.position, end):
        with pytest.raises(RuntimeError, match="No entry is due"):
            moment.seats[(moment.seat.number + 1) % 4].take_back(position, 0, [])


def test_only_a_declarer_concedes_on_their_own_word():
    alone = set()
    for position in (moment.position for moment in scripted_hand("claimed")[:-1]):
        seat, vouching = position.due.seat, position.vouching(Kind.CONCEDE)
        assert vouching in ([], [(seat + 2) % 4])
        if not vouching:
            alone.add(seat)
    assert alone == {position.state.hand.declarer} == {2}
