"""Files, behind an interface, written so that a power cut loses nothing that was synced."""

import errno
import os
import sys
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import Protocol

from archive import when_released

_NOT_SUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)
"""How SMB, WebDAV, NTFS and other file systems on a Mac refuse `F_FULLFSYNC`."""


class Disk(Protocol):
    """Blocking, and raising `OSError`."""

    def files(self, folder: Path) -> list[Path]: ...

    def read(self, path: Path, most: int) -> bytes: ...

    def replace(self, path: Path, data: bytes, *, secret: bool = False) -> None:
        """Create or overwrite, all or nothing, and sync."""

    def append(self, path: Path, data: bytes) -> None: ...

    def sync(self, path: Path) -> None: ...

    def remove(self, path: Path) -> None: ...

    def lock(self, path: Path) -> Callable[[], None] | None:
        """How to release the lock, or None if someone else holds it."""


class Files:
    def files(self, folder: Path) -> list[Path]:
        return sorted(folder.iterdir()) if folder.is_dir() else []

    def read(self, path: Path, most: int) -> bytes:
        with when_released(lambda: path.open("rb")) as file:
            return file.read(min(most, os.fstat(file.fileno()).st_size))

    def replace(self, path: Path, data: bytes, *, secret: bool = False) -> None:
        _make_folder(path.parent)
        fresh = path.with_name(path.name + ".new")
        mode = 0o600 if secret else 0o666
        try:
            self.remove(fresh)
            with open(fresh, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
                file.flush()
                _sync(file.fileno())
            when_released(lambda: fresh.replace(path))
        finally:
            self.remove(fresh)
        _sync_folder(path.parent)

    def append(self, path: Path, data: bytes) -> None:
        """A buffer would add system calls, and at each the interpreter changes threads."""
        with when_released(lambda: path.open("r+b", buffering=0)) as file:
            file.seek(0, os.SEEK_END)
            while data:
                data = data[file.write(data) :]

    def sync(self, path: Path) -> None:
        with when_released(lambda: path.open("r+b", buffering=0)) as file:
            _sync(file.fileno())

    def remove(self, path: Path) -> None:
        when_released(lambda: path.unlink(missing_ok=True))

    def lock(self, path: Path) -> Callable[[], None] | None:
        import filelock

        _make_folder(path.parent)
        lock = filelock.FileLock(path, thread_local=False)
        try:
            # Long enough to outlast another peer that is only looking whether the seat is free.
            lock.acquire(timeout=0.1, poll_interval=0.02)
        except filelock.Timeout:
            return None
        return lock.release


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # On macOS fsync stops at the drive's cache.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _NOT_SUPPORTED:
                raise
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # Windows cannot open a folder, and journals its names anyway.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _make_folder(folder: Path) -> None:
    """On Windows even the root may be missing, as when a drive is unplugged."""
    missing = takewhile(lambda each: not each.is_dir(), (folder, *folder.parents))
    for each in reversed(list(missing)):
        each.mkdir(exist_ok=True)
        _sync_folder(each.parent)
