"""Follows a player through a lesson. It knows nothing of Textual.

Progress is read from the log each time, so undo, and a goal that is met early, need no care.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from engine.analysis.options import fallback
from engine.errors import GameError
from engine.game import check
from engine.model.commands import Command
from engine.model.state import State
from engine.model.steps import AskAction, AskActivate, AskReaction
from engine.play import notation
from engine.play.match import LogEntry, Match
from saves.lessons import Lesson, LessonGoal, LessonStep

LEARNER = 1


class LessonProgress:
    def __init__(self, lesson: Lesson, match: Match) -> None:
        self.lesson = lesson
        self._read: set[int] = set()
        self._on_course = [0]
        self._take(match, len(match.log))

    def follow(self, match: Match, decisions: int) -> None:
        """As far as the player has been shown, which may be behind the game."""
        if match.position(decisions) is not self._match.state:
            self._take(match, decisions)

    def _take(self, match: Match, decisions: int) -> None:
        self._match = cut_to(match, decisions)
        self._met = [bool(s.goal and is_met(s.goal, self._match)) for s in self.lesson.steps]
        self._rest = way_to_finish(self.lesson, self._match)
        self._on_course = [0, *(place for place in self._on_course if 0 < place < decisions)]
        if self.answer:
            self._on_course.append(decisions)

    @property
    def place(self) -> int:
        """Of the first step still to do. Playing on past a step without a goal counts for it."""
        first_open, played_on = len(self.lesson.steps), False
        for place, step in reversed(list(enumerate(self.lesson.steps))):
            played_on = self._met[place] if step.goal else played_on
            if not played_on and place not in self._read:
                first_open = place
        return first_open

    @property
    def step(self) -> LessonStep | None:
        """None once the lesson is done."""
        steps, place = self.lesson.steps, self.place
        return steps[place] if place < len(steps) else None

    @property
    def is_astray(self) -> bool:
        """Whether the lesson's own answers would no longer finish it."""
        return self._rest is None

    @property
    def is_waiting(self) -> bool:
        """For something to be read or looked at. The opponent keeps still meanwhile."""
        step = self.step
        return bool(step and not step.goal and not self.is_astray)

    @property
    def answer(self) -> Command | None:
        """What the lesson would do at the learner's pending decision."""
        if not self._rest or self._rest[0].seat != LEARNER:
            return None
        return notation.read(self._match.state, self._rest[0].command)

    def pass_step(self) -> None:
        if self.is_waiting:
            self._read.add(self.place)

    @property
    def way_back(self) -> int:
        """How much of the log to keep, to stand at the last decision that was still on course."""
        return self._on_course[-1]

    @property
    def misstep(self) -> str:
        """What the learner did there, in the log's words."""
        entries = self._match.log[self.way_back :]
        told = (e.events[0].text for e in entries if e.seat == LEARNER and e.events)
        return next(told, "")


def cut_to(match: Match, decisions: int) -> Match:
    """A copy, as it stood after so many entries of its log."""
    return Match(match.start, state=match.position(decisions), log=match.log[:decisions])


def way_to_finish(lesson: Lesson, match: Match) -> list[LogEntry] | None:
    """The rest of the lesson, played by its answers on a copy. None if they do not get there."""
    left = [step for step in lesson.steps if step.goal and not is_met(step.goal, match)]
    if not left:
        return []
    # The player may be partway through the first step, so its shortest ending is tried first.
    for done in reversed(range(len(left[0].answer) + 1)):
        trial = cut_to(match, len(match.log))
        steps = [replace(left[0], answer=left[0].answer[done:]), *left[1:]]
        if all(_play(lesson, step, trial) for step in steps):
            return trial.log[len(match.log) :]
    return None


def _play(lesson: Lesson, step: LessonStep, trial: Match) -> bool:
    answers = iter(step.answer)
    while step.goal and not is_met(step.goal, trial):
        if (question := trial.state.pending) is None:
            return False
        if question.seat != LEARNER:
            trial.submit(question.seat, trial.number, scripted(lesson, trial), "computer")
        elif command := next(_legal(trial.state, answers), None):
            trial.submit(LEARNER, trial.number, command)
        else:
            return False
    return True


def is_met(goal: LessonGoal, match: Match) -> bool:
    return any(
        f"{entry.command} ".startswith(f"{goal.did} ".lstrip())
        and (not goal.says or any(goal.says in event.text for event in entry.events))
        and _holds(goal, match.position(number))
        for number, entry in enumerate(match.log, 1)
    )


def _holds(goal: LessonGoal, state: State) -> bool:
    if goal.turn not in (None, state.turn):
        return False
    if not goal.unit:
        return True
    unit = state.units[notation.find_unit(state, goal.unit)]
    is_there = goal.at is None or unit.at in set(goal.at.squares())
    return is_there and goal.ap in (None, unit.ap)


def scripted(lesson: Lesson, match: Match) -> Command:
    """The opponent's decision. Where its script cannot be followed, it does as little as it can."""
    state, question = match.state, match.state.pending
    parts = {part.unit: part for part in lesson.opponent if part.turn == state.turn}
    lines: tuple[str, ...] = ()
    if isinstance(question, AskActivate):
        lines = tuple(f"activate {label}" for label in parts)
    elif isinstance(question, AskAction) and (part := parts.get(state.units[question.unit].label)):
        lines = part.does[_actions_taken(match, question.seat) :][:1]
    elif isinstance(question, AskReaction):
        part = parts.get(state.units[state.attack.target].label)
        lines = (part.reacts,) if part else ()
    return next(_legal(state, lines), None) or fallback(state)


def _actions_taken(match: Match, seat: int) -> int:
    """In the activation under way."""
    verbs = [entry.command.split()[0] for entry in reversed(match.log) if entry.seat == seat]
    return sum(verb not in ("pass", "dodge") for verb in verbs[: verbs.index("activate")])


def _legal(state: State, lines: Iterable[str]) -> Iterator[Command]:
    for line in lines:
        with suppress(GameError):
            check(state, command := notation.read(state, line))
            yield command
