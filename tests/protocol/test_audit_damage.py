"""Whoever alters a transcript never makes it valid, and never an accusation.

It is damaged; or unfinished, if cut; or newer, if the header's format was raised past ours.

`python -m tools.soak_audit N` tries N of each alteration, under a fresh seed.
"""

import random
from bisect import bisect_right
from functools import cache

import pytest

from protocol import VERSION, Verdict, audit, explain, read_transcript, write_transcript
from protocol.transcript import MAGIC, format_of
from tests.support import transcripts as made
from tests.support.stand_in import STAND_IN

SAMPLE = 40


@cache
def sound_files():
    """Short ones, since every alteration costs an audit."""
    continuation = made.new_match("200", 1).play(lambda position: position.index == 5)
    continuation.referee.accept(continuation.new_charter(made.NAMES, (0, 2)))
    cheated = made.new_match().play(made.in_trick(1, 1))
    return {
        "valid": made.whole(hands=1).transcript(),
        "continued": continuation.play().transcript(),
        "cheated": made.catch(cheated, made.play_unproved(cheated)).transcript(),
    }


def any_offset(data, rng):
    """Each item is as likely as another, or the shuffles would take nearly every draw."""
    ends = [0, *made.ends_of_items(data)]
    item = rng.choice([0, 1, len(ends) - 2, *rng.choices(range(len(ends) - 1), k=7)])
    start, end = ends[item : item + 2]
    return rng.randrange(start, rng.choice([end, min(end, start + 16)]))


def byte_changed(data, rng):
    at = any_offset(data, rng)
    return data[:at] + bytes([data[at] ^ rng.randrange(1, 256)]) + data[at + 1 :]


def dropped(data, rng):
    items = list(read_transcript(data))
    del items[rng.randrange(len(items))]
    return write_transcript(items)


def repeated(data, rng):
    items = list(read_transcript(data))
    at = rng.randrange(len(items))
    items.insert(rng.choice([at + 1, len(items), rng.randrange(len(items))]), items[at])
    return write_transcript(items)


def moved(data, rng):
    items = list(read_transcript(data))
    source, target = rng.sample(range(len(items)), 2)
    items.insert(target, items.pop(source))
    return write_transcript(items)


ALTERATIONS = (byte_changed, dropped, repeated, moved)


def verdict_on(altered, data):
    if altered.startswith(MAGIC) and format_of(altered) > VERSION:
        return Verdict.NEWER
    return Verdict.UNFINISHED if data.startswith(altered) else Verdict.DAMAGED


def check_alterations(alter, data, count, seed, group=STAND_IN):
    for n in range(count):
        altered = alter(data, random.Random(f"{seed} {n}"))
        report = audit(altered, group)
        assert report.verdict is verdict_on(altered, data), (
            f"{alter.__name__}, seed {seed}, draw {n}"
        )
        assert report.fault is None or report.fault.seat is None
        assert explain(report)


@pytest.mark.parametrize("name", ["valid", "continued", "cheated"])
@pytest.mark.parametrize("alter", ALTERATIONS)
def test_an_altered_transcript_is_never_valid_and_blames_nobody(alter, name):
    count = SAMPLE if alter is byte_changed else SAMPLE // 5
    check_alterations(alter, sound_files()[name], count, seed=name)


def test_every_byte_of_the_header_and_the_charter_matters():
    data = sound_files()["valid"]
    data = data[: made.ends_of_items(data)[1]]
    for at in range(len(data)):
        altered = data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]
        is_format = at in (len(MAGIC), len(MAGIC) + 1)
        expected = Verdict.NEWER if is_format else Verdict.DAMAGED
        assert audit(altered, STAND_IN).verdict is expected, at


def test_a_cut_at_any_byte_keeps_all_that_came_before_it():
    data, rng = sound_files()["continued"], random.Random(0)
    ends, full = made.ends_of_items(data), audit(data, STAND_IN)
    cuts = [*range(ends[1] + 8), *rng.sample(ends[:-1], 10), len(data) - 1]
    for cut in cuts + [any_offset(data, rng) for _ in range(SAMPLE // 2)]:
        report = audit(data[:cut], STAND_IN)
        assert report.verdict is (Verdict.UNFINISHED if cut in ends[1:] else Verdict.DAMAGED), cut
        whole_items = max(0, bisect_right(ends, cut) - 1)
        assert report.chain == full.chain[:whole_items]
        assert len(report.hands) == (whole_items >= 20), cut  # The first share is record 20.
        assert explain(report)
