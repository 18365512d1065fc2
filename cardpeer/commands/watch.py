"""`cardpeer watch`: follow a table with no seat."""

import click

from cardpeer.arguments.network import at_option, code_argument
from cardpeer.arguments.seat import sits_down
from p2p import Address, Code, Join


@click.command(epilog="Example: cardpeer watch 7-maple-otter-lamp")
@sits_down(seated=False)
@code_argument
@at_option
def watch(code: Code | None, at: tuple[Address, ...]) -> Join:
    """Follow a table with no seat. You verify everything, and see only what is public."""
    return Join(code, at, watch=True)
