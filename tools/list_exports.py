"""Adds today's exported names to tests/exports.txt: `python -m tools.list_exports`."""

from tests.test_exports import PROMISED, offered, promised

if __name__ == "__main__":
    lines = (" ".join([name, *rest]) for name, rest in sorted((offered() | promised()).items()))
    PROMISED.write_text("\n".join(lines) + "\n", encoding="utf-8")
