"""A unit's figures now. One list of named modifiers serves the card, the odds and the roll."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.board.paths import FREE_MOVE
from engine.board.squares import Square
from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.model.ability_index import StandingEffect, in_group
from engine.model.records import AbilityUse, ActiveEffect, Attack, Unit
from engine.model.state import State
from engine.rules import burdens
from engine.rules.conditions import FIGURES, holds, passes, tokens

BASIC_COSTS = {
    "walk": 1, "run": 2, "charge": 3, "attack": 2, "seek": 1, "escape": 1,
    "dodge": 1, "counter": 3, "intercept": 1,
}  # fmt: skip
STATE_MODIFIERS: dict[str, dict[str, int]] = {
    "attack": {"blind": -4, "berserk": 1},
    "damage": {"berserk": 1},
    "armor": {"shield": 4},
    "resistance": {"protection": 4},
    "recovery": {"haste": 1, "slow": -1},
}
_PRINTED = {name: name.replace("-", "_") for name in (
    "attack", "damage", "defense", "armor", "life", "resistance", "walk", "run", "max-ap",
    "recovery", "range", "zone",
)}  # fmt: skip
_FLOORS = {"life": 1, "max-ap": 1, "attack": -99, "initiative": -99, "escape": -99, "seek": -99}


class Modifier(NamedTuple):
    name: str
    amount: int
    effect: Effect | None = None
    card: int | None = None


def amount_of(state: State, effect: Effect, use: AbilityUse) -> int:
    if not effect.per:
        return effect.base_amount
    return effect.base_amount * (_count(state, effect.per, use) // effect.every)


def _count(state: State, what: str, use: AbilityUse) -> int:
    user = state.units[use.user]
    target = None if use.target is None else state.units[use.target]
    match what:
        case "spent":
            return use.spent
        case "damage":
            return use.damage
        case "die":
            return use.total
        case "life-lost":
            return max(user.character.life - user.life, 0)
        case "target-armor":
            return stat(state, target, "armor") if target else 0
        case "target-life":
            return target.life if target else 0
        case "target-level":
            return target.character.level if target else 0
    return tokens(user, what)


def in_area(
    state: State, effect: Effect, user: Unit, unit: Unit, centre: Square | None = None
) -> bool:
    """Whether an effect on a group reaches a unit."""
    centre = centre or user.at
    if unit.at is None or not in_group(effect.to, user, unit):
        return False
    if effect.to in v.AREAS:
        radius = effect.within
        if radius is None:
            # An aura that widens zones is measured by the printed one, or it would never end.
            radius = user.character.zone if effect.stat == "zone" else stat(state, user, "zone")
        if centre is None or state.board.distance(centre, unit.at) > radius:
            return False
    return passes(state, unit, effect.only, asker=user)


def standing(
    state: State, unit: Unit, key: str, attack: Attack | None = None, use: AbilityUse | None = None
) -> Sequence[Modifier]:
    """The standing effects on a unit that bear on `key`, in an attack or a use if one is given."""
    passives = state.index.standing[unit.id].get(key, ())
    lasting = state.lasting_by_key().get(key, ()) if state.lasting else ()
    if attack:
        use = attack.use if attack.attacker == unit.id else attack.guard
    own = _from_use(state, use, key) if use else ()
    if not (passives or lasting or own):
        return ()
    other, tags = None, attack.tags if attack else ()
    if attack:
        other = state.units[attack.target if attack.attacker == unit.id else attack.attacker]
    found: list[Modifier] = []
    for effect, modifier in (
        *(_from_passives(state, unit, passives, other, tags) if passives else ()),
        *(_from_lasting(state, unit, lasting) if lasting else ()),
        *own,
    ):
        # The same aura from two units is one aura.
        twin = effect.aura and (modifier.name, effect) in [(m.name, m.effect) for m in found]
        if not twin and holds(state, effect.when, unit, other, tags):
            found.append(modifier)
    return found


def _from_passives(
    state: State,
    unit: Unit,
    passives: Sequence[StandingEffect],
    other: Unit | None,
    tags: tuple[str, ...],
) -> Iterator[tuple[Effect, Modifier]]:
    for effect, passive, aura in passives:
        card, source, ability = passive.card, state.units[passive.user], passive.ability
        if card is not None and (state.cards[card].discarded or card in state.ignored):
            continue
        if aura and not (source.at and in_area(state, effect, source, unit)):
            continue
        reached = passes(state, unit, effect.only, asker=source)
        if reached and holds(state, ability.when, source, other, tags):
            yield effect, Modifier(ability.name, amount_of(state, effect, passive), effect, card)


def _from_lasting(
    state: State, unit: Unit, lasting: Sequence[ActiveEffect]
) -> Iterator[tuple[Effect, Modifier]]:
    for held in lasting:
        effect, holder = held.effect, state.units[held.holder]
        if held.lasts == "attack" and held.attack not in (0, len(state.attacks)):
            continue
        if effect.aura and holder.at is None:
            continue
        if in_area(state, effect, holder, unit) if effect.aura else holder.id == unit.id:
            yield effect, Modifier(held.name, held.amount, effect)


def _from_use(state: State, use: AbilityUse, key: str) -> list[tuple[Effect, Modifier]]:
    return [
        (effect, Modifier(use.ability.name, amount_of(state, effect, use), effect))
        for effect in use.ability.effects
        if effect.key == key and part_of_attack(use, effect)
    ]


def may_be_under(state: State, unit: Unit, word: str) -> bool:
    """A quick no, for the words that few games hold and every action asks about."""
    if state.lasting and word in state.lasting_by_key():
        return True
    return word in state.index.words[unit.id]


def may_be_under_any(state: State, unit: Unit, words: set[str]) -> bool:
    if state.lasting and not words.isdisjoint(state.lasting_by_key()):
        return True
    return not words.isdisjoint(state.index.words[unit.id])


def part_of_attack(use: AbilityUse, effect: Effect) -> bool:
    """Such an effect is read from the ability while it is used, and leaves no record."""
    own = effect.to == "self" and effect.on == "use" and effect.lasts == "attack"
    return own and use.ability.kind in (*v.ATTACKS, "dodge")


def printed(unit: Unit, name: str) -> int:
    if name == "initiative":
        return unit.character.innate.count("initiative")
    if name in _PRINTED:
        return getattr(unit.character, _PRINTED[name]) or 0
    return FREE_MOVE if name in ("free-move", "intercept") else 0


def modifiers(
    state: State, unit: Unit, name: str, attack: Attack | None = None, use: AbilityUse | None = None
) -> list[Modifier]:
    """What changes a stat from its printed figure."""
    found = list(standing(state, unit, name, attack, use))
    if not (found or unit.states):
        return found
    if found and (settings := [m for m in found if m.effect and m.effect.do == "set"]):
        last = settings[-1]
        found = [m for m in found if m not in settings]
        found.insert(0, last._replace(amount=last.amount - printed(unit, name)))
    if unit.states:
        changes = STATE_MODIFIERS.get(name, {})
        found += [Modifier(cause, by) for cause, by in changes.items() if cause in unit.states]
    return [m for m in halved(printed(unit, name), found) if m.amount] if found else found


def halved(base: int, changes: Sequence[Modifier]) -> list[Modifier]:
    """The changes with each halving last, as the amount that it takes off. Halves round up."""
    found = [m for m in changes if not (m.effect and m.effect.do == "halve")]
    for change in changes if len(found) < len(changes) else ():
        if change.effect and change.effect.do == "halve":
            so_far = max(base + sum([m.amount for m in found]), 0)
            found.append(change._replace(amount=-(so_far // 2)))
    return found


def total(name: str, base: int, changes: Sequence[Modifier]) -> int:
    if not changes:
        return base
    return max(base + sum([m.amount for m in changes]), _FLOORS.get(name, 0))


def stat(
    state: State, unit: Unit, name: str, attack: Attack | None = None, use: AbilityUse | None = None
) -> int:
    base, changes = printed(unit, name), modifiers(state, unit, name, attack, use)
    return total(name, base, changes) if changes else base


def innate_range(state: State, unit: Unit) -> int:
    """0 for a unit with no ranged attack, which a bonus to range does not give it."""
    changes = standing(state, unit, "range")
    if not changes:
        return unit.character.range or 0
    if unit.character.range or any(m.effect and m.effect.do == "set" for m in changes):
        return stat(state, unit, "range")
    return 0


def seat_bonus(state: State, seat: int, name: str) -> int:
    """What a seat's units add to its initiative or Gnosis. An army card counts once."""
    units = [unit for unit in state.units if unit.seat == seat and unit.keeps_side_in_game]
    changes = {
        (unit.id if m.card is None else -1, m.card, m.name): m.amount
        for unit in units
        for m in modifiers(state, unit, name)
    }
    return sum(changes.values()) + sum(printed(unit, name) for unit in units)


