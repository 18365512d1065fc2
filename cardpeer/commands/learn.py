"""`cardpeer learn`: a prepared hand that teaches a game."""

import click

from cardpeer.arguments.rules import resolve_rules
from cardpeer.screens import take_lesson
from engine import GAMES


@click.command(epilog="Example: cardpeer learn 200")
@click.argument("game", required=False, metavar=f"[{'|'.join(GAMES)}]")
@click.option("--plain", is_flag=True, help="Play by lines of text, for screen readers.")
def learn(game: str | None, plain: bool) -> None:
    """Play one prepared hand, with each idea explained as it comes up.

    The game is 500 unless you name 200, and the rules are the standard ones. A lesson is not a
    match: it needs no network, and leaves no transcript.
    """
    take_lesson(resolve_rules(game, None, ()).game, plain)
