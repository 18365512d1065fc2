"""The four ways to come to a table."""

from dataclasses import dataclass

from engine import Rules
from p2p.common.addresses import Address
from p2p.common.code import Code
from protocol import TableOptions

STANDARD = TableOptions()


@dataclass(frozen=True, slots=True)
class Solo:
    """Bots in every other seat, and no network."""

    rules: Rules
    bot_level: str
    options: TableOptions = STANDARD


@dataclass(frozen=True, slots=True)
class Host:
    rules: Rules
    bot_level: str
    bots: int = 0
    code: Code | None = None
    has_seat: bool = True
    options: TableOptions = STANDARD


@dataclass(frozen=True, slots=True)
class Join:
    code: Code | None
    """None while it is still to be asked for."""
    at: tuple[Address, ...] = ()
    """With none, the table is looked for on the LAN."""
    watch: bool = False


@dataclass(frozen=True, slots=True)
class Resume:
    match: str | None = None
    seat: int | None = None
    at: tuple[Address, ...] = ()


Intent = Solo | Host | Join | Resume
