import os
from collections import Counter

import pytest

from archive import History, Home, batch, cache, partnership_tallies, player_tallies
from archive.home import SEAT_MAGIC
from engine import side_of
from protocol import Opened, Verdict
from tests.support import transcripts as made
from tests.support.stand_in import STAND_IN


@pytest.fixture
def home(tmp_path):
    return Home.at(tmp_path)


@pytest.fixture
def audited(monkeypatch):
    """The names of the files that have been audited."""
    names, audit_file = [], batch.audit_file
    monkeypatch.setattr(
        batch, "audit_file", lambda p, *a: names.append(p.stem) or audit_file(p, *a)
    )
    return names


def keep(home, **files):
    home.transcripts.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (home.transcripts / f"{name}.cardpeer").write_bytes(data)


def history_of(home, paths=None):
    history = History(home, STAND_IN, paths)
    history.verify(processes=False)
    return history


def test_a_new_home_has_no_history_and_gets_no_files(home):
    history = history_of(home)
    assert (history.matches, history.damaged, list(home.data.iterdir())) == ([], {}, [])


def test_copies_count_once_by_the_fullest_and_equal_ones_are_verified_once(home, audited):
    data = made.whole().transcript()
    keep(home, a=made.without_last(data, 30), b=data, c=data)
    [match] = history_of(home).matches
    assert (match.path.stem, match.summary.verdict, len(match.files)) == ("b", Verdict.VALID, 3)
    assert len(audited) == 2


def test_a_laptop_s_five_copies_are_one_match_verified_once_and_credited_once(home, audited):
    data = made.whole().transcript()
    keep(home, **dict.fromkeys(("seat0", "seat1", "seat2", "seat3", "watch-0a1b2c"), data))
    [match] = history_of(home).matches
    assert (len(match.files), len(audited)) == (5, 1)
    players, pairs = player_tallies([match]), partnership_tallies([match])
    assert {tally.name: tally.matches for tally in players} == dict.fromkeys(made.NAMES, 1)
    assert [(tally.matches, tally.won) for tally in pairs] == [(1, 1), (1, 0)]
    assert sum(tally.contracts for tally in players) == 2
    assert (history_of(home).matches, len(audited)) == ([match], 1)


def test_a_continued_match_counts_once_for_those_who_ended_it_and_the_one_who_left(home):
    earlier, match = made.continued()
    keep(home, earlier=earlier, later=match.transcript())
    [past] = history_of(home).matches
    assert [path.stem for path in past.files] == ["later", "earlier"]
    played = {tally.name: tally.matches for tally in player_tallies([past])}
    assert (played["Robin (bot)"], played["Di"], played["Ann"]) == (1, 1, 1)


def test_going_on_after_cheating_does_not_hide_it(home):
    keep(home, caught=made.cheated().transcript(), later=made.continued()[1].transcript())
    [past] = history_of(home).matches
    assert past.summary.verdict is Verdict.VALID
    assert len(past.cheating) == 1 and "In hand 2, trick 3" in past.cheating[0]


def test_rival_continuations_share_their_first_hands_and_hide_no_decided_match(home):
    rival = made.new_match().play(made.in_trick(2, 1))
    rival.referee.accept(rival.new_charter(made.NAMES, (3,)))
    keep(home, whole=made.whole().transcript())
    alone = player_tallies(history_of(home).matches)
    keep(home, rival=rival.transcript())
    matches = history_of(home).matches
    assert len(matches) == 2
    assert player_tallies(matches) == alone


def test_records_agree_with_what_was_played(home):
    matches = [made.whole(), made.whole(hands=1), made.whole(seed=2, names=made.NAMES[::-1])]
    keep(home, other=made.whole("200").transcript())
    keep(home, **{f"m{n}": match.transcript() for n, match in enumerate(matches)})
    won, declared, kept = Counter(), Counter(), {name: [] for name in made.NAMES}
    for match in matches:
        names, winner = match.position.terms.names, match.position.state.winner
        won.update(name for seat, name in enumerate(names) if side_of(seat) == winner)
        for hand in (h.hand.state.hand for h in match.happenings if isinstance(h, Opened)):
            if hand.outcome:
                declared[names[hand.contract.declarer]] += 1
                kept[names[hand.contract.declarer]] += [hand.contract.bid] * hand.outcome.made
    assert any(kept.values()) and sum(map(len, kept.values())) < declared.total()

    past = history_of(home).matches
    players = {t.name: t for t in player_tallies(past) if t.game == "500"}
    for name in made.NAMES:
        tally, best = players[name], max(kept[name], key=matches[0].rules.value, default=None)
        assert (tally.matches, tally.won) == (3, won[name])
        assert (tally.contracts, tally.made) == (declared[name], len(kept[name]))
        assert (tally.best and tally.best.bid) == (best and best.name)
    pairs = {t.name: (t.won, t.contracts) for t in partnership_tallies(past) if t.game == "500"}
    assert pairs == {
        f"{a} & {b}": (won[a], declared[a] + declared[b]) for a, b in (("Ann", "Cy"), ("Bo", "Di"))
    }


