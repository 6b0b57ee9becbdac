"""Saved games: the browser, and saving under a name."""

import time
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.errors import GameError
from engine.text import counted
from saves.games import SaveFile, delete_save, read_save, rename_save
from saves.listing import SaveInfo, list_saves
from tui.control.requests import ContinueGame, ShowReplay, ShowResults, ShowReview
from tui.control.runner import Runner, off_the_loop
from tui.render.saves import opponents, position_picture, progress, save_summary, when
from tui.render.text import fitted, plain
from tui.screens.dialogs import Ask, Confirm, refusal_of
from tui.screens.search_page import WHILE_SEARCHING, SearchPage
from tui.widgets.base_app import BaseApp
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList

_SHOWN = ("All games", "Unfinished games", "Finished games")
_SECONDS_A_BATCH = 0.1


def ask_to_save(app: BaseApp, runner: Runner) -> None:
    store, profile = runner.store, app.profile
    if not isinstance(store, SaveFile):
        app.notify("This game cannot be saved under a name.", severity="warning")
        return

    def save(name: str) -> None:
        # A game whose own file cannot be written carries on in the new one.
        move = runner.save_error is not None
        profile.check_room(profile.saves_folder)
        path = store.save_as(profile.saves_folder, name, runner.match, move=move)
        if move:
            runner.save()
        app.notify(f'Saved as "{path.stem}".')

    app.push_screen(Ask("Save this game as", "My game", refusal_of(save), longest=48))


def _batch(saves: Iterator[SaveInfo]) -> list[SaveInfo]:
    """As many as can be read between two redraws."""
    found, until = [], time.monotonic() + _SECONDS_A_BATCH
    for save in saves:
        found.append(save)
        if time.monotonic() > until:
            break
    return found


