"""What using any ability needs, whatever its kind: its limits, conditions and costs."""

from engine.cards.phrases import condition_text, times
from engine.errors import Refused
from engine.model import events
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import AnnounceAbility, Step
from engine.rules import summoning
from engine.rules.activation import check_ap
from engine.rules.conditions import holds, tokens
from engine.rules.damage import keep_in_bounds, lose_life
from engine.rules.gnosis import spend_gnosis
from engine.rules.registry import Steps, handles
from engine.rules.secrets import reveal_card
from engine.rules.stats import (
    changed_cost,
    forbidden_by,
    halved,
    may_be_under,
    standing,
    stat,
    total,
)
from engine.text import slug

_BASIC_FORMS: dict[str, tuple[str, ...]] = {
    "attack": ("attack",), "distance-attack": ("attack",), "charge": ("charge",),
    "dodge": ("dodge",), "counter": ("counter",),
}  # fmt: skip


def is_face_down(state: State, use: AbilityUse) -> bool:
    return use.card is not None and not state.cards[use.card].revealed


def is_discarded(state: State, use: AbilityUse) -> bool:
    return use.card is not None and state.cards[use.card].discarded


def _kinds(use: AbilityUse) -> tuple[str, ...]:
    """An advantage card is a special action only where it has a type."""
    ability = use.ability
    if ability.type:
        return ("special", ability.type)
    return ("special",) if use.card is None and ability.kind != "passive" else ()


def ability_cost(state: State, use: AbilityUse) -> int:
    """A change to the cost of a basic action also changes that of its special forms."""
    ability, user = use.ability, state.units[use.user]
    cost = ability.cost
    if may_be_under(state, user, "cost"):
        actions = _kinds(use) + _BASIC_FORMS.get(ability.kind, ())
        cost = changed_cost(state, user, cost, actions, free=ability.kind == "dodge")
    if ability.summons:
        cost = summoning.summoning_cost(state, user, cost)
    return cost + (use.spent if ability.spend and ability.spend.what == "ap" else 0)


def ability_range(state: State, use: AbilityUse) -> int:
    ability, user = use.ability, state.units[use.user]
    if ability.kind == "distance-attack":
        changes = standing(state, user, "range", use=use)
        changes = [m for m in changes if m.effect and m.effect.do != "set"]
        base = ability.range or 0
        return total("range", base, halved(base, changes))
    if ability.range is not None or ability.kind == "attack":
        return ability.range or 0
    further = summoning.bonus(state, user, "range") if ability.summons else 0
    return stat(state, user, "zone") + further


def why_used_up(state: State, use: AbilityUse) -> str | None:
    ability = use.ability
    if is_discarded(state, use):
        return "the card has been used"
    if not (state.used_this_turn or state.used_this_game):
        return None
    if ability.per_attack and _attack_key(use) in state.used_this_turn:
        return "once an attack, and used"
    for limit, used, period in (
        (ability.per_game, state.used_this_game, "game"),
        (ability.turn_limit, state.used_this_turn, "turn"),
    ):
        if limit is not None and used.get(use.limit_key, 0) >= limit:
            return f"{times(limit)} a {period}, and used"
    return None


def _attack_key(use: AbilityUse) -> str:
    return f"attack {use.user} {use.key}"


def renew_per_attack(state: State, attacker: Unit) -> None:
    """A new attack of the unit's begins, so what is limited to once an attack may go off again."""
    prefix = f"attack {attacker.id} "
    if any(key.startswith(prefix) for key in state.used_this_turn):
        used = state.used_this_turn.items()
        state.used_this_turn = {key: n for key, n in used if not key.startswith(prefix)}


def check_usable(state: State, use: AbilityUse, other: Unit | None) -> None:
    check_affordable(state, use)
    check_condition(state, use, other)


def check_condition(state: State, use: AbilityUse, other: Unit | None) -> None:
    when = use.ability.when
    if use.ability.once_a_target and other and f"{use.key} on {other.id}" in state.used_this_turn:
        raise Refused(f"it has been used on {other.name} this turn")
    if when and not holds(state, when, state.units[use.user], other, use.tags):
        raise Refused(f"only {condition_text(when, defending=use.ability.reactive)}")


