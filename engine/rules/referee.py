"""The referee's hand: a player applies an ability that is not automated, step by logged step."""

import re
from typing import cast, get_args

from msgspec.structs import replace

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect
from engine.cards.characters import Character
from engine.errors import Refused, suggest
from engine.model import events
from engine.model.commands import Command
from engine.model.records import AbilityUse, Attack, AttackMode, RefereeSnapshot, Unit
from engine.model.referee_steps import (
    BringBackByHand,
    BringInByHand,
    ChangeApByHand,
    ChangeLifeByHand,
    ChangeStatByHand,
    ChangeTokensByHand,
    FinishByHand,
    HideByHand,
    JudgeSteps,
    NoteBeyondRange,
    RemoveByHand,
    RollByHand,
    SetStateByHand,
    StartByHand,
)
from engine.model.state import State
from engine.model.steps import (
    ApplyEffect,
    AskApproval,
    AskReferee,
    DeclareAttack,
    FinishAction,
    MoveUnit,
    RevealUnit,
    Step,
)
from engine.rules.ability_costs import ability_range
from engine.rules.activation import named_unit
from engine.rules.conditions import adjacent
from engine.rules.places import mark_removed
from engine.rules.poison import poison_steps
from engine.rules.registry import Steps, handles, keeps_open, plans
from engine.rules.routes import check_free
from engine.rules.victory import end_if_decided
from engine.text import listed, slug

STATS: tuple[str, ...] = get_args(v.Stat)
DURATIONS = ("turn", "attack", "game")
STRIKE_MODIFIERS = ("attack", "damage", "pierce", "dice")
STEP_VERBS = (
    "life", "ap", "stat", "state", "place", "hide", "reveal", "bring", "remove", "roll", "strike",
    "tokens",
)  # fmt: skip
_STRUCK = "struck"
"""Tags a use that has made an attack: only the first of a charge has the charge's bonus."""
_IN_EFFECT = Effect(do="mark", name="by hand", to="self", on="use", lasts="upkeep")
_MODIFIER = re.compile(rf"({'|'.join(STRIKE_MODIFIERS)})([+-][0-9]{{1,2}})")


def approver(state: State, seat: int) -> int | None:
    """The first opposing person still in the game, at a table that asks for approval."""
    setup = state.setup
    for other in setup.seats if setup.referee == "approve" else ():
        opposed = setup.side(other) != setup.side(seat) and not setup.player(other).bot
        units = state.hand.units if state.hand else state.units
        playing = any(unit.seat == other and unit.life for unit in units)
        if opposed and playing and not state.seats[other - 1].conceded:
            return other
    return None


@handles(StartByHand)
def _keep_snapshot(state: State, step: StartByHand) -> None:
    if approver(state, step.seat):
        state.hand = RefereeSnapshot(
            tuple(unit.copy() for unit in state.units),
            state.lasting,
            state.activation,
            state.attacks,
            tuple(number for number, held in enumerate(state.cards) if held.discarded),
            state.used_this_turn,
            state.used_this_game,
            state.objectives,
            state.markers,
        )


def undo_unapproved_steps(state: State) -> None:
    """As before the ability was used. Dice stay rolled, and cards that were seen stay face up."""
    assert state.hand
    hand, state.hand = state.hand, None
    state.units = [unit.copy() for unit in hand.units]
    state.lasting, state.activation = hand.lasting, hand.activation
    state.attacks, state.objectives = hand.attacks, hand.objectives
    state.markers = hand.markers
    state.used_this_turn, state.used_this_game = hand.used_this_turn, hand.used_this_game
    state.cards = tuple(
        c._replace(discarded=n in hand.discarded) for n, c in enumerate(state.cards)
    )
    state.orders = tuple(
        orders._replace(
            reactions=tuple(o for o in orders.reactions if o[0] < len(state.units)),
            keep_paying=tuple(unit for unit in orders.keep_paying if unit < len(state.units)),
        )
        for orders in state.orders
    )
    state.reindex()
    for unit in state.units:
        if state.seats[unit.seat - 1].conceded:
            mark_removed(state, unit)


