"""Frozen dataclasses to and from msgpack, strictly. The annotations are the schema.

    dataclass              an array of its fields, in order
    A | B (dataclasses)    the same, after the text that the class is `tagged` with
    X | None               nil, or an X
    tuple[X, ...]          an array
    bytes, str, int, bool  themselves; an int is never negative
    Point, Scalar          32 bytes; a scalar is little-endian and below the group's order

A dataclass can grow: its last fields may be marked `Since` some version, and are left out for as
far as they have their defaults. So a value that uses none of them keeps the bytes that it had.

A value has exactly one encoding, and decoding accepts no other. There are no maps, so there are
no duplicate keys, and a schema cannot recurse, so depth is bounded by the schema.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from operator import call
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    NamedTuple,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

import msgpack

from protocol.errors import Unsound
from protocol.group import ORDER, Point

MAX_ARRAY = 256

T = TypeVar("T")


@dataclass(frozen=True)
class Size:
    """Limits the length of bytes, text or a tuple, or the value of an int."""

    most: int
    least: int = 0


@dataclass(frozen=True)
class Since:
    """Marks a field that a version of the protocol added."""

    version: int


Scalar = Annotated[int, "scalar"]
Hash = Annotated[bytes, Size(32, 32)]
Signature = Annotated[bytes, Size(64, 64)]
Small = Annotated[int, Size(255)]
Count = Annotated[int, Size(2**32 - 1)]


@dataclass_transform(frozen_default=True)
def tagged(tag: str, *, slots: bool = True) -> Callable[[type[T]], type[T]]:
    """Declares a frozen dataclass that is one of several, with the text that tells it apart."""

    def declare(kind: Any) -> Any:
        kind._tag = tag
        return dataclass(frozen=True, slots=slots)(kind)

    return declare


class Codec(Generic[T]):
    def __init__(self, schema: Any, what: str) -> None:
        self._form = _form(schema)
        self._what = what

    def encode(self, value: T) -> bytes:
        data: bytes = msgpack.packb(self._form.write(value))
        return data

    def decode(self, data: bytes) -> T:
        """Raises `Unsound` for anything that `encode` could not have made."""
        try:
            raw = msgpack.unpackb(
                data, use_list=False, max_array_len=MAX_ARRAY, max_map_len=0, max_ext_len=0
            )
            value: T = self._form.read(raw)
            _require(msgpack.packb(raw) == data)
        except (ValueError, msgpack.UnpackException) as error:
            raise Unsound(f"malformed {self._what}") from error
        return value


def points_in(value: object) -> Iterator[Point]:
    """Every point in a decoded value, so that none can escape being checked."""
    if isinstance(value, Point):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from points_in(item)
    elif is_dataclass(value):
        for field in fields(value):
            yield from points_in(getattr(value, field.name))


def version_needed(value: Any) -> int:
    """The first version that has every field which this value, or a part of it, uses."""
    if isinstance(value, tuple):
        return max(map(version_needed, value), default=1)
    if not is_dataclass(value):
        return 1
    added = _added_to(value.__class__)
    parts = [(field, getattr(value, field.name)) for field in fields(value)]
    used = (added[f.name] for f, part in parts if f.name in added and part != f.default)
    return max([*used, *(version_needed(part) for _, part in parts)], default=1)


@cache
def _added_to(kind: Any) -> dict[str, int]:
    hints = get_type_hints(kind, include_extras=True)
    marks = ((name, mark) for name, hint in hints.items() for mark in get_args(hint))
    return {name: mark.version for name, mark in marks if isinstance(mark, Since)}


class _Form(NamedTuple):
    read: Callable[[Any], Any]
    write: Callable[[Any], Any]


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("does not fit the schema")


@cache
def _form(schema: Any) -> _Form:
    origin, args = get_origin(schema), get_args(schema)
    if schema == Scalar:
        return _scalar()
    if schema is Point:
        return _Form(lambda raw: Point(_32_bytes(raw)), bytes)
    if origin is Annotated:
        return _sized(_form(args[0]), args[1]) if isinstance(args[1], Size) else _form(args[0])
    if origin in (Union, UnionType):
        kinds = tuple(kind for kind in args if kind is not NoneType)
        form = _form(kinds[0]) if len(kinds) == 1 else _tagged(kinds)
        return _optional(form) if NoneType in args else form
    if origin is tuple:
        return _array(_form(args[0]))
    if schema in (bytes, str, int, bool):
        return _plain(schema)
    return _record(schema)


def _plain(kind: type) -> _Form:
    def read(raw: Any) -> Any:
        _require(type(raw) is kind and not (isinstance(raw, int) and raw < 0))
        return raw

    return _Form(read, lambda value: value)


def _32_bytes(raw: Any) -> bytes:
    if type(raw) is not bytes or len(raw) != 32:
        raise ValueError("does not fit the schema")
    return raw


def _scalar() -> _Form:
    def read(raw: Any) -> int:
        value = int.from_bytes(_32_bytes(raw), "little")
        _require(value < ORDER)
        return value

    return _Form(read, lambda value: value.to_bytes(32, "little"))


def _sized(inner: _Form, size: Size) -> _Form:
    def read(raw: Any) -> Any:
        value = inner.read(raw)
        _require(size.least <= (value if isinstance(value, int) else len(value)) <= size.most)
        return value

    return _Form(read, inner.write)


def _optional(inner: _Form) -> _Form:
    return _Form(
        lambda raw: None if raw is None else inner.read(raw),
        lambda value: None if value is None else inner.write(value),
    )


def _array(inner: _Form) -> _Form:
    def read(raw: Any) -> tuple[Any, ...]:
        _require(type(raw) is tuple)
        return tuple(map(inner.read, raw))

    return _Form(read, lambda values: [inner.write(value) for value in values])


def _record(kind: Any) -> _Form:
    hints = get_type_hints(kind, include_extras=True)
    forms = {field.name: _form(hints[field.name]) for field in fields(kind)}
    readers = [form.read for form in forms.values()]
    least, defaults = len(forms) - len(_added_to(kind)), [field.default for field in fields(kind)]

    def ends_in_default(values: list[Any]) -> bool:
        return len(values) > least and values[-1] == defaults[len(values) - 1]

    def read(raw: Any) -> Any:
        _require(type(raw) is tuple and least <= len(raw) <= len(readers))
        values = list(map(call, readers, raw))
        _require(not ends_in_default(values))
        return kind(*values)

    def write(value: Any) -> list[Any]:
        values = [getattr(value, name) for name in forms]
        while ends_in_default(values):
            values.pop()
        return [form.write(each) for form, each in zip(forms.values(), values, strict=False)]

    return _Form(read, write)


def _tagged(kinds: tuple[type, ...]) -> _Form:
    # Programs may give `Codec` plain dataclasses, which go by their names.
    tags = {kind: getattr(kind, "_tag", kind.__name__.lower()) for kind in kinds}
    forms = {tag: _form(kind) for kind, tag in tags.items()}

    def read(raw: Any) -> Any:
        _require(type(raw) is tuple and len(raw) > 0 and type(raw[0]) is str and raw[0] in forms)
        return forms[raw[0]].read(raw[1:])

    def write(value: Any) -> list[Any]:
        tag = tags[type(value)]
        return [tag, *forms[tag].write(value)]

    return _Form(read, write)
