"""The host's `--on-event` program, which is told when a game starts, ends or waits for somebody."""

import asyncio
import json
import os
import shutil
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import deque
from contextlib import suppress
from contextvars import Context
from datetime import UTC, datetime

from engine.errors import Refused
from saves.files import reason
from saves.server.records import GameTable
from tui.control.lobby.games import log
from tui.control.lobby.lobby import Lobby

SECONDS_TO_RUN = 30.0
SECONDS_AHEAD = 1.0
"""How long an event waits for the one before it, so that a quick program gets them in order."""
MOST_RUNNING = 8
MOST_WAITING = 1000


def find_program(name: str) -> str:
    """The program's full path. Raises Refused."""
    if found := shutil.which(name) or shutil.which(os.path.join(os.curdir, name)):
        return os.path.abspath(found)
    if os.path.isfile(name):
        raise Refused(f"--on-event: {name} may not be run: `chmod +x` it")
    hint = "; it takes no arguments, so put them in a script" if " " in name else ""
    raise Refused(f"--on-event: there is no program called {name}{hint}")


class EventHook:
    """Runs the program once for each event. No game ever waits for it."""

    def __init__(self, program: str, lobby: Lobby) -> None:
        self._program, self._lobby = program, lobby
        self._waiting: deque[bytes] = deque()
        self._running: set[asyncio.Task[None]] = set()
        self._starter: asyncio.Task[None] | None = None

    def tell(self, kind: str, table: GameTable, member: str) -> None:
        if len(self._waiting) >= MOST_WAITING:
            return log.warning("--on-event is %d events behind: one is dropped", MOST_WAITING)
        self._waiting.append(f"{json.dumps(self._event(kind, table, member))}\n".encode())
        if self._starter is None or self._starter.done():
            self._starter = asyncio.create_task(self._start_each(), context=Context())
        return None

    async def close(self, seconds_to_wait: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds_to_wait):
                if self._starter:
                    await self._starter
                await asyncio.gather(*self._running)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _event(self, kind: str, table: GameTable, member: str) -> dict[str, object]:
        lobby = self._lobby
        return {
            "event": kind,
            "time": datetime.now(UTC).isoformat(timespec="seconds"),
            "table": table.number,
            "name": table.terms.name,
            "invited": bool(table.code),
            "players": [lobby.sitter(chair) for chair in table.chairs],
            "player": lobby.members.name(member) if member else None,
            "player_id": member or None,
            "result": table.result or None,
        }

    async def _start_each(self) -> None:
        while self._waiting:
            if len(self._running) >= MOST_RUNNING:
                await asyncio.wait(self._running, return_when=asyncio.FIRST_COMPLETED)
            task = asyncio.create_task(self._run(self._waiting.popleft()))
            self._running.add(task)
            task.add_done_callback(self._running.discard)
            await asyncio.wait([task], timeout=SECONDS_AHEAD)

    async def _run(self, event: bytes) -> None:
        try:
            process = await asyncio.create_subprocess_exec(
                self._program, stdin=PIPE, stdout=DEVNULL, start_new_session=True
            )
        except OSError as error:
            return log.warning("--on-event: %s cannot be run: %s", self._program, reason(error))
        try:
            async with asyncio.timeout(SECONDS_TO_RUN):
                await process.communicate(event)
            if process.returncode:
                log.warning("--on-event: the program ended with status %d", process.returncode)
        except TimeoutError:
            log.warning("--on-event: the program is stopped after %g seconds", SECONDS_TO_RUN)
        finally:
            await _stop(process)
        return None


async def _stop(process: Process) -> None:
    """With whatever it started, if it is still running."""
    if process.returncode is None:
        with suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
