"""Reading lines of text however an editor or a shell saved them."""

import codecs
import io
import re
from collections.abc import Iterator

_CHUNK = 1 << 16
_MARKS = {  # UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def text_lines(stream: io.BufferedIOBase, limit: int) -> Iterator[str]:
    """Each line without its ending, as soon as it is complete, so a pipe can be answered live.

    Reads UTF-8, UTF-16 and UTF-32, with LF, CRLF or CR; bytes that are not UTF-8 are taken for
    Windows-1252. A line longer than `limit` is cut to `limit + 1` characters, to be refused.
    """
    line, after_cr = "", False
    for text in _decoded(stream):
        ended, after_cr = after_cr and text.startswith("\n"), text.endswith("\r")
        *whole, rest = re.split(r"\r\n|\r|\n", text[ended:])
        for part in whole:
            yield _mended(line + part, limit)
            line = ""
        line = (line + rest)[: limit + 2]
    if line:
        yield _mended(line, limit)


def _decoded(stream: io.BufferedIOBase) -> Iterator[str]:
    data = b""
    while len(data) < 4 and b"\n" not in data and (more := stream.read1(_CHUNK)):
        data += more
    encoding = _encoding(data)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    while data:
        if text := decoder.decode(data):
            yield text
        data = stream.read1(_CHUNK)
    yield decoder.decode(b"", final=True)


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # With no mark, UTF-16 gives itself away by the zero byte in its first, ASCII, character.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(start.find(0), "utf-8")


def _mended(line: str, limit: int) -> str:
    """Any line may begin with a byte-order mark: that is what joining two files leaves."""
    return _STRAY_BYTE.sub(_from_code_page, line.removeprefix("\ufeff")[: limit + 1])


def _from_code_page(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")
