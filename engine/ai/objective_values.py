"""What the squares of the board are worth to one unit, for the objectives on and near them."""

from collections import defaultdict
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.objective_stakes import LATER_TURN_WEIGHT, lasting_prize, paying_turns, prize
from engine.ai.terrain_masks import TerrainMasks, numbers
from engine.model.objectives import Objective
from engine.model.state import State
from engine.rules import objectives
from engine.rules.burdens import relic_of

JOIN_CHANCE = 0.6
"""That a ready unit in reach of a held place will be in it when the turn ends."""
TRAVEL_SLACK = 1.7
"""A place stops drawing a unit when it is this many times too far to reach in time."""
LAST_WALK_DISCOUNT = 0.85
"""A walk away is nearly as good as there, so a unit need not stand in the open a turn early."""
SECOND_RUNNER_SHARE = 0.25
"""What is left of a flag's worth to a unit, when a friend will be there sooner."""
FAR = 999


class Goal(NamedTuple):
    """Some squares that are worth standing on."""

    objective: int
    mask: int
    now: float
    """The worth of being there when this turn ends."""
    later: tuple[tuple[int, float], ...]
    """The worth of being there in each later turn, by how many turns away it is."""
    aim: str
    """Why, in words that the objective's name follows."""


class ObjectiveValues:
    def __init__(self, evaluation: Evaluation, fighter: Fighter) -> None:
        self.evaluation, self.state, self.fighter = evaluation, evaluation.state, fighter
        self.terrain, self.side = evaluation.terrain, fighter.side
        self.goals = [
            goal
            for number, objective in enumerate(self.state.setup.objectives)
            if evaluation.profile.objectives and not objectives.is_finished(self.state, number)
            for goal in self._goals_of(number, objective)
            if goal.mask
        ]
        kinds = {self.state.setup.objectives[goal.objective].kind for goal in self.goals}
        self.has_a_place = bool(kinds - {"remove"})
        self.is_escorted = "escort" in kinds
        self.paying_now = reduce(or_, (goal.mask for goal in self.goals if goal.now), 0)

    def value(self, at: int, hidden: bool = False) -> float:
        """A unit can go on to only one place, so only the best of those ahead counts."""
        now = 0.0 if hidden else sum(goal.now for goal in self.goals if goal.mask >> at & 1)
        later = max((self._draw(goal, at) for goal in self.goals), default=0.0)
        return (now + later) * self.evaluation.profile.objectives

    def lost_by_hiding(self, at: int) -> float:
        """A hidden unit can neither hold a place nor take what lies there."""
        there = (goal for goal in self.goals if goal.mask >> at & 1)
        lost = sum(goal.now + sum(worth for _, worth in goal.later[:1]) for goal in there)
        return lost * self.evaluation.profile.objectives

    def worth_of(self, goal: Goal, at: int) -> float:
        return goal.now * (goal.mask >> at & 1) + self._draw(goal, at)

    def _draw(self, goal: Goal, at: int) -> float:
        inches = self._inches(goal.mask, at, self.fighter)
        # An escorted unit that waits a walk away is engaged there, and seldom gets free.
        discount = 0.0 if self.is_escorted else LAST_WALK_DISCOUNT
        last_step = min(inches, self.fighter.mobility.walk - 1) * discount
        away = (inches - max(last_step, 0)) / (TRAVEL_SLACK * _pace(self.fighter))
        return sum(worth * (1 - away / turns) for turns, worth in goal.later if away < turns)

    def _inches(self, mask: int, at: int, fighter: Fighter) -> int:
        return _walks(self.terrain, mask, fighter.mobility.flies).get(at, FAR)

    def nearest_squares(self, goal: Goal, reachable: int) -> int:
        """Those of a mask that are in a goal, or else nearest to it."""
        rings = self.terrain.rings(goal.mask, self.fighter.mobility.flies)
        return next((ring & reachable for ring in rings if ring & reachable), 0)

    def taking_worth(self, number: int) -> float:
        """What claiming a flag or lifting a relic gains."""
        state, objective = self.state, self.state.setup.objectives[number]
        owner = state.objectives[number].claimed_by
        if owner == self.side or not self._may_score():
            return 0.0
        if objective.kind == "carry" and relic_of(state, self.fighter.unit) is not None:
            return 0.0
        shares = float(objectives.may_be_paid(state, objective, self.side))
        if owner and objectives.may_be_paid(state, objective, owner):
            shares += self._rivalry()
        return shares * lasting_prize(state, objective)

    def _may_score(self) -> bool:
        """Once it is out of hiding."""
        (unit := self.fighter.unit.copy()).hidden = False
        return objectives.takes_part(unit)

    def _rivalry(self) -> float:
        """What a point kept from one enemy is worth: less where there are several."""
        return 1 / max(len({foe.side for foe in self.fighter.foes}), 1)

    def _goals_of(self, number: int, objective: Objective) -> list[Goal]:
        match objective.kind:
            case "hold" if self._may_score():
                return [self._hold(number, objective)]
            case "claim" | "carry":
                return self._take(number, objective)
            case "reach":
                return self._reach(number, objective)
            case "escort" if objective.unit == self.fighter.id:
                worth = prize(self.state, objective)
                goal = self._goal(number, objective, self._area(objective), worth, "to reach")
                return [goal._replace(later=tuple((n, w / 2) for n, w in goal.later))]
            case "remove" if objective.unit in self.evaluation.fighters:
                marked = self.evaluation.fighters[objective.unit or 0]
                if marked.side != self.side and not self.fighter.mobility.range:
                    return [self._chase(number, marked, 0.15 * prize(self.state, objective))]
        return []

    def _area(self, objective: Objective) -> int:
        return _area_mask(self.terrain, objective)

    def _goal(self, number: int, objective: Objective, mask: int, worth: float, aim: str) -> Goal:
        """For a place that is worth the same in each turn that pays."""
        turns = paying_turns(self.state, objective)
        later = tuple((n, worth * LATER_TURN_WEIGHT**n) for n in turns[:4] if n)
        return Goal(number, mask, worth * (0 in turns), later, aim)

    def _chase(self, number: int, foe: Fighter, worth: float) -> Goal:
        later = ((2, worth),) * bool(self.evaluation.turns_left)
        return Goal(number, foe.zones.contact & ~foe.bit, 0.0, later, "to go after")

    def _hold(self, number: int, objective: Objective) -> Goal:
        mask, worth = self._area(objective), prize(self.state, objective)
        level = self.fighter.unit.character.level
        for_us = objectives.may_be_paid(self.state, objective, self.side)
        rivals = {f.side for f in self.fighter.foes}
        against = any(objectives.may_be_paid(self.state, objective, side) for side in rivals)

        def pay(lead: int) -> float:
            return for_us * (lead > 0) - against * (lead < 0) * self._rivalry()

        leads = self._leads(mask)
        swing = sum(chance * (pay(lead + level) - pay(lead)) for lead, chance in leads.items())
        # By a later turn the enemy may have come in force, or gone.
        goal = self._goal(number, objective, mask, worth * (0.3 + 0.3 * swing), "to hold")
        return goal._replace(now=worth * (swing + 0.05) * objective.pays_in(self.state.turn))

    def _leads(self, mask: int) -> dict[int, float]:
        """The chance of each lead in levels over the strongest rival there, without this unit."""
        chances = {}
        for other in self.evaluation.fighters.values():
            if other is not self.fighter and objectives.takes_part(other.unit):
                mobile = other.ready and not other.engaged
                near = mobile and self._inches(mask, other.at, other) <= _pace(other)
                chances[other] = 1.0 if other.bit & mask else JOIN_CHANCE * near
        strength: defaultdict[int, float] = defaultdict(float)
        for other, chance in chances.items():
            strength[other.side] += chance * other.level * (other.side != self.side)
        rival = max(strength, key=strength.__getitem__, default=None)
        leads = {0: 1.0}
        for other, chance in chances.items():
            if chance and other.side in (self.side, rival):
                level = other.unit.character.level * (1 if other.side == self.side else -1)
                after: defaultdict[int, float] = defaultdict(float)
                for lead, share in leads.items():
                    after[lead + level] += share * chance
                    if chance < 1:
                        after[lead] += share * (1 - chance)
                leads = after
        return leads

    def _take(self, number: int, objective: Objective) -> list[Goal]:
        state, standing = self.state, self.state.objectives[number]
        if standing.carrier is not None:
            return self._carried(number, objective, standing.carrier)
        at = objectives.square_of(state, number)
        assert at
        mask = self.terrain.within(self.terrain.number(at), 0) & self.terrain.passable
        if standing.claimed_by == self.side:
            # Whoever came to claim it would be engaged by a unit that stands on it.
            raiders = (f for f in self.fighter.foes if f.ready and not f.engaged)
            raided = any(self._inches(mask, foe.at, foe) <= _pace(foe) for foe in raiders)
            worth = prize(state, objective) * raided * self._rivalry()
            return [Goal(number, state.board.bit(at), worth, (), "to guard")] if worth else []
        mine = self._inches(mask, self.fighter.at, self.fighter) / _pace(self.fighter)
        sooner = any(
            self._inches(mask, friend.at, friend) / _pace(friend) < mine
            for friend in self.evaluation.fighters.values()
            if friend.side == self.side and not friend.engaged
        )
        worth = self.taking_worth(number) * (SECOND_RUNNER_SHARE if sooner else 1)
        later = [(n, worth * 0.25) for n in (1, 2) if n <= self.evaluation.turns_left]
        aim = "to claim" if objective.kind == "claim" else "to lift"
        return [Goal(number, mask, 0.0, tuple(later), aim)] if worth else []

    def _carried(self, number: int, objective: Objective, carrier: int) -> list[Goal]:
        holder, worth = self.evaluation.fighters.get(carrier), lasting_prize(self.state, objective)
        if holder and holder.side != self.side:
            return [self._chase(number, holder, 0.5 * worth)]
        if holder is not self.fighter:
            return []
        threatened = 0
        for foe in self.fighter.foes:
            threatened |= foe.zones.anywhere
        safe = self.terrain.passable & ~threatened
        return [Goal(number, safe, 0.0, ((2, 0.6 * worth),), "to get away with")]

    def _reach(self, number: int, objective: Objective) -> list[Goal]:
        state, mask = self.state, self._area(objective)
        worth, goals = prize(state, objective), []
        if objectives.may_be_paid(state, objective, self.side) and self._may_score():
            unengaged = mask & ~self.fighter.contested
            goals.append(self._goal(number, objective, unengaged, worth, "to raid"))
        for foe in self.fighter.foes:
            held_by_another = foe.engaged_with & ~self.fighter.bit
            scores = foe.bit & mask and not (foe.hidden or held_by_another)
            if scores and objectives.may_be_paid(state, objective, foe.side):
                beside, kept = foe.zones.contact & ~foe.bit, worth * self._rivalry()
                goals.append(self._goal(number, objective, beside, kept, "to engage a raider in"))
        return [goal._replace(later=tuple((n, 0.6 * w) for n, w in goal.later)) for goal in goals]

    def reason(self, start: int, end: int) -> str | None:
        """What the mission gains by a move, or by staying, if that is much of a reason."""
        hidden = self.fighter.hidden and start == end
        gains = [
            (self.worth_of(goal, end) - self.worth_of(goal, start) if start != end else
             goal.now * (goal.mask >> end & 1) * (not hidden), place)
            for place, goal in enumerate(self.goals)
        ]  # fmt: skip
        gain, place = max(gains, default=(0.0, 0))
        if gain < 2:
            return None
        goal = self.goals[place]
        return f"{goal.aim} the {_named(self.state, goal.objective)}"


def _named(state: State, number: int) -> str:
    objective = state.setup.objectives[number]
    return objective.name if objective.zone else objectives.label(state, number)


def _pace(fighter: Fighter) -> float:
    """Inches a turn. A run needs a straight line, so it counts for part."""
    walk, run = fighter.mobility.walk, fighter.mobility.run
    return max(walk, (walk + run) / 2, 1)


@lru_cache(maxsize=256)
def _area_mask(terrain: TerrainMasks, objective: Objective) -> int:
    return sum(map(terrain.board.bit, objectives.area_of(terrain.board, objective)))


@lru_cache(maxsize=128)
def _walks(terrain: TerrainMasks, goal: int, flies: bool) -> dict[int, int]:
    """The inches from each square to a goal."""
    return {
        at: away for away, ring in enumerate(terrain.rings(goal, flies)) for at in numbers(ring)
    }
