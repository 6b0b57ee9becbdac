"""The game as it is played at a table: with chat, a clock, and word of who is away."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text

from engine.model.events import Event, TextEvent
from engine.text import listed
from saves.server.records import ChatMessage, GameTable
from tui.control.game.controls import ExtraAction
from tui.control.game.log_feed import LogFeed
from tui.control.lobby import clocks
from tui.control.runner import Runner
from tui.render.game.painter import Extras
from tui.render.text import plain
from tui.screens.game.dialogs import InputBar
from tui.screens.game.screen import GameScreen
from tui.screens.lobby.lobby_app import LobbyApp
from tui.screens.lobby.lobby_page import CHAT, chat_window, checking, span
from tui.screens.replay.screen import ReplayScreen
from tui.screens.results import ResultsScreen
from tui.widgets.bindings import bind, bind_confirm
from tui.widgets.text_input import TextInput

LONGEST_TYPED = 2100
"""Over any server's limit, so that too long a chat line is refused and not quietly cut short."""
_PRESENCE = {"elsewhere": "in the lobby", "away": "away", "absent": "away, on orders"}
_PLAY_ON = (
    "You go back to the lobby. Until you return, your standing orders answer your reactions and "
    "upkeep, and a unit without orders dodges when it matters. Your own moves still wait for you."
)


def _chat_event(line: ChatMessage) -> Event:
    return TextEvent("chat", f"{line.name}: {line.text}")


class ChatFeed(LogFeed):
    """A log that opens with the old chat in its places, and a recap with what was missed."""

    def __init__(
        self, runner: Runner, chat: Sequence[ChatMessage], unheard: Sequence[ChatMessage]
    ) -> None:
        super().__init__(runner)
        self._unheard = unheard
        for line in chat:
            self.note(_chat_event(line), line.move)

    def recap(self, seat: int) -> list[Event]:
        moves = [event for event in super().recap(seat) if event.kind != "chat"]
        return [*moves, *map(_chat_event, self._unheard)]


class TableGame(GameScreen):
    app: LobbyApp
    starts_runner: ClassVar[bool] = False

    def __init__(self, table: GameTable, runner: Runner) -> None:
        lobby, member = self.app.lobby, self.app.member
        self.number, self.seat = table.number, table.seat_of(member)
        super().__init__(runner, (self.seat,) if self.seat else ())
        was_here = lobby.visits[member].table == table.number
        unheard = [] if was_here else lobby.unheard(table, member)
        self.session.feed = ChatFeed(runner, table.chat, unheard)
        self._heard = table.chat[-1].number if table.chat else 0
        self._status, self._owes_bell = "", False

    def on_mount(self) -> None:
        if clocks.is_timed(self.app.lobby.table(self.number).terms):
            self.set_interval(1, self.catch_up)

    def catch_up(self) -> None:
        if not self.is_mounted:
            return
        if self.number not in self.app.lobby.tables:
            self.finish("left")
        for line in self.app.lobby.chat(self.number):
            if line.number > self._heard:
                self._heard = line.number
                self.session.feed.note(_chat_event(line))
                self.redraw()
        if self._status != self._status_now():
            self.redraw()

    def ring(self) -> None:
        """Ring the bell, once the moves before this player's decision have been shown."""
        self._owes_bell = True
        self.call_later(self.on_shown)

    def on_shown(self) -> None:
        if self._owes_bell and self.session.selection.mine:
            self._owes_bell = False
            self.app.bell()

    def extras(self, width: int) -> Extras:
        self._status = self._status_now()
        buttons = tuple((name, extra.label) for name, extra in self.extra_actions().items())
        return Extras(self._status, buttons=buttons)

    def extra_actions(self) -> dict[str, ExtraAction]:
        actions = {"chat": ExtraAction("Chat", self._chat)}
        if self.seat and self.view.in_game(self.seat) and not self.view.over:
            actions["away"] = ExtraAction("Away", self._ask_to_play_on)
        return actions

    def _status_now(self) -> str:
        return ", ".join(filter(None, (self._clock(), self._presence())))

    def _clock(self) -> str:
        lobby = self.app.lobby
        table = lobby.tables.get(self.number)
        if not table or (left := clocks.seconds_left(table, lobby.clock_time(table))) is None:
            return ""
        return f"{left // 60}:{left % 60:02}" if left < 600 else span(left)

    def _presence(self) -> str:
        """Who is away, with the player who is waited for first, or else who is watching."""
        lobby, view = self.app.lobby, self.view
        if (table := lobby.tables.get(self.number)) is None:
            return ""
        awaited = view.pending.seat if view.pending else 0
        seats = sorted(filter(view.in_game, view.setup.seats), key=lambda seat: seat != awaited)
        gone = [(seat, how) for seat in seats if (how := lobby.presence(table, seat)) != "here"]
        if len(gone) == 1:
            return f"{view.name(gone[0][0])} {_PRESENCE[gone[0][1]]}"
        if gone:
            return f"away: {', '.join(view.name(seat) for seat, _ in gone)}"
        watching = len(lobby.onlookers(table))
        return "watching" if not self.seat else f"{watching} watching" if watching else ""

    def _chat(self) -> None:
        app = self.app
        check = checking(lambda text: app.lobby.say(app.member, text), app)

        def entered(text: str) -> bool:
            if reason := check(text):
                self.session.say(f"{reason}.")
            return not reason

        self.open_dialog(InputBar("Say: ", TextInput(longest=LONGEST_TYPED), entered))

    def _ask_to_play_on(self) -> None:
        def go() -> None:
            app = self.app
            if reason := checking(lambda _: app.seating.set_absent(self.number, True), app)(""):
                self.session.say(f"{reason}.")
            else:
                self.finish("left")

        title = "Play on without me"
        self.confirm(title, _PLAY_ON, title, go)


class TableReplay(ReplayScreen):
    def offer_branch(self) -> None:
        self.say("Not in a table's game: the copy would show the others' face-down cards.")


class TableResults(ResultsScreen):
    BINDINGS = [
        bind_confirm("back", "Done"),
        bind("r", "rematch", "Rematch"),
        bind("v", "replay", "Replay"),
        CHAT,
    ]
    app: LobbyApp

    def __init__(self, table: GameTable) -> None:
        seat = table.seat_of(self.app.member)
        super().__init__(self.app.lobby.runner(table.number).match, (seat,) if seat else ())
        self.number = table.number
        self.rematch: int | None = None
        self._heard = table.chat[-1].number if table.chat else 0

    def catch_up(self) -> None:
        if self.is_mounted:
            self.redraw()

    def hint(self) -> Text:
        lobby, news = self.app.lobby, Text()
        table = lobby.tables.get(self.number)
        if (
            table
            and self.seats
            and (again := lobby.tables.get(table.rematch))
            and not again.started
        ):
            keen = [lobby.sitter(chair) for chair in again.chairs if chair.member and chair.ready]
            news = plain(f"{listed(keen)} would like a rematch.  " if keen else "", "accent")
        if table and table.chat and table.chat[-1].number > self._heard:
            news.append(_chat_event(table.chat[-1]).text, "subterfuge")
        return news

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rematch" or bool(self.seats)

    def action_rematch(self) -> None:
        self.attempt(self._go_again)

    def action_replay(self) -> None:
        self.open(TableReplay(self.match))

    def action_chat(self) -> None:
        self.open(chat_window(self.app))

    def _go_again(self) -> None:
        self.rematch = self.app.seating.rematch(self.number)
        self.leave()
