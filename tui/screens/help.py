"""Help: the keys as this player has them, and the rules in brief."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tui.keys import KeyMap
from tui.render.rules_reference import TOPICS
from tui.render.text import fitted, plain
from tui.screens.page import Page
from tui.widgets.bindings import BACK, bind, bind_shared
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList, heading_row

_GAME_KEYS, _MENU_KEYS = "Keys in a game", "Keys in the menus"
_IN_MENUS = (
    ("", "The bottom line of each screen shows its keys. Any of them can be clicked."),
    ("Up, Down", "Move through a list. PgUp, PgDn, Home, End and the mouse wheel go further."),
    ("Left, Right", "Change a setting, or go to the next pane."),
    ("Tab", "Go to the next pane, for instance to scroll a long card."),
    ("Enter", "Choose. With the mouse, click a line, and again to choose it."),
    ("Esc", "Go back."),
    ("Ctrl+C", "Quit at once, from anywhere. A game is saved after every decision."),
)


class HelpScreen(Page[None]):
    DEFAULT_CSS = "HelpScreen #topics { width: 27; }"
    heading = "Help"
    first_topics: ClassVar[Mapping[str, Iterable[tuple[str, str]]]] = {}
    """Listed before the usual ones, each as its terms and their meanings."""
    BINDINGS = [
        bind_shared("jump-down", "read(1)", "Read on", priority=True),
        bind_shared("jump-up", "read(-1)", "Read back", priority=True),
        bind("space", "read(1)"),
        BACK,
        bind_shared("help", "back"),
        bind("q", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._topics = RowList(
            self._rows, lambda _: self.set_focus(self._text), "Topics", id="topics"
        )
        self._text = Pane(self._topic, lambda: self._topics.value or "")
        self.panes = [self._topics, self._text]
        self._shown: str | None = None

    def action_read(self, pages: int) -> None:
        self._text.action_page(pages)

    def _rows(self) -> list[Row[str]]:
        def row(name: str) -> Row[str]:
            return Row(name, lambda width: fitted(name, width))

        keys, rules = map(row, (*self.first_topics, _GAME_KEYS, _MENU_KEYS)), map(row, TOPICS)
        return [*keys, heading_row(), heading_row("The rules"), *rules]

    def _topic(self, width: int) -> RenderableType:
        if (topic := self._topics.value) != self._shown:
            self._shown, self._text.top = topic, 0
        if topic != _GAME_KEYS:
            entries = {**TOPICS, **self.first_topics}.get(topic or "", _IN_MENUS)
            return _definitions(entries, 13, self._text.room >= 30)
        parts: list[RenderableType] = []
        for group, rows in groupby(
            KeyMap(self.app.profile.settings.keys).table(), lambda row: row[0]
        ):
            parts += [Text(group, "heading"), _definitions(row[1:] for row in rows), Text()]
        remap = "" if self.app.profile.remote else "Change them under [keys] in config.toml."
        return Group(*parts, Text(remap, "muted"))


def _definitions(
    entries: Iterable[tuple[str, str]], width: int = 10, airy: bool = False
) -> RenderableType:
    table, opening = Table.grid(padding=(int(airy), 1, 0, 0)), []
    table.add_column(width=width)
    table.add_column()
    for term, meaning in entries:
        if term:
            table.add_row(plain(term, "key"), plain(meaning))
        else:
            opening += [plain(meaning), Text()]
    return Group(*opening, table)
