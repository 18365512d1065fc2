"""Files as Windows and a Mac have them. Each is imitated, so that all of this runs anywhere."""

import errno
import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from archive import held_files
from p2p import TableError
from p2p.common.errors import disk_trouble
from p2p.store import disk
from p2p.store.disk import Files

STEPS = {
    "read": (lambda path: Files().read(path, 99), b"old"),
    "replace": (lambda path: Files().replace(path, b"new"), b"new"),
    "append": (lambda path: Files().append(path, b"er"), b"older"),
    "sync": (lambda path: Files().sync(path), b"old"),
    "remove": (lambda path: Files().remove(path), None),
}


@pytest.fixture
def path(tmp_path):
    (made := tmp_path / "seat").write_bytes(b"old")
    return made


def test_all_is_appended_where_the_system_takes_a_little_at_a_time(path, monkeypatch):
    class Slow(io.FileIO):
        def write(self, data):
            return super().write(data[:2])

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda path, mode, buffering: Slow(path, mode))
        Files().append(path, b" and new")
    assert path.read_bytes() == b"old and new"


def hold(path, monkeypatch, pauses):
    """As a virus scanner would, for so many of our pauses."""
    paused = []

    def refusing(method):
        def call(*arguments, **options):
            if path in arguments and len(paused) < pauses:
                raise PermissionError(errno.EACCES, "Permission denied")
            return method(*arguments, **options)

        return call

    for name in ("open", "replace", "unlink"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    monkeypatch.setattr(held_files, "CAN_BE_HELD", True)
    monkeypatch.setattr(held_files, "sleep", paused.append)
    return paused


@pytest.mark.parametrize("name", STEPS)
def test_a_file_that_another_program_holds_for_a_moment_is_waited_for(name, path, monkeypatch):
    step, left = STEPS[name]
    paused = hold(path, monkeypatch, pauses=3)
    step(path)
    assert len(paused) == 3
    assert [each.read_bytes() for each in path.parent.iterdir()] == [left] * bool(left)


def test_one_that_stays_held_is_kept_whole_and_the_cause_is_named(path, monkeypatch):
    paused = hold(path, monkeypatch, pauses=99)
    with pytest.raises(TableError) as raised, disk_trouble("write", path):
        Files().replace(path, b"new")
    monkeypatch.undo()
    assert "another program has it open" in str(raised.value) and "space" not in str(raised.value)
    assert sum(paused) < 3
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"old"]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows holds files")
@pytest.mark.parametrize("name", ["replace", "remove"])
def test_windows_itself_refuses_an_open_file_until_it_is_closed(name, path, monkeypatch):
    with path.open("rb") as scanner:
        monkeypatch.setattr(held_files, "sleep", lambda _: scanner.close())
        STEPS[name][0](path)
        assert scanner.closed


@pytest.mark.parametrize(
    ("number", "advice"), [(errno.ENOSPC, "free some space"), (errno.EROFS, "can be written to")]
)
def test_the_advice_follows_the_cause(number, advice, path):
    with pytest.raises(TableError, match=advice), disk_trouble("write", path):
        raise OSError(number, os.strerror(number))


def test_a_folder_on_a_missing_drive_is_called_that(path, monkeypatch):
    def no_drive(*_, **__):
        raise FileNotFoundError(errno.ENOENT, "The system cannot find the path specified")

    with monkeypatch.context() as patch, pytest.raises(TableError, match="plug its drive in"):
        patch.setattr(Path, "is_dir", lambda _: False)
        patch.setattr(Path, "mkdir", no_drive)
        with disk_trouble("write", path):
            Files().replace(path, b"new")


@pytest.mark.parametrize("number", [None, errno.ENOTSUP, errno.ENOTTY, errno.EINVAL, errno.EIO])
def test_a_mac_uses_fsync_just_where_a_full_sync_is_not_supported(number, path, monkeypatch):
    synced = []

    def full_sync(descriptor, command):
        if number:
            raise OSError(number, "")
        synced.append(command)

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=full_sync, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda _: synced.append("fsync"))
    try:
        Files().sync(path)
    except OSError:
        synced.append("failed")
    assert synced == [{None: "full", errno.EIO: "failed"}.get(number, "fsync")]
