"""Where each rule file signs up its planners and handlers for the loop in `engine.game`.

A planner checks a command and returns the steps that it leads to; it changes nothing. A handler
carries out one step and returns further ones, first to run first; it never calls another handler.
A question's handler says whether it still needs asking.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from engine.model.commands import Command
from engine.model.state import State
from engine.model.steps import Question, Step

Steps = Sequence[Step]
Planner = Callable[[State, Any, Command], Steps]
Handler = Callable[[State, Any], Steps | None]
F = TypeVar("F", bound=Callable[..., Any])

PLANNERS: dict[tuple[type[Question], str], Planner] = {}
HANDLERS: dict[object, Handler] = {}
"""By the step's class or, for Phase, Do and ForSeat, by its name or verb."""
STILL_OPEN: dict[type[Question], Callable[[State, Any], bool]] = {}


def _signer(table: dict[Any, Any], keys: Sequence[object]) -> Callable[[F], F]:
    def sign(function: F) -> F:
        for key in keys:
            assert key not in table, key
            table[key] = function
        return function

    return sign


def plans(question: type[Question], *verbs: str) -> Callable[[F], F]:
    """`Question` itself stands for any moment, even another seat's decision."""
    return _signer(PLANNERS, [(question, verb) for verb in verbs])


def handles(*keys: type[Step] | str) -> Callable[[F], F]:
    return _signer(HANDLERS, keys)


def keeps_open(*questions: type[Question]) -> Callable[[F], F]:
    return _signer(STILL_OPEN, questions)
