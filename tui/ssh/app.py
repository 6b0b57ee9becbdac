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

from engine.errors import GameError
from tui import screens
from tui.app import AnimaApp
from tui.control.campaign import path_to_resume
from tui.control.lobby.lobby import LOBBY, Lobby
from tui.control.lobby.rate_limiter import RateLimiter
from tui.control.lobby.seating import Seating
from tui.control.lobby.served_profile import ServedProfile
from tui.control.runner import Runner
from tui.screens.campaign.menu import CampaignsScreen
from tui.screens.lobby.game import TableGame, TableResults
from tui.screens.lobby.lobby import LobbyScreen
from tui.screens.lobby.lobby_app import LobbyApp
from tui.screens.lobby.profile import passcode_notice
from tui.screens.lobby.table import TableScreen
from tui.ssh.background import BackgroundJobs
from tui.ssh.caller import Caller
from tui.ssh.driver import RemoteTerminal, SSHDriver
from tui.ssh.keyboard import Refusal
from tui.theme import detect_depth, erases_in_colour, remote_shows_unicode

NOTICE_SECONDS = 20


class HangUp(Message):
    """The connection has ended."""


class LobbyChanged(Message):
    """Something has changed where this player is."""


class YourMove(Message):
    """It has become this player's decision at a table."""

    def __init__(self, table: int) -> None:
        super().__init__()
        self.table = table


class HostNotice(Message):
    """The host has something to tell everybody."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class Repaint(Message):
    """The client is reading again, after output was dropped."""

    def __init__(self, bell: bool) -> None:
        super().__init__()
        self.bell = bell


class ServedApp(AnimaApp, LobbyApp):
    profile: ServedProfile
    CSS_PATH = [AnimaApp.CSS_PATH, Path(screens.__file__).with_name("lobby") / "lobby.tcss"]  # type: ignore[assignment]  # noqa: RUF012

    def __init__(
        self,
        lobby: Lobby,
        member: str,
        terminal: RemoteTerminal,
        environment: Mapping[str, str],
        caller: Caller,
        lobby_redraws: BackgroundJobs,
    ) -> None:
        """`lobby_redraws` is shared by all, so that news for a full lobby never holds up a key."""
        self._lobby_redraws = lobby_redraws
        self.lobby, self.member, self.terminal = lobby, member, terminal
        self.key, self._caller = caller.key, caller
        self.seating = Seating(lobby, member)
        self._has_news = False
        self._redraws = RateLimiter(a_second=2, burst=6)
        profile = ServedProfile(lobby, member)
        super().__init__(
            profile,
            ascii=not remote_shows_unicode(environment),
            depth=detect_depth(environment),
            driver_class=SSHDriver,
        )
        self.erases = erases_in_colour(environment)
        self.no_color = False  # that is the server's own environment
        self.leave_standard_streams()

    @property
    def solo_games(self) -> Sequence[Runner]:
        return self._runners

    # These are called from other connections' tasks.

    def post_from_outside(self, message: Message) -> None:
        Context().run(self.post_message, message.set_sender(self))

    def lobby_changed(self) -> None:
        if self._has_news:
            return
        self._has_news = True
        if self.lobby.visits[self.member].table == LOBBY:
            self._lobby_redraws.add(self._post_news)
        else:
            self._post_news()

    def _post_news(self) -> None:
        self.post_from_outside(LobbyChanged())

    def your_move(self, table: int) -> None:
        self.post_from_outside(YourMove(table))

    def told(self, notice: str) -> None:
        self.post_from_outside(HostNotice(notice))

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

    def replace_code(self) -> str:
        return self._caller.replace_code()

    def rename(self, name: str) -> None:
        self.profile.rename(name)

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

    def play(self, runner: Runner, seats: Sequence[int] | None = None) -> None:
        super().play(runner, seats)
        self.profile.remember_solo_game(runner)

    def save_as(self, runner: Runner) -> None:
        """A copy of a table's game would hold the dice to come and everybody's cards."""
        if runner in self._runners:
            super().save_as(runner)
        else:
            self.notify("The server keeps this game, and saves it after every decision.")

    def _close_game(self, runner: Runner, *, quietly: bool = False) -> None:
        super()._close_game(runner, quietly=quietly)
        if not quietly and not self.is_exiting:
            self.profile.remember_solo_game(None)

    def get_default_screen(self) -> Screen[Any]:
        return LobbyScreen()

    def on_mount(self) -> None:
        member = self.lobby.members[self.member]
        with suppress(GameError):  # the table has closed since, or the save was deleted
            if member.table:
                self.open_table(member.table)
            if path := self.profile.last_solo_game():
                self.resume(path)
            elif (name := self.profile.last_campaign()) and path_to_resume(self.profile, name):
                self.profile.remember_solo_game(None)
                self.push_screen(CampaignsScreen(name))
        if self._caller.new_code:
            self.push_screen(passcode_notice(self._caller.new_code))

    def dismantle(self) -> None:
        self._lobby_redraws.discard(self._post_news)
        super().dismantle()

    def on_hang_up(self) -> None:
        self.exit()

    def on_lobby_changed(self) -> None:
        """However much is going on, a screen is redrawn for it only so often."""
        wait = self._redraws.spend()
        if wait:
            self.set_timer(wait, self._catch_up)
        else:
            self._catch_up()

    def on_your_move(self, message: YourMove) -> None:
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

    def on_host_notice(self, message: HostNotice) -> None:
        if not isinstance(self.screen, LobbyScreen):  # whose chat has it
            self.notify(message.text, title="From the host", timeout=NOTICE_SECONDS)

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


def import_all_screens() -> None:
    """Import now what the local app imports late: here it would hold up every player."""
    for module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