def check_affordable(state: State, use: AbilityUse) -> None:
    ability, user = use.ability, state.units[use.user]
    if reason := why_used_up(state, use):
        raise Refused(reason)
    if kinds := _kinds(use):
        if "seal" in user.states:
            raise Refused("sealed: no special actions")
        if barrier := forbidden_by(state, user, *kinds):
            raise Refused(f"{barrier} forbids it")
    if ability.summons and (reason := summoning.why_none_to_call(state, user, ability)):
        raise Refused(reason)
    check_ap(user, ability_cost(state, use))
    _check_spend(state, user, use)
    if ability.upkeep and any(
        e.source == user.id and e.name == ability.name for e in state.lasting
    ):
        raise Refused("it is already in effect")


def _check_spend(state: State, user: Unit, use: AbilityUse) -> None:
    spend = use.ability.spend
    if spend is None or spend.what == "ap":
        return
    if spend.what == "life":
        if use.spent >= user.life:
            raise Refused(f"needs more than {use.spent} life, has {user.life}")
    elif spend.what == "gnosis":
        if use.spent > (held := state.seats[user.seat - 1].gnosis):
            raise Refused(f"needs {use.spent} Gnosis, has {held}")
    elif use.spent > tokens(user, spend.what):
        raise Refused(f"needs {use.spent} {spend.what}, has {tokens(user, spend.what)}")


def why_not_react(state: State, unit: Unit, *actions: str) -> str | None:
    for name in ("paralyzed", "berserk"):
        if name in unit.states:
            return f"it is {name}"
    barrier = forbidden_by(state, unit, "react", *actions)
    return f"{barrier} forbids it" if barrier else None


def check_may_react(state: State, unit: Unit, *actions: str) -> None:
    if reason := why_not_react(state, unit, *actions):
        raise Refused(reason)


def count_use(state: State, use: AbilityUse) -> None:
    """Show its card, count it against its limits, and discard a card that is used up."""
    ability, key = use.ability, use.limit_key
    if ability.turn_limit is not None:
        state.used_this_turn = {**state.used_this_turn, key: state.used_this_turn.get(key, 0) + 1}
    if ability.once_a_target:
        state.used_this_turn = {**state.used_this_turn, f"{key} on {use.target}": 1}
    if ability.per_attack:
        state.used_this_turn = {**state.used_this_turn, _attack_key(use): 1}
    if ability.per_game is not None:
        state.used_this_game = {**state.used_this_game, key: state.used_this_game.get(key, 0) + 1}
    if use.card is None:
        return
    reveal_card(state, use.card)
    card = state.cards[use.card].card
    if card and card.discard:
        discard_card(state, use.card)


def discard_card(state: State, number: int) -> None:
    state.change_card(number, discarded=True)
    for unit in state.units:
        keep_in_bounds(state, unit)


@handles(AnnounceAbility)
def _announce(state: State, step: AnnounceAbility) -> Steps:
    use = step.use
    ability, user = use.ability, state.units[use.user]
    count_use(state, use)
    target = use.target if ability.target != "self" and use.target != user.id else None
    by_hand = None if ability.automated else ability.text
    state.emit(events.AbilityUsed(user.id, target, ability.name, step.cost, by_hand))
    return [*_spend(state, use), *backlash_steps(state, use)]


def backlash_steps(state: State, use: AbilityUse) -> list[Step]:
    """The life that it costs the user to take this kind of action."""
    user = state.units[use.user]
    if not may_be_under(state, user, "backlash"):
        return []
    due = (found for kind in _kinds(use) for found in standing(state, user, f"backlash {kind}"))
    return [step for one in due for step in lose_life(user, one.amount, "ability", one.name)]


def _spend(state: State, use: AbilityUse) -> Steps:
    ability, user, spend = use.ability, state.units[use.user], use.ability.spend
    if spend is None or spend.what == "ap" or not use.spent:
        return ()
    if spend.what == "life":
        return lose_life(user, use.spent, "cost", ability.name)
    if spend.what == "gnosis":
        spend_gnosis(state, user.seat, use.spent)
        return ()
    left = tokens(user, spend.what) - use.spent
    user.tokens = {**user.tokens, slug(spend.what): left}
    state.emit(events.TokensSpent(user.id, spend.what, use.spent, left))
    return ()
