"""Counting the entries whose proofs a referee checks, and holding an audit up."""

from threading import Event

from protocol import referee
from tests.support.tables import PATIENCE


class ProofChecks:
    def __init__(self, monkeypatch):
        self.count, self.held_from = 0, None
        """Each check from this count on waits until `release` is called."""
        self._released, check = Event(), referee.check_payload

        def counting(*arguments):
            if self.held_from is not None and self.count >= self.held_from:
                assert self._released.wait(PATIENCE)
            self.count += 1
            check(*arguments)

        monkeypatch.setattr(referee, "check_payload", counting)

    def release(self):
        self._released.set()

    def take(self):
        """How many there have been since the last call."""
        count, self.count = self.count, 0
        return count
