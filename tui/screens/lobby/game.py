"""The game as it is played at a table: with chat, a clock, and word of who is away."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events

from engine.errors import GameError
from engine.model.events import Event
from engine.play.match import Match
from engine.text import listed
from saves.server.records import ChatMessage, GameTable
from tui.control.game.controls import ExtraAction
from tui.control.game.log_feed import LogFeed
from tui.control.lobby import clocks
from tui.control.lobby.listing import clock_face
from tui.control.lobby.planning import Plan
from tui.control.lobby.table_actions import TableActions
from tui.control.runner import Runner
from tui.render.game.painter import Extras
from tui.render.picture import Picture
from tui.render.text import plain
from tui.screens.game.dialogs import InputBar
from tui.screens.game.screen import GameScreen
from tui.screens.lobby.lobby_app import LobbyApp, let_keys_pass_after
from tui.screens.lobby.lobby_page import CHAT, chat_window, checking
from tui.screens.lobby.planning import PlanScreen
from tui.screens.lobby.table_windows import (
    banner,
    chat_event,
    slow_orders_window,
    table_window,
    watchers,
)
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


class ChatFeed(LogFeed):
    """A log that opens with the old chat in its places, and a recap with what was missed."""

    def __init__(
        self, runner: Runner, chat: Sequence[ChatMessage], unheard: Sequence[ChatMessage]
    ) -> None:
        super().__init__(runner)
        self._unheard = unheard
        for line in chat:
            self.note(chat_event(line), line.move)

    def recap(self, seat: int) -> list[Event]:
        moves = [event for event in super().recap(seat) if event.kind != "chat"]
        return [*moves, *map(chat_event, self._unheard)]


class TableGame(GameScreen):
    app: LobbyApp
    starts_runner: ClassVar[bool] = False

    def __init__(self, table: GameTable, runner: Runner) -> None:
        lobby, member = self.app.lobby, self.app.member
        self.number, self.seat = table.number, table.seat_of(member)
        super().__init__(runner, (self.seat,) if self.seat else ())
        self._actions = TableActions(lobby, member, table.number) if self.seat else None
        was_here = lobby.visits[member].table == table.number
        unheard = [] if was_here else lobby.unheard(table, member)
        self.session.feed = ChatFeed(runner, lobby.chat(table.number, member), unheard)
        self._heard = table.chat[-1].number if table.chat else 0
        self._status, self._news, self._owes_bell = "", ("", ""), False

    async def on_event(self, event: events.Event) -> None:
        await super().on_event(event)
        await let_keys_pass_after(event)

    def on_mount(self) -> None:
        terms = self.app.lobby.table(self.number).terms
        self.set_interval(1 if clocks.has_short_clock(terms) else 10, self.catch_up)
        self._news = self._news_now()

    def catch_up(self) -> None:
        lobby = self.app.lobby
        if not self.is_mounted:
            return
        if (table := lobby.tables.get(self.number)) is None:
            self.finish("left")
            return
        lines = [c for c in lobby.chat(self.number, self.app.member) if c.number > self._heard]
        self._heard = table.chat[-1].number if table.chat else 0
        for line in lines:
            self.session.feed.note(chat_event(line))
        was, self._news = self._news, self._news_now()
        if lines or was != self._news or self._status != self._status_now():
            self.redraw()

    def ring(self) -> None:
        """Ring the bell, once the moves before this player's decision have been shown."""
        self._owes_bell = True
        self.call_later(self.on_shown)

    def on_shown(self) -> None:
        self._news = self._news_now()
        if self._owes_bell and self.session.selection.mine:
            self._owes_bell = False
            self.app.bell()

    def extras(self, width: int) -> Extras:
        self._status = self._status_now()
        buttons = tuple((name, extra.label) for name, extra in self.extra_actions().items())
        return Extras(self._status, self._banner(width), tuple(b for b in buttons if b[1]))

    def extra_actions(self) -> dict[str, ExtraAction]:
        found = {
            "chat": ExtraAction("Chat", self._chat),
            "table": ExtraAction("Table", partial(self._attempt, self._table)),
        }
        table, actions = self.app.lobby.tables.get(self.number), self._actions
        if not (table and actions and self.view.in_game(actions.seat)) or self.view.over:
            return found
        if not table.terms.slow:
            return found | {"away": ExtraAction("Away", self._ask_to_play_on)}
        orders = partial(slow_orders_window, self, actions, self._attempt)
        queued = len(actions.queued()) if table.chair(actions.seat).queue else 0
        return {
            "queue": ExtraAction(
                f"Queue ({queued})" if queued else "Queue",
                partial(self._attempt, partial(self._plan, actions)),
            ),
            **found,
            "orders": ExtraAction("", lambda: self.open_dialog(orders())),
        }

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except GameError as error:
            self.session.say(f"{self.app.profile.told(error)}.")
        self.catch_up()
        self.redraw()

    def _table(self) -> None:
        table = self.app.lobby.table(self.number)
        self.open_dialog(table_window(self, self.app, table, self._actions, self._attempt))

    def _plan(self, actions: TableActions) -> None:
        def keep(plan: Plan) -> None:
            if not self.app.is_exiting:  # half a plan, cut off by a dropped link, is not played
                self._attempt(partial(actions.queue, plan))

        plan = actions.plan()
        screen = PlanScreen(plan, enemy_deployed=bool(self.runner.view(None).turn))
        self.app.push_screen(screen, lambda _: keep(plan))

    def _news_now(self) -> tuple[str, str]:
        """What the table has to tell this player, and the action that answers it."""
        actions = self._actions
        if not actions or self.view.over or self.number not in self.app.lobby.tables:
            return "", ""
        if offered := actions.draw_offered_by():
            return f"{listed(offered)} would like a draw.", "table"
        if not actions.why_no_claim():
            return "You may claim the win.", "table"
        return actions.queue_news(), "queue"

    def _banner(self, width: int) -> Picture | None:
        words, action = self._news
        button = (self.session.keys.shown(action), action.title(), action) if words else None
        return banner(self.app.look, words, [button], width) if button else None

    def _status_now(self) -> str:
        return ", ".join(filter(None, (self._clock(), self._presence(), self._watching())))

    def _clock(self) -> str:
        lobby = self.app.lobby
        table = lobby.tables.get(self.number)
        if not table or (left := clocks.seconds_left(table, lobby.clock_time(table))) is None:
            return ""
        return clock_face(left) if left else "time out"

    def _presence(self) -> str:
        lobby, view = self.app.lobby, self.view
        if (table := lobby.tables.get(self.number)) is None:
            return ""
        seats = filter(view.in_game, view.setup.seats)
        gone = [(seat, how) for seat in seats if (how := lobby.presence(table, seat)) != "here"]
        gone = [] if view.over else gone
        if len(gone) == 1:
            return f"{view.name(gone[0][0])} {_PRESENCE[gone[0][1]]}"
        return f"{len(gone)} away" if gone else ""

    def _watching(self) -> str:
        table = self.app.lobby.tables.get(self.number)
        names = watchers(self.app.lobby, table) if table else []
        if not self.seat:
            return "watching"
        return f"{listed(names) if len(names) < 3 else len(names)} watching" if names else ""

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
    def __init__(self, match: Match) -> None:
        super().__init__(match, may_branch=False)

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
        if change := lobby.results.rating_change(self.number, self.app.member):
            rating = lobby.results.rating(self.app.member)
            news = Text(f"Rating {rating} ({change:+}).  ", "good" if change > 0 else "bad") + news
        if table and table.chat and table.chat[-1].number > self._heard:
            news.append(chat_event(table.chat[-1]).text, "subterfuge")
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
