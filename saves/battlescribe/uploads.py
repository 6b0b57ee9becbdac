"""An army that a player sends to a server: an army file or a roster, told apart by its content."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.errors import GameError
from saves.armies import army_text, read_army
from saves.battlescribe.output import entries_in
from saves.battlescribe.report import Report
from saves.battlescribe.rosters import import_roster
from saves.battlescribe.sources import read_documents
from saves.errors import FileError
from saves.files import toml_files
from saves.library import load_library


class SentArmy(NamedTuple):
    text: str
    """An army file's."""
    notes: list[str]
    """What the importer skipped or assumed."""


def read_sent_army(path: Path, home: Path, packs: Sequence[Path]) -> SentArmy:
    """With the cards of a data folder and some packs. An error names no path of the server's."""
    cards = load_library(home, packs).cards
    try:
        if not _is_roster(path):
            return SentArmy(army_text(read_army(path, cards)), [])
        documents = read_documents([path])
        if [document.root.tag for document in documents] != ["roster"]:
            raise GameError("send one roster; only the host can import the game's data")
        entries, report = entries_in([*toml_files(home / "packs"), *packs]), Report()
        army = import_roster(documents[0], cards, entries, report)
    except FileError as error:
        raise GameError(error.cause) from None
    return SentArmy(army_text(army), list(report.lines("Skipped", "Assumed")))


def _is_roster(path: Path) -> bool:
    """A zip, XML or a JSON object: no TOML begins like any of them."""
    with path.open("rb") as file:
        start = file.read(1024)
    text = start.decode(json.detect_encoding(start), errors="ignore").lstrip("\ufeff \t\r\n")
    return text.startswith(("PK\x03\x04", "PK\x05\x06", "<", "{"))
