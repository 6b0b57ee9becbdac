"""The last step before a terminal: what it cannot show becomes what it can."""

from functools import cache, lru_cache

from rich.cells import cell_len
from rich.color import Color, ColorSystem, ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as Background
from textual.filter import LineFilter
from textual.theme import Theme

from tui.render.lines import safe
from tui.theme import PALETTES, Look

_LIKENESSES = {
    "-": "─╌▔▁", "=": "━═", "|": "│┃║▏▕▊▎▌▐", "+": "╭╮╰╯┌┐└┘┏┓┗┛╔╗╚╝├┤┬┴┼", "#": "■█▀▄▪▂▃▅▆▇",
    ".": "░", "*": "●★•", "o": "○", ">": "▸▶→", "<": "◂◀←", "^": "▲↑", "v": "▼↓", "~": "…",
}  # fmt: skip
_IN_ASCII = {mark: plain for plain, marks in _LIKENESSES.items() for mark in marks}


@cache
def textual_theme(name: str) -> Theme:
    """For Textual's own widgets. It is always exact; `Reduced` brings it down to the terminal."""
    roles = {
        "primary": "accent", "secondary": "recovery", "accent": "accent", "warning": "warning",
        "error": "bad", "success": "good", "foreground": "text", "background": "background",
        "surface": "panel", "panel": "panel",
    }  # fmt: skip
    colours = {key: PALETTES[name][role][0] for key, role in roles.items()}
    return Theme(name, dark=name != "light", **colours)  # type: ignore[arg-type]


class Reduced(LineFilter):
    """Each app reduces its own colours, since Rich's escape codes are cached for the process."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look

    def apply(self, segments: list[Segment], background: Background) -> list[Segment]:
        look = self.look
        return [
            Segment(_ascii(text) if look.ascii else text, style and _reduced(style, look))
            for text, style, _ in segments
        ]


@cache
def filters_for(look: Look) -> tuple[LineFilter, ...]:
    return (Reduced(look),) if look.ascii or look.depth != "truecolor" else ()


def _ascii(text: str) -> str:
    return text if text.isascii() else "".join(map(_likeness, text))


@lru_cache(maxsize=1024)
def _likeness(mark: str) -> str:
    """As wide as the mark, so that nothing shifts."""
    width = cell_len(mark)
    return (_IN_ASCII.get(mark) or safe(Look(ascii=True), mark))[:width].ljust(width, "?")


@lru_cache(maxsize=4096)
def _reduced(style: Style, look: Look) -> Style:
    if look.depth == "truecolor":
        return style
    return style + Style.from_color(_colour(style.color, look), _colour(style.bgcolor, look))


def _colour(colour: Color | None, look: Look) -> Color | None:
    if colour is None or look.depth == "none":
        return colour and Color.default()
    if colour.type == ColorType.TRUECOLOR and colour.triplet:
        for role, shade in PALETTES[look.theme].items():
            if shade[0] == colour.triplet.hex:
                return Color.parse(look.colour(role))
    return colour.downgrade(ColorSystem.EIGHT_BIT if look.depth == "256" else ColorSystem.STANDARD)
