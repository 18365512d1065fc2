import asyncio
import io
import os
import subprocess
import sys

import pytest

from client import StandardInput, text_lines
from client.lines import MAX_INPUT_LINE

TEXT = "one ♠\r\n\r\ntwo\rmisère\n🂡"
PATIENCE = 30


class Pipe(io.BufferedIOBase):
    """Gives its bytes a piece at a time."""

    def __init__(self, pieces):
        self.pieces = list(pieces)

    def read1(self, size=-1):
        return self.pieces.pop(0) if self.pieces else b""


@pytest.mark.parametrize("size", [1, 2, 3, 1000])
@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-16-le", "utf-16-be")),
        *(("\ufeff" + TEXT).encode(name) for name in ("utf-8", "utf-16-le", "utf-16-be")),
        *(("\ufeff" + TEXT).encode(name) for name in ("utf-32-le", "utf-32-be")),
    ],
    ids=lambda data: data[:4].hex(),
)
def test_any_encoding_and_line_ending_however_the_bytes_arrive(data, size):
    pipe = Pipe(data[at : at + size] for at in range(0, len(data), size))
    assert list(text_lines(pipe, 100)) == ["one ♠", "", "two", "misère", "🂡"]


@pytest.mark.parametrize("first", [b"1\n", b"one\r", b"one\r\n", "1\n".encode("utf-16")])
def test_a_line_is_given_without_waiting_for_more(first):
    pipe = Pipe([first, b"later"])
    next(text_lines(pipe, 100))
    assert pipe.pieces == [b"later"]


def test_a_long_line_is_cut_and_the_next_is_whole():
    pipe = Pipe([b"x" * 1000, b"x" * 1000, b"x\nfive5\n"])
    assert list(text_lines(pipe, 5)) == ["x" * 6, "five5"]


def test_joined_files_keep_no_byte_order_mark():
    assert list(text_lines(io.BytesIO("a\n".encode("utf-8-sig") * 2), 5)) == ["a", "a"]


def test_bytes_that_are_not_utf_8_are_taken_for_the_windows_code_page():
    data = "misère “on”\n".encode("cp1252") + "♠\n".encode() + b"\x81\xe8"
    assert list(text_lines(io.BytesIO(data), 100)) == ["misère “on”", "♠", "\ufffdè"]


def test_half_a_character_of_utf_16_never_ends_a_line():
    data = "a\ud80ab".encode("utf-16", "surrogatepass")
    assert list(text_lines(io.BytesIO(data), 100)) == ["a\ufffdb"]


@pytest.fixture
def keyboard(monkeypatch):
    """The far end of a pipe that is standard input."""
    near, far = os.pipe()
    with os.fdopen(near, encoding="koi8-r") as stdin, os.fdopen(far, "wb", 0) as keyboard:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield keyboard


async def read(lines):
    return await asyncio.wait_for(lines.read(), PATIENCE)


async def test_a_short_line_is_given_at_once_and_the_end_is_none(keyboard):
    lines = StandardInput()
    keyboard.write(b"\n")
    assert await read(lines) == ""
    # Nobody is reading yet, and a pipe on Windows holds only 4 KiB.
    keyboard.write("да\n".encode() + b"x" * 3000 + b"\nlast")
    keyboard.close()
    expected = ["да", "x" * (MAX_INPUT_LINE + 1), "last", None, None]
    assert [await read(lines) for _ in expected] == expected


async def test_a_cancelled_read_loses_no_line(keyboard):
    lines = StandardInput()
    reading = asyncio.create_task(lines.read())
    await asyncio.sleep(0)
    reading.cancel()
    await asyncio.wait([reading])
    keyboard.write(b"one\ntwo\n")
    assert [await read(lines), await read(lines)] == ["one", "two"]


async def test_a_terminal_is_read_in_its_own_encoding(keyboard, monkeypatch):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    keyboard.write("да\n".encode("koi8-r"))
    assert await read(StandardInput()) == "да"


async def test_no_standard_input_is_an_empty_one(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert await read(StandardInput()) is None


def test_a_read_that_is_still_waiting_neither_holds_up_nor_spoils_the_exit():
    script = (
        "import asyncio, client\n"
        "async def main():\n"
        "    await asyncio.wait([asyncio.create_task(client.StandardInput().read())], timeout=.1)\n"
        "asyncio.run(main())"
    )
    pipes = dict.fromkeys(("stdin", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")
