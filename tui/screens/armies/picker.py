"""Choosing, or building, an army for a game."""

from random import Random

from msgspec.structs import replace
from rich.console import RenderableType

from engine.cards.armies import Army, faults
from engine.cards.fill import random_army
from engine.cards.vocabulary import Rules
from saves.quick import new_seed
from tui.control.army_draft import public_faults
from tui.render.army import fault_lines
from tui.screens.armies.army_list import ArmyList, ListedArmy
from tui.screens.armies.builder import BuilderScreen
from tui.screens.armies.paste import PasteScreen
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm


class ArmyPicker(ArmyList):
    """Dismissed with an army that is legal at these points and rules, or with None."""

    BINDINGS = [
        bind_confirm("select", "Choose"),
        bind("e", "adjust", "Adjust"),
        bind("n", "new", "Build one"),
        bind("r", "random", "Random"),
        bind("v", "paste", "Paste"),
        HELP,
        BACK,
    ]

    def __init__(
        self,
        points: int,
        rules: Rules = "basic",
        *,
        player: str = "",
        current: Army | None = None,
        secret: bool = False,
    ) -> None:
        """A `secret` army is an opponent's, whose advantage cards are not shown."""
        self.points, self.rules, self.current = points, rules, current
        super().__init__()
        self.secret = secret
        self.heading = f"An army for {player}" if player else "Choose an army"
        listed = (row.value for row in self.armies.rows() if row.value)
        legal = (one for one in listed if one.army and not faults(self.judged(one.army)))
        if first := next(legal, None):
            self.armies.point_at(first)

    def corner(self) -> str:
        return f"{self.points} points, {self.rules} rules"

    def judged(self, army: Army) -> Army:
        return replace(army, points=self.points, rules=self.rules)

    def sections(self, own: list[ListedArmy]) -> dict[str, list[ListedArmy]]:
        current = [ListedArmy(self.current.name, self.current)] if self.current else []
        return {"Chosen now": current, **super().sections(own)}

    def place_of(self, army: Army) -> tuple[int, ...]:
        """The best fit first."""
        return army.points > self.points, abs(army.points - self.points)

    def fault_list(self, army: Army) -> RenderableType:
        return fault_lines(public_faults(army)) if self.secret else super().fault_list(army)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "adjust" and self.secret:
            return False
        return self.army is not None or action not in ("select", "adjust")

    def action_adjust(self) -> None:
        if self.army:
            self._build(self.army)

    def action_new(self) -> None:
        self._build(Army(name="My army", points=self.points, build="faction"))

    def action_paste(self) -> None:
        self.open(PasteScreen(), self._take)

    def choose(self, listed: ListedArmy) -> None:
        if listed.army:
            self._take(listed.army)

    def _take(self, army: Army) -> None:
        if not self.refuse_army(self.judged(army)):
            self.leave(self.judged(army))

    def action_random(self) -> None:
        self._take(
            random_army(self.app.profile.library.cards, self.points, self.rules, Random(new_seed()))
        )

    def _build(self, army: Army) -> None:
        army = replace(self.judged(army), name=self.unused_name(army.name), about="")
        self.open(BuilderScreen(army, for_game=True), self.leave)
