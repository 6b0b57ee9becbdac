"""One client's connection: whether there is room for it, who it is, and what it may ask for.

What is not allowed here is refused by asyncssh: forwarding of every kind, and SFTP.
"""

import asyncio
from typing import TYPE_CHECKING, NamedTuple

import asyncssh
from asyncssh.auth import KbdIntChallenge, KbdIntResponse

from engine.text import printable
from saves.server.records import Member
from tui.control.lobby.games import log
from tui.control.lobby.rate_limiter import RateLimiter
from tui.ssh.admission import neighbourhood
from tui.ssh.session import TerminalSession

if TYPE_CHECKING:
    from tui.ssh.server import Server

BYTES_A_SECOND = 16_000
BYTES_AT_ONCE = 200_000
PASSCODE_TRIES = 3
SECONDS_TO_REFUSE = 10
_GUEST_WELCOME = "You have no SSH key, so you will play as a guest."
_GUEST_PROMPT = "Passcode from your last visit, or just Enter if you are new: "


class Claim(NamedTuple):
    """A key's fingerprint, or a returning guest's id; with neither, a new guest."""

    key: str = ""
    guest: str = ""


class Connection(asyncssh.SSHServer):
    def __init__(self, server: "Server") -> None:
        self.server = server
        self.session: TerminalSession | None = None
        self.address = self.neighbourhood = self.name = ""
        self.new_code = ""
        """A new guest's passcode, to be shown once."""
        self._refusal: str | None = None
        self._claimed = Claim()
        self._proven: Claim | None = None
        self._tries = 0
        self._intake = RateLimiter(BYTES_A_SECOND, BYTES_AT_ONCE)
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._conn, server = conn, self.server
        self.address = (conn.get_extra_info("peername") or ("0.0.0.0",))[0]
        self.neighbourhood = neighbourhood(self.address)
        self._refusal = server.why_no_room(self.neighbourhood)
        if not self._refusal:
            server.connections.add(self)
            seconds = server.limits.login_seconds
            self._cut_off_in(seconds, f"logging in took over the limit of {seconds} seconds")
        elif server.has_time_to_refuse():
            server.refusing.add(self)
            self._cut_off_in(SECONDS_TO_REFUSE, self._refusal)
        else:
            return conn.abort()
        return self._watch_the_wire(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        self.logged_in()
        self.server.connections.discard(self)
        self.server.refusing.discard(self)
        self.session = None

    def logged_in(self) -> None:
        if self._timer:
            self._timer.cancel()

    def cut_off(self, reason: str) -> None:
        log.info("%s: disconnected: %s", self.address, reason)
        self._conn.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def close_soon(self) -> None:
        """A client that has read its last words hangs up by itself; a stalled one does not."""
        self.logged_in()
        self._timer = asyncio.get_running_loop().call_later(2, self._conn.abort)

    def abort(self) -> None:
        self._conn.abort()

    def member(self) -> Member:
        """Once it has logged in. Raises GameError when it cannot be enrolled."""
        members, who = self.server.lobby.members, self._proven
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
        keys = self.server.keys
        if keys and not keys.admits(key, self.address):
            if not self._tries:
                self._tries = 1
                self._conn.send_auth_banner(
                    "This server lets in only the keys on its host's list.\n"
                )
            return False
        self._claimed = Claim(key=key.get_fingerprint())
        return True

    def kbdint_auth_supported(self) -> bool:
        return not self._refusal and self.server.keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> KbdIntChallenge:
        return "", _GUEST_WELCOME, "en", [(_GUEST_PROMPT, False)]

    def validate_kbdint_response(self, username: str, responses: KbdIntResponse) -> KbdIntChallenge:
        typed = "".join(responses).strip()
        guest = self.server.lobby.members.with_code(typed) if typed else None
        if guest or not typed:
            self._claimed = Claim(guest=guest.id if guest else "")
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
        self.session = TerminalSession(self, channel)
        return channel, self.session

    def _cut_off_in(self, seconds: float, reason: str) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self.cut_off, reason)

    def _watch_the_wire(self, conn: asyncssh.SSHServerConnection) -> None:
        """asyncssh neither meters packets nor heeds a full socket, so stand between the two."""
        receive = conn.data_received

        def metered(data: bytes) -> None:
            if not self._intake.grants(len(data)):
                flood = f"too much input: the limit is {BYTES_A_SECOND // 1000} KB a second"
                if self.session:
                    self.session.end(flood, status=1)
                return self.cut_off(flood)
            receive(data)
            if self.session and self.session.is_hoarding():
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
