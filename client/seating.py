"""How someone asked to be seated, and how they left."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Seating:
    name: str | None = None
    """None for the remembered name; if there is none, the player is asked."""
    auto: str | None = None
    """The level of a bot that makes this seat's moves."""
    bind: str | None = None
    port: int | None = None
    phones: bool = False
    """Whether to serve the page for phones from the start."""
    phones_port: int | None = None


@dataclass(slots=True)
class Farewell:
    """How things stood when the player left."""

    words: str = ""
    """How to resume, where the transcript is, or what went wrong."""
    has_failed: bool = False
    is_interrupted: bool = False
