"""Textual's driver for one connection."""

import asyncio
from typing import Any, Protocol

from textual.driver import Driver
from textual.message import Message

from tui.ssh.keyboard import Keyboard
from tui.terminal.private import app_of

# The other screen, no cursor, no wrapping, clicks and the wheel (but no hover), marked pastes.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?1049l\x1b[?25h"


class RemoteTerminal(Protocol):
    """What the driver needs of a connection."""

    keyboard: Keyboard

    def draw(self, text: str) -> None: ...


class SSHDriver(Driver):
    _delivery: "asyncio.Task[None] | None" = None

    @property
    def _terminal(self) -> RemoteTerminal:
        terminal: RemoteTerminal = app_of(self).terminal  # type: ignore[attr-defined]
        return terminal

    def write(self, data: str) -> None:
        self._terminal.draw(data)

    def send_message(self, message: Message) -> None:
        app_of(self).post_message(message)

    def start_application_mode(self) -> None:
        self._delivery = asyncio.create_task(self._terminal.keyboard.deliver(self.process_message))

    def disable_input(self) -> None:
        if self._delivery:
            self._delivery.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would open a browser on the server."""

    def deliver_binary(self, *_: Any, **__: Any) -> None:
        """It would write to the server's disk."""
