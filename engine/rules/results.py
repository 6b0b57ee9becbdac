"""What each word of the vocabulary does to a unit that it reaches."""

from collections.abc import Callable
from math import ceil

from engine import limits
from engine.board.lines import obstacle
from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.cards.phrases import standing_text
from engine.model import events
from engine.model.records import AbilityUse, ActiveEffect, Attack, AttackMode, Unit
from engine.model.state import State
from engine.model.steps import ApplyEffect, AskChoice, AskPlace, DeclareAttack, Do
from engine.rules import forced_movement
from engine.rules.conditions import adjacent, engaged, tokens
from engine.rules.hiding import reveal, why_not_hide
from engine.rules.life import heal, keep_in_bounds, suffer
from engine.rules.registry import Steps, handles
from engine.rules.secrets import reveal_if_decisive
from engine.rules.states import apply_state, cure
from engine.rules.stats import amount_of, innate_range, stat
from engine.text import slug

Result = Callable[[State, Effect, AbilityUse, Unit], Steps | None]


@handles(ApplyEffect)
def _affect(state: State, step: ApplyEffect) -> Steps | None:
    unit, effect = state.units[step.unit], step.effect
    if unit.at is None:
        return None
    return (_stand if effect.standing else _RESULTS[effect.do])(state, effect, step.use, unit)


