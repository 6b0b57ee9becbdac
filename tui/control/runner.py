"""Runs one match for whoever is watching: computer players and the autosave.

It knows nothing of Textual. Hot seat, the plain mode and the SSH server all use it.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from contextvars import Context
from threading import Thread
from typing import Protocol, TypeVar

from engine import limits
from engine.analysis.options import fallback
from engine.errors import GameError
from engine.game import why_not
from engine.model.commands import Command
from engine.model.dice import seed_from
from engine.model.records import Bot, Setup
from engine.model.state import State
from engine.model.view import view
from engine.play.match import DecidedBy, LogEntry, Match

THINKING_SECONDS = 5.0
T = TypeVar("T")


class MatchStore(Protocol):
    """Where a match is saved. `write` raises GameError when it cannot."""

    def write(self, match: Match) -> None: ...

    def close(self) -> None: ...


def think(level: Bot, seen: State, seed: str) -> Command:
    """The computer's decision, or the default answer should its own be refused."""
    from engine.ai.players import decide  # a game between people never loads it

    deadline = time.monotonic() + THINKING_SECONDS
    command = decide(level, seen, seed, lambda: time.monotonic() > deadline)
    return fallback(seen) if why_not(seen, command) else command


async def off_the_loop(executor: Executor | None, work: Callable[..., T], *arguments: object) -> T:
    """Run `work` in the executor, or else in a thread that will not delay the program's exit."""
    loop = asyncio.get_running_loop()
    if executor:
        with suppress(BrokenExecutor):
            return await loop.run_in_executor(executor, work, *arguments)
    future: asyncio.Future[T] = loop.create_future()

    def settle(outcome: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(lambda: None if future.done() else outcome())

    def run() -> None:
        try:
            result = work(*arguments)
        except Exception as error:
            failure = error
            settle(lambda: future.set_exception(failure))
        else:
            settle(lambda: future.set_result(result))

    Thread(target=run, daemon=True).start()
    return await future


class Runner:
    def __init__(self, match: Match, store: MatchStore | None = None) -> None:
        self.match, self.store = match, store
        self.hints_allowed = True
        self.executor: Executor | None = None
        self.save_error: str | None = None
        """Why the last write failed. Play goes on, and the next decision tries again."""
        self.failure: Exception | None = None
        """A fault that play went on after: in a computer player, or in writing the save."""
        self._listeners: list[Callable[[], None]] = []
        self._task: asyncio.Task[None] | None = None
        self._started = False
        self._scheduled_for = -1
        self.save()

    @property
    def setup(self) -> Setup:
        return self.match.state.setup

    @property
    def number(self) -> int:
        return self.match.number

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that no computer plays."""
        return self.setup.people

    def view(self, seat: int | None, decisions: int | None = None) -> State:
        """What a seat knows now, or knew after so many entries of the log."""
        match = self.match
        return view(match.state if decisions is None else match.position(decisions), seat)

    def entries(self, first: int = 0) -> list[LogEntry]:
        """The public log from a place on."""
        return self.match.public_log(first)

    def watch(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` after each change is saved. Returns a function that stops it."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener) if listener in self._listeners else None

    def submit(self, seat: int, number: int, command: Command, by: DecidedBy = "person") -> None:
        """Raises Refused, having changed nothing."""
        self.match.submit(seat, number, command, by)
        self._changed()

    def undo(self, seat: int) -> None:
        self.match.undo(seat)
        self._changed()

    def save(self) -> None:
        try:
            if self.store:
                self.store.write(self.match)
            self.save_error = None
        except GameError as error:
            self.save_error = str(error)
        except Exception as error:
            self.failure, self.save_error = error, "something went wrong in the program"

    def play_computer(self) -> bool:
        """Without an event loop: take the pending decision if it is the computer's."""
        question = self.match.state.pending
        if question is None or not (level := self.setup.player(question.seat).bot):
            return False
        seen = self.view(question.seat)
        try:
            command = think(level, seen, self._computer_seed())
        except Exception as error:
            self.failure, command = error, fallback(seen)
        self._submit_for_computer(question.seat, self.number, command)
        return True

    def start(self) -> None:
        """Within an event loop: from now on the computer plays."""
        self._started = True
        self._schedule_decision()

    def stop(self) -> None:
        self._started, self._scheduled_for = False, -1
        if self._task:
            self._task.cancel()

    def close(self) -> None:
        self.stop()
        if self.save_error:
            self.save()
        if self.store:
            self.store.close()

    def _computer_seed(self) -> str:
        """A hash of the game's seed, so that the computer learns nothing of the dice from it."""
        return seed_from(f"computer {self.match.state.seed} {self.match.decisions}")

    def _changed(self) -> None:
        self.save()
        if self._started:
            self._schedule_decision()
        for listener in list(self._listeners):
            listener()

    def _schedule_decision(self) -> None:
        if self._scheduled_for == self.number:
            return  # only a standing order has changed
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._scheduled_for = self.number
        if (question := self.match.state.pending) is None:
            return
        # In the caller's context, the task would keep that player's closed app in memory.
        self._task = asyncio.create_task(self._decide(question.seat), context=Context())

    async def _decide(self, seat: int) -> None:
        if level := self.setup.player(seat).bot:
            await self._let_computer_decide(seat, level)

    async def _let_computer_decide(self, seat: int, level: Bot) -> None:
        number, seen = self.number, self.view(seat)
        try:
            command = await off_the_loop(self.executor, think, level, seen, self._computer_seed())
        except Exception as error:
            self.failure, command = error, fallback(seen)
        with suppress(GameError):  # the game has moved on
            self._submit_for_computer(seat, number, command)

    def _submit_for_computer(self, seat: int, number: int, command: Command) -> None:
        if len(self.match.log) >= limits.MOST_DECISIONS and self.setup.player(seat).bot:
            command = Command("concede")  # the only command that a full log accepts
        self.submit(seat, number, command, "computer")
