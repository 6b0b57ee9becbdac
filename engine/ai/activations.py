"""Which unit to activate, and what it does."""

from collections.abc import Callable
from random import Random

from engine.ai.defense import gnosis_price
from engine.ai.field import Field
from engine.ai.plans import Plan, Planner
from engine.ai.temper import Temper
from engine.commands import END, Command
from engine.game import check
from engine.odds import blow_odds
from engine.options import fallback, is_legal
from engine.pieces import Activation, Unit
from engine.rules.activation import activation_of, is_ready
from engine.state import State
from engine.steps import AskAction, Declare

Clock = Callable[[], bool]
WORTH_HURRYING = 2.0
"""A plan that gains less than this can wait until the enemy has shown its hand."""


def activated(state: State, unit: Unit) -> State:
    trial = state.copy()
    trial.activation = Activation(unit.id)
    trial.stack[-1] = AskAction(unit.seat, unit.id)
    return trial


def choose_unit(state: State, seat: int, temper: Temper, rng: Random, late: Clock) -> Unit:
    ready = [unit for unit in state.units if unit.seat == seat and is_ready(unit)]
    if len(ready) == 1 or not temper.plans_order:
        return rng.choice(ready)
    merits = []
    for unit in ready:
        planner = Planner(Field(activated(state, unit), unit.side, temper))
        merits.append(_urgency(planner))
        if late():
            break
    return ready[merits.index(max(merits))]


def _urgency(planner: Planner) -> float:
    """A good attack goes first. Failing one, the unit that gives least away does."""
    best = planner.plans()[0]
    gain = best.value - planner.stay().value
    if best.deed and gain > WORTH_HURRYING:
        return gain
    field, one = planner.field, planner.one
    return -field.danger(one, best.at, best.ap)[0] - one.level / 100


def choose_plan(state: State, temper: Temper, rng: Random, late: Clock) -> tuple[Plan, Field]:
    unit = state.units[activation_of(state).unit]
    planner = Planner(Field(state, unit.side, temper))
    plans = planner.plans()
    if temper.whim:
        plans = plans[:8]
        plans.sort(
            key=lambda plan: -plan.value - rng.random() * temper.whim * (plan.command != END)
        )
    for plan in plans:
        if is_legal(state, plan.command):
            return plan._replace(command=_with_gnosis(planner.field, plan.command)), planner.field
    return planner.stay()._replace(command=fallback(state)), planner.field


def _with_gnosis(field: Field, command: Command) -> Command:
    state = field.state
    helped = command._replace(options=("gnosis",))
    assert state.pending
    if not state.seats[state.pending.seat - 1].gnosis or not is_legal(state, helped):
        return command
    gain = 1.5  # for an escape or a seek
    for step in check(state, command):
        if isinstance(step, Declare):
            target = field.fighters[step.attack.target]
            dodges = target.ap and target.build.dodges
            attack = step.attack._replace(defense="dodge" if dodges else "")
            plain, better = (blow_odds(state, attack._replace(gnosis=g)) for g in (False, True))
            life = target.life
            gain = target.loss(
                better.expected(life) - plain.expected(life), better.kills(life) - plain.kills(life)
            )
    return helped if gain > gnosis_price(field) else command
