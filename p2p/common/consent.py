"""One person's consent to one question, whatever the question is.

    ASKED ── yes ──▶ AGREED ── sign ──▶ SIGNED
                       ▲                  │
                       └─ an entry follows┘       and from any of them ── close ──▶ CLOSED

A signature names one hash of the chain, and dies when an entry follows that hash. The person's yes
outlives it, and may be signed again at the new hash, but only while the question still means what
they were shown. Nothing leads out of CLOSED: asking again takes a new question, and a new yes.
"""

from enum import Enum, auto


class Stance(Enum):
    ASKED = auto()
    AGREED = auto()
    SIGNED = auto()
    CLOSED = auto()


class Consent:
    """Each method does nothing in a stance that the diagram gives it no arrow from."""

    def __init__(self) -> None:
        self.stance = Stance.ASKED
        self._signed_at = b""

    @property
    def is_given(self) -> bool:
        return self.stance in (Stance.AGREED, Stance.SIGNED)

    def agree(self) -> None:
        if self.stance is Stance.ASKED:
            self.stance = Stance.AGREED

    def sign(self, head: bytes) -> bool:
        """Whether we may sign now, with the chain at this hash. If so, it counts as done."""
        if self.stance is not Stance.AGREED:
            return False
        self.stance, self._signed_at = Stance.SIGNED, head
        return True

    def follow(self, head: bytes) -> None:
        """Told the chain's hash whenever it may have changed."""
        if self.stance is Stance.SIGNED and head != self._signed_at:
            self.stance = Stance.AGREED

    def close(self) -> None:
        """A no, a withdrawal, silence, or a change in what the question means."""
        self.stance = Stance.CLOSED
