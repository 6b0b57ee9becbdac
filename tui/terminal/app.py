"""An app that sends its terminal only the cells that change, whichever widget drew them."""

from collections.abc import Iterable

from textual import events
from textual.driver import Driver
from textual.widget import Widget

from tui.terminal.frame import Frame, cells_of_strip
from tui.terminal.patch import Row
from tui.terminal.private import PlacedStrip, TextualApp, is_covered
from tui.terminal.widths import count_vowel_signs

count_vowel_signs()


class TerminalApp(TextualApp):
    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        self.erases = False
        """Whether the terminal is known to erase to the background colour in use."""
        self._frame: Frame | None = None
        """None until Textual has drawn a whole screen at the terminal's present size."""

    def repaint(self) -> None:
        """Send every cell again, for a terminal that may have lost or garbled some."""
        self._frame = None
        self.screen.refresh()

    def draw_strips(self, strips: Iterable[PlacedStrip], *, whole: bool) -> None:
        if self._frame is None:
            if not whole:
                return self.draw_whole_screen()
            self._frame = Frame(*self.size)
        for x, y, strip in strips:
            self._frame.put(x, y, cells_of_strip(strip))
        return self._send(self._frame)

    def draw_rows(self, widget: Widget, rows: Iterable[Row]) -> bool:
        """Send a widget's cells at once, without waiting for Textual to compose a frame.

        Returns False, and sends nothing, when anything else may be in front of the widget.
        """
        frame = self._frame
        if not frame or not self.can_draw or widget.screen is not self.screen or is_covered(widget):
            return False
        left, top = widget.content_region.offset
        for y, row in enumerate(rows, top):
            frame.put(left, y, row)
        self._send(frame)
        return True

    def expect_rows(self, rows: list[Row]) -> None:
        """A whole screen that is likely to be drawn next, and will then be sent sooner."""
        if self._frame:
            self._frame.prepare(rows, erases=self.erases)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize) and event.size != self.size and self.screen_stack:
            self.repaint()  # terminals crop or reflow what they show, each in its own way
        await super().on_event(event)

    def _send(self, frame: Frame) -> None:
        if text := frame.take_changes(erases=self.erases):
            self.write_frame(text)
