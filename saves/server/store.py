"""The server's folder, which only its owner can read.

host_key  limits.toml  chat.toml  tables/7.toml  games/7.toml  results/7.toml
players/ID/player.toml
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from saves import files, values
from saves.codec import structure, unstructure
from saves.errors import Fault, FileError, at, naming
from saves.locks import InUse, Lock
from saves.server.records import Chat, GameResult, GameTable, Limits, Member, now

FORMAT = 1
T = TypeVar("T")


class ServerStore:
    """It holds the folder's lock until it is closed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[FileError] = []
        """Files that could not be read. They are left as they are, and hide no others."""
        try:
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o700)
        except OSError as error:
            raise FileError(folder, f"cannot be written: {files.reason(error)}") from None
        self._lock = Lock(folder / "server")
        try:
            self._lock.take()
        except InUse:
            raise FileError(folder, "another server is already using this folder") from None

    def close(self) -> None:
        self._lock.release()

    @property
    def host_key_path(self) -> Path:
        return self.folder / "host_key"

    def host_key(self, make: Callable[[], str]) -> str:
        if not self.host_key_path.exists():
            files.write_atomically(self.host_key_path, make(), locked=True)
        return files.read_text(self.host_key_path)

    def limits(self) -> Limits:
        path = self.folder / "limits.toml"
        with naming(path):
            return structure(files.read_toml(path), Limits) if path.exists() else Limits()

    def home_of(self, member: str) -> Path:
        """Laid out like a local data folder: armies/, saves/ and config.toml."""
        return self.folder / "players" / member

    def members(self) -> list[Member]:
        paths = sorted((self.folder / "players").glob("*/player.toml"))
        return self._each(paths, Member, lambda member: self._member_path(member.id))

    def has_member(self, member: str) -> bool:
        return self._member_path(member).exists()

    def write_member(self, member: Member) -> None:
        _write(self._member_path(member.id), member)

    def has_stored_files(self, member: str) -> bool:
        return any(self.home_of(member).glob("*/*.toml"))

    def forget_member(self, member: str) -> None:
        shutil.rmtree(self.home_of(member), ignore_errors=True)

    def tables(self) -> list[GameTable]:
        paths = files.toml_files(self.folder / "tables")
        found = self._each(paths, GameTable, lambda table: self._table_path(table.number))
        return sorted(found, key=lambda table: table.number)

    def last_number(self) -> int:
        """The highest that any file has, even a damaged one, so that none is written over."""
        folders = (self.folder / name for name in ("tables", "games", "results"))
        paths = (path for folder in folders for path in files.toml_files(folder))
        return max((int(path.stem) for path in paths if path.stem.isdecimal()), default=0)

    def write_table(self, table: GameTable) -> None:
        _write(self._table_path(table.number), table)

    def table_written(self, number: int) -> int:
        """When its file last changed, which is all that dates a game from before the record."""
        try:
            return int(self._table_path(number).stat().st_mtime // 60)
        except OSError:
            return now()

    def delete_table(self, number: int) -> None:
        """Its game goes too, unless it is in the record."""
        game = self.game_path(number)
        files.delete(self._table_path(number))
        if not self.has_result(number):
            files.delete(game)
            files.delete(game.with_name(f".{game.name}.lock"))

    def results(self) -> Iterator[GameResult]:
        """In no order, each read only when it is reached."""
        for path in files.toml_files(self.folder / "results"):
            yield from self._each([path], GameResult, lambda found: self._result_path(found.table))

    def has_result(self, number: int) -> bool:
        return self._result_path(number).exists()

    def write_result(self, result: GameResult) -> None:
        _write(self._result_path(result.table), result)

    def game_size(self, number: int) -> int:
        """Of a table's save, in bytes; 0 if it has none."""
        try:
            return self.game_path(number).stat().st_size
        except OSError:
            return 0

    def game_path(self, number: int) -> Path:
        return self.folder / "games" / f"{number}.toml"

    def chat(self) -> Chat:
        """A damaged file is set aside, since the next line of chat would be written over it."""
        path = self.folder / "chat.toml"
        try:
            return _read(path, Chat) if path.exists() else Chat()
        except FileError as error:
            self.problems.append(error)
            with suppress(OSError):
                path.replace(path.with_suffix(".damaged"))
            return Chat()

    def write_chat(self, chat: Chat) -> None:
        _write(self.folder / "chat.toml", chat)

    def _member_path(self, member: str) -> Path:
        return self.home_of(member) / "player.toml"

    def _table_path(self, number: int) -> Path:
        return self.folder / "tables" / f"{number}.toml"

    def _result_path(self, number: int) -> Path:
        return self.folder / "results" / f"{number}.toml"

    def _each(self, paths: list[Path], kind: type[T], place: Callable[[T], Path]) -> list[T]:
        found = []
        for path in paths:
            try:
                if place(record := _read(path, kind)) != path:
                    raise FileError(path, f"what it holds belongs in {place(record)}")
                found.append(record)
            except FileError as error:
                self.problems.append(error)
        return found


def _read(path: Path, kind: type[T]) -> T:
    with naming(path):
        table = files.read_toml(path)
        if "format" not in table:
            raise Fault('the key "format" is missing')
        with at("format"):
            if (number := values.whole_number(table.pop("format"))) != FORMAT:
                raise Fault(f"this release reads format {FORMAT}, not {number}")
        return structure(table, kind)


def _write(path: Path, record: object) -> None:
    text = files.toml_text({"format": FORMAT, **unstructure(record)})
    files.write_atomically(path, text, locked=True)
