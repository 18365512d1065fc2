"""`--since WHEN`: which matches are recent enough."""

import time
from dataclasses import dataclass
from datetime import datetime

import click

from archive import local_time
from engine import quoted

TONIGHT_HOURS = 12


@dataclass(frozen=True, slots=True)
class Period:
    words: str
    """To follow "matches", as in "since 2026-12-24"."""
    start: datetime
    """With no zone, it is on this machine's clock."""

    def includes(self, started: int) -> bool:
        moment = local_time(started)
        return (moment if self.start.tzinfo else moment.replace(tzinfo=None)) >= self.start


def period_from(when: str) -> Period:
    if (typed := when.strip()).lower() == "tonight":
        start = local_time(int(time.time()) - TONIGHT_HOURS * 3600)
        return Period(f"in the last {TONIGHT_HOURS} hours", start)
    try:
        # Only this order: nobody can tell whether 01/02/2026 is in January.
        start = datetime.strptime(typed, "%Y-%m-%d")
    except ValueError:
        raise click.UsageError(
            f"--since cannot read {quoted(when)}. Give tonight, for the last {TONIGHT_HOURS} "
            "hours, or a date as year-month-day, such as 2026-12-24."
        ) from None
    return Period(f"since {start.date()}", start)
