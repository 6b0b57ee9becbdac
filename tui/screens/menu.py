"""The main menu."""

from collections.abc import Sequence
from threading import Thread
from typing import NamedTuple

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message

from engine.errors import GameError
from engine.text import counted, printable
from tui.control.profile import PlayerProfile
from tui.control.requests import ContinueGame, OpenPage, QuickGame, Request
from tui.render.text import plain, spread, with_excerpt
from tui.screens import title
from tui.screens.page import Notice, Page
from tui.widgets.bindings import bind, bind_confirm, bind_shared
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList


class MenuEntry(NamedTuple):
    key: str
    label: str
    about: str
    request: Request | None
    """The entry with none leaves the menu."""


ENTRIES = (
    MenuEntry("c", "Continue", "Carry on with your last game or campaign.", ContinueGame()),
    MenuEntry("g", "Quick game", "A small battle with the computer, new each time.", QuickGame()),
    MenuEntry("m", "Campaign", "Lead a band through seven battles.", OpenPage("campaigns")),
    MenuEntry("n", "New game", "Choose the players, the armies and the map.", OpenPage("new-game")),
    MenuEntry("t", "Tutorial", "Learn to play in a few short lessons.", OpenPage("tutorial")),
    MenuEntry("a", "Armies", "Build an army, or look through the ready ones.", OpenPage("armies")),
    MenuEntry("b", "Cards", "Browse every character and advantage card.", OpenPage("cards")),
    MenuEntry("l", "Saved games", "Resume, replay, rename or delete a game.", OpenPage("saves")),
    MenuEntry("r", "Record", "Your wins and losses.", OpenPage("record")),
    MenuEntry("s", "Settings", "Your name, the colours and the pace.", OpenPage("settings")),
    MenuEntry("q", "Quit", "Games are saved as you play.", None),
)


def _what_continues(profile: PlayerProfile) -> str:
    from tui.render.saves import save_summary

    save = profile.unfinished_game()
    if (found := profile.campaign_to_continue(save)) and found.campaign:
        from engine.campaign.words import standing

        return f"Campaign {printable(found.path.stem)}, {standing(found.campaign)}"
    return save_summary(save) if save else ""


