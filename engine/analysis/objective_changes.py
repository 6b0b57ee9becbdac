"""What a command would change about the objectives."""

from typing import NamedTuple

from engine.model.objective_steps import ObjectiveStep
from engine.model.state import State
from engine.model.steps import DeclareAttack, MoveUnit
from engine.rules.objectives import sides_meeting
from engine.rules.registry import HANDLERS, Steps


class PayChange(NamedTuple):
    """The points that an objective would pay a side, more or less than as things stand."""

    objective: int
    side: int
    points: int


def pay_changes(seen: State, steps: Steps) -> list[PayChange]:
    """For the part of a command that needs no dice: its move, its claim or its lift."""
    if not seen.objectives:
        return []
    after = seen.copy()
    for step in steps:
        if isinstance(step, MoveUnit | ObjectiveStep):
            HANDLERS[type(step)](after, step)
        elif isinstance(step, DeclareAttack) and step.attack.charge_to:
            after.put(after.units[step.attack.attacker], step.attack.charge_to)
    changes = []
    for number, objective in enumerate(seen.setup.objectives):
        was, now = sides_meeting(seen, number), sides_meeting(after, number)
        changes += [
            PayChange(number, side, objective.points * more)
            for side in sorted({*was, *now})
            if (more := now.count(side) - was.count(side))
        ]
    return changes
