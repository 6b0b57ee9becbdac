"""Why the computer would do a thing, in one short line."""

from engine.ai.attack_tables import expected_damage
from engine.ai.defense import ReactionCandidate
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.plans import ActivationPlan, ActivationPlanner
from engine.analysis.mission_words import unit_roles
from engine.analysis.options import Option
from engine.cards.summaries import effects_summary
from engine.model.commands import END, PASS, Command
from engine.model.state import State
from engine.rules.objective_actions import VERBS, lying_about
from engine.rules.objectives import label, square_of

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


def why_plan(planner: ActivationPlanner, plan: ActivationPlan) -> str:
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
    first = plan.command._replace(options=()) == purpose
    if not plan.blows or (first and not _is_attack(planner, purpose)):
        return _why_ability(planner, purpose, first)
    target = evaluation.fighters[plan.struck.target]
    lost, kills, dodge_ap = expected_damage(plan.blows, target.life, target.ap)
    odds = f"about {lost:.1f} damage"
    odds += f" in {len(plan.blows)} blows" if len(plan.blows) > 1 else ""
    odds += f", kills {kills:.0%}" if kills >= 0.05 else ""
    odds += "".join(
        f"; it {role if role.startswith('carries') else 'is ' + role}"
        for role in unit_roles(evaluation.state, target.unit)[:1]
    )
    if not first:
        return f"then attack {target.unit.name}: {odds}"
    if dodge_ap:
        return f"{odds}, and a dodge costs it AP"
    return odds if target.can_dodge(target.ap) else f"it cannot dodge: {odds}"


def why_unit(planner: ActivationPlanner, plan: ActivationPlan) -> str:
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


def _is_attack(planner: ActivationPlanner, purpose: Command) -> bool:
    option = _option(planner, purpose)
    return option is not None and planner.is_attack(option)


def _why_ability(planner: ActivationPlanner, purpose: Command, first: bool) -> str:
    option = _option(planner, purpose)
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
        return "a safer square to fight from" if evaluation.stance.drive else "you lead: keep away"
    if not after:
        return "closes in, out of easy reach"
    dodges = plan.ap and fighter.can_dodge(plan.ap)
    return f"closes in, and keeps {plan.ap} AP to dodge" if dodges else "closes in"


def why_answer(state: State, answers: list[ReactionCandidate]) -> str:
    best = answers[0]
    taking = next(answer for answer in answers if answer.command == PASS).loss
    if best.command == PASS:
        return f"about {taking:.1f} damage, and the AP are worth more"
    if best.command.verb == "intercept":
        return f"it spares {state.units[state.attack.target].name} about {taking:.1f} damage"
    if best.loss >= taking:
        return REASONS["use"]
    reply = ", and may strike back" if best.command.verb == "counter" else ""
    return f"cuts the damage from about {taking:.1f} to {best.loss:.1f}{reply}"
