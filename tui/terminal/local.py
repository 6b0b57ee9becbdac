"""Textual's driver for a Unix terminal, made to outlast bad input and a terminal that has gone."""

import asyncio
import codecs
import os
import select
import signal
import sys
import termios
from contextlib import suppress
from threading import RLock

from textual.drivers.linux_driver import LinuxDriver

from tui.terminal.app import TerminalApp
from tui.terminal.pen import RESET
from tui.terminal.private import app_of, count_mouse_in_cells, set_key_decoder

# Undoes the driver's modes: colours, resize reports, pastes, the mouse, focus, keys, the screen.
_LEAVE = (
    b"\x1b[0m\x1b[?2048l\x1b[?2004l\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1004l"
    b"\x1b[?7h\x1b[<u\x1b[?1049l\x1b[?25h"
)
_BEGIN_UPDATE, _END_UPDATE = "\x1b[?2026h", "\x1b[?2026l"
_WRITING = RLock()


class _KeyDecoder(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(errors="ignore")

    def decode(self, data: bytes, final: bool = False) -> str:
        if not data and not final:
            raise EOFError  # the stock driver would spin on a closed input for ever
        return str(super().decode(data, final))


set_key_decoder(_KeyDecoder)


def _write_whole(text: str) -> None:
    """To standard output: Textual's choice, standard error, may be going to a log."""
    unsent = text.encode(sys.__stdout__.encoding if sys.__stdout__ else "utf-8", "replace")
    with suppress(OSError):  # the input thread sees to a terminal that has gone
        while unsent:
            try:
                unsent = unsent[os.write(1, unsent) :]
            except BlockingIOError:
                select.select([], [1], [])


class LocalDriver(LinuxDriver):
    _update = ""
    """The start of a synchronised update, which is written in one piece."""

    def write(self, data: str) -> None:
        """At once: handing it to Textual's writer thread takes a tenth of a key's time."""
        with _WRITING:  # the input thread writes too
            self._update += data
            if not self._update.startswith(_BEGIN_UPDATE) or self._update.endswith(_END_UPDATE):
                text, self._update = self._update, ""
                _write_whole(text)

    def stop_application_mode(self) -> None:
        self.write(RESET)
        super().stop_application_mode()

    def resume_application_mode(self) -> None:
        super().resume_application_mode()
        if isinstance(app := app_of(self), TerminalApp):  # the screen was lost while suspended
            asyncio.get_running_loop().call_soon_threadsafe(app.call_later, app.repaint)

    def run_input_thread(self) -> None:
        while not self.exit_event.is_set():
            try:
                super().run_input_thread()
            except (ValueError, ArithmeticError):
                count_mouse_in_cells(self)  # an escape sequence held impossible numbers
            except (OSError, EOFError):
                # A terminal that has gone, or else input that was only a pipe.
                os.kill(os.getpid(), signal.SIGHUP if self.input_tty else signal.SIGTERM)
                return

    def restore_at_once(self) -> None:
        """For when the app cannot shut down in the usual way."""
        with suppress(OSError, termios.error):
            if self.attrs_before:
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)
            os.write(1, _LEAVE)
