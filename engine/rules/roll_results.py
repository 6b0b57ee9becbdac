"""How well each face of a die would serve the unit that rolls it.

This decides whether a re-roll could matter, and so whether it is offered.
"""

from engine.model.dice import FACES
from engine.model.proposals import ResolveResistance, ResolveSeek, Roll
from engine.model.records import Attack
from engine.model.state import State
from engine.rules import attack_totals
from engine.rules.combat import attack_continues
from engine.rules.hiding import hidden_in_zone, is_found_by
from engine.rules.movement import ESCAPE_ON
from engine.rules.states import DOOM_ON
from engine.rules.stats import stat

A_HIT, A_RESISTANCE, AN_ESCAPE_OR_SEEK = 0.5, 4.0, 2.0
"""What each is worth, in life, apart from any damage."""


def kept_die(roll: Roll, dice: tuple[int, ...]) -> int:
    return min(dice) if roll.keeps_lowest else max(dice)


def die_results(state: State, roll: Roll) -> dict[int, float]:
    """For each face that might be the one kept: life taken or saved, or its like."""
    return {face: _result(state, roll, face) for face in FACES}


def _result(state: State, roll: Roll, die: int) -> float:
    assert roll.unit is not None
    unit = state.units[roll.unit]
    if unit.at is None:
        return 0.0
    match roll.kind:
        case "attack":
            return blow_result(state, state.attack._replace(dice=(die,)))
        case "dodge":
            return -blow_result(state, state.attack, die)
        case "resistance":
            assert isinstance(roll.then, ResolveResistance)
            difficulty = roll.then.effects[0].resist or 0
            return A_RESISTANCE * (stat(state, unit, "resistance") + die > difficulty)
        case "escape":
            return AN_ESCAPE_OR_SEEK * (stat(state, unit, "escape") + die >= ESCAPE_ON)
        case "seek":
            assert isinstance(roll.then, ResolveSeek)
            total = stat(state, unit, "seek") + roll.then.bonus + die
            near = hidden_in_zone(state, unit, roll.then.further)
            return AN_ESCAPE_OR_SEEK * any(is_found_by(state, enemy, total) for enemy in near)
        case "doom":
            return -2.0 * unit.life * (die >= DOOM_ON)
    return 0.0


def blow_result(state: State, attack: Attack, dodge_die: int | None = None) -> float:
    """For an attack whose dice are rolled: the mean harm done, with a removal counted double."""
    if not attack_continues(state, attack):
        return 0.0
    dodges = [dodge_die] if dodge_die else FACES if attack.defense else [0]
    life, harm = state.units[attack.target].life, 0.0
    for dodge in dodges:
        found = attack_totals.outcome(state, attack, dodge)
        harm += A_HIT * found.hit + (2 * life if found.damage >= life else found.damage)
    return harm / len(dodges)
