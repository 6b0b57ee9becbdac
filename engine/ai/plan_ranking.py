"""The plans of an activation, valued again by the outlook of the positions that they lead to."""

from collections import Counter
from collections.abc import Hashable, Iterator
from math import dist

from engine.ai.outlook import Outlook
from engine.ai.plans import LEAST_GAIN, ActivationPlan, ActivationPlanner
from engine.ai.position_features import FAR
from engine.model.commands import END, Command

MOST_PLANS = 20
"""Of the active unit's plans, so many get an outlook."""
PLANS_FOR_EACH_ALIKE = 8
"""Each so many plans admit one more that differs from another only in its square."""
TURNS_TO_CLOSE_IN = 4
"""With more turns left, a side that is not ahead may wait out of reach for the enemy to come."""


class PlanRanking:
    def __init__(self, planner: ActivationPlanner) -> None:
        self.planner, evaluation, fighter = planner, planner.evaluation, planner.fighter
        self._outlook = Outlook(evaluation)
        pressed = self._outlook.position.lead < 0 and evaluation.turns_left <= TURNS_TO_CLOSE_IN
        far = all(dist(fighter.unit.square, foe.unit.square) > FAR for foe in fighter.foes)
        self._must_close_in = (pressed or far) and not evaluation.threats(fighter, fighter.at)

    def outlook_of(self, plan: ActivationPlan) -> float:
        """With what the network cannot see: abilities and poison. It compares across units."""
        fighter = self.planner.fighter
        poison = self.planner.evaluation.poison(fighter, fighter.ap - plan.ap)
        return self._outlook.after_plan(fighter, plan) + plan.extra - poison

    def value_of(self, plan: ActivationPlan) -> float:
        mover, trust = self.planner.mover, self._outlook.trust
        if not trust:
            return plan.value
        value = self.outlook_of(plan) + mover.objective_value(plan.at, plan.struck)
        value += self._must_close_in * mover.approach_value(plan.at)
        value -= LEAST_GAIN * (plan.command != END)
        return trust * value + (1 - trust) * plan.value

    def best_plans(self, most: int = MOST_PLANS) -> list[ActivationPlan]:
        """The likeliest, and standing still, the best first."""
        plans = list(self._likeliest(most))
        return sorted(plans, key=self.value_of, reverse=True) if len(plans) > 1 else plans

    def starting_with(self, command: Command) -> ActivationPlan | None:
        """The best one. Gnosis, and the square that a charge ends on, make no other plan."""
        plain = command._replace(options=())
        plain = plain if command.target is None else plain._replace(square=None)
        for plans in (self._likeliest(MOST_PLANS), self.planner.plans):
            if fitting := [plan for plan in plans if plan.command in (command, plain)]:
                return max(fitting[:MOST_PLANS], key=self.value_of)
        return None

    def _likeliest(self, most: int) -> Iterator[ActivationPlan]:
        evaluation, fighter = self.planner.evaluation, self.planner.fighter
        squares: set[Hashable] = set()
        alike: Counter[Hashable] = Counter()
        for plan in self.planner.plans:
            enough = len(squares) >= most or (squares and self.planner.out_of_time())
            if enough and plan.command != END:
                continue
            aim = plan.ap, plan.struck.target, plan.purpose
            kind = aim, *(foe.id for foe, _ in evaluation.threats(fighter, plan.at))
            new = (aim, plan.at) not in squares and alike[kind] <= most // PLANS_FOR_EACH_ALIKE
            if new or plan.command == END:
                squares.add((aim, plan.at))
                alike[kind] += 1
                yield plan
