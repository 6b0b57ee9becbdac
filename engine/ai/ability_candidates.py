"""Abilities and cards that make no attack, and seeking: where to aim them, and what they gain."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.ai.arrivals import summoning_squares
from engine.ai.attack_candidates import standing_at
from engine.ai.effect_values import chance_unresisted, hiding_worth, price, worth
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.move_candidates import Destination, MoveFinder
from engine.analysis.options import Option, candidate_units
from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.errors import Refused
from engine.game import advance, begin
from engine.model.commands import Command
from engine.model.dice import chance_to_reach
from engine.model.records import AbilityUse
from engine.model.state import State
from engine.model.steps import RollAttack
from engine.model.view import imagined
from engine.rules.ability_costs import ability_cost, ability_range, check_affordable
from engine.rules.activation import activation_of
from engine.rules.conditions import holds
from engine.rules.hiding import SEEK_ON
from engine.rules.specials import own_move
from engine.rules.stats import stat

MOST_OPTIONS = 32
_IMPROVE_AN_ATTACK = ("attack", "damage", "pierce", "dice", "grant critical-mastery")
_ALLOW_AN_ATTACK = (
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
_WEAKEN_A_TARGET = (
    "defense",
    "armor",
    "ap",
    "forbid dodge",
    "forbid react",
    "cost dodge",
    "pull",
    "reveal",
)
_HOSTILE = ("enemies", "everyone", "enemy-armies", "all")


class AbilityCandidate(NamedTuple):
    command: Command
    cost: int
    gain: float
    destination: Destination | None = None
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
            found.append(Option(command, option.label, ability_cost(state, use), option.aim, use))
    return found[:MOST_OPTIONS]


def tried_out(state: State, command: Command) -> State | None:
    """The position once an ability has worked, unresisted, and before any attack is rolled."""
    try:
        trial = begin(imagined(state, "rehearsal"), command)
    except Refused:
        return None
    trial.fixed_dice = (1,) * len(trial.units)
    while trial.stack[-1:] != [RollAttack()] and advance(trial):
        pass
    return trial


def helps_an_attack(evaluation: Evaluation, use: AbilityUse, can_attack: bool) -> bool:
    """Whether it could make the user's next attack better, or possible."""
    user = evaluation.fighters[use.user]
    if not evaluation.threats(user, user.at):
        return False
    for effect in use.ability.effects:
        if _reaches_user(effect, use):
            improves = effect.key in _IMPROVE_AN_ATTACK or "berserk" in effect.state
            if (improves and can_attack) or effect.key in _ALLOW_AN_ATTACK:
                return True
        elif effect.do in ("pull", "reveal") or (
            can_attack
            and effect.harmful
            and (effect.key in _WEAKEN_A_TARGET or "paralyzed" in effect.state)
        ):
            return True
    return False


def _reaches_user(effect: Effect, use: AbilityUse) -> bool:
    return effect.to in ("self", "friends", "army") or (
        effect.to == "target" and use.target == use.user
    )


def ability_candidates(
    mover: MoveFinder, menu: list[Option], with_moves: bool
) -> Iterator[AbilityCandidate]:
    state = mover.evaluation.state
    for option in menu:
        power = option.power
        if option.command.verb == "seek":
            yield from _seeks(mover, option, with_moves)
        elif power and power.ability.kind in ("effect", "movement"):
            moving = power.ability.kind == "movement"
            if not (moving and (own_move(power) or activation_of(state).moved)):
                yield from _uses(mover, option, with_moves and not moving)


def aims(evaluation: Evaluation, option: Option) -> Iterator[tuple[Command, AbilityUse]]:
    """An ability aimed at each unit that it could be aimed at, whatever the range."""
    state, use = evaluation.state, option.power
    assert use
    user = state.units[use.user]
    if not option.aim:
        yield option.command, use
    elif use.ability.summons:
        for at in summoning_squares(state, use):
            yield option.command._replace(square=at), use._replace(square=at)
    elif option.aim == "square":
        for fighter in evaluation.fighters.values():
            yield (
                option.command._replace(square=fighter.unit.at),
                use._replace(square=fighter.unit.at),
            )
    else:
        for unit in candidate_units(state, option):
            unseen = unit.hidden and unit.side != user.side
            if unseen or unit.id not in evaluation.fighters:
                continue
            if not (unit is user and use.ability.target == "other-friend"):
                aimed = use._replace(target=unit.id, square=unit.at)
                yield option.command._replace(target=unit.id), aimed


