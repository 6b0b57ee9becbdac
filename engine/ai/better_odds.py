"""The moves whose odds on the screen look better than a hinted one's, and what is against them."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.ai.evaluation import Evaluation
from engine.ai.plans import ActivationPlan
from engine.ai.profiles import PROFILES
from engine.analysis.consequences import CommandSummary, reaction_outcome, summarize
from engine.analysis.forecast import forecast
from engine.analysis.lookahead import position_after
from engine.analysis.mission_words import unit_roles
from engine.analysis.options import commands, is_legal, legal_commands, options
from engine.analysis.reaction_plans import is_same_attack
from engine.cards.summaries import effects_summary
from engine.model.commands import END, PASS, Command
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.activation import is_ready
from engine.rules.stats import cost_of
from engine.text import listed, percent

CLEAR_DAMAGE, CLEAR_CHANCE = 0.5, 0.05
"""Smaller differences in damage, and in the chance of a removal, need no explaining."""
MOST_ATTACKS = 40
_NOT_ATTACKS = ("walk", "run", "end", "seek", "escape")


class MoveOdds(NamedTuple):
    """A command with the figures that the screen gives for it."""

    command: Command
    summary: CommandSummary
    struck: Unit | None = None
    damage: float = 0.0
    removal: float = 0.0
    attacker_loses: float = 0.0
    """The life that the attack's own side can expect to lose by it."""

    @property
    def name(self) -> str:
        if self.summary.use:
            return self.summary.use.ability.name
        return "taking it" if self.command == PASS else self.command.verb

    @property
    def harm(self) -> float:
        """In clear differences."""
        return self.damage / CLEAR_DAMAGE + self.removal / CLEAR_CHANCE

    def harms_more_than(self, other: "MoveOdds") -> bool:
        """Clearly more by one figure, and no less by the other."""
        damage, removal = self.damage - other.damage, self.removal - other.removal
        clearly = damage >= CLEAR_DAMAGE or removal >= CLEAR_CHANCE
        return clearly and min(damage, removal) > -1e-9

    def words(self, removes: str) -> str:
        removal = f", {removes} {percent(self.removal)}" * (self.removal > 0)
        return f"about {self.damage:.1f} damage{removal}"


def answer_odds(seen: State, command: Command) -> MoveOdds:
    """For an answer to the attack under way."""
    summary, found = summarize(seen, command), reaction_outcome(seen, command)
    struck = summary.actor if command.verb == "intercept" else seen.units[seen.attack.target]
    return MoveOdds(command, summary, struck, found.damage, found.dies, found.dealt)


def action_odds(seen: State, command: Command) -> MoveOdds:
    """Against a target that dodges if it can. Only an attack has figures."""
    summary = summarize(seen, command)
    if summary.attack is None:
        return MoveOdds(command, summary)
    found, target = forecast(seen, command, dodging=True), seen.units[summary.attack.target]
    side = seen.units[summary.attack.attacker].side
    own = sum(found.loss[unit.id] for unit in seen.units if unit.side == side)
    return MoveOdds(command, summary, target, found.loss[target.id], found.removed[target.id], own)


def safest_answer(seen: State, hinted: MoveOdds) -> MoveOdds | None:
    """Of those that are clearly safer than the hinted one."""
    others = {command._replace(square=None): command for command in legal_commands(seen)[::-1]}
    odds = (answer_odds(seen, c) for c in others.values() if _is_automated(seen, c))
    safer = [other for other in odds if hinted.harms_more_than(other)]
    return min(safer, key=lambda other: (other.harm, other.summary.cost), default=None)


def strongest_attack(seen: State, hinted: MoveOdds) -> MoveOdds | None:
    """Of those on an enemy that clearly do more than the hinted command."""
    odds = (action_odds(seen, command) for command in list(_attacks(seen))[:MOST_ATTACKS])
    stronger = [other for other in odds if other.harms_more_than(hinted)]
    return max(stronger, key=lambda other: (other.harm, -other.summary.cost), default=None)


def _is_automated(seen: State, command: Command) -> bool:
    use = summarize(seen, command).use
    return use is None or use.ability.automated


def _attacks(seen: State) -> Iterator[Command]:
    for option in options(seen):
        if option.aim != "unit" or option.command.verb in _NOT_ATTACKS:
            continue
        for command in commands(seen, option):
            attack = summarize(seen, command).attack
            if attack and seen.units[attack.target].side != seen.units[attack.attacker].side:
                yield from [command] * _is_automated(seen, command)


def against_answer(seen: State, hinted: MoveOdds, safer: MoveOdds) -> str | None:
    """Why the safer answer is passed over; None if nothing on the table says why."""
    payer, extra = safer.summary.actor, safer.summary.cost - hinted.summary.cost
    if safer.command.verb == "intercept" and payer:
        return f"puts {payer.name} in the way for {safer.summary.cost} AP"
    if hinted.command.verb == "intercept":
        return f"leaves the blow to {seen.units[seen.attack.target].name}"
    after = position_after(seen, hinted.command)
    asked_again = after is not None and is_same_attack(seen, after, after.events)
    if after and asked_again and is_legal(after, safer.command):
        both = answer_odds(after, safer.command).words("dies")
        return f"can follow this, and the two leave {both}"
    if hinted.attacker_loses >= safer.attacker_loses + 0.05:
        return f"this deals about {hinted.attacker_loses:.1f} back"
    if spent := _uses_up(seen, safer):
        return spent
    if extra > 0 and payer and (need := _need_for_ap(seen, payer)):
        return f"costs {extra} {'more ' * bool(hinted.summary.cost)}AP, wanted {need}"
    return "another reaction can follow this one" if asked_again else _other_effects(hinted)


