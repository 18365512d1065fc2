import pytest

from protocol import (
    MAX_TRANSCRIPT,
    Charter,
    CutShort,
    Entry,
    Evidence,
    NewerFormat,
    NotATranscript,
    Unsound,
    framed,
    read_transcript,
    write_transcript,
)
from protocol.records import MAX_ENTRY, MAX_TERMS
from protocol.transcript import MAGIC, MAX_ITEM
from tests.protocol.scripted_hands import scripted_hand

HEADER = write_transcript([])
LARGEST = Entry(bytes(MAX_ENTRY), bytes(64))


def read(data):
    return list(read_transcript(data))


def test_what_is_written_is_read_back_up_to_the_largest_evidence():
    items = [*scripted_hand()[-1].referee().records, Evidence((LARGEST, LARGEST))]
    assert read(write_transcript(items)) == items
    assert read(write_transcript([])) == []


def test_the_largest_charter_can_carry_the_largest_evidence():
    signatures = (bytes(64),) * 6
    charter = Charter(bytes(MAX_TERMS), signatures, signatures, Evidence((LARGEST, LARGEST)))
    assert read(write_transcript([charter])) == [charter]


def test_a_cut_anywhere_says_how_much_is_whole():
    items = scripted_hand()[2].referee().records
    data = write_transcript(items)
    ends = [len(write_transcript(items[:n])) for n in range(len(items) + 1)]
    for cut in set(range(len(HEADER), len(data))) - set(ends):
        with pytest.raises(CutShort, match="cut short") as caught:
            read(data[:cut])
        assert caught.value.whole == max(end for end in ends if end < cut)


@pytest.mark.parametrize("data", [b"", b"x" * 20 + b"\0\1", MAGIC, MAGIC + b"\1", MAGIC + b"\0\0"])
def test_other_files_are_not_transcripts(data):
    with pytest.raises(NotATranscript):
        read(data)


def test_a_later_format_is_told_from_damage():
    with pytest.raises(NewerFormat, match="format 3"):
        read(MAGIC + b"\0\3")


@pytest.mark.parametrize(
    ("make", "refusal"),
    [
        (lambda: HEADER + (MAX_ITEM + 1).to_bytes(4, "big"), "longer than any can be"),
        (lambda: HEADER + MAX_ITEM.to_bytes(4, "big"), "cut short"),
        (lambda: HEADER.ljust(MAX_TRANSCRIPT, b"\0"), "malformed record"),
        (lambda: HEADER + b"\xff" * 4, "longer than any can be"),
        (lambda: HEADER.ljust(MAX_TRANSCRIPT + 1, b"\0"), "larger than the 64 MiB"),
        (lambda: HEADER + framed(Entry(bytes(MAX_ENTRY + 1), bytes(64))), "malformed record"),
        (lambda: HEADER + framed(Evidence(())), "malformed record"),
        (lambda: HEADER + framed(Evidence((Entry(b"", bytes(64)),) * 3)), "malformed record"),
    ],
)
def test_sizes_are_limited(make, refusal):
    with pytest.raises(Unsound, match=refusal):
        read(make())
