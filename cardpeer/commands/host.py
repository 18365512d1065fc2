"""`cardpeer host`: open a table."""

import click

from cardpeer.arguments.network import code_option
from cardpeer.arguments.rules import rules_options
from cardpeer.arguments.seat import bot_level_option, sits_down
from cardpeer.arguments.table import table_option
from engine import SEATS, Rules
from p2p import Code, Host
from protocol import TableOptions


@click.command(epilog="Example: cardpeer host 500 --rules australian --bots 1")
@sits_down()
@rules_options
@table_option
@click.option(
    "--bots",
    type=click.IntRange(0, SEATS - 1),
    default=0,
    metavar="N",
    help="Give this many seats to bots, which your machine runs.",
)
@bot_level_option
@click.option("--no-seat", is_flag=True, help="Take no seat, and show only what is public.")
@code_option
def host(
    rules: Rules, options: TableOptions, bots: int, bot_level: str, no_seat: bool, code: Code | None
) -> Host:
    """Open a table and show its code. The match starts when every seat is filled and agrees."""
    return Host(rules, bot_level, bots, code, not no_seat, options)
