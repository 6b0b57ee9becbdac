"""Textual's driver for a Unix terminal, made to outlast bad input and a terminal that has gone."""

import codecs
import os
import signal
import sys
import termios
from contextlib import suppress

from textual.drivers import linux_driver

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


# The driver makes its decoder deep inside one long method; this is the only way in.
vars(linux_driver)["getincrementaldecoder"] = lambda encoding: _KeyDecoder


class LocalDriver(linux_driver.LinuxDriver):
    def start_application_mode(self) -> None:
        self._file = sys.__stdout__  # the stock choice, standard error, may be going to a log
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        while not self.exit_event.is_set():
            try:
                super().run_input_thread()
            except (ValueError, ArithmeticError):
                self._mouse_pixels = False  # an escape sequence held impossible numbers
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
