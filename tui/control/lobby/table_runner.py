"""The runner of a table's game, where a queue, an order or the clock may decide for a person."""

import asyncio
from concurrent.futures import Executor
from contextlib import suppress
from typing import Protocol

from engine.errors import GameError
from engine.model.commands import Command
from engine.model.events import EarlyEnding
from engine.play.match import DecidedBy, Match
from saves.games import SaveFile
from tui.control.lobby.served_runner import ServedRunner


class StandIns(Protocol):
    """What the table knows of a person who must decide."""

    def answer_for(self, seat: int) -> tuple[Command, DecidedBy] | None:
        """Their queue's or their orders' answer, if there is one."""

    def wait_for(self, seat: int) -> float | None:
        """The game waits for them. Returns the seconds until the computer decides, if it will."""


class TableRunner(ServedRunner):
    def __init__(self, match: Match, save: SaveFile, pool: Executor, stand_ins: StandIns) -> None:
        super().__init__(match, save, pool)
        self._stand_ins = stand_ins

    @property
    def idle(self) -> bool:
        """Whether nothing will happen until a person decides, and all is saved."""
        working = (task and not task.done() for task in (self._task, self._saving))
        return not any(working) and not self.save_error

    def reconsider(self) -> None:
        """Somebody has come, gone or changed their plans: a person's decision is looked at anew."""
        question = self.match.state.pending
        if self._started and question and question.seat in self.people:
            self._scheduled_for = -1
            self._schedule_decision()

    def end_early(self, how: EarlyEnding, winners: tuple[int, ...] = ()) -> None:
        self.match.end_early(how, winners)
        self._changed()

    async def _decide(self, seat: int) -> None:
        if seat not in self.people:
            return await super()._decide(seat)
        with suppress(GameError):  # the log is full
            if self._answer_for(seat):
                return None
        if (seconds := self._stand_ins.wait_for(seat)) is not None:
            await asyncio.sleep(seconds)
            await self._let_computer_decide(seat, "normal")
        return None

    def _answer_for(self, seat: int) -> bool:
        """A queued activation is played in one go, so that no key of its player falls within it."""
        answered = False
        while answer := self._stand_ins.answer_for(seat):
            self.submit(seat, self.number, *answer)
            answered, state = True, self.match.state
            if not (state.active and state.pending and state.pending.seat == seat):
                break
        return answered
