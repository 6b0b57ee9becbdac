"""`use` and `play`: finding the ability that a command names, at each kind of prompt."""

from engine.errors import Refused, suggest
from engine.model.commands import Command
from engine.model.records import AbilityUse
from engine.model.referee_steps import StartByHand
from engine.model.state import State
from engine.model.steps import (
    AnnounceAbility,
    AskAction,
    AskActivate,
    AskOffer,
    AskReaction,
    AskReferee,
    PayAp,
    Question,
)
from engine.rules.ability_costs import ability_cost, check_usable, is_discarded
from engine.rules.alterations import altered
from engine.rules.gnosis import OPTIONS, check_gnosis
from engine.rules.reactions import plan_reaction, reaction_powers
from engine.rules.registry import Steps, plans
from engine.rules.specials import plan_special, takes_aim, with_amount_spent
from engine.rules.triggers import aide_powers, plan_aide, plan_offer
from engine.text import slug

ACTIVE = ("attack", "distance-attack", "charge", "effect", "movement")
_GNOSIS = {"dodge": OPTIONS[:1], "counter": OPTIONS} | dict.fromkeys(ACTIVE[:3], OPTIONS[:1])


def powers_at(state: State, question: Question) -> list[AbilityUse]:
    """The abilities that this prompt is the moment for."""
    return _as_they_stand(state, question, _printed_powers(state, question))


def _printed_powers(state: State, question: Question) -> list[AbilityUse]:
    found: list[AbilityUse] = []
    if isinstance(question, AskOffer):
        return [question.use]
    if isinstance(question, AskAction):
        found = [use for use in state.index.powers[question.unit] if use.ability.kind in ACTIVE]
        found += aide_powers(state, question) if state.index.aides else []
    elif isinstance(question, AskReaction):
        found = reaction_powers(state, question.seat)
    if state.setup.referee != "off":
        found += [use for use in _by_hand(state, question.seat) if use not in found]
    return found


def _as_they_stand(state: State, question: Question, powers: list[AbilityUse]) -> list[AbilityUse]:
    """With their alterations, and without discarded cards. An offer is already so."""
    if isinstance(question, AskOffer):
        return powers
    return [altered(state, use) for use in powers if not is_discarded(state, use)]


def listed_powers(state: State, question: Question) -> list[AbilityUse]:
    """Those for a menu. At a unit's prompt, what other units apply by hand is left out."""
    powers = powers_at(state, question)
    if state.setup.referee == "off" or not isinstance(question, AskAction | AskReaction):
        return powers
    unit = question.unit if isinstance(question, AskAction) else state.attack.target
    own = {use.key for use in state.index.powers[unit]}
    helps = isinstance(question, AskReaction)
    return [
        use
        for use in powers
        if use.ability.automated
        or use.key in own
        or (helps and use.ability.trigger == "attacked" and state.units[use.user].at)
    ]


def _by_hand(state: State, seat: int) -> list[AbilityUse]:
    """Only its text says when a passive or a reaction applies, so any prompt will do."""
    found = {
        use.key: use
        for unit in sorted(state.units, key=lambda unit: (unit.at is not None, -unit.id))
        if unit.seat == seat and unit.place != "waiting"
        for use in reversed(state.index.powers[unit.id])
        if not use.ability.automated and use.ability.kind in ("passive", "reaction")
    }
    return list(found.values())[::-1]


def command_for(state: State, question: Question, power: AbilityUse) -> Command:
    """The shortest command that names this ability and no other."""
    command = Command("use", name=power.ability.id)
    card = None if power.card is None else state.cards[power.card].card
    if card and len(card.powers) == 1:
        command = Command("play", name=slug(card.id))
    if isinstance(question, AskAction) and power.user == question.unit:
        return command
    rivals = _named(state, powers_at(state, question), command)
    return command if rivals[:1] == [power] else command._replace(user=power.user)


def _named(state: State, powers: list[AbilityUse], command: Command) -> list[AbilityUse]:
    verb, name = command.verb, command.name
    if command.user is not None:
        powers = [use for use in powers if use.user == command.user]
    return [use for use in powers if name in names_of(state, use, verb)]


def names_of(state: State, use: AbilityUse, verb: str) -> tuple[str, ...]:
    if verb == "use":
        return (use.ability.id,)
    card = None if use.card is None else state.cards[use.card].card
    return (slug(card.id), slug(card.name)) if card else ()


@plans(AskAction, "use", "play")
@plans(AskReaction, "use", "play")
@plans(AskOffer, "use", "play")
@plans(AskActivate, "use", "play")
def _plan_use(state: State, question: Question, command: Command) -> Steps:
    """The first of the abilities of that name that can be used."""
    named = _named(state, _printed_powers(state, question), command)
    reason = None  # not the exception, whose traceback would keep this frame and its state alive
    for power in _as_they_stand(state, question, named):
        try:
            return _plan_power(state, question, command, power)
        except Refused as refusal:
            reason = reason or str(refusal)
    raise Refused(reason or _why_not_now(state, question, command))


def _plan_power(state: State, question: Question, command: Command, power: AbilityUse) -> Steps:
    ability = power.ability
    if command.options:
        check_gnosis(state, question.seat, command, gnosis_options(power))
    if ability.automated:
        return _plan_by_kind(state, question, command, power)
    if state.setup.referee == "off":
        raise Refused(f"{ability.name} is not automated, and the referee's hand is off")
    if state.hand or any(isinstance(step, AskReferee) for step in state.stack):
        raise Refused("another ability is still being applied by hand")
    if command.square or (command.target is not None and not takes_aim(ability)):
        raise Refused(f"{ability.name} is applied by hand, so it takes no target here")
    return (StartByHand(question.seat), *_plan_by_kind(state, question, command, power))


def gnosis_options(power: AbilityUse) -> tuple[str, ...]:
    ability = power.ability
    return _GNOSIS.get(ability.kind, ()) if ability.automated else ()


def _plan_by_kind(state: State, question: Question, command: Command, power: AbilityUse) -> Steps:
    if isinstance(question, AskOffer):
        return plan_offer(state, question, command)
    if isinstance(question, AskAction) and power.ability.kind in ACTIVE:
        return plan_special(state, question, command, power)
    if isinstance(question, AskAction) and power.ability.automated:
        return plan_aide(state, question, command, power)
    if isinstance(question, AskReaction) and power.ability.reactive:
        return plan_reaction(state, question, command, power)
    use = with_amount_spent(state, power, command)
    check_usable(state, use, None)
    cost = ability_cost(state, use)
    paid = (AnnounceAbility(use, cost), PayAp(use.user, cost))
    return (*paid, AskReferee(question.seat, use), question)


def _why_not_now(state: State, question: Question, command: Command) -> str:
    units = [unit for unit in state.units if unit.seat == question.seat and unit.life]
    units.sort(key=lambda unit: unit is not state.active)
    powers = [use for unit in units for use in state.index.powers[unit.id]]
    for use in _named(state, powers, command):
        ability = use.ability
        if is_discarded(state, use):
            return "the card has been used"
        if ability.kind == "passive" and not ability.automated:
            return f"{ability.name} is not automated, and the referee's hand is off"
        if ability.kind == "passive":
            return f"{ability.name} works by itself"
        if ability.reactive:
            return f"{ability.name} is a reaction, and this is not its moment"
        return f"{ability.name} is for {state.units[use.user].name}'s own activation"
    known = {name for use in powers for name in names_of(state, use, command.verb)}
    what = "ability" if command.verb == "use" else "card"
    return f'you have no {what} called "{command.name}"{suggest(command.name, known)}'
