"""A runner for a process that many players share."""

import asyncio
from concurrent.futures import Executor
from contextlib import suppress
from threading import Lock

from engine.model.commands import Command
from engine.play.match import DecidedBy, Match
from saves.errors import FileError
from saves.files import write_atomically
from saves.games import SaveFile
from tui.control.runner import Runner


class ServedRunner(Runner):
    """The computer's decisions are saved in a thread, so that nobody's keys wait for the disk.

    A decision is still on the disk before anybody is told of it.
    """

    def __init__(self, match: Match, save: SaveFile, bot_pool: Executor) -> None:
        self._file, self._write_lock = save, Lock()
        self._version, self._written = 1, 0
        self._saving: asyncio.Task[None] | None = None
        super().__init__(match, save)
        self.executor = bot_pool

    def submit(self, seat: int, number: int, command: Command, by: DecidedBy = "person") -> None:
        if by != "computer" or self.save_error:
            return super().submit(seat, number, command, by)
        self.match.submit(seat, number, command, by)
        self._version += 1
        self._saving = asyncio.create_task(self._save_and_tell())
        return None

    def save(self) -> None:
        with self._write_lock:
            if self._written < self._version:
                super().save()
                self._written = self._written if self.save_error else self._version

    def close(self) -> None:
        if self._saving:
            self._saving.cancel()
        self.save()
        super().close()
        self._written = self._version  # the lock is gone, so a late thread must not write

    def _changed(self) -> None:
        self._version += 1
        super()._changed()

    async def _save_and_tell(self) -> None:
        await asyncio.to_thread(self._write, self._version, self._file.text(self.match))
        super()._changed()  # it saves only if the thread could not, and then reports why

    def _write(self, version: int, text: str) -> None:
        with self._write_lock, suppress(FileError):
            if self._written < version:
                write_atomically(self._file.path, text, locked=True)
                self._written = version
