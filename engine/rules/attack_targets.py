"""Who may be attacked or charged, and what a berserk unit must do."""

from collections.abc import Callable
from typing import Literal

from engine.board.lines import obstacle
from engine.board.squares import Square
from engine.errors import Refused
from engine.model.commands import Command
from engine.model.records import AbilityUse, Attack, AttackMode, Unit
from engine.model.state import State
from engine.rules import routes
from engine.rules.activation import check_ap, check_may_act
from engine.rules.conditions import adjacent
from engine.rules.exemptions import check_unveiled, ignores
from engine.rules.intangibility import can_harm, check_can_harm
from engine.rules.movement import check_may_move, check_unengaged
from engine.rules.stats import cost_of, innate_range
from engine.rules.sweeps import sweep_of
from engine.text import inches


def check_enemy(unit: Unit, target: Unit, finds_hidden: bool = False) -> None:
    if target.side == unit.side:
        raise Refused(f"{target.name} is not an enemy")
    if target.hidden and not finds_hidden:
        raise Refused(f"{target.name} is hidden")


def check_within(state: State, unit: Unit, at: Square, reach: int, name: str) -> None:
    distance = state.board.distance(unit.square, at)
    if distance > reach:
        limit = f"the range is {inches(reach)}" if reach else "it must be adjacent"
        raise Refused(f"{name} is {inches(distance)} away; {limit}")


def from_afar(unit: int, target: int, use: AbilityUse | None) -> Attack:
    """On a target that is not adjacent. It is a shot, unless an ability merely has a long reach."""
    shoots = use is None or use.ability.kind == "distance-attack"
    return Attack(unit, target, "ranged" if shoots else "melee", use)


def needs_room(state: State, attack: Attack) -> bool:
    """Whether it cannot be made while its attacker is engaged."""
    unit = state.units[attack.attacker]
    return attack.mode == "ranged" and not ignores(state, unit, "engagement", attack)


def attack_mode(
    state: State, unit: Unit, target: Unit, reach: int, use: AbilityUse | None = None
) -> AttackMode:
    """An attack on an adjacent enemy is always hand to hand."""
    close = adjacent(state, unit, target)
    ids = unit.id, target.id
    attack = Attack(*ids, "melee", use) if close else from_afar(*ids, use)
    check_enemy(unit, target, target.hidden and ignores(state, unit, "hiding", attack))
    if close:
        return "melee"
    check_within(state, unit, target.square, reach, target.name)
    if needs_room(state, attack):
        check_unengaged(state, unit)
    check_can_aim(state, attack)
    return attack.mode


def blocked_by(state: State, attack: Attack) -> Literal["nothing", "walls", "anything"]:
    """What can come between it and its target. Only walls stop a sweep, and only a line."""
    if attack.mode == "ranged" and ignores(state, state.units[attack.attacker], "sight", attack):
        return "nothing"
    sweep = sweep_of(state, attack)
    if sweep is None or sweep.sight or sweep.needs_hit or sweep.radius is not None:
        return "anything"
    return "walls" if sweep.line else "nothing"


def check_can_aim(state: State, attack: Attack) -> None:
    unit, target = state.units[attack.attacker], state.units[attack.target]
    blockers = blocked_by(state, attack)
    if blockers == "anything":
        routes.check_sees(state, unit, target)
    elif blockers == "walls":
        check_unveiled(state, unit, target)
        if wall := obstacle(state.board, (), unit.square, target.square):
            raise Refused(f"{routes.what_is_at(state, wall)} blocks the line")


def check_attack(state: State, unit: Unit) -> None:
    check_may_act(state, unit, "attack")
    check_ap(unit, cost_of(state, unit, "attack"))


def basic_attack(state: State, unit: Unit, target: Unit, gnosis: bool = False) -> Attack:
    check_attack(state, unit)
    mode = attack_mode(state, unit, target, innate_range(state, unit))
    check_can_harm(state, unit, target)
    return Attack(unit.id, target.id, mode, gnosis=gnosis)


def charge(
    state: State, unit: Unit, target: Unit, command: Command, use: AbilityUse | None = None
) -> Attack:
    check_may_move(state, unit, "charge", use)
    probe = Attack(unit.id, target.id, "charge", use)
    check_enemy(unit, target, target.hidden and ignores(state, unit, "hiding", probe))
    check_can_harm(state, unit, target, use)
    end = routes.charge_end(state, unit, target, command.square, use)
    if "berserk" in unit.states:
        _check_nearest(state, unit, target, use)
    return Attack(unit.id, target.id, "charge", use, command.gnosis, charge_to=end)


def check_no_rage(state: State, unit: Unit) -> None:
    """A berserk unit may neither stop nor move while it can attack or charge."""
    if "berserk" not in unit.states:
        return
    for enemy in state.enemies(unit):
        if _allowed(basic_attack, state, unit, enemy):
            raise Refused(f"{unit.name} is berserk, and can attack {enemy.name}")
    if unit.ap >= cost_of(state, unit, "charge"):
        for enemy in state.enemies(unit):
            if _allowed(charge, state, unit, enemy, Command("charge")):
                raise Refused(f"{unit.name} is berserk, and can charge {enemy.name}")


def _check_nearest(state: State, unit: Unit, target: Unit, use: AbilityUse | None) -> None:
    def distance(other: Unit) -> float:
        return state.board.distance(unit.square, other.square)

    for enemy in sorted(state.enemies(unit), key=distance):
        nearer = not enemy.hidden and distance(enemy) < distance(target)
        nearer = nearer and can_harm(state, unit, enemy, use)
        if nearer and _allowed(routes.charge_end, state, unit, enemy, None, use):
            raise Refused(f"{unit.name} is berserk, and must charge the nearest: {enemy.name}")


def _allowed(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Refused:
        return False
    return True
