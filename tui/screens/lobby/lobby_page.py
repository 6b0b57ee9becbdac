"""What the lobby and a table share: they follow the lobby's changes, and have a chat."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.strip import Strip

from engine.errors import GameError
from saves.server.records import ChatMessage, TableSettings, now
from tui.render.text import plain, spread
from tui.screens.dialogs import Ask
from tui.screens.lobby.lobby_app import LobbyApp
from tui.screens.page import Page
from tui.screens.setup.preview import map_lines
from tui.widgets.bindings import bind
from tui.widgets.pane import Pane

T = TypeVar("T")
CHAT_KEY = "/"
CHAT = bind(CHAT_KEY, "chat", "Chat")
_map_lines = lru_cache(maxsize=32)(map_lines)
_SPANS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def span(seconds: float) -> str:
    """Roughly, in its largest unit."""
    unit, size = next(((u, size) for u, size in _SPANS if seconds >= size), _SPANS[-1])
    number = max(0, int(seconds // size))
    return f"{number} {unit}{'s' * (number != 1)}"


def size_of(settings: TableSettings) -> str:
    return f"{settings.points} points, {settings.rules} rules"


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


def chat_window(app: LobbyApp) -> Ask:
    say = checking(lambda text: app.lobby.say(app.member, text), app)
    # Room for more than the limit, so that a long line is refused and not quietly cut short.
    return Ask("Say", check=say, longest=app.lobby.limits.chat_length + 50)


class ChatPane(Pane):
    """It follows the newest line, unless it has been scrolled back."""

    def __init__(self, said: Callable[[], Sequence[ChatMessage]]) -> None:
        super().__init__(title="Chat", id="chat")
        self._said = said
        self._drawn: dict[ChatMessage, list[Strip]] = {}
        self._drawn_for: object = None
        self._bottom = 0

    def visible_lines(self, width: int) -> tuple[list[Strip], int]:
        if not (said := self._said()):
            return self.app.themed_console.lines(
                Text(f"Press {CHAT_KEY} to say something.", "faint"), width
            ), 1
        known = self._drawn if self._drawn_for == (width, self.app.themed_console) else {}
        self._drawn_for = width, self.app.themed_console
        self._drawn = {
            n: known.get(n) or self.app.themed_console.lines(_spoken(n), width) for n in said
        }
        lines = [strip for strips in self._drawn.values() for strip in strips]
        following, self._bottom = self.top >= self._bottom, max(0, len(lines) - self.room)
        self.top = self._bottom if following else min(self.top, self._bottom)
        return lines[self.top : self.top + self.room], len(lines)


def _spoken(line: ChatMessage) -> RenderableType:
    age = (now() - line.time) * 60
    when = f" ({span(age)} ago)" if age >= 3600 else ""
    return Group(
        Text.assemble(plain(line.name, "heading"), plain(f": {line.text}"), (when, "faint"))
    )


class LobbyPage(Page[T]):
    app: LobbyApp

    def catch_up(self) -> None:
        if self.is_mounted:
            self.redraw()

    def action_chat(self) -> None:
        self.open(chat_window(self.app))
