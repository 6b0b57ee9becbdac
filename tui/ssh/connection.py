"""One client's connection: whether there is room for it, who it is, and what it may ask for.

What is not allowed here is refused by asyncssh: forwarding of every kind, and SFTP.
"""

import asyncio
from typing import NamedTuple

import asyncssh
from asyncssh.auth import KbdIntChallenge, KbdIntResponse
from msgspec.structs import replace

from engine.errors import Refused
from engine.text import printable
from saves.server.records import Limits, Member
from tui.control.lobby.games import log
from tui.control.lobby.rate_limiter import RateLimiter
from tui.ssh import private
from tui.ssh.addresses import RecentAddresses
from tui.ssh.admission import network_of
from tui.ssh.channel import Channel
from tui.ssh.key_list import KeyList
from tui.ssh.key_login import KeyLogin, admit
from tui.ssh.sessions import Sessions

BYTES_A_SECOND = 16_000
BYTES_AT_ONCE = 200_000
WINDOW = 128_000
"""What a client may send unasked: less than would get it cut off before its command is read."""
PASSCODE_TRIES = 3
MOST_KEYS_LOGGED = 6
SECONDS_TO_REFUSE = 10
SECONDS_TO_HANG_UP = 2
MOST_BEING_REFUSED = 50
SPARE_FILES = MOST_BEING_REFUSED + 40
BANNED = "the host has banned you from this server"
_GUEST_WELCOME = "You have no SSH key, so you will play as a guest."
_GUEST_PROMPT = "Passcode from your last visit, or just Enter if you are new: "


class Identity(NamedTuple):
    """A key, or a returning guest's id and passcode; with neither, a new guest."""

    login: KeyLogin | None = None
    guest: str = ""
    passcode: str = ""
    offer: asyncssh.SSHKey | asyncssh.SSHCertificate | None = None
    """The key or certificate as it was shown, so that it can be judged again."""


