"""A connection's app, as the lobby's screens know it."""

from tui.control.lobby.lobby import Lobby
from tui.control.lobby.seating import Seating
from tui.widgets.base_app import BaseApp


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
