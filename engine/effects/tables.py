"""The word that lets a die pick among effects: roll."""

from engine.cards.abilities import Effect, EffectOption
from engine.cards.words import Defaults, Keys, TextContext, WholeClause, always, never, no_check
from engine.errors import require
from engine.model.events import Event, event
from engine.model.proposals import ResolveTable
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules.effect_results import InstantWord
from engine.rules.recipients import grouped_by_recipients
from engine.rules.registry import Steps, handles
from engine.rules.rolls import unit_roll
from engine.rules.stats import amount_of


class DieTable(Effect, frozen=True, kw_only=True):
    least: tuple[int, ...] = ()
    """For each option, the lowest total that gives it."""

    def option_for(self, total: int) -> EffectOption | None:
        reached = [o for o, least in zip(self.options, self.least, strict=True) if total >= least]
        return reached[-1] if reached else None


@event("table-rolled", "roll")
class TableRolled(Event):
    unit: int
    cause: str
    die: int
    amount: int
    result: str

    def words(self) -> str:
        rolled = f"{self.die} + {self.amount}" if self.amount else self.die
        return f"{self.unit_name} rolls {rolled} for {self.cause}: {self.result or 'nothing'}"


def _check(effect: DieTable) -> None:
    least = list(effect.least)
    require(len(least) == len(effect.options), "give one number for each option", "least")
    require(least == sorted(set(least)) and least[0] >= 1, "must rise, from 1 or more", "least")
    nested = any(e.options for option in effect.options for e in option.effects)
    require(not nested, "a table cannot hold a choice or another table", "options")


def _text(effect: DieTable, context: TextContext) -> str:
    spans = [
        f"{least} or more" if end is None else str(least) + f" to {end - 1}" * (end - 1 > least)
        for least, end in zip(effect.least, (*effect.least[1:], None), strict=True)
    ]
    bonus = f" and add {effect.amount}{context.per}" if effect.amount else ""
    whom = "" if context.whom == "it" else f" for {context.whom}"
    rows = (f"on {span}, {option}" for span, option in zip(spans, context.options, strict=True))
    return f"roll a die{whom}{bonus}: {'; '.join(rows)}"


def _roll(state: State, effect: DieTable, use: AbilityUse, unit: Unit) -> Steps:
    if effect.to != "self":
        use = use._replace(target=unit.id, square=unit.at)
    return (unit_roll("ability", state.units[use.user], 1, ResolveTable(effect, use)),)


@handles(ResolveTable)
def _resolve(state: State, step: ResolveTable) -> Steps:
    effect, use, die = step.effect, step.use, max(step.dice)
    if not isinstance(effect, DieTable):
        return ()
    bonus = amount_of(state, effect, use)
    option = effect.option_for(die + bonus)
    state.emit(TableRolled(use.user, use.ability.name, die, bonus, option.name if option else ""))
    use = use._replace(total=die)
    return grouped_by_recipients(list(option.effects), use) if option else ()


ROLL = InstantWord(
    name="roll",
    keys=Keys(DieTable, needs=("options", "least"), takes=("amount", "per")),
    defaults=Defaults(to="self", to_in_attack="self", on_in_attack="hit"),
    check=_check,
    check_in_ability=no_check,
    harmful=never,
    text=WholeClause(_text),
    summary=lambda effect: f"on {effect.least[0]}+ {'/'.join(o.name for o in effect.options)}",
    traits=(),
    depends_on="everything",
    result=_roll,
    matters=always,
    refusal=no_check,
)
