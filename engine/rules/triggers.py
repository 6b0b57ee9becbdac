"""Abilities that wait for something to happen: passives go off, and reactions are offered."""

from msgspec.structs import replace

from engine import limits
from engine.cards.vocabulary import HEARD_BY_ALL, OF_AN_ATTACKER, PHASES
from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.proposals import LoseLife, RemoveUnit
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import (
    AnnounceAbility,
    AskAction,
    AskOffer,
    AskReferee,
    CollectPoison,
    PayAp,
    PayForAction,
    Step,
    Trigger,
)
from engine.rules.ability_costs import (
    ability_cost,
    ability_range,
    check_affordable,
    check_condition,
    check_may_react,
    count_use,
    is_face_down,
    why_not_react,
    why_used_up,
)
from engine.rules.activation import activation_of
from engine.rules.alterations import altered
from engine.rules.conditions import holds
from engine.rules.effect_results import matters
from engine.rules.interrupts import innermost
from engine.rules.loss_limits import lingers
from engine.rules.recipients import effect_steps, recipients
from engine.rules.registry import Steps, handles, keeps_open, plans
from engine.rules.routes import sees
from engine.rules.secrets import without_secrets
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
        rest = replace(step, fired=(*step.fired, power.key))
        user = state.units[use.user]
        if use.ability.kind == "reaction":
            return (AskOffer(user.seat, use), rest)
        count_use(state, use)
        state.emit(events.AbilityTriggered(user.id, use.ability.name))
        return (*effect_steps(use, step.trigger), rest)
    return ()


def sets_something_off(state: State, step: Trigger) -> bool:
    """Whether a passive would go off for it, or a player be asked."""
    for power in state.index.listeners.get((step.trigger, step.unit), ()):
        if use := _set_off(state, step, altered(state, power)):
            offer = AskOffer(state.units[use.user].seat, use)
            if use.ability.kind == "passive" or _can_take_offer(state, offer):
                return True
    return False


def _hears(state: State, power: AbilityUse, unit: Unit) -> bool:
    """Whether a unit is near enough for an ability to answer its moments."""
    user = state.units[power.user]
    if user.at is None or unit.at is None:
        return False
    if power.ability.sight and not sees(state, user, unit):
        return False
    return state.board.distance(user.at, unit.at) <= ability_range(state, power)


def _is_its_moment(state: State, step: Trigger, power: AbilityUse) -> bool:
    ability, user = power.ability, state.units[power.user]
    if ability.of and step.cause not in ability.of:
        return False
    # An earlier ability may have dealt with it.
    if step.trigger == "wounded" and (loss := innermost(state, LoseLife)):
        if loss.unit != step.unit or not loss.amount:
            return False
    elif step.trigger == "falling" and _is_saved(state, step.unit):
        return False
    if ability.whose == "enemy" and step.trigger in OF_AN_ATTACKER:
        victim = user if step.other is None else state.units[step.other]
        if victim is user or victim.side != user.side:
            return False
    return not ability.whose or _hears(state, power, state.units[step.unit])


def _is_saved(state: State, number: int) -> bool:
    removal, unit = innermost(state, RemoveUnit), state.units[number]
    return bool(removal and removal.life_left) or lingers(state, unit) is not None


def _set_off(state: State, step: Trigger, power: AbilityUse) -> AbilityUse | None:
    """The use that the trigger makes of an ability, if its terms are met."""
    user, ability = state.units[power.user], power.ability
    if (user.at is None and step.trigger != "removed") or why_used_up(state, power):
        return None
    if power.card is not None and not state.cards[power.card].armed:
        return None
    if not _is_its_moment(state, step, power):
        return None
    overheard = step.trigger in HEARD_BY_ALL or ability.whose
    number = step.unit if overheard else step.other
    other = None if number is None else state.units[number]
    square = step.square if overheard else (other.at if other else None) or step.other_square
    if not holds(state, ability.when, user, other, step.tags, square):
        return None
    origin = step.square if user.at is None else None
    use = power._replace(
        target=number, square=square, origin=origin, damage=step.damage, tags=step.tags
    )
    if not (ability.automated or may_take_the_hand(state, user.seat)):
        return None
    if _falls_to_an_earlier_unit(state, step, power):
        return None
    if ability.kind == "reaction":
        return None if is_face_down(state, use) else use
    return use if _changes_something(state, use, step.trigger) else None


