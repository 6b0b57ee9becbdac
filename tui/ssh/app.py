"""The app for one connection. It opens on the lobby, or wherever its player last was."""

import pkgutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from contextvars import Context
from importlib import import_module
from pathlib import Path
from typing import Any

from textual.message import Message
from textual.screen import Screen

from engine.errors import GameError, Refused
from engine.play.match import Match
from saves.files import toml_files
from saves.games import SaveFile
from tui import screens
from tui.app import AnimaApp
from tui.control.lobby.lobby import LOBBY, Lobby, logged
from tui.control.lobby.rate_limiter import RateLimiter
from tui.control.lobby.seating import Seating
from tui.control.lobby.served_runner import ServedRunner
from tui.control.profile import PlayerProfile
from tui.control.runner import Runner
from tui.screens.dialogs import Notice
from tui.screens.lobby.game import TableGame, TableResults
from tui.screens.lobby.lobby import LobbyScreen, passcode_notice
from tui.screens.lobby.table import TableScreen
from tui.screens.menu import MenuEntry
from tui.ssh.driver import Refusal, RemoteTerminal, SSHDriver
from tui.theme import detect_depth, erases_in_colour


class HangUp(Message):
    pass


class LobbyChanged(Message):
    """Something in the hall has changed."""


class Ring(Message):
    def __init__(self, table: int) -> None:
        super().__init__()
        self.table = table


class Repaint(Message):
    def __init__(self, bell: bool) -> None:
        super().__init__()
        self.bell = bell


class ServedProfile(PlayerProfile):
    def __init__(self, lobby: Lobby, member: str) -> None:
        super().__init__(lobby.store.home_of(member), library=lobby.library, remote=True)
        self.settings = self.settings._replace(name=lobby.members.name(member))
        self._limits, self._thinkers = lobby.limits, lobby.thinkers

    def begin(self, match: Match) -> Runner:
        self.check_room(self.saves_folder)
        save = SaveFile.new(self.saves_folder, match.state.setup.name)
        return ServedRunner(match, save, self._thinkers)

    def resume(self, path: Path) -> Runner:
        save, match = SaveFile.resume(path)
        return ServedRunner(match, save, self._thinkers)

    def check_room(self, folder: Path) -> None:
        most, what = self._limits.armies_per_player, "armies"
        if folder == self.saves_folder:
            most, what = self._limits.solo_games_per_player, "saved games"
        if len(toml_files(folder)) >= most:
            raise Refused(f"you have your limit of {most} {what}: delete one first")


