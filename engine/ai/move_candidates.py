"""The few squares that are worth a look, out of the hundreds that a unit can reach."""

from functools import cached_property
from itertools import repeat
from math import dist
from typing import NamedTuple

from engine.ai.effect_values import price, worth
from engine.ai.evaluation import NOBODY, Evaluation, Fighter, TargetOutcome
from engine.ai.terrain_masks import numbers
from engine.analysis.options import Option
from engine.board.lines import obstacle
from engine.board.paths import FREE_MOVE
from engine.cards.abilities import Effect
from engine.model.commands import Command
from engine.rules import routes
from engine.rules.stats import cost_of, forbidden_by

CLOSE_BY = 4
"""A unit within so many inches of a friend is not straying."""


class MoveOption(NamedTuple):
    """A way to move."""

    command: Command
    cost: int
    mask: int
    gain: float = 0.0


class Destination(NamedTuple):
    at: int
    way: MoveOption


class MoveFinder:
    def __init__(self, field: Evaluation, one: Fighter) -> None:
        self.field, self.one = field, one
        self.ways: list[MoveOption] = []
        self.rings = field.ground.rings(self._goals(), one.mobility.flies)
        others = (f for f in field.fighters.values() if f.side == one.side and f is not one)
        self._friends = [friend.unit.square for friend in others]
        self._enemies = [foe.unit.square for foe in one.foes]
        self.standoff, self._from = standoff(one), one.unit.square
        self._pulls: dict[int, float] = {}
        self._spots: list[Destination] | None = None

    def _goals(self) -> int:
        foes = self.one.foes
        return sum(foe.bit for foe in [foe for foe in foes if not foe.hidden] or foes)

    def add_basic_ways(self) -> None:
        state, one, unit = self.field.state, self.one, self.one.unit
        reached = 0
        if not forbidden_by(state, unit, "walk", "move"):
            cost = cost_of(state, unit, "walk")
            reach = routes.walk_reach(state, unit, one.mobility.walk)
            free = self.field.ground.passable & ~state.occupied_mask
            near, reached = reach.mask(FREE_MOVE) & free, reach.mask() & free
            self.ways += [
                MoveOption(Command("walk"), 0, near),
                MoveOption(Command("walk"), cost, reached ^ near),
            ]
        if not forbidden_by(state, unit, "run", "move"):
            far = self.field.ground.runs(one.at, one.mobility) & ~(state.occupied_mask | reached)
            self.ways.append(MoveOption(Command("run"), cost_of(state, unit, "run"), far))

    def add_special_way(self, option: Option, effect: Effect) -> None:
        assert option.power
        field, use = self.field, option.power
        others = [e for e in use.ability.effects if e is not effect and e.to == "self"]
        gain = worth(field, use, others) - price(field, use)
        mask = self.destinations(effect)
        if use.ability.sight:
            mask &= field.ground.lines(self.one.at).sight
        self.ways.append(MoveOption(option.command, option.cost, mask, gain))

    def destinations(self, effect: Effect) -> int:
        state, ground = self.field.state, self.field.ground
        if effect.do == "move":
            return routes.walk_mask(state, self.one.unit, effect.amount)
        return ground.disc(self.one.at, effect.amount) & ground.passable & ~state.occupied_mask

    def command(self, spot: Destination) -> Command:
        return spot.way.command._replace(square=self.field.ground.square(spot.at))

    def pull(self, at: int) -> float:
        """What being there is worth for closing in."""
        value = self._pulls.get(at)
        if value is None:
            bit = 1 << at
            away = next((n for n, ring in enumerate(self.rings) if ring & bit), None)
            if away is None:  # no path: get as near as the water allows
                here = self.field.ground.square(at)
                distance = self.field.state.board.distance
                away = round(min((distance(here, f.unit.square) for f in self.one.foes), default=0))
            inches = max(away - self.standoff, 0) + 0.15 * min(away, self.standoff)
            value = self._pulls[at] = -self._straying(at) - inches * self.field.stance.drive
        return value

    def _straying(self, at: int) -> float:
        cohesion = self.field.profile.cohesion
        if not (cohesion and self._friends):
            return 0.0
        apart = min(map(dist, repeat(self.field.ground.square(at)), self._friends))
        return cohesion * max(apart - CLOSE_BY, 0)

    def value(self, at: int, ap: int, struck: TargetOutcome = NOBODY) -> float:
        """Of ending the activation there."""
        field, one = self.field, self.one
        return field.hold(one, at, ap, struck) + self.pull(at) - field.poison(one, one.ap - ap)

    def spots(self) -> list[Destination]:
        """For each way to move, one square of each kind that the enemies' threats make."""
        if self._spots is None:
            self._spots = self.spots_in(-1, self.field.profile.kinds)
        return self._spots

    def spots_in(self, zone: int, most: int) -> list[Destination]:
        return [
            Destination(at, way)
            for way in self.ways
            if way.cost <= self.one.ap
            for kind in self.kinds(way.mask & zone, most)
            if (at := self.pick(kind, way.command.verb == "run")) is not None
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
        """Those that matter most come first."""
        one, ground = self.one, self.field.ground
        foes = sorted(one.foes, key=lambda foe: not foe.ready)
        near = contact = mine = cover = 0
        for foe in foes:
            contact |= foe.zones.contact
            cover |= foe.zones.cover
            near |= foe.zones.charge | foe.zones.walk
            zones = ground.zones(foe.at, one.mobility)
            mine |= zones.shot or zones.charge
        each = [foe.zones.charge | foe.zones.walk | foe.zones.shot for foe in foes]
        return [contact, near, *each[:2], mine, cover, *each[2:], *(f.zones.charge for f in foes)]

    @cached_property
    def _liking(self) -> list[int]:
        """The rings round the enemy, from the one where it most likes to be."""
        rings, standoff = self.rings, self.standoff
        if not self.field.stance.drive:
            return rings[::-1]
        return rings[standoff:] + rings[standoff - 1 :: -1]

    def pick(self, kind: int, straight: bool = False) -> int | None:
        """The square of a kind that is nearest to where the unit likes to fight."""
        for ring in self._liking:
            if kind & ring:
                kind &= ring
                break
        squares = numbers(kind & self.field.ground.woods or kind)
        if len(squares) > 1:
            squares.sort(key=self._remoteness)
        if not straight or self.one.mobility.flies:
            return squares[0]
        state, square, here = self.field.state, self.field.ground.square, self.one.unit.square
        clear = (at for at in squares if not obstacle(state.board, state.places, here, square(at)))
        return next(clear, None)

    def _remoteness(self, at: int) -> float:
        """From the nearest enemy as the crow flies, and from where it stands."""
        square = self.field.ground.square(at)
        return 2 * min(map(dist, repeat(square), self._enemies), default=0) + dist(
            square, self._from
        )


def standoff(one: Fighter) -> int:
    """How far from the enemy it likes to be."""
    card = one.unit.character
    if card.range or (one.mobility.range and "warrior" not in card.classes):
        return max(one.mobility.range - 2, 1)
    return 1 if "warrior" in card.classes or "prowler" in card.classes else 6
