"""Abilities as other abilities have changed them."""

from typing import Literal

from msgspec.structs import replace

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect
from engine.model.records import AbilityUse
from engine.model.state import State
from engine.rules.stats import may_be_under, standing
from engine.text import slug

AbilityFigure = Literal["cost", "range", "area", "life", "level", "effect"]


class Alteration(Effect, frozen=True, kw_only=True):
    change: AbilityFigure | None = None
    abilities: tuple[str, ...] = ()
    """Their names; all that are of its `type` when left out."""
    type: v.AbilityType | None = None

    def bears_on(self, ability: Ability) -> bool:
        named = not self.abilities or ability.id in map(slug, self.abilities)
        return named and self.type in (None, ability.type)


def altered(state: State, use: AbilityUse) -> AbilityUse:
    """The use, with its ability's figures as they are now."""
    user, ability = state.units[use.user], use.ability
    if not may_be_under(state, user, "alter"):
        return use
    for found in standing(state, user, "alter"):
        if isinstance(found.effect, Alteration) and found.effect.bears_on(ability):
            ability = _changed(ability, found.effect, found.amount)
    return use if ability == use.ability else use._replace(ability=ability)


def _plus(figure: int, amount: int, least: int) -> int:
    return min(max(figure + amount, least), limits.BIGGEST_NUMBER)


def _changed(ability: Ability, alteration: Alteration, amount: int) -> Ability:
    change = alteration.change
    if change == "range" and ability.kind == "attack" and alteration.abilities:
        return replace(ability, range=_plus(ability.range or 0, amount, 0) or None)
    if change == "cost" and ability.kind != "passive":
        return replace(ability, cost=_plus(ability.cost, amount, min(ability.cost, 1)))
    if change == "range" and ability.kind == "distance-attack":
        return replace(ability, range=_plus(ability.range or 0, amount, 1))
    return replace(ability, effects=tuple(_effect(e, change, amount) for e in ability.effects))


def _effect(effect: Effect, change: AbilityFigure | None, amount: int) -> Effect:
    if change == "area" and effect.within is not None:
        return replace(effect, within=_plus(effect.within, amount, int(effect.within > 0)))
    if change == "life" and effect.do in ("heal", "lose-life"):
        return replace(effect, amount=_plus(effect.amount, amount, 1))
    if change == "level" and effect.do == "state":
        return replace(effect, level=_plus(effect.level, amount, 1))
    if change == "effect" and effect.resist is not None:
        effect = replace(effect, resist=_plus(effect.resist, amount, 0))
    options = tuple(
        replace(option, effects=tuple(_effect(e, change, amount) for e in option.effects))
        for option in effect.options
    )
    return replace(effect, options=options) if options else effect
