"""Every speed and memory figure: `python -m tools.benchmarks [PART...]`.

Exits 1 if a target is missed. Needs Linux and two idle cores, and takes about half an hour.
"""

import os
import sys
import tempfile
from pathlib import Path

from tools.benchmarks import audit, phones, play, showing, waiting
from tools.benchmarks.figures import report

PARTS = {
    "deal": play.measure_one_peer,
    "table": play.measure_table,
    "screens": play.measure_screens,
    "phones": phones.measure_phones,
    "start": waiting.measure_starting,
    "resume": waiting.measure_resuming,
    "idle": waiting.measure_idling,
    "strangers": waiting.measure_strangers,
    "long": play.measure_long_match,
    "audit": audit.measure_audit,
    "history": audit.measure_history,
    "own": showing.measure_own_match,
    "replay": showing.measure_replay,
    "cards": showing.measure_first_cards,
}


def main(names):
    if not set(names) <= set(PARTS):
        return f"The parts are: {', '.join(PARTS)}."
    os.environ["CARDPEER_BIND"] = "127.0.0.1"
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    missed = False
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            missed |= report(PARTS[name](Path(folder)))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
