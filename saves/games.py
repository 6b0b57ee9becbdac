"""Saved games on disk: one process plays a save at a time, and no game overwrites another."""

import os
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from engine.errors import suggest
from engine.model.state import State
from engine.play.match import Match
from engine.text import slug
from saves import files
from saves.errors import FileError
from saves.locks import InUse, Lock
from saves.save_format import LATER, SavedGame, SaveWriter, saved_from, without_torn_end

Stamp = tuple[int, int, int] | None
LONG_SAVE = 64 * 1024
"""From this many characters a decision is added to its save, rather than all being written anew."""


def _stamp(path: Path) -> Stamp:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size


def read_saved(path: Path) -> SavedGame:
    stored = without_torn_end(files.read_bytes(path, files.BIGGEST_SAVE))
    return saved_from(files.parse_toml(files.decoded(stored, path), path), path)


def read_save(path: Path) -> Match:
    """To look at. To play on, use `SaveFile.resume`."""
    return read_saved(path).match


class SaveFile:
    """Where one match is kept. It holds the save's lock until it is closed."""

    def __init__(self, path: Path) -> None:
        """Raises InUse if it is being played. A folder that cannot be written shows at `write`."""
        self.path = path
        self._lock = Lock(path)
        self.backup: Path | None = None
        """Where the game that had this path has been moved."""
        self.keeps_untouched = True
        """False to delete the save when it is closed before any person has decided anything."""
        self._writer: SaveWriter | None = None
        self._written: Match | None = None
        self._as_opened: State | None = None
        """The position of a resumed game, until the file is first written."""
        self._appendable: Stamp = None
        """The file as it was last written here, if decisions can be added to it."""
        try:
            self._lock.take()
        except InUse:
            raise
        except FileError:
            pass
        self._stamp = _stamp(path)

    @classmethod
    def new(cls, folder: Path, name: str = "game") -> "SaveFile":
        """Under a name that no other save has, made from `name` and the time."""
        stem = Path(files.file_name(name[:24])).stem + f"-{datetime.now():%Y%m%d-%H%M}"
        for number in count(1):
            path = folder / f"{stem}{f'-{number}' if number > 1 else ''}.toml"
            with suppress(InUse):
                if _stamp(path) is None:
                    if (made := cls(path))._stamp is None:
                        return made
                    made.close()
        raise AssertionError

    @classmethod
    def at(cls, path: Path) -> "SaveFile":
        """For a new game. A save that is there is kept as NAME.bak; any other file is refused.

        An earlier NAME.bak becomes NAME.1.bak, or the first such name that is free. If it is being
        played it keeps its name, and the new backup takes the free one.
        """
        made = cls(path)
        try:
            if made._stamp and (made._stamp[2] or not path.is_file()):
                made._set_aside()
        except FileError:
            made.close()
            raise
        return made

    def _set_aside(self) -> None:
        if not self.path.is_file():
            raise FileError(self.path, "a game can only be saved to an ordinary file")
        try:
            read_saved(self.path)
        except FileError as error:
            raise FileError(self.path, f"will not be overwritten: {error.cause}") from None
        backup = self.path.with_name(f"{self.path.name}.bak")
        if os.path.lexists(backup):
            older = (self.path.with_name(f"{self.path.name}.{number}.bak") for number in count(1))
            free = next(path for path in older if not os.path.lexists(path))
            try:
                with Lock(backup):
                    files.rename(backup, free)
            except InUse:  # its player's next decision would be written over this one
                backup = free
        files.write_atomically(backup, files.read_bytes(self.path, files.BIGGEST_SAVE))
        self.backup = backup

    @classmethod
    def resume(cls, path: Path) -> tuple["SaveFile", Match]:
        if not os.path.isfile(path):
            files.read_bytes(path)  # for its account of what is wrong
        made = cls(path)
        try:
            saved = read_saved(path)
        except FileError:
            made.close()
            raise
        made._writer, made._as_opened = SaveWriter(saved.match, saved), saved.match.state
        return made, saved.match

    @classmethod
    def copy_of(cls, source: Path, path: Path) -> tuple["SaveFile", Match]:
        """Play on from a save in another file, leaving the first as it is."""
        saved = read_saved(source)
        made = cls.at(path)
        made._writer = SaveWriter(saved.match, saved)
        return made, saved.match

    @property
    def name(self) -> str:
        return self.path.stem

    def write(self, match: Match) -> None:
        if not self._lock.held:
            self._lock.take()
            if _stamp(self.path) != self._stamp:
                self._lock.release()
                raise FileError(self.path, "another program has saved to it; save under a new name")
        if match.state is self._as_opened and self._mark_as_played():
            return
        self._as_opened = None
        self._written, appendable, self._appendable = match, self._appendable, None
        if not (appendable and self._append(match, appendable)):
            text = self.text(match)
            goes_on = len(text) >= LONG_SAVE and not match.state.over
            files.write_atomically(self.path, text + LATER * goes_on, locked=True)
            self._appendable = _stamp(self.path) if goes_on else None

    def _mark_as_played(self) -> bool:
        """Make it the one that Continue opens. False if it is not the file that was read."""
        with suppress(OSError):
            if _stamp(self.path) == self._stamp:
                os.utime(self.path)
                self._stamp = _stamp(self.path)
                return True
        return False

    def _append(self, match: Match, stamp: tuple[int, int, int]) -> bool:
        """False if the file must be written whole: after an undo, at the end, or if it changed."""
        assert self._writer
        if match.state.over or _stamp(self.path) != stamp:
            return False
        lines = self._writer.later_lines(match)
        if lines is None or stamp[2] + 4 * len(lines) > files.BIGGEST_SAVE:
            return False
        files.append(self.path, lines)
        self._appendable = _stamp(self.path)
        return True

    def text(self, match: Match) -> str:
        self._writer, self._appendable = self._writer or SaveWriter(match), None
        text = self._writer.text(match)
        # A character takes at most four bytes, so the usual save is not encoded twice.
        if len(text) * 4 > files.BIGGEST_SAVE < len(text.encode(errors="replace")):
            limit = files.BIGGEST_SAVE // files.MEGABYTE
            raise FileError(self.path, f"the game has outgrown the limit of {limit} MB a save")
        return text

    def save_as(self, folder: Path, name: str, match: Match, *, move: bool = False) -> Path:
        """A named copy that play leaves alone; or, with `move`, the game's home from now on."""
        path = folder / files.file_name(name)
        if path == self.path or move:
            self.keeps_untouched = True
        if path == self.path:
            self.write(match)
            return path
        lock = _claim(path, name)
        try:
            files.write_atomically(path, self.text(match), locked=True)
            if move:
                if self._lock.held:
                    with suppress(FileError):
                        files.delete(self.path)
                self.path, self._lock, lock = path, lock, self._lock
        finally:
            lock.release()
        return path

    def close(self) -> None:
        if self._lock.held and (match := self._written):
            with suppress(FileError):  # the file is whole as it stands
                if not (self.keeps_untouched or any(e.by == "person" for e in match.log)):
                    files.delete(self.path)
                elif self._appendable == _stamp(self.path) is not None:
                    files.write_atomically(self.path, self.text(match), locked=True)
        self._lock.release()


def _claim(path: Path, name: str) -> Lock:
    """The lock for a name that must be new."""
    taken = FileError(path, f'there is already a saved game called "{name}"')
    lock = Lock(path)
    try:
        lock.take()
    except InUse:
        raise taken from None
    if os.path.lexists(path):
        lock.release()
        raise taken
    return lock


def delete_save(path: Path) -> None:
    with Lock(path):
        files.delete(path)


def rename_save(path: Path, name: str) -> Path:
    new = path.with_name(files.file_name(name))
    if new != path:
        with Lock(path), _claim(new, name):
            files.rename(path, new)
    return new


def find_save(folder: Path, typed: str) -> Path:
    """A path, or a name from the list of saves."""
    path = Path(typed)
    if os.path.isfile(path):
        return path
    saves = files.toml_files(folder)
    bare = path.name == typed
    found = [save for save in saves if typed in (save.stem, save.name)]
    found = found or [s for s in saves if bare and slug(typed) in (slug(s.stem), slug(s.name))]
    if found or os.path.lexists(path):
        return found[0] if found else path
    hint = suggest(typed, [save.stem for save in saves])
    raise FileError(typed, f"there is no such file or saved game{hint}")
