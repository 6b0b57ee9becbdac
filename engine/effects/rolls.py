"""Words that step into a roll: reroll, raise-die, set-die and late-dodge."""

from collections.abc import Callable

from engine.cards.abilities import Ability, Effect
from engine.cards.moments import check_answers
from engine.cards.words import Defaults, Keys, never, no_check
from engine.errors import require
from engine.model.dice import FACES
from engine.model.events import Event, event
from engine.model.proposals import KeepDice, RerollDice, RollDice
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import Defend
from engine.rules.effect_results import InstantWord
from engine.rules.interrupts import amend, innermost
from engine.rules.reactions import defense_cost
from engine.rules.registry import Steps
from engine.rules.roll_results import blow_result, die_results, kept_die

_DEFAULTS = Defaults(to="picked", to_in_attack="self", on_in_attack="use")


def _needs(moment: str) -> Callable[[Effect, Ability], None]:
    return lambda effect, ability: check_answers(effect, ability, moment)


def check_face(effect: Effect) -> None:
    require(effect.amount in FACES, "a die shows 1 to 10", "amount")


def _rolled_by(state: State, unit: Unit) -> KeepDice | None:
    roll = innermost(state, KeepDice)
    return roll if roll and roll.unit == unit.id else None


def _worst_die(roll: KeepDice) -> int:
    return max(roll.dice) if roll.keeps_lowest else min(roll.dice)


def reroll_gains(state: State, unit: Unit) -> list[float]:
    """What each new face of the unit's worst die would add to its roll's result."""
    if (roll := _rolled_by(state, unit)) is None:
        return [0.0]
    results, others = die_results(state, roll), list(roll.dice)
    others.remove(_worst_die(roll))
    now = results[kept_die(roll, roll.dice)]
    return [results[kept_die(roll, (*others, face))] - now for face in FACES]


def _reroll(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> Steps:
    roll = _rolled_by(state, unit)
    return (RerollDice((_worst_die(roll),)),) if roll else ()


REROLL = InstantWord(
    name="reroll",
    keys=Keys(Effect),
    defaults=_DEFAULTS,
    check=no_check,
    check_in_ability=_needs("rolled"),
    harmful=never,
    text=lambda *_: "rolls its worst die again, if that could help",
    summary=lambda _: "re-roll",
    traits=("steps-in",),
    depends_on="recipient",
    result=_reroll,
    matters=lambda state, _effect, _use, unit: max(reroll_gains(state, unit)) > 0,
    refusal=no_check,
)


@event("die-changed", "roll")
class DieChanged(Event):
    unit: int
    amount: int
    cause: str

    def words(self) -> str:
        return f"{self.unit_name}'s die counts as {self.amount} ({self.cause})"


def _raised(roll: KeepDice, effect: Effect) -> tuple[int, ...]:
    *others, best = sorted(roll.dice)
    return (*others, min(best + effect.amount, max(FACES)))


def raise_gain(state: State, effect: Effect, unit: Unit) -> float:
    """What raising its best die would add to the result of the unit's roll."""
    if (roll := _rolled_by(state, unit)) is None:
        return 0.0
    results = die_results(state, roll)
    return results[kept_die(roll, _raised(roll, effect))] - results[kept_die(roll, roll.dice)]


def _raise(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if roll := _rolled_by(state, unit):
        amend(state, KeepDice, dice=(dice := _raised(roll, effect)))
        state.emit(DieChanged(unit.id, max(dice), use.ability.name))


RAISE_DIE = InstantWord(
    name="raise-die",
    keys=Keys(Effect, needs=("amount",)),
    defaults=_DEFAULTS,
    check=no_check,
    check_in_ability=_needs("rolled"),
    harmful=never,
    text=lambda effect, _: f"adds {effect.amount} to its best die, up to 10",
    summary=lambda effect: f"+{effect.amount} to a die",
    traits=("steps-in",),
    depends_on="recipient",
    result=_raise,
    matters=lambda state, effect, _use, unit: raise_gain(state, effect, unit) > 0,
    refusal=no_check,
)


def _about_to_roll(state: State, unit: Unit) -> RollDice | None:
    roll = innermost(state, RollDice)
    return roll if roll and roll.unit == unit.id and roll.count > 0 else None


def set_die_gains(state: State, effect: Effect, unit: Unit) -> list[float]:
    """What the set face would add to the result, in place of each face that might be rolled."""
    if (roll := _about_to_roll(state, unit)) is None:
        return [0.0]
    results = die_results(state, roll)
    return [results[effect.amount] - result for result in results.values()]


def _set_die(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if roll := _about_to_roll(state, unit):
        amend(state, RollDice, count=roll.count - 1, set_dice=(*roll.set_dice, effect.amount))
        state.emit(DieChanged(unit.id, effect.amount, use.ability.name))


SET_DIE = InstantWord(
    name="set-die",
    keys=Keys(Effect, needs=("amount",)),
    defaults=_DEFAULTS,
    check=check_face,
    check_in_ability=_needs("rolling"),
    harmful=never,
    text=lambda effect, _: f"takes {effect.amount} in place of one die",
    summary=lambda effect: f"a die is {effect.amount}",
    traits=("steps-in",),
    depends_on="recipient",
    result=_set_die,
    matters=lambda state, effect, _use, unit: max(set_die_gains(state, effect, unit)) > 0,
    refusal=no_check,
)


def late_dodge_gain(state: State, unit: Unit) -> float:
    """The harm that the unit can expect to avoid by dodging an attack that is already rolled."""
    attack = state.attack if state.attacks else None
    if not (attack and attack.target == unit.id and attack.dice) or attack.defense:
        return 0.0
    if defense_cost(state, unit, "dodge") is None:
        return 0.0
    return blow_result(state, attack) - blow_result(state, attack._replace(defense="dodge"))


def _dodge(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> Steps:
    return (Defend("dodge"),) if late_dodge_gain(state, unit) > 0 else ()


LATE_DODGE = InstantWord(
    name="late-dodge",
    keys=Keys(Effect),
    defaults=_DEFAULTS,
    check=no_check,
    check_in_ability=_needs("attack-rolled"),
    harmful=never,
    text=lambda *_: "dodges, if it has not chosen to already",
    summary=lambda _: "dodge after the roll",
    traits=("steps-in",),
    depends_on="recipient",
    result=_dodge,
    matters=lambda state, _effect, _use, unit: late_dodge_gain(state, unit) > 0,
    refusal=no_check,
)
