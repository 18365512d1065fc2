"""`cardpeer play`: a match against three bots."""

import click

from cardpeer.arguments.rules import rules_options
from cardpeer.arguments.seat import bot_level_option, sits_down
from cardpeer.arguments.table import table_option
from engine import Rules
from p2p import Solo
from protocol import TableOptions


@click.command(epilog="Example: cardpeer play 200 --rules traditional")
@sits_down(networked=False)
@rules_options
@table_option
@bot_level_option
def play(rules: Rules, options: TableOptions, bot_level: str) -> Solo:
    """Play with three bots, and no network.

    The cards are dealt, and the transcript is kept, just as in any other match.
    """
    return Solo(rules, bot_level, options)