def may_take_the_hand(state: State, seat: int) -> bool:
    """Whether a person at this seat could apply an ability by hand just now."""
    busy = state.hand or any(isinstance(step, AskReferee) for step in state.stack)
    return state.setup.referee != "off" and not state.setup.player(seat).bot and not busy


def _falls_to_an_earlier_unit(state: State, step: Trigger, power: AbilityUse) -> bool:
    """Whether this is an army's card that only the first unit able to use it answers with.

    That holds for any as the Action phase begins, and in other phases for a reaction that every
    unit would use alike.
    """
    if power.card is None or step.trigger not in PHASES:
        return False
    reacts = power.ability.kind == "reaction"
    if step.trigger != "action-phase" and not (reacts and power.ability.same_for_any_user):
        return False
    earlier = [u for u in state.units[: power.user] if u.at]
    able = (u for u in earlier if not (reacts and why_not_react(state, u)))
    return any(use.key == power.key for unit in able for use in state.index.powers[unit.id])


def _changes_something(state: State, use: AbilityUse, trigger: str) -> bool:
    """Where an effect is about the moment itself, the others are only its price or its rider."""
    effects = [effect for effect in use.ability.effects if effect.on == trigger]
    return any(
        matters(state, effect, use, unit)
        for effect in [e for e in effects if "steps-in" in e.word.traits] or effects
        for unit in recipients(state, effect, use)
    )


def plan_offer(state: State, question: AskOffer, command: Command) -> Steps:
    steps = _reaction_steps(state, question.use, command)  # its condition held when it was offered
    return steps if state.activation else (*steps, CollectPoison())


def _reaction_steps(state: State, offered: AbilityUse, command: Command) -> list[Step]:
    user, ability = state.units[offered.user], offered.ability
    check_may_react(state, user)
    use = with_amount_spent(state, offered, command)
    check_affordable(state, use)
    if not ability.automated:
        cost = ability_cost(state, use)
        return [AnnounceAbility(use, cost), PayAp(user.id, cost), AskReferee(user.seat, use)]
    if ability.whose and offered.target is not None:
        if command.target not in (None, offered.target):
            raise Refused(f"{ability.name} is for {state.units[offered.target].name} just now")
        command = command._replace(target=offered.target)
    use = aimed(state, use, command)
    if ability.offered_sparingly and not _changes_something(without_secrets(state), use, "use"):
        raise Refused("it would change nothing")
    cost = ability_cost(state, use)
    return [AnnounceAbility(use, cost), PayAp(user.id, cost), *instant_steps(state, use)]


def aide_powers(state: State, question: AskAction) -> list[AbilityUse]:
    """The seat's reactions that answer the active unit's acting."""
    unit, found = state.units[question.unit], []
    for use in state.index.aides.get(unit.id, ()):
        if state.units[use.user].seat != question.seat:
            continue
        if not use.ability.whose:
            found.append(use)
        elif _hears(state, use, unit):
            found.append(use._replace(target=unit.id, square=unit.at))
    return found


def plan_aide(state: State, question: AskAction, command: Command, power: AbilityUse) -> Steps:
    """It is no action of the active unit's, but counts against the limit on those."""
    if activation_of(state).actions >= limits.MOST_ACTIONS:
        raise Refused(f"the limit is {limits.MOST_ACTIONS} actions in one activation")
    check_condition(state, power, None if power.target is None else state.units[power.target])
    steps = _reaction_steps(state, power, command)
    return (PayForAction(0, "neither"), *steps, CollectPoison(), question)


@keeps_open(AskOffer)
def _can_take_offer(state: State, question: AskOffer) -> bool:
    use = question.use
    user = state.units[use.user]
    if user.at is None and (use.ability.automated or not state.in_game(user.seat)):
        return False
    tries = [Command("use")]
    if use.ability.target in UNIT_AIMS and not use.ability.whose:
        tries = [Command("use", unit.id) for unit in state.units if unit.at]
    elif use.ability.target == "square":
        tries = [Command("use", square=at) for at in state.board.squares()]
    if use.ability.offered_sparingly and (spend := use.ability.spend):
        amounts = dict.fromkeys((spend.least, min(spend.least + 1, spend.most)))
        tries = [command._replace(amount=amount) for command in tries for amount in amounts]
    for command in tries:
        try:
            return bool(plan_offer(state, question, command))
        except Refused:
            continue
    return False


@plans(AskOffer, "pass")
def _plan_pass(_state: State, _question: AskOffer, _: Command) -> Steps:
    return ()
