"""The lobby: my games, open tables, games to watch, who is here, and the chat."""

from rich.text import Text
from textual.app import ComposeResult
from textual.strip import Strip

from saves.server.records import GameTable
from tui.control.lobby import listing
from tui.control.lobby.lobby import LOBBY
from tui.render.text import fitted, plain, spread
from tui.screens.dialogs import Ask, Confirm
from tui.screens.lobby.chat_page import ChatPage
from tui.screens.lobby.lobby_app import LobbyApp
from tui.screens.lobby.lobby_page import CHAT, ChatPane, checking
from tui.screens.lobby.new_table import NewTableScreen
from tui.screens.lobby.profile import ProfileScreen
from tui.screens.lobby.record import ClubResultsScreen
from tui.screens.lobby.shared_pane import SharedPane
from tui.screens.menu import ENTRIES, MainMenu, MenuEntry
from tui.widgets.bindings import HELP, bind, bind_confirm, bind_shared
from tui.widgets.row_list import Row, RowList, heading_row

LobbyChoice = int | str
"""A table's number, or the key of something else to do."""

_COMMANDS = {
    "n": ("New table", "Choose the terms and the seats, for friends or the computer."),
    "c": ("Challenge a player", "A table with a seat that is kept for somebody, by name."),
    "i": ("Join by invitation code", "The host of a private table gives out its code."),
    "r": ("Results and ladder", "Recent games to replay, ratings, and head to head."),
    "m": ("Solo play, armies, cards and settings", "All that the game has on your own machine."),
}


class SoloMenu(MainMenu):
    BINDINGS = [bind_shared("back", "back", "Lobby")]
    entries = (*ENTRIES[:-1], MenuEntry("q", "Lobby", "Back to the other players.", None))

    def leave_menu(self) -> None:
        self.leave()


class TableList(SharedPane, RowList[LobbyChoice]):
    """The tables, and the other things to do."""


class PeoplePane(SharedPane):
    """Who is connected. Only the names in view are drawn, since there may be hundreds."""

    app: LobbyApp

    def __init__(self) -> None:
        super().__init__(title=lambda: f"Here: {len(self.app.lobby.visits)}")

    def visible_lines(self, width: int) -> tuple[list[Strip], int]:
        lobby, strip = self.app.lobby, self.app.themed_console.strip
        members = sorted(lobby.visits, key=lambda member: lobby.members.name(member).lower())
        self.top = max(0, min(self.top, len(members) - self.room))
        shown = members[self.top : self.top + self.room]
        return [strip(self._line(member, width), width) for member in shown], len(members)

    def _line(self, member: str, width: int) -> Text:
        lobby = self.app.lobby
        doing = "solo" if lobby.members[member].solo else ""
        if table := lobby.tables.get(lobby.visits[member].table):
            doing = "playing" if table.seat_of(member) else "watching"
            doing = doing if table.started else "at table"
        name = plain(lobby.members.name(member), "heading" if member == self.app.member else "")
        return spread(name, Text(doing, "muted"), width)


class LobbyScreen(ChatPage[None]):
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
        self._list = TableList(self._rows, self.action_choose, "Tables", id="tables")
        self._chat, self._here = ChatPane(lambda: self.app.lobby.chat(LOBBY)), PeoplePane()
        self.panes = [self._list, self._chat, self._here]
        self._listed: list[Row[LobbyChoice]] | None = None

    def body(self) -> ComposeResult:
        yield from self.panes

    def catch_up(self) -> None:
        """A line of chat or an arrival redraws its own pane and no other."""
        visit = self.app.lobby.visits.get(self.app.member)
        if not (visit and self.is_mounted and self.is_current):
            return
        changed, visit.changed = visit.changed, set()
        if "tables" in changed:
            self.redraw()
            return
        for part, pane in (("chat", self._chat), ("people", self._here)):
            if part in changed:
                pane.redraw()
                self.app.draw_widget_now(pane)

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
        if self.is_typing:
            return super().hint()
        if isinstance(chosen := self._list.value, str):
            return _COMMANDS[chosen][1]
        if (table := self._table()) is None:
            return ""
        return plain(listing.terms_of(table, self.app.lobby.library))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.is_typing:
            return False
        return action != "remove" or bool(
            (table := self._table()) and self.app.seating.may_leave(table)
        )

    def _table(self) -> GameTable | None:
        chosen = self._list.value
        return self.app.lobby.tables.get(chosen) if isinstance(chosen, int) else None

    async def action_choose(self, choice: LobbyChoice) -> None:
        app = self.app
        if choice == "n":
            self.open(NewTableScreen(), self._enter)
        elif choice == "c":
            check = checking(app.seating.challenge_seat, app)
            self.open(Ask("Challenge whom?", check=check), self._challenge)
        elif choice == "r":
            self.open(ClubResultsScreen(), self._challenge)
        elif choice == "i":
            check = checking(app.seating.with_code, app)
            self.open(Ask("Invitation code", check=check, longest=20), self._enter_invited)
        elif choice == "m":
            self.open(SoloMenu())
        elif isinstance(choice, int):
            await app.lobby.games.read_ahead(choice)
            if self.is_on_top:  # a key may have opened something during the reading
                self.attempt(lambda: self._enter(choice))

    def _challenge(self, name: str) -> None:
        opponent = self.app.seating.challenge_seat(name)
        self.open(NewTableScreen(opponent.member), self._enter)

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
        self.open(ProfileScreen())

    def _rows(self) -> list[Row[LobbyChoice]]:
        if self._listed is None:
            self._listed = self._list_tables()
        return self._listed

    def _list_tables(self) -> list[Row[LobbyChoice]]:
        groups = listing.grouped_tables(self.app.seating)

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

    def _row(self, table: GameTable) -> Row[LobbyChoice]:
        lobby, member = self.app.lobby, self.app.member

        def draw(width: int) -> Text:
            unheard = len(lobby.unheard(table, member))
            words, tone = listing.status_of(lobby, table, member)
            state = Text.assemble(
                (f"{unheard} unread  " if unheard else "", "subterfuge"),
                plain(f" {words} " if tone == "chosen" else words, tone),
            )
            name = fitted(table.terms.name, width * 3 // 11, "heading")
            who = plain(listing.players_of(lobby, table))
            return spread(Text.assemble(name, " ", who), state, width)

        return Row(table.number, draw)
