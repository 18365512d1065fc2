"""What each package offers to the others, and to programs."""

import ast
import importlib
from pathlib import Path

import pytest

PACKAGES = ("engine", "bots", "protocol", "p2p", "tui", "cardpeer")
ROOT = Path(__file__).parent.parent


def imports_in(package):
    """(file, module, name) for each name that the package imports; None for a whole module."""
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((path, node.module, alias.name) for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((path, alias.name, None) for alias in node.names)


@pytest.mark.parametrize("package", PACKAGES)
def test_every_exported_name_is_there(package):
    module = importlib.import_module(package)
    assert [name for name in module.__all__ if not hasattr(module, name)] == []
    assert not hasattr(module, "no_such_name")


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_takes_only_what_the_others_export(package):
    def is_offered(module, name):
        if "." in module:
            return False
        return name is None or name in importlib.import_module(module).__all__

    taken = [
        f"{path.relative_to(ROOT)}: {module} {name}"
        for path, module, name in imports_in(package)
        if module.partition(".")[0] in set(PACKAGES) - {package} and not is_offered(module, name)
    ]
    assert taken == []
