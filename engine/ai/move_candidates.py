"""The few squares that are evaluated, out of the hundreds that a unit can reach."""

from functools import cached_property
from itertools import repeat
from math import dist
from typing import NamedTuple

from engine.ai.effect_values import price, worth
from engine.ai.evaluation import NOBODY, Evaluation, Fighter, TargetOutcome
from engine.ai.objective_values import ObjectiveValues
from engine.ai.terrain_masks import NEVER, numbers
from engine.analysis.options import Option
from engine.board.lines import obstacle
from engine.cards.abilities import Effect
from engine.model.commands import Command
from engine.rules import routes
from engine.rules.basic_actions import free_move
from engine.rules.burdens import burden_of
from engine.rules.forced_movement import Dash, destinations
from engine.rules.intangibility import is_intangible

MISSION_DRIVE = 0.5
"""The most that an inch nearer to the enemy is worth to a unit with somewhere else to be."""
MOST_GOALS = 4
"""Of a mission's places, so many get squares of their own among those evaluated."""
SEEKING_DISTANCE = 2
"""Near enough to seek an enemy even after it has walked away."""
CLOSE_BY = 4
"""A unit within so many inches of a friend is not straying."""


class MoveOption(NamedTuple):
    """A move with its cost, and the mask of the squares that it reaches."""

    command: Command
    cost: int
    mask: int
    gain: float = 0.0


class Destination(NamedTuple):
    at: int
    move: MoveOption


