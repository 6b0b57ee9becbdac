"""The lobby's chat. It is written in a thread, since a busy disk would hold up everybody's keys."""

import asyncio
from threading import Lock

from saves.server.records import Chat
from saves.server.store import ServerStore
from tui.control.lobby.chat import with_line
from tui.control.lobby.games import logging_file_errors


class LobbyChat:
    def __init__(self, store: ServerStore) -> None:
        self._store, self._writing = store, Lock()
        self.lines = self._written = store.chat().lines

    def add(self, name: str, text: str) -> None:
        self.lines = with_line(self.lines, name, text)
        asyncio.get_running_loop().run_in_executor(None, self.write)

    def write(self) -> None:
        with self._writing, logging_file_errors():
            if (lines := self.lines) is not self._written:
                self._written = lines  # even if it fails: a closed server must not try again
                self._store.write_chat(Chat(lines))
