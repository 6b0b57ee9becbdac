"""The server: it listens for connections, and shuts down with every game saved."""

import asyncio
import os
from collections.abc import Sequence
from pathlib import Path

import asyncssh

from engine.errors import Refused
from saves import files
from saves.errors import FileError
from saves.library import Library
from saves.server.store import ServerStore
from tui.control.lobby.bot_pool import BotPool
from tui.control.lobby.event_hook import EventHook, find_program
from tui.control.lobby.games import log
from tui.control.lobby.lobby import Lobby
from tui.ssh.admin_socket import AdminSocket
from tui.ssh.commands import Commands
from tui.ssh.connection import Connection, Connections
from tui.ssh.host_tools import HostTools
from tui.ssh.key_list import KeyList
from tui.ssh.sessions import Sessions
from tui.ssh.uploads import CardSources

COMPUTER_PAUSE = 0.1
SECONDS_TO_STOP = 3
SECONDS_BETWEEN_CHECKS = 0.5
SECONDS_BETWEEN_REDRAWS = 60
STOPPING = "The server is shutting down."
COMPRESSION = ("zlib@openssh.com", "none")
"""Only the kind that begins after logging in."""


def _new_host_key() -> str:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode()


class Server:
    def __init__(
        self,
        folder: Path,
        library: Library,
        authorized_keys: Path | None = None,
        *,
        packs: Sequence[Path] = (),
        on_event: str | None = None,
    ) -> None:
        """Without `authorized_keys` it is open: to any key, and to guests.

        The library is from the data folder that `folder` is in, and from `packs`.
        """
        program = None if on_event is None else find_program(on_event)
        self.keys = KeyList(authorized_keys) if authorized_keys else None
        self.store = ServerStore(folder)
        try:
            self.limits = self.store.limits()
            self.host_key = self._read_host_key()
            self.lobby = Lobby(self.store, library, self.limits, BotPool(COMPUTER_PAUSE))
        except BaseException:
            self.store.close()
            raise
        sources = CardSources(folder.parent.absolute(), [pack.absolute() for pack in packs])
        self.connections = Connections(self.limits)
        self.sessions = Sessions(self.lobby, Commands(self.lobby, sources))
        tools = HostTools(self.lobby, self.connections, sources.load)
        self._admin = AdminSocket(folder.absolute(), tools.answer)
        self._hook = EventHook(program, self.lobby) if program else None
        if self._hook:
            self.lobby.listeners.append(self._hook.tell)
        self.port = 0
        self._listener: asyncssh.SSHAcceptor | None = None
        self._chores: list[asyncio.Task[None]] = []

    async def start(self, host: str, port: int) -> None:
        if os.path.expanduser("~") == "~":  # a service may have no home, and asyncssh needs one
            os.environ["HOME"] = str(self.store.folder)
        try:
            self._listener = await asyncssh.listen(
                host, port, server_factory=self.new_connection, config=None,
                server_host_keys=[self.host_key], server_version="anima-tactics",
                encoding=None, line_editor=False, agent_forwarding=False, x11_forwarding=False,
                gss_host=None, compression_algs=COMPRESSION, password_auth=False, login_timeout=0,
                keepalive_interval=30, keepalive_count_max=4,
            )  # fmt: skip
        except (OSError, UnicodeError) as error:
            cause = _listening_fault(error)
            raise Refused(f"cannot listen on {host} port {port}: {cause}") from None
        self.port = self._listener.get_port()
        self.lobby.open()
        await self._admin.open()
        chores = self._dismiss_the_unwelcome(), self._keep_ages_current()
        self._chores = [asyncio.create_task(chore) for chore in chores]

    async def stop(self) -> bool:
        """Whether every game is saved."""
        if self._listener:
            self._listener.close()
        for chore in self._chores:
            chore.cancel()
        self._admin.close()
        lost_before = self.sessions.lost_solo_games
        await self.sessions.end_all(STOPPING, SECONDS_TO_STOP)
        runners = dict(self.lobby.games.running)
        self.lobby.close()
        self.connections.abort_all()
        for pool in (self.lobby.bot_pool, self.sessions.commands.pool):
            pool.shutdown(wait=False, cancel_futures=True)
        self.store.close()
        if self._hook:
            await self._hook.close(SECONDS_TO_STOP)
        unsaved = {number: r.save_error for number, r in runners.items() if r.save_error}
        for number, reason in unsaved.items():
            log.error("table %d is NOT SAVED: %s", number, reason)
        return not unsaved and self.sessions.lost_solo_games == lost_before

    def new_connection(self) -> Connection:
        return Connection(self.connections, self.sessions, self.keys)

    async def _dismiss_the_unwelcome(self) -> None:
        """It takes two checks in a row, since an editor may empty the key list as it writes it."""
        before: dict[Connection, str] = {}
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
            if self.keys:
                self.keys.reload()
            now = {c: why for c in self.connections.admitted if (why := c.why_unwelcome())}
            for connection in now.keys() & before.keys():
                connection.dismiss(now[connection])
            before = now

    async def _keep_ages_current(self) -> None:
        """Of chat and clocks. A screen's own timer would keep its closed app in memory as long."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_REDRAWS)
            self.lobby.announce(*(n for n, table in self.lobby.tables.items() if not table.started))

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
