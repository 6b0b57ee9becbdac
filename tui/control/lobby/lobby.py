"""The lobby's state, shared by every connection: who is here, the tables, and the chat.

It knows nothing of Textual. A change is written to disk before anyone is told of it.
"""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Literal, NamedTuple, Protocol

from attrs import evolve

from engine.errors import Refused
from engine.model.state import State
from saves import values
from saves.errors import FileError
from saves.library import Library
from saves.server.records import Chat, ChatMessage, GameTable, Limits, TableSeat, now
from saves.server.store import ServerStore
from tui.control.lobby.games import Games, log, result_of
from tui.control.lobby.members import Members
from tui.control.lobby.rate_limiter import RateLimiter
from tui.control.runner import Runner

CHAT_LINES_KEPT = 200
FINISHED_GAMES_KEPT = 20
LOBBY = 0
"""In place of a table's number."""

Presence = Literal["here", "elsewhere", "away", "absent"]


class Visitor(Protocol):
    """A connection. These are called from other players' tasks, so they may only post messages."""

    def lobby_changed(self) -> None:
        """Something has changed where this player is."""

    def your_move(self, table: int) -> None:
        """It has become this player's decision."""


class Visit:
    """A connected member, and where they are."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.table = visitor, LOBBY
        self.chat_limiter = RateLimiter(a_second=1, burst=8)


class GameProgress(NamedTuple):
    """As much of a game as the lobby shows."""

    turn: int
    seat: int | None
    """Whose decision it is."""


@contextmanager
def logging_file_errors() -> Iterator[None]:
    """For writes that play does not depend on: a failure is logged for the host."""
    try:
        yield
    except FileError as error:
        log.error("%s", error)


class Lobby:
    def __init__(
        self, store: ServerStore, library: Library, limits: Limits, bot_pool: Executor
    ) -> None:
        self.store, self.library, self.limits, self.bot_pool = store, library, limits, bot_pool
        self.members = Members(store, limits, self._in_use, self._names_in_play)
        self.tables = {table.number: table for table in store.tables()}
        self.games = Games(store, bot_pool, self._game_changed)
        self.visits: dict[str, Visit] = {}
        self.standings: dict[int, GameProgress] = {}
        self._chat = store.chat()
        # A number that anything still points to is never given to somebody else's table.
        known = [*(t.rematch for t in self.tables.values()), *(m.table for m in self.members)]
        self._last_number = max([store.last_number(), *known])

    def open(self) -> None:
        """Within the event loop: every unfinished game carries on from its save."""
        for table in list(self.tables.values()):
            if not table.result and (table.started or self.store.game_path(table.number).exists()):
                self.tables[table.number] = table = evolve(table, started=True)
                with logging_file_errors():
                    self.games.open(table)
                    self._game_changed(table.number)

    def close(self) -> None:
        for number in list(self.games.running):
            self.games.close(number)

    def arrive(self, member: str, visitor: Visitor) -> None:
        self.visits[member] = Visit(visitor)
        with logging_file_errors():
            self.members.change(member, seen=now())
        self.announce(LOBBY, *(table.number for table in self.tables_of(member)))

    def depart(self, member: str) -> None:
        """A member has disconnected. Their place is remembered, and nothing is decided for them."""
        left = self.visits.pop(member).table
        self._leave_table(member, left)
        self.announce(LOBBY, left, *(table.number for table in self.tables_of(member)))

    def go_to(self, member: str, number: int) -> None:
        visit = self.visits[member]
        left, visit.table = visit.table, number
        self._leave_table(member, left)
        with logging_file_errors():
            self.members.change(member, table=number, solo="")
        self.announce(left, number)

    def table(self, number: int) -> GameTable:
        if number not in self.tables:
            raise Refused("that table has closed")
        return self.tables[number]

    def tables_of(self, member: str) -> list[GameTable]:
        return [table for table in self.tables.values() if member in table.listed_for]

    def runner(self, number: int) -> Runner:
        return self.games.open(self.table(number))

    def waits_for(self, table: GameTable) -> str:
        """The member whose decision it is, if anyone's."""
        standing = self.standings.get(table.number)
        return table.chair(standing.seat).member if standing and standing.seat else ""

    def sitter(self, chair: TableSeat) -> str:
        return self.members.name(chair.member) if chair.member else "Computer" if chair.bot else ""

    def presence(self, table: GameTable, seat: int) -> Presence:
        chair = table.chair(seat)
        visit = self.visits.get(chair.member)
        if chair.bot or (visit and visit.table == table.number):
            return "here"
        return "absent" if chair.absent else "elsewhere" if visit else "away"

    def onlookers(self, table: GameTable) -> list[str]:
        here = (member for member, visit in self.visits.items() if visit.table == table.number)
        return [member for member in here if table.seat_of(member) is None]

    def new_number(self) -> int:
        self._last_number += 1
        return self._last_number

    def save_table(self, table: GameTable) -> None:
        """A table that nobody has on their list any more is deleted, with its game."""
        if table.listed_for:
            self.store.write_table(table)
            self.tables[table.number] = table
        else:
            self.games.close(table.number)
            self.store.delete_table(table.number)
            self.tables.pop(table.number, None)
            self.standings.pop(table.number, None)
        self.announce(table.number)

    def begin(self, table: GameTable, state: State) -> None:
        """The save is what counts: a table that has one has started, whatever its own file says."""
        self.store.write_table(table)
        self.games.begin(table, state)
        self.tables[table.number] = table = evolve(table, started=True)
        with logging_file_errors():
            self.save_table(table)
        self._game_changed(table.number)

    def forget(self, member: str, table: GameTable) -> None:
        """Take a game off a member's list."""
        if seat := table.seat_of(member):
            self.save_table(table.with_chair(seat, evolve(table.chair(seat), gone=True)))
        elif member == table.host:
            self.save_table(evolve(table, host=""))

    def chat(self, number: int) -> tuple[ChatMessage, ...]:
        if number == LOBBY:
            return self._chat.lines
        return self.tables[number].chat if number in self.tables else ()

    def say(self, member: str, text: str) -> None:
        """To the table that the member is at, or else to the lobby."""
        visit = self.visits[member]
        if len(text) > (most := self.limits.chat_length):
            raise Refused(f"a line of chat has at most {most} characters")
        if not (text := values.text(text)):
            return None
        if not visit.chat_limiter.try_spend():
            raise Refused("too much chat at once: the limit is a line a second")
        said, runner = self.chat(visit.table), self.games.running.get(visit.table)
        line = ChatMessage(
            number=said[-1].number + 1 if said else 1, name=self.members.name(member), text=text,
            time=now(), move=len(runner.match.log) if runner else 0,
        )  # fmt: skip
        said = (*said[1 - CHAT_LINES_KEPT :], line)
        if visit.table != LOBBY:
            return self.save_table(evolve(self.table(visit.table), chat=said))
        self.store.write_chat(Chat(said))
        self._chat = Chat(said)
        return self.announce(LOBBY)

    def unheard(self, table: GameTable, member: str) -> list[ChatMessage]:
        """The chat that a player has missed."""
        seat = table.seat_of(member)
        return [line for line in table.chat if seat and line.number > table.chair(seat).heard]

    def announce(self, *numbers: int) -> None:
        """Tell everyone at these tables, and everyone in the lobby, that something changed."""
        for visit in self.visits.values():
            if visit.table == LOBBY or visit.table in numbers:
                visit.visitor.lobby_changed()

    def _leave_table(self, member: str, number: int) -> None:
        if not (table := self.tables.get(number)):
            return
        if (seat := table.seat_of(member)) and self.unheard(table, member):
            with logging_file_errors():
                heard = evolve(table.chair(seat), heard=table.chat[-1].number)
                self.save_table(table.with_chair(seat, heard))
        self._unload_if_finished(number)

    def _unload_if_finished(self, number: int) -> None:
        """A finished game stays in memory only while somebody is looking at it."""
        table = self.tables.get(number)
        if table and table.result and all(v.table != number for v in self.visits.values()):
            self.games.close(number)

    def _game_changed(self, number: int) -> None:
        state = self.games.running[number].match.state
        was = self.standings.get(number)
        standing = self.standings[number] = GameProgress(
            state.turn, state.pending.seat if state.pending else None
        )
        if state.over and not self.tables[number].result:
            with logging_file_errors():
                self._finish(evolve(self.tables[number], result=result_of(state)))
        if standing != was:
            self.announce(number)
        if standing.seat and (was is None or was.seat != standing.seat):
            # A standing order may answer first, and then there is nothing to tell.
            asyncio.get_running_loop().call_soon(self._tell_of_move, number, standing.seat)

    def _tell_of_move(self, number: int, seat: int) -> None:
        table = self.tables.get(number)
        visit = self.visits.get(table.chair(seat).member) if table else None
        if visit and self.standings[number].seat == seat:
            visit.visitor.your_move(number)

    def _finish(self, table: GameTable) -> None:
        self.save_table(table)
        asyncio.get_running_loop().call_soon(self._unload_if_finished, table.number)
        for member in table.listed_for:
            others = [t for t in self.tables_of(member) if t.result and t.number != table.number]
            for old in others[: 1 - FINISHED_GAMES_KEPT]:
                self.forget(member, old)

    def _in_use(self, member: str) -> bool:
        return member in self.visits or bool(self.tables_of(member))

    def _names_in_play(self) -> Iterator[tuple[str, str]]:
        """A game keeps the names that it began with."""
        for number, runner in self.games.running.items():
            for chair, player in zip(
                self.tables[number].chairs, runner.setup.players, strict=False
            ):
                yield chair.member, player.name
