"""What the lobby and a table share: they follow the lobby's changes, and have a chat."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from rich.console import Group
from rich.text import Text
from textual import events
from textual.strip import Strip

from engine.errors import GameError
from saves.server.records import ChatMessage, TableSettings
from tui.control.lobby.chat import SERVER
from tui.control.lobby.listing import age
from tui.render.text import plain, spread
from tui.screens.dialogs import Ask
from tui.screens.lobby.help import LobbyHelp
from tui.screens.lobby.lobby_app import LobbyApp, let_keys_pass_after
from tui.screens.lobby.shared_pane import SharedPane
from tui.screens.page import Page
from tui.screens.setup.preview import map_lines
from tui.widgets.bindings import bind
from tui.widgets.themed_console import ThemedConsole

T = TypeVar("T")
CHAT_KEY = "/"
CHAT = bind(CHAT_KEY, "chat", "Chat")
_map_lines = lru_cache(maxsize=32)(map_lines)


def battlefield(
    app: LobbyApp, settings: TableSettings, seats: int, width: int, height: int
) -> Group:
    if (found := app.lobby.library.maps.get(settings.map)) is None:
        return Group(Text("Its map is no longer on this server.", "bad"))
    size = Text(f"{found.map.width}x{found.map.height}", "muted")
    title = spread(plain(found.name, "heading"), size, width)
    return Group(title, *_map_lines(app.look, found, seats, width, height - 1))


def checking(work: Callable[[str], object], app: LobbyApp) -> Callable[[str], str | None]:
    """For `Ask`: do the work, or else keep the window open with the reason."""

    def check(text: str) -> str | None:
        try:
            work(text)
        except GameError as error:
            reason = app.profile.told(error)
            return reason[:1].upper() + reason[1:]
        return None

    return check


def longest_typed(app: LobbyApp) -> int:
    """More than a line of chat may have, so that a long one is refused and not cut short."""
    return app.lobby.limits.chat_length + 50


def chat_window(app: LobbyApp) -> Ask:
    say = checking(lambda text: app.lobby.say(app.member, text), app)
    return Ask("Say", check=say, longest=longest_typed(app))


class ChatPane(SharedPane):
    """It follows the newest line, unless it has been scrolled back. Each line shows its age."""

    def __init__(self, said: Callable[[], Sequence[ChatMessage]]) -> None:
        super().__init__(title="Chat", id="chat")
        self._said = said
        self._bottom = self._newest = 0

    def visible_lines(self, width: int) -> tuple[list[Strip], int]:
        """Messages are drawn from the newest back, and only as far as the view reaches."""
        console, said = self.app.themed_console, self._said()
        if not said:
            return console.lines(Text(f"Press {CHAT_KEY} to say something.", "faint"), width), 1
        back, lines, undrawn = max(0, self._bottom - self.top), list[Strip](), len(said)
        for message in reversed(said):
            if len(lines) >= self.room + back:
                break
            strips = _spoken(message, age(message.time), console, width)
            lines[:0], undrawn = strips, undrawn - 1
            back += len(strips) if back and message.number > self._newest else 0
        self._newest, total = said[-1].number, len(lines) + undrawn
        self._bottom = max(0, total - self.room)
        self.top = max(0, self._bottom - back)
        first = max(0, len(lines) - self.room - back)
        return lines[first : first + self.room], total


@lru_cache(maxsize=512)
def _spoken(line: ChatMessage, when: str, console: ThemedConsole, width: int) -> list[Strip]:
    name = plain(line.name, "accent" if line.name == SERVER else "heading")
    text = Text.assemble((f"{when:>3} ", "faint"), name, plain(f": {line.text}"))
    return console.lines(Group(text), width)


class LobbyPage(Page[T]):
    app: LobbyApp

    async def on_event(self, event: events.Event) -> None:
        await super().on_event(event)
        await let_keys_pass_after(event)

    def catch_up(self) -> None:
        if self.is_mounted:
            self.redraw()

    def action_help(self) -> None:
        self.open(LobbyHelp())