def has(
    state: State,
    unit: Unit,
    innate: v.Innate,
    attack: Attack | None = None,
    use: AbilityUse | None = None,
) -> bool:
    return innate in unit.character.innate or bool(
        standing(state, unit, f"grant {innate}", attack, use)
    )


FIGURES["zone"] = lambda state, unit: stat(state, unit, "zone")
FIGURES["flight"] = lambda state, unit: has(state, unit, "flight")


def immune(state: State, unit: Unit, name: str) -> bool:
    granted = (m.effect.state for m in standing(state, unit, "immune") if m.effect)
    return any(name in v.states_in(group) for group in (unit.character.immune, *granted))


def forbidden_by(state: State, unit: Unit, *actions: str) -> str | None:
    """The name of what forbids any of these actions."""
    if may_be_under(state, unit, "forbid"):
        for action in actions:
            for found in standing(state, unit, f"forbid {action}"):
                return found.name
    if state.objectives and not burdens.FORBIDDEN.isdisjoint(actions):
        return burdens.burden_of(state, unit)
    return None


def cost_of(state: State, unit: Unit, action: str) -> int:
    base = BASIC_COSTS[action]
    if not may_be_under(state, unit, "cost"):
        return base
    return changed_cost(state, unit, base, (action,), free=action in ("walk", "dodge", "intercept"))


def changed_cost(state: State, unit: Unit, base: int, actions: Sequence[str], free: bool) -> int:
    """An action that can be repeated never becomes `free`."""
    change = sum(m.amount for action in actions for m in standing(state, unit, f"cost {action}"))
    return max(base + change, 0 if free else min(base, 1))


def arithmetic(base: int, changes: Sequence[Modifier], *rest: str) -> str:
    """As in "5 + 2 charge - 4 blind + die 7"."""
    terms = "".join(f" {'-' if m.amount < 0 else '+'} {abs(m.amount)} {m.name}" for m in changes)
    return f"{base}{terms}" + "".join(f" + {term}" for term in rest if term)
