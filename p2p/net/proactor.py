"""On Windows, asyncio logs a traceback for a connection that was reset, though we handle it."""

import logging

_HARMLESS_IN = ("_call_connection_lost", "accept_coro")
"""One shuts down a socket that is already dead. The other repeats what `accept` has raised."""


def hush_resets() -> None:
    """For every event loop of this process. Doing it again changes nothing."""
    logging.getLogger("asyncio").addFilter(_is_worth_logging)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    is_from_a_socket = record.exc_info and isinstance(record.exc_info[1], OSError)
    return not (is_from_a_socket and any(name in record.getMessage() for name in _HARMLESS_IN))