class MainMenu(Page[None]):
    DEFAULT_CSS = """
    MainMenu > #title-bar { display: none; }
    MainMenu > #body { layout: vertical; align: center middle; }
    MainMenu #logo { max-height: 10; }
    MainMenu #choices { height: 13; align-horizontal: center; }
    MainMenu #entries { width: 28; }
    MainMenu #scene { width: 46; }
    MainMenu.-wide.-tall #logo { max-height: 15; }
    MainMenu.-wide.-tall #choices { height: 16; }
    MainMenu.-wide.-tall #entries { width: 34; }
    MainMenu.-wide.-tall #scene { width: 72; }
    """
    BINDINGS = [
        bind_confirm("select", "Choose"),
        bind_shared("help", "help", "Help and rules"),
        *(bind(entry.key, f"entry('{entry.key}')") for entry in ENTRIES),
        bind("p", "problems", "Problems"),
    ]
    entries: tuple[MenuEntry, ...] = ENTRIES

    class Loaded(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self._list = RowList(self._rows, self.action_entry, "", one_click=True, id="entries")
        self._logo: Pane = Pane(
            lambda width: title.logo(self.app.look, width, self._logo.room), id="logo"
        )
        self._scene: Pane = Pane(
            lambda width: title.scene(self.app.look, width, self._scene.room), "", id="scene"
        )
        self.panes = [self._list]
        self._problems: Sequence[GameError] = []
        self._warnings: Sequence[GameError] = []
        self._has_new_warnings = False
        self._last_game = self._offered = ""
        self._loader: Thread | None = None

    def body(self) -> ComposeResult:
        if not self.app.profile.has_saves():
            self._skip_continue()
        yield self._logo
        choices = Horizontal(self._list, self._scene, id="choices")
        choices.styles.min_height = len(self._rows()) + 2
        yield choices

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "problems" or bool(self._problems or self._warnings)

    def key_labels(self) -> dict[str, str]:
        count = len(self._problems) + len(self._warnings)
        return {"problems": counted(count, "problem" if self._problems else "warning")}

    def hint(self) -> Text:
        entry = self._entry(self._list.value)
        line = plain(self._last_game if entry.label == "Continue" else "") or plain(entry.about)
        if self._problems or self._has_new_warnings:
            line = Text.assemble(("Some files have problems: press p.  ", "warning"), line)
        return Text(" " * max(0, (self.size.width - line.cell_len) // 2 - 1)) + line

    def on_mount(self) -> None:
        self.call_after_refresh(self._read_files)

    def on_screen_resume(self) -> None:
        if self._loader:
            self.call_after_refresh(self._read_files)  # by then the game left has been closed

    def on_main_menu_loaded(self) -> None:
        if not self.is_active:  # a game that has just been opened is not yet one that was left
            return
        just_left = self.app.has_played and self._last_game != self._offered
        if not self._last_game:
            self._skip_continue()
        elif just_left and self._list.value in ("g", "n"):
            self._list.point_at("c")  # so that Enter returns to it, and starts no other
        self._offered = self._last_game
        self.redraw()

    def _skip_continue(self) -> None:
        if self._entry(self._list.value).label == "Continue":
            self._list.action_move(1)

    def _read_files(self) -> None:
        """In a thread, while the player reads the menu."""
        profile, earlier = self.app.profile, self._loader

        def work() -> None:
            if earlier:
                earlier.join()  # or its older findings could come last
            try:
                self._last_game = _what_continues(profile)
                self._problems = profile.problems()
                self._warnings, self._has_new_warnings = profile.card_warnings()
            except GameError as error:
                self._problems = [error]
            except Exception as error:  # it comes again, and is reported, when the file is used
                cause = type(error).__name__
                self._problems = [GameError(f"Your files could not all be read ({cause}).")]
            self.post_message(self.Loaded())

        self._loader = Thread(target=work, daemon=True)
        self._loader.start()

    def _entry(self, key: str | None) -> MenuEntry:
        return next(entry for entry in self.entries if entry.key == key)

    def action_entry(self, key: str) -> None:
        entry, app = self._entry(key), self.app
        self._list.point_at(key)
        if entry.request is None:
            self.leave_menu()
            return
        if self._loader and not app.profile.remote:
            self._loader.join()  # two threads importing at once can trip over each other
        if self._is_newcomer() and entry.label in ("Tutorial", "Quick game"):
            app.change_settings(tutorial_offered=True)
        if entry.label == "Quick game":
            self._offered = ""  # the new game may read just like the last one
        self.request(entry.request)

    def leave_menu(self) -> None:
        self.app.exit()

    def _is_newcomer(self) -> bool:
        return not self.app.profile.settings.tutorial_offered

    def _rows(self) -> list[Row[str]]:
        return [self._row(entry) for entry in self.entries]

    def _row(self, entry: MenuEntry) -> Row[str]:
        idle = entry.label == "Continue" and not self._last_game
        label = Text(entry.label, "muted" if idle else "text")
        if entry.label == "Tutorial" and self._is_newcomer():
            label.append("  New here?", "good")
        return Row(entry.key, lambda width: spread(label, Text(f"{entry.key} ", "key"), width))

    def action_problems(self) -> None:
        def draw(width: int) -> Group:
            lines = [Text()]
            for problem in (*self._problems, *self._warnings):
                lines += [*with_excerpt(self.app.profile.told(problem), problem, width), Text()]
            unread = "The game carries on without what it cannot read."
            return Group(*lines, Text(unread if self._problems else "These cards load as written."))

        self.open(Notice("Problems" if self._problems else "Warnings", draw))
