"""Opening the game that was asked for by name: a save, a scenario, or else a quick game."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.errors import GameError
from engine.model.state import State
from engine.play.match import Match
from saves.errors import FileError
from saves.files import BIGGEST_SAVE, read_toml
from saves.games import SaveFile, find_save
from saves.home import data_folder
from saves.save_format import is_save
from saves.settings import load_settings

if TYPE_CHECKING:
    from engine.cards.armies import Army
    from saves.library import Library

Warn = Callable[[object], None]


class GameRequest(NamedTuple):
    name: str | None = None
    """A scenario's or a save's path, or a save's name. None asks for a quick game."""
    seed: int | None = None
    save_to: Path | None = None
    packs: Sequence[Path] = ()
    mission: str | None = None
    """A mission's id or path, for a new game of it."""

    def open(self, warn: Warn, *, warn_of_settings: bool = True) -> tuple[SaveFile, Match]:
        """The match, and the file that it is to be saved in. Raises GameError."""
        folder, save_to = data_folder() / "saves", self.save_to
        if self.packs:
            self._library(None)  # a pack that was asked for is checked, even if it goes unused
        if self.name is not None and self.mission is not None:
            raise GameError("--mission starts a new game, so it takes no scenario or save")
        if self.name is None:
            start = self._new_game(_player_name(warn if warn_of_settings else None), warn)
        else:
            path = find_save(folder, self.name)
            if _looks_like_a_save(path) or is_save(table := read_toml(path, BIGGEST_SAVE)):
                if save_to is None or _same_file(path, save_to):
                    return SaveFile.resume(path)
                save, match = SaveFile.copy_of(path, save_to)
                return _with_notice(save, warn), match
            from saves.quick import new_seed  # a save opens sooner without these
            from saves.scenarios import scenario_from, scenario_warnings

            if save_to and _same_file(path, save_to):
                raise FileError(path, "a scenario is never written to; give --save another path")
            library = cache(lambda: self._library(warn))
            start = scenario_from(
                table, path, lambda: library().cards, new_seed(self.seed), lambda: library().maps,
                cache(lambda: _known_armies(library(), warn)),
            )  # fmt: skip
            for warning in scenario_warnings(table, path, lambda: library().cards):
                warn(warning)
        save = SaveFile.at(save_to) if save_to else SaveFile.new(folder, start.setup.name)
        save.keeps_untouched = bool(save_to or self.name)
        return _with_notice(save, warn), Match(start)

    def _library(self, warn: Warn | None) -> "Library":
        from saves.library import load_library

        library = load_library(packs=self.packs)
        if warn:
            for problem in library.problems:
                warn(problem)
        return library

    def _new_game(self, player: str, warn: Warn) -> State:
        from saves.quick import new_seed, quick_game

        if self.mission is None:
            return quick_game(new_seed(self.seed), player)
        from tui.control.lookup import mission_named
        from tui.control.mission_game import mission_game

        library = self._library(warn)
        mission = mission_named(self.mission, library)
        return mission_game(mission, library, new_seed(self.seed), player)


def _known_armies(library: "Library", warn: Warn) -> "dict[str, Army]":
    """The ready ones and the player's own, by id. As elsewhere, their own come first."""
    from saves.armies import ArmyFolder

    known = dict(library.armies)
    for path, army, error in ArmyFolder(data_folder() / "armies").armies(library.cards):
        if army:
            known[path.stem] = army
        else:
            warn(error)
    return known


def _player_name(warn: Warn | None) -> str:
    try:
        return load_settings(data_folder()).name
    except FileError as error:
        if warn:
            warn(error)
        return ""


def _with_notice(save: SaveFile, warn: Warn) -> SaveFile:
    if save.backup:
        warn(f"the game that was in {save.path} is now in {save.backup}")
    return save


def _looks_like_a_save(path: Path) -> bool:
    """A check of the first bytes, which spares reading the usual save twice."""
    try:
        if not path.is_file():
            return False  # a pipe can be read only once
        with path.open("rb") as file:
            return file.read(9) == b"format = "
    except OSError:
        return False


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
