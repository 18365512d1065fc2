"""The `cardpeer` process, from its start to its exit status.

Whatever takes time to import is imported inside `main`, where Ctrl-C is caught.
"""

import errno
import io
import os
import stat
import sys

from cardpeer.overview import HELP_FLAGS, OVERVIEW

FAILED, INTERRUPTED = 1, 130


def main() -> None:
    """Run a command. Whatever goes wrong ends as a sentence or two on standard error."""
    try:
        _prepare_streams()
        status = _run()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:
        # A Ctrl-C that lands in an import can come out wrapped in another exception.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            status = INTERRUPTED
        else:
            status = FAILED
            _report(error)
    sys.exit(status)


def _run() -> int:
    if len(sys.argv) == 2 and sys.argv[1] in HELP_FLAGS:
        print(OVERVIEW, flush=True)
        return 0
    import signal

    from cardpeer.dispatch import dispatch

    try:
        return dispatch()
    finally:
        # Python would print a traceback for a Ctrl-C that came while it was closing down.
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Closed by whoever started us.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _report(error: Exception) -> None:
    # Our own files report their own trouble, so these come from where the output was sent.
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    if isinstance(error, OSError) and (is_full or _has_lost_its_reader(error)):
        if is_full:  # A reader such as `head` leaves on purpose.
            print(f"Cannot write the output: {error.strerror}.", file=sys.stderr)
        # Python flushes standard output once more on the way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    elif os.environ.get("CARDPEER_DEBUG"):
        raise error
    else:
        print(
            f"cardpeer has a fault of its own ({error!r}). No saved move is lost; "
            "set CARDPEER_DEBUG=1 to see where it happened.",
            file=sys.stderr,
        )


def _has_lost_its_reader(error: OSError) -> bool:
    """Windows calls a write to a closed pipe invalid, and gives no number of its own for it."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        is_a_write = error.filename is None and getattr(error, "winerror", None) is None
        return is_a_write and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return error.errno == errno.EPIPE
