"""Textual's driver for Linux and macOS, made to survive what real terminals do."""

import os
import select
import signal
from codecs import getincrementaldecoder
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

TICK = 0.1
"""Seconds. The parser needs to be told that time passes, to tell Esc from a sequence."""
_NOT_UTF8 = "\ufffd"


class TerminalDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.was_terminated = False
        self._loop.add_signal_handler(signal.SIGTERM, self._close_first)

    def run_input_thread(self) -> None:
        try:
            self._read_keys()
        except Exception as error:
            self._app.call_later(_fail, error)  # Textual would close as if nothing were wrong.

    def _close_first(self) -> None:
        """So that the terminal is put back as it was. A second SIGTERM does not wait for that."""
        self._loop.remove_signal_handler(signal.SIGTERM)
        self.was_terminated = True
        self._app.exit()

    def _read_keys(self) -> None:
        # A bad byte is replaced, not dropped, since an old mouse report is known by its length.
        parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("replace")
        while not self.exit_event.is_set():
            is_ready = select.select([self.fileno], [], [], TICK)[0]
            text = decoder.decode(self._read()) if is_ready else ""
            for message in (*(parser.feed(text) if text else ()), *parser.tick()):
                if isinstance(message, events.Paste):
                    message.text = message.text.replace(_NOT_UTF8, "")
                if not (isinstance(message, events.Key) and message.character == _NOT_UTF8):
                    self.process_message(message)
        if select.select([self.fileno], [], [], TICK)[0]:
            self._read()  # A mouse report that was on its way would land in the shell.

    def _read(self) -> bytes:
        try:
            if data := os.read(self.fileno, 4096):
                return data
        except BlockingIOError:
            return b""
        except OSError:
            pass
        # The terminal is gone, and drawing on it would block for ever. End as SIGHUP would have
        # ended us: every move is on disk already.
        os._exit(1)


def _fail(error: Exception) -> None:
    raise error
