"""A list with a cursor."""

from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.text import Text
from textual.strip import Strip

from tui.render.text import fitted
from tui.widgets.bindings import bind_shared
from tui.widgets.pane import Pane, Title

T = TypeVar("T")


class Row(NamedTuple, Generic[T]):
    """One line of a list. The cursor skips those whose value is None, such as headings."""

    value: T | None
    draw: Callable[[int], Text]


def heading_row(words: str = "") -> Row[T]:
    return Row(None, lambda width: Text(words, "muted"))


class RowList(Pane, Generic[T], can_focus=True):
    """Its rows are asked for at each redraw, and only those in view are drawn.

    A click moves the cursor, and a click on the cursor's row chooses it. If `choose` is
    a coroutine function, the next key waits for it.
    """

    BINDINGS = [bind_shared("confirm", "select")]

    def __init__(
        self,
        rows: Callable[[], Sequence[Row[T]]],
        choose: Callable[[T], object] = lambda value: None,
        title: Title = None,
        *,
        empty: str = "",
        one_click: bool = False,
        id: str | None = None,
    ) -> None:
        super().__init__(lambda width: Text(empty, "muted"), title, id=id)
        self.rows, self.choose, self.one_click = rows, choose, one_click
        self.cursor = 0

    @property
    def value(self) -> T | None:
        """The value of the row under the cursor."""
        rows = self.rows()
        self._place_cursor(rows)
        return rows[self.cursor].value if rows else None

    def point_at(self, value: T) -> None:
        places = (place for place, row in enumerate(self.rows()) if row.value == value)
        self.cursor = next(places, self.cursor)

    def action_select(self) -> Awaitable[object] | None:
        done = None if (value := self.value) is None else self.choose(value)
        return done if isinstance(done, Coroutine) else None

    def action_move(self, lines: int) -> None:
        rows = self.rows()
        self._place_cursor(rows)
        self._place_cursor(rows, lines)

    async def clicked(self, column: int, line: int) -> None:
        rows = self.rows()
        if line < len(rows) and rows[line].value is not None:
            again, self.cursor = self.cursor == line, line
            if (again or self.one_click) and (work := self.action_select()):
                await work

    def visible_lines(self, width: int) -> tuple[list[Strip], int]:
        if not (rows := self.rows()):
            return super().visible_lines(width)
        self._place_cursor(rows)
        margin = 1 if self.room > 2 else 0
        self.top = min(max(self.top, self.cursor + margin + 1 - self.room), self.cursor - margin)
        self.top = max(0, min(self.top, len(rows) - self.room))
        places = range(self.top, min(len(rows), self.top + self.room))
        return [self._line(rows[n], n == self.cursor, width) for n in places], len(rows)

    def _line(self, row: Row[T], under_cursor: bool, width: int) -> Strip:
        console = self.app.themed_console
        if row.value is None:
            return console.strip(row.draw(width), width)
        line = Text.assemble(("▸ " if under_cursor else "  ", "accent"), row.draw(width - 2))
        if under_cursor and self.screen.focused is self:
            line = fitted(line.plain, width, "chosen")
        return console.strip(line, width)

    def _place_cursor(self, rows: Sequence[Row[T]], step: int = 0) -> None:
        """Put the cursor on the nearest row that can take it, `step` rows on."""
        if not step and self.cursor < len(rows) and rows[self.cursor].value is not None:
            return
        goal = self.cursor + step
        places = [place for place, row in enumerate(rows) if row.value is not None]
        onward = [place for place in places if (place - self.cursor) * step > 0]
        self.cursor = min(onward or places, key=lambda place: abs(place - goal), default=0)
