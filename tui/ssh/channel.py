"""A session's channel: what the client asked for, and the bytes each way."""

import asyncio
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

import asyncssh

from engine.text import printable

MOST_VARIABLES = 200
MOST_ENVIRONMENT = 16_000
MOST_UNREAD = 32_000
_VARIABLES_READ = ("COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG")


class Channel(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        channel: asyncssh.SSHServerChannel[bytes],
        started: Callable[["Channel"], None],
        *,
        may_have_terminal: bool,
    ) -> None:
        self._channel, self._started = channel, started
        self.may_have_terminal = may_have_terminal
        self.term: str | None = None
        """The terminal's type, if the client has one."""
        self.size = (80, 24)
        self.ended = False
        self.last_input = time.monotonic()
        self.on_resize: Callable[[int, int], None] = lambda width, height: None
        self.on_resume: Callable[[], None] = lambda: None
        """Called when a client that had stopped reading starts again."""
        self.on_end: list[Callable[[], object]] = []
        """Called before the last words are sent."""
        self._unread, self._input_over = bytearray(), False
        self._stalls: set[str] = set()
        self._changed = asyncio.Event()

    @property
    def command(self) -> str | None:
        return self._channel.get_command()

    @property
    def stalled(self) -> bool:
        """Whether the client has stopped reading."""
        return bool(self._stalls)

    @property
    def unsent(self) -> int:
        return self._channel.get_write_buffer_size()

    @property
    def environment(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        found = {name: sent.get(name.encode()) for name in _VARIABLES_READ}
        variables = {name: v.decode(errors="replace") for name, v in found.items() if v is not None}
        return {**variables, "TERM": self.term or ""}

    def has_too_many_variables(self) -> bool:
        """asyncssh keeps whatever environment it is sent."""
        sent = self._channel.get_environment_bytes()
        size = sum(len(name) + len(value) for name, value in sent.items())
        return len(sent) > MOST_VARIABLES or size > MOST_ENVIRONMENT

    async def read(self) -> bytes:
        """Nothing once the input is over. A client that is ahead of the reader has to wait."""
        while not (self._unread or self._input_over or self.ended):
            await self._change()
        if self.ended:
            return b""
        data, self._unread = bytes(self._unread), bytearray()
        self._channel.resume_reading()
        return data

    async def drain(self) -> None:
        while self.stalled and not self.ended:
            await self._change()

    def send(self, text: str) -> None:
        with suppress(OSError):  # the channel has closed
            self._channel.write(text.encode(errors="replace"))

    def say(self, lines: Iterable[str]) -> None:
        self.send(self._as_text(lines))

    def tell(self, lines: Iterable[str]) -> None:
        """On standard error, which a script does not read."""
        with suppress(OSError):
            self._channel.write_stderr(self._as_text(lines).encode(errors="replace"))

    def end(self, words: str = "", *, status: int = 0) -> None:
        if self.ended:
            return
        self.ended = True
        while self.on_end:
            self.on_end.pop()()
        if words:
            self.tell([words])
        self._channel.exit(status)
        self._changed.set()

    def stall(self, where: str, stalled: bool) -> None:
        self._stalls = self._stalls | {where} if stalled else self._stalls - {where}
        if not self._stalls:
            self._changed.set()
            self.on_resume()

    def _as_text(self, lines: Iterable[str]) -> str:
        ending = "\n" if self.term is None else "\r\n"
        return "".join(printable(line) + ending for line in lines)

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    # The rest is what asyncssh calls.

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        if self.may_have_terminal:
            self.term, self.size = term_type[:64], term_size[:2]
        return self.may_have_terminal

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Any is taken, so that a refusal can be put in words."""
        return True

    def session_started(self) -> None:
        self._started(self)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._unread += data
        self.last_input = time.monotonic()
        self._changed.set()
        if len(self._unread) > MOST_UNREAD:
            self._channel.pause_reading()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = width, height
        self.on_resize(width, height)

    def eof_received(self) -> bool:
        self._input_over = True
        self._changed.set()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()

    def pause_writing(self) -> None:
        self.stall("channel", True)

    def resume_writing(self) -> None:
        self.stall("channel", False)