class MoveFinder:
    def __init__(self, evaluation: Evaluation, fighter: Fighter) -> None:
        self.evaluation, self.fighter = evaluation, fighter
        self.moves: list[MoveOption] = []
        self.rings = evaluation.terrain.rings(self._goals(), fighter.mobility.flies)
        others = (
            f for f in evaluation.fighters.values() if f.side == fighter.side and f is not fighter
        )
        self._friends = [friend.unit.square for friend in others]
        self._enemies = [foe.unit.square for foe in fighter.foes]
        self.preferred_distance, self._from = preferred_distance(fighter), fighter.unit.square
        if evaluation.profile.hunts and all(foe.hidden for foe in fighter.foes):
            self.preferred_distance = min(self.preferred_distance, SEEKING_DISTANCE)
        self.objectives = ObjectiveValues(evaluation, fighter)
        self._drive = evaluation.stance.drive
        if self.objectives.is_escorted:
            self._drive = 0.0  # or the enemy draws it as much as its waystations do
        elif self.objectives.has_a_place:
            self._drive = min(self._drive, MISSION_DRIVE) * bool(evaluation.turns_left)
        self._objective_values: dict[tuple[int, bool], float] = {}
        self._approach_values: dict[int, float] = {}
        self._destinations: list[Destination] | None = None

    def _goals(self) -> int:
        foes = self.fighter.foes
        return sum(foe.bit for foe in [foe for foe in foes if not foe.hidden] or foes)

    def add_basic_moves(self) -> None:
        state, fighter, unit = self.evaluation.state, self.fighter, self.fighter.unit
        reached = 0
        if (cost := fighter.mobility.walk_cost) != NEVER:
            reach = routes.walk_reach(state, unit, fighter.mobility.walk)
            free = self.evaluation.terrain.passable & ~state.occupied_mask
            near, reached = reach.mask(free_move(state, unit)) & free, reach.mask() & free
            self.moves += [
                MoveOption(Command("walk"), 0, near),
                MoveOption(Command("walk"), cost, reached ^ near),
            ]
        if (cost := fighter.mobility.run_cost) != NEVER:
            far = self.evaluation.terrain.runs(
                fighter.at, fighter.mobility.run, fighter.mobility.flies
            ) & ~(state.occupied_mask | reached)
            if is_intangible(state, unit):  # unlike a flier, it is stopped by units
                far &= routes.run_mask(state, unit)
            self.moves.append(MoveOption(Command("run"), cost, far))

    def add_special_move(self, option: Option, effect: Effect) -> None:
        assert option.power
        evaluation, use = self.evaluation, option.power
        others = [e for e in use.ability.effects if e is not effect and e.to == "self"]
        gain = worth(evaluation, use, others) - price(evaluation, use)
        mask = self.effect_mask(effect)
        if use.ability.sight:
            mask &= evaluation.terrain.lines(self.fighter.at).sight
        self.moves.append(MoveOption(option.command, option.cost, mask, gain))

    def effect_mask(self, effect: Effect) -> int:
        state, terrain = self.evaluation.state, self.evaluation.terrain
        if isinstance(effect, Dash):
            return sum(map(state.board.bit, destinations(state, self.fighter.unit, effect)))
        if burden_of(state, self.fighter.unit):
            return 0
        if effect.do == "move":
            return routes.walk_mask(state, self.fighter.unit, effect.amount)
        return (
            terrain.disc(self.fighter.at, effect.amount) & terrain.passable & ~state.occupied_mask
        )

    def command(self, destination: Destination) -> Command:
        return destination.move.command._replace(
            square=self.evaluation.terrain.square(destination.at)
        )

    def approach_value(self, at: int) -> float:
        """The value of a square for its distance from the enemy and from friends."""
        value = self._approach_values.get(at)
        if value is None:
            bit = 1 << at
            away = next((n for n, ring in enumerate(self.rings) if ring & bit), None)
            if away is None:  # no path: get as near as the water allows
                here = self.evaluation.terrain.square(at)
                distance = self.evaluation.state.board.distance
                away = round(
                    min((distance(here, f.unit.square) for f in self.fighter.foes), default=0)
                )
            inches = max(away - self.preferred_distance, 0) + 0.15 * min(
                away, self.preferred_distance
            )
            value = self._approach_values[at] = -self._straying(at) - inches * self._drive
        return value

    def objective_value(self, at: int, struck: TargetOutcome = NOBODY) -> float:
        """The value of a square for the mission. An attack brings a unit out of hiding."""
        if not self.objectives.goals:
            return 0.0
        key = at, self.fighter.hidden and struck is NOBODY
        if key not in self._objective_values:
            self._objective_values[key] = self.objectives.value(*key)
        return self._objective_values[key]

    def _straying(self, at: int) -> float:
        cohesion = self.evaluation.profile.cohesion
        if not (cohesion and self._friends):
            return 0.0
        apart = min(map(dist, repeat(self.evaluation.terrain.square(at)), self._friends))
        return cohesion * max(apart - CLOSE_BY, 0)

    def value(self, at: int, ap: int, struck: TargetOutcome = NOBODY) -> float:
        """The value of ending the activation on a square."""
        evaluation, fighter = self.evaluation, self.fighter
        return (
            evaluation.position_value(fighter, at, ap, struck)
            + self.approach_value(at)
            + self.objective_value(at, struck)
            - evaluation.poison(fighter, fighter.ap - ap)
        )

    def destinations(self) -> list[Destination]:
        """For each way to move, one square of each kind that the enemies' threats make."""
        if self._destinations is None:
            self._destinations = self.destinations_in(-1, self.evaluation.profile.kinds)
            self._destinations += [d for d in self._to_goals() if d not in self._destinations]
        return self._destinations

    def _to_goals(self) -> list[Destination]:
        """For each way to move, the squares in or nearest to the places that draw it most."""
        values = self.objectives
        found: dict[Destination, None] = {}
        for move in self.moves if values.goals else ():
            if move.cost > self.fighter.ap:
                continue
            nearest = [
                (g, mask) for g in values.goals if (mask := values.nearest_squares(g, move.mask))
            ]
            nearest.sort(key=lambda pair: -values.worth_of(pair[0], pair[1].bit_length() - 1))
            for _, mask in nearest[:MOST_GOALS]:
                for kind in self.kinds(mask, 2):
                    if (at := self.pick(kind, move.command.verb == "run")) is not None:
                        found[Destination(at, move)] = None
        return list(found)

    def destinations_in(self, zone: int, most: int) -> list[Destination]:
        return [
            Destination(at, move)
            for move in self.moves
            if move.cost <= self.fighter.ap
            for kind in self.kinds(move.mask & zone, most)
            if (at := self.pick(kind, move.command.verb == "run")) is not None
        ]

    def kinds(self, mask: int, most: int) -> list[int]:
        kinds = [mask] if mask else []
        for border in self._borders if mask else ():
            if len(kinds) >= most:
                break
            if mask & border and mask & ~border:
                kinds = [part for kind in kinds for part in (kind & border, kind & ~border) if part]
        return kinds

    @cached_property
    def _borders(self) -> list[int]:
        """The masks that cut squares into kinds, the most important first."""
        fighter, terrain = self.fighter, self.evaluation.terrain
        foes = sorted(fighter.foes, key=lambda foe: not foe.ready)
        near = contact = mine = cover = 0
        for foe in foes:
            contact |= foe.zones.contact
            cover |= foe.zones.cover
            near |= foe.zones.charge | foe.zones.walk
            zones = terrain.zones(foe.at, fighter.mobility)
            mine |= zones.shot or zones.charge
        each = [foe.zones.charge | foe.zones.walk | foe.zones.shot for foe in foes]
        return [contact, near, *each[:2], mine, cover, *each[2:], *(f.zones.charge for f in foes)]

    @cached_property
    def _preferred_rings(self) -> list[int]:
        """The rings round the enemy, from the one where it most likes to be."""
        rings, preferred_distance = self.rings, self.preferred_distance
        if not self.evaluation.stance.drive:
            return rings[::-1]
        return rings[preferred_distance:] + rings[preferred_distance - 1 :: -1]

    def pick(self, kind: int, straight: bool = False) -> int | None:
        """The square of a kind that is nearest to where the unit likes to fight."""
        for ring in self._preferred_rings:
            if kind & ring:
                kind &= ring
                break
        squares = numbers(kind & self.evaluation.terrain.woods or kind)
        if len(squares) > 1:
            squares.sort(key=self._remoteness)
        if not straight or self.fighter.mobility.flies:
            return squares[0]
        state, square, here = (
            self.evaluation.state,
            self.evaluation.terrain.square,
            self.fighter.unit.square,
        )
        clear = (at for at in squares if not obstacle(state.board, state.places, here, square(at)))
        return next(clear, None)

    def _remoteness(self, at: int) -> float:
        """From the nearest enemy as the crow flies, and from where it stands."""
        square = self.evaluation.terrain.square(at)
        return 2 * min(map(dist, repeat(square), self._enemies), default=0) + dist(
            square, self._from
        )


def preferred_distance(fighter: Fighter) -> int:
    """How far from the enemy it likes to be."""
    card = fighter.unit.character
    if card.range or (fighter.mobility.range and "warrior" not in card.classes):
        return max(fighter.mobility.range - 2, 1)
    return 1 if "warrior" in card.classes or "prowler" in card.classes else 6
