"""What the active unit can expect to deal with an attack, wherever the two units will stand."""

from engine.analysis.odds import figure_odds
from engine.analysis.options import Option
from engine.model.records import AbilityUse, Attack, AttackMode, Unit
from engine.model.state import State
from engine.rules import attack_totals
from engine.rules.ability_costs import ability_cost
from engine.rules.activation import acting_unit
from engine.rules.stats import cost_of, innate_range

_MODES: dict[str, AttackMode] = {"charge": "charge", "distance-attack": "ranged"}


def activation_damage(state: State, option: Option, target: Unit, *, cover: bool = False) -> float:
    """Against no dodge, with the further attacks that the unit's AP would then pay for.

    Those repeat a shot, and are otherwise basic attacks.
    """
    unit, use = acting_unit(state), option.power
    mode = _MODES.get(option.kind, "melee")
    if not use and mode == "melee" and innate_range(state, unit):
        mode = "ranged"
    cost = ability_cost(state, use) if use else option.cost
    first = _expected(state, Attack(unit.id, target.id, mode, use), target, cover)
    if mode == "ranged":
        return first * (unit.ap // cost if cost and not _is_limited(use) else 1)
    basic = _expected(state, Attack(unit.id, target.id, "melee"), target, False)
    return first + basic * ((unit.ap - cost) // max(cost_of(state, unit, "attack"), 1))


def _is_limited(use: AbilityUse | None) -> bool:
    return bool(use and (use.ability.turn_limit or use.ability.per_game))


def _expected(state: State, attack: Attack, target: Unit, cover: bool) -> float:
    trial = state.copy()
    trial.units[target.id].at = target.at or trial.units[attack.attacker].at
    aim, *others = attack_totals.attack_figures(trial, attack).numbers()
    if attack.mode == "ranged":  # the line between them now is not the one that will count
        aim -= sum(change.amount for change in attack_totals.situation(trial, attack))
        aim += attack_totals.COVER.amount * cover
    dice = attack_totals.attack_dice(trial, attack)
    damage, defense, armor = others
    critical_from = attack_totals.critical_from(trial, attack)
    odds = figure_odds((aim, damage, defense, armor), dice, 0, critical_from)
    return odds.expected(target.life)
