"""One player's things. A server has one for each player, so nothing here is global."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from engine.errors import GameError
from saves.errors import FileError
from saves.files import toml_entries
from saves.home import data_folder
from saves.settings import Settings, load_settings, save_settings

# The menu is drawn before any of these is imported.
if TYPE_CHECKING:
    from concurrent.futures import Executor

    from engine.play.match import Match
    from saves.armies import ArmyFolder
    from saves.campaigns import CampaignInfo
    from saves.library import Library
    from saves.listing import SaveInfo
    from tui.control.runner import Runner


class PlayerProfile:
    def __init__(
        self,
        folder: Path | None = None,
        *,
        packs: Sequence[Path] = (),
        library: "Library | None" = None,
        remote: bool = False,
    ) -> None:
        self.folder = folder or data_folder()
        self.saves_folder = self.folder / "saves"
        self.campaigns_folder = self.folder / "campaigns"
        self.remote = remote
        """A remote player is never shown a path."""
        self._packs, self._library, self._loading = tuple(packs), library, Lock()
        self._problems: list[FileError] = []
        self._warnings: list[FileError] | None = None
        try:
            self.settings = load_settings(self.folder)
        except FileError as error:
            self.settings = Settings()
            self._problems.append(error)

    @property
    def library(self) -> "Library":
        with self._loading:
            if self._library is None:
                from saves.library import load_library

                try:
                    self._library = load_library(self.folder, self._packs)
                except FileError as error:
                    self._library = load_library(self.folder)
                    self._problems.append(error)
            return self._library

    @property
    def executor(self) -> "Executor | None":
        """Where long work for this player runs. With None it runs in a thread."""
        return None

    @property
    def shelf(self) -> "ArmyFolder":
        from saves.armies import ArmyFolder

        return ArmyFolder(self.folder / "armies")

    def problems(self) -> list[FileError]:
        """What is wrong with the player's settings and packs. This loads the library."""
        from tui.keys import check_keys

        packs = [] if self.remote else self.library.problems
        keys = [FileError("config.toml", fault) for fault in check_keys(self.settings.keys)]
        return [*self._problems, *keys, *packs]

    def card_warnings(self) -> tuple[list[FileError], bool]:
        """What is amiss in packs that loaded, and whether any is new since it was last asked."""
        from saves.card_warnings import any_new

        if self.remote:
            return [], False
        if self._warnings is None:
            self._warnings = self.library.warnings()
        return self._warnings, any_new(self.folder, self._warnings)

    def told(self, error: GameError) -> str:
        """An error in words that this player may read."""
        return error.cause if self.remote and isinstance(error, FileError) else str(error)

    def change_settings(self, **changes: Any) -> str | None:
        """They hold for now in any case. Returns the reason if they could not be kept."""
        self.settings = self.settings._replace(**changes)
        try:
            # Only the changes go to the file, which another program may have edited since.
            save_settings(self.folder, load_settings(self.folder)._replace(**changes))
        except FileError as error:
            return self.told(error)
        return None

    def check_room(self, folder: Path) -> None:
        """Before a new file is made there. On a server it raises GameError when it is full."""

    def may_copy(self, runner: "Runner") -> bool:
        """A copy of a campaign's battle would be a second try at its dice."""
        from saves.games import SaveFile

        store = runner.store
        return not (isinstance(store, SaveFile) and self.campaigns_folder in store.path.parents)

    def has_saves(self) -> bool:
        try:
            return any(map(toml_entries, (self.saves_folder, self.campaigns_folder)))
        except FileError:
            return False

    def unfinished_game(self) -> "SaveInfo | None":
        """The one played last."""
        from saves.listing import last_unfinished

        try:
            return last_unfinished(self.saves_folder)
        except FileError:
            return None

    def campaign_to_continue(self, game: "SaveInfo | None") -> "CampaignInfo | None":
        """The unfinished campaign played last, unless this game has been played since."""
        try:
            if not toml_entries(self.campaigns_folder):
                return None
            from saves.campaigns import last_unfinished_campaign

            found = last_unfinished_campaign(self.campaigns_folder)
            if found and game and game.path.stat().st_mtime_ns > found.path.stat().st_mtime_ns:
                return None
        except (FileError, OSError):
            return None
        return found

    def begin(self, match: "Match") -> "Runner":
        """A game in a new save of its own."""
        from saves.games import SaveFile
        from tui.control.runner import Runner

        self.check_room(self.saves_folder)
        return Runner(match, SaveFile.new(self.saves_folder, match.state.setup.name))

    def begin_quick_game(self, match: "Match") -> "Runner":
        """As `begin`, but one that is left untouched leaves no save."""
        from saves.games import SaveFile

        runner = self.begin(match)
        if isinstance(runner.store, SaveFile):
            runner.store.keeps_untouched = False
        return runner

    def resume(self, path: Path) -> "Runner":
        from saves.games import SaveFile
        from tui.control.runner import Runner

        store, match = SaveFile.resume(path)
        return Runner(match, store)