def matters(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> bool:
    """Whether it would change anything. A passive does not go off for nothing."""
    amount = amount_of(state, effect, use)
    match effect.do:
        case "heal":
            return amount > 0 and unit.life < stat(state, unit, "life")
        case "ap":
            return unit.ap < stat(state, unit, "max-ap") if amount > 0 else unit.ap > 0 > amount
        case "cure":
            return any(name in unit.states for name in v.states_in(effect.state))
        case "hide":
            return why_not_hide(state, unit) is None
        case "reveal":
            return unit.hidden
        case "tokens":
            return _tokens_after(effect, amount, unit) != tokens(unit, effect.name)
    return True


def add_lasting(state: State, new: ActiveEffect) -> None:
    """An ability does not stack with itself, unless it lasts the game."""
    kept = state.lasting
    if new.lasts != "game":
        same = (new.effect, new.holder, new.name, new.attack)
        kept = tuple(e for e in kept if (e.effect, e.holder, e.name, e.attack) != same)
    if len(kept) < limits.MOST_LASTING:
        state.lasting = (*kept, new)
    if new.effect.stat in ("life", "max-ap"):
        keep_in_bounds(state, state.units[new.holder])


def _stand(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    ability, lasts, amount = use.ability, effect.lasts or "turn", amount_of(state, effect, use)
    if lasts == "upkeep" and state.units[use.user].at is None:
        return
    upkeep = ability.upkeep if lasts == "upkeep" else 0
    depth = len(state.attacks) if lasts == "attack" else 0
    add_lasting(
        state, ActiveEffect(effect, unit.id, use.user, ability.name, amount, lasts, upkeep, depth)
    )
    summary = standing_text(effect, amount)
    state.emit(events.EffectGained(unit.id, summary, ability.name, amount, effect.aura))


def _state(state: State, effect: Effect, _: AbilityUse, unit: Unit) -> None:
    for name in effect.state:
        apply_state(state, unit, name, effect.level)


def _cure(state: State, effect: Effect, _: AbilityUse, unit: Unit) -> None:
    cure(state, unit, v.states_in(effect.state), effect.amount)


def _heal(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    heal(state, unit, amount_of(state, effect, use), use.ability.name)


def _lose_life(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    amount = amount_of(state, effect, use)
    return suffer(state, unit, amount, use.ability.name, state.units[use.user])


def change_ap(state: State, unit: Unit, amount: int, cause: str) -> None:
    change = min(max(unit.ap + amount, 0), stat(state, unit, "max-ap")) - unit.ap
    unit.ap += change
    if change:
        state.emit(events.ApChanged(unit.id, change, cause))


def _ap(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    change_ap(state, unit, amount_of(state, effect, use), use.ability.name)


def _tokens_after(effect: Effect, amount: int, unit: Unit) -> int:
    return min(max(tokens(unit, effect.name) + amount, 0), effect.most or limits.BIGGEST_NUMBER)


def _tokens(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    held = _tokens_after(effect, amount_of(state, effect, use), unit)
    unit.tokens = {**unit.tokens, slug(effect.name): held}
    state.emit(events.TokensChanged(unit.id, effect.name, held))


def _shove(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    user = state.units[use.user]
    centre = use.square if effect.around == "target" else user.at or use.origin
    length = use.damage if effect.do == "throw" else amount_of(state, effect, use)
    return forced_movement.shove(state, unit, user, centre, length, effect.do) if centre else ()


def _move(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    if use.ability.target == "square" and effect.to == "self" and use.square:
        return (Do("move", unit.id, name=f"{effect.do}s", square=use.square),)
    return (AskPlace(state.units[use.user].seat, unit.id, effect, use.ability.name),)


def _escape(state: State, _effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if unit is state.active:
        state.change_activation(escaped=True)
        state.emit(events.Escaped(unit.id, use.ability.name))


def _hide(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if reason := why_not_hide(state, unit):
        state.emit(events.HidingRefused(unit.id, reason))
        return
    unit.hidden = True
    state.emit(events.Hidden(unit.id))
    if upkeep := use.ability.upkeep:
        add_lasting(
            state, ActiveEffect(effect, unit.id, use.user, use.ability.name, 0, "upkeep", upkeep)
        )


def _reveal(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> None:
    reveal(state, unit)


def _attack(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    user, ability = state.units[use.user], use.ability
    if user.at is None or unit is user or (unit.hidden and effect.to == "target"):
        return ()
    reach = ability.range or 0
    if effect.to != "target":
        reach = ceil(state.board.distance(user.at, unit.square))
    afar = "target" in (effect.to, effect.around) and not adjacent(state, user, unit)
    mode: AttackMode = "ranged" if afar and _shoots(state, use, unit) else "melee"
    carried = use if ability.kind in v.ATTACKS and not effect.basic else None
    attack = Attack(user.id, unit.id, mode, carried, follow_up=True, reach=reach)
    return [DeclareAttack(attack)] * min(amount_of(state, effect, use), limits.MOST_REPEATS)


def _shoots(state: State, use: AbilityUse, target: Unit) -> bool:
    """An ability aimed from afar shoots. A mere reply needs a shot that the unit could take."""
    user, ability = state.units[use.user], use.ability
    if ability.kind in v.ATTACKS:
        return ability.kind == "distance-attack"
    if ability.target != "self":
        return True
    if engaged(state, user) or obstacle(state.board, state.places, user.square, target.square):
        return False
    distance = state.board.distance(user.square, target.square)
    return reveal_if_decisive(state, [user], lambda: distance <= innate_range(state, user))


def _blast(_state: State, _effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    mode: AttackMode = "ranged" if "ranged" in use.tags else "melee"
    critical = "critical" in use.tags
    attack = Attack(
        use.user, unit.id, mode, use, follow_up=True, total=use.total, critical=critical
    )
    return (DeclareAttack(attack),)


def _choose(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    if effect.to != "self":
        use = use._replace(target=unit.id, square=unit.at)
    return (AskChoice(state.units[use.user].seat, effect, use),)


_RESULTS: dict[str, Result] = {
    "state": _state, "cure": _cure, "heal": _heal, "lose-life": _lose_life, "ap": _ap,
    "tokens": _tokens, "throw": _shove, "push": _shove, "pull": _shove, "move": _move,
    "teleport": _move, "escape": _escape, "hide": _hide, "reveal": _reveal, "attack": _attack,
    "blast": _blast, "choose": _choose,
}  # fmt: skip
