"""A pass over TOML as people type it, which finds where each key is and what needs repair.

It is no parser: it only respells values that have one meaning, and tomli reads the result. It
stops at the first thing that it cannot follow, and leaves the rest as it is.
"""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from engine.limits import DEEPEST_NESTING

KeyPath = tuple[str | int, ...]

_BLANK = re.compile(r"(?:\s|#.*)*")
_CODE_FENCE = re.compile(r"```\w*")  # as copied from a chat or a forum
_SPACES = re.compile(r"[ \t]*")
_DOUBLE, _SINGLE = '"“”„«»″', "'‘’‚"
_KEY_PART = re.compile(
    r"""[ \t]*(?:"((?:[^"\\\n]|\\.)*+)"(?=[ \t]*[.=\]])|'([^'\n]*+)'(?=[ \t]*[.=\]])"""
    rf"|[{_DOUBLE}]([^\n{_DOUBLE}]*)[{_DOUBLE}]|[{_SINGLE}]([^\n{_SINGLE}]*)[{_SINGLE}]"
    rf"|([^\s#=.,:\[\]{{}}\\{_DOUBLE}{_SINGLE}]+(?: +[\w-]+)*))[ \t]*"
)
_VALID_KEY_PART = re.compile(r"""[ \t]*(?:[A-Za-z0-9_-]+|".*"|'[^']*')[ \t]*""")
_STRING = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}' r"|'''(?:[^']|'(?!''))*+'{3,5}"
    r'|"(?:[^"\\\n]|\\.)*+"' r"|'[^'\n]*+'"
)  # fmt: skip
_CURLY_LINES = re.compile(rf"[{_DOUBLE}]{{3}}([\s\S]*?)[{_DOUBLE}]{{3}}")
_ENDS_ON_A_LINE = re.compile(r"[ \t]*([,;]?)[ \t]*(?=#|\n|\Z)")
_ENDS_IN_BRACKETS = re.compile(r"[ \t]*(?=[,\]}#\n]|\Z)")
_BARE_ON_A_LINE, _BARE_IN_BRACKETS = re.compile(r"[^#\n]*"), re.compile(r"[^,\]}#\n]*")
_VALID_SCALAR = re.compile(
    r"true|false|[+-]?(?:inf|nan|(?:0|[1-9](?:_?\d)*)(?:\.\d(?:_?\d)*)?(?:[eE][+-]?\d(?:_?\d)*)?)"
    r"|0[xob][0-9A-Fa-f_]+|\d{4}-\d\d-\d\d[\dTtZz :.+-]*|\d\d:\d\d[\d:.]*",
    re.ASCII,
)
_BARE_WORDS = re.compile(r"[+−-]?\w(?:[^=:\[\]{}\\\"“”]|(?<=\d)[\"“”])*")
"""Words or a measure. A double quote is let by only as an inch mark."""
_HASH_IN_A_NAME = re.compile(r"#|[ \t]*#\S")
"""After `name = Squad` or `name = Song in F`, what looks like a comment may be part of the name."""
_MEASURE = re.compile(r"\d[\d\W]*(?i:in\.?|inch(?:es)?)?")
_QUOTE_INSIDE = re.compile(r'\\.|"')


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class KeyPlace(NamedTuple):
    """Where in the text a key and its value start. A heading or a list's item has one place."""

    key: int
    value: int


class _Lost(Exception):
    pass


