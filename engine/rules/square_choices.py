"""The question that a square answers, whatever it is asked for. Each purpose has its own rule."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.board.squares import Square
from engine.errors import Refused
from engine.model.arrival_steps import AskSquare, SquarePurpose
from engine.model.commands import Command
from engine.model.state import State
from engine.rules.registry import Steps, keeps_open, plans
from engine.rules.routes import check_on_board


class SquareRule(NamedTuple):
    asks: Callable[[State, AskSquare], str]
    """The question, as a sentence without its full stop."""
    label: str
    """The answer with a square, on a menu."""
    pass_label: str
    applies: Callable[[State, AskSquare], bool]
    why_not: Callable[[State, AskSquare, Square], str | None]
    steps: Callable[[State, AskSquare, Square], Steps]
    passed: Callable[[State, AskSquare], Steps]
    """Raises Refused if a square must be given."""


SQUARE_RULES: dict[SquarePurpose, SquareRule] = {}


def question_text(state: State, question: AskSquare) -> str:
    return SQUARE_RULES[question.purpose].asks(state, question)


def legal_squares(state: State, question: AskSquare) -> Iterator[Square]:
    why_not = SQUARE_RULES[question.purpose].why_not
    return (at for at in state.board.squares() if not why_not(state, question, at))


@keeps_open(AskSquare)
def _has_a_square(state: State, question: AskSquare) -> bool:
    applies = SQUARE_RULES[question.purpose].applies(state, question)
    return applies and any(legal_squares(state, question))


@plans(AskSquare, "place")
def _plan_place(state: State, question: AskSquare, command: Command) -> Steps:
    rule, at = SQUARE_RULES[question.purpose], check_on_board(state, command.square)
    if command.target not in (None, question.unit):
        raise Refused(f"this is about {state.units[question.unit].name}")
    if reason := rule.why_not(state, question, at):
        raise Refused(reason)
    return rule.steps(state, question, at)


@plans(AskSquare, "pass")
def _plan_pass(state: State, question: AskSquare, _: Command) -> Steps:
    return SQUARE_RULES[question.purpose].passed(state, question)
