import multiprocessing
import os

import pytest

from archive import Home, audit_files, batch, latest_transcript
from protocol import Verdict, audit
from tests.support import transcripts as made
from tests.support.stand_in import STAND_IN


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "WORTH_PROCESSES", 0)
    monkeypatch.setattr(batch, "usable_cores", lambda: 2)
    data = made.whole(hands=1).transcript()
    files = {tmp_path / name: d for name, d in {"a": data, "b": data[:-3], "c": data}.items()}
    for path, data in files.items():
        path.write_bytes(data)
    return files


def test_other_processes_give_the_same_reports_and_then_end(files, tmp_path):
    sizes, workers = [], set()

    def progress(size):
        sizes.append(size)
        workers.update(multiprocessing.active_children())

    results = dict(audit_files([*files, tmp_path / "gone"], STAND_IN, progress))
    assert isinstance(results.pop(tmp_path / "gone"), FileNotFoundError)
    assert results == {path: audit(data, STAND_IN) for path, data in files.items()}
    assert sum(sizes) == pytest.approx(sum(map(len, files.values())), rel=0.01)
    assert workers and not any(worker.is_alive() for worker in workers)


def test_the_real_group_can_be_sent_to_other_processes(files):
    assert dict(audit_files(files)) == {path: audit(data) for path, data in files.items()}


def test_files_are_audited_all_the_same_where_no_process_can_start(files, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(batch.futures, "ProcessPoolExecutor", refuse)
    assert dict(audit_files(files, STAND_IN)).keys() == files.keys()


def test_a_copy_does_not_get_the_report_of_a_twin_that_has_since_changed(files, tmp_path):
    def emptying_a_midway():
        results = audit_files([tmp_path / name for name in "bac"], STAND_IN, processes=False)
        yield next(results)
        (tmp_path / "a").write_bytes(b"")
        yield from results

    verdicts = {path.name: report.verdict for path, report in emptying_a_midway()}
    assert (verdicts["a"], verdicts["c"]) == (Verdict.DAMAGED, Verdict.VALID)


def test_the_latest_transcript_is_the_one_written_last(tmp_path):
    home = Home.at(tmp_path)
    assert latest_transcript(home) is None
    home.transcripts.mkdir()
    for name, written in (("a.cardpeer", 1), ("b.cardpeer", 3), ("c.cardpeer", 2), ("d.txt", 4)):
        (home.transcripts / name).touch()
        os.utime(home.transcripts / name, (written, written))
    assert latest_transcript(home).name == "b.cardpeer"
