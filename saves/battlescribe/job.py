"""One import, from the paths given to the files written and the lines that tell of it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from engine.cards.armies import Army, faults
from engine.cards.characters import Cards
from engine.errors import GameError
from engine.text import counted
from saves.armies import army_from_text, army_text
from saves.battlescribe.cards import import_cards
from saves.battlescribe.numbering import free_name
from saves.battlescribe.output import (
    Entries,
    Output,
    entries_in,
    entries_text,
    is_other_import,
    roster_line,
    write_all,
)
from saves.battlescribe.report import Report, shares, texts_line, totals
from saves.battlescribe.rosters import import_roster
from saves.battlescribe.sources import Document, read_documents
from saves.files import BIGGEST_FILE, MEGABYTE, file_name, toml_files
from saves.library import built_in, load_library
from saves.packs import pack_from_text, pack_text

PACK_NAME = "battlescribe.toml"


class ImportJob(Struct):
    home: Path
    out: Path | None = None
    packs: Sequence[Path] = ()
    """Further packs in which a roster's cards may be."""
    force: bool = False
    report: Report = field(default_factory=Report)
    outputs: list[Output] = field(default_factory=list)
    told: list[str] = field(default_factory=list)

    def run(self, paths: Sequence[Path]) -> None:
        """Raises a GameError, having written nothing, if any file is refused."""
        documents = read_documents(paths, self.report)
        rosters = [document for document in documents if document.root.tag == "roster"]
        data = [document for document in documents if document.root.tag != "roster"]
        if self.out and len(rosters) + bool(data) > 1:
            raise GameError("--out names one file; import the data and each roster separately")
        cards, entries = self._pack(data) if data else (Cards(), {})
        if rosters:
            known = load_library(self.home, self.packs).cards
            known.characters.update(cards.characters)
            known.advantages.update(cards.advantages)
            entries = entries_in([*toml_files(self.home / "packs"), *self.packs]) | entries
            for document in rosters:
                self._army(document, import_roster(document, known, entries, self.report), known)
        self.told += write_all(self.outputs, self.force)

    def _pack(self, data: list[Document]) -> tuple[Cards, Entries]:
        cards, entries = import_cards(data, built_in().cards, self.report)
        path = self.out or self.home / "packs" / PACK_NAME
        output = Output(path, pack_text(cards) + entries_text(entries))
        if len(output.text.encode(errors="replace")) > BIGGEST_FILE:
            raise GameError(f"the pack would be over the limit of {BIGGEST_FILE // MEGABYTE} MB")
        pack_from_text(output.text, "the imported cards")
        self.outputs.append(output)
        self.told.append(f"Imported {totals(cards)} to {path}")
        self.told += [f"  Automated {what}: {n}" for what, n in shares(cards).items() if n.of]
        self.told.append(f"  {texts_line(self.report.texts)}")
        if path.parent.resolve() != (self.home / "packs").resolve():
            self.told.append(f"Load it with --pack, or move it to {self.home / 'packs'}")
        return cards, entries

    def _army(self, document: Document, army: Army, known: Cards) -> None:
        origin = roster_line(document.root.get("id") or Path(document.source).stem)
        if not self.out:
            army = self._named_apart(army, origin)
        path = self.out or self.home / "armies" / file_name(army.name)
        army_from_text(text := army_text(army), known, document.source)
        size = f"{counted(len(army.units), 'character')}, {army.cost} of {army.points} points"
        self.told.append(f"Imported the army {army.name} ({size}) to {path}")
        self.told += [f"  It breaks a rule: {fault}" for fault in faults(army)]
        self.outputs.append(Output(path, text + origin))

    def _named_apart(self, army: Army, origin: str) -> Army:
        """Importing a roster again renews its army. Another of the same name gets a number."""

        def is_taken(name: str) -> bool:
            path = self.home / "armies" / file_name(name)
            return is_other_import(path, origin) or any(o.path == path for o in self.outputs)

        if (name := free_name(army.name, is_taken)) != army.name:
            self.report.assume(army.name, f'another roster has its name, so it is "{name}"')
        return replace(army, name=name)

    def lines(self, verbose: bool = False) -> Iterator[str]:
        """The outcome comes last, where it stays on the screen."""
        yield from self.report.lines("Skipped", "Assumed")
        if verbose:
            yield from self.report.lines("Not automated")
        yield from self.told
        if not verbose and any(note.heading == "Not automated" for note in self.report.notes):
            yield "The rest is played with the referee's hand; --verbose gives each one's reason."
