"""The set-up of a new game."""

from functools import partial
from random import Random
from typing import Any, get_args

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult

from engine import limits
from engine.board.generation import MAP_SEEDS
from engine.board.maps import Map
from engine.cards.armies import Army, faults
from engine.model.records import Bot
from engine.model.state import State
from engine.model.view import view
from engine.play.match import Match
from engine.play.missions import Mission
from saves.quick import new_seed
from tui.control.remembered_game import remember_plan, remembered_plan, usual_plan
from tui.control.requests import (
    PlayGame,
)
from tui.render.army import fault_lines, roster
from tui.render.text import plain
from tui.screens.armies.army_settings import points_field, rules_field
from tui.screens.armies.picker import ArmyPicker
from tui.screens.dialogs import Ask, Confirm
from tui.screens.fields import number
from tui.screens.page import Notice, Page
from tui.screens.settings import LONGEST_PLAYER_NAME
from tui.screens.setup.briefing import Briefing
from tui.screens.setup.preview import map_lines
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm
from tui.widgets.form import CHANGE, Field, Form, FormHolder, choice
from tui.widgets.pane import Pane

_PLAYED_BY: dict[Bot | None, str] = {
    None: "Human",
    **{level: f"Computer, {level}" for level in get_args(Bot)},
}
_LEFT_ALONE = "The computer leaves abilities that are not automated alone."


