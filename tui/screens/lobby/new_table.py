"""Choosing a table's terms and seats."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult

from engine import limits
from engine.model.records import Bot
from saves.quick import QUICK_MAP
from saves.server.records import GameTable, TableSeat, TableSettings
from saves.values import whole_number
from tui.control.lobby.clocks import DAY, HOUR, computer_steps_in
from tui.control.lobby.listing import span
from tui.control.lobby.seating import LONGEST_TABLE_NAME
from tui.screens.dialogs import Ask
from tui.screens.lobby.lobby_page import LobbyPage, battlefield, checking
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm
from tui.widgets.form import Field, Form, choice
from tui.widgets.pane import Pane

COMPUTERS: dict[Bot, str] = {level: f"Computer, {level}" for level in ("easy", "normal", "hard")}
REFEREE = {"auto": "If an army needs it", "on": "On", "off": "Off"}
_POINTS = {points: str(points) for points in (100, 150, 200, 250, 300, 400, 500, 750, 1000)}
_TURNS = {turns: str(turns) for turns in (3, 5, 6, 8, 10, 12, 15, 20)}
_LIMITS = {
    False: (15, 30, 60, 120, 300, 900),
    True: (8 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY),
}
_BANKS = {False: (300, 600, 1200, 1800, HOUR), True: (DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY)}
"""By whether the table is slow."""
_STAKES = {(True, False): "Rated", (False, False): "Casual", (False, True): "Casual, with hints"}
"""By whether it is rated, and whether it allows hints."""
_SITTERS = {"me": "Me", "free": "Another player"} | {str(k): v for k, v in COMPUTERS.items()}


def _times(choices: tuple[int, ...]) -> dict[int, str]:
    return {0: "None", **{seconds: span(seconds) for seconds in choices}}


class NewTableScreen(LobbyPage[int]):
    """It is dismissed with the new table's number."""

    heading = "New table"
    BINDINGS = [
        bind("s", "create", "Set up the table"),
        bind_confirm("select", "Change"),
        HELP,
        BACK,
    ]

    def __init__(self, challenged: str = "") -> None:
        super().__init__()
        name, maps = self.app.seating.default_table_name, self.app.lobby.library.maps
        self.terms = TableSettings(
            name=name, map=QUICK_MAP if QUICK_MAP in maps else next(iter(maps)), rated=True
        )
        self.sitters, self.invitation = ["me", challenged or "free"], False
        """A sitter is one of `_SITTERS`, or a member who is challenged."""
        self.teams: list[int] = []
        self._form = Form(self._fields, "Terms", label_width=12)
        self.panes = [self._form]

    def body(self) -> ComposeResult:
        yield self._form
        preview = Pane(
            lambda w: battlefield(self.app, self.terms, len(self.sitters), w, preview.room),
            "Map",
            id="preview",
        )
        yield preview

    def hint(self) -> str:
        return self._form.about

    def action_create(self) -> None:
        create = partial(self.app.seating.create, invitation=self.invitation)
        self.attempt(lambda: self.leave(create(self.terms, self._chairs())))

    def _chairs(self) -> list[TableSeat]:
        return [
            TableSeat(
                member=self.app.member if sitter == "me" else "" if sitter in _SITTERS else sitter,
                challenged=sitter not in _SITTERS,
                bot=next((level for level in COMPUTERS if level == sitter), None),
                team=self._team(seat),
            )
            for seat, sitter in enumerate(self.sitters, 1)
        ]

    def _team(self, seat: int) -> int | None:
        return self.teams[seat - 1] if self.teams else None

    def _change(self, **changes: Any) -> None:
        self.terms = replace(self.terms, **changes)

    def _set_pace(self, slow: bool) -> None:
        self._change(slow=slow, time_limit=3 * DAY * slow, time_bank=0)

    def _set_mission(self, key: str) -> None:
        mission = self.app.lobby.library.missions.get(key)
        self._change(mission=key, turns=mission.turns if mission else 10)
        if mission and mission.least_sides > len(self.sitters):
            self._set_seats(mission.least_sides)

    def _challenge(self, seat: int) -> None:
        def keep_seat(name: str) -> None:
            self._set_sitter(seat, self.app.seating.challenge_seat(name).member)

        self.open(Ask(f"Keep seat {seat} for whom?", check=checking(keep_seat, self.app)))

    def _set_seats(self, seats: int) -> None:
        self.sitters = (self.sitters + ["free"] * seats)[:seats]
        self._set_teams(bool(self.teams) and seats > 2)
        maps = self.app.lobby.library.maps
        if maps[self.terms.map].most_seats < seats:
            self._change(map=next(iter(self._maps())))

    def _set_teams(self, wanted: bool) -> None:
        by_turns = [1 + place % 2 for place in range(len(self.sitters))]
        self.teams = (self.teams + by_turns[len(self.teams) :])[: len(by_turns)] if wanted else []

    def _set_sitter(self, seat: int, sitter: str) -> None:
        if sitter == "me":
            self.sitters = ["free" if other == "me" else other for other in self.sitters]
        self.sitters[seat - 1] = sitter

    def _maps(self) -> dict[str, str]:
        maps = self.app.lobby.library.maps
        return {key: m.name for key, m in maps.items() if m.most_seats >= len(self.sitters)}

    def _ask(self, title: str, key: str, longest: int) -> None:
        def change(text: str) -> None:
            self._change(**{key: text if key == "name" else whole_number(text)})

        self.open(Ask(title, str(getattr(self.terms, key)), checking(change, self.app), longest))

    def _fields(self) -> list[Field | str]:
        def term(key: str, label: str, values: dict[Any, str], about: str) -> Field:
            return choice(
                label, getattr(self.terms, key), values, lambda v: self._change(**{key: v}), about
            )

        terms, missions = self.terms, self.app.lobby.library.missions
        name = partial(self._ask, "The table's name", "name", LONGEST_TABLE_NAME)
        points = term(
            "points", "Points", _POINTS, "The most that an army may cost. Enter types a number."
        )
        return [
            Field("Name", self.terms.name, "What the lobby calls it.", open=name),
            choice(
                "Who may sit",
                self.invitation,
                {False: "Anyone here", True: "By invitation"},
                partial(setattr, self, "invitation"),
                "A table by invitation is hidden from all who lack its code.",
            ),
            choice(
                "Pace",
                terms.slow,
                {False: "Live", True: "Correspondence"},
                self._set_pace,
                "By correspondence, each comes when they can, and may queue their activations.",
            ),
            self._stakes_field(),
            points._replace(open=partial(self._ask, "Points", "points", 4)),
            term(
                "rules",
                "Rules",
                {"basic": "Basic", "full": "Full"},
                "The full rules add Gnosis, Leaders, Agents and more.",
            ),
            choice(
                "Mission",
                terms.mission,
                {"": "None", **{key: mission.name for key, mission in missions.items()}},
                self._set_mission,
                missions[terms.mission].text if terms.mission in missions else "A plain battle.",
            ),
            term("turns", "Turns", _TURNS, "After the last, the most levels on the table win."),
            term("map", "Map", self._maps(), self.app.lobby.library.maps[self.terms.map].about),
            term("time_limit", "Time limit", _times(_LIMITS[terms.slow]), self._about_the_limit()),
            term(
                "time_bank",
                "Time bank",
                _times(_BANKS[terms.slow]),
                "Each player's spare time for the whole game, used once the limit has passed.",
            ),
            term(
                "referee",
                "Referee",
                REFEREE,
                "Cards that are not automated are applied by hand, and an opponent approves.",
            ),
            "",
            *self._seat_fields(),
        ]

    def _stakes_field(self) -> Field:
        if any(sitter in COMPUTERS for sitter in self.sitters):
            stakes = {key: words for key, words in _STAKES.items() if not key[0]}
            now, about = (False, self.terms.hints), "A game with a computer in it is never rated."
        else:
            stakes, now = _STAKES, (self.terms.rated, self.terms.hints)
            about = (
                "A rated game counts for the ladder. Hints are off unless the table allows them."
            )
        return choice("Stakes", now, stakes, lambda s: self._change(rated=s[0], hints=s[1]), about)

    def _about_the_limit(self) -> str:
        table = GameTable(number=0, host="", terms=self.terms, chairs=tuple(self._chairs()))
        what = "a player's whole move" if self.terms.slow else "each decision"
        then = "the computer decides" if computer_steps_in(table) else "the win may be claimed"
        return f"For {what}. When time is out, {then}."

    def _seat_fields(self) -> list[Field]:
        most = min(
            limits.MOST_SEATS, max(m.most_seats for m in self.app.lobby.library.maps.values())
        )
        seats = len(self.sitters)
        fields = [
            choice(
                "Seats",
                seats,
                {n: str(n) for n in range(2, most + 1)},
                self._set_seats,
                "How many armies take the field.",
            )
        ]
        if seats > 2:
            sides = {False: "Each alone", True: "In teams"}
            fields.append(
                choice("Sides", bool(self.teams), sides, self._set_teams, "A team wins together.")
            )
        for seat, sitter in enumerate(self.sitters, 1):
            about = "Enter keeps it for a player by name. Without a seat of your own, you watch."
            kept = {} if sitter in _SITTERS else {sitter: self.app.lobby.members.name(sitter)}
            sitters = kept | _SITTERS
            field = choice("", sitter, sitters, partial(self._set_sitter, seat), about)
            label = Text(f"Seat {seat}", f"seat-{seat}")
            fields.append(field._replace(label=label, open=partial(self._challenge, seat)))
            if self.teams:
                teams = {n: f"Team {n}" for n in range(1, seats // 2 + 2)}
                change = partial(self.teams.__setitem__, seat - 1)
                fields.append(choice("", self.teams[seat - 1], teams, change))
        return fields
