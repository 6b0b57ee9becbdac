"""The line of a file that an error is about, with a pointer."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.text import printable, slug
from saves.toml_scan import KeyPath, TomlScan

_PLACE = re.compile(r'(?P<key>[^"]+?)(?: (?P<number>\d+)| "(?P<name>.*)")?')
_QUOTED = re.compile(r'"([^"]+)"')
_NAMING_KEYS = ("id", "name", "character")
_scanned = lru_cache(maxsize=1)(TomlScan)  # one file may have many warnings


class Excerpt(NamedTuple):
    number: int
    before: str
    rest: str
    """The line from the place that is pointed at."""

    def lines(self, width: int = 76) -> tuple[str, str]:
        """The line under its number, cut to the width around the place, and the pointer."""
        margin = f"  {self.number} | "
        room, before = max(width - len(margin), 12), self.before
        if len(before) + len(self.rest) > room and len(before) > room // 2:
            before = "..." + before[3 - max(room // 2, room - len(self.rest)) :]
        line = before + self.rest
        line = line if len(line) <= room else line[: room - 3] + "..."
        return margin + line, f"{'| ':>{len(margin)}}{' ' * _columns(before)}^"


def _columns(text: str) -> int:
    marks = ("Mn", "Me", "Cf")
    shown = (sign for sign in text if unicodedata.category(sign) not in marks)
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in shown)


def excerpt_at(text: str, offset: int) -> Excerpt:
    start = text.rfind("\n", 0, offset) + 1
    before, rest = text[max(start, offset - 200) : offset], text[offset : offset + 200]
    rest = rest.partition("\n")[0].rstrip()
    return Excerpt(text.count("\n", 0, offset) + 1, printable(before).lstrip(), printable(rest))


def excerpt_of(text: str, place: Sequence[str], reason: str) -> Excerpt | None:
    """For a wrong value, from its place as a message gives it, such as `units 2`, `cards`."""
    scan = _scanned(text)
    inside: dict[KeyPath, list[str | int]] = {}
    for path in scan.places:
        inside.setdefault(path[:-1], []).append(path[-1])
    path = ()
    for part in place:
        path = _step(scan, inside, path, part)
    if (quoted := _QUOTED.search(reason)) and (found := _word(scan, path, quoted[1], reason)):
        return excerpt_at(text, found - 1)
    return excerpt_at(text, scan.places[path].value) if path else None


def _step(
    scan: TomlScan, inside: dict[KeyPath, list[str | int]], path: KeyPath, part: str
) -> KeyPath:
    """The same path where the part is not a key of the file."""
    wanted = _PLACE.fullmatch(part)
    keys = (k for k in inside.get(path, ()) if wanted and slug(str(k)) == slug(wanted["key"]))
    if not wanted or (key := next(keys, None)) is None:
        return path
    path = (*path, key)
    for item in inside.get(path, ()):
        if isinstance(item, int) and wanted["number"] == str(item + 1):
            return (*path, item)
        names = (k for k in inside.get((*path, item), ()) if slug(str(k)) in _NAMING_KEYS)
        starts = (scan.places[(*path, item, name)].value for name in names)
        if wanted["name"] and any(_starts_with(scan.text, at, wanted["name"]) for at in starts):
            return (*path, item)
    return path


def _starts_with(text: str, at: int, name: str) -> bool:
    """Whether the value there is that name, which a message cuts at 40 characters."""
    rest = text[at : at + 60].lstrip("\"'“”„‘’«")
    return rest.startswith(name) and (len(name) >= 40 or not re.match(r"[\w -]", rest[len(name) :]))


def _word(scan: TomlScan, path: KeyPath, word: str, reason: str) -> int | None:
    """One more than the place, within the path, of the key or value that a message quotes."""
    under = ((key, at) for key, at in scan.places.items() if key and key[: len(path)] == path)
    for key, at in under:
        if "key" in reason and len(key) == len(path) + 1 and key[-1] == word:
            return at.key + 1
        if "key" not in reason and _starts_with(scan.text, at.value, word):
            return at.value + 1
    return None
