"""What the dice of one decision gave or took, against the exact odds of its exchange."""

from typing import NamedTuple

from engine.ai.evaluation import Evaluation
from engine.ai.profiles import PROFILES
from engine.analysis.forecast import Forecast, forecast
from engine.analysis.options import fallback
from engine.model.commands import Command
from engine.model.state import State

_OPENS_AN_EXCHANGE = ("attack", "charge", "use", "play")


class UnitLuck(NamedTuple):
    """What a unit lost, beside what the odds said."""

    unit: int
    friend: bool
    lost: float
    expected_loss: float
    removed: float
    """1 or 0, or a chance while the exchange is still under way."""
    expected_removal: float
    points: float
    """What the difference is worth to the side."""


def luck_of(before: State, command: Command, after: State, side: int) -> list[UnitLuck]:
    """For each unit whose fate strayed from the odds, the one that matters most first.

    Both positions are views with every card, so that a surprise card is not called luck.
    An exchange that is still under way is counted with its odds from there on. The decisions that
    follow in it then change no figure here, and luck has a mean of 0 however anyone plays.
    """
    if not (before.attacks or command.verb in _OPENS_AN_EXCHANGE):
        return []
    odds = forecast(before, command)
    rest = forecast(after, fallback(after)) if after.attacks and after.pending else Forecast()
    fighters = Evaluation(before, side, PROFILES["hard"]).fighters
    found = []
    for number, fighter in fighters.items():
        life, friend = after.units[number].life, fighter.side == side
        lost, expected = fighter.life - life + rest.loss[number], odds.loss[number]
        removed, risk = (not life) + rest.removed[number], odds.removed[number]
        if abs(harm := fighter.loss(lost - expected, removed - risk)) > 1e-9:
            points = -harm if friend else harm
            found.append(UnitLuck(number, friend, lost, expected, removed, risk, points))
    return sorted(found, key=lambda luck: -abs(luck.points))
