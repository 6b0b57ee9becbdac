"""Saved games: the browser, and saving under a name."""

from datetime import datetime
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult

from engine.errors import GameError
from engine.text import counted, listed
from saves.games import SaveFile, SaveInfo, delete_save, list_saves, read_save, rename_save
from tui.control.runner import Runner, off_the_loop
from tui.screens.dialogs import Ask, Confirm, refusal_of
from tui.screens.page import Page, PageAction
from tui.widgets.pane import Pane, Row, Rows
from tui.widgets.themed_console import fitted, plain

if TYPE_CHECKING:
    from tui.app import AnimaApp


def progress(save: SaveInfo) -> str:
    if save.over:
        return "finished"
    return f"turn {save.turn}/{save.turns}" if save.turn else "deploying"


def opponents(save: SaveInfo) -> str:
    return " v ".join(player.name for player in save.players)


def when(moment: datetime) -> str:
    local, today = moment.astimezone(), datetime.now().date()
    if local.date() == today:
        return f"today {local:%H:%M}"
    return f"{local:%b %d %H:%M}" if local.year == today.year else f"{local:%Y-%m-%d}"


def in_a_line(save: SaveInfo) -> str:
    return f"{fitted(opponents(save), 40, pad=False)}, {progress(save)}, {when(save.saved)}"


def ask_to_save(app: "AnimaApp", runner: Runner) -> None:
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

    def __init__(self) -> None:
        super().__init__()
        self.saves: list[SaveInfo] = []
        self._reading = True
        self._list = Rows(self._rows, self._resume, "Newest first")
        self.panes = [self._list]

    def body(self) -> ComposeResult:
        yield self._list
        yield Pane(self._about, "", id="about")

    def corner(self) -> str:
        return "reading…" if self._reading else counted(len(self.saves), "game")

    def actions(self) -> list[PageAction]:
        if (save := self._list.value) is None:
            return super().actions()
        readable = [
            PageAction("enter", "Results" if save.over else "Resume", lambda: self._resume(save)),
            PageAction(
                "v", "Replay", lambda: self.attempt(lambda: self.app.open_replay(save.path))
            ),
        ]
        return [
            *([] if save.error else readable),
            PageAction("r", "Rename", lambda: self._rename(save)),
            PageAction("d", "Delete", lambda: self._delete(save)),
            *super().actions(),
        ]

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
        from tui.screens.results import ResultsScreen

        def show() -> None:
            if save.over:
                people = tuple(n for n, player in enumerate(save.players, 1) if not player.bot)
                self.open(ResultsScreen(read_save(save.path), people, save.path))
            else:
                self.app.resume(save.path)

        self.attempt(show)

    def _rename(self, save: SaveInfo) -> None:
        def rename(name: str) -> None:
            path = rename_save(save.path, name)
            renamed = save._replace(path=path, name=path.stem)
            self.saves = [renamed if other.path == save.path else other for other in self.saves]

        self.open(Ask("Rename this game", save.name, refusal_of(rename), longest=48))

    def _delete(self, save: SaveInfo) -> None:
        def delete(_: bool) -> None:
            delete_save(save.path)
            self.saves = [other for other in self.saves if other.path != save.path]
            self.say(f'Deleted "{save.name}".')

        about = "The file cannot be read." if save.error else in_a_line(save)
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
