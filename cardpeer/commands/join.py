"""`cardpeer join`: sit down at a friend's table."""

import click

from cardpeer.arguments.network import at_option, code_argument
from cardpeer.arguments.seat import sits_down
from p2p import Address, Code, Join


@click.command(epilog="Example: cardpeer join 7-maple-otter-lamp --at 192.168.1.20")
@sits_down()
@code_argument
@at_option
def join(code: Code | None, at: tuple[Address, ...]) -> Join:
    """Sit down at a friend's table.

    With no CODE, lists the tables on the LAN and asks for it, which also keeps it out of the
    process list.
    """
    return Join(code, at)
