"""What the dice of one decision gave or took, against the exact odds of its exchange."""

from typing import NamedTuple

from engine.ai.evaluation import Evaluation
from engine.ai.profiles import PROFILES
from engine.analysis.forecast import Forecast, forecast
from engine.analysis.options import fallback
from engine.model.commands import Command
from engine.model.state import State

_OPENS_AN_EXCHANGE = ("attack", "charge", "use", "play")


class Luck(NamedTuple):
    """All three are beyond what the odds gave, and for one side."""

    points: float = 0.0
    dealt: float = 0.0
    """Life that its enemies lost."""
    taken: float = 0.0
    unit: int | None = None
    """The one whose fate strayed most, with what it lost and could expect to."""
    lost: float = 0.0
    expected: float = 0.0


def luck_of(before: State, command: Command, after: State, side: int) -> Luck:
    """Both positions are views with every card, so that a surprise card is not called luck.

    An exchange that is still under way is counted with its odds from there on. The decisions that
    follow in it then change no figure here, and luck has a mean of 0 however anyone plays.
    """
    if not (before.attacks or command.verb in _OPENS_AN_EXCHANGE):
        return Luck()
    odds = forecast(before, command)
    rest = forecast(after, fallback(after)) if after.attacks and after.pending else Forecast()
    fighters = Evaluation(before, side, PROFILES["hard"]).fighters
    total, most = Luck(), 0.0
    for number, fighter in fighters.items():
        life = after.units[number].life
        lost, expected = fighter.life - life + rest.loss[number], odds.loss[number]
        removed = (not life) + rest.removed[number] - odds.removed[number]
        harm = fighter.loss(lost - expected, removed)
        if fighter.side == side:
            total = total._replace(points=total.points - harm, taken=total.taken + lost - expected)
        else:
            total = total._replace(points=total.points + harm, dealt=total.dealt + lost - expected)
        if abs(harm) > most:
            total, most = total._replace(unit=number, lost=lost, expected=expected), abs(harm)
    return total
