"""What an app under `run_test` would send to a real terminal, and what that would then show."""

import re

import pyte
from rich.style import Style


class Recording:
    """Make it once the app is running. The app then sends a whole screen, as at its start."""

    def __init__(self, app, erases=True):
        self.terminal = pyte.Screen(*app.size)
        self._stream, self._sent = pyte.Stream(self.terminal), ""
        driver = type(app.driver)
        changes = {"is_headless": False, "write": lambda _, text: self._receive(text)}
        app.driver.__class__ = type("RecordingDriver", (driver,), changes)
        app.erases = erases
        app.repaint()

    def _receive(self, text):
        self._sent += text
        self._stream.feed(text)

    def take(self):
        """The bytes sent since the last call."""
        sent, self._sent = self._sent, ""
        return sent.encode()


def shown(terminal):
    """A pyte screen's cells. Of a plain space, only the background counts.

    Two exact colours in reverse are the same as the two swapped.
    """

    def cell(char):
        if char.reverse and all(re.fullmatch("[0-9a-f]{6}", each) for each in (char.fg, char.bg)):
            char = char._replace(fg=char.bg, bg=char.fg, reverse=False)
        marked = char.reverse or char.underscore or char.strikethrough
        return char.bg if char.data == " " and not marked else char

    return [
        [cell(terminal.buffer[y][x]) for x in range(terminal.columns)]
        for y in range(terminal.lines)
    ]


def drawn_by_rich(rows, width):
    """The cells shown when Rich writes rows of (text, style) in full, the simple way."""
    terminal = pyte.Screen(width, len(rows))
    stream = pyte.Stream(terminal)
    for y, row in enumerate(rows):
        stream.feed(f"\x1b[{y + 1}H")
        for text, style, *_ in row:
            stream.feed(
                Style.parse(style).render(text) if isinstance(style, str) else _render(text, style)
            )
    return shown(terminal)


def _render(text, style):
    return style.render(text) if style else text
