"""Abilities and cards that make no attack, and seeking: where to aim them, and what they gain."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.ai.attack_candidates import standing_at
from engine.ai.effect_values import hiding_worth, price, takes_hold, worth
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.move_candidates import Destination, MoveFinder
from engine.analysis.options import Option, candidate_units
from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.errors import Refused
from engine.game import advance, begin
from engine.model.commands import Command
from engine.model.records import AbilityUse
from engine.model.state import State
from engine.model.steps import Phase
from engine.model.view import imagined
from engine.rules.ability_costs import check_affordable, power_cost, power_range
from engine.rules.activation import activation_of
from engine.rules.conditions import holds
from engine.rules.hiding import SEEK_ON
from engine.rules.specials import own_move
from engine.rules.stats import stat

MOST_OPTIONS = 32
_SHARPENS = ("attack", "damage", "pierce", "dice", "grant critical-mastery")
_EXTENDS = (
    "ap",
    "tokens",
    "cost magical",
    "cost ki",
    "cost subterfuge",
    "cost special",
    "run",
    "range",
    "grant flight",
    "cost attack",
    "cost charge",
)
_OPENS = ("defense", "armor", "ap", "forbid dodge", "forbid react", "cost dodge", "pull", "reveal")
_HOSTILE = ("enemies", "everyone", "enemy-armies")


class AbilityCandidate(NamedTuple):
    command: Command
    cost: int
    gain: float
    spot: Destination | None = None
    use: AbilityUse | None = None
    chance: float = 1.0
    """That its target does not resist."""
    later: float = 0.0
    """The part of its gain that a trial of this activation would not show."""

    @property
    def acts(self) -> bool:
        """A card that costs nothing does not count as acting, so the unit may move and then act."""
        return self.use is None or self.use.card is None or self.use.ability.cost > 0


def usable(state: State, menu: list[Option]) -> list[Option]:
    """What can be paid for, with an option for each amount worth spending. Nothing by hand."""
    active, found = state.active, []
    for option in menu:
        if option.power is None:
            if active is None or state.attacks or option.cost <= active.ap:
                found.append(option)
            continue
        ability = option.power.ability
        amounts = list(option.amounts) if ability.automated else []
        for amount in amounts if len(amounts) < 6 else amounts[:: len(amounts) // 4] + amounts[-1:]:
            least = ability.spend.least if ability.spend else 0
            use = option.power._replace(spent=amount or least) if ability.spend else option.power
            try:
                check_affordable(state, use)
            except Refused:
                continue
            command = option.command._replace(amount=amount)
            found.append(Option(command, option.label, power_cost(state, use), option.aim, use))
    return found[:MOST_OPTIONS]


def rehearsed(state: State, command: Command) -> State | None:
    """The position once an ability has worked, unresisted, and before any attack is rolled."""
    try:
        trial = begin(imagined(state, "rehearsal"), command)
    except Refused:
        return None
    trial.fixed_dice = (1,) * len(trial.units)
    while trial.stack[-1:] != [Phase("attack-roll")] and advance(trial):
        pass
    return trial


def helps_an_attack(field: Evaluation, use: AbilityUse, can_attack: bool) -> bool:
    """Whether it could make the user's next attack better, or possible."""
    user = field.fighters[use.user]
    if not field.threats(user, user.at):
        return False
    for effect in use.ability.effects:
        if _reaches_user(effect, use):
            sharpens = effect.key in _SHARPENS or "berserk" in effect.state
            if (sharpens and can_attack) or effect.key in _EXTENDS:
                return True
        elif effect.do in ("pull", "reveal") or (
            can_attack and effect.harmful and (effect.key in _OPENS or "paralyzed" in effect.state)
        ):
            return True
    return False


def _reaches_user(effect: Effect, use: AbilityUse) -> bool:
    return effect.to in ("self", "friends", "army") or (
        effect.to == "target" and use.target == use.user
    )


def deeds(mover: MoveFinder, menu: list[Option], with_moves: bool) -> Iterator[AbilityCandidate]:
    state = mover.field.state
    for option in menu:
        power = option.power
        if option.command.verb == "seek":
            yield from _seeks(mover, option, with_moves)
        elif power and power.ability.kind in ("effect", "movement"):
            moving = power.ability.kind == "movement"
            if not (moving and (own_move(power) or activation_of(state).moved)):
                yield from _uses(mover, option, with_moves and not moving)


