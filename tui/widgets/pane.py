"""A Rich drawing in a frame, repainted only in the lines that change."""

from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.containers import Container
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from engine.text import printable
from tui.widgets.base_app import BaseApp
from tui.widgets.bindings import bind_shared

Drawing = Callable[[int], RenderableType]
"""It is given a width in cells."""
Title = str | Callable[[], str] | None
END = 1_000_000
"""More lines than any pane has."""


def framed(title: str, *widgets: Widget) -> Container:
    """Widgets in one frame. The title is Content, since Textual reads a string as markup."""
    frame = Container(*widgets, classes="-framed")
    frame.border_title = Content(printable(title))
    return frame


class Pane(Widget):
    """Scrolls when its drawing is too long. With a title, even an empty one, it has a frame."""

    DEFAULT_CSS = "Pane { width: 1fr; height: 1fr; }"
    app: BaseApp
    BINDINGS = [
        bind_shared("up", "move(-1)"),
        bind_shared("down", "move(1)"),
        bind_shared("jump-up", "page(-1)"),
        bind_shared("jump-down", "page(1)"),
        bind_shared("jump-left", f"move({-END})"),
        bind_shared("jump-right", f"move({END})"),
    ]

    class Used(Message):
        """The mouse has done something to it."""

    def __init__(
        self, draw: Drawing = lambda width: Text(), title: Title = None, *, id: str | None = None
    ) -> None:
        super().__init__(id=id, classes=None if title is None else "-framed")
        self.draw, self._title = draw, title
        self.top = 0
        """The first line of the drawing that shows. Set it to END to open at the bottom."""
        self._length = 0
        self._strips: list[Strip] = []
        self._labels = ("", "")

    @property
    def room(self) -> int:
        """How many lines show at once."""
        return max(1, self.size.height)

    @property
    def overflows(self) -> bool:
        return self._length > self.room

    def action_move(self, lines: int) -> None:
        self.top = max(0, min(self.top + lines, self._length - self.room))

    def action_page(self, pages: int) -> None:
        self.action_move(pages * self.room)

    async def clicked(self, column: int, line: int) -> None:
        """Called with the place in the drawing that was clicked."""

    def visible_lines(self, width: int) -> tuple[list[Strip], int]:
        """The lines from `top` on, and how many there are in all."""
        lines = self.app.themed_console.lines(self.draw(width), width)
        self.top = max(0, min(self.top, len(lines) - self.room))
        return lines[self.top : self.top + self.room], len(lines)

    def redraw(self) -> None:
        if not self._strips:
            return
        before = self._strips
        self._draw_strips()
        for y, strip in enumerate(self._strips):
            if y >= len(before) or strip != before[y]:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        if not self._strips or (self._strips[0].cell_length, len(self._strips)) != self.size:
            self._draw_strips()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    async def on_click(self, event: events.Click) -> None:
        event.stop()
        event.prevent_default()
        if self.screen is not self.app.screen:
            return
        x, y = event.screen_offset - self.content_region.offset
        if 0 <= y < self.room:
            await self.clicked(x, y + self.top)
        elif self.overflows:  # on the frame, where it says that there is more
            self.action_page(-1 if y < 0 else 1)
        self.post_message(self.Used())

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, lines: int) -> None:
        event.prevent_default()
        self.action_move(lines)
        self.post_message(self.Used())

    def _draw_strips(self) -> None:
        width, base = max(1, self.size.width), self.app.themed_console.base_style
        lines, self._length = self.visible_lines(width)
        lines += [Strip([])] * (self.room - len(lines))
        self._strips = [line.adjust_cell_length(width, base).simplify() for line in lines]
        if self._title is not None:
            self._label_frame(self._title() if callable(self._title) else self._title)

    def _label_frame(self, title: str) -> None:
        above, below = self.top, self._length - self.top - self.room
        more = "  ".join([f"▲ {above}"] * (above > 0) + [f"▼ {below} more"] * (below > 0))
        if (title, more) != self._labels:
            self._labels = title, more
            # As Content, since Textual reads a string as markup.
            self.border_title, self.border_subtitle = Content(printable(title)), Content(more)
