"""A player's own armies and the ready ones."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.text import Text

from engine import limits
from engine.cards.armies import Army, faults
from engine.errors import GameError
from tui.control.requests import (
    SetUpGame,
)
from tui.render.army import allegiance, fault_lines, roster
from tui.render.text import plain, spread, with_excerpt
from tui.screens.armies.builder import BuilderScreen
from tui.screens.armies.paste import PasteScreen
from tui.screens.armies.sharing import ShareScreen
from tui.screens.dialogs import Confirm
from tui.screens.page import Notice, Page
from tui.widgets.bindings import BACK, bind, bind_confirm, bind_shared
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList, heading_row

USUAL_POINTS = 300


class ListedArmy(NamedTuple):
    """A ready army has no path, and a file that cannot be read has no army."""

    name: str
    army: Army | None
    path: Path | None = None
    error: GameError | None = None


class ArmyList(Page[Army]):
    """A list of armies, with the one under the cursor shown beside it."""

    DEFAULT_CSS = """
    ArmyList #armies { width: 42; }
    ArmyList.-wide #armies { width: 50; }
    """
    secret = False

    def __init__(self) -> None:
        super().__init__()
        self.armies = RowList(lambda: self._rows, self.choose, "Armies", id="armies")
        self.panes = [self.armies, Pane(self._details, self._details_title)]
        self._rows: list[Row[ListedArmy]] = []
        self.read_armies()

    @property
    def army(self) -> Army | None:
        """The one under the cursor."""
        return listed.army if (listed := self.armies.value) else None

    def choose(self, listed: ListedArmy) -> None:
        raise NotImplementedError

    def judged(self, army: Army) -> Army:
        """The army with the points and rules that it would play under."""
        return army

    def sections(self, own: list[ListedArmy]) -> dict[str, list[ListedArmy]]:
        ready = sorted(self.app.profile.library.armies.values(), key=self.place_of)
        return {"Yours": own, "Ready to play": [ListedArmy(army.name, army) for army in ready]}

    def place_of(self, army: Army) -> tuple[int, ...]:
        return (army.points,)

    def on_screen_resume(self) -> None:
        self.read_armies()

    def read_armies(self, point_at: str | None = None) -> None:
        profile, chosen, own = self.app.profile, self.armies.value, []
        try:
            for path, army, error in profile.shelf.armies(profile.library.cards):
                own.append(ListedArmy(army.name if army else path.stem, army, path, error))
        except GameError as error:
            self.say(profile.told(error), "bad")
        rows: list[Row[ListedArmy]] = []
        for heading, armies in self.sections(own).items():
            if armies:
                rows += [heading_row(), heading_row(heading), *map(self._row, armies)]
        self._rows = rows[1:]
        if wanted := next((listed for listed in own if listed.name == point_at), chosen):
            self.armies.point_at(wanted)

    def unused_name(self, name: str) -> str:
        stem, folder = name[:40].rstrip(), self.app.profile.shelf
        names = (f"{stem} {n}" if n > 1 else name[: limits.LONGEST_NAME] for n in count(1))
        return next(name for name in names if not folder.path_for(name).exists())

    def refuse_army(self, army: Army) -> bool:
        """Whether it breaks a rule, in which case the player is told."""
        if faults(army):
            self.open(Notice(f"{army.name} cannot play", lambda _: self.fault_list(army)))
        return bool(faults(army))

    def fault_list(self, army: Army) -> RenderableType:
        return fault_lines(faults(army))

    def _row(self, listed: ListedArmy) -> Row[ListedArmy]:
        def draw(width: int) -> Text:
            army = listed.army
            sound = army is not None and not faults(self.judged(army))
            note = Text("  " if sound else " !", "bold bad")
            if army:
                note = Text.assemble((allegiance(army), "muted"), f"{army.points:>4}", note)
            return spread(plain(listed.name, "text" if sound else "muted"), note, width)

        return Row(listed, draw)

    def _details_title(self) -> str:
        return listed.name if (listed := self.armies.value) else ""

    def _details(self, width: int) -> RenderableType:
        if (listed := self.armies.value) is None:
            return Text()
        if listed.army is None:
            words = self.app.profile.told(listed.error) if listed.error else ""
            problem = with_excerpt(words, listed.error, width)
            return Group(Text("This file cannot be read.", "bad"), *problem)
        return roster(self.app.look, self.judged(listed.army), width, secret=self.secret)


class ArmiesScreen(ArmyList):
    heading = "Armies"
    BINDINGS = [
        bind("n", "new", "New"),
        bind_confirm("select", "Edit"),
        bind("c", "copy", "Copy"),
        bind("p", "play", "Play"),
        bind("t", "share", "As text"),
        bind("v", "paste", "Paste"),
        bind("d", "delete", "Delete"),
        bind_shared("help", "help"),
        BACK,
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "delete":
            return bool((listed := self.armies.value) and listed.path)
        return self.army is not None or action not in ("select", "copy", "play", "share")

    def action_share(self) -> None:
        if self.army:
            self.open(ShareScreen(self.army))

    def action_paste(self) -> None:
        self.open(PasteScreen(), self._keep)

    def hint(self) -> str:
        ready = (listed := self.armies.value) and not listed.path
        return "Editing a ready army saves a copy of your own." if ready else ""

    def choose(self, listed: ListedArmy) -> None:
        if listed.army and listed.path:
            self._build(listed.army, listed.path)
        elif listed.army:
            self._build(replace(listed.army, name=self.unused_name(f"My {listed.name}"), about=""))

    def _build(self, army: Army, path: Path | None = None) -> None:
        self.open(BuilderScreen(army, path), lambda saved: self.read_armies(saved.name))

    def action_new(self) -> None:
        self._build(Army(name=self.unused_name("My army"), points=USUAL_POINTS, build="faction"))

    def action_copy(self) -> None:
        if army := self.army:
            self.attempt(lambda: self._keep(replace(army, name=f"{army.name[:40]} copy")))

    def _keep(self, army: Army) -> None:
        profile, army = self.app.profile, replace(army, name=self.unused_name(army.name))
        profile.check_room(profile.shelf.folder)
        profile.shelf.save(army)
        self.read_armies(army.name)
        self.say(f"Saved as {army.name}.")

    def action_play(self) -> None:
        if self.army and not self.refuse_army(self.army):
            self.request(SetUpGame(self.army))

    def action_delete(self) -> None:
        if (listed := self.armies.value) is None or listed.path is None:
            return
        name, path = listed.name, listed.path

        def delete(_: bool) -> None:
            self.app.profile.shelf.delete(path)
            self.read_armies()
            self.say(f"Deleted {name}.")

        self.open(Confirm("Delete an army", f'Delete "{name}" for good?', "Delete"), delete)
