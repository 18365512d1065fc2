"""`--table`: the options of a table that are no part of the rules."""

import click

from engine import RulesError, quoted
from protocol import TableOptions


def _read(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> TableOptions:
    parts = [each.partition("=") for each in given]
    if bare := [key for key, equals, _ in parts if not equals]:
        raise click.UsageError(
            f"Write --table as KEY=VALUE, such as hints=off, not {quoted(bare[0])}."
        )
    try:
        return TableOptions.read((key, value) for key, _, value in parts)
    except RulesError as error:
        raise click.UsageError(str(error)) from None


table_option = click.option(
    "--table",
    "options",
    metavar="KEY=VALUE",
    multiple=True,
    callback=_read,
    help="Set one option of the table; repeatable. The default is first: hints=on|off, "
    "take-backs=ask|off, clock=0 (or 10 to 600 seconds for a move, after which a bot makes it).",
)
