"""Abilities that can never be used, or that never have an effect."""

from collections.abc import Iterator
from itertools import combinations

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Condition, Effect, UnitTest
from engine.cards.characters import Advantage, Character
from engine.cards.parts import CardWarning, parts_of
from engine.text import listed

_EXCLUSIVE_TAGS = (
    {"melee", "ranged"}, {"charge", "ranged"}, {"counter", "ranged"}, {"charge", "counter"},
    {"basic", "special"}, *map(set, combinations(("basic", "ki", "magical", "subterfuge"), 2)),
)  # fmt: skip
_TAGS_OF_KINDS = {
    "attack": {"melee", "special"}, "distance-attack": {"ranged", "special"},
    "charge": {"melee", "charge", "special"},
}  # fmt: skip


def idle_in(card: Character | Advantage) -> Iterator[CardWarning]:
    owner = card if isinstance(card, Character) else None
    effects = [record for record, _ in parts_of(card) if isinstance(record, Effect)]
    for record, place in parts_of(card):
        reason = None
        if isinstance(record, UnitTest):
            reason = _no_unit_passes(record)
        elif isinstance(record, Condition):
            reason = _never_holds(record)
        elif isinstance(record, Ability):
            reason = _unusable(record, owner, effects) or _without_effect(record, owner)
        if reason:
            yield CardWarning(place, reason)


def _no_unit_passes(test: UnitTest) -> str | None:
    if both := set(test.status) & set(test.not_status):
        return f"no unit both is and is not {min(both)}"
    if {"hidden", "engaged"} <= set(test.status):
        return "no unit is both hidden and engaged"
    for what in ("level", "life"):
        least, most = getattr(test, f"{what}_at_least"), getattr(test, f"{what}_at_most")
        if most is not None and most < (least or 0):
            return f"no unit's {what} is at least {least or 0} and at most {most}"
    return None


def _never_holds(when: Condition) -> str | None:
    if when.within is not None and when.beyond is not None and when.within <= when.beyond:
        return f'nothing is within {when.within}" and beyond {when.beyond}"'
    if when.from_turn is not None and when.from_turn > limits.MOST_TURNS:
        return f"no game has a turn {when.from_turn}"
    if both := set(when.attack) & set(when.not_attack):
        return f"no attack both is and is not {min(both)}"
    for tags in _EXCLUSIVE_TAGS:
        if tags <= set(when.attack):
            return f"no attack is both {listed(sorted(tags))}, and it must be all that are listed"
    return None


def _unusable(ability: Ability, owner: Character | None, effects: list[Effect]) -> str | None:
    when, spend = ability.when or Condition(), ability.spend
    own_tags = _TAGS_OF_KINDS.get(ability.kind, set()) | {ability.type or ""}
    for tags in _EXCLUSIVE_TAGS if ability.kind in _TAGS_OF_KINDS else ():
        if tags & own_tags and (asked := (tags - own_tags) & set(when.attack)):
            return f"it can never be used: it is never a {min(asked)} attack"
    if owner is None or owner.options:  # a card's holder, or an option, may have other figures
        return None
    cost = ability.cost + (spend.least if spend and spend.what == "ap" else 0)
    changed = {name for effect in effects for name in (effect.stat, effect.do, effect.key)}
    if cost > owner.max_ap and changed.isdisjoint(("max-ap", "cost", "alter")):
        return f"it can never be used: it costs {cost} AP, and {owner.name} holds {owner.max_ap}"
    if spend and spend.what == "life" and spend.least >= owner.life and "life" not in changed:
        return f"it can never be used: it spends {spend.least} life, of {owner.life}"
    caps = [e.most for e in effects if spend and e.do == "tokens" and e.name == spend.what]
    if spend and caps and all(most is not None and most < spend.least for most in caps):
        return f"it can never be used: it spends {spend.least} {spend.what}, more than it can hold"
    forbidden = "damage-resistance" in owner.innate and "ignore damage-resistance" not in changed
    if ability.kind in ("dodge", "counter") and forbidden:
        return "it can never be used: Damage Resistance forbids dodges and counters"
    if not owner.passes(when.user):
        return f"it can never be used: {owner.name} is not what its condition asks of the user"
    return None


def _without_effect(ability: Ability, owner: Character | None) -> str | None:
    for effect in ability.all_effects():
        if reason := _does_nothing(effect, ability, owner if effect.to == "self" else None):
            return f'its "{effect.do}" never has an effect: {reason}'
    return None


def _does_nothing(effect: Effect, ability: Ability, user: Character | None) -> str | None:
    """`user` is given for an effect on its own card's character."""
    if effect.per == "spent" and ability.spend and ability.spend.most == 0:
        return "nothing can be spent"
    if effect.on == "kill" and effect.to == "target" and not ability.whose:
        return "its target has been removed by then"
    if effect.on == "removed" and effect.to == "self" and effect.do in ("heal", "ap", "state"):
        return "the unit has been removed by then"
    if user is None or user.options:
        return None
    if effect.do == "state" and set(effect.state) <= set(v.states_in(user.immune)):
        return f"{user.name} is immune to it"
    if effect.do == "grant" and effect.innate in user.innate and effect.innate != "initiative":
        return f"{user.name} has that already"
    if not user.passes(effect.only) or not user.passes(effect.when.user if effect.when else None):
        return f"{user.name} is not what its condition asks for"
    return None
