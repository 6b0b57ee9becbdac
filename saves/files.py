"""Reading text as people save it, and writing it so that a crash cannot leave half a file."""

import codecs
import os
import re
import stat
import tomllib
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from engine.text import slug
from saves.errors import FileError

Table = dict[str, Any]

MEGABYTE = 1024 * 1024
BIGGEST_FILE = 4 * MEGABYTE
BIGGEST_SAVE = 64 * MEGABYTE
DEEPEST_NESTING = 32

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip
# tomllib takes time by the square of a dotted key's length, so a long one is refused unread.
_ENDLESS_KEY = re.compile(rf"""(?:[\w"'-][ \t]*\.[ \t]*[\w"'-]{{0,80}}?){{{DEEPEST_NESTING}}}""")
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
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:2].count(0) == 1:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = f"line {line} is not {encoding.upper()} text; save the file as UTF-8"
        raise FileError(path, problem) from None


def read_toml(path: Path, most: int = BIGGEST_FILE) -> Table:
    return parse_toml(read_text(path, most), path)


def parse_toml(text: str, source: object) -> Table:
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\u00a0", " ")  # as pasted from a web page
    too_deep = FileError(source, f"tables are nested over the limit of {DEEPEST_NESTING} deep")
    suspects = (line for line in text.split("\n") if line.count(".") >= DEEPEST_NESTING)
    if any(("=" in s or "[" in s) and _ENDLESS_KEY.search(s) for s in suspects):
        raise too_deep
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise FileError(source, f"not valid TOML: {_with_its_line(str(error), text)}") from None
    if _deeper_than(table, DEEPEST_NESTING):
        raise too_deep
    return table


def _deeper_than(value: object, room: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return room == 0 or any(_deeper_than(item, room - 1) for item in items)


def _with_its_line(problem: str, text: str) -> str:
    problem = problem[:1].lower() + problem[1:200]
    if "end of document" in problem:
        return f"{problem}; the file may have been cut short"
    found = re.search(r"at line (\d+)", problem)
    line = text.split("\n")[int(found[1]) - 1].strip() if found else ""
    if re.search("[“”‘’]", line):
        return f"{problem}: {line[:60]} (quotes must be the straight kind)"
    return f"{problem}: {line[:60]}" if line else problem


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
