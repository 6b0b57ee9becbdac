"""Answering an attack: taking it, dodging, countering, a reaction, or stepping in.

`easy` and `normal` go by the odds of the one blow, which is quick. `hard` asks the forecast.
"""

from collections.abc import Iterator

from engine.ai.ability_candidates import tried_out, usable
from engine.ai.attack_candidates import exact_blow, side_effect_value
from engine.ai.attack_tables import expected_damage
from engine.ai.effect_values import chance_unresisted, price, worth
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.forecast_defense import ReactionCandidate, forecast_answers
from engine.ai.gnosis import gnosis_price
from engine.analysis.odds import blow_odds
from engine.analysis.options import Option, gnosis_for, is_legal, options
from engine.game import advance, begin
from engine.model.commands import PASS, Command
from engine.model.records import AbilityUse, Attack
from engine.model.state import State
from engine.model.steps import AskPlace
from engine.rules.combat import attack_continues, counterblow
from engine.rules.reactions import defense_cost
from engine.rules.stats import cost_of


def reactions(evaluation: Evaluation) -> list[ReactionCandidate]:
    """The best first."""
    if evaluation.profile.forecasts:
        return forecast_answers(evaluation)
    state = evaluation.state
    found: list[ReactionCandidate] = []
    for option in usable(state, options(state)):
        if not is_legal(state, option.command):
            continue
        kind = option.kind
        if option.power and option.power.user not in evaluation.fighters:
            continue
        if kind == "reaction":
            found += _reaction(evaluation, option)
        else:
            found += _defenses(evaluation, option, kind)
    return sorted(found, key=lambda answer: -answer.value)


def _harm(
    state: State, attack: Attack, target: Fighter, evaluation: Evaluation
) -> tuple[float, float]:
    """In points and in life, with what the attack's other effects would do."""
    odds = blow_odds(state, attack)
    life = state.units[target.id].life
    lost = odds.expected(life)
    harm = target.loss(lost, odds.kills(life))
    if attack.use:
        use = attack.use._replace(target=target.id, square=target.unit.at, damage=round(lost))
        effects = [e for e in use.ability.effects if e.on in ("hit", "damage")]
        harm += odds.hit * max(worth(evaluation, use, effects), 0.0) if effects else 0.0
    return harm, lost


def _paid(evaluation: Evaluation, fighter: Fighter, ap: int) -> float:
    """AP spent now are not there for the attacker's next blow."""
    value = evaluation.ap_worth(fighter, ap) * evaluation.profile.thrift
    active = evaluation.state.active
    if active and active.side != fighter.side and ap >= fighter.ap > 0:
        value += fighter.per_ap * (active.ap >= cost_of(evaluation.state, active, "attack"))
    return value


def _defenses(evaluation: Evaluation, option: Option, kind: str) -> Iterator[ReactionCandidate]:
    state, attack = evaluation.state, evaluation.state.attack
    target = evaluation.fighters[attack.target]
    if kind == "pass":
        harm, lost = _harm(state, attack, target, evaluation)
        yield ReactionCandidate(-harm, PASS, lost)
        return
    guard = option.power and option.power._replace(
        target=attack.attacker, square=state.units[attack.attacker].at, tags=attack.tags
    )
    attack = attack._replace(defense="dodge" if kind == "dodge" else "counter", guard=guard)
    cost = _paid(evaluation, target, option.cost) + (price(evaluation, guard) if guard else 0.0)
    for gnosis in (False, True) if gnosis_for(state, option) else (False,):
        tried = attack._replace(dodge_gnosis=gnosis)
        harm, lost = _harm(state, tried, target, evaluation)
        unharmed = 1 - blow_odds(state, tried).kills(1)
        value = _reply(evaluation, tried, guard, unharmed) - harm - cost
        command = option.command
        if gnosis:
            value, command = value - gnosis_price(evaluation), command._replace(options=("gnosis",))
        yield ReactionCandidate(value, command, lost, option.cost)


