"""The app: one player's terminal, and the ways from one screen to another.

Screens are imported when they open, so that the menu is drawn before the engine is loaded.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, assert_never

from rich.console import RenderableType
from textual import events
from textual.binding import BindingType
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import Theme

from engine.errors import GameError
from engine.text import printable
from tui.control import requests
from tui.control.profile import PlayerProfile
from tui.screens.output import filters_for, textual_theme
from tui.terminal.input_parser import key_after_escape
from tui.theme import PALETTES, Depth, Look, detect_depth, erases_in_colour
from tui.widgets.base_app import BaseApp
from tui.widgets.bindings import menu_keymap
from tui.widgets.themed_console import console_for
from tui.widgets.too_small import TooSmall, is_too_small

if TYPE_CHECKING:
    from engine.play.match import Match
    from tui.control.runner import Runner

First: TypeAlias = "Screen[Any] | Runner | None"
PAGES: dict[requests.PageName, str] = {
    "help": "help:HelpScreen",
    "tutorial": "tutorial.menu:TutorialScreen",
    "new-game": "setup.screen:NewGameScreen",
    "campaigns": "campaign.menu:CampaignsScreen",
    "record": "record:RecordScreen",
    "armies": "armies.army_list:ArmiesScreen",
    "cards": "armies.browser:CardsScreen",
    "saves": "saved:SavesScreen",
    "settings": "settings:SettingsScreen",
}
"""The module, under tui.screens, and the class of each page that opens by name."""


def _page(name: requests.PageName, *arguments: object) -> Screen[Any]:
    page: Screen[Any] = resolve_name(f"tui.screens.{PAGES[name]}")(*arguments)
    return page


def _replay(match: "Match") -> Screen[Any]:
    from tui.screens.replay import ReplayScreen

    return ReplayScreen(match)


class AnimaApp(BaseApp):
    """Opens on the main menu, or else on `first`: a screen, or a runner's game.

    The app ends when the player leaves `first`.
    """

    TITLE = "Anima Tactics"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    BINDINGS: ClassVar[list[BindingType]] = []
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        profile: PlayerProfile,
        first: First = None,
        *,
        ascii: bool = False,
        depth: Depth | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """`depth` is what the terminal says that it can show; the player's setting overrules it."""
        self.profile, self._first = profile, first
        self._ascii, self._depth = ascii, depth or detect_depth()
        self._apply_look()
        super().__init__(driver_class)
        self.animation_level = "none"
        self.after_first_frame: Callable[[], None] | None = None
        self.erases = not profile.remote and erases_in_colour()
        self.fault_notices: list[str] = []
        """For faults that play went on after. Whoever runs the app tells them again at its end."""
        self._runners: list[Runner] = []
        self._unsaved: list[str] = []
        self._remapped_keys: set[str] = set()

    def handle(self, request: requests.Request) -> None:
        match request:
            case requests.OpenPage(name):
                self.push_screen(_page(name))
            case requests.SetUpGame(army):
                self.push_screen(_page("new-game", army))
            case requests.QuickGame(level):
                from tui.screens.quick_game import open_quick_game

                open_quick_game(self, level)
            case requests.ContinueGame(path):
                if path:
                    self.resume(path)
                else:
                    self._continue_last()
            case requests.PlayGame(runner, seats):
                self.play(runner, seats)
            case requests.SaveGameAs(runner):
                self.save_as(runner)
            case requests.ShowResults():
                self._show_results(request)
            case requests.ShowReplay(save):
                from saves.games import read_save

                self.push_screen(_replay(read_save(save)))
            case requests.ShowReview(match, seats, may_branch):
                from tui.screens.review import ReviewScreen

                self.push_screen(ReviewScreen(match, seats, may_branch=may_branch))
            case _:
                assert_never(request)

    def play(self, runner: "Runner", seats: Sequence[int] | None = None) -> None:
        """Start the runner and show its game, then the results. The app closes it afterwards."""
        from saves.games import SaveFile
        from tui.control.record import record_when_over
        from tui.screens.game.screen import GameScreen

        mine = tuple(runner.people if seats is None else seats)

        def after(outcome: str | None) -> None:
            self._close_game(runner)
            if outcome == "over":
                save = runner.store.path if isinstance(runner.store, SaveFile) else None
                save = save if self.profile.may_copy(runner) else None
                self._show_results(requests.ShowResults(runner.match, mine, save))
            else:
                self._end_if_done()

        def not_recorded(error: GameError) -> None:
            self.call_later(self.notify, f"Not in your record: {self.profile.told(error)}")

        record_when_over(runner, self.profile.folder, not_recorded)
        self.has_played = True
        self._runners.append(runner)
        self._watch_for_a_fault(runner)
        runner.start()
        self.push_screen(GameScreen(runner, mine), after)

    def resume(self, path: Path) -> None:
        """Raises GameError for a save that is damaged or being played."""
        self.play(self.profile.resume(path))

    def close_games(self) -> list[str]:
        """Returns the reasons for any that could not be saved."""
        for runner in list(self._runners):
            self._close_game(runner, quietly=True)
        return self._unsaved

    def save_as(self, runner: "Runner") -> None:
        from tui.screens.saved import ask_to_save

        if self.profile.remote and runner not in self._runners:
            # A save holds the dice to come and the other players' cards.
            self.notify("The server keeps this game for you.")
        elif not self.profile.may_copy(runner):
            self.notify("A campaign saves itself after every decision, and makes no copies.")
        else:
            ask_to_save(self, runner)

    def change_settings(self, **changes: Any) -> str | None:
        """Returns the reason if they could not be written down."""
        problem, before = self.profile.change_settings(**changes), self.look
        self._ascii = self._ascii and "ascii" not in changes
        self._apply_look()
        if self.look != before:
            self.refresh_css(animate=False)
            for screen in self.screen_stack:
                for widget in (screen, *screen.query("*")):
                    widget.refresh()
        return problem

    def _watch_for_a_fault(self, runner: "Runner") -> None:
        """The first is enough, since the same one may come with every decision."""

        def check() -> None:
            if runner.failure:
                stop()
                self.call_later(self._tell_of_fault, runner.failure)

        stop = runner.watch(check)

    def _tell_of_fault(self, error: Exception) -> None:
        from saves.reports import report_fault

        self.fault_notices.append(notice := report_fault(error, self.profile.folder))
        notice = notice.partition(". ")[0] if self.profile.remote else notice
        self.notify(notice[0].upper() + notice[1:], severity="warning", timeout=20)

    def _apply_look(self) -> None:
        settings = self.profile.settings
        depth = self._depth if settings.colours == "auto" else settings.colours
        self.look = Look(settings.theme, self._ascii or settings.ascii, depth)
        self.themed_console = console_for(self.look)

    def _close_game(self, runner: "Runner", *, quietly: bool = False) -> None:
        runner.close()
        self._runners.remove(runner)
        if runner.save_error and (quietly or self._first):
            self._unsaved.append(runner.save_error)
        elif runner.save_error:
            why = "" if self.profile.remote else f": {runner.save_error}"
            self.notify(f"The game could not be saved{why}", severity="error", timeout=20)

    def _show_results(self, request: requests.ShowResults) -> None:
        from tui.screens.results import ResultsScreen

        self.push_screen(ResultsScreen(*request), self._end_if_done)

    def _continue_last(self) -> None:
        save = self.profile.unfinished_game()
        if campaign := self.profile.campaign_to_continue(save):
            from tui.control.campaign import CampaignRun
            from tui.screens.campaign.screen import CampaignScreen

            self.has_played = True
            self.push_screen(CampaignScreen(CampaignRun.resume(self.profile, campaign.path)))
        elif save:
            self.resume(save.path)
        else:
            raise GameError("there is no unfinished game to continue")

    def _remap_keys(self) -> None:
        if self.profile.settings.keys:
            from tui.keys import KeyMap

            keys = KeyMap(self.profile.settings.keys)
            self._remapped_keys = set(keys.keymap().values())
            self.update_keymap(keys.keymap() | menu_keymap(keys.key))

    def _end_if_done(self, result: object = None) -> None:
        def end() -> None:
            if self._first is not None and len(self.screen_stack) == 1:
                self.exit()

        self.call_later(end)  # a rematch is on the stack by then

    # The rest is what Textual calls.

    def get_default_screen(self) -> Screen[Any]:
        if self._first is not None:
            return super().get_default_screen()
        from tui.screens.menu import MainMenu

        return MainMenu()

    def on_mount(self) -> None:
        self._remap_keys()
        self.screen_change_signal.subscribe(self, lambda screen: self._check_size())
        if self._first is None:
            return
        from tui.control.runner import Runner

        if isinstance(self._first, Runner):
            self.play(self._first)
        else:
            self.push_screen(self._first, self._end_if_done)

    def on_resize(self) -> None:
        self.call_later(self._check_size)

    def _check_size(self) -> None:
        for screen in self.screen_stack:
            covered = screen.query_children(TooSmall)
            if not is_too_small(self.size):
                covered.remove()
            elif screen.is_attached and not covered:
                screen.mount(TooSmall())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            if not event.is_forwarded:  # one that comes back unused has had its bindings tried
                await self._take_key(event)
        elif not isinstance(event, events.AppBlur):  # the focus stays while another window is used
            await super().on_event(event)

    async def _take_key(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Key) and event.key not in self._remapped_keys:
            if keys := key_after_escape(event):
                for key in keys:
                    key.time = event.time
                    await self._take_key(key)
                return None
            if action := self._terminal_actions().get(event.key):
                return action()
        if is_too_small(self.size) or self.is_exiting:
            return None
        screen = await self.mounted_screen()  # a key typed ahead waits for its screen
        if before_key := getattr(screen, "before_key", None):  # a Page has one
            before_key()
        return await self.deliver(event)

    def _terminal_actions(self) -> dict[str, Callable[[], None]]:
        """The keys that every terminal program has. A served app's driver cannot suspend."""
        return {
            "ctrl+c": self.exit,
            "ctrl+q": self.exit,
            "ctrl+l": self.repaint,
            "ctrl+z": self.action_suspend_process,
        }

    @property
    def current_theme(self) -> Theme:
        return textual_theme(self.look.theme)

    def get_css_variables(self) -> dict[str, str]:
        """Each colour of the palette as `$palette-NAME`, exact so that it can be reduced."""
        palette = {f"palette-{role}": shade[0] for role, shade in PALETTES[self.look.theme].items()}
        return super().get_css_variables() | palette

    def get_line_filters(self) -> Sequence[LineFilter]:
        return filters_for(self.look)

    def post_display_hook(self) -> None:
        if self.after_first_frame:
            self.call_after_refresh(self.after_first_frame)
            self.after_first_frame = None

    def notify(self, message: str, *, title: str = "", **options: Any) -> None:
        super().notify(printable(message), title=printable(title), **{**options, "markup": False})

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Never: on a server it would open a browser there."""

    def action_screenshot(self, filename: str | None = None, path: str | None = None) -> None:
        """Never: on a server it would write to the disk there."""

    def panic(self, *renderables: RenderableType) -> None:
        """Ends the app without printing a traceback."""
        self.failure = self.failure or RuntimeError("the terminal's input could not be read")
        super().panic()
