"""A basic attack that a unit makes for nothing, because an ability lets it."""

from engine.cards.abilities import Effect
from engine.errors import Refused
from engine.model.arrival_steps import AskFreeAttack
from engine.model.commands import Command
from engine.model.records import Attack, Unit
from engine.model.state import State
from engine.model.steps import DeclareAttack
from engine.rules.activation import named_unit
from engine.rules.attack_targets import check_can_aim, check_enemy, check_within
from engine.rules.conditions import adjacent
from engine.rules.exemptions import ignores
from engine.rules.intangibility import check_can_harm, held_by
from engine.rules.registry import Steps, keeps_open, plans
from engine.rules.secrets import without_secrets
from engine.rules.stats import forbidden_by, innate_range


def free_attack(state: State, unit: Unit, effect: Effect, target: Unit) -> Attack:
    """Raises Refused. Face-down cards add no range, or the prompt would give them away."""
    if "paralyzed" in unit.states:
        raise Refused(f"{unit.name} is paralyzed")
    if barrier := forbidden_by(state, unit, "attack"):
        raise Refused(f"{barrier} forbids it")
    close = adjacent(state, unit, target)
    attack = Attack(unit.id, target.id, "melee" if close else "ranged", follow_up=True)
    check_enemy(unit, target, target.hidden and ignores(state, unit, "hiding", attack))
    check_can_harm(state, unit, target)
    if close:
        return attack
    reach = 0 if getattr(effect, "melee", False) else innate_range(without_secrets(state), unit)
    check_within(state, unit, target.square, reach, target.name)
    if (enemies := held_by(state, unit)) and not ignores(state, unit, "engagement", attack):
        raise Refused(f"{unit.name} is engaged with {enemies[0].name}")
    check_can_aim(state, attack)
    return attack


def free_attacks(state: State, unit: Unit, effect: Effect) -> list[Attack]:
    """One for each enemy that it could attack."""
    found = []
    for enemy in state.enemies(unit) if unit.at else ():
        try:
            found.append(free_attack(state, unit, effect, enemy))
        except Refused:
            continue
    return found


@keeps_open(AskFreeAttack)
def _has_a_target(state: State, question: AskFreeAttack) -> bool:
    return bool(free_attacks(state, state.units[question.unit], question.effect))


@plans(AskFreeAttack, "attack")
def _plan_attack(state: State, question: AskFreeAttack, command: Command) -> Steps:
    if command.options:
        raise Refused("a free attack takes no Gnosis")
    unit, target = state.units[question.unit], named_unit(state, command)
    return (DeclareAttack(free_attack(state, unit, question.effect, target)),)
