"""What covers every screen while the terminal is too small for it."""

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

LEAST = Size(80, 24)


def is_too_small(size: Size) -> bool:
    return size.width < LEAST.width or size.height < LEAST.height


class TooSmall(Widget):
    def render(self) -> Text:
        width, height = self.app.size
        return Text(
            f"This window is too small: {width}x{height}.\n"
            f"The game needs {LEAST.width}x{LEAST.height}.\n\n"
            "Make it bigger to carry on,\nor press Ctrl+C to quit."
        )
