"""Answering an attack: dodging, countering, and who is asked at all."""

from typing import Literal

from engine.errors import Refused
from engine.model import events
from engine.model.commands import COUNTER, DODGE, Command
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import (
    AnnounceAbility,
    AskReaction,
    AskReferee,
    Defend,
    OfferReactions,
    PayAp,
    RecordReaction,
    Step,
)
from engine.rules.ability_costs import ability_cost, check_may_react, check_usable, is_face_down
from engine.rules.activation import check_ap
from engine.rules.combat import attack_continues, fighters, seats_of_side
from engine.rules.conditions import adjacent
from engine.rules.gnosis import spend_gnosis
from engine.rules.intangibility import check_can_harm
from engine.rules.registry import Steps, handles, keeps_open, plans
from engine.rules.specials import check_aim, instant_steps, with_amount_spent
from engine.rules.stats import cost_of, has, standing

DefenseKind = Literal["dodge", "counter"]


def _check_able(state: State, unit: Unit, how: DefenseKind, use: AbilityUse | None = None) -> None:
    check_may_react(state, unit, "dodge", how)
    exempt = use and standing(state, unit, "ignore damage-resistance", use=use)
    if has(state, unit, "damage-resistance") and not exempt:
        raise Refused("Damage Resistance never dodges or counters")


def defense_cost(state: State, unit: Unit, how: DefenseKind) -> int | None:
    """The AP of a basic dodge or counter; None if the unit may not make one against any attack."""
    try:
        _check_able(state, unit, how)
    except Refused:
        return None
    return cost_of(state, unit, how)


def check_defense(state: State, seat: int, how: DefenseKind, use: AbilityUse | None = None) -> Unit:
    """What a dodge or counter needs, basic or special, apart from its cost."""
    attack = state.attack
    attacker, target = fighters(state, attack)
    if target.seat != seat:
        raise Refused(f"{target.name} belongs to {state.name(target.seat)}")
    if attack.defense:
        raise Refused("only one dodge or counter may answer an attack")
    _check_able(state, target, how, use)
    if how == "counter":
        if attack.total is not None:
            raise Refused("a blast can only be dodged")
        if attack.mode == "counter" and state.setup.rules != "full":
            raise Refused("a counterattack cannot be countered")
        if not adjacent(state, attacker, target):
            raise Refused("the attacker is not adjacent")
    return target


@plans(AskReaction, "dodge", "counter")
def _plan_defense(state: State, question: AskReaction, command: Command) -> Steps:
    how: DefenseKind = "dodge" if command.verb == "dodge" else "counter"
    target = check_defense(state, question.seat, how)
    if how == "counter":
        check_can_harm(state, target, state.units[state.attack.attacker])
    check_ap(target, cost := cost_of(state, target, how))
    return (PayAp(target.id, cost), _defend(how, None, command), question)


def _defend(how: DefenseKind, guard: AbilityUse | None, command: Command) -> Defend:
    return Defend(how, guard, command.gnosis, "counter-gnosis" in command.options)


@handles(Defend)
def _defends(state: State, step: Defend) -> None:
    target = state.units[state.attack.target]
    state.change_attack(
        defense=step.how,
        guard=step.guard,
        dodge_gnosis=step.gnosis,
        counter_gnosis=step.counter_gnosis,
    )
    state.emit(events.Defended(target.id, step.how != "dodge"))
    spend_gnosis(state, target.seat, step.gnosis + step.counter_gnosis)


@plans(AskReaction, "pass")
def _plan_pass(_state: State, question: AskReaction, _: Command) -> Steps:
    return ()


def reaction_powers(state: State, seat: int) -> list[AbilityUse]:
    """The abilities with which a seat could answer the attack, if it met their terms."""
    target = state.units[state.attack.target]
    own = state.index.powers[target.id] if target.seat == seat else []
    found = [use for use in own if use.ability.reactive and _answers_attacks(state, use, seat)]
    for use in state.index.guardians:
        guardian = state.units[use.user]
        if guardian.seat == seat and guardian.at and guardian is not target:
            found.append(use)
    return found


def _answers_attacks(state: State, use: AbilityUse, seat: int) -> bool:
    ability = use.ability
    if not ability.automated:
        its_moment = ability.trigger is None or "attacked" in ability.moments
        return its_moment and state.setup.referee != "off" and not state.setup.player(seat).bot
    answers = ability.trigger is None or "attacked" in ability.moments
    return answers and ability.target != "other-friend"


def plan_reaction(
    state: State, question: AskReaction, command: Command, power: AbilityUse
) -> Steps:
    attack, ability, user = state.attack, power.ability, state.units[power.user]
    attacker, target = fighters(state, attack)
    if power.key in attack.reactions:
        raise Refused(f"{ability.name} has already answered this attack")
    how: DefenseKind | None = ability.kind if ability.kind in ("dodge", "counter") else None
    if how:
        check_defense(state, question.seat, how, power)
    check_may_react(state, user)
    use = with_amount_spent(state, power, command)._replace(tags=attack.tags)
    check_usable(state, use, target if ability.whose else attacker)
    if command.target not in (None, target.id):
        raise Refused(f"{ability.name} can only help {target.name}, who is being attacked")
    # A reaction for oneself has the attacker for its other unit; one for a friend, that friend.
    other = attacker if ability.target == "self" or not ability.automated else target
    if other is target:
        check_aim(state, use, target)
    use = use._replace(target=other.id, square=other.at)
    cost = ability_cost(state, use)
    steps: list[Step] = [AnnounceAbility(use, cost), RecordReaction(user.id, use.key)]
    steps.append(PayAp(user.id, cost))
    if how:
        steps.append(_defend(how, use if ability.automated else None, command))
    if not ability.automated:
        return (*steps, AskReferee(question.seat, use), question)
    return (*steps, *instant_steps(state, use), question)


@handles(RecordReaction)
def _record_reaction(state: State, step: RecordReaction) -> None:
    state.change_attack(reactions=(*state.attack.reactions, step.name))


def why_no_reaction(state: State, question: AskReaction) -> str | None:
    """None when, on public facts alone, the seat may take and can pay for a reaction."""
    try:
        _plan_defense(state, question, DODGE)
    except Refused as refusal:
        reason = str(refusal)
    else:
        return None
    for power in [None, *reaction_powers(state, question.seat)]:
        try:
            if power is None:
                _plan_defense(state, question, COUNTER)
            elif is_face_down(state, power):
                continue
            else:
                plan_reaction(state, question, Command("use"), power)
        except Refused:
            continue
        return None
    return reason


@handles(OfferReactions)
def _offer_reactions(state: State, _: OfferReactions) -> Steps:
    if not attack_continues(state, state.attack):
        return ()
    target = state.units[state.attack.target]
    questions = [AskReaction(seat) for seat in seats_of_side(state, target)]
    if reason := why_no_reaction(state, questions[-1]):
        state.emit(events.CannotReact(target.id, reason))
    return questions


@keeps_open(AskReaction)
def _can_react(state: State, question: AskReaction) -> bool:
    return attack_continues(state, state.attack) and why_no_reaction(state, question) is None