class HandOver(Page[bool]):
    """Covers the screen until the right player has the keyboard."""

    heading = "Hot seat"
    BINDINGS = [bind_confirm("ready", "I am ready"), BACK]

    def __init__(self, seat: int, name: str) -> None:
        super().__init__()
        self._whom = plain(name, f"bold seat-{seat}")
        self._pane = Pane(self._notice)
        self.panes = [self._pane]

    def action_ready(self) -> None:
        self.leave(True)

    def _notice(self, width: int) -> RenderableType:
        lines = [
            Text.assemble(("Pass the keyboard to ", "heading"), self._whom),
            Text(),
            Text("Everyone else, look away: advantage cards are secret.", "muted"),
        ]
        for line in lines:
            line.justify = "center"
        return Group(*[Text()] * (self._pane.room // 2 - 2), *lines)


class NewGameScreen(FormHolder, Page[None]):
    DEFAULT_CSS = "NewGameScreen Form { width: 40; }"
    heading = "New game"
    BINDINGS = [
        bind("s", "start", "Start"),
        bind_confirm("select", "Choose"),
        CHANGE,
        HELP,
        BACK,
    ]

    def __init__(self, army: Army | None = None) -> None:
        """With an army, the game is set up for the first player to field it."""
        super().__init__()
        self.library = self.app.profile.library
        self.plan = (usual_plan if army else remembered_plan)(self.app.profile)
        self._given = [None, army, *(place.army for place in self.plan.places)]
        """The armies that leaving would not lose."""
        if army:
            self.plan.places[0].army = self.plan.places[0].picked = army
            self.plan.points, self.plan.rules = army.points, army.rules
        self._form = Form(self._fields, "Set-up", label_width=11)
        self._preview: Pane = Pane(self._draw_preview, self._preview_title, id="preview")
        self.panes = [self._form]

    def body(self) -> ComposeResult:
        yield self._form
        yield self._preview

    def hint(self) -> str:
        return self._form.about

    def corner(self) -> Text:
        ready = not self.plan.refusals()
        return Text("ready to start", "good") if ready else Text("! cannot start yet", "bad")

    def action_back(self) -> None:
        if any(place.picked not in self._given for place in self.plan.places):
            question = "The armies chosen here will be lost, unless you have saved them."
            self.open(Confirm("Leave the set-up?", question, "Leave"), lambda _: self.leave())
        else:
            self.leave()

    def action_start(self) -> None:
        if refusals := self.plan.refusals():
            self.open(Notice("The game cannot start yet", lambda _: fault_lines(refusals)))
        else:
            self.attempt(self._start)

    def _start(self) -> None:
        """A mission begins with its briefing."""
        state = self.plan.start(self.library.cards, new_seed(), Random(new_seed()))
        if not self.plan.mission:
            return self._play(state)
        people = [seat for seat in state.setup.seats if not state.setup.player(seat).bot]
        seen = view(state, people[0] if len(people) == 1 else None)
        briefing = Briefing(seen, (*people, 1)[0], self.plan.battlefield.name)
        return self.open(briefing, lambda _: self._play(state))

    def _play(self, state: State) -> None:
        runner = self.app.profile.begin(Match(state))
        remember_plan(self.app.profile, self.plan)
        self.leave()
        self.app.handle(PlayGame(runner))

    def _fields(self) -> list[Field | str]:
        plan = self.plan

        def change(key: str) -> Any:
            return lambda value: setattr(plan, key, value)

        turns, seats = range(1, limits.MOST_TURNS + 1), range(2, limits.MOST_SEATS + 1)
        deploy = {False: "By hand", True: "Automatic"}
        referee = {False: "Off", True: "On"}
        by_hand = "Apply not-automated abilities by hand. The computer leaves them alone."
        fields: list[Field | str] = [
            Field(
                Text("Start the game", "bold good"),
                about="Enter starts with these choices; s does from any row.",
                open=self.action_start,
            ),
            "",
            *self._battle_fields(),
            points_field(self, plan.points, self._change_points),
            rules_field(plan.rules, change("rules")),
            number(self, "Turns", plan.turns, turns, change("turns"), "Then the best score wins."),
            choice("Deploy", plan.deployed, deploy, change("deployed"), "Who places the units."),
            choice("Referee", plan.has_referee, referee, change("referee"), by_hand),
            number(self, "Players", len(plan.places), seats, plan.seat_count, "From 2 to 8."),
        ]
        for seat in range(1, len(plan.places) + 1):
            fields += ["", *(field._replace(topic=seat) for field in self._seat_fields(seat))]
        return fields

    def _battle_fields(self) -> list[Field]:
        plan = self.plan
        maps: dict[Map | None, str] = {each: each.name for each in self.library.maps.values()}
        missions: dict[Mission | None, str] = {None: "Open battle"}
        missions |= {each: each.name for each in self.library.missions.values()}
        shown = plan.chosen_map if plan.map_seed is None else None
        about = "Generated is a new map, made for these seats and points."
        fields = [choice("Map", shown, maps | {None: "Generated"}, plan.choose_map, about)]
        if plan.map_seed is not None:
            change, about = partial(setattr, plan, "map_seed"), "Each number is another map."
            fields.append(number(self, "Map seed", plan.map_seed, MAP_SEEDS, change, about))
        about = "Objectives add to the score. An open battle has none."
        return [*fields, choice("Mission", plan.mission, missions, plan.choose_mission, about)]

    def _seat_fields(self, seat: int) -> list[Field]:
        plan, place = self.plan, self.plan.places[seat - 1]
        name, army = plan.player(seat).name, plan.army(seat)

        def change(key: str) -> Any:
            return lambda value: setattr(place, key, value)

        def rename() -> None:
            self.open(Ask(f"Seat {seat}", name, longest=LONGEST_PLAYER_NAME), change("name"))

        def next_army(by: int) -> None:
            armies = list(dict.fromkeys([None, place.picked, *self._ready_armies()]))
            now = armies.index(place.army) if place.army in armies else 0
            place.army = armies[(now + by) % len(armies)]

        shown = plain(army.name if army else "Random", "heading")
        if army and faults(army):
            shown = plain(f"! {shown.plain}", "bad")
        teams: dict[int | None, str] = {None: "Alone"}
        teams |= {n: f"Team {n}" for n in range(1, max(2, len(plan.places) // 2) + 1)}
        label, colour = f"Seat {seat}", f"bold seat-{seat}"
        about = "Enter to choose from all armies, build one or paste one."
        fields = [
            Field(Text(label, colour), plain(name, colour), "Enter to rename.", open=rename),
            choice("Played by", place.bot, _PLAYED_BY, change("bot")),
            Field("Army", shown, about, next_army, lambda: self._pick_army(seat)),
            choice("Team", place.team, teams, change("team"), "A team wins or loses together."),
        ]
        return fields if len(plan.places) > 2 else fields[:-1]

    def _ready_armies(self) -> list[Army]:
        """Those of the biggest size that the points allow."""
        armies = [a for a in self.library.armies.values() if a.points <= self.plan.points]
        biggest = max((army.points for army in armies), default=0)
        return [army for army in armies if army.points == biggest]

    def _change_points(self, points: int) -> None:
        """A ready army gives way to its namesake of the new size."""
        self.plan.points, ready = points, self.library.armies
        for place in self.plan.places:
            for key, army in ready.items():
                if place.army and (place.army.name, place.army.units) == (army.name, army.units):
                    place.army = ready.get(f"{key.rpartition('-')[0]}-{points}", army)
                    break

    def _pick_army(self, seat: int) -> None:
        plan, place = self.plan, self.plan.places[seat - 1]
        name = plan.player(seat).name
        picker = ArmyPicker(
            plan.points, plan.rules, player=name, current=place.army, secret=bool(place.bot)
        )

        def take(army: Army) -> None:
            place.army = place.picked = army

        def pick(_: bool = True) -> None:
            self.open(picker, take)

        if not place.bot and len(plan.people) > 1:
            self.open(HandOver(seat, name), pick)
        else:
            pick()

    def _seat_in_view(self) -> int | None:
        return field.topic if (field := self._form.value) else None

    def _preview_title(self) -> str:
        if seat := self._seat_in_view():
            return army.name if (army := self.plan.army(seat)) else "A random army"
        board = self.plan.battlefield.map
        return f"{self.plan.battlefield.name}, {board.width}x{board.height}"

    def _draw_preview(self, width: int) -> RenderableType:
        plan = self.plan
        if seat := self._seat_in_view():
            return self._draw_army(seat, width)
        notes: list[RenderableType] = [Text(), plain(plan.battlefield.about, "italic muted")]
        if plan.mission:
            notes[1] = plain(plan.mission.text, "accent")
        if plan.needs_referee or plan.has_referee:
            unusable = "With the referee's hand off, so must you. " * (not plan.has_referee)
            notes[1] = Text(f"{_LEFT_ALONE} {unusable}", "warning")
        if refusals := plan.refusals():
            notes[1] = fault_lines(refusals)
        room = self._preview.room - len(self.app.themed_console.lines(Group(*notes), width))
        lines = map_lines(self.app.look, plan.battlefield, len(plan.places), width, max(8, room))
        return Group(*lines, *notes)

    def _draw_army(self, seat: int, width: int) -> RenderableType:
        plan, place = self.plan, self.plan.places[seat - 1]
        if (army := plan.army(seat)) is None:
            words = f"A legal army of up to {plan.points} points is drawn when the game starts."
            return Text(words, "muted")
        own = not place.bot and len(plan.people) == 1
        drawn = roster(self.app.look, army, width, secret=not own)
        return Group(drawn, Text(_LEFT_ALONE * bool(place.bot and army.needs_referee), "warning"))
