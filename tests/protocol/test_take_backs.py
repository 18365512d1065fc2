"""The chain goes forward and the hand goes back. The false ones are in the catalogue of cheats."""

import pytest

from engine import IllegalMove, Phase
from protocol import Cheating, Kind, TableOptions, TakenBack, Verdict, audit
from protocol.payloads import TakeBack
from tests.protocol.scripted_hands import scripted_hand
from tests.protocol.test_early_ends import opened_hand
from tests.support.cheats import signed
from tests.support.match import vouchers
from tests.support.stand_in import STAND_IN
from tests.support.transcripts import NAMES, in_trick, new_match


def table(position):
    """All that a take-back must restore."""
    dealing = position.dealing
    return position.state, position.due, dealing.piles, dealing.moves, dealing.by_bot, dealing.undos


def first_call(position):
    return position.due.kind is Kind.MOVE


@pytest.mark.parametrize("game", ["200", "500"])
@pytest.mark.parametrize(
    ("start", "moves"), [(first_call, 1), (in_trick(1, 2), 1), (in_trick(1, 2), 3)]
)
@pytest.mark.long
def test_a_take_back_undoes_the_askers_move_and_all_since(game, start, moves):
    match = new_match(game, 1).play(start)
    was = match.position
    for _ in range(moves):
        match.step(by_bot=True)
    undone, stood = match.position.dealing.moves[-moves:], len(was.dealing.moves)
    assert match.position.undo_for(was.due.seat).entry == match.referee.records[-moves].hash

    now = match.take_back(was.due.seat).position
    assert table(now) == table(was) and now.state is not was.state
    assert (now.index, now.head) == (was.index + moves + 1, match.referee.records[-1].hash)
    assert match.happenings[-1] == TakenBack(stood, undone)
    assert match.happenings[-1].seat == was.due.seat
    record = opened_hand(match)
    assert (record.taken_back, record.by_bot) == ((TakenBack(stood, undone),), set())


def test_moves_are_taken_back_one_after_another_as_far_as_the_discard():
    match = new_match("500", 1).play(in_trick(1, 1))
    tables = [table(match.position)]
    for n in range(6):
        tables.append(table(match.step(by_bot=n % 2 == 0).position))
    stood = len(match.position.dealing.moves)
    assert match.position.dealing.by_bot == {stood - 6, stood - 4, stood - 2}
    for was in reversed(tables[:-1]):
        assert table(match.take_back(match.position.dealing.moves[-1][0]).position) == was
    assert not any(map(match.position.undo_for, range(4)))
    assert [each.after for each in opened_hand(match).taken_back] == [
        stood - n for n in range(1, 7)
    ]


def test_only_a_seat_that_has_moved_can_take_a_move_back():
    for moment in (
        m for m in scripted_hand("claimed") if m.position.state.hand.phase is Phase.AUCTION
    ):
        position = moment.position
        called = {seat for seat, _ in position.state.hand.auction.calls}
        assert {seat for seat in range(-1, 5) if position.undo_for(seat)} == called


def test_nothing_is_allowed_or_taken_back_once_the_match_is_over():
    end = scripted_hand("claimed")[-1].position
    assert not any(map(end.allows, Kind)) and not any(map(end.undo_for, range(4)))


def test_a_seat_that_is_due_again_takes_back_its_own_move():
    match = new_match("200", 1).play(in_trick(1, 2))
    seat = match.position.due.seat
    assert seat not in match.position.vouching(Kind.TAKE_BACK)
    hand = match.take_back(seat).position.state.hand
    assert (match.position.due.seat, hand.tricks) == (seat, ())


@pytest.mark.long
def test_with_no_kitty_the_pass_that_ended_the_auction_can_be_taken_back():
    match = new_match("200", 1).play(in_trick(1, 1))
    hand = match.take_back(match.position.dealing.moves[-1][0]).position.state.hand
    assert (hand.phase, hand.contract) == (Phase.AUCTION, None)
    opened_hand(match)


@pytest.mark.long
def test_nothing_is_taken_back_from_the_hand_before():
    match = new_match().play(lambda p: p.state.number == 2 and first_call(p))
    position, seat = match.position, match.seats[match.position.due.seat]
    assert not any(map(position.undo_for, range(4)))
    taking = TakeBack(0, tuple(vouchers(match.seats, position, Kind.TAKE_BACK, 0)))
    with pytest.raises(Cheating, match="cannot be taken back"):
        match.referee.accept(signed(seat, position, taking, kind=Kind.TAKE_BACK))


@pytest.mark.parametrize("more", [{"version": 1}, {"options": TableOptions(take_backs=False)}])
def test_a_seat_signs_no_take_back_where_the_charter_has_none(more):
    match = new_match(**more).play(first_call)
    asker = match.position.due.seat
    assert match.step().position.undo_for(asker) is None
    assert match.position.allows(Kind.CLAIM) == ("options" in more)
    with pytest.raises(IllegalMove):
        match.take_back(asker)


@pytest.mark.long
def test_a_hand_that_is_void_or_unfinished_keeps_what_was_taken_back():
    match = new_match("200", 1).play(first_call)
    asker = match.position.due.seat
    taken_back = match.step().take_back(asker).position.dealing.taken_back
    for is_void in (False, True):
        report = audit(match.transcript(), STAND_IN)
        [hand] = report.hands
        assert (report.verdict, hand.is_void) == (Verdict.UNFINISHED, is_void)
        assert (hand.moves, hand.taken_back) == ((), taken_back)
        match.go_on(NAMES, (0,))
