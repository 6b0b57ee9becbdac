"""One client's connection: whether there is room for it, who it is, and what it may ask for.

What is not allowed here is refused by asyncssh: forwarding of every kind, and SFTP.
"""

import asyncio
from typing import NamedTuple

import asyncssh
from asyncssh.auth import KbdIntChallenge, KbdIntResponse

from engine.text import printable
from saves.server.records import Limits, Member
from tui.control.lobby.games import log
from tui.control.lobby.rate_limiter import RateLimiter
from tui.ssh.admission import KeyList, network_of
from tui.ssh.session import Sessions, TerminalSession

BYTES_A_SECOND = 16_000
BYTES_AT_ONCE = 200_000
PASSCODE_TRIES = 3
SECONDS_TO_REFUSE = 10
MOST_BEING_REFUSED = 50
_GUEST_WELCOME = "You have no SSH key, so you will play as a guest."
_GUEST_PROMPT = "Passcode from your last visit, or just Enter if you are new: "


class Identity(NamedTuple):
    """A key's fingerprint, or a returning guest's id; with neither, a new guest."""

    key: str = ""
    guest: str = ""


class Connections:
    """All of a server's connections, counted against its limits."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.admitted: set[Connection] = set()
        self.refused: set[Connection] = set()
        """Those beyond the limits, kept only until they can be told why."""

    def why_no_room(self, network: str) -> str | None:
        if len(self.admitted) >= (most := self.limits.connections):
            return f"the server is full: its limit is {most} connections"
        most = self.limits.connections_per_address
        if sum(other.network == network for other in self.admitted) >= most:
            return f"too many connections from your address: the limit is {most}"
        return None

    def abort_all(self) -> None:
        for connection in (*self.admitted, *self.refused):
            connection.abort()


class Connection(asyncssh.SSHServer):
    def __init__(self, connections: Connections, sessions: Sessions, keys: KeyList | None) -> None:
        self._connections, self._sessions, self._keys = connections, sessions, keys
        self.session: TerminalSession | None = None
        self.address = self.network = self.name = ""
        self.new_code = ""
        """A new guest's passcode, to be shown once."""
        self._refusal: str | None = None
        self._claimed = Identity()
        self._proven: Identity | None = None
        self._tries = 0
        self._intake = RateLimiter(BYTES_A_SECOND, BYTES_AT_ONCE)
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._conn, connections = conn, self._connections
        self.address = (conn.get_extra_info("peername") or ("0.0.0.0",))[0]
        self.network = network_of(self.address)
        self._refusal = connections.why_no_room(self.network)
        if not self._refusal:
            connections.admitted.add(self)
            seconds = connections.limits.login_seconds
            self._cut_off_in(seconds, f"logging in took over the limit of {seconds} seconds")
        elif len(connections.refused) < MOST_BEING_REFUSED:
            connections.refused.add(self)
            self._cut_off_in(SECONDS_TO_REFUSE, self._refusal)
        else:
            return conn.abort()
        return self._meter_traffic(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        self.cancel_timeout()
        self._connections.admitted.discard(self)
        self._connections.refused.discard(self)
        self.session = None

    def cancel_timeout(self) -> None:
        if self._timer:
            self._timer.cancel()

    def cut_off(self, reason: str) -> None:
        log.info("%s: disconnected: %s", self.address, reason)
        self._conn.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def close_soon(self) -> None:
        """A client that has read its last words hangs up by itself; a stalled one does not."""
        self.cancel_timeout()
        self._timer = asyncio.get_running_loop().call_later(2, self._conn.abort)

    def abort(self) -> None:
        self._conn.abort()

    def member(self) -> Member:
        """Once it has logging_file_errors in. Raises GameError when it cannot be enrolled."""
        members, who = self._sessions.lobby.members, self._proven
        assert who is not None
        if who.key:
            return members.with_key(who.key, self.name)
        if who.guest:
            return members.with_id(who.guest)
        guest, self.new_code = members.new_guest(self.name)
        return guest

    def begin_auth(self, username: str) -> bool:
        self.name = printable(username)
        if self._refusal:
            self.cut_off(self._refusal)
        return True

    def auth_completed(self) -> None:
        """Settled once: nothing offered afterwards changes who this is."""
        if self._proven is None:
            self._proven = self._claimed

    def public_key_auth_supported(self) -> bool:
        return not self._refusal

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """A key may be offered without proof. The one that logs in is always the last offered."""
        keys = self._keys
        if keys and not keys.admits(key, self.address):
            if not self._tries:
                self._tries = 1
                self._conn.send_auth_banner(
                    "This server lets in only the keys on its host's list.\n"
                )
            return False
        self._claimed = Identity(key=key.get_fingerprint())
        return True

    def kbdint_auth_supported(self) -> bool:
        return not self._refusal and self._keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> KbdIntChallenge:
        return "", _GUEST_WELCOME, "en", [(_GUEST_PROMPT, False)]

    def validate_kbdint_response(self, username: str, responses: KbdIntResponse) -> KbdIntChallenge:
        typed = "".join(responses).strip()
        guest = self._sessions.lobby.members.with_code(typed) if typed else None
        if guest or not typed:
            self._claimed = Identity(guest=guest.id if guest else "")
            return True
        self._tries += 1
        if self._tries >= PASSCODE_TRIES:
            self.cut_off("no guest has that passcode")
            return False
        return "", "No guest has that passcode.", "en", [(_GUEST_PROMPT, False)]

    def session_requested(self) -> tuple[asyncssh.SSHServerChannel[bytes], TerminalSession]:
        if self.session:
            prohibited = asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED
            raise asyncssh.ChannelOpenError(prohibited, "a connection has one screen")
        channel = self._conn.create_server_channel(encoding=None)
        self.session = TerminalSession(self, self._sessions, channel)
        return channel, self.session

    def _cut_off_in(self, seconds: float, reason: str) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self.cut_off, reason)

    def _meter_traffic(self, conn: asyncssh.SSHServerConnection) -> None:
        """asyncssh neither limits input nor tells a session of a full socket, so wrap both."""
        receive = conn.data_received

        def metered(data: bytes) -> None:
            if not self._intake.try_spend(len(data)):
                flood = f"too much input: the limit is {BYTES_A_SECOND // 1000} KB a second"
                if self.session:
                    self.session.end(flood, status=1)
                return self.cut_off(flood)
            receive(data)
            if self.session and self.session.has_too_many_variables():
                self.cut_off("too many environment variables")
            return None

        def stall(stalled: bool) -> None:
            if self.session:
                self.session.stall("socket", stalled)

        vars(conn).update(
            data_received=metered,
            pause_writing=lambda: stall(True),
            resume_writing=lambda: stall(False),
        )
