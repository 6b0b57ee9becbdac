"""The lobby: my games, open tables, games to watch, who is here, and the chat."""

from collections.abc import Callable

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult

from engine.text import counted, listed
from saves.server.records import GameTable
from tui.control.lobby.lobby import LOBBY
from tui.render.text import fitted, plain, spread
from tui.screens.dialogs import Ask, Choose, Confirm
from tui.screens.lobby.lobby_page import CHAT, ChatPane, LobbyPage, checking, size_of, span
from tui.screens.lobby.new_table import NewTableScreen
from tui.screens.menu import ENTRIES, MainMenu, MenuEntry
from tui.screens.page import Notice
from tui.widgets.bindings import HELP, bind, bind_confirm, bind_shared
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList, heading_row

LobbyChoice = int | str
"""A table's number, or the key of something else to do."""

_COMMANDS = {
    "n": ("New table", "Choose the terms and the seats, for friends or the computer."),
    "i": ("Join by invitation code", "The host of a private table gives out its code."),
    "m": ("Solo play, armies, cards and settings", "All that the game has on your own machine."),
}


def passcode_notice(code: str) -> Notice:
    def draw(width: int) -> RenderableType:
        return Group(
            Text(),
            Text(f" {code} ".center(width), "key"),
            Text(),
            Text("Write it down. Type it when you next connect, and your name, games and armies "
                 "will be waiting. Whoever has it can play as you."),
            Text(),
        )  # fmt: skip

    return Notice("Your guest passcode", draw, width=60)


class SoloMenu(MainMenu):
    BINDINGS = [bind_shared("back", "back", "Lobby")]
    entries = (*ENTRIES[:-1], MenuEntry("q", "Lobby", "Back to the other players.", None))

    def leave_menu(self) -> None:
        self.leave()