@keeps_open(AskReferee, AskApproval)
def _still_playing(state: State, question: AskReferee | AskApproval) -> bool:
    if state.seats[question.seat - 1].conceded:
        state.hand = None
        end_if_decided(state)
        return False
    return not state.seats[state.units[question.use.user].seat - 1].conceded


@plans(AskReferee, *STEP_VERBS)
def _plan_step(state: State, question: AskReferee, command: Command) -> Steps:
    if len(question.steps) >= limits.MOST_ACTIONS:
        raise Refused(f"the limit is {limits.MOST_ACTIONS} steps an ability; say done")
    if abs(command.amount or 0) > limits.BIGGEST_NUMBER:
        raise Refused(f"the limit for an amount is {limits.BIGGEST_NUMBER}")
    if command.options and command.verb not in ("stat", "strike"):
        raise Refused(f'{command.verb} takes no "with"')
    step, told = _step(state, question, command)
    notes: list[Step] = []
    if command.verb == "strike":
        notes = _range_notes(state, question.use, named_unit(state, command))
        question = replace(question, use=question.use._replace(tags=(_STRUCK,)))
    return (*notes, step, replace(question, steps=(*question.steps, told)))


def _range_notes(state: State, use: AbilityUse, target: Unit) -> list[Step]:
    """No refusal, since the ability's text may lengthen its range."""
    if use.ability.range is None:
        return []
    reach = ability_range(state, use)
    if state.board.distance(state.units[use.user].square, target.square) <= reach:
        return []
    return [NoteBeyondRange(use.user, target.id, use.ability.name, reach)]


def _step(state: State, question: AskReferee, command: Command) -> tuple[Step, str]:
    verb, amount, name = command.verb, command.amount or 0, command.name
    if verb == "roll":
        return RollByHand(question.use.user), "roll a die"
    if verb == "bring":
        return _bring(state, question, command)
    unit = named_unit(state, command)
    if verb == "strike":
        told = " ".join((f"attack {unit.name}", *command.options))
        return DeclareAttack(_strike(state, question.use, command)), told
    if verb == "place":
        at = check_free(state, command.square)
        return MoveUnit(unit.id, at, "is placed"), f"place {unit.name} at {at}"
    if verb in ("life", "ap", "stat", "tokens") and not amount:
        raise Refused(f"{verb} needs a change, such as +2 or -2")
    if verb == "stat":
        step = _change_stat(state, question.use, unit, command)
        return step, f"{unit.name}: {amount:+} {name} for the {step.lasts}"
    if verb == "tokens":
        if not name or len(name) > limits.LONGEST_NAME:
            raise Refused(f"tokens need a name of at most {limits.LONGEST_NAME} letters")
        return ChangeTokensByHand(unit.id, name, amount), f"{unit.name}: {amount:+} {name}"
    if verb == "state":
        _check_word(name, v.STATES, "state")
        if amount < 0:
            raise Refused("a state's level is 0, which removes it, or more")
        return SetStateByHand(unit.id, name, amount), f"{unit.name}: {name} {amount}"
    if verb == "life":
        return ChangeLifeByHand(unit.id, amount), f"{unit.name}: {amount:+} life"
    if verb == "ap":
        return ChangeApByHand(unit.id, amount), f"{unit.name}: {amount:+} AP"
    kind = {"hide": HideByHand, "reveal": RevealUnit, "remove": RemoveByHand}[verb]
    return kind(unit.id), f"{verb} {unit.name}"


def _check_word(word: str, known: tuple[str, ...], what: str) -> None:
    if word not in known:
        hint = suggest(word, known) or f"; they are {listed(known)}"
        raise Refused(f'"{word}" is not a {what}{hint}')


def durations(state: State, use: AbilityUse) -> tuple[str, ...]:
    """How long a change by hand may last, the usual first."""
    kept_up = use.ability.upkeep and state.units[use.user].at
    return ("upkeep", *DURATIONS) if kept_up else DURATIONS


