"""The part of a great battle that a decision looks at, so that its work is bounded."""

from math import dist

from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import AskChoice, AskOffer, AskPlace, AskUpkeep
from engine.rules.activation import is_ready

MOST_A_SIDE = 10


def nearby_units(state: State, side: int) -> list[Unit]:
    """Those that the pending decision concerns, and the friends and enemies nearest to them."""
    everyone = [unit for unit in state.units if unit.at]
    if len(everyone) <= 2 * MOST_A_SIDE:
        return everyone
    centre = [unit for unit in _concerned(state) if unit.at] or everyone[:1]
    everyone.sort(key=lambda unit: _gap(unit, centre))
    friends = [unit for unit in everyone if unit.side == side]
    enemies = [unit for unit in everyone if unit.side != side]
    kept = {unit.id for unit in (*centre, *friends[:MOST_A_SIDE], *enemies[:MOST_A_SIDE])}
    return [unit for unit in state.units if unit.id in kept]


def _gap(unit: Unit, others: list[Unit]) -> float:
    return min((dist(unit.square, other.square) for other in others), default=0.0)


def _concerned(state: State) -> list[Unit]:
    question = state.pending
    numbers = [n for attack in state.attacks[-1:] for n in (attack.attacker, attack.target)]
    numbers += [state.activation.unit] if state.activation else []
    if isinstance(question, AskUpkeep | AskPlace):
        numbers.append(question.unit)
    elif isinstance(question, AskOffer | AskChoice):
        numbers.append(question.use.user)
    if numbers or question is None:
        return [state.units[number] for number in numbers]
    return ready_units(state, question.seat)


def ready_units(state: State, seat: int) -> list[Unit]:
    """A seat's ready units: of a great many, those nearest to an enemy."""
    ready = [unit for unit in state.units if unit.seat == seat and is_ready(unit)]
    if len(ready) > MOST_A_SIDE:
        enemies = state.enemies(ready[0])
        ready.sort(key=lambda unit: _gap(unit, enemies))
    return ready[:MOST_A_SIDE]