class Connections:
    """All of a server's connections, counted against its limits."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.admitted: set[Connection] = set()
        self.refused: set[Connection] = set()
        """Those beyond the limits, kept only until they can be told why."""
        self.addresses = RecentAddresses()

    def fit_within(self, open_files: int) -> None:
        """Lower the limit, so that one too many is told so. Two players' game holds a file too."""
        most = max(2, (open_files - SPARE_FILES) * 2 // 3)
        if most < self.limits.connections:
            log.warning("`ulimit -n` is %d, which allows only %d connections", open_files, most)
            self.limits = replace(self.limits, connections=most)

    def why_no_room(self, network: str) -> str | None:
        if len(self.admitted) >= (most := self.limits.connections):
            return f"the server is full: its limit is {most} connections"
        most = self.limits.connections_per_address
        if sum(other.network == network for other in self.admitted) >= most:
            return f"too many connections from your address: the limit is {most}"
        return None

    def of_member(self, member: str) -> list["Connection"]:
        return [connection for connection in self.admitted if connection.member_id == member]

    def abort_all(self) -> None:
        for connection in (*self.admitted, *self.refused):
            connection.abort()


class Connection(asyncssh.SSHServer):
    def __init__(self, connections: Connections, sessions: Sessions, keys: KeyList | None) -> None:
        self._connections, self._sessions, self._keys = connections, sessions, keys
        self._members = sessions.lobby.members
        self.channel: Channel | None = None
        self.address = self.network = self.name = self.new_code = self.member_id = self.key = ""
        self._refusal: str | None = None
        self._claimed = Identity()
        self._proven: Identity | None = None
        self._tries = self._upload_left = 0
        self._explained = self._dismissed = False
        self._intake = RateLimiter(BYTES_A_SECOND, BYTES_AT_ONCE)
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_new_guest(self) -> bool:
        return not (self.key or self.member_id)

    def member(self) -> Member:
        """Once it has logged in. Raises GameError when it cannot be enrolled."""
        is_new = not (self._members.holder_of(self.key) if self.key else self.member_id)
        if self.key:
            member = self._members.with_key(self.key, self.name)
            self._members.note_use(member.id, self.key)
        elif self.member_id:
            member = self._members.with_id(self.member_id)
        else:
            member, self.new_code = self._members.new_guest(self.name)
        if member.banned:
            raise Refused(BANNED)
        self.member_id, addresses = member.id, self._connections.addresses
        if (
            is_new
            and not self._keys
            and (old := addresses.silenced_at(self.network, self._members))
        ):
            self._members.change(member.id, muted=True)
            log.info("%s: %s begins muted, as %s was there", self.address, member.name, old.name)
        addresses.note(member.id, self.network)
        return member

    def replace_code(self) -> str:
        self.new_code = self._members.replace_code(self.member_id)
        return self.new_code

    def why_unwelcome(self) -> str | None:
        """Why somebody who has logged in could not do so now."""
        if not self._proven or self._dismissed:
            return None
        login, offer = self._proven.login, self._proven.offer
        if login and offer and self._keys:
            try:
                now = admit(offer, self.name, self.address, self._keys)
            except Refused:
                return "the host's list no longer admits your key"
            if (login.terminal and not now.terminal) or now.command not in (None, login.command):
                return "the host has restricted what your key may do"
        if not self.member_id:
            return None
        if not self.key:
            current = self._members.has_code(self.member_id, self.new_code or self._proven.passcode)
            return None if current else "your passcode has been replaced"
        holder = self._members.holder_of(self.key)
        if holder is None or holder.id != self.member_id:
            return "this key has been removed from your player"
        return None

    def dismiss(self, reason: str) -> None:
        """Disconnect a client, giving its terminal back first."""
        log.info("%s: %s is disconnected: %s", self.address, self._who(), reason)
        self._dismissed = True
        self._members.withdraw_link_code(self.member_id)
        if self.channel and not self.channel.ended:
            self.channel.end(f"Disconnected: {reason}.", status=1)
        else:
            self._conn.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def cut_off(self, reason: str) -> None:
        what = "is disconnected" if self._proven else "is refused"
        log.info("%s: %s %s: %s", self.address, self._who(), what, reason)
        self._explained = True
        self._conn.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def cancel_timeout(self) -> None:
        if self._timer:
            self._timer.cancel()

    def allow_upload(self, size: int) -> None:
        self._upload_left = size

    def abort(self) -> None:
        self._conn.abort()

    def _who(self) -> str:
        return self._members.name(self.member_id) if self.member_id else f'"{self.name[:40]}"'

    def _cut_off_in(self, seconds: float, reason: str) -> None:
        self.cancel_timeout()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.cut_off, reason)

    def _allow_time_for(self, what: str) -> None:
        seconds = self._connections.limits.login_seconds
        self._cut_off_in(seconds, f"{what} took over the limit of {seconds} seconds")

    def _may_receive(self, size: int) -> bool:
        allowed = min(size, self._upload_left)
        self._upload_left -= allowed
        if self.channel and self.channel.has_too_many_variables():
            self.cut_off("too many environment variables")
            return False
        if self._intake.try_spend(size - allowed):
            return True
        flood = f"too much input: the limit is {BYTES_A_SECOND // 1000} KB a second"
        if self.channel:
            self.channel.end(flood, status=1)
        self.cut_off(flood)
        return False

    def _stall(self, stalled: bool) -> None:
        if self.channel:
            self.channel.stall("socket", stalled)

    def _check_key(self, data: bytes, signed: bytes, signature: bytes) -> bool:
        """With nothing signed, the client only asks whether the key would do."""
        if (offer := private.decode_offer(data)) is None:
            return self._refuse_key("its key", "its type, or a certificate's option, is unknown")
        key = offer if isinstance(offer, asyncssh.SSHKey) else offer.key
        if self._keys:
            self._keys.reload()
        try:
            login = admit(offer, self.name, self.address, self._keys)
        except Refused as reason:
            return self._refuse_key(key.get_fingerprint(), str(reason))
        if not signed:
            return True
        if not login.is_proved_by(signed, signature):
            problem = "its signature is wrong, or lacks a touch or a PIN"
            return self._refuse_key(key.get_fingerprint(), problem)
        holder = self._members.holder_of(key.get_fingerprint())
        return self._claim(Identity(login, offer=offer), holder)

    def _refuse_key(self, key: str, reason: str) -> bool:
        if self._keys and not self._tries:
            self._conn.send_auth_banner("This server lets in only the keys on its host's list.\n")
        self._tries, self._explained = self._tries + bool(self._keys), bool(self._keys)
        if self._keys and self._tries <= MOST_KEYS_LOGGED:
            log.info("%s: %s is refused with %s: %s", self.address, self._who(), key, reason)
        return False

    def _claim(self, identity: Identity, member: Member | None) -> bool:
        if member and member.banned:
            self.name = member.name
            self.cut_off(BANNED)
            return False
        self._claimed = identity
        return True

    def _begin_session(self, channel: Channel) -> None:
        login = self._proven.login if self._proven else None
        command = login.command if login and login.command is not None else channel.command
        channel.on_end.append(lambda: self._after_session(command))
        if self._keys:
            self._keys.reload()
        if reason := self.why_unwelcome():
            return self.dismiss(reason)
        self._allow_time_for("the command")
        return self._sessions.start(self, channel, command)

    def _after_session(self, command: str | None) -> None:
        """A client that has read its last words hangs up by itself; a stalled one does not.

        After a command it has longer, to read a long answer or to send another command.
        """
        self._upload_left = min(self._upload_left, 2 * WINDOW)  # what may still be on its way
        self.cancel_timeout()
        seconds = self._connections.limits.login_seconds
        if command is None or self._dismissed:
            seconds = SECONDS_TO_HANG_UP
        if self in self._connections.admitted:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.abort)

    # The rest is what asyncssh calls.

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._conn, connections = conn, self._connections
        self.address = (conn.get_extra_info("peername") or ("0.0.0.0",))[0]
        self.network = network_of(self.address)
        self._refusal = connections.why_no_room(self.network)
        if not self._refusal:
            connections.admitted.add(self)
            self._allow_time_for("logging in")
        elif len(connections.refused) < MOST_BEING_REFUSED:
            connections.refused.add(self)
            self._cut_off_in(SECONDS_TO_REFUSE, self._refusal)
        else:
            return conn.abort()
        private.accept_any_login_name(conn)
        private.check_keys_with(conn, self._check_key)
        private.send_no_empty_packets(conn)
        return private.watch_traffic(conn, self._may_receive, self._stall)

    def connection_lost(self, exc: Exception | None) -> None:
        self.cancel_timeout()
        self._connections.admitted.discard(self)
        self._connections.refused.discard(self)
        self.channel = None
        private.free_compression(self._conn)
        if self.member_id:
            self._connections.addresses.note(self.member_id, self.network)
        if self._explained and not self._proven:
            return
        if isinstance(exc, asyncssh.CompressionError | asyncssh.IllegalUserName):
            log.info("%s: %s is disconnected: %s", self.address, self._who(), printable(exc.reason))
        elif self.name and not self._proven:
            lacking = "no key" if self._keys else "neither a key nor a passcode"
            log.info("%s: %s is refused: it showed %s", self.address, self._who(), lacking)

    def begin_auth(self, username: str) -> bool:
        self.name = printable(username)
        if self._refusal:
            self.cut_off(self._refusal)
        return True

    def auth_completed(self) -> None:
        """Settled once: nothing offered afterwards changes who this is."""
        if self._proven is None:
            login, self.member_id, *_ = self._proven = self._claimed
            if login:
                self.key = login.credential.key.get_fingerprint()
                holder = self._members.holder_of(self.key)
                self.member_id = holder.id if holder else ""

    def public_key_auth_supported(self) -> bool:
        return not self._refusal

    def kbdint_auth_supported(self) -> bool:
        return not self._refusal and self._keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> KbdIntChallenge:
        return "", _GUEST_WELCOME, "en", [(_GUEST_PROMPT, False)]

    def validate_kbdint_response(self, username: str, responses: KbdIntResponse) -> KbdIntChallenge:
        typed = "".join(responses).strip()
        guest = self._members.with_code(typed) if typed else None
        if guest or not typed:
            return self._claim(Identity(None, guest.id if guest else "", typed), guest)
        self._tries += 1
        if self._tries >= PASSCODE_TRIES:
            self.cut_off("no guest has that passcode")
            return False
        return "", "No guest has that passcode.", "en", [(_GUEST_PROMPT, False)]

    def session_requested(self) -> tuple[asyncssh.SSHServerChannel[bytes], Channel]:
        if self._dismissed or (self.channel and (self.channel.unsent or not self.channel.ended)):
            prohibited = asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED
            raise asyncssh.ChannelOpenError(prohibited, "a connection has one screen at a time")
        login = self._proven.login if self._proven else None
        channel = self._conn.create_server_channel(encoding=None, window=WINDOW)
        terminal = login.terminal if login else True
        self.channel = Channel(channel, self._begin_session, may_have_terminal=terminal)
        return channel, self.channel