class TomlScan:
    def __init__(self, text: str) -> None:
        self.text, self._at = text, 0
        self.edits: list[Edit] = []
        self.places: dict[KeyPath, KeyPlace] = {}
        self.unclosed: int | None = None
        """Where the innermost text, list or table that never ends begins."""
        self._items: dict[KeyPath, int] = {}
        with suppress(_Lost):
            self._document()

    def repaired(self) -> str:
        """It has the same lines."""
        parts, done = [], 0
        for start, end, text in self.edits:
            parts += [self.text[done:start], text]
            done = end
        return "".join([*parts, self.text[done:]])

    def as_typed(self, offset: int) -> int:
        """The place in the typed text of one in the repaired text."""
        for start, end, text in self.edits:
            if offset > start:
                offset = max(offset - len(text) + end - start, start)
        return offset

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        if not (found := pattern.match(self.text, self._at)):
            raise _Lost
        self._at = found.end()
        return found

    def _skips(self, sign: str) -> bool:
        found = self.text.startswith(sign, self._at)
        self._at += len(sign) * found
        return found

    def _document(self) -> None:
        table: KeyPath = ()
        while self._take(_BLANK).end() < len(self.text):
            if fence := _CODE_FENCE.match(self.text, self._at):
                self._replace(*fence.span(), "")
            elif self.text[self._at] == "[":
                table = self._heading()
            else:
                self._pair(table, 0)
            if (end := self._take(_ENDS_ON_A_LINE))[1]:
                self.edits.append(Edit(*end.span(1), ""))

    def _heading(self) -> KeyPath:
        start, listed = self._at, self._skips("[[") or not self._skips("[")
        *outer, last = self._key()
        path: KeyPath = ()
        for name in outer:
            path = (*path, name)
            path = (*path, self._items[path]) if path in self._items else path
        self.places.setdefault(path := (*path, last), KeyPlace(start, start))
        if listed:
            self._items[path] = self._items.get(path, -1) + 1
            self.places[path := (*path, self._items[path])] = KeyPlace(start, start)
        if not self._skips("]]" if listed else "]"):
            raise _Lost
        return path

    def _key(self) -> list[str]:
        parts: list[str] = []
        while not parts or self._skips("."):
            found = self._take(_KEY_PART)
            parts.append(found[found.lastindex or 0])
            if not _VALID_KEY_PART.fullmatch(found[0]):
                self.edits.append(Edit(*found.span(), _quoted(parts[-1])))
            if len(parts) > DEEPEST_NESTING:
                raise _Lost
        return parts

    def _pair(self, table: KeyPath, depth: int) -> None:
        start, edits, key = self._at, len(self.edits), self._key()
        if not self._skips("="):
            del self.edits[edits:]
            raise _Lost
        self._take(_SPACES)
        for length in range(1, len(key) + 1):
            self.places.setdefault((*table, *key[:length]), KeyPlace(start, self._at))
        self._value((*table, *key), depth)

    def _value(self, path: KeyPath, depth: int) -> None:
        sign = self.text[self._at : self._at + 1]
        if not sign or depth > DEEPEST_NESTING:
            raise _Lost
        if sign in "[{":
            self._brackets(path, depth, "]" if sign == "[" else "}")
        elif sign in _DOUBLE + _SINGLE:
            self._string(_ENDS_IN_BRACKETS if depth else _ENDS_ON_A_LINE)
        else:
            self._scalar(depth)

    def _brackets(self, path: KeyPath, depth: int, closer: str) -> None:
        outer, self.unclosed, number = self.unclosed, self._at, 0
        self._at += 1
        while self._take(_BLANK) and not self._skips(closer):
            if closer == "}":
                self._pair(path, depth + 1)
            else:
                self.places[(*path, number)] = KeyPlace(self._at, self._at)
                self._value((*path, number), depth + 1)
            number += 1
            self._take(_BLANK)
            if not (self._skips(",") or self.text.startswith(closer, self._at)):
                raise _Lost
        self.unclosed = outer

    def _string(self, ends: re.Pattern[str]) -> None:
        text, start = self.text, self._at
        if (valid := _STRING.match(text, start)) and ends.match(text, valid.end()):
            self._at = valid.end()
        elif lines := _CURLY_LINES.match(text, start):
            self._replace(start, lines.end(), f'"""{lines[1]}"""')
        elif (end := self._closing_quote(ends)) is not None:
            inside = _QUOTE_INSIDE.sub(
                lambda m: r"\"" if m[0] == '"' else m[0], text[start + 1 : end]
            )
            self._replace(start, end + 1, f'"{inside}"')
        else:
            self.unclosed = self.unclosed if valid and valid[0][:3] != text[start] * 2 else start
            raise _Lost

    def _closing_quote(self, ends: re.Pattern[str]) -> int | None:
        """The first quote on the line that a value could end at, if all before it are its text.

        Those are inch marks, apostrophes, and curly quotes in pairs that follow a word.
        """
        text, start, nested = self.text, self._at, 0
        quotes = _DOUBLE if text[start] in _DOUBLE else _SINGLE
        line_end = end if (end := text.find("\n", start)) >= 0 else len(text)
        for place in range(start + 1, line_end):
            sign, before = text[place], text[place - 1]
            if sign not in quotes or before == "\\":
                continue
            if nested and sign in "”»":
                nested -= 1
            elif ends.match(text, place + 1):
                return place
            elif sign in "“«" and text[start + 1 : place].rstrip()[-1:] not in quotes:
                nested += 1
            elif not (before.isdigit() or (quotes == _SINGLE and text[place + 1].isalpha())):
                break
        return None

    def _scalar(self, depth: int) -> None:
        start, raw = self._at, self._take(_BARE_IN_BRACKETS if depth else _BARE_ON_A_LINE)
        word = raw[0].rstrip(" \t,;")
        self._at = end = start + len(word)
        if _VALID_SCALAR.fullmatch(word):
            return
        unsure = _HASH_IN_A_NAME.match(self.text, end) and not _MEASURE.fullmatch(word)
        if word.lower() in ("true", "false"):
            self._replace(start, end, word.lower())
        elif _BARE_WORDS.fullmatch(word) and not unsure:
            self._replace(start, end, _quoted(word))
        else:
            raise _Lost

    def _replace(self, start: int, end: int, text: str) -> None:
        self.edits.append(Edit(start, end, text))
        self._at = end


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
