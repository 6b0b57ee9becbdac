"""Why the computer would do a thing, and why not what the odds on the screen favour."""

from engine.ai import better_odds
from engine.ai.activations import activated, planner_for
from engine.ai.attack_tables import expected_damage
from engine.ai.better_odds import MoveOdds
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.plan_ranking import PlanRanking
from engine.ai.plans import ActivationPlan, ActivationPlanner, OutOfTime
from engine.ai.profiles import PROFILES
from engine.analysis.mission_words import unit_roles
from engine.analysis.options import Option
from engine.cards.summaries import effects_summary
from engine.model.commands import END, PASS, Command
from engine.model.state import State
from engine.model.steps import AskAction, AskIntercept, AskReaction
from engine.rules.objective_actions import VERBS, lying_about
from engine.rules.objectives import label, square_of
from engine.text import percent

REASONS = {
    "infiltrate": "it can then arrive hidden, near the fight",
    "attack": "it does the most harm there",
    "deploy": "near its friends, with a short way to the fight",
    "keep": "it is worth more this turn than its AP",
    "drop": "its AP are worth more this turn",
    "choose": "it does the most good here",
    "place": "no square in reach is better",
    "use": "it is worth more than it costs",
    "play": "it is worth more than it costs",
    "pass": "nothing would be gained",
    "done": "only you can apply this card's text",
    "approve": "the card's text is taken on trust",
    "reject": "these steps would put you out of the game",
}
"""For the prompts that have no figures to show."""
_THEN_ATTACK = "then attack"


def explained(seen: State, command: Command, out_of_time: OutOfTime) -> tuple[Command, str]:
    """The computer's choice as a hint, with its reason.

    Where another move has clearly better odds, the hint names it and says what is against it.
    If nothing is, that move is hinted instead.
    """
    if isinstance(seen.pending, AskReaction | AskIntercept):
        return _answer(seen, better_odds.answer_odds(seen, command))
    if isinstance(seen.pending, AskAction):
        planner = planner_for(seen, PROFILES["hard"], out_of_time)
        return _action(planner, better_odds.action_odds(seen, command))
    if command.verb == "activate" and command.target is not None:
        trial = activated(seen, seen.units[command.target])
        planner = planner_for(trial, PROFILES["hard"], out_of_time)
        return command, _why_unit(planner, PlanRanking(planner).best_plans()[0])
    return command, REASONS[command.verb]


def _answer(seen: State, hinted: MoveOdds) -> tuple[Command, str]:
    why = _why_answer(seen, hinted)
    if (safer := better_odds.safest_answer(seen, hinted)) is None:
        return hinted.command, why
    if (against := better_odds.against_answer(seen, hinted, safer)) is None:
        return _answer(seen, safer)
    name = safer.name[0].upper() + safer.name[1:]
    return hinted.command, f"{why}. {name} is safer ({safer.words('dies')}), but {against}"


def _why_answer(seen: State, hinted: MoveOdds) -> str:
    if hinted.command == PASS:
        return f"take it: {hinted.words('dies')}"
    taking = better_odds.answer_odds(seen, PASS)
    if hinted.command.verb == "intercept" and taking.struck:
        return f"it spares {taking.struck.name}, for {hinted.words('dies')}"
    if hinted.damage < taking.damage - 0.05:
        reply = ", and may strike back" * (hinted.command.verb == "counter")
        risk = f", and the risk of dying from {percent(taking.removal)} to "
        risk = (risk + percent(hinted.removal)) * (taking.removal > 0)
        figures = f"from about {taking.damage:.1f} to {hinted.damage:.1f}"
        return f"cuts the damage {figures}{risk or reply}"
    if use := hinted.summary.use:
        return f"it is worth its cost: {effects_summary(use.ability)}"
    return "it may strike back" if hinted.command.verb == "counter" else REASONS["use"]


def _action(planner: ActivationPlanner, hinted: MoveOdds) -> tuple[Command, str]:
    evaluation, command = planner.evaluation, hinted.command
    plan = PlanRanking(planner).starting_with(command)
    plan = plan or planner.stay(hinted.summary.cost)._replace(command=command, purpose=command)
    why = _why_attack(evaluation, plan, hinted) if hinted.struck else _why_plan(planner, plan)
    promised = hinted
    if why.startswith(_THEN_ATTACK):
        target = evaluation.fighters[plan.struck.target]
        lost, kills, _ = expected_damage(plan.blows, target.life, target.ap)
        promised = hinted._replace(damage=lost, removal=kills)
    if (stronger := better_odds.strongest_attack(evaluation.state, promised)) is None:
        return command, why
    if (against := better_odds.against_attack(evaluation, plan, hinted, stronger)) is None:
        return _action(planner, stronger)
    assert stronger.struck
    name = f"{stronger.name[0].upper()}{stronger.name[1:]} on {stronger.struck.name}"
    return command, f"{why}. {name} does {stronger.words('kills')}, but {against}"


def _why_attack(evaluation: Evaluation, plan: ActivationPlan, hinted: MoveOdds) -> str:
    """The figures are those beside it on the screen."""
    assert hinted.struck and hinted.summary.actor
    target, odds = evaluation.fighters.get(hinted.struck.id), hinted.words("kills")
    more = len(plan.blows) > 1 and plan.ap < hinted.summary.actor.ap - hinted.summary.cost
    odds += ", with more to follow" * more + _role(evaluation.state, hinted.struck.id)
    if target and not target.can_dodge(target.ap):
        return f"it cannot dodge: {odds}"
    return f"even if it spends AP to dodge, {odds}"


