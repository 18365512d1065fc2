"""Lets numba compile the bots' own model of a hand, with records in place of its objects."""

import functools
import inspect
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload, overload_method

OPTIONS = {"fastmath": True, "error_model": "numpy", "_nrt": False}
"""Without numba's runtime nothing can be allocated, and no references are counted."""
SCALARS = {bool: "?", int: "i8", float: "f8"}
CACHE_LINE = 64


def compilable(function: FunctionType) -> FunctionType:
    """Let compiled code call a plain function."""
    overload(function, jit_options=OPTIONS)(_giving(function))
    return function


def compile_functions(*modules: ModuleType) -> None:
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                compilable(function)


def compile_methods(*classes: type) -> None:
    """Let compiled code call these classes' methods. To numba all records are of one class, so no
    two methods may share a name."""
    methods = [
        (name, method)
        for owner in classes
        for name, method in inspect.getmembers(owner, inspect.isfunction)
        if not name.startswith("__")
    ]
    assert len(dict(methods)) == len(methods), "two methods share a name"
    for name, method in methods:
        overload_method(types.Record, name, jit_options=OPTIONS)(_giving(method))


def _giving(function: FunctionType) -> Any:
    """What numba asks for an implementation. It must seem to take the same arguments."""
    return functools.wraps(function)(lambda *_: function)


def record_of(samples: Sequence[Any]) -> np.dtype:
    """A record that could hold any of these objects' numbers."""
    fields = []
    for name in _fields(samples[0]):
        values = [getattr(sample, name) for sample in samples]
        if isinstance(values[0], list | tuple):
            items = [item for value in values for item in value]
            fields.append((name, _type_of(items), (max(map(len, values)),)))
        else:
            fields.append((name, _type_of(values)))
    return np.dtype(fields, align=True)


def _type_of(values: Sequence[Any]) -> np.dtype:
    scalar = SCALARS.get(type(values[0]))
    return np.dtype(scalar) if scalar else record_of(values)


def _fields(sample: Any) -> list[str]:
    """Those that hold numbers, or objects of the bots' own."""
    names = getattr(sample, "__slots__", None) or vars(sample)
    kept = (*SCALARS, list, tuple)
    return [
        name
        for name in names
        if isinstance(value := getattr(sample, name), kept)
        or type(value).__module__.startswith("bots.")
    ]


def fill(record: np.void, source: Any) -> None:
    """Copy an object's numbers into its record. A list that is too short leaves zeros."""
    for name in record.dtype.names:
        value, field = getattr(source, name), record.dtype[name]
        if field.base.names and field.shape:
            for part, item in zip(record[name], value, strict=True):
                fill(part, item)
        elif field.names:
            fill(record[name], value)
        elif field.shape:
            record[name][: len(value)] = value
        else:
            record[name] = value


def zeros(dtype: np.dtype, count: int) -> np.ndarray:
    """Records that start on a cache line, which vectors are read from twice as fast."""
    raw = np.zeros(dtype.itemsize * count + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    return raw[start : start + dtype.itemsize * count].view(dtype)


@intrinsic
def copy(context, target, source):
    """One record into another."""

    def generate(context, builder, signature, arguments):
        cgutils.raw_memcpy(builder, *arguments, ir.Constant(ir.IntType(64), target.size), 1)

    return types.void(target, source), generate


@intrinsic
def _ones(context, mask):
    return types.int64(types.int64), lambda context, builder, _, given: builder.ctpop(*given)


@intrinsic
def _leading_zeros(context, mask):
    def generate(context, builder, signature, arguments):
        return builder.ctlz(*arguments, cgutils.false_bit)

    return types.int64(types.int64), generate


overload_method(types.Integer, "bit_count")(lambda mask: lambda mask: _ones(mask))
overload_method(types.Integer, "bit_length")(lambda mask: lambda mask: 64 - _leading_zeros(mask))