def _reply(
    evaluation: Evaluation, attack: Attack, guard: AbilityUse | None, unharmed: float
) -> float:
    """What a dodge or counter brings besides safety."""
    state, value = evaluation.state, 0.0
    attacker = evaluation.fighters[attack.attacker]
    for effect in guard.ability.effects if guard else ():
        assert guard
        if effect.on in ("dodged", "damaged"):
            chance = unharmed if effect.on == "dodged" else 1 - unharmed
            value += chance * worth(evaluation, guard, (effect,))
        elif effect.on == "use" and effect.lasts != "attack" and attack.defense == "dodge":
            value += worth(evaluation, guard, (effect,))
    if attack.defense == "counter":
        blow = exact_blow(state, counterblow(attack, guard), attacker.can_dodge(attacker.ap))
        lost, kills, dodge_ap = expected_damage((blow,), attacker.life, attacker.ap)
        gain = attacker.loss(lost, kills) + evaluation.ap_worth(attacker, dodge_ap)
        gain *= evaluation.profile.side_effects
        value += unharmed * (
            gain + (side_effect_value(evaluation, state, guard, blow, attacker) if guard else 0)
        )
    return value


def _reaction(evaluation: Evaluation, option: Option) -> Iterator[ReactionCandidate]:
    """The real rules try it, and the blow is weighed again, with a dodge if one is still open."""
    state, attack, use = evaluation.state, evaluation.state.attack, option.power
    assert use
    trial = tried_out(state, option.command)
    if trial is None:
        return
    user, target = evaluation.fighters[use.user], evaluation.fighters[attack.target]
    other = state.units[attack.attacker if use.ability.target == "self" else attack.target]
    use = use._replace(target=other.id, square=other.at, tags=attack.tags)
    effects = use.ability.effects
    chance = min(
        chance_unresisted(state, e, user.unit, state.units[attack.attacker]) for e in effects
    )
    paid = option.cost if user is target else 0
    harm, lost = _least_harm(evaluation, state, target, paid)
    slips_away = isinstance(trial.pending, AskPlace) and attack.mode != "ranged"
    if slips_away or not trial.attacks or not attack_continues(trial, trial.attack):
        eased, lost = _paid(evaluation, target, paid), 0.0
    else:
        eased, lost = _least_harm(evaluation, trial, target, paid)
    gain = worth(evaluation, use, [e for e in effects if e.lasts != "attack"]) - price(
        evaluation, use
    )
    gain -= 0.0 if user is target else _paid(evaluation, user, option.cost)
    yield ReactionCandidate(
        gain - chance * eased - (1 - chance) * harm - 0.05, option.command, lost, paid
    )


def _least_harm(
    evaluation: Evaluation, state: State, target: Fighter, paid: int
) -> tuple[float, float]:
    """For a target that has paid so many AP already, and may still dodge."""
    attack = state.attack
    harm, lost = _harm(state, attack, target, evaluation)
    best = harm + _paid(evaluation, target, paid), lost
    dodge = defense_cost(state, state.units[target.id], "dodge")
    if dodge is not None and not attack.defense and (cost := paid + dodge) <= target.ap:
        harm, lost = _harm(state, attack._replace(defense="dodge"), target, evaluation)
        best = min(best, (harm + _paid(evaluation, target, cost), lost))
    return best


def intercepts(evaluation: Evaluation) -> list[ReactionCandidate]:
    """The best first."""
    if evaluation.profile.forecasts:
        return forecast_answers(evaluation)
    state = evaluation.state
    harm, lost = _least_harm(evaluation, state, evaluation.fighters[state.attack.target], 0)
    found = [ReactionCandidate(-harm, PASS, lost)]
    for fighter in evaluation.fighters.values():
        if is_legal(state, command := Command("intercept", fighter.id)):
            advance(trial := begin(state, command))
            harm, lost = _least_harm(
                evaluation, trial, fighter, cost_of(state, fighter.unit, "intercept")
            )
            found.append(ReactionCandidate(-harm - 0.5, command, lost))
    return sorted(found, key=lambda answer: -answer.value)
