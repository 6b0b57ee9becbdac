"""The files that a player names: folders, archives, and the documents in them."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import Element

from saves.battlescribe.markup import parse
from saves.battlescribe.report import Report
from saves.errors import FileError
from saves.files import MEGABYTE, read_bytes, reason

BIGGEST_FILE = 16 * MEGABYTE
BIGGEST_TOTAL = 48 * MEGABYTE
MOST_FILES = 200
MOST_MEMBERS = 5000
DEEPEST_ARCHIVE = 2
DEEPEST_FOLDER = 2
SUFFIXES = (".gst", ".cat", ".gstz", ".catz", ".ros", ".rosz", ".bsr", ".json")
_NOTHING = f"it holds no BattleScribe files ({', '.join(SUFFIXES)})"
# What zipfile raises for a damaged, encrypted or unsupported archive.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Document(NamedTuple):
    source: str
    root: Element


def read_documents(paths: Iterable[Path], report: Report | None = None) -> list[Document]:
    """A file that is named twice, or is in a folder both plain and zipped, counts once."""
    reader = _SourceReader(report or Report())
    for path in paths:
        reader.add_path(path)
    return list(reader.found.values())


def _wanted(name: PurePosixPath | Path) -> bool:
    hidden = name.name.startswith(".") or "__MACOSX" in name.parts
    return name.suffix.lower() in SUFFIXES and not hidden


def _files_in(folder: Path, depth: int = DEEPEST_FOLDER) -> Iterator[Path]:
    """Those at the top or, where there are none, those further down: never old backups too."""
    try:
        inside = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        files = [path for path in inside if _wanted(path) and path.is_file()]
        look_on = depth and all(path.suffix.lower() == ".json" for path in files)
        folders = [path for path in inside if look_on and path.is_dir()]
    except OSError as error:
        raise FileError(folder, f"cannot be read: {reason(error)}") from None
    yield from files
    for path in folders:
        yield from _files_in(path, depth - 1)


class _SourceReader:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.found: dict[bytes, Document] = {}
        self.room, self.files = BIGGEST_TOTAL, 0

    def add_path(self, path: Path) -> None:
        try:
            files = list(_files_in(path)) if path.is_dir() else [path]
        except OSError as error:
            raise FileError(path, f"cannot be read: {reason(error)}") from None
        if not files:
            raise FileError(path, _NOTHING)
        for file in files:
            self._add_found(read_bytes(file, BIGGEST_FILE), str(file), 0, named=file == path)
        if not self.found:
            raise FileError(path, _NOTHING)

    def _add_found(self, data: bytes, source: str, depth: int, named: bool = False) -> None:
        """Much JSON is no roster, so such a file that was not asked for by name is only skipped."""
        try:
            self._add(data, source, depth)
        except FileError as error:
            if named or not source.lower().endswith(".json") or self.room < 0:
                raise
            self.report.skip(source, error.cause)

    def _add(self, data: bytes, source: str, depth: int) -> None:
        self.room, self.files = self.room - len(data), self.files + 1
        if self.room < 0:
            limit = f"{BIGGEST_TOTAL // MEGABYTE} MB"
            raise FileError(source, f"the files together, unzipped, are over the limit of {limit}")
        if self.files > MOST_FILES:
            raise FileError(source, f"the limit is {MOST_FILES} files an import")
        if not data.startswith(b"PK"):
            if data not in self.found:
                self.found[data] = Document(source, parse(data, source))
            return
        if depth >= DEEPEST_ARCHIVE:
            raise FileError(source, f"archives are nested over the limit of {DEEPEST_ARCHIVE} deep")
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for member in _members(archive, source):
                    inner = f"{source}/{member.filename}"
                    self._add_found(_unzipped(archive, member, inner), inner, depth + 1)
        except _DAMAGE as error:
            raise FileError(source, f"the archive is damaged: {str(error)[:200]}") from None


def _members(archive: zipfile.ZipFile, source: str) -> list[zipfile.ZipInfo]:
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if len(members) > MOST_MEMBERS:
        raise FileError(source, f"the archive holds over the limit of {MOST_MEMBERS} files")
    wanted = [member for member in members if _wanted(PurePosixPath(member.filename))]
    if not wanted and len(members) == 1 and source.lower().endswith(SUFFIXES):
        return members  # whatever its one file is called
    if not wanted:
        raise FileError(source, _NOTHING)
    sure = [member for member in wanted if not member.filename.lower().endswith(".json")]
    top = min(member.filename.count("/") for member in sure or wanted)
    return sorted((m for m in wanted if m.filename.count("/") == top), key=lambda m: m.filename)


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo, source: str) -> bytes:
    if member.flag_bits & 1:
        raise FileError(source, "it is locked with a password")
    # zipfile can bound only these two while it reads, and the size in a header may lie.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(source, "it is packed in a way that is not read; unzip it first")
    with archive.open(member) as file:
        data = file.read(BIGGEST_FILE + 1)
    if len(data) > BIGGEST_FILE:
        raise FileError(source, f"unzipped, it is over the limit of {BIGGEST_FILE // MEGABYTE} MB")
    return data
