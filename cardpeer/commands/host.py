"""`cardpeer host`: open a table."""

import click

from cardpeer.arguments.network import code_option
from cardpeer.arguments.rules import rules_options
from cardpeer.arguments.seat import bot_level_option, sits_down
from engine import SEATS, Rules
from p2p import Code, Host


@click.command(epilog="Example: cardpeer host 500 --rules australian --bots 1")
@sits_down()
@rules_options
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
def host(rules: Rules, bots: int, bot_level: str, no_seat: bool, code: Code | None) -> Host:
    """Open a table and show its code. The match starts when every seat is filled and agrees."""
    return Host(rules, bot_level, bots, code, has_seat=not no_seat)
