"""What was verified once is not verified again, and nothing else is taken on trust."""

import asyncio
import os
import random

import pytest
from click.testing import CliRunner

from archive import History, Home, audit_file, trim_verified, verified
from cardpeer.dispatch import cardpeer
from client import Reading
from client.standings import Scorekeeper
from engine import choose_rules
from p2p import Ended, Solo, Tonight
from protocol import ED25519, Verdict, audit
from tests.p2p.peeking import log_of
from tests.support import transcripts as made
from tests.support.forged import entries_of, with_a_false_proof, with_a_false_signature
from tests.support.proofs import ProofChecks
from tests.support.stand_in import STAND_IN, StandIn
from tests.support.tables import PATIENCE


@pytest.fixture
def home(tmp_path):
    return Home.at(tmp_path / "home")


@pytest.fixture
def checks(monkeypatch):
    return ProofChecks(monkeypatch)


@pytest.fixture
def read(home, tmp_path):
    def report_of(data, group=STAND_IN, progress=None):
        (tmp_path / "any name").write_bytes(data)
        return audit_file(tmp_path / "any name", group, progress, home)

    return report_of


@pytest.mark.long
async def test_history_standings_and_replay_of_a_match_played_here_check_no_proof(room, checks):
    rules = choose_rules("200", options=[("hands", 2), ("target", 5000)])
    solo = await room.open("North", Solo(rules, "modest"), auto="modest")
    path, home = (await solo.next(Ended)).transcript, solo.setup.home
    await solo.until(lambda: log_of(solo).position.due is None)
    await solo.close()
    assert checks.take() == len(entries_of(path.read_bytes()))

    keeper, counted = Scorekeeper(), asyncio.Queue()
    keeper.follow(Tonight((path,), 0), home, STAND_IN)
    keeper.listeners.append(counted.put_nowait)
    async with asyncio.timeout(PATIENCE):
        while (await counted.get()).pending:
            pass
    assert keeper.standings.matches == 1
    for summary in home.data.rglob("*.summary"):
        summary.unlink()
    history = History(home, STAND_IN)
    history.verify(processes=False)
    reading = Reading.open(path, home, STAND_IN)
    assert not reading.is_new
    await reading.finish(lambda: None)

    assert checks.take() == 0
    assert history.matches[0].summary.verdict is Verdict.VALID
    assert reading.report == audit(path.read_bytes(), STAND_IN)


@pytest.mark.parametrize(
    "make",
    [
        lambda: made.whole().transcript(),
        lambda: made.continued()[0],
        lambda: made.continued()[1].transcript(),
        lambda: made.cheated().transcript(),
        lambda: made.caught_and_continued().transcript(),
        lambda: made.whole().transcript()[:-9],
        with_a_false_proof,
        with_a_false_signature,
    ],
    ids=["valid", "unfinished", "continued", "cheated", "caught", "torn", "proof", "signature"],
)
def test_a_second_reading_gives_the_audit_s_report_and_judges_only_what_convicts(
    make, read, checks
):
    data = make()
    report = audit(data, STAND_IN)
    assert read(data) == report and checks.take()
    assert read(data) == report
    assert checks.take() == (report.verdict is Verdict.CHEATED)


def test_a_shorter_copy_costs_nothing_and_a_longer_one_only_what_it_adds(read, checks):
    data = made.whole().transcript()
    read(made.without_last(data, 10))
    checks.take()
    assert (read(made.without_last(data, 25)).verdict, checks.take()) == (Verdict.UNFINISHED, 0)
    assert (read(data).verdict, checks.take()) == (Verdict.VALID, 10)


