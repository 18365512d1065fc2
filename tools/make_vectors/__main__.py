"""Test vectors for a second implementation, made from seeds: `python -m tools.make_vectors`.

A new version of the protocol adds files, and changes none. A transcript that exists is never
written again: each is a file from its format's first day, which every later release must open.
"""

import json

from tools.make_vectors import FOLDER, VECTORS
from tools.make_vectors.transcripts import TRANSCRIPTS


def main():
    for name, make in VECTORS.items():
        text = json.dumps(make(), indent=1, ensure_ascii=False)
        (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8", newline="\n")
    for name, make in TRANSCRIPTS.items():
        path = FOLDER / f"{name}.cardpeer"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(make())


if __name__ == "__main__":
    main()
