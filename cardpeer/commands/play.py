"""`cardpeer play`: a match against three bots."""

import click

from cardpeer.arguments.rules import rules_options
from cardpeer.arguments.seat import bot_level_option, sits_down
from engine import Rules
from p2p import Solo


@click.command(epilog="Example: cardpeer play 200 --rules traditional")
@sits_down(networked=False)
@rules_options
@bot_level_option
def play(rules: Rules, bot_level: str) -> Solo:
    """Play with three bots, and no network.

    The cards are dealt, and the transcript is kept, just as in any other match.
    """
    return Solo(rules, bot_level)