def _need_for_ap(seen: State, unit: Unit) -> str | None:
    if unit is seen.active or is_ready(unit):
        return "for its own activation"
    evaluation = Evaluation(seen, unit.side, PROFILES["hard"])
    fighter = evaluation.fighters.get(unit.id)
    near = [foe.unit for foe, _ in evaluation.threats(fighter, fighter.at)] if fighter else []
    foes = (foe for foe in near if foe is seen.active or is_ready(foe))
    if any(foe.ap >= cost_of(seen, foe, "attack") for foe in foes):
        return "for a later blow"
    return "next turn" if seen.turn < seen.setup.turns else None


def against_attack(
    evaluation: Evaluation, plan: ActivationPlan, hinted: MoveOdds, stronger: MoveOdds
) -> str | None:
    """Why the stronger attack is passed over for the plan that the hinted command begins."""
    seen, actor = evaluation.state, stronger.summary.actor
    assert actor and stronger.struck
    aim = seen.units[plan.struck.target] if plan.blows else hinted.struck
    if stronger.attacker_loses >= hinted.attacker_loses + CLEAR_DAMAGE:
        return f"costs your side about {stronger.attacker_loses:.1f} life"
    if spent := _uses_up(seen, stronger):
        return spent
    if aim and aim.id != stronger.struck.id and (why := _better_target(seen, aim, stronger.struck)):
        return why
    if hinted.struck and (effects := _other_effects(hinted)):
        return effects
    fighter, left = evaluation.fighters[actor.id], actor.ap - stronger.summary.cost
    if len(plan.blows) > 1 and stronger.summary.cost > hinted.summary.cost:
        return "this way leaves AP for more blows"
    if not (hinted.struck or hinted.summary.moves or hinted.command == END):
        if plan.blows:
            return "an attack follows this"
        if _escapes(hinted):
            return "stays in the fight"
        if hinted.summary.cost <= left:
            return "there are AP for this first"
    ends_at = stronger.summary.ends_at
    at = evaluation.terrain.number(ends_at) if ends_at else fighter.at
    foes = [foe for foe, _ in evaluation.threats(fighter, at) if foe.ready]
    if foes and fighter.can_dodge(plan.ap) and not fighter.can_dodge(left):
        return "leaves no AP to dodge"
    safe_from = {foe.id for foe in foes} - {f.id for f, _ in evaluation.threats(fighter, plan.at)}
    if safe_from:
        return f"ends in reach of {listed(seen.units[n].name for n in sorted(safe_from)[:2])}"
    if plan.ap > left and (foes or evaluation.turns_left):
        return f"spends {plan.ap - left} AP, wanted {'to dodge' if foes else 'next turn'}"
    if hinted.struck and len(plan.blows) > 1 and fighter.ap - hinted.summary.cost > 0:
        return "this blow is the better one to start with"
    if hinted.command != END and not hinted.struck and plan.at != at:
        return f"would not end at {evaluation.terrain.square(plan.at)}"
    return "leaves too few AP for this" if hinted.summary.cost > left and not aim else None


def _escapes(odds: MoveOdds) -> bool:
    effects = odds.summary.use.ability.effects if odds.summary.use else ()
    return odds.command.verb == "escape" or any(effect.do == "escape" for effect in effects)


def _better_target(seen: State, aim: Unit, other: Unit) -> str | None:
    if unit_roles(seen, aim) and not unit_roles(seen, other):
        return f"{aim.name} matters to the mission"
    if aim.character.level > other.character.level:
        return f"{aim.name} is level {aim.character.level} to its {other.character.level}"
    if aim.life < other.life:
        return f"{aim.name} is down to {aim.life} life"
    if is_ready(aim) and not is_ready(other):
        return f"{aim.name} has yet to act"
    if aim.character.life < other.character.life:
        return f"a wound counts for more on {aim.name}"
    return f"this makes {aim.name} spend AP or be hit" if aim.ap > other.ap else None


def _uses_up(seen: State, odds: MoveOdds) -> str | None:
    if (use := odds.summary.use) is None:
        return None
    card = None if use.card is None else seen.cards[use.card].card
    if use.ability.per_game or (card and card.discard):
        return "can be kept for later"
    spend = use.ability.spend
    return f"spends {use.spent} {spend.what}" if spend and spend.what != "ap" else None


def _other_effects(odds: MoveOdds) -> str | None:
    use = odds.summary.use
    others = [e for e in use.ability.effects if e.lasts != "attack"] if use else []
    return f"this one adds: {effects_summary(use.ability)}" if use and others else None
