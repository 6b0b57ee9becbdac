"""What a command would do, in plain sentences: its odds, its cost and what to beware of."""

from typing import NamedTuple

from engine.analysis.consequences import (
    AttackForecast,
    CommandSummary,
    ReactionOutcome,
    Risks,
    attack_forecast,
    reaction_outcome,
    risks,
    summarize,
    walk_length,
)
from engine.analysis.forecast import Forecast, forecast
from engine.cards.text import rules_text
from engine.errors import Refused
from engine.model.arrival_steps import AskSquare
from engine.model.commands import Command
from engine.model.records import AbilityUse, Attack, Unit
from engine.model.state import State
from engine.model.steps import AskIntercept, AskReaction, AskUpkeep
from engine.play import notation
from engine.rules import attack_totals
from engine.rules.square_choices import SQUARE_RULES
from engine.rules.stats import BASIC_COSTS, arithmetic
from engine.text import inches, listed, percent
from tui.render.objective_previews import objective_notes

_ANSWERS = ("pass", "dodge", "counter", "intercept", "use", "play")
_CERTAIN = 1 - 1e-9
_PLAIN_VERBS = (*BASIC_COSTS, "activate", "deploy", "end", "claim", "lift")


class Preview(NamedTuple):
    headline: str
    odds: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    detail: str = ""
    """The sums or the rules text behind it, for where there is room."""
    legal: bool = True


def preview_lines(view: State, command: Command) -> list[str]:
    """For any command. One that would be refused gets the reason."""
    found = preview(view, command)
    warnings = [f"Warning: {warning}." for warning in found.warnings]
    return [line for line in (found.headline, *found.odds, found.detail, *warnings) if line]


def preview(view: State, command: Command) -> Preview:
    try:
        plan = summarize(view, command)
    except Refused as refusal:
        return Preview(f"Cannot {_attempt(command)}: {refusal}.", legal=False)
    found = _legal_preview(view, command, plan)
    return found._replace(odds=(*objective_notes(view, command, plan.attack), *found.odds))


def _legal_preview(view: State, command: Command, plan: CommandSummary) -> Preview:
    title = _title(view, command, plan.use)
    text = rules_text(plan.use.ability) if plan.use else ""
    if plan.use and not plan.use.ability.automated:
        return Preview(f"{title} ({plan.cost} AP), to be applied by hand.", detail=text)
    if isinstance(view.pending, AskReaction | AskIntercept) and command.verb in _ANSWERS:
        return Preview(f"{title}: {_answer_words(reaction_outcome(view, command))}.", detail=text)
    if plan.attack:
        odds = attack_forecast(view, command, plan.attack)
        warnings = _warnings(risks(view, command, plan, odds.taken))
        return _attack(view, command, plan, title, odds)._replace(warnings=warnings)
    if command.verb not in ("walk", "run", "seek", "escape", "use", "play", "claim", "lift"):
        return Preview(f"{title}.")
    found = forecast(view, command)
    warnings = _warnings(risks(view, command, plan, found))
    if command.verb in ("walk", "run"):
        return Preview(_move(view, command, plan), warnings=warnings)
    effects = plan.use.ability.effects if plan.use else ()
    undecided = any(effect.do == "choose" for effect in effects)
    results = [] if undecided else _results(view, found, None)
    nothing = ": nobody hidden is in its Control Zone" if command.verb == "seek" else ""
    outcome = f": {', '.join(results)}" if results else nothing
    return Preview(f"{title} ({plan.cost} AP){outcome}.", (), warnings, text)


def _answer_words(found: ReactionOutcome) -> str:
    words = f"hit {percent(found.hit)}, about {found.damage:.1f} damage, dies {percent(found.dies)}"
    back = f", deals about {found.dealt:.1f}" if found.dealt > 0 else ""
    return f"{words}{back}, {found.ap_left} AP left"


def attack_sums(view: State, attack: Attack) -> str:
    """As in "5 + 2 charge + best of 2 dice against 9"."""
    aim, _, defense, _ = attack_totals.attack_figures(view, attack)
    count = attack_totals.attack_dice(view, attack)
    rolled = arithmetic(aim.base, aim.changes, "die" if count == 1 else f"best of {count} dice")
    total = rolled if attack.total is None else attack.total
    return f"Attack {total} against Defense {arithmetic(defense.base, defense.changes)}"


def _attempt(command: Command) -> str:
    if command.verb in ("use", "play"):
        return f"{command.verb} {command.name.replace('-', ' ').title()}"
    return command.verb if command.verb in _PLAIN_VERBS else "do that"


