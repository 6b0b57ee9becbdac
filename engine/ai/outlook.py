"""A side's prospects after a plan or an exchange, by the network that was fitted to self-play."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import exp, log

from engine.ai.attack_tables import expected_damage
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.network import Network
from engine.ai.network_weights import WEIGHTS
from engine.ai.plans import ActivationPlan
from engine.ai.position_features import side_features
from engine.ai.positions import SPENT, PlacedUnit, Position, position_of, still_acting
from engine.analysis.forecast import Ending

POINTS = 25
"""The points that one step in the log odds of winning is worth."""
WIN, LEAD_STEP = 2.0, 60
"""A finished game has the log odds `WIN`, and a step more for each `LEAD_STEP` points of its
margin, so that a side goes on playing well in a game that is as good as won or lost."""
UNFAMILIAR_SHARE = 0.5
"""How much of its say the network keeps in a mission, or among more than two sides."""
UNSEEN_WORTH = 0.13
"""The share of its level that a unit is worth, alive, for what the network cannot see: its other
abilities, and the chance to be healed."""


@cache
def _network() -> Network:
    """Only `hard` and the hints need it."""
    return Network(WEIGHTS)


def final_log_odds(lead: float) -> float:
    return WIN * ((lead > 0) - (lead < 0)) + max(min(lead, 150), -150) / LEAD_STEP


def log_odds(position: Position) -> float:
    """That the side which it is seen from wins."""
    own = [unit.traits.side == position.side for unit in position.units]
    if all(own) or not any(own):
        return final_log_odds(max(position.lead, 1) if any(own) else min(position.lead, -1))
    if not (position.turns_left or any(unit.progress for unit in position.units)):
        return final_log_odds(position.lead)
    ours, theirs = side_features(position)
    value = _network().value
    return max(min(sum(map(value, ours)) - sum(map(value, theirs)), 12.0), -12.0)


def _trust(evaluation: Evaluation, position: Position) -> float:
    """The network's share in a value. Its games had two sides, no mission, and nobody hidden."""
    state, side = evaluation.state, evaluation.side
    if all(one.hidden for one in evaluation.fighters.values() if one.side != side):
        return 0.0
    if any(unit.keeps_side_in_game and not unit.at for unit in state.units):
        return 0.0  # it would take a side with nobody on the table to have lost
    unfamiliar = state.objectives or len(evaluation.expected_score) > 2
    # Once a game is as good as decided, the network sees little between one move and another.
    undecided = min(max(2 - abs(log_odds(position)) / WIN, 0.5), 1)
    return evaluation.profile.outlook * undecided * (UNFAMILIAR_SHARE if unfamiliar else 1)


Changes = dict[int, PlacedUnit]
"""By unit. One with no life is removed."""


class Outlook:
    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        position = position_of(evaluation)
        # A level score counts as behind, or it would sit out a draw.
        self.position = position._replace(lead=position.lead - 1)
        self.trust = _trust(evaluation, self.position)
        self.units = dict(zip(evaluation.fighters, self.position.units, strict=True))

    def after_plan(self, actor: Fighter, plan: ActivationPlan) -> float:
        """In points, for the plan's square, AP and blows. Its target dodges while it can."""
        hidden = actor.hidden and not plan.blows
        traits = self.units[actor.id].traits
        ended = {actor.id: PlacedUnit(traits, plan.at, actor.life, plan.ap, SPENT, hidden)}
        if not plan.blows:
            return self._points([(1.0, ended, 0.0)])
        number = plan.struck.target
        target = self.units[number]
        lost, kills, dodge_ap = expected_damage(plan.blows, target.life, target.ap)
        outcomes = []
        if kills > 0.01:
            outcomes.append((kills, ended | {number: target._replace(life=0)}, 0.0))
        if kills < 0.99:
            life = (target.life - lost) / (1 - kills)
            wounded = target._replace(life=round(life), ap=target.ap - dodge_ap)
            outcomes.append((1 - kills, ended | {number: wounded}, self._rounded_off(number, life)))
        return self._points(outcomes)

    def after_exchange(self, endings: list[Ending], numbers: Iterable[int]) -> float:
        """In points, for what an exchange does to the life and AP of some units.

        Endings that differ only in the size of a wound count as one, with the mean wound.
        """
        fighters = [self.evaluation.fighters[n] for n in numbers if n in self.units]
        alike: defaultdict[tuple[tuple[int, int], ...], list[Ending]] = defaultdict(list)
        for ending in endings:
            left = ((ending.state.units[one.id], one.life) for one in fighters)
            key = tuple([((u.life > 0) + (u.life >= had), u.life and u.ap) for u, had in left])
            alike[key].append(ending)
        outcomes = []
        for group in alike.values():
            chance, changes, rest = sum(ending.chance for ending in group), {}, 0.0
            for one in fighters:
                life = sum(c * end.units[one.id].life for end, c in group) / chance
                ap = group[0].state.units[one.id].ap
                changes[one.id] = self.units[one.id]._replace(life=round(life), ap=ap)
                rest += self._rounded_off(one.id, life)
            outcomes.append((chance, self._with_active_unit(changes), rest))
        return self._points(outcomes or [(1.0, self._with_active_unit({}), 0.0)])

    def _with_active_unit(self, changes: Changes) -> Changes:
        activation = self.evaluation.state.activation
        if activation is None or activation.unit not in self.units:
            return changes
        active = changes.get(activation.unit, self.units[activation.unit])
        return changes | {activation.unit: still_acting(active, activation)}

    def _rounded_off(self, number: int, life: float) -> float:
        """The points in the part of a mean life that a whole number leaves out."""
        one = self.evaluation.fighters[number]
        return (life - round(life)) * one.per_life * (1 if one.side == self.position.side else -1)

    def _points(self, outcomes: list[tuple[float, Changes, float]]) -> float:
        """Each outcome has its chance, and points of its own to add."""
        wins = total = 0.0
        for chance, changes, points in outcomes:
            after = self._changed(changes)
            unseen = UNSEEN_WORTH * (after.lead - self.position.lead)
            odds = max(min(log_odds(after) + (points + unseen) / POINTS, 30), -30)
            wins, total = wins + chance / (1 + exp(-odds)), total + chance
        return POINTS * log(wins / (total - wins)) if total else 0.0

    def _changed(self, changes: Changes) -> Position:
        terrain, _, side, lead, own_go, turns_left = self.position
        for unit in changes.values():
            if not unit.life:
                lead += unit.traits.level * (-1 if unit.traits.side == side else 1)
        units = tuple([unit for unit in (self.units | changes).values() if unit.life])
        return Position(terrain, units, side, lead, own_go, turns_left)