class ServedApp(AnimaApp):
    CSS_PATH = [AnimaApp.CSS_PATH, Path(screens.__file__).with_name("lobby") / "lobby.tcss"]  # type: ignore[assignment]  # noqa: RUF012

    def __init__(
        self,
        lobby: Lobby,
        member: str,
        terminal: RemoteTerminal,
        environment: Mapping[str, str],
        new_code: str = "",
    ) -> None:
        self.lobby, self.member, self.terminal = lobby, member, terminal
        self.seating = Seating(lobby, member)
        self._new_code = new_code
        self._has_news = False
        self._redraws = RateLimiter(a_second=2, burst=6)
        profile = ServedProfile(lobby, member)
        super().__init__(profile, depth=detect_depth(environment), driver_class=SSHDriver)
        self.erases = erases_in_colour(environment)
        self.no_color = False  # that is the server's own environment
        self.leave_standard_streams()

    @property
    def farewell(self) -> str:
        code = f" Your passcode is {self._new_code}" if self._new_code else ""
        return f"Goodbye. Your games are saved.{code}"

    # These three are called from other connections' tasks.

    def tell(self, message: Message) -> None:
        Context().run(self.post_message, message.set_sender(self))

    def hear(self) -> None:
        if not self._has_news:
            self._has_news = True
            self.tell(LobbyChanged())

    def ring(self, table: int) -> None:
        self.tell(Ring(table))

    def open_table(self, number: int) -> None:
        """To take a seat, to play or to watch. Raises GameError when it cannot be had."""
        table = self.seating.table(number)
        screen: Screen[Any]
        if table.started:
            if table.seat_of(self.member):
                self.seating.set_absent(number, False)
            screen = TableGame(table, self.lobby.runner(number))
        else:
            screen = TableScreen(table)
        self.lobby.go_to(self.member, number)
        self.push_screen(screen, lambda outcome: self._after_table(number, outcome))

    def replace_code(self) -> Notice:
        self._new_code = self.lobby.members.replace_code(self.member)
        return passcode_notice(self._new_code)

    def rename(self, name: str) -> None:
        self.lobby.members.rename(self.member, name)
        self.profile.settings = self.profile.settings._replace(
            name=self.lobby.members.name(self.member)
        )
        self.lobby.announce(*self.lobby.tables)

    def _after_table(self, number: int, outcome: object) -> None:
        """A table's screens end with "over", the number of a table to go to, or nothing."""
        if self.is_exiting:
            return None  # a dropped connection is still at its table
        try:
            if isinstance(outcome, int):
                return self.open_table(outcome)
            if outcome == "over":
                results = TableResults(self.lobby.table(number))
                self.push_screen(results, lambda _: self._after_table(number, results.rematch))
                return None
        except GameError as error:
            self.notify(self.profile.told(error), severity="error")
        return self.lobby.go_to(self.member, LOBBY)

    def play(
        self, runner: Runner, seats: Sequence[int] | None = None, *, owned: bool = True
    ) -> None:
        super().play(runner, seats, owned=owned)
        if isinstance(runner.store, SaveFile):
            self._remember_solo(runner.store.name)

    def save_as(self, runner: Runner) -> None:
        """A copy of a table's game would hold the dice to come and everybody's cards."""
        if runner in self._runners:
            super().save_as(runner)
        else:
            self.notify("The server keeps this game, and saves it after every decision.")

    def _close_game(self, runner: Runner, *, quietly: bool = False) -> None:
        super()._close_game(runner, quietly=quietly)
        if not quietly and not self.is_exiting:
            self._remember_solo("")

    def _remember_solo(self, name: str) -> None:
        with logged():
            self.lobby.members.change(self.member, solo=name)

    def menu_entries(self) -> list[MenuEntry]:
        usual = [entry for entry in super().menu_entries() if entry.run != self.exit]
        return [*usual, MenuEntry("q", "Lobby", "Back to the other players.", self.pop_screen)]

    def get_default_screen(self) -> Screen[Any]:
        return LobbyScreen()

    def on_mount(self) -> None:
        member = self.lobby.members[self.member]
        with suppress(GameError):  # the table has closed since, or the save was deleted
            if member.table:
                self.open_table(member.table)
            for path in toml_files(self.profile.saves_folder) if member.solo else ():
                if path.stem == member.solo:
                    self.resume(path)
        if self._new_code:
            self.push_screen(passcode_notice(self._new_code))

    def on_hang_up(self) -> None:
        self.exit()

    def on_lobby_changed(self) -> None:
        """However much is going on, a screen is redrawn for it only so often."""
        wait = self._redraws.spend()
        if wait:
            self.set_timer(wait, self._catch_up)
        else:
            self._catch_up()

    def on_ring(self, message: Ring) -> None:
        table = self.lobby.tables.get(message.table)
        if table is None:
            return
        games = (s for s in self.screen_stack if isinstance(s, TableGame))
        game = next((game for game in games if game.number == table.number), None)
        if self.profile.settings.bell:
            (game.ring if game else self.bell)()
        if (
            not isinstance(self.screen, LobbyScreen)
            and self.lobby.visits[self.member].table != table.number
        ):
            self.notify(f"Your move in {table.terms.name}.")

    def on_refusal(self, message: Refusal) -> None:
        words = message.reason[:1].upper() + message.reason[1:]
        if words not in self.notices:
            self.notify(words, severity="warning")

    def on_repaint(self, message: Repaint) -> None:
        self.repaint()
        if message.bell:
            self.bell()

    def _catch_up(self) -> None:
        self._has_news = False
        for screen in self.screen_stack:
            if isinstance(screen, TableGame | TableScreen | TableResults | LobbyScreen):
                screen.catch_up()


def warm_up() -> None:
    """Import now what the local app imports late: here it would hold up every player."""
    for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
