"""Python for Windows with cardpeer's dependencies, in one folder, and how to run it under Wine."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.processes import ROOT, environment

PYTHON = "3.11"
"""Under Wine 8, later ones abort in `_wmi` and `CopyFile2`."""
PROGRAMS = ("wine", "wineserver", "micromamba", "ld", "ip", "unshare", "nsenter")

# Wine 8 lacks this library, which cryptography imports for its one function.
_RANDOM_LIBRARY = (
    "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
)
# Wine would offer to download the first two. Its own C library lacks functions that NumPy calls,
# so Microsoft's is used, which comes with Python.
_LIBRARIES = "mscoree,mshtml=;ucrtbase=native,builtin"


class Wine:
    def __init__(self, folder: Path) -> None:
        self._folder, self._python = folder, folder / "python"
        self.python = ("wine", str(self._python / "python.exe"))
        self.variables = {
            "WINEPREFIX": folder / "prefix",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _LIBRARIES,
            "WINEPATH": ";".join(map(on_windows, (self._python, self._python / "Library/bin"))),
            "PYTHONPATH": on_windows(ROOT),
            "LANG": "C.UTF-8",
        }

    def install(self) -> None:
        """Downloads whatever the folder lacks."""
        library = self._python / "bcryptprimitives.dll"
        if not library.exists():
            shutil.rmtree(self._python, ignore_errors=True)
            self._run(
                *("micromamba", "create", "--quiet", "--yes", "--platform", "win-64"),
                *("--root-prefix", self._folder / "conda", "--prefix", self._python),
                *("--channel", "conda-forge", "--override-channels", f"python={PYTHON}"),
            )
            for name in ("lib", "bin"):  # Made for Linux, and `lib` would hide `Lib`.
                shutil.rmtree(self._python / name, ignore_errors=True)
            (exports := self._folder / "exports.def").write_text(_RANDOM_LIBRARY, encoding="ascii")
            self._run("ld", "-m", "i386pep", "--shared", "-e", "0", exports, "-o", library)
        self._run(
            *(sys.executable, "-m", "uv", "--quiet", "--no-config", "pip", "install"),
            *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
            *("--only-binary", ":all:", "--target", self._python / "Lib/site-packages"),
            *("--requirements", ROOT / "pyproject.toml", "--extra", "test"),
        )

    @contextmanager
    def running(self) -> Iterator[None]:
        """Wine's server opens every socket, so call this inside the network namespace."""
        (self._folder / "prefix").mkdir(exist_ok=True)
        self._run("wineserver", "--persistent")  # It fails if the folder has one already.
        try:
            self._run("wine", "winecfg", "-v", "win10")
            yield
        finally:
            self._run("wineserver", "--kill")

    def pytest(self, arguments: list[str]) -> bool:
        """Through a pipe, since under Wine Python cannot start with its output in a file."""
        with subprocess.Popen(
            [*self.python, "-u", "-m", "pytest", *arguments],
            cwd=ROOT,
            env=environment(**self.variables, CI=None),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        ) as tests:
            while output := tests.stdout.read(4096):
                sys.stdout.buffer.write(output)
                sys.stdout.flush()
        return tests.returncode == 0

    def _run(self, *command: object) -> None:
        env = environment(**self.variables | {"PYTHONPATH": None})
        subprocess.run(list(map(str, command)), env=env, stdin=subprocess.DEVNULL, check=True)


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")
