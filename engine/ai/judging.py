"""What one decision cost, in points, as the `hard` computer weighs the decider's own view."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.ai.activations import planner_for
from engine.ai.evaluation import Evaluation
from engine.ai.forecast_defense import whole_answers
from engine.ai.plan_ranking import PlanRanking
from engine.ai.plans import ActivationPlan
from engine.ai.players import hint, never
from engine.ai.profiles import PROFILES
from engine.analysis.consequences import summarize
from engine.analysis.lookahead import changes_nothing, position_after
from engine.analysis.options import is_legal
from engine.analysis.reaction_plans import still_asked
from engine.model.commands import Command
from engine.model.state import State
from engine.model.steps import AskAction, AskIntercept, AskReaction
from engine.text import listed

LEAST_COST = 2.0
"""A smaller difference is within the error of the computer's own estimates."""
ValueOf = Callable[[Command], float | None]


class Judgement(NamedTuple):
    cost: float = 0.0
    better: Command | None = None
    """What the hint would have been. A sound decision has none."""
    why: str = ""
    exposure: str = ""
    """Whom the decision left its unit open to, where the better one would not have."""


def judge(seen: State, played: Command) -> Judgement | None:
    """For a legal command, before any die. None for one that the computer puts no value on."""
    question = seen.pending
    ranking = None
    if isinstance(question, AskAction):
        ranking = PlanRanking(planner_for(seen, PROFILES["hard"], never))
        value_of: ValueOf = partial(_action_value, ranking)
        best = ranking.value_of(ranking.best_plans()[0])
    elif isinstance(question, AskReaction | AskIntercept):
        values = _answer_values(seen, seen.setup.side(question.seat))
        value_of, best = partial(_answer_value, values), max(values.values())
    else:
        return None
    if (value := value_of(played)) is None:
        return None
    if best - value < LEAST_COST:
        return Judgement()
    # The cost is taken against the hint, so that following one is never called a mistake.
    better, why = hint(seen, "review")
    if (better_value := value_of(better)) is None or better_value - value < LEAST_COST:
        return Judgement()
    exposure = _exposure(ranking, played, better) if ranking else ""
    return Judgement(better_value - value, better, why, exposure)


def _answer_values(seen: State, side: int) -> dict[Command, float]:
    """Each step with the best answer that it can begin, in whatever order a player takes them."""
    values: dict[Command, float] = {}
    for answer in whole_answers(Evaluation(seen, side, PROFILES["hard"])):
        values.setdefault(answer.command, answer.value)
        for step in answer.then:
            if step not in values and is_legal(seen, step) and still_asked(seen, step):
                values[step] = answer.value
    return values


def _answer_value(values: dict[Command, float], command: Command) -> float | None:
    anywhere = command._replace(square=None)
    forms = (command, anywhere, anywhere._replace(options=()))
    return next((values[form] for form in forms if form in values), None)


def _action_value(ranking: PlanRanking, command: Command) -> float | None:
    """With the best that could follow it, so that a later mistake is charged only once."""
    if plan := ranking.starting_with(command):
        return ranking.value_of(plan)
    planner = ranking.planner
    seen = planner.evaluation.state
    summary = summarize(seen, command)
    idle = command.verb == "seek" and not any(foe.hidden for foe in planner.fighter.foes)
    if not (command.verb in ("walk", "run") or idle or changes_nothing(seen, command)):
        return None
    at = planner.evaluation.terrain.number(summary.ends_at or planner.fighter.unit.square)
    ap = planner.fighter.ap - summary.cost
    plan = ActivationPlan(planner.mover.value(at, ap), command, at, ap)
    after = position_after(seen, command)
    if after is None or after.pending != seen.pending:
        return ranking.value_of(plan)
    then = planner_for(after, PROFILES["hard"], never)
    legal = (p for p in PlanRanking(then).best_plans() + then.plans if is_legal(after, p.command))
    best = next(legal)
    value = plan.value + best.value - then.stay().value
    return ranking.value_of(best._replace(value=value, command=command))


def _exposure(ranking: PlanRanking, played: Command, better: Command) -> str:
    evaluation, fighter = ranking.planner.evaluation, ranking.planner.fighter
    summary = summarize(evaluation.state, played)
    at = evaluation.terrain.number(summary.ends_at or fighter.unit.square)
    ap, plan = fighter.ap - summary.cost, ranking.starting_with(better)
    added = evaluation.danger(fighter, at, ap)[0]
    added -= evaluation.danger(fighter, plan.at, plan.ap, plan.struck)[0] if plan else added
    foes = [foe.unit.name for foe, _ in evaluation.threats(fighter, at) if foe.ready]
    if added < LEAST_COST or not foes:
        return ""
    dodge = ", with no AP to dodge" * (not fighter.can_dodge(ap))
    return f"it left {fighter.unit.name} open to {listed(foes)}{dodge}"
