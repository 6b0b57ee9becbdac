"""A unit's figures and costs, from the rules, in the form that the tables and masks take."""

from weakref import WeakKeyDictionary

from engine.ai import attack_tables
from engine.ai.terrain_masks import HORIZON, NEVER, Mobility
from engine.model.ability_index import AbilityIndex
from engine.model.records import AbilityUse, Attack, Unit
from engine.model.state import State
from engine.rules.ability_costs import ability_cost, ability_range, why_used_up
from engine.rules.attack_totals import critical_from
from engine.rules.burdens import burden_of
from engine.rules.intangibility import is_intangible
from engine.rules.movement import move_forbidden_by
from engine.rules.reactions import defense_cost
from engine.rules.stats import cost_of, forbidden_by, has, innate_range, stat

MOST_WEAPONS = 6
UnitFigures = tuple[attack_tables.CombatStats, Mobility, int, int]
"""With the unit's maximum AP and its recovery."""
_FIGURES = ("attack", "damage", "defense", "armor", "walk", "run", "max-ap", "recovery")
_MOVES = ("walk", "run", "charge")
_constant_figures: WeakKeyDictionary[AbilityIndex, list[UnitFigures | bool]] = WeakKeyDictionary()
"""For each game's units: its figures while no state or effect is on it, True if they are still
to be worked out, or False if they can change even then."""


def figures_of(state: State, unit: Unit) -> UnitFigures:
    changed = unit.states or (state.objectives and burden_of(state, unit))
    if changed or any(e.holder == unit.id or e.effect.aura for e in state.lasting):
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
    """Whether its figures are the same wherever it stands, and whatever it has used up."""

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
    attack, damage, defense, armor, walk, run, max_ap, recovery = [
        stat(state, unit, name) for name in _FIGURES
    ]
    walk, run, flies = min(walk, HORIZON), min(run, HORIZON), has(state, unit, "flight")
    drifts = is_intangible(state, unit)
    flies |= drifts  # these masks know only the terrain, which both ignore
    walk_cost, run_cost, charge_cost = [_move_cost(state, unit, verb) for verb in _MOVES]
    reach = shoots = innate_range(state, unit)
    charges, specials = [(run, flies)] * (charge_cost != NEVER), []
    for use in _special_attacks(state, unit)[:MOST_WEAPONS]:
        bit = 0
        if use.ability.kind == "distance-attack":
            reach = max(reach, ability_range(state, use))
        elif use.ability.kind == "charge":
            if not charges:
                continue
            inches = min(stat(state, unit, "run", use=use), HORIZON)
            if (charge := (inches, has(state, unit, "flight", use=use))) not in charges:
                charges.append(charge)
            bit = 1 << charges.index(charge)
        specials.append((use.ability, ability_cost(state, use), bit))
    mobility = Mobility(
        0 if walk_cost == NEVER else walk, 0 if run_cost == NEVER else run,
        min(reach, 2 * HORIZON), flies, has(state, unit, "open-movement"), walk_cost, run_cost,
        tuple(charges),
    )  # fmt: skip
    dodge, counter = defense_cost(state, unit, "dodge"), defense_cost(state, unit, "counter")
    costs = attack_tables.BasicCosts(
        NEVER if forbidden_by(state, unit, "attack") else cost_of(state, unit, "attack"),
        charge_cost,
        NEVER if dodge is None else dodge,
        NEVER if counter is None else counter,
    )
    figures = (
        attack,
        damage,
        defense,
        armor,
        critical_from(state, Attack(unit.id, unit.id, "melee")),
        NEVER if has(state, unit, "harms-intangible") else unit.character.level,
        unit.character.level if drifts else -1,
    )
    stats = attack_tables.combat_stats(figures, costs, shoots > 0, tuple(specials))
    return stats, mobility, max_ap, recovery


def _move_cost(state: State, unit: Unit, verb: str) -> int:
    return NEVER if move_forbidden_by(state, unit, verb) else cost_of(state, unit, verb)


def _special_attacks(state: State, unit: Unit) -> list[AbilityUse]:
    """Those that it can count on: they have no condition, and need nothing but AP."""
    return [
        use
        for use in state.index.powers[unit.id]
        if (ability := use.ability).kind in attack_tables.KINDS
        and ability.automated
        and not (ability.when or (ability.spend and ability.spend.least))
        and not ((ability.per_game or use.card is not None) and why_used_up(state, use))
        and "seal" not in unit.states
    ]
