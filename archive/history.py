"""Past matches, worked out from transcripts and from nothing else."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from archive.batch import audit_files
from archive.cache import CachedSummary, Stamp, SummaryCache, stamp_of
from archive.home import Home
from archive.summaries import Summary
from archive.threaded import THREADED
from archive.transcripts import Progress, digest_of, size_of, transcripts_in
from archive.verified import trim_verified
from protocol import Group, Verdict, explain

FORKED = (
    "Two copies of this match disagree, so a seat signed two different entries for one place. "
    "Give them to cardpeer audit to see whose."
)


@dataclass(frozen=True, slots=True)
class PastMatch:
    """One match, however many copies it has and however often it was continued."""

    path: Path
    """The fullest copy."""
    summary: Summary
    files: tuple[Path, ...]
    """Every copy, and the files of the matches that it continues."""
    cheating: tuple[str, ...]
    """What any of those files proves against a seat."""

    @property
    def result(self) -> str:
        """Such as "Ann & Cy beat Bo & Di, 520 to 140", or "... against ..." while undecided."""
        summary = self.summary
        sides = sorted(range(len(summary.teams)), key=lambda side: side != summary.winner)
        teams = (" & ".join(player.name for player in summary.teams[side]) for side in sides)
        verb = " against " if summary.winner is None else " beat "
        return f"{verb.join(teams)}, {' to '.join(str(summary.totals[side]) for side in sides)}"


class History:
    """Making one is quick: it knows the files verified before. `verify` adds the rest.

    `paths` are transcripts or folders, used instead of the home's. Any that cannot be read, or is
    not there, is among the `damaged`.
    """

    def __init__(
        self, home: Home, group: Group = THREADED, paths: Iterable[Path] | None = None
    ) -> None:
        self._home, self._group = home, group
        self._cache = SummaryCache(home, group)
        self._summaries: dict[Path, Summary] = {}
        self._unreadable: dict[Path, str] = {}
        self._newer: dict[Path, str] = {}
        self._stale: dict[Path, Stamp | None] = {}
        self._files = transcripts_in(home.transcripts) if paths is None else _files_among(paths)
        for path in self._files:
            known, stamp = self._cache.load(path), stamp_of(path)
            if known and known.stamp == stamp:
                self._summaries[path] = known.summary
            else:
                self._stale[path] = stamp
        if paths is None:
            self._cache.keep_only(self._files)

    @property
    def files(self) -> list[Path]:
        """All that it looks at, whatever they turn out to hold."""
        return list(self._files)

    @property
    def backlog(self) -> int:
        """How many bytes `verify` has to get through."""
        return sum(map(size_of, self._stale))

    def verify(
        self,
        progress: Progress = lambda size: None,
        grown: Callable[[], object] = lambda: None,
        *,
        processes: bool = True,
    ) -> None:
        """Audit the files that are new or changed, the latest first, calling `grown` after each.

        No entry that this machine has verified is verified again. What is done is kept,
        even if a callback raises.
        """
        if not self._stale:
            return
        try:
            self._verify(progress, grown, processes)
        finally:
            self._cache.trim(self._files)
            trim_verified(self._home)

    def _verify(self, progress: Progress, grown: Callable[[], object], processes: bool) -> None:
        latest_first = sorted(
            self._stale, key=lambda p: (self._stale[p] or (0, 0))[1], reverse=True
        )
        digests = {path: digest_of(path) for path in latest_first}
        alike = {
            k.digest: k.summary for k in self._cache.with_digests(filter(None, digests.values()))
        }
        for path, digest in digests.items():
            if digest in alike:
                self._learn(path, digest, alike[digest])
                progress(size_of(path))
                grown()
        unknown = [path for path in latest_first if path in self._stale]
        audited = audit_files(unknown, self._group, progress, processes=processes, home=self._home)
        with closing(audited) as results:
            for path, report in results:
                if isinstance(report, OSError):
                    self._unreadable[path] = f"It cannot be read: {report.strerror}."
                elif report.verdict is Verdict.NEWER:
                    self._newer[path] = explain(report)
                elif report.terms is None:
                    self._unreadable[path] = explain(report)
                else:
                    self._learn(path, digests[path], Summary.of(report))
                self._stale.pop(path, None)
                grown()

    @property
    def matches(self) -> list[PastMatch]:
        """The latest first."""
        summaries = self._summaries
        copies: defaultdict[str, list[Path]] = defaultdict(list)
        for path in sorted(summaries):
            copies[summaries[path].matches[-1]].append(path)
        continued = {match for summary in summaries.values() for match in summary.matches[:-1]}

        found = []
        for match, paths in copies.items():
            path = max(paths, key=lambda path: _fullness(summaries[path]))
            summary = summaries[path]
            # Anyone may continue from the middle of a match that was decided: that undoes nothing.
            if match not in continued or summary.winner is not None:
                files = tuple(p for id_ in reversed(summary.matches) for p in copies.get(id_, ()))
                cheating = tuple(dict.fromkeys(c for p in files for c in summaries[p].cheating))
                if any(_differ(summaries[other], summary) for other in paths):
                    cheating += (FORKED,)
                found.append(PastMatch(path, summary, files, cheating))
        return sorted(found, key=lambda match: _lateness(match.summary), reverse=True)

    @property
    def damaged(self) -> dict[Path, str]:
        """What is wrong with each file that is not sound. Any sound part is in `matches` too."""
        torn = {
            p: s.explanation for p, s in self._summaries.items() if s.verdict is Verdict.DAMAGED
        }
        return dict(sorted((self._unreadable | torn).items()))

    @property
    def newer(self) -> dict[Path, str]:
        """The files that only a later cardpeer can read, each with the reason."""
        return dict(sorted(self._newer.items()))

    def _learn(self, path: Path, digest: str | None, summary: Summary) -> None:
        stamp = self._stale.pop(path)
        self._summaries[path] = summary
        # If a table is writing to the file, the digest may not be of the bytes that were audited.
        if digest and stamp and stamp == stamp_of(path):
            self._cache.save(path, CachedSummary(stamp, digest, summary))


def _files_among(paths: Iterable[Path]) -> list[Path]:
    """Each once, however many ways it was named."""
    files: dict[str, Path] = {}
    for path in paths:
        # Not `Path.is_dir` and `Path.resolve`, which raise for some paths that are no use.
        for file in transcripts_in(path, renamed=True) if os.path.isdir(path) else [path]:  # noqa: PTH112
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _fullness(summary: Summary) -> tuple[int, bool, bool, str]:
    """The head settles it between copies that fork, so that no file's name does."""
    verdict = summary.verdict
    return summary.entries, verdict is Verdict.CHEATED, verdict is not Verdict.DAMAGED, summary.head


def _differ(copy: Summary, fullest: Summary) -> bool:
    """As far as summaries show it: in where they end, or in the result of some hand."""
    if copy.entries == fullest.entries:
        return copy.head != fullest.head
    return any(line not in fullest.sheet for line in copy.sheet if line.totals)


def _lateness(summary: Summary) -> tuple[int, int, str]:
    """Two tables may start in the same second."""
    return summary.started, summary.entries, summary.head
