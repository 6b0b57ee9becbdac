"""The server: it listens for connections, and shuts down with every game saved."""

import os
from pathlib import Path

import asyncssh

from engine.errors import Refused
from saves import files
from saves.errors import FileError
from saves.library import Library
from saves.server.store import ServerStore
from tui.control.lobby.bot_pool import BotPool
from tui.control.lobby.lobby import Lobby
from tui.ssh.admission import KeyList
from tui.ssh.connection import Connection, Connections
from tui.ssh.session import Sessions

COMPUTER_PAUSE = 0.1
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
        self.connections, self.sessions = Connections(self.limits), Sessions(self.lobby)
        self.port = 0
        self._listener: asyncssh.SSHAcceptor | None = None

    async def start(self, host: str, port: int) -> None:
        try:
            self._listener = await asyncssh.listen(
                host, port, server_factory=self.new_connection, config=None,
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
        await self.sessions.end_all(STOPPING, SECONDS_TO_STOP)
        self.lobby.close()
        self.connections.abort_all()
        self.lobby.bot_pool.shutdown(wait=False, cancel_futures=True)
        self.store.close()

    def new_connection(self) -> Connection:
        return Connection(self.connections, self.sessions, self.keys)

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
