"""One client's terminal, and the app that runs in it."""

import asyncio
import gc
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, Protocol

import asyncssh

from engine.errors import GameError
from saves.errors import FileError
from saves.server.records import Member
from tui.control.lobby.games import log
from tui.control.lobby.lobby import LOBBY, Lobby
from tui.control.lobby.rate_limiter import RateLimiter
from tui.ssh.app import HangUp, Repaint, ServedApp
from tui.ssh.driver import ENTER, LEAVE
from tui.ssh.keyboard import Keyboard
from tui.terminal.private import forget_closed_apps

MOST_ENVIRONMENT = 16_000
OPENINGS_A_SECOND = 5
CLOSED_APPS_KEPT = 10
TAKEN_OVER = (
    "You have connected again from somewhere else, and that connection has your seats now. "
    "A player is their key, so two players need two keys."
)
CRASHED = "Something went wrong on the server. Your games are saved: connect again."


class Client(Protocol):
    """What a session needs of its connection."""

    address: str
    network: str
    new_code: str

    def member(self) -> Member: ...

    def cancel_timeout(self) -> None: ...

    def close_soon(self) -> None: ...


class Sessions:
    """All of a server's sessions. A member has at most one."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.by_member: dict[str, TerminalSession] = {}
        self.openings = lru_cache(1024)(lambda network: RateLimiter(OPENINGS_A_SECOND, burst=30))
        """Opening an app is costly, so an address that does it over and over has to wait."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed_apps = 0

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def end_all(self, words: str, seconds_to_wait: float) -> None:
        for session in list(self.by_member.values()):
            session.end(words)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds_to_wait)

    def free_closed_app(self) -> None:
        """Only a full collection frees one, and that pauses everybody, so it is done in batches."""
        forget_closed_apps()
        self._closed_apps += 1
        if self._closed_apps >= CLOSED_APPS_KEPT:
            self._closed_apps = 0
            asyncio.get_running_loop().call_later(0.1, gc.collect)


class TerminalSession(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, connection: Client, sessions: Sessions, channel: asyncssh.SSHServerChannel[bytes]
    ) -> None:
        self._connection, self._sessions, self._channel = connection, sessions, channel
        self.keyboard = Keyboard(sessions.lobby.limits)
        self.app: ServedApp | None = None
        self.finished = asyncio.Event()
        self._term: str | None = None
        self._size = (80, 24)
        self._stalls: set[str] = set()
        self._owes_frame = self._owes_bell = self._on_screen = self._ended = False

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._term, self._size = term_type[:64], term_size[:2]
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Taken only so that the refusal can be put in words."""
        return True

    def session_started(self) -> None:
        if self._channel.get_command() is not None:
            self.end("this server runs no commands: connect without one to play", status=1)
        elif self._term is None:
            self.end("the game needs a terminal: connect with `ssh -t`", status=1)
        else:
            self._connection.cancel_timeout()
            self._sessions.spawn(self._play())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self._ended:
            self.keyboard.feed(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._size = width, height
        self.keyboard.resize(width, height)

    def eof_received(self) -> bool:
        self.end()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()

    def pause_writing(self) -> None:
        self.stall("channel", True)

    def resume_writing(self) -> None:
        self.stall("channel", False)

    def stall(self, where: str, stalled: bool) -> None:
        """While a client is not reading, frames are dropped; afterwards it gets a whole one."""
        self._stalls = self._stalls | {where} if stalled else self._stalls - {where}
        if not self._stalls and self._owes_frame and self.app:
            self.app.post_from_outside(Repaint(self._owes_bell))
            self._owes_frame = self._owes_bell = False

    def has_too_many_variables(self) -> bool:
        """asyncssh keeps whatever environment it is sent."""
        sent = self._channel.get_environment_bytes()
        return len(sent) > 200 or sum(len(k) + len(v) for k, v in sent.items()) > MOST_ENVIRONMENT

    @property
    def environment(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        names = (b"COLORTERM", b"NO_COLOR")
        variables = {
            name.decode(): sent[name].decode(errors="replace") for name in names if name in sent
        }
        return {**variables, "TERM": self._term or ""}

    def draw(self, text: str) -> None:
        if self._stalls:
            self._owes_frame = True
            self._owes_bell |= text == "\a"
        elif not self._ended:
            self._send(text)

    def end(self, words: str = "", *, status: int = 0) -> None:
        """Give the terminal back as it was, with some last words."""
        if self._ended:
            return
        self._ended = True
        if self._on_screen:
            self._send(LEAVE)
        if words:
            with suppress(OSError):
                self._channel.write_stderr(f"{words}\r\n".encode())
        self._channel.exit(status)
        self._connection.close_soon()
        if self.app:
            self.app.post_from_outside(HangUp())

    def _send(self, text: str) -> None:
        with suppress(OSError):  # the channel has closed
            self._channel.write(text.encode(errors="replace"))

    async def _play(self) -> None:
        try:
            openings = self._sessions.openings(self._connection.network)
            while not (self._ended or openings.try_spend()):
                await asyncio.sleep(0.1)
            if not self._ended:
                await self._take_over(self._connection.member().id)
        except FileError as error:
            log.error("%s", error)
            self.end(f"error: the server could not use its files: {error.cause}", status=1)
        except GameError as error:
            self.end(f"error: {error}", status=1)
        except Exception:
            log.exception("%s: a connection failed", self._connection.address)
            self.end(CRASHED, status=1)
        finally:
            self.end()
            self.finished.set()

    async def _take_over(self, member: str) -> None:
        sessions = self._sessions.by_member
        older, sessions[member] = sessions.get(member), self
        try:
            if older:
                older.end(TAKEN_OVER)
                await older.finished.wait()
            if not self._ended:
                await self._run_app(member)
        finally:
            if sessions.get(member) is self:
                del sessions[member]

    async def _run_app(self, member: str) -> None:
        lobby, address = self._sessions.lobby, self._connection.address
        self.app = app = ServedApp(lobby, member, self, self.environment, self._connection.new_code)
        self.keyboard.resize(*self._size)
        self._on_screen = True
        self._send(ENTER)
        lobby.arrive(member, app)
        log.info("%s: %s connected", address, lobby.members.name(member))
        try:
            await app.run_async(size=self.keyboard.size)
        finally:
            self.app = None
            app.close_games()
            if app.failure:  # what failed might fail again, so the way back in is the lobby
                lobby.go_to(member, LOBBY)
            lobby.depart(member)
            self._sessions.free_closed_app()
            log.info("%s: %s left", address, lobby.members.name(member))
        if app.failure:
            raise app.failure
        self.end(app.farewell)
