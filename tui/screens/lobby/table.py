"""A table before its game: taking seats, and bringing armies."""

from collections.abc import Callable
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult

from engine.cards.armies import Army
from engine.text import counted, listed
from saves.server.records import GameTable
from tui.control.lobby.listing import clock_of, kind_of, size_of
from tui.render.text import fitted, plain, spread
from tui.screens.armies.picker import ArmyPicker
from tui.screens.dialogs import Choose, Confirm
from tui.screens.lobby.chat_page import ChatPage
from tui.screens.lobby.lobby_page import CHAT, ChatPane, battlefield
from tui.screens.lobby.new_table import COMPUTERS, REFEREE
from tui.widgets.bindings import HELP, bind, bind_confirm, bind_shared
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList

SeatAction = tuple[Callable[[], object], str]


class TableScreen(ChatPage[int]):
    """It is dismissed with its own number once the game has begun."""

    BINDINGS = [
        bind_confirm("select", "Change seat"),
        bind("r", "get_ready", "Ready"),
        bind("d", "give_up", "Leave table"),
        CHAT,
        HELP,
        bind_shared("back", "back", "Lobby"),
    ]

    def __init__(self, table: GameTable) -> None:
        super().__init__()
        self._last, self.heading = table, table.terms.name
        self._seats = RowList(self._rows, self._choose, "Seats")
        self._terms = Pane(self._describe, "Terms", id="terms")
        self.panes = [self._seats, ChatPane(lambda: self.table.chat)]
        free = (seat for seat, chair in enumerate(table.chairs, 1) if chair.free)
        self._seats.cursor = (self.seat or next(free, 1)) - 1

    @property
    def table(self) -> GameTable:
        self._last = self.app.lobby.tables.get(self._last.number, self._last)
        return self._last

    @property
    def seat(self) -> int | None:
        return self.table.seat_of(self.app.member)

    def body(self) -> ComposeResult:
        yield from (self._seats, self._terms, self.panes[1])

    def catch_up(self) -> None:
        may_leave = self.is_on_top and not self.is_typing  # or the rest would be taken for keys
        if may_leave and self.table.number not in self.app.lobby.tables:
            self.leave()
        elif may_leave and self.table.started:
            self.leave(self.table.number)
        else:
            super().catch_up()

    def on_screen_resume(self) -> None:
        self.call_later(self.catch_up)

    def corner(self) -> Text:
        if code := self.table.code:
            return Text.assemble("Invitation code ", (code, "key"))
        return Text("Open table" if any(chair.free for chair in self.table.chairs) else "")

    def hint(self) -> str | Text:
        if self.is_typing:
            return super().hint()
        table, lobby = self.table, self.app.lobby
        free = sum(chair.free for chair in table.chairs)
        if army := self._last_army():
            return plain(f"Press r when you are ready to play with {army.name}.", "accent")
        if self.seat and table.chair(self.seat).challenged:
            host = lobby.members.name(table.host)
            return plain(f"{host} challenges you. Choose an army to accept; d declines.", "accent")
        if self.seat and not table.chair(self.seat).ready:
            return Text("Choose your army. The game begins when everyone has one.", "accent")
        if free and not self.seat and self.app.member != table.host:
            return Text("Press Enter to take a free seat.", "accent")
        slow = [lobby.sitter(chair) for chair in table.chairs if chair.member and not chair.ready]
        waiting = listed([*slow, *[counted(free, "more player")] * bool(free)])
        return plain(f"Waiting for {waiting}. You keep your place if you go.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.is_typing:
            return False
        if action == "select":
            return bool(self._options(self._seats.value or 1))
        if action == "get_ready":
            return self._last_army() is not None
        return action != "give_up" or bool(self.seat) or self.app.member == self.table.host

    def key_labels(self) -> dict[str, str]:
        options = self._options(self._seats.value or 1)
        labels = {"select": options[0][1]} if len(options) == 1 else {}
        challenged = self.seat and self.table.chair(self.seat).challenged
        return labels | ({"give_up": "Decline"} if challenged else {})

    def action_get_ready(self) -> None:
        self.attempt(partial(self.app.seating.get_ready, self.table.number))

    def _last_army(self) -> Army | None:
        """The one that this player brought before, while they are not ready."""
        table, seat = self.table, self.seat
        return self.app.seating.army(table, seat) if seat and not table.chair(seat).ready else None

    def _options(self, seat: int) -> list[SeatAction]:
        table, seating = self.table, self.app.seating
        chair = table.chair(seat)
        if seat == self.seat:
            return [(partial(self._pick_army, seat), "Choose army")]
        options: list[SeatAction] = [(partial(self._sit, seat), "Sit here")] if chair.free else []
        if self.app.member == table.host:
            reseat = partial(seating.reseat, table.number, seat)
            if chair.bot:
                options.append((partial(self._pick_army, seat), "Choose its army"))
            if not chair.free:
                options.append((partial(reseat, None), "Free this seat"))
            levels = (level for level in COMPUTERS if level != chair.bot and not chair.member)
            options += [(partial(reseat, level), COMPUTERS[level]) for level in levels]
        return options

    def _choose(self, seat: int) -> None:
        options = self._options(seat)
        if len(options) == 1 and (seat == self.seat or self.table.chair(seat).free):
            self.attempt(options[0][0])
        elif options:
            self.open(Choose(f"Seat {seat}", options), lambda chosen: chosen())

    def _sit(self, seat: int) -> None:
        self.app.seating.sit(self.table.number, seat)
        if not self.table.chair(seat).ready:
            self._pick_army(seat)

    def _pick_army(self, seat: int) -> None:
        table = self.table
        bring = partial(self.app.seating.bring, table.number, seat=seat)
        self.open(ArmyPicker(table.terms.points, table.terms.rules), bring)

    def action_give_up(self) -> None:
        def give_up(_: bool) -> None:
            self.app.seating.leave(self.table.number)
            self.leave()

        self.open(Confirm("Leave the table", "Give up your place at this table?", "Leave"), give_up)

    def _rows(self) -> list[Row[int]]:
        return [Row(n, partial(self._seat_line, n)) for n in range(1, len(self.table.chairs) + 1)]

    def _seat_line(self, seat: int, width: int) -> Text:
        table, lobby = self.table, self.app.lobby
        chair = table.chair(seat)
        who = plain(COMPUTERS.get(chair.bot or "normal", "") if chair.bot else lobby.sitter(chair))
        if chair.member and lobby.presence(table, seat) == "away":
            who.append(" (away)", "muted")
        if chair.member and table.is_rated:
            who.append(f" {lobby.results.rating(chair.member)}", "accent")
        late = "challenged" if chair.challenged else "not ready" if chair.army else "choosing"
        state = Text("ready", "good") if chair.ready or chair.bot else Text(late, "warning")
        if chair.free:
            who, state = Text("Free", "muted"), Text()
        elif chair.ready and (army := self.app.seating.army(table, seat)):
            state = fitted(army.name, width // 2 - 4, "good", pad=False)
        badge = (f" {seat} ", self.app.look.badge(f"seat-{seat}"))
        team = (f"Team {chair.team}  " if chair.team else "", "muted")
        return spread(Text.assemble(badge, " ", team, who), state, width)

    def _describe(self, width: int) -> RenderableType:
        table, lobby = self.table, self.app.lobby
        terms, mission = table.terms, lobby.library.missions.get(table.terms.mission)
        lines = [
            Text(size_of(terms), "heading"),
            plain(f"{terms.turns} turns, host {lobby.members.name(table.host)}"),
            plain(kind_of(table).capitalize()),
            *([plain(f"Mission: {mission.name}")] if mission else []),
            *(Text(part.capitalize()) for part in clock_of(terms).split(", ") if part),
            Text(f"Referee: {REFEREE[terms.referee].lower()}"),
            Text(),
        ]
        lines = [fitted(line, width) for line in lines]
        room = self._terms.room - len(lines)
        return Group(*lines, battlefield(self.app, terms, len(table.chairs), width, room))