def _change_stat(state: State, use: AbilityUse, unit: Unit, command: Command) -> ChangeStatByHand:
    _check_word(command.name, STATS, "stat")
    maximum = command.name in ("life", "max-ap")
    known = ("game",) if maximum else durations(state, use)
    lasts = command.options[0] if command.options else known[0]
    _check_word(lasts, known, "duration for it")
    stat, amount = cast(v.Stat, command.name), command.amount or 0
    step = ChangeStatByHand(unit.id, stat, amount, cast(v.Duration, lasts), use.ability.name)
    return replace(step, user=use.user, upkeep=use.ability.upkeep) if lasts == "upkeep" else step


def _strike(state: State, use: AbilityUse, command: Command) -> Attack:
    user, target = state.units[use.user], named_unit(state, command)
    if user.at is None or target is user:
        raise Refused(f"{user.name} cannot make that attack")
    effects = []
    for option in command.options:
        if not (found := _MODIFIER.fullmatch(option)):
            raise Refused(f'"{option}" is not like attack+2, damage-1, pierce+2 or dice+1')
        word, amount = found[1], int(found[2])
        if word in ("attack", "damage"):
            effects.append(Effect(do="modify", stat=cast(v.Stat, word), amount=amount))
        elif 0 < amount <= (limits.MOST_REPEATS if word == "dice" else amount):
            effects.append(Effect(do=word, amount=amount))
        else:
            raise Refused(f'"{option}" is out of bounds')
    source = use.ability
    name = source.name if source.id else "Strike"  # a save refuses a name such as "???"
    ability = Ability(name=name, kind="attack", type=source.type, effects=tuple(effects))
    shot = source.kind != "attack" and not adjacent(state, user, target)
    charges = source.kind == "charge" and _STRUCK not in use.tags
    mode: AttackMode = "ranged" if shot else "charge" if charges else "melee"
    return Attack(
        user.id, target.id, mode, AbilityUse(user.id, ability), reach=limits.BIGGEST_NUMBER
    )


def known_characters(state: State) -> dict[str, Character]:
    """Those that can be brought in."""
    cards = [*state.setup.reserves, *(unit.character for unit in state.units)]
    return {slug(card.id): card for card in cards}


def _bring(state: State, question: AskReferee, command: Command) -> tuple[Step, str]:
    at = check_free(state, command.square)
    if command.target is not None:
        unit = next((u for u in state.units if u.id == command.target and not u.at), None)
        if unit is None or state.seats[unit.seat - 1].conceded:
            raise Refused("only a removed unit of a player who has not conceded can come back")
        return BringBackByHand(unit.id, at), f"bring back {unit.name} at {at}"
    known = known_characters(state)
    _check_word(command.name, tuple(known), "character in this game")
    if sum(unit.seat == question.seat for unit in state.units) >= limits.MOST_UNITS_A_SEAT:
        raise Refused(f"the limit is {limits.MOST_UNITS_A_SEAT} units a player")
    step = BringInByHand(question.use.user, command.name, at)
    return step, f"bring in {known[command.name].name} at {at}"


@plans(AskReferee, "done")
def _plan_done(state: State, question: AskReferee, _: Command) -> Steps:
    judge = approver(state, question.seat) if state.hand else None
    use = question.use
    # The record on its user is what each Upkeep then asks about.
    kept_up = [ApplyEffect(_IN_EFFECT, use, use.user)] * bool(use.ability.upkeep)
    if judge is None:
        return (*kept_up, FinishByHand(question.seat))
    return (*kept_up, AskApproval(judge, use, question.steps))


@plans(AskApproval, "approve", "reject")
def _plan_approval(_: State, question: AskApproval, command: Command) -> Steps:
    return (JudgeSteps(question.seat, question.use.ability.name, command.verb == "approve"),)


@handles(JudgeSteps)
def _judge(state: State, step: JudgeSteps) -> Steps:
    state.emit(events.StepsJudged(step.seat, step.ability, step.approved))
    if not step.approved:
        undo_unapproved_steps(state)
        if isinstance(state.stack[-1], FinishAction):
            state.stack.pop()  # nothing follows from an action that was not taken
    return (FinishByHand(step.seat),)


@handles(FinishByHand)
def _finish(state: State, _: FinishByHand) -> Steps:
    state.hand = None
    end_if_decided(state)
    return () if state.attacks else poison_steps(state)
