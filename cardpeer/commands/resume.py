"""`cardpeer resume`: take a saved seat again."""

import click

from cardpeer.arguments.network import at_option
from cardpeer.arguments.seat import sits_down
from engine import SEATS
from p2p import Address, Resume


@click.command(epilog="Example: cardpeer resume --at 192.168.1.20")
@sits_down(invites_phones=False)
@click.argument("match", required=False)
@click.option(
    "--seat",
    type=click.IntRange(0, SEATS - 1),
    metavar="N",
    help="Which seat, where several share this machine.",
)
@at_option
def resume(match: str | None, seat: int | None, at: tuple[Address, ...]) -> Resume:
    """Take your seat again, with the same cards.

    MATCH is the start of a match's id, or its transcript. Without it: the first seat not in use,
    of the latest match still under way. Phones that played through this machine come back too.
    """
    return Resume(match, seat, at)
