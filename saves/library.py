"""All the cards, maps, ready armies and missions that a game can be set up from."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from engine.board.maps import Map
from engine.cards.armies import Army
from engine.cards.characters import Cards
from engine.play.missions import Mission
from saves.armies import read_army
from saves.errors import FileError
from saves.files import toml_files
from saves.home import data_folder
from saves.missions import read_mission
from saves.packs import Pack, read_pack_file

CONTENT = Path(__file__).with_name("content")


class Library(Struct):
    cards: Cards = field(default_factory=Cards)
    maps: dict[str, Map] = field(default_factory=dict)
    armies: dict[str, Army] = field(default_factory=dict)
    """The ready ones, by id."""
    missions: dict[str, Mission] = field(default_factory=dict)
    problems: list[FileError] = field(default_factory=list)
    """What is wrong with the player's own packs. They name paths."""
    packs: dict[Path, Pack] = field(default_factory=dict)
    """Those that were added, by their files."""

    def warnings(self, paths: Iterable[Path] | None = None) -> list[FileError]:
        """What loaded from those packs, or from all, but cannot be what its writer meant."""
        from saves.card_warnings import warnings_for

        packs = ((path, self.packs[path]) for path in (self.packs if paths is None else paths))
        return [
            warning
            for path, pack in packs
            for warning in warnings_for((*pack.characters, *pack.advantages), self.cards, path)
        ]

    def ids_by_source(self) -> dict[str, frozenset[str]]:
        """The ids of the built-in cards, and of those in each pack, under its file's name."""
        found = {
            "Built-in": frozenset((*built_in().cards.characters, *built_in().cards.advantages))
        }
        for path, pack in self.packs.items():
            ids = frozenset((*pack.cards.characters, *pack.cards.advantages))
            if ids and not path.is_relative_to(CONTENT):
                found[path.stem] = ids.union(found.get(path.stem, ()))
        return found

    def add(self, pack: Pack, source: Path) -> None:
        self.packs[source] = pack
        groups: tuple[tuple[dict[str, Any], Iterable[Any]], ...] = (
            (self.cards.characters, pack.characters),
            (self.cards.advantages, pack.advantages),
            (self.maps, pack.maps),
        )
        for by_id, items in groups:
            for item in items:
                self._put(by_id, item, source)

    def add_mission(self, mission: Mission, source: Path) -> None:
        self._put(self.missions, mission, source)

    def _put(self, by_id: dict[str, Any], item: Any, source: Path) -> None:
        if by_id.get(item.id, item) != item:
            notice = f'"{item.id}" takes the place of an earlier one with that id'
            self.problems.append(FileError(source, notice))
        by_id[item.id] = item


@cache
def built_in() -> Library:
    """Shared by all callers: do not change it."""
    library = Library()
    for path in toml_files(CONTENT / "cards") + toml_files(CONTENT / "maps"):
        library.add(read_pack_file(path), path)
    library.armies = {p.stem: read_army(p, library.cards) for p in toml_files(CONTENT / "armies")}
    missions = (read_mission(path, library.cards) for path in toml_files(CONTENT / "missions"))
    library.missions = {mission.id: mission for mission in missions}
    return library


def load_library(home: Path | None = None, packs: Iterable[Path] = ()) -> Library:
    """A broken pack in the data folder is only a problem; one named in `packs` is an error."""
    base, home = built_in(), home or data_folder()
    cards = Cards(dict(base.cards.characters), dict(base.cards.advantages))
    library = Library(cards, dict(base.maps), dict(base.armies), dict(base.missions))
    for folder in (home / "packs", home / "maps"):
        for path in _listed(folder, library):
            try:
                library.add(read_pack_file(path), path)
            except FileError as error:
                library.problems.append(error)
    for path in packs:
        library.add(read_pack_file(path), path)
    for path in _listed(home / "missions", library):
        try:
            library.add_mission(read_mission(path, library.cards), path)
        except FileError as error:
            library.problems.append(error)
    return library


def _listed(folder: Path, library: Library) -> list[Path]:
    try:
        return toml_files(folder)
    except FileError as error:
        library.problems.append(error)
        return []
