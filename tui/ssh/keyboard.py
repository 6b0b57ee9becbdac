"""A client's input: bytes in, and Textual's events out at a limited rate."""

import asyncio
import codecs
import time
from collections import deque
from collections.abc import Callable

from textual import constants, events
from textual.geometry import Size
from textual.message import Message

from saves.server.records import Limits
from tui.control.lobby.rate_limiter import RateLimiter
from tui.terminal.input_parser import InputParser

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
SECONDS_FOR_A_PASTE = 5
MOST_KEYS_WAITING = 1000
QUIET_SECONDS = 0.5
COSTLY_SECONDS = 0.1
RESIZES_A_SECOND = 3
_SLICE = 256
_TAIL = 32  # the parser's longest escape sequence
_INPUT = events.Key | events.MouseEvent | events.Paste


class Refusal(Message):
    """Some input was not taken. It reaches the app in its place among the keys."""

    def __init__(self, reason: str) -> None:
        super().__init__()
        self.reason = reason


class Keyboard:
    """Turns a client's bytes into events, and delivers them no faster than the limits allow.

    Pastes are cut out here: the parser sets no bound on one.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._parser = InputParser()
        self._paste: str | None = None
        self._tail = ""
        """The last few characters, since a paste's marks may be split between packets."""
        self._waiting: deque[Message] = deque()
        self._woken = asyncio.Event()
        self._last_input, self._flooded = 0.0, False
        self._escape: asyncio.TimerHandle | None = None
        self.size, self._warned_of_size = Size(80, 24), False

    def feed(self, data: bytes) -> None:
        quiet, self._last_input = time.monotonic() - self._last_input, time.monotonic()
        self._flooded &= quiet < QUIET_SECONDS
        if quiet > SECONDS_FOR_A_PASTE:
            self._paste = None  # its end was lost
        text = self._decoder.decode(data)
        while text and not self._flooded:
            text = self._read_keys(text) if self._paste is None else self._read_paste(text)
        if self._escape:
            self._escape.cancel()
        if "\x1b" in self._tail:
            delay = constants.ESCAPE_DELAY + 0.002
            self._escape = asyncio.get_running_loop().call_later(delay, self._time_out)

    def resize(self, width: int, height: int) -> None:
        limits = self._limits
        size = Size(min(width or 80, limits.columns), min(height or 24, limits.rows))
        if size != self.size:
            if (width > limits.columns or height > limits.rows) and not self._warned_of_size:
                self._warned_of_size = True
                self._take(Refusal(f"this server draws at most {limits.columns}x{limits.rows}"))
            self.size = size
            self._woken.set()

    async def deliver(self, send: Callable[[Message], None]) -> None:
        keys = RateLimiter(self._limits.keys_a_second, burst=self._limits.keys_a_second * 2)
        resizes, shown = RateLimiter(RESIZES_A_SECOND, burst=RESIZES_A_SECOND), None
        while True:
            if shown != self.size:
                await asyncio.sleep(resizes.spend())
                shown = self.size
                send(events.Resize(shown, shown))
            elif self._waiting:
                began, event = time.monotonic(), self._waiting.popleft()
                send(event)
                await asyncio.sleep(0)
                # Resting after a key, and longer after a costly one, leaves time for the others.
                took = time.monotonic() - began
                rest = 3 * took if took > COSTLY_SECONDS else took * bool(self._waiting)
                await asyncio.sleep(max(rest, keys.spend(20 if type(event) is events.Paste else 1)))
            else:
                self._woken.clear()
                await self._woken.wait()

    def _up_to(self, mark: str, text: str) -> tuple[str, str | None]:
        """What comes before the mark, with any part of it that came earlier; and what follows."""
        seen, self._tail = self._tail + text, (self._tail + text)[-_TAIL:]
        start = seen.find(mark, max(0, len(seen) - len(text) - len(mark) + 1))
        if start < 0:
            return text, None
        end, self._tail = start + len(mark) - (len(seen) - len(text)), ""
        return text[:end], text[end:]

    def _read_keys(self, text: str) -> str:
        """Returns what is left to read."""
        keys, rest = self._up_to(PASTE_START, text[:_SLICE])
        unmarked = keys if rest is None else keys[:-1]  # so the parser never sees a whole mark
        for event in self._parser.feed(unmarked):
            self._take(event)
        if rest is not None:
            self._parser, self._paste = InputParser(), ""
        if len(self._waiting) > MOST_KEYS_WAITING:
            self._waiting.clear()
            self._flooded = True  # half of a flood, read as keys, could do anything
            rate = self._limits.keys_a_second
            self._take(Refusal(f"too much input at once: the limit is {rate} keys a second"))
        return text[len(keys) :]

    def _read_paste(self, text: str) -> str:
        more, rest = self._up_to(PASTE_END, text)
        most = self._limits.paste_length
        self._paste = paste = f"{self._paste}{more}"[: most + len(PASTE_END) + 1]
        if rest is None:
            return ""
        self._paste, paste = None, paste.removesuffix(PASTE_END)
        too_long = Refusal(f"a paste has at most {most:,} characters")
        self._take(too_long if len(paste) > most else events.Paste(paste.replace("\0", "")))
        return rest

    def _take(self, event: Message) -> None:
        if isinstance(event, events.Resize):
            self._parser.count_mouse_in_cells()
            self.resize(*event.size)
        elif isinstance(event, _INPUT | Refusal):
            self._waiting.append(event)
            self._woken.set()

    def _time_out(self) -> None:
        for event in self._parser.tick():
            self._take(event)
