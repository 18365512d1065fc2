"""The code still gives the published vectors, and still opens the transcripts of every format."""

import json
from dataclasses import fields

import pytest

from engine import GAMES
from protocol import WORDS, Charter, Entry, Evidence, Kind, Verdict, audit, read_transcript
from protocol.terms import HandFate
from tests.protocol.scripted_hands import REAL
from tests.vectors.specification import fingerprint_words
from tools.make_vectors import FOLDER, VECTORS
from tools.make_vectors.transcripts import TRANSCRIPTS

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
    "format-2/500-house-rules": (Verdict.VALID, (70, 530), "7be1a041dc491b3930ea1fe19cd32fdf"),
    "format-2/200-house-rules-and-cheated": (
        Verdict.CHEATED,
        (40, -60),
        "7da54b08399f240d0bc22e57617f76f3",
    ),
}
FAULTS = {
    "format-1/200-continued-and-cheated": (22, 1),
    "format-2/200-house-rules-and-cheated": (86, 3),
}
"""The entry and the seat."""
SLOW = {
    "format-2/500-house-rules",
    "format-2/200-house-rules-and-cheated",
    "early-ends",
    "format-2/200-claimed",
    "format-2/200-conceded-and-forfeited",
}


def each_of(names):
    return [pytest.param(name, marks=[pytest.mark.long] * (name in SLOW)) for name in names]


@pytest.mark.parametrize("name", each_of(VECTORS))
def test_the_code_gives_the_published_vectors(name):
    assert VECTORS[name]() == json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", each_of(TRANSCRIPTS))
def test_a_transcript_of_any_format_still_opens(name):
    report = audit((FOLDER / f"{name}.cardpeer").read_bytes(), REAL)
    assert (report.verdict, report.totals, report.chain[-1].hash[:16].hex()) == GOLDEN[name]
    assert (report.fault and (report.fault.entry, report.fault.seat)) == FAULTS.get(name)


def never_set(values):
    """The fields that have their default in every one of these."""
    unset = fields(values[0])
    return [f.name for f in unset if all(getattr(each, f.name) == f.default for each in values)]


def test_the_transcripts_of_format_2_have_between_them_all_that_it_can_hold():
    paths = (FOLDER / "format-2").glob("*.cardpeer")
    items = [item for path in paths for item in read_transcript(path.read_bytes())]
    assert set(map(type, items)) == {Charter, Entry, Evidence}

    bodies = [item.content for item in items if isinstance(item, Entry)]
    assert {body.kind for body in bodies} == set(Kind)

    charters = [item for item in items if isinstance(item, Charter) and item.version == 2]
    terms = [charter.terms for charter in charters]
    members = [member for each in terms for member in each.members]
    citations = [each.continues for each in terms if each.continues]
    for values in (bodies, charters, terms, members, citations, [each.options for each in terms]):
        assert never_set(values) == []
    assert {citation.hand for citation in citations} == set(HandFate)

    changed = {(each.rules.game, key) for each in terms for key in each.rules.differences}
    assert changed == {(game, key) for game, kind in GAMES.items() for key in kind.options()}


def test_the_specification_lists_the_words_of_a_fingerprint():
    assert fingerprint_words() == list(WORDS)
