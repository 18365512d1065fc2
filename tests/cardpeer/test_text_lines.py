import io

import pytest

from cardpeer.inputs.text_lines import text_lines

TEXT = "one ♠\r\n\r\ntwo\rmisère\n🂡"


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