def test_one_damaged_file_hides_no_other_and_keeps_its_own_sound_part(home):
    keep(home, good=made.whole().transcript(), torn=made.whole("200").transcript()[:-9])
    keep(home, empty=b"", secret=SEAT_MAGIC + b"seed")
    (home.transcripts / "folder.cardpeer").mkdir()
    history = history_of(home)
    assert {match.path.stem for match in history.matches} == {"good", "torn"}
    assert [path.stem for path in history.damaged] == ["empty", "secret", "torn"]


def test_only_a_new_or_changed_file_is_verified_again(home, audited):
    data = made.whole().transcript()
    keep(home, old=made.whole("200").transcript(), growing=made.without_last(data, 9))
    first = history_of(home).matches
    audited.clear()
    again = History(home, STAND_IN)
    assert (again.backlog, again.matches) == (0, first)

    keep(home, growing=data, copy=made.whole("200").transcript())
    os.utime(home.transcripts / "old.cardpeer", (1, 1))
    assert {match.summary.verdict for match in history_of(home).matches} == {Verdict.VALID}
    assert audited == ["growing"]


def test_what_is_kept_never_outlives_or_overrules_the_transcripts(home):
    keep(home, a=made.whole().transcript(), b=made.whole(hands=1).transcript())
    first = history_of(home).matches
    one, other = (home.data / "summaries").iterdir()
    one.write_bytes(one.read_bytes().replace(b"Ann", b"Eve"))
    other.write_bytes(b"\xff{")
    assert history_of(home).matches == first
    assert History(home).matches == [], "what held in one group says nothing of another"
    (home.transcripts / "a.cardpeer").unlink()
    assert len(history_of(home).matches) == len(list((home.data / "summaries").iterdir())) == 1


def test_history_works_where_nothing_can_be_kept(home):
    keep(home, a=made.whole(hands=1).transcript())
    (home.data / "summaries").write_bytes(b"in the way")
    assert len(history_of(home).matches) == 1


def test_an_interrupted_run_keeps_what_it_had_verified(home):
    def interrupt():
        raise KeyboardInterrupt

    keep(home, a=made.whole(hands=1).transcript(), b=made.whole().transcript())
    with pytest.raises(KeyboardInterrupt):
        History(home, STAND_IN).verify(grown=interrupt, processes=False)
    assert len(History(home, STAND_IN).matches) == 1


def test_paths_are_used_instead_of_the_home_and_each_file_once(home, tmp_path):
    keep(home, own=made.whole("200").transcript())
    keep(other := Home.at(tmp_path / "transcripts" / ".." / "other"), a=made.whole().transcript())
    file, missing = other.transcripts / "a.cardpeer", tmp_path / "missing"
    history = history_of(home, [other.data, file.resolve(), missing])
    assert [match.files for match in history.matches] == [(file,)]
    assert list(history.damaged) == [missing]
    assert history_of(home, []).matches == []


def test_histories_over_different_paths_share_their_work_and_evict_none(home, tmp_path, audited):
    keep(home, own=made.whole("200").transcript(), own_too=made.whole().transcript())
    keep(other := Home.at(tmp_path / "other"), theirs=made.whole(hands=1).transcript())
    keep(other, copy=made.whole().transcript())
    choices = (None, [other.data], [home.transcripts / "own.cardpeer"])
    for paths in choices:
        history_of(home, paths)
    assert sorted(audited) == ["own", "own_too", "theirs"]
    assert [History(home, STAND_IN, paths).backlog for paths in choices * 2] == [0] * 6


def test_what_is_kept_of_files_elsewhere_is_bounded(home, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_ELSEWHERE", 2)
    data = made.whole(hands=1).transcript()
    keep(home, own=data)
    history_of(home)
    for n in range(4):
        keep(other := Home.at(tmp_path / str(n)), a=data)
        history_of(home, [other.data])
        assert History(home, STAND_IN, [other.data]).backlog == 0
    assert len(list(home.data.rglob("*.summary"))) == 3 and History(home, STAND_IN).backlog == 0
