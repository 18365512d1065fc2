"""A disk in memory that forgets what was not synced, and can fail at any write."""

import errno


class Platter:
    """What outlasts a process: each file's bytes, and how many of them are safe."""

    def __init__(self, rng, syncs):
        self.rng = rng
        self.syncs = syncs
        self.files = {}
        self.safe = {}
        self.is_full = False

    def lose_power(self):
        for path, data in self.files.items():
            kept = self.rng.choice([self.safe[path], self.rng.randint(self.safe[path], len(data))])
            # Some file systems record the new length before the new contents.
            padding = bytes(len(data) - kept) if self.rng.random() < 0.3 else b""
            self.files[path] = bytearray(data[:kept] + padding)
            self.safe[path] = len(self.files[path])


class Disk:
    """One process's view of a platter. `step` is called wherever a crash could come."""

    def __init__(self, platter, step):
        self._platter = platter
        self._step = step

    def files(self, folder):
        return sorted(path for path in self._platter.files if path.parent == folder)

    def read(self, path, most):
        return bytes(self._platter.files[path][:most])

    def replace(self, path, data, *, secret=False):
        self._step()
        self._check_room()
        self._platter.files[path], self._platter.safe[path] = bytearray(data), len(data)
        self._step()

    def append(self, path, data):
        self._step()
        fits = self._platter.rng.randrange(len(data)) if self._platter.is_full else len(data)
        self._platter.files[path] += data[:fits]
        self._check_room()

    def sync(self, path):
        self._step()
        if self._platter.syncs:
            self._platter.safe[path] = len(self._platter.files[path])
        self._step()

    def remove(self, path):
        self._step()
        self._platter.files.pop(path, None)

    def lock(self, path):
        return lambda: None

    def _check_room(self):
        if self._platter.is_full:
            raise OSError(errno.ENOSPC, "No space left on device")
