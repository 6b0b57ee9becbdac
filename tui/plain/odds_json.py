"""What a command would cost and do, as figures. Programs rely on these keys."""

from typing import Any

from engine.analysis.consequences import CommandSummary, attack_forecast, summarize
from engine.analysis.forecast import Forecast, forecast
from engine.model.commands import ANY_TIME, Command
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import AskAction, AskIntercept, AskReaction, AskUpkeep
from engine.play import notation

_DECIMALS = 9


def odds_json(seen: State, command: Command) -> dict[str, Any]:
    """Raises Refused for a command that is not legal."""
    plan = summarize(seen, command)
    target, found, dodged = _forecasts(seen, command, plan)
    question, cost = seen.pending, plan.cost
    if command.verb == "keep" and isinstance(question, AskUpkeep):
        cost = question.cost
    return {
        "command": notation.write(seen, command),
        "cost": cost,
        "ends_at": str(plan.ends_at) if plan.ends_at else None,
        "target": target.label if target else None,
        **_figures(seen, found, target),
        "dodged": _figures(seen, dodged, target) if dodged else None,
    }


def _forecasts(
    seen: State, command: Command, plan: CommandSummary
) -> tuple[Unit | None, Forecast, Forecast | None]:
    """The unit that is struck, what comes of the command, and what comes of it against a dodge."""
    if command.verb in (*ANY_TIME, "end"):
        return None, Forecast(), None
    if plan.use and not plan.use.ability.automated:
        return None, Forecast(exact=False), None
    if isinstance(seen.pending, AskReaction | AskIntercept):
        struck = plan.actor if command.verb == "intercept" else seen.units[seen.attack.target]
        return struck, forecast(seen, command, dodging=True), None
    if plan.attack:
        odds = attack_forecast(seen, command, plan.attack)
        return seen.units[plan.attack.target], odds.taken, odds.dodged
    acts = plan.use or isinstance(seen.pending, AskAction)
    return None, forecast(seen, command) if acts else Forecast(), None


def _figures(seen: State, found: Forecast, target: Unit | None) -> dict[str, Any]:
    units = {unit.label: _unit_figures(found, unit.id) for unit in seen.units}
    struck = units[target.label] if target else {}
    return {
        "hit": _rounded(found.hit if target else 0),
        "damage": struck.get("damage", 0.0),
        "kill": struck.get("kill", 0.0),
        "exact": found.exact,
        "units": {label: figures for label, figures in units.items() if any(figures.values())},
    }


def _unit_figures(found: Forecast, unit: int) -> dict[str, Any]:
    return {
        "damage": _rounded(found.loss.get(unit, 0)),
        "kill": _rounded(found.removed.get(unit, 0)),
        "gains": {name: _rounded(p) for (whose, name), p in found.gains.items() if whose == unit},
    }


def _rounded(figure: float) -> float:
    """Without the noise of summing many branches, which could put a chance above 1."""
    return round(figure, _DECIMALS) + 0.0
