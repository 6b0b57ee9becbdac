"""Answering an attack: taking it, dodging, countering, a reaction, or stepping in."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.ai.ability_candidates import rehearsed, usable
from engine.ai.attack_candidates import exact_blow, riders
from engine.ai.attack_tables import toll
from engine.ai.effect_values import price, takes_hold, worth
from engine.ai.evaluation import Evaluation, Fighter
from engine.analysis.odds import blow_odds
from engine.analysis.options import Option, gnosis_for, is_legal, options
from engine.model.commands import PASS, Command
from engine.model.records import AbilityUse, Attack
from engine.model.state import State
from engine.model.steps import AskPlace
from engine.rules.combat import counterblow, goes_on
from engine.rules.stats import cost_of


class ReactionCandidate(NamedTuple):
    value: float
    command: Command
    loss: float = 0.0
    """The life that the target can expect to lose."""
    ap: int = 0


def gnosis_price(field: Evaluation) -> float:
    """A point is lost at the end of the turn, so it is cheap once few rolls are left to come."""
    state = field.state
    assert state.pending
    held = state.seats[state.pending.seat - 1].gnosis
    to_come = sum(one.ready and bool(field.threats(one, one.at)) for one in field.fighters.values())
    return min(0.8 * to_come / max(held, 1), 3.0) + 0.05


def reactions(field: Evaluation) -> list[ReactionCandidate]:
    """The best first."""
    state = field.state
    found: list[ReactionCandidate] = []
    for option in usable(state, options(state)):
        if not is_legal(state, option.command):
            continue
        kind = option.power.ability.kind if option.power else option.command.verb
        if option.power and option.power.user not in field.fighters:
            continue
        if kind == "reaction":
            found += _reaction(field, option)
        else:
            found += _defenses(field, option, kind)
    return sorted(found, key=lambda answer: -answer.value)


def _harm(state: State, attack: Attack, target: Fighter, field: Evaluation) -> tuple[float, float]:
    """In points and in life, with what the attack's other effects would do."""
    odds = blow_odds(state, attack)
    life = state.units[target.id].life
    lost = odds.expected(life)
    harm = target.loss(lost, odds.kills(life))
    if attack.use:
        use = attack.use._replace(target=target.id, square=target.unit.at, damage=round(lost))
        effects = [e for e in use.ability.effects if e.on in ("hit", "damage")]
        harm += odds.hit * max(worth(field, use, effects), 0.0) if effects else 0.0
    return harm, lost


def _paid(field: Evaluation, one: Fighter, ap: int) -> float:
    """AP spent now are not there for the attacker's next blow."""
    value = field.ap_worth(one, ap) * field.profile.thrift
    active = field.state.active
    if active and active.side != one.side and ap >= one.ap > 0:
        value += one.per_ap * (active.ap >= cost_of(field.state, active, "attack"))
    return value


def _defenses(field: Evaluation, option: Option, kind: str) -> Iterator[ReactionCandidate]:
    state, attack = field.state, field.state.attack
    target = field.fighters[attack.target]
    if kind == "pass":
        harm, lost = _harm(state, attack, target, field)
        yield ReactionCandidate(-harm, PASS, lost)
        return
    guard = option.power and option.power._replace(
        target=attack.attacker, square=state.units[attack.attacker].at, tags=attack.tags
    )
    attack = attack._replace(defense="dodge" if kind == "dodge" else "counter", guard=guard)
    cost = _paid(field, target, option.cost) + (price(field, guard) if guard else 0.0)
    for gnosis in (False, True) if gnosis_for(state, option) else (False,):
        tried = attack._replace(dodge_gnosis=gnosis)
        harm, lost = _harm(state, tried, target, field)
        unharmed = 1 - blow_odds(state, tried).kills(1)
        value = _reply(field, tried, guard, unharmed) - harm - cost
        command = option.command
        if gnosis:
            value, command = value - gnosis_price(field), command._replace(options=("gnosis",))
        yield ReactionCandidate(value, command, lost, option.cost)


def _reply(field: Evaluation, attack: Attack, guard: AbilityUse | None, unharmed: float) -> float:
    """What a dodge or counter brings besides safety."""
    state, value = field.state, 0.0
    attacker = field.fighters[attack.attacker]
    for effect in guard.ability.effects if guard else ():
        assert guard
        if effect.on in ("dodged", "damaged"):
            chance = unharmed if effect.on == "dodged" else 1 - unharmed
            value += chance * worth(field, guard, (effect,))
        elif effect.on == "use" and effect.lasts != "attack" and attack.defense == "dodge":
            value += worth(field, guard, (effect,))
    if attack.defense == "counter":
        blow = exact_blow(state, counterblow(attack, guard), attacker.build.dodges)
        lost, kills, dodges = toll((blow,), attacker.life, attacker.ap)
        gain = attacker.loss(lost, kills) + field.ap_worth(attacker, dodges)
        gain *= field.profile.side_effects
        value += unharmed * (gain + (riders(field, state, guard, blow, attacker) if guard else 0))
    return value


def _reaction(field: Evaluation, option: Option) -> Iterator[ReactionCandidate]:
    """The real rules try it, and the blow is weighed again, with a dodge if one is still open."""
    state, attack, use = field.state, field.state.attack, option.power
    assert use
    trial = rehearsed(state, option.command)
    if trial is None:
        return
    user, target = field.fighters[use.user], field.fighters[attack.target]
    other = state.units[attack.attacker if use.ability.target == "self" else attack.target]
    use = use._replace(target=other.id, square=other.at, tags=attack.tags)
    effects = use.ability.effects
    chance = min(takes_hold(state, e, user.unit, state.units[attack.attacker]) for e in effects)
    paid = option.cost if user is target else 0
    harm, lost = _least_harm(field, state, target, paid)
    slips_away = isinstance(trial.pending, AskPlace) and attack.mode != "ranged"
    if slips_away or not trial.attacks or not goes_on(trial, trial.attack):
        eased, lost = _paid(field, target, paid), 0.0
    else:
        eased, lost = _least_harm(field, trial, target, paid)
    gain = worth(field, use, [e for e in effects if e.lasts != "attack"]) - price(field, use)
    gain -= 0.0 if user is target else _paid(field, user, option.cost)
    yield ReactionCandidate(
        gain - chance * eased - (1 - chance) * harm - 0.05, option.command, lost, paid
    )


def _least_harm(field: Evaluation, state: State, target: Fighter, paid: int) -> tuple[float, float]:
    """For a target that has paid so many AP already, and may still dodge."""
    attack = state.attack
    harm, lost = _harm(state, attack, target, field)
    best = harm + _paid(field, target, paid), lost
    cost = paid + cost_of(state, target.unit, "dodge")
    if target.build.dodges and not attack.defense and cost <= target.ap:
        harm, lost = _harm(state, attack._replace(defense="dodge"), target, field)
        best = min(best, (harm + _paid(field, target, cost), lost))
    return best


def intercepts(field: Evaluation) -> list[ReactionCandidate]:
    """The best first."""
    state = field.state
    harm, lost = _least_harm(field, state, field.fighters[state.attack.target], 0)
    found = [ReactionCandidate(-harm, PASS, lost)]
    for one in field.fighters.values():
        if is_legal(state, command := Command("intercept", one.id)):
            trial = state.copy()
            trial.change_attack(target=one.id)
            harm, lost = _least_harm(field, trial, one, cost_of(state, one.unit, "intercept"))
            found.append(ReactionCandidate(-harm - 0.5, command, lost))
    return sorted(found, key=lambda answer: -answer.value)
