"""Textual's driver for one connection. The server's uses of Textual's internals are all here."""

import asyncio
import codecs
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from saves.server.records import Limits
from tui.ssh.allowance import Allowance

# The other screen, no cursor, no wrapping, clicks and the wheel (but no hover), marked pastes.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?1049l\x1b[?25h"
MOST_KEYS_WAITING = 1000
QUIET_SECONDS = 0.5
RESIZES_A_SECOND = 3
_SLICE = 256
_INPUT = (events.Key, events.MouseEvent, events.Paste, events.Resize)


class Terminal(Protocol):
    """The far end, as a driver sees it."""

    limits: Limits
    keyboard: "Keyboard"

    def draw(self, text: str) -> None: ...


class Keyboard:
    """Turns a client's bytes into events, and hands them over no faster than its share allows."""

    def __init__(self, limits: Limits, refuse: Callable[[str], None]) -> None:
        self._limits, self._refuse = limits, refuse
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._parser = XTermParser()
        self._unparsed = 0
        """Characters since the last event: the length of a paste that is under way."""
        self._waiting: deque[Message] = deque()
        self._woken = asyncio.Event()
        self._deaf_until = 0.0
        self._escape: asyncio.TimerHandle | None = None
        self.size = Size(80, 24)

    def feed(self, data: bytes) -> None:
        if time.monotonic() < self._deaf_until:
            return self._ignore_the_rest()
        text = self._decoder.decode(data)
        for start in range(0, len(text), _SLICE):
            if reason := self._parse(text[start : start + _SLICE]):
                self._ignore_the_rest()
                return self._refuse(reason)
        if self._escape:
            self._escape.cancel()
        if "\x1b" in text or self._unparsed:
            delay = constants.ESCAPE_DELAY + 0.002
            self._escape = asyncio.get_running_loop().call_later(delay, self._time_out)
        return None

    def resize(self, width: int, height: int) -> None:
        limits = self._limits
        size = Size(min(width or 80, limits.columns), min(height or 24, limits.rows))
        if size != self.size:
            if width > limits.columns or height > limits.rows:
                self._refuse(f"this server draws at most {limits.columns}x{limits.rows}")
            self.size = size
            self._woken.set()

    async def deliver(self, send: Callable[[Message], None]) -> None:
        keys = Allowance(self._limits.keys_a_second, burst=self._limits.keys_a_second * 2)
        resizes, shown = Allowance(RESIZES_A_SECOND, burst=RESIZES_A_SECOND), None
        while True:
            if shown != self.size:
                await asyncio.sleep(resizes.spend())
                shown = self.size
                send(events.Resize(shown, shown))
            elif self._waiting:
                began, event = time.monotonic(), self._waiting.popleft()
                send(event)
                await asyncio.sleep(0)
                # Resting for as long as the key took leaves half the time to everyone else.
                rest = time.monotonic() - began if self._waiting else 0
                await asyncio.sleep(max(rest, keys.spend(20 if type(event) is events.Paste else 1)))
            else:
                self._woken.clear()
                await self._woken.wait()

    def _parse(self, text: str) -> str | None:
        """The reason to refuse what is coming in, if there is one."""
        self._unparsed += len(text)
        if self._unparsed > (most := self._limits.paste_length):
            return f"a paste has at most {most:,} characters"
        try:
            for event in self._parser.feed(text):
                self._take(event)
        except (ValueError, ArithmeticError):  # a well-formed sequence with impossible numbers
            self._parser = XTermParser()
        if len(self._waiting) > MOST_KEYS_WAITING:
            self._waiting.clear()
            return (
                f"too much input at once: the limit is {self._limits.keys_a_second} keys a second"
            )
        return None

    def _take(self, event: Message) -> None:
        self._unparsed = 0
        if isinstance(event, events.Resize):
            self._parser.mouse_pixels = False
            self.resize(*event.size)
        elif isinstance(event, _INPUT):
            self._waiting.append(event)
            self._woken.set()

    def _time_out(self) -> None:
        for event in self._parser.tick():
            self._take(event)

    def _ignore_the_rest(self) -> None:
        """Half a paste, read as keys, could do anything."""
        self._deaf_until = time.monotonic() + QUIET_SECONDS
        self._parser, self._unparsed = XTermParser(), 0


class SSHDriver(Driver):
    _delivery: "asyncio.Task[None] | None" = None

    @property
    def _terminal(self) -> Terminal:
        terminal: Terminal = self._app.terminal  # type: ignore[attr-defined]
        return terminal

    def write(self, data: str) -> None:
        self._terminal.draw(data)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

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


def detach(app: App[Any]) -> None:
    """Cut an app off from the server's own terminal and environment."""
    app.no_color = False
    # Apps end in any order, so one that captured these would be left holding them for ever.
    app._capture_stdout, app._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]


def forget_closed_apps() -> None:
    """Textual's caches of methods keep their `self`, and through it a whole app."""
    from textual._styles_cache import StylesCache

    StylesCache.get_inner_outer.cache_clear()
    XTermParser._parse_extended_key.cache_clear()
