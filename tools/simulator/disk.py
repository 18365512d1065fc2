"""A disk in memory that forgets what was not synced, and can fail at any write."""

import errno


class Drive:
    """What outlasts a process: each file's bytes, and how many of them are safe."""

    def __init__(self, rng, syncs):
        self.rng = rng
        self.syncs = syncs
        self.files = {}
        self.safe = {}
        self.is_full = False

    def cut(self, path, size):
        del self.files[path][size:]
        self.safe[path] = size

    def copy(self):
        return {path: bytes(data) for path, data in self.files.items()}

    def restore(self, copy):
        self.files = {path: bytearray(data) for path, data in copy.items()}
        self.safe = {path: len(data) for path, data in copy.items()}

    def lose_power(self):
        for path, data in self.files.items():
            kept = self.rng.choice([self.safe[path], self.rng.randint(self.safe[path], len(data))])
            # Some file systems record the new length before the new contents.
            padding = bytes(len(data) - kept) if self.rng.random() < 0.3 else b""
            self.files[path] = bytearray(data[:kept] + padding)
            self.safe[path] = len(self.files[path])


class Disk:
    """One process's view of a drive. `step` is called wherever a crash could come."""

    def __init__(self, drive, step, on_append):
        self._drive, self._on_append = drive, on_append
        self._step = step

    def files(self, folder):
        return sorted(path for path in self._drive.files if path.parent == folder)

    def read(self, path, most):
        return bytes(self._drive.files[path][:most])

    def replace(self, path, data, *, secret=False):
        self._step()
        self._check_room()
        self._drive.files[path], self._drive.safe[path] = bytearray(data), len(data)
        self._step()

    def append(self, path, data):
        self._step()
        fits = self._drive.rng.randrange(len(data)) if self._drive.is_full else len(data)
        self._drive.files[path] += data[:fits]
        self._check_room()
        self._on_append(data)

    def sync(self, path):
        self._step()
        if self._drive.syncs:
            self._drive.safe[path] = len(self._drive.files[path])
        self._step()

    def remove(self, path):
        self._step()
        self._drive.files.pop(path, None)

    def lock(self, path):
        return lambda: None

    def _check_room(self):
        if self._drive.is_full:
            raise OSError(errno.ENOSPC, "No space left on device")
