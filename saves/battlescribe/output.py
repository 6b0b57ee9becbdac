"""Writing what was imported, without ever losing a player's changes."""

import hashlib
import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from saves.errors import FileError
from saves.files import read_bytes, read_text, reason, write_atomically

_STAMP = "# Written by anima import. Edit freely: this line lets it notice, and keep, your changes."
_STAMPED = re.compile(rf"{re.escape(_STAMP)} ([0-9a-f]{{16}})\n(.*)", re.S)
_ENTRY = re.compile(r"^# entry ([\w-]+) = (character|advantage|option) (\S+)\s*$", re.M)


class CardKey(NamedTuple):
    kind: str
    key: str


Entries = dict[str, CardKey]
"""The card for each entry's id, which is how a roster names it."""


class Output(NamedTuple):
    path: Path
    body: str

    @property
    def text(self) -> str:
        return f"{_STAMP} {_digest(self.body)}\n{self.body}"


def _digest(body: str) -> str:
    return hashlib.sha256(body.encode(errors="replace")).hexdigest()[:16]


def entries_text(entries: Entries) -> str:
    """Comments that travel with the pack, and mean nothing to the game."""
    lines = [
        f"# entry {entry} = {kind} {key}\n"
        for entry, (kind, key) in entries.items()
        if re.fullmatch(r"[\w-]{1,80}", entry, re.A)
    ]
    return "\n# The names that rosters use for these cards.\n" + "".join(lines)


def entries_in(packs: Iterable[Path]) -> Entries:
    lines = (line for path in packs for line in _ENTRY.findall(_text_of(path)))
    return {entry: CardKey(kind, key) for entry, kind, key in lines}


def roster_line(roster: str) -> str:
    """A comment that says which roster an army came from, by a digest of its id."""
    return f"\n# roster {_digest(roster)}\n"


def is_other_import(path: Path, line: str) -> bool:
    """Whether an import wrote the file, from some other roster than the one with this line."""
    text = _text_of(path)
    return _STAMP in text and line not in text


def _text_of(path: Path) -> str:
    """A file that cannot be read is nobody's import."""
    try:
        return read_text(path).replace("\r\n", "\n") if path.is_file() else ""
    except (FileError, OSError):
        return ""


def write_all(outputs: list[Output], force: bool) -> list[str]:
    """Nothing is written if anything would be refused. Returns what the player should know."""
    olds = [(output, _old_text(output.path, force)) for output in outputs]
    notices = []
    for output, old in olds:
        if old == output.text:
            continue
        if old is not None:
            notices.append(f"The earlier {output.path.name} is kept as {_set_aside(output.path)}")
        write_atomically(output.path, output.text)
    return notices


def _old_text(path: Path, force: bool) -> str | None:
    try:
        if not path.exists():
            return None
        if not path.is_file():
            raise FileError(path, "this is not a file; name the file to write")
    except OSError as error:
        raise FileError(path, f"cannot be written: {reason(error)}") from None
    stamped = _STAMPED.fullmatch(text := _text_of(path))
    if not force and not (stamped and stamped[1] == _digest(stamped[2])) and read_bytes(path):
        why = "has been edited since it was imported" if _STAMP in text else "is not an import's"
        raise FileError(
            path,
            f"this file {why}, so nothing was written. Use --out FILE to write elsewhere, "
            "or --force to replace it and keep a backup",
        )
    return text


def _set_aside(path: Path) -> str:
    """A copy that the game does not load."""
    try:
        for number in count(1):
            backup = path.with_name(f"{path.name}.{number}.bak")
            if not backup.exists():
                backup.write_bytes(path.read_bytes())
                break
    except OSError as error:
        raise FileError(path, f"cannot be backed up: {reason(error)}") from None
    return backup.name
