"""Before a battle: the map, how to win, and the armies."""

from collections.abc import Sequence
from functools import partial

from rich.console import Group, RenderableType
from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.cards.characters import Advantage, Character
from engine.model.state import State
from engine.text import counted
from tui.render.briefing import figures_heading, figures_line, winning_rules
from tui.render.cards import advantage_card, character_card
from tui.render.text import fitted, plain
from tui.screens.page import Dialog, Page
from tui.screens.setup.preview import game_lines
from tui.theme import Look
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm, bind_shared
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList

_CARD_WIDTH = 56


class CardDialog(Dialog[None]):
    """A character's whole card, and the advantage cards that go with it."""

    BINDINGS = [bind_confirm("back", "Close"), bind("i", "back"), bind_shared("back", "back")]

    def __init__(self, look: Look, card: Character | None, held: Sequence[Advantage] = ()) -> None:
        lines = character_card(look, card, _CARD_WIDTH) if card else []
        lines += [line for one in held for line in advantage_card(look, one, _CARD_WIDTH)]
        super().__init__(Pane(lambda width: Group(*lines)), len(lines) - 2, _CARD_WIDTH)


class Briefing(Page[bool]):
    """It is left with True to fight. `seen` is the game's start as `seat` may see it."""

    DEFAULT_CSS = """
    Briefing > #body { layout: vertical; }
    Briefing #ground { height: 1fr; min-height: 11; }
    Briefing #forces { height: 10; }
    Briefing #map { width: 28; }
    Briefing.-tall #ground { height: 18; }
    Briefing.-tall #forces { height: 1fr; }
    Briefing.-wide #map { width: 52; }
    """
    heading = "Briefing"
    BINDINGS = [bind_confirm("fight", "Fight"), bind("i", "card", "Card"), HELP, BACK]

    def __init__(self, seen: State, seat: int, place: str) -> None:
        super().__init__()
        self.seen, self.seat, self.place = seen, seat, place
        self._map: Pane = Pane(self._draw_map, lambda: self.place, id="map")
        self._rules = Pane(self.draw_rules, self._mission_name)
        self.own = RowList(self.own_rows, title=self.own_title)
        self.others = RowList(lambda: self._rows(self._enemy_seats()), title=self._enemy_title)
        self.panes = [self.own, self.others, self._rules]

    def body(self) -> ComposeResult:
        yield Horizontal(self._map, self._rules, id="ground")
        yield Horizontal(self.own, self.others, id="forces")

    def action_fight(self) -> None:
        self.leave(True)

    def action_card(self) -> None:
        number = (self.others if self.focused is self.others else self.own).value
        if number is not None:
            unit = self.seen.units[number]
            mine = (
                h for h in self.seen.cards if h.seat == unit.seat and h.holder in (None, number)
            )
            self.open(CardDialog(self.app.look, unit.character, [h.card for h in mine if h.card]))

    def draw_rules(self, width: int) -> RenderableType:
        return winning_rules(self.seen)

    def own_title(self) -> str:
        return self._title(self._own_seats())

    def own_rows(self) -> list[Row[int]]:
        return self._rows(self._own_seats())

    def _draw_map(self, width: int) -> RenderableType:
        return Group(*game_lines(self.app.look, self.seen, width, self._map.room))

    def _mission_name(self) -> str:
        return mission.name if (mission := self.seen.setup.mission) else "Open battle"

    def _own_seats(self) -> list[int]:
        setup = self.seen.setup
        return [seat for seat in setup.seats if setup.side(seat) == setup.side(self.seat)]

    def _enemy_seats(self) -> list[int]:
        return [seat for seat in self.seen.setup.seats if seat not in self._own_seats()]

    def _enemy_title(self) -> str:
        return self._title(self._enemy_seats())

    def _title(self, seats: list[int]) -> str:
        if len(seats) > 1:
            return counted(len(seats), "army", "armies")
        return f"{seats[0]} {self.seen.name(seats[0])}, {self.seen.levels(seats[0])} levels"

    def _rows(self, seats: list[int]) -> list[Row[int]]:
        seen, rows = self.seen, [Row[int](None, figures_heading)]
        for seat in seats:
            if len(seats) > 1:
                rows.append(Row(None, partial(fitted, self._title([seat]), style=f"seat-{seat}")))
            for unit in (unit for unit in seen.units if unit.seat == seat):
                name = plain(unit.character.name, f"seat-{seat}")
                name.append(f" turn {unit.arrives_in}" * (unit.waits_for == "turn"), "muted")
                rows.append(Row(unit.id, partial(figures_line, name, unit.character)))
            held = [held.card for held in seen.cards if held.seat == seat]
            names = [card.name for card in held if card]
            names += [counted(held.count(None), "face-down card")] * (None in held)
            rows += [
                Row(None, partial(fitted, plain(f"  + {name}", "subterfuge"))) for name in names
            ]
        return rows
