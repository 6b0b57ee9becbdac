"""A basic attack that a unit makes for nothing, because an ability lets it."""

from engine.cards.abilities import Effect
from engine.errors import Refused
from engine.model.arrival_steps import AskFreeAttack
from engine.model.commands import Command
from engine.model.records import Attack, Unit
from engine.model.state import State
from engine.model.steps import DeclareAttack
from engine.rules import routes
from engine.rules.activation import named_unit
from engine.rules.attack_targets import check_enemy, check_within
from engine.rules.conditions import adjacent
from engine.rules.intangibility import check_can_harm, held_by
from engine.rules.registry import Steps, keeps_open, plans
from engine.rules.stats import forbidden_by


def free_attack(state: State, unit: Unit, effect: Effect, target: Unit) -> Attack:
    """Raises Refused. A shot has the printed range, so that no face-down card shows in it."""
    if "paralyzed" in unit.states:
        raise Refused(f"{unit.name} is paralyzed")
    if barrier := forbidden_by(state, unit, "attack"):
        raise Refused(f"{barrier} forbids it")
    check_enemy(unit, target)
    check_can_harm(state, unit, target)
    if adjacent(state, unit, target):
        return Attack(unit.id, target.id, "melee", follow_up=True)
    shoots = not getattr(effect, "melee", False)
    check_within(state, unit, target.square, (unit.character.range or 0) * shoots, target.name)
    if enemies := held_by(state, unit):
        raise Refused(f"{unit.name} is engaged with {enemies[0].name}")
    routes.check_sight(state, unit.square, target.square)
    return Attack(unit.id, target.id, "ranged", follow_up=True)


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
