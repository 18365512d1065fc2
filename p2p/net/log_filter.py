"""asyncio logs some things that happen to sockets, though we handle them."""

import asyncio
import logging

_HARMLESS = {
    "_call_connection_lost": OSError,  # Windows shuts down a socket that is already dead.
    "accept_coro": OSError,  # Windows repeats what `accept` has raised.
    "_sock_accept": asyncio.InvalidStateError,  # A connection came just as we stopped listening.
}
_WRITES_TO_THE_LOST = ("socket.send() raised exception.", "SSL connection is closed")
"""Over TLS a writer cannot tell that a connection is lost. Its reader finds out, and drops it."""


def hush_handled_errors() -> None:
    """For every event loop of this process. Doing it again changes nothing."""
    logging.getLogger("asyncio").addFilter(_is_worth_logging)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    error, message = record.exc_info and record.exc_info[1], record.getMessage()
    if message in _WRITES_TO_THE_LOST:
        return False
    return not any(isinstance(error, kind) and name in message for name, kind in _HARMLESS.items())
