"""Small changes to a module, each of which some test ought to notice."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

HASHES = {"digest", "hash_to_scalar", "hash_to_weights", "hash_to_point", "weights"}
HASHES |= {"labelled", "derive", "is_signed", "sign"}
OPPOSITES = {"all": "any", "any": "all", "min": "max", "max": "min", "add": "sub", "sub": "add"}
OPERATORS = {
    ast.Eq: [ast.LtE, ast.GtE],
    ast.NotEq: [ast.Lt, ast.Gt],
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
}
NOT_CODE = {"annotation", "returns", "decorator_list", "bases"}


@dataclass(frozen=True)
class Mutant:
    function: str
    line: int
    change: str
    source: str


def mutants_of(source: str) -> Iterator[Mutant]:
    tree, seen = ast.parse(source), {ast.unparse(ast.parse(source))}
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        for holder, key, node in _places(function):
            for change, other in _changes(node):
                if isinstance(node, ast.Constant):  # Alone, a constant does not say which it is.
                    change += f" in {_whole(function, node)}"
                holder[key] = other
                mutated = ast.unparse(ast.fix_missing_locations(tree))
                holder[key] = node
                if mutated not in seen:
                    seen.add(mutated)
                    yield Mutant(function.name, _line(node), change, mutated)


def _line(node):
    return (node.target if isinstance(node, ast.comprehension) else node).lineno


def _places(node):
    """Each node below this one, with the list or the attributes that hold it."""
    for name, value in ast.iter_fields(node):
        holder, keys = (
            (value, range(len(value))) if isinstance(value, list) else (vars(node), [name])
        )
        for key in () if name in NOT_CODE else keys:
            child = holder[key]
            if isinstance(child, ast.AST) and not isinstance(child, ast.Assert | ast.FunctionDef):
                yield holder, key, child
                yield from _places(child)


def _whole(function, constant):
    parent = next(node for node in ast.walk(function) if constant in ast.iter_child_nodes(node))
    return ast.unparse(parent).partition("\n")[0]


def _with(node, **fields):
    other = deepcopy(node)
    vars(other).update(fields)
    return other


def _dropping_each(node, field):
    items = getattr(node, field)
    for i, item in enumerate(items):
        rest = items[:i] + items[i + 1 :]
        yield f"drop {ast.unparse(item)}", _with(node, **{field: rest})


def _changes(node):
    def becoming(other):
        return f"{ast.unparse(node)} -> {ast.unparse(other)}", other

    match node:
        case ast.If(test) | ast.IfExp(test):
            for always in (False, True):
                yield f"if {ast.unparse(test)} -> {always}", _with(node, test=ast.Constant(always))
        case ast.comprehension():
            yield from _dropping_each(node, "ifs")
        case ast.BoolOp():
            yield from _dropping_each(node, "values")
        case ast.List(ctx=ast.Load()) | ast.Tuple(ctx=ast.Load()):
            yield from _dropping_each(node, "elts")
        case (
            ast.Expr(ast.Call()) | ast.AugAssign() | ast.Assign([ast.Attribute() | ast.Subscript()])
        ):
            yield f"drop {ast.unparse(node)}", ast.Pass()
        case ast.Compare(ops=operators):
            yield becoming(ast.Constant(True))
            for i, operator in enumerate(operators):
                for kind in OPERATORS.get(type(operator), ()):
                    yield becoming(_with(node, ops=[*operators[:i], kind(), *operators[i + 1 :]]))
        case ast.BinOp(op=operator):
            yield from (
                becoming(_with(node, op=kind())) for kind in OPERATORS.get(type(operator), ())
            )
        case ast.Constant(bool(value)):
            yield becoming(ast.Constant(not value))
        case ast.Constant(int(value)):
            yield becoming(ast.Constant(value + 1))
        case ast.Return(ast.Call() as value):
            yield f"return {ast.unparse(value)} -> True", ast.Return(ast.Constant(True))
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in HASHES:
            yield from _dropping_each(node, "args")
        case ast.Name(name) if name in OPPOSITES:
            yield becoming(ast.Name(OPPOSITES[name]))
        case ast.Attribute(attr=name) if name in OPPOSITES:
            yield becoming(_with(node, attr=OPPOSITES[name]))
