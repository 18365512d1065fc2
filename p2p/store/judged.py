"""What recent entries came to, so that several seats in one process check each proof once."""

from collections.abc import Callable
from threading import Lock

from protocol import Entry, Result

KEPT = 64


class Judged:
    """An entry names the hash that it follows, so its bytes alone decide what it comes to."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._results: dict[Entry, Result] = {}

    def once(self, entry: Entry, judge: Callable[[], Result]) -> Result:
        """Only a sound entry is remembered. Each seat finds a fault for itself."""
        with self._lock:
            if entry not in self._results:
                self._results[entry] = judge()
                if len(self._results) > KEPT:
                    del self._results[next(iter(self._results))]
            return self._results[entry]
