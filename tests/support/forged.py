"""Transcripts that read well to the end, and that an audit stops in the middle of."""

from dataclasses import replace
from functools import cache

from protocol import Entry, Kind, Trust, read_transcript, write_transcript
from protocol.payloads import PAYLOADS
from tests.protocol.cheating_seat import signed
from tests.support import transcripts as made


def entries_of(data):
    return [item for item in read_transcript(data) if isinstance(item, Entry)]


def first_hand_of(data):
    """Its entries."""
    entries = entries_of(data)
    return entries[: [entry.content.kind for entry in entries].index(Kind.OPEN) + 4]


@cache
def with_a_false_proof():
    """Three hands. The lead to trick 3 of the second has the proof of the card before."""
    match = made.new_match(hands=3).play(made.in_trick(2, 3))
    position, true = match.position, match.next_entry()
    move = PAYLOADS[Kind.MOVE].decode(true.content.payload)
    earlier = PAYLOADS[Kind.MOVE].decode(match.referee.records[-1].content.payload)
    opening = replace(move.openings[0], proof=earlier.openings[0].proof)
    false = signed(match.seats[position.due.seat], position, replace(move, openings=(opening,)))
    match.referee.accept(false, Trust.PROOFS)
    return match.play().transcript()


@cache
def with_a_false_signature():
    """Three hands. The signature of the second's first entry is spoilt, which no hash covers."""
    data = made.whole(hands=3).transcript()
    items, at = list(read_transcript(data)), 1 + len(first_hand_of(data))
    items[at] = replace(items[at], signature=items[at - 1].signature)
    return write_transcript(items)
