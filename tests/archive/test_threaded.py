import threading
from dataclasses import replace

import pytest

from archive.threaded import Threaded
from protocol import ED25519, Cheating, Ed25519, Kind, Referee, Verdict, audit, framed
from protocol.payloads import PAYLOADS
from tests.support.match import Match

PATIENCE = 30


@pytest.mark.parametrize("cores", [1, 2, 64])
@pytest.mark.parametrize("size", [0, 1, 3, 50])
def test_results_keep_their_order_even_when_calls_nest(cores, size):
    group = Threaded(cores)
    table = group.each(lambda i: group.each(lambda j: (i, j), range(size)), range(size))
    assert table == [[(i, j) for j in range(size)] for i in range(size)]


def test_two_cores_work_at_the_same_time():
    both = threading.Barrier(2, timeout=PATIENCE)
    assert sorted(Threaded(2).each(lambda _: both.wait(), range(4))) == [0, 0, 1, 1]


@pytest.mark.parametrize("in_caller", [True, False])
def test_an_error_in_any_thread_reaches_the_caller(in_caller):
    caller, both = threading.current_thread(), threading.Barrier(2, timeout=PATIENCE)

    def work(item):
        if item < 2:
            both.wait()
        if (threading.current_thread() is caller) == in_caller:
            raise IndexError("from the work")

    with pytest.raises(IndexError, match="from the work"):
        Threaded(2).each(work, range(3))


def test_threads_change_no_entry_and_no_verdict():
    def shuffled(group):
        return Match(group=group).play(lambda position: position.dealing.shuffles == 1)

    match, plain = shuffled(Threaded(4)), shuffled(ED25519)
    assert match.transcript() == plain.transcript()

    body = match.next_entry().content
    shuffle = PAYLOADS[Kind.SHUFFLE].decode(body.payload)
    payload = PAYLOADS[Kind.SHUFFLE].encode(replace(shuffle, deck=shuffle.deck[::-1]))
    false = match.seats[body.seat].sign(match.position, replace(body, payload=payload))
    data = match.transcript() + framed(false)
    report = audit(data, Threaded(4))
    assert report.verdict is Verdict.CHEATED and report == audit(data, ED25519)


def test_checking_a_shuffle_just_made_saves_its_three_sums_and_nothing_else(monkeypatch):
    match = Match(group=Threaded(1)).play(lambda position: position.dealing.shuffles == 1)
    stranger, entry = Referee(Threaded(1)), match.next_entry()
    for record in match.referee.records:
        stranger.accept(record)
    made, mul = [], Ed25519.mul
    monkeypatch.setattr(Ed25519, "mul", lambda *a: made.append(1) or mul(*a))
    match.referee.accept(entry)
    own = len(made)
    stranger.accept(entry)
    assert len(made) - own == own + 3 * len(match.rules.cards)


def test_a_proof_made_over_a_wrong_sum_fails_against_that_sum(monkeypatch):
    match = Match(group=Threaded(1)).play(lambda position: position.due.kind is Kind.SHUFFLE)
    group, right = match.referee.group, match.referee.group._long_sum
    monkeypatch.setattr(group, "_long_sum", lambda *a: group.add(right(*a), group.generator))
    with pytest.raises(Cheating, match="shuffled without proving"):
        match.referee.accept(match.next_entry())


def test_short_sums_which_hold_a_provers_secrets_are_not_kept():
    group = Threaded(1)
    assert group.weighted([2, 3], [group.generator] * 2) == group.mul(5, group.generator)
    assert group._long_sum.cache_info().currsize == 0
