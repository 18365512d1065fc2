"""Run the tests on Python for Windows under Wine, then a match with a Linux peer and a phone.

`python -m tools.windows [--only tests|match] [PYTEST ARGUMENT...]`, on x86-64 Linux, as root. The
first run downloads Python and the dependencies. All else happens in a new network namespace.
"""

import argparse
import asyncio
import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from tools.windows import match
from tools.windows.wine import PROGRAMS, Wine

CLONE_NEWNET = 0x40000000


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.windows", description=__doc__)
    parser.add_argument("--only", choices=("tests", "match"))
    parser.add_argument(
        "--folder",
        type=Path,
        default=platformdirs.user_cache_path("cardpeer-wine"),
        help="Where Python and Wine's files are kept, about 1 GB. Default: %(default)s",
    )
    options, for_pytest = parser.parse_known_args()
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        parser.error(
            f"Install {', '.join(missing)}. Debian has all but micromamba, in the packages wine, "
            "wine64, binutils, iproute2 and util-linux."
        )
    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    wine = Wine(folder)
    wine.install()

    _leave_the_network()
    with wine.running():
        has_passed = options.only == "match" or wine.pytest(for_pytest)
        if options.only != "tests":
            with tempfile.TemporaryDirectory() as scratch:
                print(asyncio.run(match.play(wine, Path(scratch))))
    return 0 if has_passed else 1


def _leave_the_network() -> None:
    """This process, and all that it starts from now on, has only a loopback of its own."""
    libc = ctypes.CDLL(None, use_errno=True)  # `os.unshare` is new in Python 3.12.
    if libc.unshare(CLONE_NEWNET):
        sys.exit(f"Cannot make a network namespace: {os.strerror(ctypes.get_errno())}. Be root.")
    subprocess.run(["ip", "link", "set", "dev", "lo", "up"], check=True)


if __name__ == "__main__":
    sys.exit(main())
