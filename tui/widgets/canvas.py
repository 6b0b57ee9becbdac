"""A widget that fills its screen with a picture, and sends only the cells that change.

Textual repaints from a widget's left edge, with a whole style for every run of text: some
kilobytes for a change of card. This is the one file that uses its private `_display`.
"""

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.cells import Picture
from tui.widgets.patch import patch


class _Patch(CompositorUpdate):
    def __init__(self, old: Picture, new: Picture, erases: bool) -> None:
        self.old, self.new, self.erases = old, new, erases

    def render_segments(self, console: Console) -> str:
        system = COLOR_SYSTEMS.get(console.color_system or "", ColorSystem.TRUECOLOR)
        return patch(self.old, self.new, system, erases=self.erases)


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[int, int], Picture]) -> None:
        super().__init__()
        self._paint = paint
        self.picture = Picture(0, 0, "")
        self.erases = False
        """Whether the terminal is known to erase to the pen's background."""

    def redraw(self) -> None:
        if not self.size.area:
            return
        old, new = self.picture, self._paint(*self.size)
        self.picture = new
        if old.rows == new.rows:
            return
        if (old.width, old.height) == self.app.size == self.size and self._uncovered():
            self.app._display(self.screen, _Patch(old, new, self.erases))  # type: ignore[arg-type]
        else:
            self.refresh()

    def _uncovered(self) -> bool:
        app = self.app
        others = (w for w in self.screen.children if not w.has_class("-textual-system"))
        busy = app._batch_count or len(app._notifications) or sum(1 for _ in others) > 1
        return self.screen is app.screen and not busy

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
