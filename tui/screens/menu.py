"""The main menu."""

from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message

from engine.errors import GameError
from engine.text import counted
from tui.screens import title
from tui.screens.page import Page, PageAction
from tui.widgets.pane import Pane, Row, Rows
from tui.widgets.themed_console import plain, spread

if TYPE_CHECKING:
    from tui.app import AnimaApp


class MenuEntry(NamedTuple):
    key: str
    label: str
    about: str
    run: Callable[[], object]
    """It may raise GameError, which the menu shows."""


def usual_entries(app: "AnimaApp") -> list[MenuEntry]:
    def carry_on() -> None:
        if (save := app.profile.unfinished_game()) is None:
            raise GameError("there is no unfinished game to continue")
        app.resume(save.path)

    def quick_game() -> None:
        from engine.play.match import Match
        from saves.quick import quick_game

        app.begin(Match(quick_game(name=app.profile.settings.name)))

    def new_game() -> None:
        from tui.screens.setup.screen import NewGameScreen

        app.push_screen(NewGameScreen())

    def armies() -> None:
        from tui.screens.armies.army_list import ArmiesScreen

        app.push_screen(ArmiesScreen())

    def cards() -> None:
        from tui.screens.armies.browser import CardsScreen

        app.push_screen(CardsScreen())

    def saved_games() -> None:
        from tui.screens.saved import SavesScreen

        app.push_screen(SavesScreen())

    def settings() -> None:
        from tui.screens.settings import SettingsScreen

        app.push_screen(SettingsScreen())

    return [
        MenuEntry("c", "Continue", "Carry on with your last game.", carry_on),
        MenuEntry(
            "g", "Quick game", "Straight into a small battle against the computer.", quick_game
        ),
        MenuEntry("n", "New game", "Choose the players, the armies and the map.", new_game),
        MenuEntry("t", "Tutorial", "Learn to play in a few short lessons.", app.open_tutorial),
        MenuEntry("a", "Armies", "Build an army, or look through the ready ones.", armies),
        MenuEntry("b", "Cards", "Browse every character and advantage card.", cards),
        MenuEntry("l", "Saved games", "Resume, replay, rename or delete a game.", saved_games),
        MenuEntry("s", "Settings", "Your name, the colours and the pace.", settings),
        MenuEntry("q", "Quit", "Games are saved as you play.", app.exit),
    ]


class MainMenu(Page[None]):
    class Loaded(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self._list = Rows(self._rows, self._run, "", one_click=True, id="entries")
        self._logo: Pane = Pane(
            lambda width: title.logo(self.app.look, width, self._logo.room), id="logo"
        )
        self._scene: Pane = Pane(
            lambda width: title.scene(self.app.look, width, self._scene.room), "", id="scene"
        )
        self.panes = [self._list]
        self._problems: list[str] = []
        self._last_game = self._offered = ""
        self._loader: Thread | None = None

    def body(self) -> ComposeResult:
        if not self.app.profile.has_saves():
            self._pass_over_continue()
        yield self._logo
        choices = Horizontal(self._list, self._scene, id="choices")
        choices.styles.min_height = len(self._rows()) + 2
        yield choices

    def actions(self) -> list[PageAction]:
        problems = PageAction("p", counted(len(self._problems), "problem"), self._show_problems)
        return [
            PageAction("enter", "Choose", lambda: self._list.press("enter")),
            PageAction("?", "Help and rules", self.app.show_help),
            *(PageAction(e.key, "", partial(self._run, e.key)) for e in self.app.menu_entries()),
            *([problems] if self._problems else []),
        ]

    def hint(self) -> Text:
        entry = self._entry(self._list.value)
        line = plain(self._last_game if entry.label == "Continue" else "") or plain(entry.about)
        if self._problems:
            line = Text.assemble(("Some files have problems: press p.  ", "warning"), line)
        return Text(" " * max(0, (self.size.width - line.cell_len) // 2 - 1)) + line

    def on_mount(self) -> None:
        self.call_after_refresh(self._look_through_files)

    def on_screen_resume(self) -> None:
        if self._loader:
            self._look_through_files()

    def on_main_menu_loaded(self) -> None:
        just_left = self.app.has_played and self._last_game != self._offered
        if not self._last_game:
            self._pass_over_continue()
        elif just_left and self._list.value in ("g", "n"):
            self._list.point_at("c")  # so that Enter returns to it, and starts no other
        self._offered = self._last_game
        self.redraw()

    def _pass_over_continue(self) -> None:
        if self._entry(self._list.value).label == "Continue":
            self._list.press("down")

    def _look_through_files(self) -> None:
        """In a thread, while the player reads the menu."""
        profile = self.app.profile

        def work() -> None:
            try:
                from tui.screens.saved import in_a_line

                save = profile.unfinished_game()
                self._last_game = in_a_line(save) if save else ""
                self._problems = profile.problems()
            except GameError as error:
                self._problems = [profile.told(error)]
            except Exception as error:  # it comes again, and is reported, when the file is used
                self._problems = [f"Your files could not all be read ({type(error).__name__})."]
            self.post_message(self.Loaded())

        self._loader = Thread(target=work, daemon=True)
        self._loader.start()

    def _entry(self, key: str | None) -> MenuEntry:
        return next(entry for entry in self.app.menu_entries() if entry.key == key)

    def _run(self, key: str) -> None:
        entry, app = self._entry(key), self.app
        self._list.point_at(key)
        if entry.run != app.exit:
            if self._loader and not app.profile.remote:
                self._loader.join()  # two threads importing at once can trip over each other
            if self._is_newcomer() and entry.label in ("Tutorial", "Quick game"):
                app.change_settings(tutorial_offered=True)
        self.attempt(entry.run)

    def _is_newcomer(self) -> bool:
        return not self.app.profile.settings.tutorial_offered

    def _rows(self) -> list[Row[str]]:
        return [self._row(entry) for entry in self.app.menu_entries()]

    def _row(self, entry: MenuEntry) -> Row[str]:
        idle = entry.label == "Continue" and not self._last_game
        label = Text(entry.label, "muted" if idle else "text")
        if entry.label == "Tutorial" and self._is_newcomer():
            label.append("  New here?", "good")
        return Row(entry.key, lambda width: spread(label, Text(f"{entry.key} ", "key"), width))

    def _show_problems(self) -> None:
        from tui.screens.dialogs import Notice

        lines = [line for problem in self._problems for line in (problem, "")]
        self.open(Notice("Problems", [*lines, "The game carries on without what it cannot read."]))