def _title(view: State, command: Command, use: AbilityUse | None) -> str:
    verb, question = command.verb, view.pending
    target = "" if command.target is None else view.units[command.target].name
    if verb in ("use", "play"):
        name = use.ability.name if use else command.name.replace("-", " ").title()
        words = (
            name + f" on {target}" * bool(target) + f" at {command.square}" * bool(command.square)
        )
        if use and use.ability.spend:
            what = use.ability.spend.what
            words += f", spending {use.spent} {'more AP' if what == 'ap' else what}"
    elif verb == "place" and isinstance(question, AskSquare):
        words = f"{SQUARE_RULES[question.purpose].label} at {command.square}"
    elif verb in ("walk", "run", "place") and not target:
        words = f"{'Move' if verb == 'place' else verb.title()} to {command.square}"
    elif verb in ("claim", "lift"):
        words = f"{verb.title()} the {'flag' if verb == 'claim' else 'relic'} at {command.square}"
    elif verb in ("activate", "attack", "charge", "infiltrate"):
        words = f"{verb.title()} {target}"
    elif verb in ("deploy", "intercept") and target:
        joint = " with" if verb == "intercept" else ""
        words = f"{verb.title()}{joint} {target}" + f" at {command.square}" * bool(command.square)
    elif verb == "end" and view.active:
        words = f"End {view.active.name}'s activation, keeping {view.active.ap} AP"
    elif verb == "keep" and isinstance(question, AskUpkeep):
        words = f"Keep up {question.name} for {question.cost} AP"
    else:
        return notation.write(view, command).capitalize()
    return words + " with Gnosis" * bool(command.options)


def _move(view: State, command: Command, plan: CommandSummary) -> str:
    assert plan.actor and command.square
    if command.verb == "run":
        short = f", stopped short of {command.square}" if plan.ends_at != command.square else ""
        return f"Run to {plan.ends_at}{short}: {plan.cost} AP."
    length = walk_length(view, plan.actor, command.square)
    cost = f"{plan.cost} AP" if plan.cost else "free"
    return f"Walk to {command.square}: {cost}, a path of {inches(length)}."


def _attack(
    view: State, command: Command, plan: CommandSummary, title: str, found: AttackForecast
) -> Preview:
    assert plan.attack
    target, taking, dodging = view.units[plan.attack.target], found.taken, found.dodged
    odds = [f"If it dodges: {_blow(dodging, target)}."] if dodging else []
    odds += ["It has no AP to dodge."] * found.lacks_dodge_ap
    effects = plan.use.ability.effects if plan.use else ()
    if any(effect.do == "attack" and effect.to == "target" for effect in effects):
        odds.append("The chance to hit is the first blow's; the rest count every blow.")
    odds += ["These odds are estimates."] * (not (taking.exact and (dodging or taking).exact))
    if results := _results(view, taking, target):
        odds.append(f"Also: {', '.join(results)}.")
    where = f" from {plan.ends_at}" if plan.ends_at and not (plan.use and command.square) else ""
    text = f"{rules_text(plan.use.ability)} " if plan.use else ""
    headline = f"{title}{where} ({plan.cost} AP): {_blow(taking, target)}."
    return Preview(headline, tuple(odds), detail=f"{text}{attack_sums(view, plan.attack)}.")


def _blow(found: Forecast, target: Unit) -> str:
    kills = found.removed.get(target.id, 0)
    words = f"hits {percent(found.hit)}, about {found.loss.get(target.id, 0):.1f} damage"
    return f"{words}, kills {percent(kills)}" if kills else words


def _results(view: State, found: Forecast, target: Unit | None) -> list[str]:
    """All but the damage to the target."""

    def called(number: int) -> str:
        return "it" if target and number == target.id else view.units[number].name

    results = []
    for number, loss in found.loss.items():
        unit, dies = view.units[number], found.removed.get(number, 0)
        if unit is not target and abs(loss) >= 0.05:
            about = "about " * (abs(loss - round(loss)) > 1e-9)
            change = f"{'loses' if loss > 0 else 'regains'} {about}{round(abs(loss), 1):g} life"
            results.append(f"{unit.name} {change}" + f" (dies {percent(dies)})" * bool(dies))
    for (number, name), chance in found.gains.items():
        verbs = {"escaped": "escapes", "hidden": "hides", "revealed": "is revealed"}
        odds = f" {percent(chance)}" if chance < _CERTAIN else ""
        results.append(f"{called(number)} {verbs.get(name, f'gets {name}')}{odds}")
    for number, chance in found.resisted.items():
        if not any(unit == number for unit, _ in found.gains):
            results.append(f"{called(number)} resists {percent(min(chance, 1))}")
    return results


def _warnings(risk: Risks) -> tuple[str, ...]:
    found = ["it would change nothing"] * risk.changes_nothing
    if risk.intercepted_by:
        found.append(f"{listed((unit.name for unit in risk.intercepted_by), 'or')} may intercept")
    if risk.ap_short_of_a_dodge is not None:
        found.append(f"leaves {risk.ap_short_of_a_dodge} AP: cannot dodge")
    if risk.ends_actions:
        found.append("no action after this move")
    if risk.engages:
        found.append(f"engages {listed(enemy.name for enemy in risk.engages)}")
    if risk.poison:
        found.append(f"poison takes {risk.poison} life")
    if risk.countered_by:
        found.append(f"{risk.countered_by.name} has the AP to counter")
    return tuple(found)