def aims(field: Evaluation, option: Option) -> Iterator[tuple[Command, AbilityUse]]:
    """An ability aimed at each unit that it could be aimed at, whatever the range."""
    state, use = field.state, option.power
    assert use
    user = state.units[use.user]
    if not option.aim:
        yield option.command, use
    elif option.aim == "square":
        for one in field.fighters.values():
            yield option.command._replace(square=one.unit.at), use._replace(square=one.unit.at)
    else:
        for unit in candidate_units(state, option):
            unseen = unit.hidden and unit.side != user.side
            if unseen or unit.id not in field.fighters:
                continue
            if not (unit is user and use.ability.target == "other-friend"):
                aimed = use._replace(target=unit.id, square=unit.at)
                yield option.command._replace(target=unit.id), aimed


def _uses(mover: MoveFinder, option: Option, with_moves: bool) -> Iterator[AbilityCandidate]:
    field, one = mover.field, mover.one
    state = field.state
    for command, use in aims(field, option):
        ability = use.ability
        target = None if use.target is None else state.units[use.target]
        if not holds(state, ability.when, one.unit, target):
            continue
        zone = _zone(field, one, use)
        cost = price(field, use) + _upkeep(field, one, use) + _exposure(field, one, use)
        if zone & one.bit:
            gain = worth(field, use, ability.effects) - cost
            chance = min(
                takes_hold(state, e, one.unit, target or one.unit) for e in ability.effects
            )
            unseen = [e for e in ability.effects if e.key not in _OPENS]
            later = worth(field, use, unseen) - cost if len(unseen) < len(ability.effects) else gain
            yield AbilityCandidate(command, option.cost, gain, None, use, chance, later)
        if not with_moves:
            continue
        for spot in _vantages(mover, use, zone):
            if spot.way.cost + option.cost <= one.ap:
                moved = standing_at(state, one.id, field, spot.at)
                gain = worth(field, use, ability.effects, moved) - cost
                if gain > 0:
                    yield AbilityCandidate(command, option.cost, gain, spot, use)


def _zone(field: Evaluation, one: Fighter, use: AbilityUse) -> int:
    """The squares from which it reaches what it is aimed at."""
    ground = field.ground
    if use.square is None or use.target == one.id:
        return -1
    there = ground.number(use.square)
    zone = ground.within(there, power_range(field.state, use))
    return zone & ground.lines(there).sight if use.ability.sight else zone


def _vantages(mover: MoveFinder, use: AbilityUse, zone: int) -> list[Destination]:
    """Where to move first: into range, or to where an area round the user covers the most."""
    one, field = mover.one, mover.field
    if not zone & one.bit:
        return mover.spots_in(zone, 2)
    area = next((e for e in use.ability.effects if e.to in v.AREAS and e.around != "target"), None)
    if area is None or not mover.ways:
        return []
    radius = stat(field.state, one.unit, "zone") if area.within is None else area.within
    hostile = area.to in _HOSTILE
    once = twice = 0
    for other in field.fighters.values():
        if other is not one and (other.side != one.side) == hostile:
            reach = field.ground.within(other.at, radius)
            twice |= once & reach
            once |= reach
    wanted = [mask for mask in (twice, once) if mask and not mask & one.bit]
    return [spot for mask in wanted for spot in mover.spots_in(mask, 1)]


def _upkeep(field: Evaluation, one: Fighter, use: AbilityUse) -> float:
    return use.ability.upkeep * one.per_ap * 0.7 * bool(field.turns_left)


def _exposure(field: Evaluation, one: Fighter, use: AbilityUse) -> float:
    hostile = use.ability.target == "enemy" or any(e.to in _HOSTILE for e in use.ability.effects)
    return hiding_worth(field, one) / 2 if one.hidden and hostile else 0.0


def _seeks(mover: MoveFinder, option: Option, with_moves: bool) -> Iterator[AbilityCandidate]:
    field, one = mover.field, mover.one
    hidden = [foe for foe in one.foes if foe.hidden]
    if not hidden:
        return
    state = field.state
    chance = min(max(11 - SEEK_ON + stat(state, one.unit, "seek"), 0), 10) / 10
    # With nobody else to fight, finding them is the only way to win.
    need = 2.0 + 10 * field.stance.drive if len(hidden) == len(one.foes) else 1.2
    zones = [field.ground.within(foe.at, stat(state, one.unit, "zone")) for foe in hidden]

    def gain(at: int) -> float:
        found = (foe for foe, zone in zip(hidden, zones, strict=True) if zone >> at & 1)
        return chance * need * sum(hiding_worth(field, foe) + foe.per_ap for foe in found)

    if gain(one.at):
        yield AbilityCandidate(option.command, option.cost, gain(one.at))
    elif with_moves:
        for spot in (spot for zone in zones for spot in mover.spots_in(zone, 2)):
            if spot.way.cost + option.cost <= one.ap:
                yield AbilityCandidate(option.command, option.cost, gain(spot.at), spot)
