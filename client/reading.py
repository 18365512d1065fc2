"""A transcript that is replayed while it is verified.

The first hand is verified before anything is shown. The others are then read as the file tells
them, and give way to what the audit finds.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from archive import (
    THREADED,
    Home,
    VerifiedEntries,
    audit_bytes,
    end_of_first_hand,
    transcript_bytes,
    trim_verified,
    unchecked_hands,
)
from client.background import Progress, in_background
from client.replay import Replay, can_be_replayed
from protocol import Group, HandRecord, Report, Verdict, explain, proven_cheating

PROVING = 10
"""How many times as long an entry takes to verify as to read."""


class NoHand(Exception):
    """The file has nothing to replay. The message says why."""


class Reading:
    """Until there is a `report`, what `replay` holds may be forged."""

    def __init__(self, hands: Sequence[HandRecord], report: Report | None) -> None:
        if not hands:
            assert report is not None
            raise NoHand(explain(report))
        self.replay, self.report = Replay(hands), report
        self.has_all_hands = report is not None
        self.is_new = True
        """Whether it holds anything that this machine has not verified before."""
        self._first, self._is_cut_back = hands, False
        self._look_ahead: Callable[[Progress], Sequence[HandRecord]] | None = None
        self._audit: Callable[[Progress], Report] | None = None
        self._done, self._work = 0, 1

    @classmethod
    def of(cls, report: Report) -> "Reading":
        """Raises `NoHand`."""
        return cls(report.hands, report)

    @classmethod
    def open(
        cls,
        path: Path,
        home: Home,
        group: Group = THREADED,
        progress: Progress | None = None,
        *,
        whole: bool = False,
    ) -> "Reading":
        """Blocks for the first hand, or for the `whole` file. Raises `OSError` and `NoHand`."""
        data = transcript_bytes(path)
        verified = VerifiedEntries(home, group, data)

        def audit(progress: Progress | None) -> Report:
            report = audit_bytes(data, group, progress, verified)
            trim_verified(home)
            return report

        if whole or (end := end_of_first_hand(data)) == len(data):
            return cls.of(audit(progress))
        first = audit_bytes(data[:end], group, progress, verified)
        if first.fault or not first.hands:
            return cls.of(audit(None))
        reading, unverified = cls(first.hands, None), verified.bytes_lacking(data)
        reading.is_new, reading._audit = unverified > 0, audit
        if PROVING * unverified > 2 * len(data):  # Else the audit itself is nearly as quick.
            reading._look_ahead = partial(_hands_ahead, data, group)
        reading._work = len(data) * (PROVING + bool(reading._look_ahead))
        return reading

    async def finish(self, changed: Callable[[], object]) -> None:
        """Until there is a report. Call it once. Cancelling it stops the work."""
        if self._look_ahead:
            if hands := await in_background(self._look_ahead, partial(self._note, 0, 1, changed)):
                self.replay.take(hands)
                self.has_all_hands = True
            self._done = self._work // (PROVING + 1)
            changed()
        if self._audit:
            noting = partial(self._note, self._done, PROVING, changed)
            self.report = await in_background(self._audit, noting)
            shown, sound = tuple(self.replay.hands), self.report.hands or tuple(self._first)
            self._is_cut_back = sound[: len(shown)] != shown
            self.replay.take(sound)
            self.has_all_hands = True
            changed()

    @property
    def percent(self) -> int:
        return 100 if self.report else min(100 * self._done // self._work, 99)

    @property
    def mark(self) -> str:
        """A word or two, always on show."""
        if self.report:
            return self.report.verdict
        return f"{'unchecked' if self.is_new else 'reading'} {self.percent}%"

    @property
    def explanation(self) -> str:
        if self.report:
            return explain(self.report)
        if self.is_new:
            return "This file is still being checked. Until then, take nothing in it as proved."
        return "This machine has checked this match before, and is still reading it."

    @property
    def warning(self) -> str:
        """What the audit has found that the viewer must be told at once. Mostly nothing."""
        report = self.report
        if report is None or not (report.fault or proven_cheating(report)):
            return ""
        cut = "What was shown past that point is not proved, and has been taken out of the replay."
        if report.verdict is Verdict.NEWER:
            cut = "Only its start is shown."
        return f"{explain(report)} {cut}" if self._is_cut_back else explain(report)

    @property
    def place(self) -> str:
        """Such as "Hand 2 of 9"."""
        hand = f"Hand {self.replay.record.number}"
        return f"{hand} of {self.replay.hands[-1].number}" if self.has_all_hands else hand

    def _note(self, before: int, weight: int, changed: Callable[[], object], done: int) -> None:
        told, self._done = self.percent, before + weight * done
        if self.percent != told:
            changed()


def _hands_ahead(data: bytes, group: Group, progress: Progress) -> Sequence[HandRecord]:
    """None at all if one of them could not have been played. The audit then says where."""
    hands = unchecked_hands(data, group, progress)
    return hands if all(map(can_be_replayed, hands)) else ()
