"""What a folder of saves holds, without reading every save each time.

An index beside them remembers what each said. It is only a cache: an entry counts while its file's
stamp is unchanged, and an index that is missing, damaged or from another release is made anew.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from engine.text import listed, printable, slug
from saves import files
from saves.errors import FileError

INDEX_NAME = ".index.json"
_INDEX_VERSION = b"1"
"""Raise it when an entry changes its form or meaning."""
_HEAD_BYTES = 32 * 1024
_IS_OVER = re.compile(rb"\n\[position\]\n(?:[^\n\[][^\n]*\n)*?over = true\n")
Stamp = list[int]


class ListedPlayer(NamedTuple):
    name: str
    team: int | None
    bot: str | None


class SaveInfo(NamedTuple):
    """A line of the saves browser. With an `error`, only the path, name and date are known."""

    path: Path
    name: str
    saved: datetime
    error: FileError | None = None
    title: str = ""
    mission: str = ""
    players: tuple[ListedPlayer, ...] = ()
    turn: int = 0
    turns: int = 0
    over: bool = False
    winners: tuple[int, ...] = ()
    board: str = ""
    """Its rows, a line each."""
    units: tuple[int, ...] = ()
    """The column, row and seat of each unit on the table, one after another."""

    @property
    def result(self) -> str:
        """Of a finished game."""
        winners = listed(self.players[seat - 1].name for seat in self.winners)
        return f"won by {winners}" if winners else "drawn"

    def matches(self, words: str) -> bool:
        """Whether each word is in its name, title, mission, players or result."""
        state = "damaged" if self.error else f"{self.result} over" if self.over else "unfinished"
        names = (self.name, self.title, self.mission, state, *(p.name for p in self.players))
        text = "-".join(map(slug, names))
        return all(slug(word) in text for word in words.split())


def list_saves(
    folder: Path, on_read: Callable[[int, int], None] = lambda done, total: None
) -> Iterator[SaveInfo]:
    """The newest first. One that the index lacks is read when it is reached.

    `on_read` is told how many of those are done, of how many. A damaged save hides no other.
    """
    stamps, index = _stamps(folder), _Index(folder)
    unread = {name for name, stamp in stamps.items() if not index.has(name, stamp)}
    done = count(1)
    try:
        for name, stamp in stamps.items():
            yield index.info(name, stamp)
            if name in unread:
                on_read(next(done), len(unread))
    finally:
        index.keep(stamps)


def last_unfinished(folder: Path) -> SaveInfo | None:
    """The newest save that can be played on. Only the top of a finished one is read."""
    for name, stamp in _stamps(folder).items():
        if not _is_over(os.path.join(folder, name)):
            info = _info(folder / name, stamp, _read_entry(folder / name))
            if not (info.error or info.over):
                return info
    return None


def _is_over(path: str) -> bool:
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return _IS_OVER.search(file.read(_HEAD_BYTES)) is not None
    return False


def _stamps(folder: Path) -> dict[str, Stamp]:
    """By file name, the newest first."""
    found = []
    for entry in files.toml_entries(folder):
        with suppress(OSError):
            of = entry.stat()
            found.append((entry.name, [of.st_mtime_ns, of.st_ctime_ns, of.st_size, of.st_ino]))
    return dict(sorted(found, key=lambda each: (-each[1][0], each[0])))


def _read_entry(path: Path) -> dict[str, Any]:
    from saves.games import read_saved  # a listing from the index never loads the engine

    try:
        saved = read_saved(path)
    except FileError as error:
        return {"error": error.cause}
    state, setup = saved.match.state, saved.match.state.setup
    return {
        "saved": saved.saved.timestamp(),
        "title": setup.name,
        "mission": setup.mission.name if setup.mission else "",
        "players": [(player.name, player.team, player.bot) for player in setup.players],
        "turn": state.turn,
        "turns": setup.turns,
        "over": state.over,
        "winners": state.winners,
        "board": "\n".join(setup.board.rows),
        "units": [number for unit in state.units if unit.at for number in (*unit.at, unit.seat)],
    }


def _info(path: Path, stamp: Stamp, entry: dict[str, Any]) -> SaveInfo:
    name, saved = printable(path.stem), entry.get("saved", stamp[0] / 1e9)
    moment = datetime.fromtimestamp(saved).astimezone()
    if "error" in entry:
        return SaveInfo(path, name, moment, FileError(path, entry["error"]))
    return SaveInfo(
        path, name, moment, None, entry["title"], entry["mission"],
        tuple(map(ListedPlayer._make, entry["players"])), entry["turn"], entry["turns"],
        entry["over"], tuple(entry["winners"]), entry["board"], tuple(entry["units"]),
    )  # fmt: skip


class _Index:
    """Its file is a checksum on one line, and then JSON."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._changed = folder, False
        self._entries: dict[str, tuple[Stamp, dict[str, Any]]] = {}
        with suppress(FileError, ValueError):
            stored = files.read_bytes(folder / INDEX_NAME, files.BIGGEST_SAVE)
            checksum, _, text = stored.partition(b"\n")
            if checksum.decode() == _checksum(text):
                self._entries = json.loads(text)

    def has(self, name: str, stamp: Stamp) -> bool:
        return name in self._entries and self._entries[name][0] == stamp

    def info(self, name: str, stamp: Stamp) -> SaveInfo:
        path = self._folder / name
        if self.has(name, stamp):
            return _info(path, stamp, self._entries[name][1])
        entry = _read_entry(path)
        if "error" not in entry:  # a later release, or a freed disk, may open it
            self._entries[name], self._changed = (stamp, entry), True
        return _info(path, stamp, entry)

    def keep(self, stamps: dict[str, Stamp]) -> None:
        """Write it down, less the saves that have gone. A folder that is read-only has none."""
        current = {name: known for name, known in self._entries.items() if name in stamps}
        if self._changed or len(current) < len(self._entries):
            text = json.dumps(current, separators=(",", ":"))
            with suppress(FileError):
                whole = f"{_checksum(text.encode())}\n{text}"
                files.write_atomically(self._folder / INDEX_NAME, whole)


def _checksum(text: bytes) -> str:
    return blake2b(text, digest_size=16, person=_INDEX_VERSION).hexdigest()
