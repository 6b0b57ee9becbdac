"""The socket in the server's folder through which `anima admin` reaches the running server.

A request and its answer are each one line of JSON.
"""

import asyncio
import json
import logging
import os
import socket
import struct
from collections.abc import Awaitable, Callable
from contextlib import chdir, closing, suppress
from pathlib import Path
from typing import Any

from engine.errors import GameError, Refused
from saves.files import reason

Json = dict[str, Any]
SOCKET_NAME = "admin.socket"
SECONDS_TO_ANSWER = 60
LONGEST_REQUEST = 60_000
_NOT_THE_OWNER = "only the user who owns the server's folder may use `anima admin`"
log = logging.getLogger("anima.server")


def ask_server(folder: Path, request: Json) -> Json:
    """Raises GameError when the server is not there, or refuses."""
    if not hasattr(socket, "AF_UNIX"):
        raise Refused("`anima admin` needs Unix sockets, which this system lacks")
    if len(line := f"{json.dumps(request)}\n".encode()) > LONGEST_REQUEST:
        raise Refused(f"a request has at most {LONGEST_REQUEST:,} characters")
    try:
        if folder.stat().st_uid != os.geteuid():
            raise Refused(_NOT_THE_OWNER)
        with socket.socket(socket.AF_UNIX) as client:
            client.settimeout(SECONDS_TO_ANSWER)
            _within(folder, client.connect)
            client.sendall(line)
            with client.makefile("rb") as stream:
                answer: Json = json.loads(stream.readline())
    except PermissionError:
        raise Refused(_NOT_THE_OWNER) from None
    except (FileNotFoundError, ConnectionRefusedError):
        raise Refused(f"no server is running in {folder}; is ANIMA_HOME the server's?") from None
    except (OSError, ValueError):
        raise Refused("the server did not answer") from None
    if "error" in answer:
        raise Refused(answer["error"])
    return answer


class AdminSocket:
    def __init__(self, folder: Path, answer: Callable[[Json], Awaitable[Json]]) -> None:
        self._folder, self._answer = folder, answer
        self._listener: asyncio.Server | None = None

    async def open(self) -> None:
        """The server holds the folder's lock, so a socket that is there is a dead server's."""
        if not hasattr(socket, "AF_UNIX"):
            return
        path, listening = self._folder / SOCKET_NAME, socket.socket(socket.AF_UNIX)
        try:
            path.unlink(missing_ok=True)
            _within(self._folder, listening.bind)
            path.chmod(0o600)
        except OSError as error:
            listening.close()
            log.warning("%s: %s; `anima admin` will not work", path, reason(error))
        else:
            self._listener = await asyncio.start_unix_server(self._serve, sock=listening)

    def close(self) -> None:
        if self._listener:
            self._listener.close()
            with suppress(OSError):
                (self._folder / SOCKET_NAME).unlink()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            try:
                request = json.loads(await asyncio.wait_for(reader.readline(), SECONDS_TO_ANSWER))
                if _user_at(writer.get_extra_info("socket")) not in (None, self._owner()):
                    raise Refused(_NOT_THE_OWNER)
                answer = await self._answer(request)
            except GameError as error:
                answer = {"error": str(error)}
            except (json.JSONDecodeError, TimeoutError):
                answer = {"error": "a request is one line of JSON"}
            except Exception:
                log.exception("a request of the host's failed")
                answer = {"error": "something went wrong; the server's log says what"}
            writer.write(f"{json.dumps(answer)}\n".encode())
            await writer.drain()

    def _owner(self) -> int:
        return self._folder.stat().st_uid


def _user_at(peer: socket.socket) -> int | None:
    """None where the system does not say. The folder's permissions keep others out there."""
    if not hasattr(socket, "SO_PEERCRED"):
        return None
    credentials = peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, struct.calcsize("iII"))
    return int(struct.unpack("iII", credentials)[1])


def _within(folder: Path, use: Callable[[str], None]) -> None:
    """A socket's path has at most about 100 bytes, so a long one is used from its folder."""
    if len(os.fsencode(path := folder / SOCKET_NAME)) < 100:
        return use(str(path))
    with chdir(folder):
        return use(SOCKET_NAME)
