"""Finding a table and being found: CODE, `--at`, `--bind` and `--port`."""

from collections.abc import Callable
from typing import Any

import click

from cardpeer.bind import BIND_VARIABLE, parse_bind
from p2p import Address, Code, TableError

Callback = Callable[[click.Context, click.Parameter, Any], Any]


def _parsed_by(parse: Callable[[str], object]) -> Callback:
    """A callback for an option, given once or many times. A `TableError` is wrong usage."""

    def callback(ctx: click.Context, param: click.Parameter, given: Any) -> Any:
        try:
            if isinstance(given, tuple):
                return tuple(map(parse, given))
            return None if given is None else parse(given)
        except TableError as error:
            raise click.UsageError(str(error)) from None

    return callback


def _spoken_code(ctx: click.Context, param: click.Parameter, words: tuple[str, ...]) -> Any:
    """A code typed with spaces and no quotes comes as several arguments."""
    return _parsed_by(Code.parse)(ctx, param, " ".join(words) or None)


code_argument = click.argument("code", nargs=-1, metavar="[CODE]", callback=_spoken_code)
code_option = click.option(
    "--code",
    metavar="CODE",
    callback=_parsed_by(Code.parse),
    help="Any number and three words, instead of a random code.",
)
at_option = click.option(
    "--at",
    multiple=True,
    metavar="HOST[:PORT]",
    callback=_parsed_by(Address.parse),
    help="Dial this address instead of looking on the LAN.",
)
bind_option = click.option(
    "--bind",
    metavar="ADDR",
    envvar=BIND_VARIABLE,
    callback=_parsed_by(parse_bind),
    help=f"Use only this address of this machine (also {BIND_VARIABLE}).",
)
phones_option = click.option(
    "--phones", is_flag=True, help="Show a QR code, and let phones play through this machine."
)
phones_port_option = click.option(
    "--phones-port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Serve the phones' page on this port, or on another if it is taken. 0 is any free port.",
)
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port, or on another if it is taken. 0 is any free port.",
)
