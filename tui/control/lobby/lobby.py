"""The lobby's state, shared by every connection: who is here, the tables, and the chat.

It knows nothing of Textual. A change to a table is on the disk before anyone is told of it.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Literal, Protocol

from msgspec.structs import replace

from engine.errors import Refused
from engine.model.state import State
from engine.play.match import Match
from saves import values
from saves.library import Library
from saves.server.records import ChatMessage, GameProgress, GameTable, Limits, TableSeat, now
from saves.server.store import ServerStore
from tui.control.lobby import chat, clocks
from tui.control.lobby.games import Games, log, logging_file_errors
from tui.control.lobby.lobby_chat import LobbyChat
from tui.control.lobby.members import Members
from tui.control.lobby.rate_limiter import RateLimiter
from tui.control.lobby.results import Results, result_of
from tui.control.lobby.table_runner import TableRunner

FINISHED_GAMES_KEPT = 20
READING_PAUSE = 0.01
"""Seconds between the saves that are read after start-up, so that keys are still answered."""
LOBBY = 0
"""In place of a table's number."""

Presence = Literal["here", "elsewhere", "away", "absent"]
LobbyPart = Literal["tables", "people", "chat"]
TableListener = Callable[[str, GameTable, str], None]
"""It is given "started" or "ended" with no member, or "waiting" with the one who is not there."""


class Visitor(Protocol):
    """A connection. These are called from other players' tasks, so they may only post messages."""

    def lobby_changed(self) -> None:
        """Something has changed where this player is."""

    def your_move(self, table: int) -> None:
        """It has become this player's decision."""

    def told(self, notice: str) -> None:
        """The server's host has something to tell everybody."""


