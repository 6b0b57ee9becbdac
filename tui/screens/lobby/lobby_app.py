"""A connection's app, as the lobby's screens know it."""

import asyncio

from textual import events

from tui.control.lobby.lobby import Lobby
from tui.control.lobby.seating import Seating
from tui.widgets.base_app import BaseApp

_TURNS_FOR_A_KEY = 4
"""Of the event loop, from a key's arrival to its answer."""


async def let_keys_pass_after(event: events.Event) -> None:
    """Textual opens a screen in one go, in several costly steps. Others' keys fit between them."""
    if isinstance(event, events.Mount | events.Resize | events.ScreenResume):
        for _ in range(_TURNS_FOR_A_KEY):
            await asyncio.sleep(0)


class LobbyApp(BaseApp):
    lobby: Lobby
    member: str
    key: str
    """The fingerprint of the key that this connection logged in with. A guest has none."""
    seating: Seating

    def open_table(self, number: int) -> None:
        """To take a seat, to play or to watch. Raises GameError when that is not allowed."""
        raise NotImplementedError

    def rename(self, name: str) -> None:
        raise NotImplementedError

    def replace_code(self) -> str:
        """Give a guest a new passcode, and return it."""
        raise NotImplementedError
