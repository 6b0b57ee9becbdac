"""The plain lobby's games against the computer, which are the player's own saves."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from engine.errors import NotUnderstood, Refused, suggest
from engine.model.state import State
from engine.play.match import Match
from engine.text import slug
from saves.files import toml_files
from saves.games import delete_save
from saves.listing import SaveInfo, list_saves
from saves.missions import find_mission
from saves.quick import new_seed, quick_game
from tui.control.lobby.served_profile import ServedProfile
from tui.control.mission_game import mission_game
from tui.control.runner import Runner
from tui.plain.lobby.game import ServedGame
from tui.plain.lobby.table_form import computer_level
from tui.plain.lobby.verbs import Lines, Say, Verb, require_yes
from tui.render.saves import opponents, progress


class SoloPlay:
    def __init__(self, profile: ServedProfile, say: Say, warn: Callable[[str], None]) -> None:
        self._profile, self._say, self._warn = profile, say, warn
        self.game: ServedGame | None = None
        self.unsaved: list[str] = []
        """The reasons, for games that were closed when they could not be saved."""

    @property
    def is_open(self) -> bool:
        return self.game is not None

    def verbs(self) -> list[Verb]:
        if self.game:
            return [Verb("save NAME", "keep a copy of this game", self._save_as)]
        return [
            Verb("solo [easy|normal|hard|MISSION]", "a game against the computer", self._begin),
            Verb("saves", "your solo games", self._list),
            Verb("resume SAVE", "carry on with one", self._resume),
            Verb("delete-save SAVE", "delete one", self._delete),
        ]

    def enter(self, line: str) -> None:
        assert self.game
        self.game.enter(line)

    def catch_up(self) -> None:
        if self.game:
            self.game.catch_up()

    def close(self) -> None:
        if self.game:
            self.game.runner.close()
            self.unsaved += filter(None, [self.game.runner.save_error])
            self.game = None

    def _start(self, runner: Runner) -> ServedGame:
        runner.start()
        return ServedGame(runner, runner.people, self._say, self._warn)

    def _play(self, runner: Runner) -> Lines:
        self.game = self._start(runner)
        self._profile.remember_solo_game(runner)
        self.game.begin()
        return ()

    def _begin(self, text: str) -> Lines:
        return self._play(self._profile.begin(Match(self._opening(text))))

    def _opening(self, text: str) -> State:
        library, name = self._profile.library, self._profile.settings.name
        if level := computer_level(text or "normal"):
            return quick_game(name=name, level=level)
        return mission_game(find_mission(library.missions, text), library, new_seed(), name)

    async def _list(self, _: str) -> Lines:
        saves = await asyncio.to_thread(list, list_saves(self._profile.saves_folder))
        return list(map(_save_line, saves)) or ["You have no solo games."]

    def _path(self, name: str) -> Path:
        """What is typed is only compared with the names of the player's saves."""
        saves = {slug(path.stem): path for path in toml_files(self._profile.saves_folder)}
        if slug(name) not in saves:
            raise NotUnderstood(f'you have no game called "{name[:40]}"{suggest(name, saves)}')
        return saves[slug(name)]

    def _resume(self, name: str) -> Lines:
        return self._play(self._profile.resume(self._path(name)))

    def _delete(self, text: str) -> Lines:
        path = self._path(name := text.removesuffix(" yes"))
        require_yes(text[len(name) + 1 :], f"delete-save {path.stem}", "It is gone for good.")
        delete_save(path)
        return [f"{path.stem} is deleted."]

    def _save_as(self, name: str) -> Lines:
        if not self.game:
            raise Refused("no game is open")
        self._profile.check_room(folder := self._profile.saves_folder)
        path = self.game.save.save_as(folder, name, self.game.runner.match)
        return [f"A copy is saved as {path.stem}."]


def _save_line(save: SaveInfo) -> str:
    about = save.error.cause if save.error else f"{opponents(save)}, {progress(save)}"
    return f"{save.name}: {about}"
