"""Lines of styled text, cut and framed to a width. Nothing here ever reads markup."""

import unicodedata
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, chop_cells
from rich.text import Span, Text

from engine.text import JOINERS, printable
from tui.terminal.widths import count_vowel_signs
from tui.theme import Look

count_vowel_signs()

TextPart = str | Text | tuple[str, str]
"""A pair is words and their style, in the palette's names."""


def styled(look: Look, *parts: TextPart) -> Text:
    words, spans = "", list[Span]()
    for part in parts:
        start = len(words)
        if isinstance(part, str):
            words += safe(look, part)
        elif isinstance(part, tuple):
            words += safe(look, part[0])
            if len(words) > start and (style := look.style(part[1])):
                spans.append(Span(start, len(words), style))
        else:
            words += part.plain
            if part.style:
                spans.append(Span(start, len(words), part.style))
            spans += [Span(start + first, start + end, kept) for first, end, kept in part.spans]
    return Text(words, no_wrap=True, spans=spans)


def safe(look: Look, words: str) -> str:
    """With nothing that a terminal would obey, and in ASCII where that is asked for."""
    words = printable(words).replace("\u200d", "")  # terminals differ on how wide it leaves a word
    if not look.ascii or words.isascii():
        return words
    letters = unicodedata.normalize("NFKD", words.translate(_PUNCTUATION))
    return "".join(c if c.isascii() else "?" for c in letters if not _is_mark(c))


def _is_mark(sign: str) -> bool:
    return bool(unicodedata.combining(sign)) or sign in JOINERS


_PUNCTUATION = str.maketrans("‘’“”–—−×·", "''\"\"---x-")


def clip(look: Look, line: Text, width: int) -> Text:
    if line.cell_len <= width:
        return line
    cut = line.copy()
    cut.truncate(max(width - 1, 0))
    return cut.append(look.signs.more if width > 0 else "")


def spread(look: Look, left: Text, right: Text, width: int, gap: TextPart = " ") -> Text:
    """One at each end of a line. The left one gives way."""
    left = clip(look, left, width - right.cell_len - bool(right))
    room = max(width - left.cell_len - right.cell_len, 0)
    filling = (gap[0] * room, gap[1]) if isinstance(gap, tuple) else str(gap) * room
    return styled(look, left, filling, right)


def fit(look: Look, line: Text, width: int) -> Text:
    line = clip(look, line, width)
    return styled(look, line, " " * (width - line.cell_len))


def wrap(words: str, width: int, indent: str = "") -> list[str]:
    """`indent` goes before each line but the first."""
    lines = [""]
    for word in words.split():
        for piece in chop_cells(word, max(width - len(indent), 2)):
            if not lines[-1]:
                lines[-1] = piece
            elif cell_len(lines[-1]) + 1 + cell_len(piece) <= width:
                lines[-1] += f" {piece}"
            else:
                lines.append(indent + piece)
    return lines


def paragraph(look: Look, words: str, width: int, style: str = "", margin: str = "") -> list[Text]:
    """A line break in the words starts a new line."""
    parts = (safe(look, part) for part in words.split("\n"))
    lines = (line for part in parts for line in wrap(part, width - len(margin)))
    return [styled(look, (margin + line, style)) for line in lines]


def flow(look: Look, items: Iterable[Text], width: int, between: str = ", ") -> list[Text]:
    """As many to a line as fit. One that is too long for any is wrapped."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + len(between) + item.cell_len <= width:
            lines[-1] = styled(look, lines[-1], (between, "muted"), item)
        elif item.cell_len <= width:
            lines.append(item)
        else:
            style = item.spans[0].style if item.spans else ""
            lines += [Text.assemble((part, style)) for part in wrap(item.plain, width, "  ")]
    return lines


def box(
    look: Look,
    lines: Sequence[Text],
    width: int,
    title: Text,
    *,
    corner: Text | None = None,
    footer: Text | None = None,
    edge: str = "faint",
    padding: str = " ",
    ruled: bool = True,
) -> list[Text]:
    """A frame. With the usual padding it has four columns less than `width` inside it.

    Unless it is `ruled`, it has no level lines, which a new title would send again, and the
    footer stands at the right.
    """
    first, second, third, fourth, level, upright = list(look.signs.box)

    def border(start: str, left: Text | None, right: Text | None, end: str) -> Text:
        right = styled(look, " ", right, " ") if right else Text()
        room = width - 5 - right.cell_len
        left = styled(look, " ", clip(look, left, room), " ") if left else Text()
        middle = spread(look, left, right, width - 2, (level, edge) if ruled else " ")
        return styled(look, (start, edge), middle, (end, edge))

    side, inner = (upright, edge), width - 2 - 2 * len(padding)
    body = [styled(look, side, padding, fit(look, li, inner), padding, side) for li in lines]
    foot = border(third, footer, None, fourth) if ruled else border(third, None, footer, fourth)
    return [border(first, title, corner, second), *body, foot]


def joined(lines: Iterable[Text]) -> Text:
    """One renderable, for a console or a Static."""
    return Text("\n", no_wrap=True).join(lines)
