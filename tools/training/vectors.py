"""Rows of floats that stay in the processor's registers. numba's own loops keep them in memory,
and take several times as long."""

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

FLOAT, FAST = ir.FloatType(), ("fast",)


class Vector(types.Type):
    def __init__(self, width: int) -> None:
        self.width, self.code = width, ir.VectorType(FLOAT, width)
        super().__init__(f"Vector{width}")


@register_model(Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager, vector):
        super().__init__(manager, vector, vector.code)


def _row(context, builder, array_type, array, row, vector):
    if not isinstance(array_type, types.CPointer):
        array = context.make_array(array_type)(context, builder, array).data
    return builder.gep(builder.bitcast(array, vector.code.as_pointer()), [row])


def _spread(builder, number, vector):
    first = builder.insert_element(vector.code(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.width)(None))


@intrinsic(prefer_literal=True)
def load(context, array, row, width):
    """A row of an array, whose rows are of this constant width."""
    vector = Vector(width.literal_value)

    def generate(context, builder, signature, arguments):
        return builder.load(_row(context, builder, array, *arguments[:2], vector), align=4)

    return vector(array, types.int64, width), generate


@intrinsic
def store(context, array, row, vector):
    def generate(context, builder, signature, arguments):
        builder.store(arguments[2], _row(context, builder, array, *arguments[:2], vector), align=4)

    return types.void(array, types.int64, vector), generate


@intrinsic
def add(context, vector, factor, other):
    """`vector + factor * other`."""

    def generate(context, builder, signature, arguments):
        product = builder.fmul(_spread(builder, arguments[1], vector), arguments[2], flags=FAST)
        return builder.fadd(arguments[0], product, flags=FAST)

    return vector(vector, types.float32, vector), generate


@intrinsic
def where_positive(context, test, vector):
    """The vector, with zeros wherever the test is not positive."""

    def generate(context, builder, signature, arguments):
        zero = vector.code(None)
        return builder.select(builder.fcmp_ordered(">", arguments[0], zero), arguments[1], zero)

    return vector(test, vector), generate


@intrinsic
def dot(context, vector, other):
    def generate(context, builder, signature, arguments):
        name = f"llvm.vector.reduce.fadd.v{vector.width}f32"
        kind = ir.FunctionType(FLOAT, [FLOAT, vector.code])
        total = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(total, [FLOAT(0), builder.fmul(*arguments, flags=FAST)], fastmath=FAST)

    return types.float32(vector, other), generate


@intrinsic(prefer_literal=True)
def zero(context, width):
    vector = Vector(width.literal_value)
    return vector(width), lambda *_: vector.code(None)


@intrinsic(prefer_literal=True)
def scratch(context, width):
    """A pointer to so many floats on the stack."""

    def generate(context, builder, signature, arguments):
        return cgutils.alloca_once(builder, FLOAT, size=width.literal_value)

    return types.CPointer(types.float32)(width), generate
