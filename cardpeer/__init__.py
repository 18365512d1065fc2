"""The command line: it wires the other packages together.

`cli.main` runs `dispatch`, which loads one module of `commands`. Those share their `arguments`,
read `inputs`, and hand over to `screens`, the `json_seat`, the `arena` or `reports`.
"""

__version__ = "0.2.0"

__all__ = ["__version__"]
