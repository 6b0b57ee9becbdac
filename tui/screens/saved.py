"""Saved games: the browser, and saving under a name."""

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult

from engine.errors import GameError
from engine.text import counted, listed
from saves.games import SaveFile, SaveInfo, delete_save, list_saves, read_save, rename_save
from tui.control.requests import ContinueGame, ShowReplay, ShowResults
from tui.control.runner import Runner, off_the_loop
from tui.render.saves import opponents, progress, save_summary, when
from tui.render.text import fitted, plain
from tui.screens.dialogs import Ask, Confirm, refusal_of
from tui.screens.page import Page
from tui.widgets.base_app import BaseApp
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList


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


class SavesScreen(Page[None]):
    heading = "Saved games"
    BINDINGS = [
        bind_confirm("select", "Resume"),
        bind("v", "replay", "Replay"),
        bind("r", "rename", "Rename"),
        bind("d", "delete", "Delete"),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.saves: list[SaveInfo] = []
        self._reading = True
        self._list = RowList(self._rows, self._resume, "Newest first")
        self.panes = [self._list]

    def body(self) -> ComposeResult:
        yield self._list
        yield Pane(self._about, "", id="about")

    def corner(self) -> str:
        return "reading…" if self._reading else counted(len(self.saves), "game")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        save = self._list.value
        if action in ("select", "replay"):
            return save is not None and not save.error
        return save is not None or action not in ("rename", "delete")

    def key_labels(self) -> dict[str, str]:
        return {"select": "Results"} if (save := self._list.value) and save.over else {}

    def action_replay(self) -> None:
        if save := self._list.value:
            self.request(ShowReplay(save.path))

    def on_screen_resume(self) -> None:
        self.run_worker(
            self._read,  # type: ignore[arg-type]
            exclusive=True,
        )

    async def _read(self) -> None:
        """One file at a time and off the loop: a long game takes a while to read."""
        found: list[SaveInfo] = []
        saves, first_time = list_saves(self.app.profile.saves_folder), not self.saves
        try:
            while save := await off_the_loop(None, next, saves, None):
                found.append(save)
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
        return [self._row(save) for save in self.saves]

    @staticmethod
    def _row(save: SaveInfo) -> Row[SaveInfo]:
        def draw(width: int) -> Text:
            name_width = (width - 24) * 6 // 11
            name = fitted(save.name, name_width, "heading")
            middle = Text.assemble(
                fitted(opponents(save), width - name_width - 24),
                (f" {progress(save):<10}", "muted" if save.over else "accent"),
            )
            if save.error:
                middle = fitted(f"! {save.error.cause}", width - name_width - 13, "bad")
            return Text.assemble(name, " ", middle, (f"{when(save.saved):>12}", "muted"))

        return Row(save, draw)

    def _about(self, width: int) -> RenderableType:
        if (save := self._list.value) is None:
            return Text("No saved games yet. Each game is saved as you play it.", "muted")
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
        state = progress(save)
        if save.over:
            winners = listed(save.players[seat - 1].name for seat in save.winners)
            state = f"won by {winners}" if winners else "drawn"
        place = "" if self.app.profile.remote else str(save.path)
        heading = Text.assemble(plain(save.title, "heading"), plain(f", {state}"))
        return Group(heading, players, plain(place, "muted"))
