import gc
import os
import signal
import sys

import pytest

# Before anything of ours is imported: every worker and every child would compile it all again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

from tests.support.processes import Players  # noqa: E402
from tests.support.tables import room_in  # noqa: E402


def pytest_configure():
    gc.set_threshold(50_000)
    # A shell's background jobs ignore Ctrl+C, and so would the processes that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Spare the garbage collector from searching all that is imported, again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def keep_to_this_machine(tmp_path, monkeypatch):
    """No test may touch the user's own matches, or speak to their network."""
    monkeypatch.setenv("CARDPEER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CARDPEER_BIND", "127.0.0.1")
    monkeypatch.setenv("CARDPEER_DEBUG", "1")


@pytest.fixture(autouse=True)
def click_faster_than_people(monkeypatch):
    monkeypatch.setattr("client.choosing.BOUNCE", 0)


@pytest.fixture
async def room(tmp_path):
    async with room_in(tmp_path) as opened:
        yield opened


@pytest.fixture
async def evening(tmp_path, monkeypatch):
    from tests.support.phones import evening_in, quick_bots

    quick_bots(monkeypatch)
    async with evening_in(tmp_path) as opened:
        yield opened


@pytest.fixture
async def players():
    async with Players() as started:
        yield started
