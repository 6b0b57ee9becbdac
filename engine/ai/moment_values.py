"""What it is worth, in points, to step into a roll, a loss of life or a removal."""

from collections.abc import Callable
from statistics import fmean

from engine.ai.evaluation import Evaluation, Fighter
from engine.analysis.odds import blow_odds
from engine.cards.abilities import Effect
from engine.effects import rolls
from engine.effects.protection import loss_due
from engine.model.proposals import RemoveUnit
from engine.model.records import AbilityUse
from engine.rules.interrupts import innermost
from engine.rules.stats import amount_of

Value = Callable[[Evaluation, Effect, AbilityUse, Fighter], float]
STAYING_ALIVE = 0.6
"""The share of a removal's cost that is saved by staying with little life."""


def _harm(one: Fighter, amount: int) -> float:
    return one.loss(min(amount, one.life), amount >= one.life)


def _prevent(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    loss = loss_due(evaluation.state)
    if loss is None or loss.unit != one.id:
        return 0.0
    left = max(loss.amount - amount_of(evaluation.state, effect, use), 0)
    return _harm(one, loss.amount) - _harm(one, left)


def _redirect(evaluation: Evaluation, _effect: Effect, _use: AbilityUse, one: Fighter) -> float:
    loss = loss_due(evaluation.state)
    spared = evaluation.fighters.get(loss.unit) if loss else None
    if loss is None or spared is None or spared is one:
        return 0.0
    relief = _harm(spared, loss.amount) * (1 if spared.side == one.side else -1)
    return relief - _harm(one, loss.amount)


def _foil(evaluation: Evaluation, _effect: Effect, _use: AbilityUse, one: Fighter) -> float:
    state = evaluation.state
    target = evaluation.fighters.get(state.attack.target) if state.attacks else None
    if target is None or state.attack.attacker != one.id:
        return 0.0
    odds = blow_odds(state, state.attack)
    return -target.loss(odds.expected(target.life), odds.kills(target.life))


def _survive(evaluation: Evaluation, effect: Effect, _use: AbilityUse, one: Fighter) -> float:
    removal = innermost(evaluation.state, RemoveUnit)
    if removal is None or removal.unit != one.id:
        return 0.0
    return STAYING_ALIVE * one.loss(effect.base_amount, 1)


def _revive(evaluation: Evaluation, _effect: Effect, use: AbilityUse, _: Fighter) -> float:
    fallen = None if use.target is None else evaluation.state.units[use.target]
    return STAYING_ALIVE * fallen.character.level if fallen else 0.0


def _in_life(gain: Callable[[Evaluation, Effect, Fighter], float]) -> Value:
    """For a gain that the rules measure in life."""
    return lambda evaluation, effect, _, one: one.per_life * gain(evaluation, effect, one)


VALUES: dict[str, Value] = {
    "prevent": _prevent,
    "redirect": _redirect,
    "foil": _foil,
    "survive": _survive,
    "revive": _revive,
    "remove": lambda _evaluation, _effect, _use, one: -_harm(one, one.life),
    "reroll": _in_life(lambda seen, _, one: fmean(rolls.reroll_gains(seen.state, one.unit))),
    "raise-die": _in_life(lambda seen, effect, one: rolls.raise_gain(seen.state, effect, one.unit)),
    "set-die": _in_life(
        lambda seen, effect, one: fmean(rolls.set_die_gains(seen.state, effect, one.unit))
    ),
    "late-dodge": _in_life(lambda seen, _, one: rolls.late_dodge_gain(seen.state, one.unit)),
}
