"""From an ability's effects to the units that they reach, by way of resistance and choices."""

from collections.abc import Callable
from itertools import groupby

from engine.board.lines import line, obstacle
from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.proposals import ResolveResistance
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import (
    AnnounceChoice,
    ApplyEffect,
    AskChoice,
    FindRecipients,
    ResistEffects,
    Step,
)
from engine.rules.conditions import holds, passes
from engine.rules.exemptions import veil_against
from engine.rules.gnosis import dice_by_order
from engine.rules.intangibility import is_spared
from engine.rules.registry import Steps, handles, keeps_open, plans
from engine.rules.rolls import unit_roll
from engine.rules.secrets import reveal_if_decisive
from engine.rules.stats import in_area, modifiers, part_of_attack, total
from engine.text import listed, slug


def effect_steps(
    use: AbilityUse, trigger: str, wanted: Callable[[Effect], bool] | None = None
) -> list[Step]:
    """The steps for those of an ability's effects that happen on a trigger."""
    effects = [
        effect
        for effect in use.ability.effects
        if effect.on == trigger
        and not part_of_attack(use, effect)
        and (wanted is None or wanted(effect))
    ]
    return grouped_by_recipients(effects, use) if effects else []


def grouped_by_recipients(effects: list[Effect], use: AbilityUse) -> list[Step]:
    return [
        FindRecipients(tuple(group), use)
        for _, group in groupby(effects, lambda effect: effect.reach)
    ]


def recipients(state: State, effect: Effect, use: AbilityUse) -> list[Unit]:
    """Those that it reaches, less the intangible ones that it cannot harm."""
    return [u for u in _reached(state, effect, use) if not is_spared(state, effect, use, u)]


def _reached(state: State, effect: Effect, use: AbilityUse) -> list[Unit]:
    user = state.units[use.user]
    target = None if use.target is None else state.units[use.target]
    # A standing effect keeps its condition, which is looked at whenever the effect is.
    if not effect.standing and not holds(state, effect.when, user, target, use.tags, use.square):
        return []
    if effect.aura or effect.to not in v.GROUPS:
        unit = target if effect.to == "target" else user
        return (
            [unit]
            if unit and unit.at and (effect.aura or passes(state, unit, effect.only, asker=user))
            else []
        )
    if effect.around == "path":
        path = [*line(user.at, use.square), use.square] if user.at and use.square else []
        near = (u for u in state.units if any(in_area(state, effect, user, u, at) for at in path))
        return list(near)
    centre = use.square if effect.around == "target" else user.at or use.origin
    if centre is None and effect.to in v.AREAS:
        return []
    found = [unit for unit in state.units if in_area(state, effect, user, unit, centre)]
    if use.ability.areas_need_sight and centre and effect.to in v.AREAS:
        found = [u for u in found if not obstacle(state.board, state.places, centre, u.square)]
        found = [u for u in found if not veil_against(state, user, u)]
    spreads = "spreads" in effect.word.traits
    return [u for u in found if u not in (user, target)] if spreads else found


@handles(FindRecipients)
def _reach_recipients(state: State, step: FindRecipients) -> Steps:
    use = step.use
    user = state.units[use.user]
    steps: list[Step] = []
    for unit in _reached(state, step.effects[0], use):
        effects = tuple(e for e in step.effects if not is_spared(state, e, use, unit))
        if effects and resists(effects, user, unit):
            steps.append(ResistEffects(effects, use, unit.id))
        else:
            steps += [ApplyEffect(effect, use, unit.id) for effect in effects]
    return steps


def resists(effects: tuple[Effect, ...], user: Unit, unit: Unit) -> bool:
    """Friends do not resist a helpful effect."""
    if effects[0].resist is None or unit is user:
        return False
    return unit.side != user.side or any(effect.harmful for effect in effects)


@handles(ResistEffects)
def _resist(state: State, step: ResistEffects) -> Steps:
    unit = state.units[step.unit]
    if unit.at is None:
        return ()
    then = ResolveResistance(step.effects, step.use, unit.id)
    return (unit_roll("resistance", unit, dice_by_order(state, unit.seat, "resistance"), then),)


@handles(ResolveResistance)
def _resolve_resistance(state: State, step: ResolveResistance) -> Steps:
    unit, difficulty, dice = state.units[step.unit], step.effects[0].resist or 0, step.dice
    if unit.at is None:
        return ()
    base = unit.character.resistance
    changes = reveal_if_decisive(
        state,
        [unit],
        lambda: modifiers(state, unit, "resistance"),
        lambda found: total("resistance", base, found) + max(dice) > difficulty,
    )
    rolled = total("resistance", base, changes) + max(dice)
    roll, resisted = events.Sum(rolled, base, events.terms_of(changes), dice), rolled > difficulty
    state.emit(events.ResistanceRolled(unit.id, step.use.ability.name, roll, difficulty, resisted))
    return () if resisted else [ApplyEffect(e, step.use, unit.id) for e in step.effects]


@keeps_open(AskChoice)
def _chooser_remains(state: State, question: AskChoice) -> bool:
    return state.in_game(question.seat)


def chosen_use(state: State, question: AskChoice, place: int) -> AbilityUse:
    """The use as an option takes it: one that stands for a unit is aimed at that unit."""
    if place >= len(question.units):
        return question.use
    unit = state.units[question.units[place]]
    return question.use._replace(target=unit.id, square=unit.at)


@plans(AskChoice, "choose")
def _plan_choose(state: State, question: AskChoice, command: Command) -> Steps:
    options = question.effect.options
    places = {str(place + 1): place for place in range(len(options))}
    places |= {state.units[unit].label: place for place, unit in enumerate(question.units)}
    places |= {slug(option.name): place for place, option in enumerate(options)}
    if (place := places.get(command.name, len(options))) < len(options):
        option, use = options[place], chosen_use(state, question, place)
        chosen = AnnounceChoice(use.user, option.name)
        return (chosen, *grouped_by_recipients(list(option.effects), use))
    raise Refused(f"choose {listed((slug(option.name) for option in options), 'or')}")


@handles(AnnounceChoice)
def _announce_choice(state: State, step: AnnounceChoice) -> None:
    unit = state.units[step.unit]
    state.emit(events.OptionChosen(unit.id, step.name))
