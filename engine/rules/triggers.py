"""Abilities that wait for something to happen: passives go off, and reactions are offered."""

from attrs import evolve

from engine.cards.vocabulary import HEARD_BY_ALL, PHASES
from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.records import AbilityUse
from engine.model.state import State
from engine.model.steps import AnnounceAbility, AskOffer, CollectPoison, PayAp, Trigger
from engine.rules.ability_costs import (
    ability_cost,
    check_affordable,
    check_may_react,
    count_use,
    is_face_down,
    why_used_up,
)
from engine.rules.alterations import altered
from engine.rules.conditions import holds
from engine.rules.effect_results import matters
from engine.rules.recipients import effect_steps, recipients
from engine.rules.registry import Steps, handles, keeps_open, plans
from engine.rules.specials import UNIT_AIMS, aimed, instant_steps, with_amount_spent
from engine.rules.trigger_steps import count_trigger


@handles(Trigger)
def _fire(state: State, step: Trigger) -> Steps:
    for power in state.index.listeners.get((step.trigger, step.unit), ()):
        if power.key in step.fired or not (use := _set_off(state, step, altered(state, power))):
            continue
        if step.trigger in PHASES and not step.fired:
            state.triggers = 0
        if not count_trigger(state):
            return ()
        rest = evolve(step, fired=(*step.fired, power.key))
        user = state.units[use.user]
        if use.ability.kind == "reaction":
            return (AskOffer(user.seat, use), rest)
        count_use(state, use)
        state.emit(events.AbilityTriggered(user.id, use.ability.name))
        return (*effect_steps(use, step.trigger), rest)
    return ()


def _set_off(state: State, step: Trigger, power: AbilityUse) -> AbilityUse | None:
    """The use that the trigger makes of an ability, if its terms are met."""
    user, ability = state.units[power.user], power.ability
    if (user.at is None and step.trigger != "removed") or why_used_up(state, power):
        return None
    if power.card is not None and not state.cards[power.card].armed:
        return None
    overheard = step.trigger in HEARD_BY_ALL
    number = step.unit if overheard else step.other
    other = None if number is None else state.units[number]
    square = step.square if overheard else (other.at if other else None) or step.other_square
    if not holds(state, ability.when, user, other, step.tags, square):
        return None
    origin = step.square if user.at is None else None
    use = power._replace(
        target=number, square=square, origin=origin, damage=step.damage, tags=step.tags
    )
    if ability.kind == "reaction":
        return None if is_face_down(state, use) else use
    reached = (
        matters(state, effect, use, unit)
        for effect in ability.effects
        if effect.on == step.trigger
        for unit in recipients(state, effect, use)
    )
    return use if any(reached) else None


def plan_offer(state: State, question: AskOffer, command: Command) -> Steps:
    offered = question.use
    user = state.units[offered.user]
    check_may_react(state, user)
    use = with_amount_spent(state, offered, command)
    check_affordable(state, use)  # its condition held when it was offered
    use = aimed(state, use, command)
    cost = ability_cost(state, use)
    steps = (AnnounceAbility(use, cost), PayAp(user.id, cost), *instant_steps(state, use))
    return steps if state.activation else (*steps, CollectPoison())


@keeps_open(AskOffer)
def _can_take_offer(state: State, question: AskOffer) -> bool:
    use = question.use
    user = state.units[use.user]
    if user.at is None:
        return False
    tries = [Command("use")]
    if use.ability.target in UNIT_AIMS:
        tries = [Command("use", unit.id) for unit in state.units if unit.at]
    elif use.ability.target == "square":
        tries = [Command("use", square=at) for at in state.board.squares()]
    for command in tries:
        try:
            return bool(plan_offer(state, question, command))
        except Refused:
            continue
    return False


@plans(AskOffer, "pass")
def _plan_pass(_state: State, _question: AskOffer, _: Command) -> Steps:
    return ()