def _uses(mover: MoveFinder, option: Option, with_moves: bool) -> Iterator[AbilityCandidate]:
    evaluation, fighter = mover.evaluation, mover.fighter
    state = evaluation.state
    for command, use in aims(evaluation, option):
        ability = use.ability
        target = None if use.target is None else state.units[use.target]
        if not holds(state, ability.when, fighter.unit, target):
            continue
        zone = _zone(evaluation, fighter, use)
        cost = (
            price(evaluation, use)
            + _upkeep(evaluation, fighter, use)
            + _exposure(evaluation, fighter, use)
        )
        if zone & fighter.bit:
            gain = worth(evaluation, use, ability.effects) - cost
            chance = min(
                chance_unresisted(state, e, fighter.unit, target or fighter.unit)
                for e in ability.effects
            )
            unseen = [e for e in ability.effects if e.key not in _WEAKEN_A_TARGET]
            later = (
                worth(evaluation, use, unseen) - cost
                if len(unseen) < len(ability.effects)
                else gain
            )
            yield AbilityCandidate(command, option.cost, gain, None, use, chance, later)
        if not with_moves:
            continue
        for destination in _places_to_use_from(mover, use, zone):
            if destination.move.cost + option.cost <= fighter.ap:
                moved = standing_at(state, fighter.id, evaluation, destination.at)
                gain = worth(evaluation, use, ability.effects, moved) - cost
                if gain > 0:
                    yield AbilityCandidate(command, option.cost, gain, destination, use)


def _zone(evaluation: Evaluation, fighter: Fighter, use: AbilityUse) -> int:
    """The squares from which it reaches what it is aimed at."""
    terrain = evaluation.terrain
    if use.square is None or use.target == fighter.id:
        return -1
    there = terrain.number(use.square)
    zone = terrain.within(there, ability_range(evaluation.state, use))
    return zone & terrain.lines(there).sight if use.ability.sight else zone


def _places_to_use_from(mover: MoveFinder, use: AbilityUse, zone: int) -> list[Destination]:
    """Where to move first: into range, or to where an area round the user covers the most."""
    fighter, evaluation = mover.fighter, mover.evaluation
    if not zone & fighter.bit:
        return mover.destinations_in(zone, 2)
    area = next((e for e in use.ability.effects if e.to in v.AREAS and e.around != "target"), None)
    if area is None or not mover.moves:
        return []
    radius = stat(evaluation.state, fighter.unit, "zone") if area.within is None else area.within
    hostile = area.to in _HOSTILE
    once = twice = 0
    for other in evaluation.fighters.values():
        if other is not fighter and (other.side != fighter.side) == hostile:
            reach = evaluation.terrain.within(other.at, radius)
            twice |= once & reach
            once |= reach
    wanted = [mask for mask in (twice, once) if mask and not mask & fighter.bit]
    return [destination for mask in wanted for destination in mover.destinations_in(mask, 1)]


def _upkeep(evaluation: Evaluation, fighter: Fighter, use: AbilityUse) -> float:
    return use.ability.upkeep * fighter.per_ap * 0.7 * bool(evaluation.turns_left)


def _exposure(evaluation: Evaluation, fighter: Fighter, use: AbilityUse) -> float:
    hostile = use.ability.target == "enemy" or any(e.to in _HOSTILE for e in use.ability.effects)
    return hiding_worth(evaluation, fighter) / 2 if fighter.hidden and hostile else 0.0


def _seeks(mover: MoveFinder, option: Option, with_moves: bool) -> Iterator[AbilityCandidate]:
    evaluation, fighter = mover.evaluation, mover.fighter
    hidden = [foe for foe in fighter.foes if foe.hidden]
    if not hidden:
        return
    state = evaluation.state
    chance = chance_to_reach(SEEK_ON, stat(state, fighter.unit, "seek"))
    # With nobody else to fight, finding them is the only way to win.
    need = 2.0 + 10 * evaluation.stance.drive if len(hidden) == len(fighter.foes) else 1.2
    zones = [evaluation.terrain.within(foe.at, stat(state, fighter.unit, "zone")) for foe in hidden]

    def gain(at: int) -> float:
        found = (foe for foe, zone in zip(hidden, zones, strict=True) if zone >> at & 1)
        return chance * need * sum(hiding_worth(evaluation, foe) + foe.per_ap for foe in found)

    if gain(fighter.at):
        yield AbilityCandidate(option.command, option.cost, gain(fighter.at))
    elif with_moves:
        for destination in (
            destination for zone in zones for destination in mover.destinations_in(zone, 2)
        ):
            if destination.move.cost + option.cost <= fighter.ap:
                yield AbilityCandidate(
                    option.command, option.cost, gain(destination.at), destination
                )
