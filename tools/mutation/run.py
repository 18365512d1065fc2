"""Mutation testing of the proofs and the referee, on Linux or macOS.

    python -m tools.mutation.run [--since COMMIT] [MODULE ...]

Each mutant is written into a temporary copy of the project, and the tests run on it until one
fails. The vectors go last, since any change to a hash fails them: a mutant that only they catch is
listed. It exits 1 if a mutant survives that `harmless.py` does not explain.
"""

import argparse
import compileall
import importlib
import json
import os
import py_compile
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pytest

from tools.mutation.harmless import HARMLESS
from tools.mutation.mutants import mutants_of

ROOT = Path(__file__).parents[2]
PROOFS = [f"proofs/{name}" for name in ("linear", "key", "shares", "opening", "lacks", "shuffle")]
ENDS = ("vouchers", "take_backs", "early_ends")
TESTS = {
    **dict.fromkeys(PROOFS, ("proofs",)),
    **dict.fromkeys(["hashing", "signing", "payloads"], ("hashing",)),
    "terms": ("table_options", "forfeits", "charter", "versions"),
    "table_options": ("table_options",),
    "vouchers": ("vouchers",),
    "forfeits": ("forfeits",),
    "records": ("forfeits", "evidence", "versions", "charter", "referee"),
    "referee": ("forfeits", "early_ends", "evidence", "versions", "charter", "referee"),
    "checks": ("cheats", "versions", *ENDS, "referee"),
    "transcript": ("transcript", "versions"),
    "audit": ("audit", "evidence", "versions", *ENDS, "forfeits"),
    **dict.fromkeys(
        ["position", "effects"], (*ENDS, "forfeits", "referee", "charter", "cheats", "secrecy")
    ),
    "second_check": ("referee", "cheats"),
    "codec": ("codec",),
}
"""For each module, the files in tests/protocol that must catch its mutants."""
VECTORS = "tests/vectors/test_vectors.py::test_the_code_gives_the_published_vectors"
PATIENCE = 60
"""Seconds of CPU, after which a mutant counts as caught by a hang."""


class Recorder:
    """A pytest plugin: it runs likely killers first, and notes the first test that fails."""

    def __init__(self, likely):
        self.likely, self.killer = likely, "an import"

    def pytest_collection_modifyitems(self, items):
        rank = {name: -n for n, name in enumerate(self.likely, 1)}
        items.sort(key=lambda item: (VECTORS in item.nodeid, rank.get(item.nodeid, 0)))

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.killer = report.nodeid


def first_failure(copy, module, likely):
    """Run the tests in a child process. None if all pass."""
    result = copy / "result.json"
    result.write_text('"a hang or a crash"', encoding="utf-8")
    if (child := os.fork()) == 0:
        try:
            signal.setitimer(signal.ITIMER_PROF, PATIENCE)
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            files = [f"tests/protocol/test_{name}.py" for name in TESTS[module]]
            files += [f"{VECTORS}[{name}]" for name in ("hashing", "proofs", "match", "vouchers")]
            flags = ["-x", "--tb=no", "--assert=plain", "--import-mode=importlib"]
            recorder = Recorder(likely)
            status = pytest.main(
                [*flags, "-k", "not ed25519 and not at_random", *files], plugins=[recorder]
            )
            result.write_text(json.dumps(recorder.killer if status else None), encoding="utf-8")
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    return json.loads(result.read_text(encoding="utf-8"))


def move_into(copy):
    for folder in ("engine", "protocol", "tests/protocol", "tests/support", "tests/vectors"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "tools").mkdir()
    shutil.copytree(ROOT / "tools" / "make_vectors", copy / "tools" / "make_vectors")
    # By hash, as two mutants can have the same size and time.
    compileall.compile_dir(
        copy, quiet=1, invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH
    )
    os.chdir(copy)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = True
    sys.path[:] = [str(copy), *(path for path in sys.path if path not in ("", str(ROOT)))]
    for name in [name for name in sys.modules if name.partition(".")[0] in ("tests", "tools")]:
        del sys.modules[name]
    for name in ("engine", "nacl.bindings", "msgpack", "cryptography.hazmat.primitives.kdf.hkdf"):
        importlib.import_module(name)  # Once, rather than in every child.


def lines_changed(module, commit):
    """The numbers of a module's lines that are not as they were in that commit."""
    command = ["git", "diff", "--unified=0", "--no-color", commit, "--", f"protocol/{module}.py"]
    diff = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    hunks = re.findall(r"^@@ \S+ \+(\d+)(?:,(\d+))? @@", diff.stdout, re.MULTILINE)
    return {int(start) + n for start, count in hunks for n in range(int(count or 1))}


def try_module(copy, module, likely, lines):
    """Yield what became of each mutant, or of each in those lines."""
    path = copy / "protocol" / f"{module}.py"
    original = path.read_text(encoding="utf-8")
    for mutant in mutants_of(original):
        if lines is not None and mutant.line not in lines:
            continue
        path.write_text(mutant.source, encoding="utf-8")
        killer = first_failure(copy, module, likely)
        if killer is None:
            fate = (
                "harmless" if (module, mutant.function, mutant.change) in HARMLESS else "SURVIVED"
            )
        else:
            fate = "caught by the vectors alone" if VECTORS in killer else "caught"
            likely.append(killer)
        if fate != "caught":
            print(f"{fate}: {module}:{mutant.line} {mutant.function}: {mutant.change}", flush=True)
        yield fate
    path.write_text(original, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description="Check that the tests notice a weakened check.")
    parser.add_argument("modules", nargs="*", default=list(TESTS), help="such as proofs/lacks")
    parser.add_argument("--since", metavar="COMMIT", help="only lines changed since this commit")
    args, fates, likely = parser.parse_args(), Counter(), []
    passing = set()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder).resolve()
        move_into(copy)
        for module in args.modules:
            lines = lines_changed(module, args.since) if args.since else None
            if lines == set():
                continue
            if TESTS[module] not in passing and (failure := first_failure(copy, module, likely)):
                return f"The tests fail with no mutant: {failure}"
            passing.add(TESTS[module])
            of_module = Counter(try_module(copy, module, likely, lines))
            print(f"== {module}: {dict(of_module)}", flush=True)
            fates += of_module
        os.chdir(ROOT)
    print(f"{fates.total()} mutants: {dict(fates)}")
    return int("SURVIVED" in fates)


if __name__ == "__main__":
    sys.exit(main())