def _role(state: State, unit: int) -> str:
    roles = unit_roles(state, state.units[unit])[:1]
    return "".join(f"; it {role if role.startswith('carries') else 'is ' + role}" for role in roles)


def _why_plan(planner: ActivationPlanner, plan: ActivationPlan) -> str:
    evaluation, fighter, purpose = planner.evaluation, planner.fighter, plan.purpose
    if plan.command.verb == "escape":
        return "it is better off out of this fight"
    if reason := _why_for_the_mission(planner, plan):
        return reason
    if purpose is None:
        return (
            _why_stay(evaluation, fighter, plan)
            if plan.command == END
            else _why_move(planner, plan)
        )
    first = plan.command == purpose
    if first or not plan.blows:
        return _why_ability(planner, purpose, first)
    target = evaluation.fighters[plan.struck.target]
    lost, kills, _ = expected_damage(plan.blows, target.life, target.ap)
    odds = f"about {lost:.1f} damage" + f" in {len(plan.blows)} blows" * (len(plan.blows) > 1)
    odds += f", kills {percent(kills)}" * (kills > 1e-9)
    return f"{_THEN_ATTACK} {target.unit.name}: {odds}{_role(evaluation.state, target.id)}"


def _why_unit(planner: ActivationPlanner, plan: ActivationPlan) -> str:
    if plan.blows:
        target = planner.evaluation.fighters[plan.struck.target]
        lost = expected_damage(plan.blows, target.life, target.ap).lost
        return f"it can attack {target.unit.name} for about {lost:.1f} damage"
    if reason := _why_for_the_mission(planner, plan):
        return reason
    if plan.purpose:
        return _why_ability(planner, plan.purpose, first=False)
    friends = (
        f for f in planner.evaluation.fighters.values() if f.unit.seat == planner.fighter.unit.seat
    )
    if any(friend.ready for friend in friends):
        return "its move gives least away, and the others stay ready"
    return "it is your last ready unit"


def _why_for_the_mission(planner: ActivationPlanner, plan: ActivationPlan) -> str | None:
    state, purpose = planner.evaluation.state, plan.purpose
    if purpose is None:
        return planner.mover.objectives.reason(planner.fighter.at, plan.at)
    if purpose.verb not in VERBS.values():
        return None
    number = next(
        n for n in lying_about(state, purpose.verb) if square_of(state, n) == purpose.square
    )
    points = state.setup.objectives[number].points
    return f"to {purpose.verb} the {label(state, number)}, worth {points} a turn"


def _option(planner: ActivationPlanner, purpose: Command) -> Option | None:
    named = (
        o for o in planner.menu if (o.command.verb, o.command.name) == (purpose.verb, purpose.name)
    )
    return next(named, None)


def _why_ability(planner: ActivationPlanner, purpose: Command, first: bool) -> str:
    option = _option(planner, purpose)
    if option is None and purpose.verb != "seek":
        return REASONS["use"]
    if option is None or option.power is None:
        return "a hidden enemy is in its Control Zone" if first else "to seek a hidden enemy"
    if first:
        return f"it is worth its cost: {effects_summary(option.power.ability)}"
    state = planner.evaluation.state
    whom = "" if purpose.target is None else f" on {state.units[purpose.target].name}"
    return f"to use {option.label}{whom}"


def _why_stay(evaluation: Evaluation, fighter: Fighter, plan: ActivationPlan) -> str:
    if plan.ap and fighter.can_dodge(plan.ap) and _attackers(evaluation, fighter, plan.at):
        return f"keep {plan.ap} AP to dodge"
    return "nothing more is worth its AP" if plan.ap else "it has no AP left"


def _attackers(evaluation: Evaluation, fighter: Fighter, at: int) -> list[Fighter]:
    return [foe for foe, _ in evaluation.threats(fighter, at) if foe.ready]


def _why_not_closer(planner: ActivationPlanner, at: int) -> str:
    evaluation, fighter = planner.evaluation, planner.fighter
    before, after = ({foe for foe, _ in evaluation.threats(fighter, n)} for n in (fighter.at, at))
    if left := [foe for foe in fighter.foes if foe in before - after and evaluation.turns_left]:
        return f"out of {left[0].unit.name}'s reach next turn"
    risks = [evaluation.danger(fighter, n, fighter.ap)[0] for n in (fighter.at, at)]
    if risks[1] < risks[0]:
        return "a safer square to fight from"
    if not (evaluation.stance.drive or after):
        return "you lead: keep away"
    return "a better square to wait on"


def _why_move(planner: ActivationPlanner, plan: ActivationPlan) -> str:
    evaluation, fighter, approach_value = (
        planner.evaluation,
        planner.fighter,
        planner.mover.approach_value,
    )
    before, after = (
        _attackers(evaluation, fighter, fighter.at),
        _attackers(evaluation, fighter, plan.at),
    )
    if left := [foe for foe in before if foe not in after]:
        return f"out of {left[0].unit.name}'s reach"
    if approach_value(plan.at) <= approach_value(fighter.at):
        return _why_not_closer(planner, plan.at)
    if not after:
        return "closes in, out of easy reach"
    dodges = plan.ap and fighter.can_dodge(plan.ap)
    return f"closes in, and keeps {plan.ap} AP to dodge" if dodges else "closes in"
