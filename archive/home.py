"""Where a user's transcripts, saved seats and settings live."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

TRANSCRIPT_SUFFIX = ".cardpeer"
SEAT_SUFFIX = ".secret"
SEAT_MAGIC = b"cardpeer saved seat\n"


@dataclass(frozen=True, slots=True)
class Home:
    """None of the folders need exist yet. Several peers may share them."""

    data: Path
    settings: Path

    @classmethod
    def at(cls, folder: Path) -> "Home":
        return cls(folder, folder)

    @classmethod
    def default(cls) -> "Home":
        if folder := os.environ.get("CARDPEER_HOME"):
            # Not `Path.expanduser`, which raises for a user that there is not.
            return cls.at(Path(os.path.expanduser(folder)).absolute())  # noqa: PTH111
        return cls(
            platformdirs.user_data_path("cardpeer", appauthor=False),
            platformdirs.user_config_path("cardpeer", appauthor=False),
        )

    @property
    def transcripts(self) -> Path:
        """One file for each match and each peer that kept it, named `*.cardpeer`."""
        return self.data / "transcripts"

    @property
    def seats(self) -> Path:
        return self.data / "seats"
