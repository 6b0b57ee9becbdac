"""The server: it listens, counts its connections, and shuts down in good order."""

import asyncio
import gc
import os
from collections.abc import Coroutine
from functools import lru_cache
from pathlib import Path
from typing import Any

import asyncssh

from engine.errors import Refused
from saves import files
from saves.errors import FileError
from saves.library import Library
from saves.server.store import ServerStore
from tui.control.lobby.bot_pool import BotPool
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.rate_limiter import RateLimiter
from tui.ssh.admission import KeyList
from tui.ssh.connection import Connection
from tui.ssh.session import TerminalSession
from tui.terminal.private import forget_closed_apps

COMPUTER_PAUSE = 0.1
OPENINGS_A_SECOND = 5
MOST_BEING_REFUSED = 50
CLOSED_APPS_KEPT = 10
SECONDS_TO_STOP = 3
STOPPING = "The server is shutting down. Your games are saved."


def _new_host_key() -> str:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode()


class Server:
    def __init__(self, folder: Path, library: Library, authorized_keys: Path | None = None) -> None:
        """Without `authorized_keys` it is open: to any key, and to guests."""
        self.keys = KeyList(authorized_keys) if authorized_keys else None
        self.store = ServerStore(folder)
        try:
            self.limits = self.store.limits()
            self.host_key = self._read_host_key()
            self.lobby = Lobby(self.store, library, self.limits, BotPool(COMPUTER_PAUSE))
        except BaseException:
            self.store.close()
            raise
        self.connections: set[Connection] = set()
        self.refusing: set[Connection] = set()
        """Those beyond the limits, kept only until they can be told why."""
        self.sessions: dict[str, TerminalSession] = {}
        self.openings = lru_cache(1024)(lambda address: RateLimiter(OPENINGS_A_SECOND, burst=30))
        """Opening an app is costly, so an address that does it over and over waits its turn."""
        self.port = 0
        self._listener: asyncssh.SSHAcceptor | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed_apps = 0

    async def start(self, host: str, port: int) -> None:
        try:
            self._listener = await asyncssh.listen(
                host, port, server_factory=lambda: Connection(self), config=None,
                server_host_keys=[self.host_key], server_version="anima-tactics",
                encoding=None, line_editor=False, agent_forwarding=False, x11_forwarding=False,
                gss_host=None, compression_algs=None, password_auth=False, login_timeout=0,
                keepalive_interval=30, keepalive_count_max=4,
            )  # fmt: skip
        except (OSError, UnicodeError) as error:
            cause = _listening_fault(error)
            raise Refused(f"cannot listen on {host} port {port}: {cause}") from None
        self.port = self._listener.get_port()
        self.lobby.open()

    async def stop(self) -> None:
        if self._listener:
            self._listener.close()
        for session in list(self.sessions.values()):
            session.end(STOPPING)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=SECONDS_TO_STOP)
        self.lobby.close()
        for connection in (*self.connections, *self.refusing):
            connection.abort()
        self.lobby.thinkers.shutdown(wait=False, cancel_futures=True)
        self.store.close()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def why_no_room(self, neighbourhood: str) -> str | None:
        limits = self.limits
        if len(self.connections) >= limits.connections:
            return f"the server is full: its limit is {limits.connections} connections"
        most = limits.connections_per_address
        if sum(other.neighbourhood == neighbourhood for other in self.connections) >= most:
            return f"too many connections from your address: the limit is {most}"
        return None

    def has_time_to_refuse(self) -> bool:
        return len(self.refusing) < MOST_BEING_REFUSED

    def tidy_up(self) -> None:
        """After an app has closed. Only a full collection frees one, and that pauses everybody."""
        forget_closed_apps()
        self._closed_apps += 1
        if self._closed_apps >= CLOSED_APPS_KEPT:
            self._closed_apps = 0
            asyncio.get_running_loop().call_later(0.1, gc.collect)

    def _read_host_key(self) -> asyncssh.SSHKey:
        try:
            return asyncssh.import_private_key(self.store.host_key(_new_host_key))
        except asyncssh.KeyImportError:
            problem = "this is not a private key without a passphrase; delete it to get a new one"
            raise FileError(self.store.host_key_path, problem) from None


def _listening_fault(error: Exception) -> str:
    if not isinstance(error, OSError):
        return "that is not an address"
    # asyncio's own wording differs between Python versions; a failed look-up has no such number.
    number = error.errno or 0
    return os.strerror(number).lower() if number > 0 else files.reason(error)
