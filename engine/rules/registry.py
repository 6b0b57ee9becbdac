"""Where each rule file registers its planners and handlers for the loop in `engine.game`.

A planner checks a command and returns the steps that it leads to; it changes nothing. A handler
carries out one step and returns further ones, first to run first; it never calls another handler.
Each question has a function that says whether it still needs asking.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from engine.model.commands import Command
from engine.model.state import State
from engine.model.step_types import step_types
from engine.model.steps import Question, Step

Steps = Sequence[Step]
Planner = Callable[[State, Any, Command], Steps]
Handler = Callable[[State, Any], Steps | None]
F = TypeVar("F", bound=Callable[..., Any])

PLANNERS: dict[tuple[type[Question], str], Planner] = {}
HANDLERS: dict[type[Step], Handler] = {}
STILL_OPEN: dict[type[Question], Callable[[State, Any], bool]] = {}


def _register(table: dict[Any, Any], keys: Sequence[object]) -> Callable[[F], F]:
    def add(function: F) -> F:
        for key in keys:
            assert key not in table, key
            table[key] = function
        return function

    return add


def plans(question: type[Question], *verbs: str) -> Callable[[F], F]:
    """`Question` itself stands for any moment, even another seat's decision."""
    return _register(PLANNERS, [(question, verb) for verb in verbs])


def handles(*steps: type[Step]) -> Callable[[F], F]:
    return _register(HANDLERS, steps)


def keeps_open(*questions: type[Question]) -> Callable[[F], F]:
    return _register(STILL_OPEN, questions)


def check_complete() -> None:
    """Raise TypeError, naming the step, if the loop could not carry one out."""
    answered = {question for question, _ in PLANNERS}
    for kind in step_types():
        if not issubclass(kind, Question):
            missing = "" if kind in HANDLERS else "handler (@handles)"
        elif kind not in answered:
            missing = "planner (@plans)"
        else:
            missing = "" if kind in STILL_OPEN else "test of whether it is open (@keeps_open)"
        if missing:
            raise TypeError(f"the step {kind.__name__} has no {missing}")
