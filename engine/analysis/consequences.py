"""What a command costs, where it leads and what it exposes its unit to, as the rules find it."""

from collections import defaultdict
from typing import NamedTuple

from engine.analysis.forecast import Ending, Forecast, forecast
from engine.analysis.lookahead import changes_nothing
from engine.analysis.options import open_defenses
from engine.board.squares import Square
from engine.game import check
from engine.model.commands import Command
from engine.model.records import AbilityUse, Attack, Unit
from engine.model.state import State
from engine.model.steps import (
    AnnounceAbility,
    AskReaction,
    DeclareAttack,
    Intercept,
    MoveUnit,
    PayAp,
    PayForAction,
)
from engine.rules import routes
from engine.rules.conditions import engaged_with
from engine.rules.poison import pay
from engine.rules.stats import cost_of, stat

_AMPLE_AP = 999


class CommandSummary(NamedTuple):
    """What the rules would do with a command, read from its steps."""

    actor: Unit | None = None
    cost: int = 0
    moves: bool = False
    ends_at: Square | None = None
    attack: Attack | None = None
    use: AbilityUse | None = None


class Risks(NamedTuple):
    """What a player should know before taking an action."""

    ap_short_of_a_dodge: int | None = None
    """The AP that it most likely leaves, where their lack is what would prevent a dodge."""
    ends_actions: bool = False
    engages: tuple[Unit, ...] = ()
    poison: int = 0
    """The life that a walk or a run costs a poisoned unit."""
    countered_by: Unit | None = None
    intercepted_by: tuple[Unit, ...] = ()
    changes_nothing: bool = False


class AttackForecast(NamedTuple):
    taken: Forecast
    dodged: Forecast | None
    """None if the target cannot make a basic dodge, or if that would change nothing."""
    lacks_dodge_ap: bool


class ReactionOutcome(NamedTuple):
    """What comes of an answer to an attack. All but `dealt` is about the unit that is struck."""

    hit: float
    damage: float
    dies: float
    ap_left: int
    dealt: float
    """The life that the attacker can expect to lose."""


def summarize(seen: State, command: Command) -> CommandSummary:
    """Raises Refused for a command that is not legal."""
    found = CommandSummary(seen.active)
    for step in check(seen, command):
        match step:
            case PayForAction():
                found = found._replace(cost=step.cost, moves=step.counts_as == "moving")
            case AnnounceAbility():
                found = found._replace(use=step.use, actor=seen.units[step.use.user])
            case DeclareAttack():
                attack = step.attack  # one made by hand, or for free, may have no active unit
                actor = found.actor or seen.units[attack.attacker]
                found = found._replace(actor=actor, attack=attack, ends_at=attack.charge_to)
            case PayAp():
                found = found._replace(actor=seen.units[step.unit], cost=step.amount)
            case Intercept():
                actor = seen.units[step.unit]
                found = found._replace(actor=actor, cost=step.amount, ends_at=step.square)
            case MoveUnit():
                found = found._replace(ends_at=step.square)
    return found


def walk_length(seen: State, unit: Unit, to: Square) -> float:
    """In inches, for a walk that is legal."""
    return routes.walk_length(seen, unit, to, stat(seen, unit, "walk"))


def attack_forecast(seen: State, command: Command, attack: Attack) -> AttackForecast:
    """For a legal command, and the attack in its summary."""
    taken, target = forecast(seen, command), seen.units[attack.target]
    dodged = forecast(seen, command, dodging=True) if "basic dodge" in taken.defenses else None
    lacks_ap = not taken.defenses and target.ap < cost_of(seen, target, "dodge")
    return AttackForecast(taken, None if dodged == taken else dodged, lacks_ap)


def reaction_outcome(seen: State, command: Command) -> ReactionOutcome:
    """For a legal answer to the attack under way, against an attacker that dodges if it can."""
    summary, found = summarize(seen, command), forecast(seen, command, dodging=True)
    struck = seen.units[seen.attack.target]
    takes_part = summary.cost or summary.use or summary.ends_at
    payer = summary.actor if summary.actor and takes_part else struck
    if command.verb == "intercept":
        struck = payer
    loss, dealt = found.loss[struck.id], found.loss[seen.attack.attacker]
    ap_left = payer.ap - summary.cost
    return ReactionOutcome(found.hit, loss, found.removed[struck.id], ap_left, dealt)


def risks(seen: State, command: Command, summary: CommandSummary, found: Forecast) -> Risks:
    """For a legal action, with its summary and its forecast against no dodge."""
    assert summary.actor
    result = Risks(
        intercepted_by=tuple(seen.units[number] for number in sorted(found.interceptors)),
        changes_nothing=not summary.attack and changes_nothing(seen, command),
    )
    if summary.attack and "counter" in found.defenses:
        result = result._replace(countered_by=seen.units[summary.attack.target])
    travels = command.verb in ("walk", "run")
    if travels:
        pay(payer := summary.actor.copy(), summary.cost)
        result = result._replace(poison=payer.poison_due - summary.actor.poison_due)
    after = _likeliest(found.endings, summary.actor.id)
    if after is None:
        return result
    unit = after.units[summary.actor.id]
    if summary.cost and not _could_dodge(after, unit, unit.ap):
        short = _could_dodge(after, unit, _AMPLE_AP)
        result = result._replace(ap_short_of_a_dodge=unit.ap if short else None)
    engaged = sorted(enemy.id for enemy in engaged_with(after, unit)) if travels else []
    return result._replace(
        ends_actions=bool(summary.moves and after.activation and after.activation.closed),
        engages=tuple(seen.units[number] for number in engaged),
    )


def _likeliest(endings: list[Ending], number: int) -> State | None:
    """Of the endings in which a unit plays on, one that leaves it its most likely AP."""
    by_ap: defaultdict[int, list[Ending]] = defaultdict(list)
    for ending in endings:
        if (unit := ending.state.units[number]).at and not ending.state.over:
            by_ap[unit.ap].append(ending)
    alike = max(by_ap.values(), key=lambda group: sum(e.chance for e in group), default=None)
    return max(alike, key=lambda ending: ending.chance).state if alike else None


def _could_dodge(state: State, unit: Unit, ap: int) -> bool:
    """Whether the rules would let it dodge an enemy's attack, were it to hold so many AP."""
    trial = state.copy()
    trial.units[unit.id].ap = ap
    enemy = next(other for other in state.units if other.side != unit.side)
    trial.attacks, trial.stack = (Attack(enemy.id, unit.id, "melee"),), [AskReaction(unit.seat)]
    return "dodge" in open_defenses(trial)
