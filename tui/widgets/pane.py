"""The panes that every page is made of: Rich drawings in a frame, repainted row by row."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar, cast

from rich.console import RenderableType
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.themed_console import ThemedConsole, fitted

if TYPE_CHECKING:
    from tui.screens.page import Page

T = TypeVar("T")
Drawing = Callable[[int], RenderableType]
"""Given a width in cells."""

_FRAME, _FRAME_IN_USE = "╭─╮│╰╯", "┏━┓┃┗┛"


class Pane(Widget):
    """Shows a drawing, and scrolls it when it is too long. With a title it has a frame."""

    def __init__(
        self,
        draw: Drawing = lambda width: Text(),
        title: str | Callable[[], str] | None = None,
        *,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self.draw, self._title = draw, title
        self.top = self._length = 0
        self._strips: list[Strip] | None = None

    @property
    def page(self) -> "Page[object]":
        return cast("Page[object]", self.screen)

    @property
    def ink(self) -> ThemedConsole:
        return self.page.app.ink

    @property
    def room(self) -> int:
        """How many lines of the drawing show at once."""
        return max(1, self.size.height - (0 if self._title is None else 2))

    @property
    def overflows(self) -> bool:
        return self._length > self.room

    def press(self, key: str) -> bool:
        """Whether the key was this pane's."""
        if (step := self.step_for(key)) is None:
            return False
        self.top = max(0, min(self.top + step, self._length - self.room))
        return True

    def step_for(self, key: str) -> int | None:
        far = 1_000_000
        steps = {"up": -1, "down": 1, "pageup": -self.room, "pagedown": self.room}
        return {**steps, "home": -far, "end": far}.get(key)

    def clicked(self, column: int, line: int) -> None:
        """A click on the drawing."""

    def visible_lines(self, width: int) -> tuple[list[Strip], int]:
        """Those from `top` on, and how many there are in all."""
        lines = self.ink.lines(self.draw(width), width)
        self.top = max(0, min(self.top, len(lines) - self.room))
        return lines[self.top : self.top + self.room], len(lines)

    def redraw(self) -> None:
        if self._strips is None:
            return
        before, self._strips = self._strips, self._framed()
        for row, strip in enumerate(self._strips):
            if row >= len(before) or strip != before[row]:
                self.refresh(Region(0, row, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        strips = self._strips
        if not strips or (strips[0].cell_length, len(strips)) != self.size:
            strips = self._strips = self._framed()
        return strips[y] if y < len(strips) else Strip.blank(self.size.width)

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if not self.page.is_on_top or (at := event.get_content_offset(self)) is None:
            return
        page, inset = self.page, 0 if self._title is None else 1
        page.attend(self)
        if 0 <= at.y - inset < self.room:
            self.clicked(at.x - 2 * inset, at.y - inset + self.top)
        elif self.overflows:  # on the frame, where it says that there is more
            self.press("pageup" if at.y < inset else "pagedown")
        page.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.press("down")
        self.page.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.press("up")
        self.page.redraw()

    def _framed(self) -> list[Strip]:
        width = max(1, self.size.width - (0 if self._title is None else 4))
        lines, self._length = self.visible_lines(width)
        lines += [Strip([])] * (self.room - len(lines))
        lines = [
            line.adjust_cell_length(width, self.ink.pen("text on background")) for line in lines
        ]
        if self._title is None:
            return [line.simplify() for line in lines]
        in_use = self.page.pane is self
        marks, style = (_FRAME_IN_USE, "frame-in-use") if in_use else (_FRAME, "frame")
        edge = self.ink.pen("text on background") + self.ink.pen(style)
        sides = [
            Strip([Segment(f"{marks[3]} ", edge), *line, Segment(f" {marks[3]}", edge)])
            for line in lines
        ]
        title = self._title() if callable(self._title) else self._title
        above, below = self.top, self._length - self.top - self.room
        return [
            self._edge(marks[:3], style, title, f"▲ {above}" if above else ""),
            *(side.simplify() for side in sides),
            self._edge(
                marks[4] + marks[1] + marks[5], style, "", f"▼ {below} more" if below > 0 else ""
            ),
        ]

    def _edge(self, marks: str, style: str, title: str, note: str) -> Strip:
        width, note = self.size.width, f" {note} " if note else ""
        line = Text(marks[:2], style)
        if title:
            line += fitted(f" {title} ", width - 5 - len(note), "heading", pad=False)
        line.append(marks[1] * (width - line.cell_len - len(note) - 2))
        line.append(note, "muted").append(marks[1:])
        return self.ink.strip(line, width)


class Row(NamedTuple, Generic[T]):
    """One line of a list. The cursor skips those whose value is None, such as headings."""

    value: T | None
    draw: Callable[[int], Text]


def heading_row(words: str = "") -> Row[T]:
    return Row(None, lambda width: Text(words, "muted"))


class Rows(Pane, Generic[T]):
    """A list with a cursor. A click moves the cursor; a click on the cursor's row chooses it."""

    def __init__(
        self,
        rows: Callable[[], Sequence[Row[T]]],
        choose: Callable[[T], object] = lambda value: None,
        title: str | Callable[[], str] | None = None,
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
        """What the cursor is on."""
        rows = self.rows()
        self._settle(rows)
        return rows[self.cursor].value if rows else None

    def point_at(self, value: T) -> None:
        places = (place for place, row in enumerate(self.rows()) if row.value == value)
        self.cursor = next(places, self.cursor)

    def press(self, key: str) -> bool:
        if key == "enter" and (value := self.value) is not None:
            self.choose(value)
            return True
        if (step := self.step_for(key)) is None:
            return False
        rows = self.rows()
        self._settle(rows)
        self._settle(rows, step)
        return True

    def clicked(self, column: int, line: int) -> None:
        rows = self.rows()
        if line < len(rows) and (value := rows[line].value) is not None:
            again, self.cursor = self.cursor == line, line
            if again or self.one_click:
                self.choose(value)

    def visible_lines(self, width: int) -> tuple[list[Strip], int]:
        if not (rows := self.rows()):
            return super().visible_lines(width)
        self._settle(rows)
        margin = 1 if self.room > 2 else 0
        self.top = min(max(self.top, self.cursor + margin + 1 - self.room), self.cursor - margin)
        self.top = max(0, min(self.top, len(rows) - self.room))
        places = range(self.top, min(len(rows), self.top + self.room))
        return [self._line(rows[n], n == self.cursor, width) for n in places], len(rows)

    def _line(self, row: Row[T], under_cursor: bool, width: int) -> Strip:
        if row.value is None:
            return self.ink.strip(row.draw(width), width)
        line = Text.assemble(("▸ " if under_cursor else "  ", "accent"), row.draw(width - 2))
        if under_cursor and self.page.pane is self:
            line = fitted(line.plain, width, "chosen")
        return self.ink.strip(line, width)

    def _settle(self, rows: Sequence[Row[T]], step: int = 0) -> None:
        """Put the cursor on the nearest row that can take it, `step` rows on."""
        goal = self.cursor + step
        places = [place for place, row in enumerate(rows) if row.value is not None]
        onward = [place for place in places if (place - self.cursor) * step > 0]
        self.cursor = min(onward or places, key=lambda place: abs(place - goal), default=0)
