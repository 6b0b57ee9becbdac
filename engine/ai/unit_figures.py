"""A unit's figures as they are now, in the form that the tables of blows and squares take."""

from weakref import WeakKeyDictionary

from engine.ai import attack_tables
from engine.ai.terrain_masks import HORIZON, Mobility
from engine.cards.abilities import Ability
from engine.model.ability_index import AbilityIndex
from engine.model.records import AbilityUse, Attack, Unit
from engine.model.state import State
from engine.rules.ability_costs import why_used_up
from engine.rules.attack_totals import critical_from
from engine.rules.stats import forbidden_by, has, innate_range, stat

MOST_WEAPONS = 6
UnitFigures = tuple[attack_tables.CombatStats, Mobility, int, int]
"""With the unit's maximum AP and its recovery."""
_FIGURES = ("attack", "damage", "defense", "armor", "walk", "run", "max-ap", "recovery")
_constant_figures: WeakKeyDictionary[AbilityIndex, list[UnitFigures | bool]] = WeakKeyDictionary()
"""For each game's units: the kit that holds while no state or effect is on it, True if that is
still to be worked out, or False if it has none."""


def figures_of(state: State, unit: Unit) -> UnitFigures:
    if unit.states or any(e.holder == unit.id or e.effect.aura for e in state.lasting):
        return _current_figures(state, unit)
    if (known := _constant_figures.get(state.index)) is None:
        known = _constant_figures[state.index] = [
            _is_constant(state, other) for other in state.units
        ]
    if known[unit.id] is True:
        known[unit.id] = _current_figures(state, unit)
    figures = known[unit.id]
    return _current_figures(state, unit) if isinstance(figures, bool) else figures


def _is_constant(state: State, unit: Unit) -> bool:
    """Whether its kit is the same wherever it stands, and whatever it has used up."""

    def runs_out(use: AbilityUse) -> bool:
        held = None if use.card is None else state.cards[use.card].card
        return bool(use.ability.per_game or (held and held.discard))

    for entries in state.index.standing[unit.id].values():
        for effect, use, aura in entries:
            # A condition on the attack never holds outside one.
            when = effect.when and not effect.when.attack
            if aura or when or effect.per or effect.only or use.ability.when or runs_out(use):
                return False
    powers = state.index.powers[unit.id]
    return not any(
        use.ability.kind in attack_tables.KINDS and (runs_out(use) or use.card is not None)
        for use in powers
    )


def _current_figures(state: State, unit: Unit) -> UnitFigures:
    powers = _attack_powers(state, unit)
    shoots = innate_range(state, unit)
    reach = max([shoots, *(a.range or 0 for a in powers if a.kind == "distance-attack")])
    attack, damage, defense, armor, walk, run, max_ap, recovery = [
        stat(state, unit, name) for name in _FIGURES
    ]
    walk, run, reach = min(walk, HORIZON), min(run, HORIZON), min(reach, 2 * HORIZON)
    mobility = Mobility(
        walk, run, reach, has(state, unit, "flight"), has(state, unit, "open-movement")
    )
    critical = critical_from(state, Attack(unit.id, unit.id, "melee"))
    cannot_dodge = (
        "paralyzed" in unit.states
        or "berserk" in unit.states
        or has(state, unit, "damage-resistance")
        or forbidden_by(state, unit, "dodge", "react")
    )
    stats = attack_tables.combat_stats(
        (attack, damage, defense, armor, critical),
        not cannot_dodge,
        shoots > 0,
        powers[:MOST_WEAPONS],
    )
    return stats, mobility, max_ap, recovery


def _attack_powers(state: State, unit: Unit) -> tuple[Ability, ...]:
    if "seal" in unit.states:
        return ()
    return tuple(
        ability
        for use in state.index.powers[unit.id]
        if (ability := use.ability).kind in attack_tables.KINDS
        and ability.automated
        and not (ability.when or (ability.spend and ability.spend.least))
        and not ((ability.per_game or use.card is not None) and why_used_up(state, use))
    )