class LobbyScreen(LobbyPage[None]):
    heading = "Lobby"
    BINDINGS = [
        bind_confirm("select", "Open"),
        bind("d", "remove", "Remove"),
        *(bind(key, f"choose('{key}')") for key in _COMMANDS),
        CHAT,
        bind("p", "profile", "Profile"),
        HELP,
        bind("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._list: RowList[LobbyChoice] = RowList(
            self._rows, self.action_choose, "Tables", id="tables"
        )
        self._here = Pane(self._people, lambda: f"Here: {len(self.app.lobby.visits)}")
        self.panes = [self._list, ChatPane(lambda: self.app.lobby.chat(LOBBY)), self._here]
        self._listed: list[Row[LobbyChoice]] | None = None

    def body(self) -> ComposeResult:
        yield from self.panes

    def redraw(self) -> None:
        """The cursor stays with its table, however the list changes around it."""
        if self.is_attached and self.is_current:
            chosen, self._listed = self._list.value, None
            if chosen is not None:
                self._list.point_at(chosen)
        super().redraw()

    def corner(self) -> Text:
        member = self.app.lobby.members[self.app.member]
        return Text.assemble(
            plain(member.name, "heading"), ("" if member.key else " (guest)", "muted")
        )

    def hint(self) -> str | Text:
        if isinstance(chosen := self._list.value, str):
            return _COMMANDS[chosen][1]
        if (table := self._table()) is None:
            return ""
        terms, maps = table.terms, self.app.lobby.library.maps
        where = f"{maps[terms.map].name}, " if terms.map in maps else ""
        clock = f", {span(terms.time_limit)} a decision" if terms.time_limit else ""
        return plain(f"{where}{size_of(terms)}{clock}{', referee' * (terms.referee == 'on')}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "remove" or bool(
            (table := self._table()) and self.app.seating.may_leave(table)
        )

    def _table(self) -> GameTable | None:
        chosen = self._list.value
        return self.app.lobby.tables.get(chosen) if isinstance(chosen, int) else None

    def action_choose(self, choice: LobbyChoice) -> None:
        app = self.app
        if choice == "n":
            self.open(NewTableScreen(), self._enter)
        elif choice == "i":
            check = checking(app.seating.with_code, app)
            self.open(Ask("Invitation code", check=check, longest=20), self._enter_invited)
        elif choice == "m":
            self.open(SoloMenu())
        elif isinstance(choice, int):
            self.attempt(lambda: self._enter(choice))

    def _enter(self, number: int) -> None:
        self.app.open_table(number)
        self._listed = None
        self._list.point_at(number)

    def _enter_invited(self, _: str) -> None:
        self._enter(self.app.seating.last_invited)

    def action_remove(self) -> None:
        if (table := self._table()) is None:
            return
        question = f'Take "{table.terms.name}" off your list for good?'
        if not table.started:
            question = f'Give up your place at "{table.terms.name}"?'
        self.open(
            Confirm("Remove a table", question), lambda _: self.app.seating.leave(table.number)
        )

    def action_profile(self) -> None:
        app = self.app
        member = app.lobby.members[app.member]

        def rename() -> None:
            self.open(Ask("Your name", member.name, checking(app.rename, app)))

        options: list[tuple[Callable[[], None] | None, str]] = [(rename, "Change my name")]
        if member.key:
            options.append((None, f"Key {member.key}"))
        else:
            options.append(
                (lambda: self.open(passcode_notice(app.replace_code())), "Get a new passcode")
            )
        self.open(Choose(member.name, options), lambda chosen: chosen())

    def _rows(self) -> list[Row[LobbyChoice]]:
        if self._listed is None:
            self._listed = self._list_tables()
        return self._listed

    def _list_tables(self) -> list[Row[LobbyChoice]]:
        app = self.app
        groups: dict[str, list[GameTable]] = {}
        for table in reversed(app.lobby.tables.values()):
            if app.member in table.listed_for:
                group = "My finished games" if table.result else "My games"
            elif table.result or not app.seating.may_see(table):
                continue
            else:
                group = "Games to watch" if table.started else "Open tables"
            groups.setdefault(group, []).append(table)
        groups.get("My games", []).sort(key=lambda table: not self._is_my_move(table))

        def section(*names: str) -> list[Row[LobbyChoice]]:
            rows: list[Row[LobbyChoice]] = []
            for name in filter(groups.get, names):
                rows += [heading_row(name), *map(self._row, groups[name]), heading_row()]
            return rows

        commands = [*map(self._command_row, _COMMANDS), heading_row()]
        first, last = (
            section("My games", "Open tables"),
            section("Games to watch", "My finished games"),
        )
        first = first or [heading_row("No table is open yet."), heading_row()]
        return [*first, *commands, *last][:-1]

    @staticmethod
    def _command_row(key: str) -> Row[LobbyChoice]:
        return Row(key, lambda width: spread(_COMMANDS[key][0], Text(key, "key"), width))

    def _is_my_move(self, table: GameTable) -> bool:
        seat = table.seat_of(self.app.member)
        if seat and not table.started:
            return not table.chair(seat).ready
        return self.app.lobby.waits_for(table) == self.app.member

    def _row(self, table: GameTable) -> Row[LobbyChoice]:
        lobby = self.app.lobby

        def draw(width: int) -> Text:
            names = [lobby.sitter(chair) for chair in table.chairs if chair.member]
            if computers := sum(bool(chair.bot) for chair in table.chairs):
                names.append(counted(computers, "computer") if computers > 1 else "Computer")
            who = (" v " if len(table.chairs) == 2 else ", ").join(names)
            unheard = len(lobby.unheard(table, self.app.member))
            state = Text.assemble(
                (f"{unheard} unread  " if unheard else "", "subterfuge"), self._state(table)
            )
            name = fitted(table.terms.name, width * 3 // 11, "heading")
            return spread(Text.assemble(name, " ", plain(who)), state, width)

        return Row(table.number, draw)

    def _state(self, table: GameTable) -> Text:
        lobby = self.app.lobby
        if table.result:
            return plain(table.result, "muted")
        if self._is_my_move(table):
            return Text(" your move " if table.started else " get ready ", "chosen")
        if not table.started:
            free = sum(chair.free for chair in table.chairs)
            slow = [
                lobby.sitter(chair) for chair in table.chairs if chair.member and not chair.ready
            ]
            waiting = f"{counted(free, 'seat')} free" if free else f"waiting for {listed(slow)}"
            return plain(f"{table.terms.points} points, {waiting}", "good" if free else "muted")
        if (standing := table.progress) is None or not standing.seat:
            return Text("cannot be read", "bad")
        turn = f"turn {standing.turn}/{table.terms.turns}" if standing.turn else "deploying"
        if table.seat_of(self.app.member) is None:
            return Text(turn, "muted")
        away = " (away)" * (lobby.presence(table, standing.seat) in ("away", "absent"))
        return plain(f"{turn}, {lobby.sitter(table.chair(standing.seat))}{away} to move", "muted")

    def _people(self, width: int) -> RenderableType:
        lobby, lines = self.app.lobby, []
        for member, visit in sorted(
            lobby.visits.items(), key=lambda v: lobby.members.name(v[0]).lower()
        ):
            doing = "solo" if lobby.members[member].solo else ""
            if table := lobby.tables.get(visit.table):
                doing = "playing" if table.seat_of(member) else "watching"
                doing = doing if table.started else "at table"
            name = plain(lobby.members.name(member), "heading" if member == self.app.member else "")
            lines.append(spread(name, Text(doing, "muted"), width))
        return Group(*lines)
