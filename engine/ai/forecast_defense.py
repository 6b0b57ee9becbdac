"""Answering an attack by the forecast of each whole answer, which the reaction window shows too."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.ai.effect_values import price, state_worth, worth
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.gnosis import gnosis_price
from engine.ai.outlook import Outlook
from engine.analysis.forecast import Ending, Forecast, forecast
from engine.analysis.options import Option, gnosis_for, options
from engine.analysis.reaction_plans import ReactionPlan, reaction_plans
from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.model.commands import Command
from engine.model.records import AbilityUse
from engine.model.state import State
from engine.rules.specials import own_move
from engine.rules.stats import cost_of

BRANCHES, MOST_ANSWERS, MOST_AMOUNTS = 300, 32, 4
"""Work is limited by count, so that a seed gives the same game on any machine."""
LEAST_SAVED = 0.2
"""The share of its worth that a unit keeps by surviving, however hopeless its position: the
enemy must spend another attack on it."""
STEP_COST = 0.05
"""Of equal answers, the shortest is taken."""
_IN_THE_FORECAST = ("state", "heal", "lose-life", "drain", "ap", "attack", "blast", "chain")


class ReactionCandidate(NamedTuple):
    value: float
    command: Command
    loss: float = 0.0
    """The life that the target can expect to lose."""
    ap: int = 0
    then: tuple[Command, ...] = ()
    """The answer's further steps."""


def forecast_answers(evaluation: Evaluation) -> list[ReactionCandidate]:
    """Each first step with the value of the best answer that it begins, the best first."""
    best: dict[Command, ReactionCandidate] = {}
    for candidate in whole_answers(evaluation):
        best.setdefault(candidate.command, candidate)
    return list(best.values())


def whole_answers(evaluation: Evaluation) -> list[ReactionCandidate]:
    """The best first. Steps that could be taken in several orders are given in one."""
    state = evaluation.state
    if state.activation and (active := evaluation.fighters.get(state.activation.unit)):
        # Its further blows are among the dangers that AP are kept for.
        able = active.ap >= cost_of(state, active.unit, "attack")
        active.ready = able and not state.activation.closed and active.side != evaluation.side
    outlook = Outlook(evaluation)
    found = [_candidate(evaluation, outlook, plan) for plan in _plans(evaluation)]
    return sorted(found, key=lambda answer: -answer.value)


def _plans(evaluation: Evaluation) -> list[ReactionPlan]:
    state = evaluation.state
    assert state.pending

    def with_gnosis(command: Command, option: Option) -> Command:
        helped = option.command.verb in ("dodge", "counter") or gnosis_for(state, option)
        return command._replace(options=("gnosis",)) if helped else command

    found: dict[tuple[Command, ...], ReactionPlan] = {}
    amounts = max(len(option.amounts) for option in options(state))
    for variant in range(min(amounts, MOST_AMOUNTS)):
        plans = reaction_plans(state, variant, lambda command, _: command)
        if state.seats[state.pending.seat - 1].gnosis:
            plans += reaction_plans(state, variant, with_gnosis)
        for plan in plans:
            uses = (step.power for step in plan.steps if step.power)
            if all(use.ability.automated and use.user in evaluation.fighters for use in uses):
                found.setdefault(tuple(step.command for step in plan.steps), plan)
    return sorted(found.values(), key=lambda plan: len(plan.parts))[:MOST_ANSWERS]


def _candidate(evaluation: Evaluation, outlook: Outlook, plan: ReactionPlan) -> ReactionCandidate:
    seen, before, last = evaluation.state, plan.before_last, plan.steps[-1]
    found = forecast(before, last.command, dodging=True, branches=BRANCHES)
    struck = before.attack.target
    if last.command.verb == "intercept" and last.command.target is not None:
        struck = last.command.target
    if any(_steps_out_of_reach(before, step) for step in plan.parts):
        found = _unharmed(before, last)
    changes = {n: _change(evaluation, one, before, found) for n, one in evaluation.fighters.items()}
    value = sum(changes.values())
    if outlook.trust:
        pair = before.attack.attacker, before.attack.target
        estimate = sum(changes.get(number, 0.0) for number in pair)
        value += outlook.trust * (outlook.after_exchange(found.endings, pair) - estimate)
    value += _states_gained(evaluation, found) - STEP_COST * len(plan.parts)
    unharmed = sum(
        chance for end, chance in found.endings if end.units[struck].life >= seen.units[struck].life
    )
    value += sum(_other_effects(evaluation, plan, found.hit, unharmed))
    for step in plan.parts:
        value -= price(evaluation, step.power) if step.power else 0.0
        value -= gnosis_price(evaluation) if step.command.options else 0.0
    lost = found.loss[struck] + seen.units[struck].life - before.units[struck].life
    first, *then = (step.command for step in plan.steps)
    return ReactionCandidate(value, first, lost, sum(s.cost for s in plan.parts), tuple(then))


