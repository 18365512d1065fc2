import random
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

import msgpack
import pytest

from protocol import Codec, Count, Hash, Signature, Size, Small, Unsound
from protocol.codec import MAX_ARRAY, Scalar, Since, points_in, tagged, version_needed
from protocol.group import ORDER, Point


@dataclass(frozen=True)
class Leaf:
    point: Point


@dataclass(frozen=True)
class Twig:
    leaves: tuple[Leaf, ...]


@dataclass(frozen=True)
class Bud:
    pass


@dataclass(frozen=True)
class Tree:
    number: Small
    text: Annotated[str, Size(3, 1)]
    flag: bool
    scalar: Scalar
    parts: tuple[Leaf | Twig | None, ...]


P, Q = Point(b"p" * 32), Point(b"q" * 32)
TREES = Codec(Tree, "tree")
TREE = Tree(255, "oak", True, ORDER - 1, (Leaf(P), None, Twig((Leaf(Q),))))
RAW = [255, "oak", True, (ORDER - 1).to_bytes(32, "little"), [["leaf", P], None, ["twig", [[Q]]]]]


def test_a_value_is_written_as_plain_msgpack_and_read_back():
    assert TREES.encode(TREE) == msgpack.packb(RAW)
    assert TREES.decode(msgpack.packb(RAW)) == TREE


def test_only_a_choice_of_records_is_tagged_and_only_an_option_may_be_nil():
    choice, option = Codec(Leaf | Bud, "choice"), Codec(Leaf | None, "option")
    assert choice.decode(msgpack.packb(["bud"])) == Bud()
    assert option.decode(msgpack.packb([P])) == Leaf(P)
    assert option.decode(msgpack.packb(None)) is None
    with pytest.raises(Unsound):
        choice.decode(msgpack.packb(None))


def test_a_written_tag_does_not_follow_the_name_of_the_class():
    @tagged("bloom")
    class Flower:
        petals: Small

    codec = Codec(Flower | Bud, "choice")
    assert codec.encode(Flower(5)) == msgpack.packb(["bloom", 5])
    assert codec.decode(msgpack.packb(["bloom", 5])) == Flower(5)
    assert not hasattr(Flower(5), "__dict__") and hash(Flower(5)) == hash(Flower(5))


@dataclass(frozen=True)
class Grown:
    height: Small = 0
    rings: Annotated[Small, Since(2)] = 0
    nest: Annotated[Leaf | None, Since(3)] = None


@dataclass(frozen=True)
class Grove:
    trees: tuple[Grown, ...]


@pytest.mark.parametrize(
    ("value", "raw", "version"),
    [
        (Grown(), [0], 1),
        (Grown(7), [7], 1),
        (Grown(7, 1), [7, 1], 2),
        (Grown(7, 0, Leaf(P)), [7, 0, [P]], 3),
        (Grown(7, 1, Leaf(P)), [7, 1, [P]], 3),
    ],
)
def test_an_added_field_is_written_only_if_it_or_a_later_one_is_used(value, raw, version):
    codec = Codec(Grown, "tree")
    assert codec.encode(value) == msgpack.packb(raw) and codec.decode(msgpack.packb(raw)) == value
    assert version_needed(value) == version_needed(Grove((Grown(), value))) == version


def test_a_value_with_no_added_field_needs_only_the_first_version():
    assert [version_needed(value) for value in (TREE, (), 5, Bud())] == [1, 1, 1, 1]


@pytest.mark.parametrize("raw", [[], [7, 0], [7, 1, None], [7, 0, None], [7, 256], [7, 1, [P], 0]])
def test_an_added_field_keeps_its_limits_and_is_never_written_needlessly(raw):
    with pytest.raises(Unsound):
        Codec(Grown, "tree").decode(msgpack.packb(raw))


def test_every_point_is_found_however_deep():
    assert list(points_in(TREES.decode(TREES.encode(TREE)))) == [P, Q]


@pytest.mark.parametrize(
    ("field", "raws"),
    [
        (0, [256, -1, True, 1.0, "1", None, [1]]),
        (1, ["", "four", b"oak", 3]),
        (2, [1, 0, None]),
        (3, [ORDER.to_bytes(32, "little"), b"\xff" * 32, bytes(31), bytes(33), 5]),
        (4, [None, b"", "", {}, msgpack.ExtType(1, b""), [None] * (MAX_ARRAY + 1)]),
        (4, [[[]], [["leaf"]], [["leaf", P, P]], [["Leaf", P]], [[b"leaf", P]], [[P]], [[{}]]]),
        (4, [["leaf"], [7], [["leaf", P[:31]]], [["leaf", "p" * 32]], [["twig", [7]]]]),
    ],
)
def test_a_field_that_does_not_fit_its_schema_is_refused(field, raws):
    for raw in raws:
        with pytest.raises(Unsound, match="malformed tree"):
            TREES.decode(msgpack.packb([*RAW[:field], raw, *RAW[field + 1 :]]))


@pytest.mark.parametrize(
    ("schema", "fits", "misfits"),
    [
        (Hash, [bytes(32)], [bytes(31), bytes(33)]),
        (Signature, [bytes(64)], [bytes(63), bytes(65)]),
        (Point, [P], [bytes(31), bytes(33)]),
        (Count, [0, 2**32 - 1], [-1, 2**32]),
        (int, [0, 2**64 - 1], [-1]),
        (tuple[bool, ...], [(), (True,) * 256], [(True,) * 257]),
    ],
)
def test_limits_are_exact(schema, fits, misfits):
    codec = Codec(schema, "value")
    assert [codec.decode(msgpack.packb(value)) for value in fits] == fits
    for value in misfits:
        with pytest.raises(Unsound):
            codec.decode(msgpack.packb(value))


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"", id="nothing"),
        pytest.param(msgpack.packb(RAW) + b"\x00", id="a byte after the end"),
        pytest.param(msgpack.packb(RAW)[:-1], id="cut short"),
        pytest.param(msgpack.packb(RAW[:-1]), id="a field too few"),
        pytest.param(msgpack.packb([*RAW, 0]), id="a field too many"),
        pytest.param(b"\xdc\x00\x05" + msgpack.packb(RAW)[1:], id="a long array header"),
        pytest.param(b"\x95\xcd\x00\xff" + msgpack.packb(RAW)[3:], id="a long integer"),
        pytest.param(msgpack.packb(RAW).replace(b"oak", b"\xed\xa0\x80"), id="half a character"),
        pytest.param(b"\x82\x01\x01\x01\x02", id="a map with one key twice"),
        pytest.param(b"\x91" * 100_000, id="deep nesting"),
        pytest.param(b"\xdd\xff\xff\xff\xff", id="an array of four billion"),
        pytest.param(b"\xc6\xff\xff\xff\xff", id="four gibibytes"),
        pytest.param(b"\xd6\xff\x00\x00\x00\x00", id="a timestamp"),
        pytest.param(b"\xc1", id="the unused byte"),
    ],
)
def test_bytes_that_are_not_the_one_encoding_are_refused(data):
    with pytest.raises(Unsound):
        TREES.decode(data)


def test_whatever_decodes_encodes_to_the_same_bytes():
    rng, decoded = random.Random(1), 0
    for _ in range(3000):
        data = bytearray(TREES.encode(TREE))
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
        with suppress(Unsound):
            assert TREES.encode(TREES.decode(bytes(data))) == data
            decoded += 1
    assert 0 < decoded < 3000
