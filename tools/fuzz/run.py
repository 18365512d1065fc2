"""Coverage-guided fuzzing, on Linux or macOS, after `pip install atheris`.

    python -m tools.fuzz.run transcript --seconds 600

An input that breaks a target is saved in tools/fuzz/findings/, where the tests replay it.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

FINDINGS = Path(__file__).with_name("findings")


def fuzz(name, seconds, corpus):
    """Never returns: libFuzzer ends the process."""
    import atheris

    # Following the deal's arithmetic would leave the phones' target one input a second.
    followed = ["client", "webui"] if name == "phone" else ["engine", "protocol", "p2p"]
    with atheris.instrument_imports(include=followed):
        from tools.fuzz.targets import TARGETS

    target = TARGETS[name]()
    for n, seed in enumerate(target.seeds):
        (corpus / f"seed-{n}").write_bytes(seed)
    options = {
        "max_total_time": seconds,
        "timeout": 30,
        "rss_limit_mb": 1024,
        "artifact_prefix": f"{FINDINGS / name}-",
        "print_final_stats": 1,
    }
    flags = [f"-{key}={value}" for key, value in options.items()]
    atheris.Setup([sys.argv[0], str(corpus), *flags], target.check)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description="Fuzz one of cardpeer's parsers.")
    parser.add_argument("target", choices=["transcript", "signed", "frames", "handshake", "phone"])
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--corpus", type=Path, help="a folder that keeps inputs between runs")
    args = parser.parse_args()
    FINDINGS.mkdir(exist_ok=True)
    if args.corpus:
        args.corpus.mkdir(parents=True, exist_ok=True)
        fuzz(args.target, args.seconds, args.corpus)
    with tempfile.TemporaryDirectory() as corpus:
        again = [sys.executable, "-m", __spec__.name, *sys.argv[1:], "--corpus", corpus]
        return subprocess.call(again)


if __name__ == "__main__":
    sys.exit(main())
