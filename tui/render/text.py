"""Lines for the menus. Their styles keep the palette's names, which `ThemedConsole` resolves."""

from rich.text import Text

from engine.text import printable
from saves.errors import FileError
from tui.render import lines as render
from tui.theme import Look

_ANY_LOOK = Look()  # only its ellipsis is used, which the app turns into ASCII where it must


def plain(words: str, style: str = "") -> Text:
    """Text from anywhere, with no markup read and no control characters."""
    return Text(printable(words), style)


def with_excerpt(words: str, error: Exception | None, width: int, style: str = "") -> list[Text]:
    """An error's words, and under them the line of the file that it points at."""
    excerpt = error.excerpt if isinstance(error, FileError) else None
    shown = excerpt.lines(width) if excerpt else ()
    return [plain(words, style), *(fitted(line, width, "warning") for line in shown)]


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