def _steps_out_of_reach(state: State, step: Option) -> bool:
    """The forecast declines the move of such a reaction, which would end the attack."""
    use, attack = step.power, state.attack
    if use is None or use.user != attack.target or attack.mode == "ranged":
        return False
    move = own_move(use)
    return use.ability.kind == "reaction" and move is not None and move.on == "use"


def _unharmed(state: State, last: Option) -> Forecast:
    after = state.copy()
    after.units[last.power.user if last.power else state.attack.target].ap -= last.cost
    return Forecast(endings=[Ending(after, 1.0)])


def _change(evaluation: Evaluation, one: Fighter, before: State, found: Forecast) -> float:
    """What the exchange does to a unit's life and AP, in points for the deciding side."""
    sign = 1 if one.side == evaluation.side else -1
    if one.id not in (before.attack.attacker, before.attack.target):
        lost = found.loss.get(one.id, 0.0) + one.life - before.units[one.id].life
        paid = sum(chance * (one.ap - end.units[one.id].ap) for end, chance in found.endings)
        cost = evaluation.ap_worth(one, round(paid)) * evaluation.profile.thrift
        return -sign * (one.loss(lost, found.removed.get(one.id, 0.0)) + cost)
    outcomes: defaultdict[tuple[int, int], float] = defaultdict(float)
    for end, chance in found.endings:
        outcomes[end.units[one.id].life, end.units[one.id].ap] += chance
    harm = sum(chance * _harm(evaluation, one, *left) for left, chance in outcomes.items())
    return -harm if sign > 0 else harm * evaluation.profile.counters


def _harm(evaluation: Evaluation, one: Fighter, life: int, ap: int) -> float:
    """How much worse off a unit is with so much life and AP. AP are no use to one that falls."""
    if (life, ap) == (one.life, one.ap):
        return 0.0
    profile, whole = evaluation.profile, one.loss(one.life, 1)
    most = (1 - LEAST_SAVED) * whole
    at_risk = min(profile.wariness * evaluation.danger(one, one.at, one.ap)[0], most)
    if not life:
        return whole - at_risk
    wounded = one.with_life(life)
    harm = one.loss(one.life - life, 0)
    harm += profile.wariness * evaluation.danger(wounded, one.at, one.ap)[0]
    if ap > one.ap:
        harm -= (ap - one.ap) * one.per_ap
    elif ap < one.ap:  # the forecast has already taken the life that poison asks for them
        paid = evaluation.ap_worth(wounded, one.ap - ap) - evaluation.poison(wounded, one.ap - ap)
        harm += profile.thrift * paid
    # Above the limit it still rises a little, so that a doomed unit prefers the lighter wound.
    return min(harm, most + (harm - most) / 20) - at_risk


def _states_gained(evaluation: Evaluation, found: Forecast) -> float:
    value = 0.0
    for (number, name), chance in found.gains.items():
        if name in v.STATES and (one := evaluation.fighters.get(number)):
            had = one.unit.states.get(name, 0)
            level = max(
                (e.state.units[number].states.get(name, 0) for e in found.endings), default=0
            )
            gain = state_worth(evaluation, one, name, max(level, had + 1), had)
            value += chance * gain * (1 if one.side == evaluation.side else -1)
    return value


def _other_effects(
    evaluation: Evaluation, plan: ReactionPlan, hit: float, unharmed: float
) -> Iterator[float]:
    """The estimated worth of what the forecast has no figure for, such as a throw."""
    state, attack = evaluation.state, evaluation.state.attack

    def valued(use: AbilityUse, at: int, chances: dict[str, float]) -> float:
        aimed = use._replace(target=at, square=state.units[at].at, tags=attack.tags)
        return sum(
            chances[effect.on] * worth(evaluation, aimed, (effect,))
            for effect in use.ability.effects
            if effect.on in chances and _is_left_out(effect)
        )

    if attack.use:
        yield -max(valued(attack.use, attack.target, {"hit": hit, "damage": 1 - unharmed}), 0.0)
    for use in (step.power for step in plan.parts if step.power):
        chances = {"dodged": unharmed, "damaged": 1 - unharmed}
        if use.ability.kind != "counter":  # a counter's other effects go with its blow
            chances["use"] = 1.0
        helps = use.ability.kind == "reaction" and use.ability.target != "self"
        yield valued(use, attack.target if helps else attack.attacker, chances)


def _is_left_out(effect: Effect) -> bool:
    return effect.do not in _IN_THE_FORECAST and effect.lasts != "attack"