class SavesScreen(SearchPage[None]):
    DEFAULT_CSS = """
    SavesScreen > #body { layout: vertical; }
    SavesScreen #details { height: 8; }
    SavesScreen.-tall #details { height: 12; }
    SavesScreen #position { width: 26; padding: 0 1; }
    SavesScreen.-tall #position { width: 38; }
    """
    heading = "Saved games"
    BINDINGS = [
        *WHILE_SEARCHING,
        bind_confirm("select", "Resume"),
        bind("/", "search", "Search"),
        bind("f", "filter", "Filter"),
        bind("v", "replay", "Replay"),
        bind("a", "review"),
        bind("r", "rename", "Rename"),
        bind("d", "delete", "Delete"),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        self._list = RowList(self._rows, self._resume, lambda: _SHOWN[self._shown])
        super().__init__(self._list, "Name, mission, player or result")
        self.saves: list[SaveInfo] = []
        self._reading = True
        self._shown = 0
        self._listed: tuple[object, list[Row[SaveInfo]]] = (None, [])
        self._picture: Pane = Pane(self._draw_picture, id="position")
        self.panes = [self._list]

    def body(self) -> ComposeResult:
        yield self._list
        yield self.search_box
        yield Horizontal(Pane(self._about, "", id="about"), self._picture, id="details")

    def corner(self) -> str:
        count, listed = counted(len(self.saves), "game"), len(self._rows())
        if self._reading:
            return f"reading… {count}"
        return count if listed == len(self.saves) else f"{listed} of {count}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not super().check_action(action, parameters):
            return False
        save = self._list.value
        if action in ("select", "replay"):
            return save is not None and not save.error
        if action == "review":
            return save is not None and save.over
        return save is not None or action not in ("rename", "delete")

    def key_labels(self) -> dict[str, str]:
        labels = {"select": "Results"} if (save := self._list.value) and save.over else {}
        return labels | super().key_labels()

    def action_filter(self) -> None:
        self._shown, self._list.cursor = (self._shown + 1) % len(_SHOWN), 0

    def on_input_changed(self) -> None:
        self._list.cursor = 0
        self.redraw()

    def action_replay(self) -> None:
        if save := self._list.value:
            self.request(ShowReplay(save.path))

    def action_review(self) -> None:
        if save := self._list.value:
            self.attempt(lambda: self.app.handle(ShowReview(read_save(save.path), may_branch=True)))

    def on_screen_resume(self) -> None:
        self.run_worker(
            self._read,  # type: ignore[arg-type]
            exclusive=True,
        )

    async def _read(self) -> None:
        """Off the loop, since a save that the index lacks takes a while to read."""
        found: list[SaveInfo] = []
        saves, first_time = list_saves(self.app.profile.saves_folder), not self.saves
        try:
            while batch := await off_the_loop(None, _batch, saves):
                found = found + batch
                if first_time:
                    self.saves = found
                    self.redraw()
        except GameError as error:
            self.say(self.app.profile.told(error), "bad")
        chosen, self.saves, self._reading = self._list.value, found, False
        self._point_at(chosen and chosen.name)
        self.redraw()

    def _point_at(self, name: str | None) -> None:
        for save in self.saves:
            if save.name == name:
                self._list.point_at(save)

    def _resume(self, save: SaveInfo) -> None:
        def show() -> None:
            if save.over:
                people = tuple(n for n, player in enumerate(save.players, 1) if not player.bot)
                self.app.handle(ShowResults(read_save(save.path), people, save.path))
            else:
                self.app.handle(ContinueGame(save.path))

        self.attempt(show)

    def action_rename(self) -> None:
        if (save := self._list.value) is None:
            return

        def rename(name: str) -> None:
            path = rename_save(save.path, name)
            renamed = save._replace(path=path, name=path.stem)
            self.saves = [renamed if other.path == save.path else other for other in self.saves]

        self.open(Ask("Rename this game", save.name, refusal_of(rename), longest=48))

    def action_delete(self) -> None:
        if (save := self._list.value) is None:
            return

        def delete(_: bool) -> None:
            delete_save(save.path)
            self.saves = [other for other in self.saves if other.path != save.path]
            self.say(f'Deleted "{save.name}".')

        about = "The file cannot be read." if save.error else save_summary(save)
        question = [f'Delete "{save.name}" for good?', about]
        self.open(Confirm("Delete a saved game", question, "Delete"), delete)

    def _rows(self) -> list[Row[SaveInfo]]:
        wanted = (self.saves, self._shown, words := self.search_words)
        if self._listed[0] != wanted:
            kept = (s for s in self.saves if not self._shown or s.over == (self._shown == 2))
            self._listed = wanted, [self._row(s) for s in kept if not words or s.matches(words)]
        return self._listed[1]

    def _draw_picture(self, width: int) -> RenderableType:
        if (save := self._list.value) is None or save.error:
            return Text()
        return Group(*position_picture(self.app.look, save, width, self._picture.room))

    @staticmethod
    def _row(save: SaveInfo) -> Row[SaveInfo]:
        def draw(width: int) -> Text:
            name_width = (width - 33) * 6 // 11
            name = fitted(save.name, name_width, "heading")
            middle = Text.assemble(
                fitted(opponents(save), width - name_width - 33),
                " ",
                fitted(progress(save), 19, "muted" if save.over else "accent"),
            )
            if save.error:
                middle = fitted(f"! {save.error.cause}", width - name_width - 13, "bad")
            return Text.assemble(name, " ", middle, (f"{when(save.saved):>12}", "muted"))

        return Row(save, draw)

    def _about(self, width: int) -> RenderableType:
        if (save := self._list.value) is None:
            none = "No saved games yet. Each game is saved as you play it."
            return Text("No saved game matches." if self.saves else none, "muted")
        if save.error:
            return Group(
                Text("This file cannot be opened, and is left as it is.", "bad"),
                plain(self.app.profile.told(save.error)),
            )
        players = Text("   ").join(
            Text.assemble(
                plain(f"{seat} {player.name}", f"seat-{seat}"),
                (f" ({player.bot})" if player.bot else "", "muted"),
                (f" team {player.team}" if player.team else "", "muted"),
            )
            for seat, player in enumerate(save.players, 1)
        )
        place = "" if self.app.profile.remote else str(save.path)
        heading = Text.assemble(plain(save.title, "heading"), plain(f", {progress(save)}"))
        mission = [plain(f"Mission: {save.mission}")] if save.mission else []
        return Group(heading, *mission, players, plain(place, "muted"))
