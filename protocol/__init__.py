"""Mental poker on a signed log, for any game that the engine describes. No I/O, clock or task.

A `Seat` turns a move into an entry with its proofs; a `Referee` checks entries and says what
happened; a transcript is the referee's records as bytes. docs/protocol.md is the specification.
Programs may rely on `__all__`. The other names here are for cardpeer's own packages.
"""

from protocol.audit import audit
from protocol.codec import (
    Codec,
    Count,
    Hash,
    Signature,
    Since as Since,
    Size,
    Small,
    tagged as tagged,
)
from protocol.copies import Copies, Likeness, compare_copies, find_sequels
from protocol.effects import Happening, Result as Result
from protocol.errors import Detached, NewerFormat, Superseded, Unsound
from protocol.forfeits import forfeit_by as forfeit_by, needs_farewell as needs_farewell
from protocol.group import ED25519, Ed25519, Group, Point
from protocol.hashing import digest
from protocol.payloads import CHOSEN, Kind
from protocol.position import Begun, Due, Forfeit, Position, TakenBack, Undo
from protocol.randomness import Entropy, random_below, random_permutation
from protocol.records import Charter, Entry, Evidence, Record
from protocol.referee import Cheating, Fault, Referee, Trust
from protocol.report import Continuation, Flaw, HandRecord, Report, Verdict
from protocol.seat import Seat
from protocol.second_check import Opened
from protocol.signing import SEED_SIZE, Purpose, Signer, derive, is_signed
from protocol.table_options import TableOptions
from protocol.terms import (
    TERMS,
    VERSION,
    Citation,
    HandFate,
    Member,
    Setting,
    Terms,
    WrittenRules,
    read_options as read_options,
    written_options as written_options,
)
from protocol.text import MAX_CHAT, MAX_NAME, is_plain, made_plain
from protocol.transcript import (
    MAX_TRANSCRIPT,
    CutShort,
    NotATranscript,
    framed,
    read_transcript,
    write_transcript,
)
from protocol.vouchers import SignedFarewell, Vouched
from protocol.wording import explain, proven_cheating, result_terms as result_terms, whose_entry
from protocol.words import WORDS, words_for

__all__ = [
    "CHOSEN",
    "ED25519",
    "MAX_CHAT",
    "MAX_NAME",
    "MAX_TRANSCRIPT",
    "SEED_SIZE",
    "TERMS",
    "VERSION",
    "WORDS",
    "Begun",
    "Charter",
    "Cheating",
    "Citation",
    "Codec",
    "Continuation",
    "Copies",
    "Count",
    "CutShort",
    "Detached",
    "Due",
    "Ed25519",
    "Entropy",
    "Entry",
    "Evidence",
    "Fault",
    "Flaw",
    "Forfeit",
    "Group",
    "HandFate",
    "HandRecord",
    "Happening",
    "Hash",
    "Kind",
    "Likeness",
    "Member",
    "NewerFormat",
    "NotATranscript",
    "Opened",
    "Point",
    "Position",
    "Purpose",
    "Record",
    "Referee",
    "Report",
    "Seat",
    "Setting",
    "Signature",
    "SignedFarewell",
    "Signer",
    "Size",
    "Small",
    "Superseded",
    "TableOptions",
    "TakenBack",
    "Terms",
    "Trust",
    "Undo",
    "Unsound",
    "Verdict",
    "Vouched",
    "WrittenRules",
    "audit",
    "compare_copies",
    "derive",
    "digest",
    "explain",
    "find_sequels",
    "framed",
    "is_plain",
    "is_signed",
    "made_plain",
    "proven_cheating",
    "random_below",
    "random_permutation",
    "read_transcript",
    "whose_entry",
    "words_for",
    "write_transcript",
]
