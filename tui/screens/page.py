"""A page: a title bar, some panes, a line for news, and a bar of keys that can be clicked.

A page holds its own state, and all of its panes are drawn again after each key or click.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen

from engine.errors import GameError
from tui.widgets.pane import Pane
from tui.widgets.themed_console import plain, spread

if TYPE_CHECKING:
    from tui.app import AnimaApp

T = TypeVar("T")
R = TypeVar("R")
_KEY_NAMES = {
    "escape": "Esc",
    "enter": "Enter",
    "tab": "Tab",
    "space": "Space",
    "delete": "Del",
    "right": "◂ ▸",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


class PageAction(NamedTuple):
    """One with no label works without being shown."""

    key: str
    label: str
    run: Callable[[], object]


class KeyBar(Pane):
    def __init__(self, actions: Callable[[], list[PageAction]]) -> None:
        super().__init__(self._bar)
        self._actions = actions

    def clicked(self, column: int, line: int) -> None:
        for action, text in self._buttons(self.size.width):
            if column < text.cell_len:
                action.run()
                return
            column -= text.cell_len

    def _buttons(self, width: int) -> Iterator[tuple[PageAction, Text]]:
        shown = [(a, _KEY_NAMES.get(a.key, a.key)) for a in self._actions() if a.label]
        tight = sum(len(key) + len(action.label) + 2 for action, key in shown)
        gap = " " * max(0, min(2, (width - tight) // max(1, len(shown))))
        for action, key in shown:
            yield action, Text.assemble(" ", (key, "key"), f" {action.label}{gap}")

    def _bar(self, width: int) -> Text:
        return spread(Text().join(text for _, text in self._buttons(width)), "", width, "bar")


class Page(Screen[T]):
    """Subclasses give `heading`, `body` and `actions`, and list in `panes` what Tab goes round."""

    app: "AnimaApp"
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]  # noqa: RUF012
    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self.panes: list[Pane] = []
        self._pane = 0
        self._redraw_due = False
        self._news: Text | None = None

    def body(self) -> ComposeResult:
        yield from self.panes

    def actions(self) -> list[PageAction]:
        return [
            PageAction("?", "Help", self.app.show_help),
            PageAction("escape", "Back", self.leave),
        ]

    def corner(self) -> str | Text:
        """The right end of the title bar."""
        return ""

    def hint(self) -> str | Text:
        """Shown while there is no news."""
        return ""

    def typed(self, text: str) -> bool:
        """A character or a paste, offered before the actions. Whether the page took it."""
        return False

    def compose(self) -> ComposeResult:
        yield Pane(self._title_bar, id="title-bar")
        with Container(id="body"):
            yield from self.body()
        yield Pane(self._news_line, id="news")
        yield KeyBar(self.actions)

    @property
    def pane(self) -> Pane | None:
        """The one that the keys go to."""
        return self.panes[self._pane] if self.panes else None

    @property
    def is_on_top(self) -> bool:
        stack = self.app.screen_stack
        return bool(stack) and stack[-1] is self

    def attend(self, pane: Pane) -> None:
        if pane in self.panes:
            self._pane = self.panes.index(pane)

    def say(self, news: str, style: str = "good") -> None:
        """Shown until the next key."""
        self._news = plain(news, style)

    def attempt(self, work: Callable[[], object]) -> bool:
        """Whether it was done. If it was refused, the page says why."""
        try:
            work()
        except GameError as error:
            self.refuse(self.app.profile.told(error))
            return False
        return True

    def refuse(self, reason: str) -> None:
        """In a window, if it is too long for the line."""
        from tui.screens.dialogs import Notice

        if Text(reason).cell_len < self.size.width - 1:
            self.say(reason if "/" in reason else reason[:1].upper() + reason[1:], "bad")
        else:
            self.open(Notice("That cannot be done", reason))

    def open(self, screen: Screen[R], then: Callable[[R], object] | None = None) -> None:
        """`then` gets the screen's answer, unless the player backed out."""

        def closed(answer: R | None) -> None:
            if then and answer is not None and answer is not False:
                self.attempt(lambda: then(answer))
            self.redraw()

        self.app.push_screen(screen, closed)

    def leave(self, result: T | None = None) -> None:
        if self.is_on_top:
            self.dismiss(result)

    def press(self, event: events.Key | events.Paste) -> bool:
        """The app calls this in the order of typing, so keys typed ahead reach the right page."""
        self._news = None
        if isinstance(event, events.Paste):
            taken = self.typed(event.text)
        else:
            character = event.character if event.is_printable else None
            taken = bool(character and self.typed(character)) or self._act(
                character if character and character != " " else event.key
            )
        if not self._redraw_due:  # once, behind all the keys that are already waiting
            self._redraw_due = self.app.call_later(self._redraw_after_keys)
        return taken

    def _redraw_after_keys(self) -> None:
        self._redraw_due = False
        self.redraw()

    def redraw(self) -> None:
        if self.is_attached and self.is_current:
            for sheet in self.query(Pane):
                sheet.redraw()

    def on_screen_resume(self) -> None:
        self.call_later(self.redraw)

    def _act(self, key: str) -> bool:
        for action in self.actions():
            if action.key == key:
                action.run()
                return True
        if self.pane and self.pane.press(key):
            return True
        step = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}.get(key)
        if step and self.panes:
            self._pane = (self._pane + step) % len(self.panes)
        return bool(step and self.panes)

    def _title_bar(self, width: int) -> Text:
        name = Text.assemble((" ANIMA TACTICS ", "brand"), " ", plain(self.heading, "heading"))
        return spread(name, Text.assemble(self.corner(), " "), width, "bar")

    def _news_line(self, width: int) -> Text:
        return spread(Text.assemble(" ", self._news or self.hint()), "", width, "muted")
