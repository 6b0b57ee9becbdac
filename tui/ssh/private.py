"""All that reaches behind asyncssh's public interface. Each piece has a test with a real client."""

import zlib
from collections.abc import Callable
from typing import Any

import asyncssh.connection
import asyncssh.constants
from asyncssh import SSHCertificate, SSHKey, SSHServerConnection
from asyncssh.packet import SSHPacket
from asyncssh.public_key import decode_ssh_certificate, decode_ssh_public_key

LARGEST_INFLATED_PACKET = 64 * 1024


def accept_any_login_name(conn: SSHServerConnection) -> None:
    """asyncssh hangs up on an emoji, on Hebrew with a digit, and on bytes that are not UTF-8."""
    vars(asyncssh.connection)["saslprep"] = str
    handlers: dict[int, Any] = conn._packet_handlers
    kind = asyncssh.constants.MSG_USERAUTH_REQUEST

    def request(conn: SSHServerConnection, kind: int, number: int, packet: SSHPacket) -> Any:
        def name() -> bytes:  # the packet stays as it is, since the client has signed it
            del vars(packet)["get_string"]
            return _as_utf_8(packet.get_string())

        vars(packet)["get_string"] = name
        return handlers[kind](conn, kind, number, packet)

    vars(conn)["_packet_handlers"] = {**handlers, kind: request}


def _as_utf_8(name: bytes) -> bytes:
    """What is not UTF-8 is taken for Latin-1."""
    try:
        return name.decode().encode()
    except UnicodeDecodeError:
        return name.decode("latin-1").encode()


def decode_offer(data: bytes) -> SSHKey | SSHCertificate | None:
    """The key or certificate that a client offers, if it is one."""
    for decode in (decode_ssh_public_key, decode_ssh_certificate):
        try:
            return decode(data)
        except ValueError:
            continue
    return None


def check_keys_with(
    conn: SSHServerConnection, check: Callable[[bytes, bytes, bytes], bool]
) -> None:
    """`check` gets the offer, what should be signed (nothing for a mere query) and the signature.

    asyncssh's own callbacks see neither a certificate's key nor a security key's flags.
    """

    async def validate(username: str, offer: bytes, request: bytes, signature: bytes) -> bool:
        session: bytes = vars(conn)["_session_id"]
        signed = request and len(session).to_bytes(4) + session + request
        return check(offer, signed, signature)

    vars(conn)["validate_public_key"] = validate


def send_no_empty_packets(conn: SSHServerConnection) -> None:
    """asyncssh sends one before each real packet, which doubles the cost of a cursor move.

    They guard CBC ciphers, and the server offers none.
    """
    send = conn.send_packet

    def unless_empty(kind: int, *parts: bytes, **options: Any) -> None:
        if kind != asyncssh.constants.MSG_IGNORE:
            send(kind, *parts, **options)

    vars(conn)["send_packet"] = unless_empty


def watch_traffic(
    conn: SSHServerConnection, may_receive: Callable[[int], bool], stall: Callable[[bool], None]
) -> None:
    """asyncssh neither limits input nor tells a session of a full socket.

    `may_receive` is asked for the bytes that arrive, and again for what inflating adds to them.
    """
    receive, send_newkeys, fields = conn.data_received, conn.send_newkeys, vars(conn)

    def metered(data: bytes) -> None:
        if may_receive(len(data)):
            receive(data)

    def new_keys(*secrets: Any) -> None:
        send_newkeys(*secrets)
        if fields["_next_decompressor"]:
            fields["_next_decompressor"] = _BoundedInflater(may_receive)
        if fields["_compressor"] and not fields["_auth_complete"]:  # so it has not been used yet
            fields["_compressor"] = _Deflater()

    fields.update(
        data_received=metered,
        send_newkeys=new_keys,
        pause_writing=lambda: stall(True),
        resume_writing=lambda: stall(False),
    )


def free_compression(conn: SSHServerConnection) -> None:
    """A closed connection waits for a garbage collection, and these are most of its memory."""
    vars(conn).update(_compressor=None, _decompressor=None, _next_decompressor=None)


class _Deflater:
    """asyncssh's own takes 120 KB more for each player, and 4 bytes more for each packet."""

    def __init__(self) -> None:
        self._stream = zlib.compressobj(memLevel=4)

    def compress(self, data: bytes) -> bytes:
        return self._stream.compress(data) + self._stream.flush(zlib.Z_PARTIAL_FLUSH)


class _BoundedInflater:
    """asyncssh's own would inflate one packet to a thousand times its size."""

    def __init__(self, may_receive: Callable[[int], bool]) -> None:
        self._stream, self._may_receive = zlib.decompressobj(), may_receive

    def decompress(self, data: bytes) -> bytes | None:
        try:
            inflated = self._stream.decompress(data, LARGEST_INFLATED_PACKET + 1)
        except zlib.error:
            return None
        if len(inflated) > LARGEST_INFLATED_PACKET:
            raise asyncssh.CompressionError(
                f"a packet inflates to over the limit of {LARGEST_INFLATED_PACKET // 1024} KB"
            )
        if self._stream.eof:  # zlib would hoard all that follows
            return None
        return inflated if self._may_receive(max(0, len(inflated) - len(data))) else None
