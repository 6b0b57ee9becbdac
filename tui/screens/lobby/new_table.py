"""Choosing a table's terms and seats."""

from functools import partial
from typing import Any

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult

from engine import limits
from engine.model.records import Bot
from saves.quick import QUICK_MAP
from saves.server.records import TableSeat, TableSettings
from saves.values import whole_number
from tui.control.lobby.seating import LONGEST_TABLE_NAME
from tui.screens.dialogs import Ask
from tui.screens.lobby.lobby_page import LobbyPage, battlefield, checking, span
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm
from tui.widgets.form import Field, Form, choice
from tui.widgets.pane import Pane

COMPUTERS: dict[Bot, str] = {level: f"Computer, {level}" for level in ("easy", "normal", "hard")}
REFEREE = {"auto": "If an army needs it", "on": "On", "off": "Off"}
_POINTS = {points: str(points) for points in (100, 150, 200, 250, 300, 400, 500, 750, 1000)}
_TURNS = {turns: str(turns) for turns in (3, 5, 6, 8, 10, 12, 15, 20)}
_SECONDS = (15, 30, 60, 120, 300, 900, 3600, 8 * 3600, 86400, 3 * 86400)
_TIME_LIMITS = {0: "None", **{seconds: span(seconds) for seconds in _SECONDS}}
_SITTERS = {"me": "Me", "free": "Another player"} | {str(k): v for k, v in COMPUTERS.items()}


class NewTableScreen(LobbyPage[int]):
    """It is dismissed with the new table's number."""

    heading = "New table"
    BINDINGS = [
        bind("s", "create", "Set up the table"),
        bind_confirm("select", "Change"),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        lobby, me = self.app.lobby, self.app.member
        name = f"{lobby.members.name(me)}'s table"[:LONGEST_TABLE_NAME]
        maps = lobby.library.maps
        self.terms = TableSettings(
            name=name, map=QUICK_MAP if QUICK_MAP in maps else next(iter(maps))
        )
        self.sitters, self.invitation = ["me", "free"], False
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
                member=self.app.member if sitter == "me" else "",
                bot=next((level for level in COMPUTERS if level == sitter), None),
                team=self._team(seat),
            )
            for seat, sitter in enumerate(self.sitters, 1)
        ]

    def _team(self, seat: int) -> int | None:
        return self.teams[seat - 1] if self.teams else None

    def _change(self, **changes: Any) -> None:
        self.terms = evolve(self.terms, **changes)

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
            points._replace(open=partial(self._ask, "Points", "points", 4)),
            term(
                "rules",
                "Rules",
                {"basic": "Basic", "full": "Full"},
                "The full rules add Gnosis, Leaders, Agents and more.",
            ),
            term("turns", "Turns", _TURNS, "After the last, the most levels on the table win."),
            term("map", "Map", self._maps(), self.app.lobby.library.maps[self.terms.map].about),
            term(
                "time_limit",
                "Time limit",
                _TIME_LIMITS,
                "For each decision. After it, the computer decides.",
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
            about = "Without a seat of your own, you watch."
            field = choice("", sitter, _SITTERS, partial(self._set_sitter, seat), about)
            fields.append(field._replace(label=Text(f"Seat {seat}", f"seat-{seat}")))
            if self.teams:
                teams = {n: f"Team {n}" for n in range(1, seats // 2 + 2)}
                change = partial(self.teams.__setitem__, seat - 1)
                fields.append(choice("", self.teams[seat - 1], teams, change))
        return fields