def test_any_change_to_a_verified_file_is_found_as_an_audit_finds_it(read):
    data, rng = made.whole("200", 1).transcript(), random.Random(0)
    assert read(data).verdict is Verdict.VALID
    ends = made.ends_of_items(data)
    changed = [
        data[: ends[9]] + data[ends[10] :],
        data[: ends[10]] + data[ends[9] :],
        data[: ends[9]] + data[ends[10] : ends[11]] + data[ends[9] : ends[10]] + data[ends[11] :],
    ]
    for at in (
        *rng.sample(range(len(data)), 8),
        ends[0] - 1,
        ends[1] - 1,
        ends[5] - 1,
        ends[-1] - 1,
    ):
        changed.append(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
    for each in changed:
        assert (report := read(each)) == audit(each, STAND_IN) and report.fault


def test_a_reading_that_is_abandoned_keeps_what_had_passed(read, checks):
    data, told = made.whole(hands=1).transcript(), []
    checks.take()

    def interrupt(size):
        told.append(size)
        if len(told) == 21:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read(data, progress=interrupt)
    assert checks.take() == 20
    assert (read(data).verdict, checks.take()) == (Verdict.VALID, len(entries_of(data)) - 19)


def test_an_entry_whose_check_was_interrupted_is_not_kept(read, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    data = with_a_false_proof()
    read(data)
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr("protocol.referee.check_payload", interrupt)
        read(data)
    assert read(data).verdict is Verdict.CHEATED


@pytest.mark.parametrize(
    "spoil",
    [lambda kept: b"", lambda kept: kept[:-20], lambda kept: bytes(len(kept)), bytes.upper],
    ids=["emptied", "torn", "zeroed", "altered"],
)
def test_digests_that_are_spoilt_are_worked_out_again(spoil, read, home, checks):
    data = made.whole(hands=1).transcript()
    report = read(data)
    [file] = home.data.glob("verified/*/*")
    file.write_bytes(spoil(file.read_bytes()))
    checks.take()
    assert read(data) == report and checks.take()
    assert read(data) == report and not checks.take()


def test_a_file_is_read_where_nothing_can_be_kept(read, home):
    home.data.write_bytes(b"in the way")
    assert read(made.whole(hands=1).transcript()).verdict is Verdict.VALID


@pytest.mark.parametrize("edition", ["CHECKS", "VERSION", "REVISION"])
def test_what_another_edition_verified_is_verified_again(edition, read, checks, monkeypatch):
    read(data := made.whole(hands=1).transcript())
    checks.take()
    monkeypatch.setattr(verified, edition, 99)
    read(data)
    assert checks.take() == len(entries_of(data))


def test_history_keeps_no_verdict_of_other_checks(home, tmp_path, monkeypatch):
    (path := tmp_path / "m").write_bytes(made.whole(hands=1).transcript())
    History(home, STAND_IN, [path]).verify(processes=False)
    assert History(home, STAND_IN, [path]).matches
    monkeypatch.setattr("archive.cache.CHECKS", verified.CHECKS + 1)
    assert not History(home, STAND_IN, [path]).matches


def test_what_held_in_one_group_is_not_trusted_in_another(read, home):
    class Renamed(StandIn):
        name = ED25519.name

    read(data := made.whole(hands=1).transcript())
    assert read(data, ED25519).verdict is not Verdict.VALID
    assert not any(e in verified.VerifiedEntries(home, Renamed(), data) for e in entries_of(data))


@pytest.mark.long
def test_audit_verifies_everything_every_time(home, tmp_path, checks):
    (file := tmp_path / "real.cardpeer").write_bytes(data := made.real())
    assert CliRunner().invoke(cardpeer, ["history", str(file)]).exit_code == 0
    checks.take()
    assert audit_file(file, home=home).verdict is Verdict.VALID and not checks.take()
    assert CliRunner().invoke(cardpeer, ["audit", str(file)]).exit_code == 0
    assert checks.take() == len(entries_of(data))


def test_what_is_kept_is_bounded(read, home, checks, monkeypatch):
    monkeypatch.setattr(verified, "MAX_MATCHES", 1)
    read(made.whole("200", 1).transcript())
    os.utime(*home.data.glob("verified/*"), (1, 1))
    read(made.without_last(data := made.whole(hands=1).transcript(), 3))
    trim_verified(home)
    [file] = home.data.glob("verified/*/*")
    monkeypatch.setattr(verified, "MAX_DIGESTS", size := file.stat().st_size)
    checks.take()
    read(data)
    assert checks.take() == 3 and file.stat().st_size < size
