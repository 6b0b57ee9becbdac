"""A client's bytes as lines. With a terminal, nothing else echoes or erases what is typed."""

import codecs
import re
from collections.abc import Callable

from rich.cells import cell_len

LONGEST_LINE = 4000
_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]{0,32}[ -/]?[@-~]|O.)")
_ENDS_INPUT, _ERASES = "\x03\x04", "\x7f\x08"
_ERASES_LINE, _ERASES_WORD = "\x15", "\x17"


class LineInput:
    def __init__(self, echo: Callable[[str], None] | None) -> None:
        self._echo = echo
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self.typed = ""
        """The line so far. Of one that is too long, one character more than the limit is kept."""
        self.over = False
        self._last = ""

    def feed(self, data: bytes) -> list[str]:
        """The lines that are now whole. No data is the end of the input."""
        text = self._decoder.decode(data, final=not data)
        if not data:
            self.over = True
            return [self.typed + text]
        if self._echo:
            return self._edit(_ESCAPE_SEQUENCE.sub("", text), self._echo)
        *lines, rest = re.split(r"[\r\n]", self.typed + text)
        self.typed = rest[: LONGEST_LINE + 1]
        return lines

    def _edit(self, text: str, echo: Callable[[str], None]) -> list[str]:
        lines, shown = [], []
        for key in text:
            last, self._last = self._last, key
            if key in _ENDS_INPUT:
                self.over = True
                break
            if key == "\r" or (key == "\n" and last != "\r"):
                lines.append(self.typed)
                self.typed = ""
                shown.append("\r\n")
            elif key in (*_ERASES, _ERASES_LINE, _ERASES_WORD):
                kept = self.typed[: self._length_after(key)]
                shown.append("\b \b" * cell_len(self.typed[len(kept) :]))
                self.typed = kept
            elif (key.isprintable() or key in "\u200c\u200d") and len(self.typed) <= LONGEST_LINE:
                self.typed += key
                shown.append(key)
        echo("".join(shown))
        return lines

    def _length_after(self, key: str) -> int:
        if key == _ERASES_WORD:
            return self.typed.rstrip().rfind(" ") + 1
        return 0 if key == _ERASES_LINE else max(0, len(self.typed) - 1)
