"""A widget that shows a picture, drawn cell by cell."""

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.render.picture import Picture
from tui.terminal.app import TerminalApp


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[int, int], Picture]) -> None:
        """`paint` returns a new picture of the width and height that it is given."""
        super().__init__()
        self._paint = paint
        self.picture = Picture(0, 0, "")

    def redraw(self) -> None:
        """Paint again. With nothing in front of the canvas, the terminal has the change at once."""
        if not self.size.area:
            return
        old, new = self.picture, self._paint(*self.size)
        self.picture = new
        if (old.width, old.height) != self.size:
            self.refresh()
        elif not (isinstance(self.app, TerminalApp) and self.app.draw_rows(self, new.rows)):
            for y, (before, row) in enumerate(zip(old.rows, new.rows, strict=True)):
                if before != row:
                    self.refresh(Region(0, y, new.width, 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        if (self.picture.width, self.picture.height) != self.size:
            self.picture = self._paint(*self.size)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y >= self.picture.height:
            return Strip.blank(self.picture.width)
        runs = groupby(self.picture.rows[y], itemgetter(1))
        segments = [Segment("".join(map(itemgetter(0), run)), Style.parse(s)) for s, run in runs]
        return Strip(segments, self.picture.width)
