"""A finished game gone over for one seat: its costliest decisions, and its luck."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from typing import NamedTuple

from engine.ai.judging import Judgement, judge
from engine.ai.luck import UnitLuck, luck_of
from engine.errors import GameError, Refused
from engine.game import check
from engine.model.commands import ANY_TIME, Command
from engine.model.state import State
from engine.model.steps import AskAction
from engine.model.view import all_cards_view, view
from engine.play import notation
from engine.play.match import LogEntry, Match
from tui.control.runner import off_the_loop

MISTAKES_SHOWN = 3
BATCH = 6
"""Decisions to a piece of work. A server's computer players take their turns between pieces."""


class PastDecision(NamedTuple):
    place: int
    """How many entries of the log came before it."""
    entry: LogEntry
    seen: State | None
    """The reviewed seat's view, for a decision of its own."""
    rolled: tuple[State, State] | None
    """The positions before and after, with every card, for one that rolled dice."""


class Mistake(NamedTuple):
    place: int
    seen: State
    played: Command
    by_order: bool
    judgement: Judgement
    repeats: tuple["Mistake", ...] = ()
    """The same unit's other decisions that missed the same better move."""


class Swing(NamedTuple):
    """The luck of one decision."""

    place: int
    turn: int
    units: list[UnitLuck]

    @property
    def points(self) -> float:
        return sum(unit.points for unit in self.units)


Finding = Mistake | Swing


class Review:
    """It fills as the work goes on. Raises Refused for a game that is not over."""

    def __init__(self, match: Match, seat: int) -> None:
        seats = match.state.setup.seats
        if not match.state.over:
            raise Refused("only a finished game can be reviewed")
        if seat not in seats:
            raise Refused(f"there is no seat {seat}; this game has seats 1 to {len(seats)}")
        self.match, self.seat = match, seat
        self._places = [n for n, entry in enumerate(match.log) if self._own(entry) or entry.dice]
        self._reached = self.judged = self.unreadable = 0
        self._mistakes: list[Mistake] = []
        self.swings: list[Swing] = []

    @property
    def progress(self) -> float:
        return self._reached / len(self._places) if self._places else 1.0

    @property
    def finished(self) -> bool:
        return self._reached == len(self._places)

    @property
    def mistakes(self) -> list[Mistake]:
        """The costliest first."""
        return sorted(self._mistakes, key=lambda mistake: -mistake.judgement.cost)

    @property
    def findings(self) -> list[Finding]:
        """The costliest decisions, then the worst and the best of the dice."""
        ranked = sorted(self.swings, key=lambda swing: swing.points)
        worst = [swing for swing in ranked[:1] if swing.points <= -1]
        best = [swing for swing in ranked[-1:] if swing.points >= 1]
        return [*_without_repeats(self.mistakes)[:MISTAKES_SHOWN], *worst, *best]

    def work(self) -> Iterator[float]:
        """Without an event loop. It yields the progress after each piece."""
        while not self.finished:
            batch = [d for place in self._next_places() if (d := self._decision(place))]
            self._add(_assess(batch, self._side))
            yield self.progress

    async def work_off_the_loop(self, executor: Executor | None, told: Callable[[], None]) -> None:
        """Cancel its task to stop it. Another call carries on from there."""
        while not self.finished:
            batch = []
            for place in self._next_places():
                batch += [decision] if (decision := self._decision(place)) else []
                await asyncio.sleep(0)  # reading a position from a save takes a while
            self._add(await off_the_loop(executor, _assess, batch, self._side))
            told()

    @property
    def _side(self) -> int:
        return self.match.state.setup.side(self.seat)

    def _own(self, entry: LogEntry) -> bool:
        """What the clock or a stand-in decided for a person is not held against them."""
        bot = self.match.state.setup.player(self.seat).bot
        chose = bot or entry.by in ("person", "queue", "order")
        return bool(entry.seat == self.seat and chose and not entry.command.startswith(ANY_TIME))

    def _next_places(self) -> list[int]:
        return self._places[self._reached : self._reached + BATCH]

    def _decision(self, place: int) -> PastDecision | None:
        """None where the save is damaged."""
        entry = self.match.log[place]._replace(events=(), after=None)
        with suppress(GameError):
            before, rolled = self.match.position(place), None
            if entry.dice:
                rolled = all_cards_view(before), all_cards_view(self.match.position(place + 1))
            seen = view(before, self.seat) if self._own(entry) else None
            return PastDecision(place, entry, seen, rolled)
        return None

    def _add(self, found: "_Assessment") -> None:
        count = len(self._next_places())
        self._reached += count
        self.unreadable += count - found.read
        self.judged += found.judged
        self._mistakes += found.mistakes
        self.swings += found.swings


def _without_repeats(mistakes: list[Mistake]) -> list[Mistake]:
    """The first of each kind stands for the others, so that three findings teach three things."""
    alike: dict[tuple[int, Command | None], list[Mistake]] = {}
    for mistake in mistakes:
        seen = mistake.seen
        unit = seen.pending.unit if isinstance(seen.pending, AskAction) else seen.attack.target
        alike.setdefault((unit, mistake.judgement.better), []).append(mistake)
    return [first._replace(repeats=tuple(others)) for first, *others in alike.values()]


class _Assessment(NamedTuple):
    read: int
    judged: int
    mistakes: list[Mistake]
    swings: list[Swing]


def _assess(batch: list[PastDecision], side: int) -> _Assessment:
    read, judged, mistakes, swings = 0, 0, [], []
    for place, entry, seen, rolled in batch:
        with suppress(GameError):  # today's rules may refuse a move of an old game
            if seen:
                check(seen, played := notation.read(seen, entry.command, entry.seat))
                judgement = judge(seen, played)
                judged += judgement is not None
                if judgement and judgement.better:
                    mistakes.append(Mistake(place, seen, played, entry.by == "order", judgement))
            if rolled and not entry.command.startswith(ANY_TIME):
                before, after = rolled
                command = notation.read(before, entry.command, entry.seat)
                if units := luck_of(before, command, after, side):
                    swings.append(Swing(place, before.turn, units))
            read += 1
    return _Assessment(read, judged, mistakes, swings)


def usual_seat(match: Match) -> int:
    """The first that a person played."""
    return next(iter(match.state.setup.people), 1)
