"""The questions that are answered on the board, in words."""

from engine.model.arrival_steps import AskFreeAttack, AskRedeploy, AskSquare
from engine.model.state import State
from engine.model.steps import AskPlace
from engine.rules.square_choices import question_text
from engine.text import counted


def board_question(view: State) -> str:
    """Without its full stop; empty for any other question."""
    match question := view.pending:
        case AskPlace():
            return f"{question.name} may move {view.units[question.unit].name}"
        case AskSquare():
            return question_text(view, question)
        case AskFreeAttack():
            return f"{question.name} gives {view.units[question.unit].name} a free attack"
        case AskRedeploy():
            return f"You may place {counted(question.count, 'more unit')} again"
    return ""
