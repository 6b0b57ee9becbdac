"""A member's profile on a server: their own folder and games, within the host's limits."""

from concurrent.futures import Executor
from pathlib import Path

from engine.errors import Refused
from engine.play.match import Match
from saves.files import toml_files
from saves.games import SaveFile
from saves.library import Library
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.served_runner import ServedRunner
from tui.control.profile import PlayerProfile
from tui.control.runner import Runner

_CAMPAIGN = "campaign/"
"""No save has a name that begins so."""


class ServedProfile(PlayerProfile):
    def __init__(self, lobby: Lobby, member: str) -> None:
        super().__init__(lobby.store.home_of(member), remote=True)
        self._lobby, self._member = lobby, member
        self._take_name()

    @property
    def library(self) -> Library:
        """The host may load another while the member is connected."""
        return self._lobby.library

    @property
    def executor(self) -> Executor:
        return self._lobby.bot_pool

    def begin(self, match: Match) -> Runner:
        self.check_room(self.saves_folder)
        save = SaveFile.new(self.saves_folder, match.state.setup.name)
        return ServedRunner(match, save, self._lobby.bot_pool)

    def resume(self, path: Path) -> Runner:
        save, match = SaveFile.resume(path)
        return ServedRunner(match, save, self._lobby.bot_pool)

    def check_room(self, folder: Path) -> None:
        limits = self._lobby.limits
        most, what = limits.armies_per_player, "armies"
        if folder == self.saves_folder:
            most, what = limits.solo_games_per_player, "saved games"
        elif folder == self.campaigns_folder:
            most, what = limits.solo_games_per_player, "campaigns"
        if len(toml_files(folder)) >= most:
            raise Refused(f"you have your limit of {most} {what}: delete one first")

    def rename(self, name: str) -> None:
        """Raises Refused for a name that is taken or not allowed."""
        self._lobby.members.rename(self._member, name)
        self._take_name()
        self._lobby.announce(*self._lobby.tables)

    def remember_solo_game(self, runner: Runner | None) -> None:
        """The game to reopen when the member next connects. None forgets it."""
        name = runner.store.name if runner and isinstance(runner.store, SaveFile) else ""
        if runner and not self.may_copy(runner):
            name = _CAMPAIGN + name
        self._lobby.members.note(self._member, solo=name)

    def last_campaign(self) -> str | None:
        """The one whose battle the member was fighting when their last connection ended."""
        name = self._lobby.members[self._member].solo
        return name.removeprefix(_CAMPAIGN) if name.startswith(_CAMPAIGN) else None

    def last_solo_game(self) -> Path | None:
        """The save that the member was playing when their last connection ended."""
        name = self._lobby.members[self._member].solo
        saves = toml_files(self.saves_folder) if name else ()
        return next((path for path in saves if path.stem == name), None)

    def _take_name(self) -> None:
        self.settings = self.settings._replace(name=self._lobby.members.name(self._member))
