import multiprocessing
import os
import time
from concurrent.futures import BrokenExecutor
from contextlib import closing

import pytest

from archive import in_processes


def test_every_item_comes_back_with_its_result():
    assert dict(in_processes(abs, range(-30, 0), 2)) == {n: -n for n in range(-30, 0)}


def test_a_worker_that_dies_is_an_error():
    with pytest.raises(BrokenExecutor):
        list(in_processes(os._exit, [1], 2))


def test_closing_ends_a_worker_in_mid_work_after_its_last_call(tmp_path):
    before = set(multiprocessing.active_children())
    ended = tmp_path / "ended"
    with closing(in_processes(time.sleep, [0, 60], 1, before_exit=ended.touch)) as results:
        assert next(results) == (0, None)
    assert ended.exists()
    assert set(multiprocessing.active_children()) <= before


def test_closing_while_large_results_are_on_their_way_does_not_hang():
    with closing(in_processes(bytes, [5_000_000] * 20, 2)) as results:
        assert len(next(results)[1]) == 5_000_000
