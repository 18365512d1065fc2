"""What each package offers to the others, and to programs.

`exports.txt` is what programs may rely on. Add each `__all__` to it with `python -m
tools.list_exports`, and never take a line away.
"""

import ast
import importlib
import inspect
from collections import Counter
from enum import Enum
from functools import cache
from pathlib import Path

import pytest

PACKAGES = ("engine", "bots", "protocol", "archive", "p2p", "client", "tui", "webui", "cardpeer")
ROOT = Path(__file__).parent.parent
PROMISED = ROOT / "tests" / "exports.txt"


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).partition(".")[0] in PACKAGES


def parameters_of(thing):
    """As a caller writes them: `a` by place, `b=` if it may be left out, `*c` by name only."""
    built_in = Enum | Exception | bytes
    if inspect.isclass(thing) and (issubclass(thing, built_in) or is_interface(thing)):
        return []
    if not (callable(thing) and is_ours(thing)):
        return []
    return [
        "*" * (p.kind is p.KEYWORD_ONLY)
        + p.name
        + "=" * (p.default is not p.empty or p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
        for p in inspect.signature(thing).parameters.values()
        if p.name != "self"
    ]


def is_interface(kind):
    return getattr(kind, "_is_protocol", False)


def offered():
    """Each exported name, and each public member of an exported class, with its parameters."""
    found = {}
    for package in PACKAGES:
        module = importlib.import_module(package)
        for name in module.__all__:
            thing = getattr(module, name)
            found[f"{package}.{name}"] = parameters_of(thing)
            for kind in filter(is_ours, thing.__mro__ if inspect.isclass(thing) else ()):
                for member in (each for each in vars(kind) if not each.startswith("_")):
                    value = getattr(thing, member)
                    found[f"{package}.{name}.{member}"] = parameters_of(value)
    return found


def promised():
    lines = PROMISED.read_text(encoding="utf-8").splitlines()
    return {name: parameters for name, *parameters in map(str.split, lines)}


def still_takes(old, new):
    """Whether every call that was right is right yet."""
    by_place = [[p.rstrip("=") for p in each if p[0] != "*"] for each in (old, new)]
    return (
        by_place[1][: len(by_place[0])] == by_place[0]
        and all(p in new or f"{p}=" in new for p in old)
        and all(p in old or p.endswith("=") for p in new)
    )


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ("a b= *c=", True),
        ("a= b= d= *c= *e=", True),
        ("a b *c=", False),
        ("a d= b= *c=", False),
        ("a b=", False),
        ("a b= *c= *e", False),
    ],
)
def test_a_signature_may_only_gain_what_can_be_left_out(new, is_kept):
    assert still_takes(["a", "b=", "*c="], new.split()) == is_kept


def test_all_that_was_promised_is_still_offered():
    now = offered()
    broken = [n for n, old in promised().items() if n not in now or not still_takes(old, now[n])]
    assert promised() and broken == []


def imports_in(package):
    """(file, module, name) for each name that the package imports; None for a whole module."""
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((path, node.module, alias.name) for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((path, alias.name, None) for alias in node.names)


@cache
def shared_by(package):
    """Its exports, and what its `__init__` defines, or passes on as `x as x`, for our own use."""
    paths = (ROOT / package).glob("__init__.py*")
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in paths]
    aliases = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.alias))
    passed_on = {alias.name for alias in aliases if alias.asname == alias.name}
    defined = {n.name for tree in trees for n in tree.body if isinstance(n, ast.AsyncFunctionDef)}
    return passed_on | defined | set(importlib.import_module(package).__all__)


@pytest.mark.parametrize("package", PACKAGES)
def test_every_exported_name_is_there(package):
    module = importlib.import_module(package)
    assert [name for name in shared_by(package) if not hasattr(module, name)] == []
    assert not hasattr(module, "no_such_name")


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_takes_only_what_the_others_export(package):
    def is_offered(module, name):
        if "." in module:
            return False
        return name in (None, "*") or name in shared_by(module)

    taken = [
        f"{path.relative_to(ROOT)}: {module} {name}"
        for path, module, name in imports_in(package)
        if module.partition(".")[0] in set(PACKAGES) - {package} and not is_offered(module, name)
    ]
    assert taken == []


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef)
    )
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []
