"""Words about leaving the game, and not leaving it: survive, linger, remove and revive."""

from engine.board.squares import Square, between_centres
from engine.cards.abilities import Ability, Effect
from engine.cards.moments import check_answers
from engine.cards.words import Defaults, Keys, StandingWord, WholeClause, always, never, no_check
from engine.errors import require
from engine.model.events import Event, event
from engine.model.proposals import RemoveUnit
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules.effect_results import InstantWord
from engine.rules.interrupts import amend, innermost
from engine.rules.loss_limits import lingers
from engine.rules.places import enter_table
from engine.rules.stats import amount_of, stat

_ON_THE_PICKED = Defaults(to="picked", to_in_attack="target", on_in_attack="hit")


def _is_falling(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> bool:
    removal = innermost(state, RemoveUnit)
    return removal is not None and removal.unit == unit.id and not removal.life_left


def _survive(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if _is_falling(state, effect, use, unit):
        life = min(amount_of(state, effect, use), stat(state, unit, "life"))
        unit.life = max(unit.life, life)  # the removal only takes life away
        amend(state, RemoveUnit, life_left=life, saved_by=use.ability.name)


SURVIVE = InstantWord(
    name="survive",
    keys=Keys(Effect, takes=("amount",), usual_amount=1),
    defaults=_ON_THE_PICKED,
    check=no_check,
    check_in_ability=lambda effect, ability: check_answers(effect, ability, "falling"),
    harmful=never,
    text=lambda effect, _: f"stays, with {effect.base_amount} life",
    summary=lambda effect: f"survive with {effect.base_amount}",
    traits=("steps-in",),
    depends_on="recipient",
    result=_survive,
    matters=_is_falling,
    refusal=no_check,
)


def _check_linger(effect: Effect, ability: Ability) -> None:
    check_answers(effect, ability, "falling")
    require(effect.lasts == "turn", '"linger" lasts the turn', "effects")
    whom = "target" if ability.whose else "self"
    require(effect.to == whom, f'"linger" is for the unit that falls: to = "{whom}"', "effects")


LINGER = StandingWord(
    name="linger",
    keys=Keys(Effect),
    defaults=_ON_THE_PICKED,
    check=no_check,
    check_in_ability=_check_linger,
    harmful=never,
    text=lambda *_: "stays until the turn ends, and neither loses nor regains life",
    summary=lambda _: "puts off removal",
    traits=(),
    depends_on="recipient",
    label=lambda _: "fallen: removed when the turn ends",
    bears_on=lambda _: "linger",
    read_by=lingers,
    may_be_secret=never,
    defensive=always,
)

REMOVE = InstantWord(
    name="remove",
    keys=Keys(Effect),
    defaults=_ON_THE_PICKED,
    check=no_check,
    check_in_ability=no_check,
    harmful=always,
    text=lambda *_: "is removed",
    summary=lambda _: "remove",
    traits=(),
    depends_on="recipient",
    result=lambda _state, _effect, use, unit: (RemoveUnit(unit.id, "outright", use.user),),
    matters=always,
    refusal=no_check,
)


@event("revived", "heal")
class Revived(Event):
    unit: int
    amount: int
    square: Square
    cause: str

    def words(self) -> str:
        return f"{self.unit_name} returns at {self.square} with {self.amount} life ({self.cause})"


def _fallen_friend(state: State, use: AbilityUse) -> Unit | None:
    unit = None if use.target is None else state.units[use.target]
    if unit is None or unit.place != "removed" or state.seats[unit.seat - 1].conceded:
        return None
    lost_summoner = unit.summoner is not None and not state.units[unit.summoner].life
    return unit if use.square and not lost_summoner else None


def _revive(state: State, effect: Effect, use: AbilityUse, _: Unit) -> None:
    unit, fell_at = _fallen_friend(state, use), use.square
    if unit is None or fell_at is None:
        return
    free = filter(state.is_free, state.board.squares())
    if at := min(free, key=lambda square: between_centres(square, fell_at), default=None):
        unit.life = min(effect.amount, stat(state, unit, "life"))
        unit.ap, unit.spent = 0, True
        enter_table(state, unit, at)
        state.emit(Revived(unit.id, unit.life, at, use.ability.name))


def _check_revive(effect: Effect, ability: Ability) -> None:
    check_answers(effect, ability, "friend-removed")
    alone = effect.to == "self" and ability.target == "self"
    require(alone, '"revive" is for the friend that fell, so it takes no target', "effects")


REVIVE = InstantWord(
    name="revive",
    keys=Keys(Effect, needs=("amount",)),
    defaults=Defaults(to="self", to_in_attack="self", on_in_attack="hit"),
    check=no_check,
    check_in_ability=_check_revive,
    harmful=never,
    text=WholeClause(
        lambda effect, _: f"that unit returns where it fell, spent, with {effect.amount} life"
    ),
    summary=lambda effect: f"revive with {effect.amount}",
    traits=("steps-in",),
    depends_on="everything",
    result=_revive,
    matters=lambda state, _effect, use, _unit: _fallen_friend(state, use) is not None,
    refusal=no_check,
)
