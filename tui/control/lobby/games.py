"""The games at the tables. A game is in memory only while it is being played or looked at."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import Context
from typing import Protocol

from msgspec.structs import replace

from engine.model.commands import Command
from engine.model.state import State
from engine.play.match import DecidedBy, Match
from engine.play.queued import QueueDropped, next_queued, place_in
from engine.play.standing_orders import standing_answer
from saves.errors import FileError
from saves.games import SaveFile
from saves.server.records import GameTable
from saves.server.store import ServerStore
from tui.control.lobby import clocks
from tui.control.lobby.table_runner import TableRunner

log = logging.getLogger("anima.server")
KEPT_OPEN_SECONDS = 60
"""So that a dropped connection does not have its save read again."""
NO_RESULTS = ("aborted", "no result")


@contextmanager
def logging_file_errors() -> Iterator[None]:
    """For writes that play does not depend on: a failure is logged for the host."""
    try:
        yield
    except FileError as error:
        log.error("%s", error)


class TableHost(Protocol):
    """The lobby, as its games use it."""

    tables: dict[int, GameTable]
    store: ServerStore
    bot_pool: Executor

    def at_table(self, number: int) -> list[str]: ...
    def keep_table(self, table: GameTable) -> None: ...
    def game_moved(self, before: GameTable) -> None: ...
    def call_to_table(self, table: GameTable, member: str) -> None: ...
    def game_ended(self, table: GameTable, match: Match) -> None: ...


class LoadedGame:
    """One game in memory. It keeps its table's progress, clock, queues and draw offers in step."""

    def __init__(self, host: TableHost, number: int, save: SaveFile, match: Match) -> None:
        self._host, self._number, self._match = host, number, match
        self._entries_seen = len(match.log)
        for seat in self.table.people:
            host.tables[number] = self.table.changing_chair(seat, name=match.state.name(seat))
        self.runner = TableRunner(match, save, host.bot_pool, self)
        self.runner.hints_allowed = self.table.allows_hints
        self.runner.watch(self.follow)

    @property
    def table(self) -> GameTable:
        return self._host.tables[self._number]

    def reconsider(self) -> None:
        table = self.table
        if table.terms.slow:
            self._match.ask_about = {seat: table.chair(seat).ask_about for seat in table.people}
        self.runner.reconsider()

    def answer_for(self, seat: int) -> tuple[Command, DecidedBy] | None:
        table, match = self.table, self._match
        if command := self._queued(seat):
            return command, "queue"
        away = table.people[seat] not in self._host.at_table(self._number)
        if table.chair(seat).absent or (table.terms.slow and away):
            ask_about = match.ask_about.get(seat, "none")
            if command := standing_answer(match.view(seat), absent=True, ask_about=ask_about):
                return command, "order"
        return None

    def wait_for(self, seat: int) -> float | None:
        table = self.table
        if table.progress and not table.progress.told:
            self.keep(replace(table, progress=replace(table.progress, told=True)))
            self._host.call_to_table(self.table, table.people[seat])
        watched = set(table.people.values()) & set(self._host.at_table(self._number))
        if watched and clocks.computer_steps_in(table):
            return clocks.seconds_left(table, clocks.seconds_now())
        return None

    def keep(self, table: GameTable) -> None:
        """Write the table, with its progress marked as that of the save on the disk."""
        if table.progress:
            size = self._host.store.game_size(self._number)
            table = replace(table, progress=replace(table.progress, save_size=size))
        self._host.keep_table(table)

    def follow(self) -> None:
        """After each change to the game."""
        runner, match, before = self.runner, self._match, self.table
        if runner.failure:
            log.error("table %d: a computer player failed", self._number, exc_info=runner.failure)
            runner.failure = None
        if runner.save_error:
            log.error("table %d is not saved: %s", self._number, runner.save_error)
        state = match.state
        seat = state.pending.seat if state.pending else 0
        table = clocks.moved_on(before, state.turn, seat, match.decisions, clocks.seconds_now())
        assert table.progress
        out = tuple(seat for seat in state.setup.seats if not state.in_game(seat))
        table = self._played_on(replace(table, progress=replace(table.progress, out=out)))
        if before.progress and before.progress.out != out:  # nobody may be left to accept a draw
            for seat in table.people:
                table = table.changing_chair(seat, offers_draw=False, offered_on_turn=-1)
        self._host.tables[self._number] = table
        self._entries_seen = len(match.log)
        if table.chairs != before.chairs:
            self.keep(table)
        for seat in table.people:
            self._tidy_queue(seat)
        if state.over:
            self._host.game_ended(self.table, match)
        else:
            self._host.game_moved(before)

    def _played_on(self, table: GameTable) -> GameTable:
        """To activate a unit in person declines a draw, and clears the news of a dropped queue."""
        for entry in self._match.log[self._entries_seen :]:
            if entry.by != "person" or not entry.command.startswith("activate"):
                continue
            table = table.changing_chair(entry.seat, queue_dropped="")
            if not table.chair(entry.seat).offers_draw:
                for seat in table.people:
                    table = table.changing_chair(seat, offers_draw=False)
        return table

    def _queued(self, seat: int) -> Command | None:
        chair = self.table.chair(seat)
        try:
            return next_queued(self._match, seat, chair.queue, chair.queued_at)
        except QueueDropped as reason:
            self.keep(self.table.changing_chair(seat, queue=(), queue_dropped=str(reason)))
            return None

    def _tidy_queue(self, seat: int) -> None:
        chair, entries = self.table.chair(seat), self._match.log
        if not chair.queue:
            return
        done = place_in(chair.queue, seat, entries[chair.queued_at :]).activation
        if done == len(chair.queue) or self._match.state.over:
            self.keep(self.table.changing_chair(seat, queue=()))
        elif chair.queued_at > len(entries):  # after an undo
            self.keep(self.table.changing_chair(seat, queued_at=len(entries)))
        elif (question := self._match.state.pending) and question.seat != seat:
            self._queued(seat)  # an attack drops it at once, so that its player sees it go


