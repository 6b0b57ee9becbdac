"""Choosing, or building, an army for a game."""

from random import Random

from attrs import evolve
from rich.console import RenderableType

from engine.cards.armies import Army, faults
from engine.cards.fill import random_army
from engine.cards.vocabulary import Rules
from tui.screens.armies.army_list import ArmyList, ListedArmy
from tui.screens.armies.builder import BuilderScreen
from tui.screens.armies.roster import fault_lines, public_faults
from tui.screens.armies.sharing import PasteScreen
from tui.screens.page import PageAction


class ArmyPicker(ArmyList):
    """Dismissed with an army that is legal at these points and rules, or with None."""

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
        return evolve(army, points=self.points, rules=self.rules)

    def sections(self, own: list[ListedArmy]) -> dict[str, list[ListedArmy]]:
        current = [ListedArmy(self.current.name, self.current)] if self.current else []
        return {"Chosen now": current, **super().sections(own)}

    def place_of(self, army: Army) -> tuple[int, ...]:
        """The best fit first."""
        return army.points > self.points, abs(army.points - self.points)

    def fault_list(self, army: Army) -> RenderableType:
        return fault_lines(public_faults(army)) if self.secret else super().fault_list(army)

    def actions(self) -> list[PageAction]:
        listed, actions = self.armies.value, []
        if listed and (army := listed.army):
            actions.append(PageAction("enter", "Choose", lambda: self.choose(listed)))
            actions += [PageAction("e", "Adjust", lambda: self._build(army))] * (not self.secret)
        empty = Army(name="My army", points=self.points, build="faction")
        return [
            *actions,
            PageAction("n", "Build one", lambda: self._build(empty)),
            PageAction("r", "Random", self._random),
            PageAction("v", "Paste", lambda: self.open(PasteScreen(), self._take)),
            *super().actions(),
        ]

    def choose(self, listed: ListedArmy) -> None:
        if listed.army:
            self._take(listed.army)

    def _take(self, army: Army) -> None:
        if not self.refuse_army(self.judged(army)):
            self.leave(self.judged(army))

    def _random(self) -> None:
        self._take(random_army(self.app.profile.library.cards, self.points, self.rules, Random()))

    def _build(self, army: Army) -> None:
        army = evolve(self.judged(army), name=self.unused_name(army.name), about="")
        self.open(BuilderScreen(army, for_game=True), self.leave)
