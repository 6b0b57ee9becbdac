"""Reading text as people save it, and writing it so that a crash cannot leave half a file."""

import os
import re
import stat
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from engine.text import slug
from saves.decoding import NotText, text_of
from saves.errors import FileError
from saves.toml_syntax import parse_toml as parse_toml

Table = dict[str, Any]

MEGABYTE = 1024 * 1024
BIGGEST_FILE = 4 * MEGABYTE
BIGGEST_SAVE = 64 * MEGABYTE

_SHORT_LIST = re.compile(r'\[\n((?: +(?:-?\d+|"[\w -]{1,24}"|\{\}),\n){1,8}) *\]')
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def reason(error: OSError) -> str:
    return (error.strerror or type(error).__name__).lower()


def read_bytes(path: Path, most: int = BIGGEST_FILE) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise FileError(path, "this is a folder, not a file")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise FileError(path, "there is no such file") from None
    except OSError as error:
        raise FileError(path, f"cannot be read: {reason(error)}") from None
    except ValueError:
        raise FileError(path, "that is not a file's name") from None
    if len(data) > most:
        raise FileError(path, f"the file is over the limit of {most // MEGABYTE} MB")
    return data


def read_text(path: Path, most: int = BIGGEST_FILE) -> str:
    return decoded(read_bytes(path, most), path)


def decoded(data: bytes, path: object) -> str:
    try:
        return text_of(data)
    except NotText as error:
        raise FileError(path, str(error)) from None


def read_toml(path: Path, most: int = BIGGEST_FILE) -> Table:
    return parse_toml(read_text(path, most), path)


def toml_text(table: Table) -> str:
    """With lists of short values on one line, where tomli-w gives each value its own."""
    import tomli_w

    return _SHORT_LIST.sub(_on_one_line, tomli_w.dumps(table, multiline_strings=True))


def _on_one_line(found: re.Match[str]) -> str:
    return f"[{', '.join(line.strip(' ,') for line in found[1].splitlines())}]"


def write_atomically(path: Path, text: str | bytes, *, locked: bool = False) -> None:
    """The file is the old text or the new, never a mixture. Only its owner can read a new one.

    A `locked` file has one writer, so one spare name serves, and kills leave no pile of spares.
    """
    target = Path(os.path.realpath(path))
    spare = target.with_name(f".{target.name}{'' if locked else f'.{os.getpid()}'}.tmp")
    try:
        make_folder(target.parent)
        spare.unlink(missing_ok=True)
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        with open(os.open(spare, flags, 0o600), "wb") as file:
            file.write(text if isinstance(text, bytes) else text.encode(errors="replace"))
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            spare.chmod(stat.S_IMODE(target.stat().st_mode))
        os.replace(spare, target)
        _sync_folder(target.parent)
    except OSError as error:
        with suppress(OSError):
            spare.unlink()
        raise FileError(path, f"cannot be written: {reason(error)}") from None


def append(path: Path, text: str) -> None:
    """It is on the disk when this returns. A crash may leave part of it."""
    try:
        with path.open("ab") as file:
            file.write(text.encode(errors="replace"))
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise FileError(path, f"cannot be written: {reason(error)}") from None


def make_folder(folder: Path) -> None:
    """With its parents, each entered on the disk in the one above. Raises OSError."""
    missing = list(takewhile(lambda each: not each.exists(), (folder, *folder.parents)))
    folder.mkdir(parents=True, exist_ok=True)
    for made in missing:
        _sync_folder(made.parent)


def _sync_folder(folder: Path) -> None:
    """Until this is done, a power cut can undo a rename. Windows and some file systems cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def rename(path: Path, new: Path) -> None:
    """Within a folder, to a name that the caller knows to be free."""
    try:
        path.rename(new)
    except OSError as error:
        raise FileError(path, f"cannot be renamed: {reason(error)}") from None
    _sync_folder(new.parent)


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be deleted: {reason(error)}") from None


def file_name(name: str) -> str:
    """A safe file name for whatever someone typed: never a path."""
    stem = slug(name)[:48].strip("-") or "unnamed"
    return f"{stem}-1.toml" if _WINDOWS_DEVICES.fullmatch(stem) else f"{stem}.toml"


def toml_files(folder: Path) -> list[Path]:
    """By name; none where there is no such folder."""
    return sorted(folder / entry.name for entry in toml_entries(folder))


def toml_entries(folder: Path) -> list[os.DirEntry[str]]:
    """The same in no order, which for thousands of files is several times quicker."""
    try:
        with os.scandir(folder) as entries:
            named = (e for e in entries if e.name[0] != "." and e.name.lower().endswith(".toml"))
            return [entry for entry in named if _is_file(entry)]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise FileError(folder, f"cannot be read: {reason(error)}") from None


def _is_file(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):  # a link that leads round in a circle
        return entry.is_file()
    return False
