"""How pages draw. Their styles are written in the palette's names, and settled here."""

from rich.console import Console, RenderableType
from rich.style import Style
from rich.text import Text
from textual.strip import Strip

from engine.text import printable
from tui.render import lines as render
from tui.theme import Look

_PARTS = {
    "heading": "bold text",
    "key": "bold accent",
    "bar": "text on panel",
    "frame": "faint",
    "frame-in-use": "accent",
}
_ANY_LOOK = Look()  # only its ellipsis is used, which the app turns into ASCII where it must


class ThemedConsole(Console):
    def __init__(self, look: Look) -> None:
        super().__init__(markup=False, emoji=False, highlight=False, width=80, height=24)
        self.look = look
        self._styles: dict[str, Style] = {}
        self._options = self.options

    def pen(self, name: str) -> Style:
        if name not in self._styles:
            look, words = self.look, _PARTS.get(name, name)
            badge = name in ("brand", "chosen")
            self._styles[name] = Style.parse(look.badge("accent") if badge else look.style(words))
        return self._styles[name]

    def get_style(self, name: str | Style, *, default: Style | str | None = None) -> Style:
        return name if isinstance(name, Style) else self.pen(name)

    def lines(self, drawing: RenderableType, width: int) -> list[Strip]:
        options, paper = self._options.update_width(width), self.pen("text on background")
        return [Strip(line) for line in self.render_lines(drawing, options, style=paper)]

    def strip(self, text: Text, width: int) -> Strip:
        return next(iter(self.lines(fitted(text, width), width)), Strip([]))


def plain(words: str, style: str = "") -> Text:
    """Anybody's words, as text and nothing more."""
    return Text(printable(words), style)


def fitted(words: str | Text, width: int, style: str = "", *, pad: bool = True) -> Text:
    """On one line of that width, cut short if need be."""
    text, width = plain(words) if isinstance(words, str) else words, max(0, width)
    line = Text(style=style, no_wrap=True)
    return line.append_text((render.fit if pad else render.clip)(_ANY_LOOK, text, width))


def spread(left: str | Text, right: str | Text, width: int, style: str = "") -> Text:
    """One at each end of a line. The left one gives way, but keeps a third of it."""
    right = fitted(right, width * 2 // 3, pad=False)
    line = render.spread(_ANY_LOOK, fitted(left, width, pad=False), right, width)
    return Text(style=style, no_wrap=True).append_text(line)
