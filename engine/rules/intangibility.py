"""What can harm an intangible unit, and which enemies can hold a unit in a fight."""

from engine.cards.abilities import Effect
from engine.errors import Refused
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules.conditions import engaged_with, passes
from engine.rules.stats import has, may_be_under, standing

HARMFUL_TYPES = ("ki", "magical")


def is_intangible(state: State, unit: Unit, use: AbilityUse | None = None) -> bool:
    if "intangible" in unit.character.innate:
        return True
    granted = use is not None or may_be_under(state, unit, "grant")
    return granted and has(state, unit, "intangible", use=use)


def can_harm(state: State, unit: Unit, target: Unit, use: AbilityUse | None = None) -> bool:
    """Whether a unit's attack or ability can touch the target. `use` is None for a basic one."""
    return (
        not is_intangible(state, target)
        or (use is not None and use.ability.type in HARMFUL_TYPES)
        or (unit.character.level > target.character.level and unit.side != target.side)
        or has(state, unit, "harms-intangible", use=use)
    )


def check_can_harm(state: State, unit: Unit, target: Unit, use: AbilityUse | None = None) -> None:
    if not can_harm(state, unit, target, use):
        level = target.character.level
        raise Refused(f"{target.name} is intangible: it takes Ki, Magical or a level over {level}")


def is_spared(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> bool:
    """Whether an effect passes through an intangible unit. Seeing it does it no harm."""
    if not is_intangible(state, unit) or unit.id == use.user or effect.do == "reveal":
        return False
    return effect.harmful and not can_harm(state, state.units[use.user], unit, use)


def holds_back(state: State, enemy: Unit, unit: Unit) -> bool:
    """Whether a unit that is engaged with this enemy has to escape before it moves or shoots."""
    if is_intangible(state, unit) and not is_intangible(state, enemy):
        return False
    if not may_be_under(state, unit, "disengage"):
        return True
    tests = (getattr(m.effect, "against", None) for m in standing(state, unit, "disengage"))
    return not any(passes(state, enemy, test) for test in tests)


def held_by(state: State, unit: Unit) -> list[Unit]:
    """The enemies that it has to escape from."""
    enemies = engaged_with(state, unit)
    return [enemy for enemy in enemies if holds_back(state, enemy, unit)] if enemies else []
