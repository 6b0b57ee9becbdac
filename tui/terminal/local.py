"""Textual's driver for a Unix terminal, made to outlast bad input and a terminal that has gone."""

import asyncio
import codecs
import os
import signal
import sys
import termios
from contextlib import suppress

from textual.drivers.linux_driver import LinuxDriver

from tui.terminal.app import TerminalApp
from tui.terminal.pen import RESET
from tui.terminal.private import app_of, count_mouse_in_cells, set_key_decoder, set_output

# Undoes the driver's modes: colours, resize reports, pastes, the mouse, focus, keys, the screen.
_LEAVE = (
    b"\x1b[0m\x1b[?2048l\x1b[?2004l\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1004l"
    b"\x1b[?7h\x1b[<u\x1b[?1049l\x1b[?25h"
)


class _KeyDecoder(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(errors="ignore")

    def decode(self, data: bytes, final: bool = False) -> str:
        if not data and not final:
            raise EOFError  # the stock driver would spin on a closed input for ever
        return str(super().decode(data, final))


set_key_decoder(_KeyDecoder)


class LocalDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        set_output(self, sys.__stdout__)  # the stock choice, standard error, may be going to a log
        super().start_application_mode()  # type: ignore[no-untyped-call]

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
