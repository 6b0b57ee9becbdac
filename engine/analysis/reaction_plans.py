"""Whole answers to an attack: an intercept, a dodge and other reactions, taken together."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from engine.analysis.consequences import summarize
from engine.analysis.forecast import forecast
from engine.analysis.lookahead import position_after
from engine.analysis.options import Option, commands, is_legal, options
from engine.model.commands import PASS, Command
from engine.model.events import Event
from engine.model.state import State
from engine.model.steps import AskIntercept, AskReaction
from engine.rules.ability_costs import is_face_down
from engine.rules.intercept import intercept_squares

MOST_COMBINATIONS = 40
"""Of those that follow one first choice."""
_BRANCHES = 600
AddGnosis = Callable[[Command, Option], Command]


class ReactionPlan(NamedTuple):
    steps: tuple[Option, ...]
    """Each with its whole command. A pass comes only first, or alone."""
    before_last: State
    """The position in which the last is taken."""

    @property
    def parts(self) -> tuple[Option, ...]:
        return tuple(step for step in self.steps if step.command != PASS)


class PlanOutcome(NamedTuple):
    """All but the last two are about the unit that is struck."""

    struck: int
    hit: float
    damage: float
    dies: float
    ap_left: int
    suffers: dict[str, float]
    """The chance of each state and other side effect."""
    dealt: float
    """The life that the attacker can expect to lose."""
    friends_lose: float


def reaction_plans(seen: State, variant: int, with_gnosis: AddGnosis) -> list[ReactionPlan]:
    """The legal answers at an intercept or reaction prompt.

    `variant` steps through the squares to intercept at and the amounts to spend.
    """
    if not isinstance(seen.pending, AskIntercept):
        return [ReactionPlan((_passing(seen),), seen), *_reactions(seen, (), variant, with_gnosis)]
    found = []
    for first in (_passing(seen), *_intercepts(seen, variant)):
        found.append(ReactionPlan((first,), seen))
        if after := still_asked(seen, first.command):
            found += _reactions(after, (first,), variant, with_gnosis)
    return found


def is_same_attack(before: State, after: State, events: Sequence[Event]) -> bool:
    """Whether the seat that has just answered is asked for more reactions to that attack."""
    asked, was = after.pending, before.pending
    same = isinstance(asked, AskReaction) and was is not None and asked.seat == was.seat
    new = any(event.kind == "declare" for event in events)
    return same and not new and len(after.attacks) == len(before.attacks)


def still_asked(seen: State, command: Command) -> State | None:
    """The position after one step of an answer, if another may follow it."""
    after = position_after(seen, command)
    return after if after and is_same_attack(seen, after, after.events) else None


def _passing(seen: State) -> Option:
    return next(option for option in options(seen) if option.command == PASS)


def _intercepts(seen: State, variant: int) -> Iterator[Option]:
    for option in options(seen):
        for command in commands(seen, option) if option.command.verb == "intercept" else ():
            unit = seen.units[command.target or 0]
            squares = intercept_squares(seen, unit.seat, unit)
            at = squares[variant % len(squares)]
            yield Option(command._replace(square=at), f"{unit.name} intercepts", option.cost)


def _reactions(
    seen: State, taken: tuple[Option, ...], variant: int, with_gnosis: AddGnosis
) -> list[ReactionPlan]:
    def order(option: Option) -> tuple[bool, bool]:
        """The prompt stays open only for public reactions, so face-down cards go first."""
        secret = bool(option.power and is_face_down(seen, option.power))
        return still_asked(seen, option.command) is None, not secret

    menu = [_completed(seen, o, variant, with_gnosis) for o in options(seen) if o.command != PASS]
    legal = [option for option in menu if is_legal(seen, option.command)]
    alone = [ReactionPlan((*taken, option), seen) for option in legal]
    together = _combinations(seen, taken, sorted(legal, key=order))
    several = (plan for plan in together if len(plan.steps) > len(taken) + 1)
    return [*alone, *islice(several, MOST_COMBINATIONS)]


def _completed(seen: State, option: Option, variant: int, with_gnosis: AddGnosis) -> Option:
    plain = option.command._replace(amount=option.amounts[variant % len(option.amounts)])
    command = with_gnosis(plain, option)
    return option._replace(command=command if is_legal(seen, command) else plain)


def _combinations(
    seen: State, taken: tuple[Option, ...], menu: list[Option]
) -> Iterator[ReactionPlan]:
    for place, option in enumerate(menu):
        if is_legal(seen, option.command):
            yield ReactionPlan((*taken, option), seen)
            if menu[place + 1 :] and (after := still_asked(seen, option.command)):
                yield from _combinations(after, (*taken, option), menu[place + 1 :])


def plan_outcome(seen: State, plan: ReactionPlan) -> PlanOutcome:
    """Against an attacker that dodges a counterattack if it can."""
    state, last = plan.before_last, plan.steps[-1].command
    found, summary = forecast(state, last, dodging=True, branches=_BRANCHES), summarize(state, last)
    struck = state.units[state.attack.target]
    if last.verb == "intercept" and summary.actor:
        struck = summary.actor

    def loss(number: int) -> float:
        return found.loss[number] + seen.units[number].life - state.units[number].life

    suffers = {name: p for (unit, name), p in found.gains.items() if unit == struck.id}
    own = {part.label for part in plan.parts}
    suffers |= {
        name: chance
        for (unit, name), chance in found.side_effects.items()
        if unit == struck.id and name not in own
    }
    friends = (u.id for u in seen.units if u.side == struck.side and u.id != struck.id)
    return PlanOutcome(
        struck.id, found.hit, loss(struck.id), found.removed[struck.id],
        struck.ap - summary.cost * (summary.actor is struck), suffers,
        loss(seen.attack.attacker), sum(map(loss, friends)),
    )  # fmt: skip
