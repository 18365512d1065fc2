"""The code still gives the published vectors, and still opens the transcripts of every format."""

import json

import pytest

from protocol import WORDS, Verdict, audit
from tests.protocol.scripted_hands import REAL
from tests.vectors.test_specification import fingerprint_words
from tools.make_vectors import FOLDER, TRANSCRIPTS, VECTORS

GOLDEN = {
    "format-1/200": (Verdict.VALID, (55, -45), "da6f3b9da6d34453569b4a5797771691"),
    "format-1/500": (Verdict.VALID, (80, 0), "b71ee565f7c06faea7031fef4ab67733"),
    "format-1/500-open-misere": (Verdict.VALID, (500, 0), "b660e57971e07ff9ef142f3dfdb96de8"),
    "format-1/200-continued-and-cheated": (
        Verdict.CHEATED,
        (0, 0),
        "649090172d1f4975203fe5db86e039ee",
    ),
    "format-2/500": (Verdict.VALID, (80, 0), "c6a901f36c43ceb96e2a6624fca52fe7"),
    "format-2/200-cheated-and-continued": (
        Verdict.VALID,
        (25, 75),
        "2a0904aed12e1e1171d10828c4dc18e9",
    ),
    "format-2/200-claimed": (Verdict.VALID, (15, 85), "b4639e3ea04859e47d60a4591a4edffc"),
    "format-2/200-conceded-and-forfeited": (
        Verdict.VALID,
        (400, -175),
        "1a2d927a63144b4840e3905691259634",
    ),
}
SLOW = {"early-ends", "format-2/200-claimed", "format-2/200-conceded-and-forfeited"}


def each_of(names):
    return [pytest.param(name, marks=[pytest.mark.long] * (name in SLOW)) for name in names]


@pytest.mark.parametrize("name", each_of(VECTORS))
def test_the_code_gives_the_published_vectors(name):
    assert VECTORS[name]() == json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", each_of(TRANSCRIPTS))
def test_a_transcript_of_any_format_still_opens(name):
    report = audit((FOLDER / f"{name}.cardpeer").read_bytes(), REAL)
    assert (report.verdict, report.totals, report.chain[-1].hash[:16].hex()) == GOLDEN[name]
    assert report.fault is None or (report.fault.entry, report.fault.seat) == (22, 1)


def test_the_specification_lists_the_words_of_a_fingerprint():
    assert fingerprint_words() == list(WORDS)
