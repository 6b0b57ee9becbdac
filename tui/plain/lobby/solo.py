"""The plain lobby's games against the computer, and its campaigns."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from engine.errors import GameError, NotUnderstood, suggest
from engine.model.state import State
from engine.play.match import Match
from engine.text import slug
from saves.campaigns import CampaignInfo, list_campaigns
from saves.files import toml_files
from saves.games import delete_save
from saves.listing import SaveInfo, list_saves
from saves.missions import find_mission
from saves.quick import new_seed, quick_game
from tui.control.campaign import abandon, deletion_warning
from tui.control.lobby.served_profile import ServedProfile
from tui.control.mission_game import mission_game
from tui.control.record import record_when_over
from tui.control.runner import Runner
from tui.plain.campaign import PlainCampaign
from tui.plain.lobby.game import ServedGame
from tui.plain.lobby.table_form import computer_level
from tui.plain.lobby.verbs import Lines, Say, Verb, require_yes
from tui.render.saves import opponents, progress


class SoloPlay:
    def __init__(self, profile: ServedProfile, say: Say, warn: Callable[[str], None]) -> None:
        self._profile, self._say, self._warn = profile, say, warn
        self._game: ServedGame | None = None
        self._campaign: PlainCampaign | None = None
        self.unsaved: list[str] = []
        """The reasons, for games that were closed when they could not be saved."""

    @property
    def game(self) -> ServedGame | None:
        """A single game, or the battle that a campaign has come to."""
        return cast(ServedGame | None, self._campaign.game) if self._campaign else self._game

    @property
    def is_open(self) -> bool:
        return bool(self._game or self._campaign)

    def verbs(self) -> list[Verb]:
        if self._campaign:
            return []
        if self._game:
            return [Verb("save NAME", "keep a copy of this game", partial(self._copy, self._game))]
        return [
            Verb("solo [easy|normal|hard|MISSION]", "a game against the computer", self._begin),
            Verb("campaign [NAME]", "start a campaign, or carry on with one", self._open_campaign),
            Verb("saves", "your solo games and campaigns", self._list),
            Verb("resume SAVE", "carry on with a solo game", self._resume),
            Verb("delete-save SAVE", "delete a solo game", self._delete),
            Verb("abandon CAMPAIGN", "delete a campaign", self._abandon),
        ]

    def enter(self, line: str) -> None:
        playing = self._campaign or self._game
        assert playing
        playing.enter(line)

    def catch_up(self) -> None:
        if self.game:
            self.game.catch_up()
        if self._campaign:
            self._campaign.after_battle()

    def close(self) -> None:
        game = self.game
        if self._campaign:
            self._campaign.close()
        elif game:
            game.runner.close()
        if game and game.runner.save_error:
            self.unsaved.append(game.runner.save_error)
        self._game = self._campaign = None

    def _start(self, runner: Runner) -> ServedGame:
        runner.start()
        return ServedGame(runner, runner.people, self._say, self._warn)

    def _play(self, runner: Runner) -> Lines:
        record_when_over(runner, self._profile.folder, self._not_recorded)
        self._game = self._start(runner)
        self._profile.remember_solo_game(runner)
        self._game.begin()
        return ()

    def _not_recorded(self, error: GameError) -> None:
        self._warn(f"not in your record: {self._profile.told(error)}")

    def _open_campaign(self, name: str) -> Lines:
        self._say(["Type lobby to leave the campaign, which is kept."])
        self._campaign = PlainCampaign(
            self._profile, name, self._say, self._warn, make_game=self._start
        )
        try:
            self._campaign.begin()
        except GameError:
            self.close()
            raise
        return ()

    def _campaigns(self) -> dict[str, CampaignInfo]:
        return {info.path.stem: info for info in list_campaigns(self._profile.campaigns_folder)}

    def _abandon(self, text: str) -> Lines:
        name = text.removesuffix(" yes")
        if (info := self._campaigns().get(slug(name))) is None:
            raise NotUnderstood(f'you have no campaign called "{name[:40]}"; saves lists them')
        require_yes(text[len(name) + 1 :], f"abandon {info.path.stem}", deletion_warning(info))
        abandon(self._profile, info)
        return [f"{info.path.stem} is abandoned."]

    def _begin(self, text: str) -> Lines:
        return self._play(self._profile.begin(Match(self._opening(text))))

    def _opening(self, text: str) -> State:
        library, name = self._profile.library, self._profile.settings.name
        if level := computer_level(text or "normal"):
            return quick_game(name=name, level=level)
        return mission_game(find_mission(library.missions, text), library, new_seed(), name)

    async def _list(self, _: str) -> Lines:
        saves = await asyncio.to_thread(list, list_saves(self._profile.saves_folder))
        campaigns = [f"{name}: a campaign" for name in await asyncio.to_thread(self._campaigns)]
        return [*map(_save_line, saves), *campaigns] or ["You have no solo games."]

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

    def _copy(self, game: ServedGame, name: str) -> Lines:
        self._profile.check_room(folder := self._profile.saves_folder)
        path = game.save.save_as(folder, name, game.runner.match)
        return [f"A copy is saved as {path.stem}."]


def _save_line(save: SaveInfo) -> str:
    about = save.error.cause if save.error else f"{opponents(save)}, {progress(save)}"
    return f"{save.name}: {about}"
