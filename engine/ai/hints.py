"""Why the computer would do a thing, in one short line."""

from engine.ai.attack_tables import toll
from engine.ai.defense import ReactionCandidate
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.plans import ActivationPlan, ActivationPlanner
from engine.analysis.options import Option
from engine.cards.text import summary
from engine.model.commands import END, PASS, Command
from engine.model.state import State

REASONS = {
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
    field, one, deed = planner.field, planner.one, plan.deed
    if plan.command.verb == "escape":
        return "it is better off out of this fight"
    if deed is None:
        return _why_stay(field, one, plan) if plan.command == END else _why_move(planner, plan)
    first = plan.command._replace(options=()) == deed
    if not plan.blows or (first and not _is_attack(planner, deed)):
        return _why_deed(planner, deed, first)
    target = field.fighters[plan.struck.target]
    lost, kills, dodges = toll(plan.blows, target.life, target.ap)
    odds = f"about {lost:.1f} damage"
    odds += f" in {len(plan.blows)} blows" if len(plan.blows) > 1 else ""
    odds += f", kills {kills:.0%}" if kills >= 0.05 else ""
    if not first:
        return f"then attack {target.unit.name}: {odds}"
    if dodges:
        return f"{odds}, and a dodge costs it AP"
    return odds if target.ap and target.build.dodges else f"it cannot dodge: {odds}"


def why_unit(planner: ActivationPlanner, plan: ActivationPlan) -> str:
    if plan.blows:
        target = planner.field.fighters[plan.struck.target]
        lost = toll(plan.blows, target.life, target.ap).lost
        return f"it can attack {target.unit.name} for about {lost:.1f} damage"
    if plan.deed:
        return _why_deed(planner, plan.deed, first=False)
    friends = (f for f in planner.field.fighters.values() if f.unit.seat == planner.one.unit.seat)
    if any(friend.ready for friend in friends):
        return "its move gives least away, and the others stay ready"
    return "it is your last ready unit"


def _option(planner: ActivationPlanner, deed: Command) -> Option | None:
    named = (o for o in planner.menu if (o.command.verb, o.command.name) == (deed.verb, deed.name))
    return next(named, None)


def _is_attack(planner: ActivationPlanner, deed: Command) -> bool:
    option = _option(planner, deed)
    return option is not None and planner.is_attack(option)


def _why_deed(planner: ActivationPlanner, deed: Command, first: bool) -> str:
    option = _option(planner, deed)
    if option is None or option.power is None:
        return "a hidden enemy is in its Control Zone" if first else "to seek a hidden enemy"
    if first:
        return f"it is worth its cost: {summary(option.power.ability)}"
    state = planner.field.state
    whom = "" if deed.target is None else f" on {state.units[deed.target].name}"
    return f"to use {option.label}{whom}"


def _why_stay(field: Evaluation, one: Fighter, plan: ActivationPlan) -> str:
    if plan.ap and one.build.dodges and _attackers(field, one, plan.at):
        return f"keep {plan.ap} AP to dodge"
    return "nothing more is worth its AP" if plan.ap else "it has no AP left"


def _attackers(field: Evaluation, one: Fighter, at: int) -> list[Fighter]:
    return [foe for foe, _ in field.threats(one, at) if foe.ready]


def _why_move(planner: ActivationPlanner, plan: ActivationPlan) -> str:
    field, one, pull = planner.field, planner.one, planner.mover.pull
    before, after = _attackers(field, one, one.at), _attackers(field, one, plan.at)
    if left := [foe for foe in before if foe not in after]:
        return f"out of {left[0].unit.name}'s reach"
    if pull(plan.at) <= pull(one.at):
        return "a safer square to fight from" if field.stance.drive else "you lead: keep away"
    if not after:
        return "closes in, out of easy reach"
    return f"closes in, and keeps {plan.ap} AP to dodge" if plan.ap else "closes in"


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
