"""A summon on the table: its Bind Points, and the Stability roll once it has none."""

from engine.board.squares import Square
from engine.model import events
from engine.model.arrival_steps import LoosenBind, ResolveStability
from engine.model.events import Event, event
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.conditions import tokens
from engine.rules.places import enter_table, leave_table
from engine.rules.registry import Steps, handles
from engine.rules.rolls import unit_roll
from engine.rules.secrets import reveal_if_decisive
from engine.rules.stats import stat
from engine.rules.summoning import bonus
from engine.rules.trigger_steps import trigger_steps

BIND = "bind"
"""Bind Points are tokens of this name, so cards give and take them with the `tokens` word."""


@event("summoned", "deploy")
class Summoned(Event):
    unit: int
    other: int
    square: Square

    def words(self) -> str:
        return f"{self.other_name} summons {self.unit_name} at {self.square}"


@event("stability-rolled", "effect")
class StabilityRolled(Event):
    unit: int
    die: int
    bonus: int
    stability: int

    def words(self) -> str:
        total = f"{self.die} - {self.bonus}" if self.bonus else self.die
        result = "stays" if self.die - self.bonus <= self.stability else "leaves the table"
        return f"{self.unit_name} rolls {total} against Stability {self.stability}, and {result}"


@event("summon-strayed", "effect")
class SummonStrayed(Event):
    unit: int
    other: int

    def words(self) -> str:
        where = f"outside {self.other_name}'s Control Zone"
        return f"{self.unit_name} leaves the table: it has no Bind Point, and is {where}"


def call_in(state: State, summon: Unit, summoner: Unit, at: Square) -> Steps:
    terms, first_time = summon.character.summon, BIND not in summon.tokens
    assert terms
    enter_table(state, summon, at)
    summon.spent = summon.moved = False
    summon.ap = min(stat(state, summon, "recovery"), stat(state, summon, "max-ap"))
    summon.tokens = {**summon.tokens, BIND: terms.bind}
    state.emit(Summoned(summon.id, summoner.id, at))
    opening = trigger_steps(state, "start", summon) if first_time else []
    return (
        *opening,
        *trigger_steps(state, "summoning", summoner, summon),
        *trigger_steps(state, "arrival", summon),
    )


@handles(LoosenBind)
def _loosen(state: State, step: LoosenBind) -> Steps:
    unit = state.units[step.unit]
    if unit.at is None or unit.summoner is None:
        return ()
    if held := tokens(unit, BIND):
        unit.tokens = {**unit.tokens, BIND: held - 1}
        state.emit(events.TokensChanged(unit.id, BIND, held - 1))
        return ()
    summoner = state.units[unit.summoner]
    if summoner.at and state.board.distance(unit.at, summoner.at) <= stat(state, summoner, "zone"):
        return (unit_roll("stability", unit, 1, ResolveStability(unit.id)),)
    state.emit(SummonStrayed(unit.id, summoner.id))
    leave_table(state, unit, "call")
    return ()


@handles(ResolveStability)
def _resolve_stability(state: State, step: ResolveStability) -> None:
    unit, die = state.units[step.unit], min(step.dice)
    terms = unit.character.summon
    if unit.at is None or unit.summoner is None or terms is None:
        return
    summoner = state.units[unit.summoner]
    helped = reveal_if_decisive(
        state,
        [summoner],
        lambda: bonus(state, summoner, "stability"),
        lambda found: die - found <= terms.stability,
    )
    state.emit(StabilityRolled(unit.id, die, helped, terms.stability))
    if die - helped > terms.stability:
        leave_table(state, unit, "call")
