"""The transcript: a magic string, its format, the chain's records, then any evidence.

Its format is the latest version among its charters, so an older release either reads it all or
says to upgrade.
"""

from collections.abc import Iterable, Iterator

from protocol.codec import Codec
from protocol.errors import NewerFormat, Unsound
from protocol.records import MAX_ENTRY, MAX_TERMS, Charter, Entry, Evidence
from protocol.terms import VERSION

MAGIC = b"cardpeer transcript\n"
HEADER_SIZE = len(MAGIC) + 2
MAX_ITEM = 2 * MAX_ENTRY + MAX_TERMS + 2048
MAX_TRANSCRIPT = 64 * 1024 * 1024
"""About a thousand hands."""

Item = Charter | Entry | Evidence
ITEM: Codec[Item] = Codec(Item, "record")


class NotATranscript(Unsound):
    pass


class CutShort(Unsound):
    """The last record is not all there, as after a crash in the middle of a write."""

    def __init__(self, whole: int) -> None:
        super().__init__("a record that is cut short")
        self.whole = whole
        """How many bytes come before it."""


def framed(item: Item) -> bytes:
    """The bytes that add one item to a transcript."""
    data = ITEM.encode(item)
    return len(data).to_bytes(4, "big") + data


def write_transcript(items: Iterable[Item]) -> bytes:
    items = list(items)
    latest = max([1, *(item.version for item in items if isinstance(item, Charter))])
    return MAGIC + min(latest, VERSION).to_bytes(2, "big") + b"".join(map(framed, items))


def format_of(data: bytes) -> int:
    return int.from_bytes(data[len(MAGIC) : HEADER_SIZE], "big")


def read_transcript(data: bytes) -> Iterator[Item]:
    """Yield items, unverified, up to the end or to the first flaw, which raises `Unsound`."""
    if not data.startswith(MAGIC) or len(data) < HEADER_SIZE:
        raise NotATranscript("not a cardpeer transcript")
    version = format_of(data)
    if version > VERSION:
        raise NewerFormat(f"a transcript in format {version}, from a newer cardpeer")
    if version < 1:
        raise NotATranscript("not a cardpeer transcript")
    if len(data) > MAX_TRANSCRIPT:
        raise Unsound(f"larger than the {MAX_TRANSCRIPT >> 20} MiB that a transcript may be")
    offset = HEADER_SIZE
    while offset < len(data):
        start = offset + 4
        size = int.from_bytes(data[offset:start], "big")
        if size > MAX_ITEM:
            raise Unsound("a record longer than any can be")
        if start + size > len(data):
            raise CutShort(offset)
        item = ITEM.decode(data[start : start + size])
        if isinstance(item, Charter) and version < item.version <= VERSION:
            raise Unsound("a charter of a later version than its file")
        yield item
        offset = start + size
