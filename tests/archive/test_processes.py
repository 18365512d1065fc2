import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from contextlib import closing

import pytest

from archive import in_processes
from tests.support.processes import OWN_CONSOLE, PATIENCE, environment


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


EARLY_CTRL_C = """
import contextlib, os, signal, subprocess, sys
from archive import deaf_to_interrupts

# The child waits for a while after the key, since Windows delivers it on a thread.
CHILD = "import time; print(flush=True); input(); time.sleep(0.5)"
with deaf_to_interrupts() if sys.argv[1] == "deaf" else contextlib.nullcontext():
    child = subprocess.Popen([sys.executable, "-c", CHILD], stdin=-1, stdout=-1, stderr=-1)
signal.signal(signal.SIGINT, lambda *_: None)
child.stdout.readline()
os.kill(0, signal.CTRL_C_EVENT if os.name == "nt" else signal.SIGINT)
print(b"KeyboardInterrupt" in child.communicate(b"\\n")[1])
"""


@pytest.mark.long
@pytest.mark.parametrize(("manner", "is_interrupted"), [("deaf", "False"), ("usual", "True")])
def test_a_process_started_deaf_ignores_ctrl_c_from_its_first_moment(manner, is_interrupted):
    """In a console or a session of its own, since the key goes to every process there."""
    done = subprocess.run(
        [sys.executable, "-c", EARLY_CTRL_C, manner],
        env=environment(),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        start_new_session=True,
        creationflags=OWN_CONSOLE,
    )
    assert (done.stdout.strip(), done.stderr) == (is_interrupted, "")


def test_closing_while_large_results_are_on_their_way_does_not_hang():
    with closing(in_processes(bytes, [5_000_000] * 20, 2)) as results:
        assert len(next(results)[1]) == 5_000_000