class Visit:
    """A connected member, and where they are."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.table = visitor, LOBBY
        self.since = 0
        """When they came to that table, in the seconds of the clocks."""
        self.chat_limiter = RateLimiter(a_second=1, burst=8)
        self.changed: set[LobbyPart] = set()
        """The parts of the lobby to draw again. The screen empties it."""


class Lobby:
    def __init__(
        self, store: ServerStore, library: Library, limits: Limits, bot_pool: Executor
    ) -> None:
        self.store, self.library, self.limits, self.bot_pool = store, library, limits, bot_pool
        self.members = Members(store, limits, self._in_use, self._names_in_play)
        self.tables = {table.number: table for table in store.tables()}
        self.games = Games(self)
        self.results = Results(store, self.members.name)
        self.listeners: list[TableListener] = []
        self.visits: dict[str, Visit] = {}
        burst = limits.games_per_player + 20
        self.new_tables: dict[str, RateLimiter] = defaultdict(lambda: RateLimiter(0.1, burst))
        """By member. Each table may call a player, run the host's hook and add to the record."""
        self.opened_at = clocks.seconds_now()
        self._left_at: dict[int, dict[str, int]] = {}
        """When each player last left each table."""
        self._reading: asyncio.Task[None] | None = None
        self._chat = LobbyChat(store)
        # A number that anything still points to is never given to somebody else's table.
        known = [*(t.rematch for t in self.tables.values()), *(m.table for m in self.members)]
        self._last_number = max([store.last_number(), *known])

    def open(self) -> None:
        """Within the event loop. The saves that must be read are read while people play."""
        for table in list(self.tables.values()):
            if not table.started and self.store.game_size(table.number):
                self.tables[table.number] = replace(table, started=True)
        self._reading = asyncio.create_task(self._read_stored())

    async def _read_stored(self) -> None:
        problems = len(self.store.problems)
        for number in list(self.tables):
            if self._read_if_needed(number):
                await asyncio.sleep(READING_PAUSE)
                self.games.unload_if_idle(number)
        while self.results.read_one():
            await asyncio.sleep(0)
        for problem in self.store.problems[problems:]:
            log.error("%s", problem)

    def _read_if_needed(self, number: int) -> bool:
        table = self.tables.get(number)
        if not (table and table.started and self.games.must_be_read(table)):
            return False
        with logging_file_errors():
            self.games.open(number)
            if not table.listed_for:  # it was kept only until it could be recorded
                self.save_table(self.tables[number])
        return True

    def read_tables_of(self, member: str) -> None:
        """Ahead of their turn after a start, for a player who asks whether it is their move."""
        if self._reading and not self._reading.done():
            for table in self.tables_of(member):
                if table.seat_of(member) and self._read_if_needed(table.number):
                    self.games.unload_if_idle(table.number)

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()
        self.games.close_all()
        self.members.finish_writing()
        self._chat.write()

    def arrive(self, member: str, visitor: Visitor) -> None:
        self.visits[member] = Visit(visitor)
        self.members.note(member, seen=now())
        self._announce_move_of(member)

    def depart(self, member: str) -> None:
        """A member has disconnected. Their place is remembered, and nothing is decided for them."""
        left = self.visits.pop(member).table
        self._leave_table(member, left)
        self._announce_move_of(member, left)

    def go_to(self, member: str, number: int) -> None:
        visit = self.visits[member]
        table = self.tables.get(number)
        if table and table.seat_of(member):
            self.tables[number] = clocks.resumed(
                table, self.clock_time(table), clocks.seconds_now()
            )
        left, visit.table = visit.table, number
        if left != number:
            visit.since = clocks.seconds_now()
            self._leave_table(member, left)
        self.games.reconsider(number)
        visit.changed.update(("tables", "chat"))
        self.members.note(member, table=number, solo="")
        self._announce_move_of(member, left, number)

    def table(self, number: int) -> GameTable:
        if number not in self.tables:
            raise Refused("that table has closed")
        return self.tables[number]

    def tables_of(self, member: str) -> list[GameTable]:
        return [table for table in self.tables.values() if member in table.listed_for]

    def runner(self, number: int) -> TableRunner:
        if not self.table(number).started:
            raise Refused("that game has not begun")
        return self.games.open(number)

    def waits_for(self, table: GameTable) -> str:
        """The member whose decision it is, if anyone's."""
        return table.people.get(table.progress.seat, "") if table.progress else ""

    def is_move_of(self, table: GameTable, member: str) -> bool:
        """Before the game: whether they have yet to get ready."""
        seat = table.seat_of(member)
        if seat and not table.started:
            return not table.chair(seat).ready
        return self.waits_for(table) == member

    def at_table(self, number: int) -> list[str]:
        return [member for member, visit in self.visits.items() if visit.table == number]

    def left_at(self, table: GameTable, member: str) -> int | None:
        """None if they have not left it since the server started."""
        return self._left_at.get(table.number, {}).get(member)

    def clock_time(self, table: GameTable) -> int:
        """The time by a table's clock. A short one stands where the last player left it."""
        if clocks.has_short_clock(table.terms):
            players = set(table.people.values())
            if players.isdisjoint(self.at_table(table.number)):
                never = table.progress.since if table.progress else 0
                return max(self._left_at.get(table.number, {}).values(), default=never)
        return clocks.seconds_now()

    def sitter(self, chair: TableSeat) -> str:
        return self.members.name(chair.member) if chair.member else "Computer" if chair.bot else ""

    def presence(self, table: GameTable, seat: int) -> Presence:
        chair = table.chair(seat)
        visit = self.visits.get(chair.member)
        if chair.bot or (visit and visit.table == table.number):
            return "here"
        return "absent" if chair.absent else "elsewhere" if visit else "away"

    def onlookers(self, table: GameTable) -> list[str]:
        return [member for member in self.at_table(table.number) if not table.seat_of(member)]

    def new_number(self) -> int:
        self._last_number += 1
        return self._last_number

    def save_table(self, table: GameTable) -> None:
        """A table that nobody has on their list any more is deleted, once it is in the record."""
        if table.listed_for or self._cannot_be_recorded(table):
            self.store.write_table(table)
            self.tables[table.number] = table
        else:
            self.games.close(table.number)
            self.store.delete_table(table.number)
            self.tables.pop(table.number, None)
            self._left_at.pop(table.number, None)
        self.announce(table.number)

    def begin(self, table: GameTable, state: State) -> None:
        """The save is what counts: a table that has one has started, whatever its own file says."""
        self.store.write_table(table)
        self.games.begin(table, state)
        with logging_file_errors():
            self.save_table(self.tables[table.number])
        self._tell_listeners("started", self.tables[table.number])

    def keep_table(self, table: GameTable) -> None:
        """For a change that follows from the game, and so stands even if it cannot be written."""
        self.tables[table.number] = table
        with logging_file_errors():
            self.store.write_table(table)
        self._announce_to_table(table)

    def end_table(self, number: int, winners: Sequence[int] | None) -> None:
        """For the server's host. No winners is a draw, and None is no result at all."""
        table = self.table(number)
        if table.started and winners is not None:
            self.runner(number).end_early("decided", tuple(winners))
        elif table.started and not table.result and self._can_be_read(number):
            self.runner(number).end_early("void")
        elif table.result:
            raise Refused("the game is over")
        elif table.started:  # its save is damaged, and is left for the host to look at
            self.save_table(
                replace(table, result="no result", progress=GameProgress(turn=0, seat=0))
            )
        elif winners is not None:
            raise Refused("that game has not begun")
        else:
            self.save_table(replace(table, host="", chairs=(TableSeat(),) * len(table.chairs)))

    def _cannot_be_recorded(self, table: GameTable) -> bool:
        """Whether a finished game is missing from the record, even after another try."""
        if not (table.result and self.games.must_be_read(table)):
            return False
        if self._can_be_read(table.number):
            self.games.loaded[table.number].follow()
        return self.games.must_be_read(table)

    def _can_be_read(self, number: int) -> bool:
        with logging_file_errors():
            self.runner(number)
        return number in self.games.loaded

    def forget(self, member: str, table: GameTable) -> None:
        """Take a game off a member's list."""
        if seat := table.seat_of(member):
            self.save_table(table.with_chair(seat, replace(table.chair(seat), gone=True)))
        elif member == table.host:
            self.save_table(replace(table, host=""))

    def chat(self, number: int, member: str = "") -> tuple[ChatMessage, ...]:
        """As a member hears it."""
        if number == LOBBY:
            return self._chat.lines
        return chat.heard_by(self.tables[number], member) if number in self.tables else ()

    def say(self, member: str, text: str) -> None:
        """To the table that the member is at, or else to the lobby."""
        visit = self.visits[member]
        if self.members[member].muted:
            raise Refused("the host has muted you")
        if len(text) > (most := self.limits.chat_length):
            raise Refused(f"a line of chat has at most {most} characters")
        if not (text := values.text(text)):
            return None
        if not visit.chat_limiter.try_spend():
            raise Refused("too much chat at once: the limit is a line a second")
        return self._post(visit.table, text, member)

    def notice(self, text: str, number: int = LOBBY) -> None:
        """A line from the server itself."""
        self._post(number, values.text(text))

    def _post(self, number: int, text: str, member: str = "") -> None:
        name = self.members.name(member) if member else chat.SERVER
        if number == LOBBY:
            self._chat.add(name, text)
            return self._tell(self.at_table(LOBBY), "chat")
        table, game = self.table(number), self.games.loaded.get(number)
        watching = bool(member) and table.started and not table.seat_of(member)
        move = len(game.runner.match.log) if game else 0
        table = replace(
            table, chat=chat.with_line(table.chat, name, text, move, spectator=watching)
        )
        self.store.write_table(table)
        self.tables[number] = table
        return self._announce_to_table(table)

    def unheard(self, table: GameTable, member: str) -> list[ChatMessage]:
        return chat.unheard(table, member)

    def announce(self, *numbers: int) -> None:
        """Tell everyone at these tables, and everyone in the lobby, that something changed."""
        told = (member for member, v in self.visits.items() if v.table in (LOBBY, *numbers))
        self._tell(told, "tables", "people")

    def call_to_table(self, table: GameTable, member: str) -> None:
        """Tell a member, or else the host's hook, that a table has begun to wait for them."""
        if visit := self.visits.get(member):
            visit.visitor.your_move(table.number)
        if member not in self.at_table(table.number):
            self._tell_listeners("waiting", table, member)

    def game_moved(self, before: GameTable) -> None:
        """Only a new turn shows in the lobby of those who are not playing."""
        table = self.tables[before.number]
        was, progress = before.progress, table.progress
        if not (was and progress) or was.turn != progress.turn:
            self._tell(self.at_table(LOBBY), "tables")
        if not (was and progress) or was.seat != progress.seat:
            self._announce_to_table(table)

    def game_ended(self, table: GameTable, match: Match) -> None:
        with logging_file_errors():
            self.results.record(table, match)
        if table.result:  # it ended under an earlier release, or has only been opened again
            return
        self.keep_table(table := replace(table, result=result_of(match)))
        self.announce(table.number)
        self._tell_listeners("ended", table)
        asyncio.get_running_loop().call_soon(self.games.unload_if_idle, table.number)
        for member in table.listed_for:
            others = [t for t in self.tables_of(member) if t.result and t.number != table.number]
            for old in others[: 1 - FINISHED_GAMES_KEPT]:
                with logging_file_errors():
                    self.forget(member, old)

    def _tell(self, members: Iterable[str], *parts: LobbyPart) -> None:
        for member in members:
            if visit := self.visits.get(member):
                visit.changed.update(parts)
                visit.visitor.lobby_changed()

    def _tell_listeners(self, kind: str, table: GameTable, member: str = "") -> None:
        for listener in self.listeners:
            listener(kind, table, member)

    def _announce_to_table(self, table: GameTable) -> None:
        self._tell({*table.listed_for, *self.at_table(table.number)}, "tables")

    def _announce_move_of(self, member: str, *numbers: int) -> None:
        """A member has come, gone, or gone somewhere else."""
        self._tell(self.at_table(LOBBY), "people")
        visited = (self.tables[number] for number in numbers if number in self.tables)
        for table in (*self.tables_of(member), *visited):
            self._announce_to_table(table)

    def _leave_table(self, member: str, number: int) -> None:
        if not (table := self.tables.get(number)):
            return
        if seat := table.seat_of(member):
            self._left_at.setdefault(number, {})[member] = clocks.seconds_now()
            if chat.unheard(table, member):
                self.keep_table(table.changing_chair(seat, heard=table.chat[-1].number))
        self.games.reconsider(number)
        if table.result:
            self.games.unload_if_idle(number)

    def _in_use(self, member: str) -> bool:
        return (
            member in self.visits or bool(self.tables_of(member)) or self.results.has_played(member)
        )

    def _names_in_play(self) -> Iterator[tuple[str, str]]:
        """A game keeps the names that it began with."""
        for table in self.tables.values():
            if not table.result:
                yield from ((chair.member, chair.name) for chair in table.chairs if chair.name)
