"""A Rich console that knows one player's colours by the palette's names."""

from functools import cache

from rich.console import Console, RenderableType
from rich.style import Style
from rich.text import Text
from textual.strip import Strip

from tui.render.text import fitted
from tui.theme import Look

_NAMED_STYLES = {
    "heading": "bold text",
    "key": "bold accent",
    "bar": "text on panel",
    "frame": "faint",
}
_MOST_CACHED_LINES = 512


class ThemedConsole(Console):
    def __init__(self, look: Look) -> None:
        super().__init__(markup=False, emoji=False, highlight=False, width=80, height=24)
        self.look = look
        self._styles: dict[str, Style] = {}
        self._strips: dict[object, Strip] = {}
        self._options = self.options
        self.base_style = self.get_style("text on background")

    def get_style(self, name: str | Style, *, default: Style | str | None = None) -> Style:
        if isinstance(name, Style):
            return name
        if name not in self._styles:
            look, words = self.look, _NAMED_STYLES.get(name, name)
            badge = name in ("brand", "chosen")
            self._styles[name] = Style.parse(look.badge("accent") if badge else look.style(words))
        return self._styles[name]

    def lines(self, drawing: RenderableType, width: int) -> list[Strip]:
        options = self._options.update_width(width)
        return [Strip(line) for line in self.render_lines(drawing, options, style=self.base_style)]

    def strip(self, text: Text, width: int) -> Strip:
        """One line, cut to fit. Recent ones are kept, since most of a list stays as it was."""
        key = text.plain, text.style, tuple(text.spans), width
        strip = self._strips.pop(key, None)
        if strip is None:
            strip = next(iter(self.lines(fitted(text, width), width)), Strip([]))
        self._strips[key] = strip
        if len(self._strips) > _MOST_CACHED_LINES:
            del self._strips[next(iter(self._strips))]
        return strip


@cache
def console_for(look: Look) -> ThemedConsole:
    """One for all of a server's players with that look, so that they share its lines."""
    return ThemedConsole(look)