class Games:
    def __init__(self, host: TableHost) -> None:
        self._host = host
        self.loaded: dict[int, LoadedGame] = {}
        self._unloading: dict[int, asyncio.TimerHandle] = {}
        self._reader = ThreadPoolExecutor(1)
        self._reading: dict[int, Future[tuple[SaveFile, Match]]] = {}

    @property
    def running(self) -> dict[int, TableRunner]:
        return {number: game.runner for number, game in self.loaded.items()}

    def begin(self, table: GameTable, state: State) -> None:
        save, match = SaveFile(self._host.store.game_path(table.number)), Match(state)
        try:
            save.write(match)
        except FileError:
            save.close()
            raise
        self._host.tables[table.number] = replace(table, started=True)
        self._run(table.number, save, match)

    def open(self, number: int) -> TableRunner:
        if number not in self.loaded:
            reading, path = self._reading.pop(number, None), self._host.store.game_path(number)
            self._run(number, *(reading.result() if reading else SaveFile.resume(path)))
        return self.loaded[number].runner

    async def read_ahead(self, number: int) -> None:
        """Open a table's game, if it has one, through a thread. A fault is left for `open`."""
        table = self._host.tables.get(number)
        if table and table.started and number not in self.loaded and number not in self._reading:
            path = self._host.store.game_path(number)
            self._reading[number] = self._reader.submit(SaveFile.resume, path)
        if reading := self._reading.get(number):
            try:
                with suppress(Exception):
                    await asyncio.shield(asyncio.wrap_future(reading))
            finally:  # it holds the save's lock, so it is never left half done
                if self._reading.get(number) is reading:
                    with suppress(Exception):
                        self.open(number)

    def must_be_read(self, table: GameTable) -> bool:
        """Whether the table's own file cannot say how its game stands."""
        store, progress = self._host.store, table.progress
        if table.result:
            return not store.has_result(table.number) and table.result not in NO_RESULTS
        return not (
            progress and progress.told and progress.save_size == store.game_size(table.number)
        )

    def reconsider(self, number: int) -> None:
        if game := self.loaded.get(number):
            game.reconsider()

    def unload_if_idle(self, number: int) -> bool:
        game = self.loaded.get(number)
        if game and game.runner.idle and not self._host.at_table(number):
            self.close(number)
        return number not in self.loaded

    def close_all(self) -> None:
        for number in [*self.loaded, *self._reading]:
            self.close(number)

    def close(self, number: int) -> None:
        if (reading := self._reading.pop(number, None)) and not reading.exception():
            reading.result()[0].close()
        if timer := self._unloading.pop(number, None):
            timer.cancel()
        if game := self.loaded.pop(number, None):
            game.runner.close()
            table = self._host.tables.get(number)
            size = self._host.store.game_size(number)
            if table and table.progress and not table.result and table.progress.save_size != size:
                game.keep(table)

    def _run(self, number: int, save: SaveFile, match: Match) -> None:
        game = self.loaded[number] = LoadedGame(self._host, number, save, match)
        game.reconsider()
        game.follow()
        game.runner.start()
        self._unload_later(number)

    def _unload_later(self, number: int) -> None:
        def look() -> None:
            if not self.unload_if_idle(number):
                self._unload_later(number)

        loop = asyncio.get_running_loop()
        self._unloading[number] = loop.call_later(KEPT_OPEN_SECONDS, look, context=Context())
