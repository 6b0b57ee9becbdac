"""Words that stop harm, or move it: limit-loss, no-damage, spare, prevent, redirect and foil."""

from engine.cards.abilities import Effect
from engine.cards.moments import check_answers, losses_text
from engine.cards.words import (
    Defaults,
    Keys,
    StandingWord,
    always,
    never,
    no_check,
)
from engine.model.events import Event, event
from engine.model.proposals import LoseLife
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules.effect_results import InstantWord
from engine.rules.interrupts import amend, innermost
from engine.rules.loss_limits import LossLimit, LossLimited, loss_limit
from engine.rules.stats import amount_of

_ON_ITSELF = Defaults(to="picked", to_in_attack="self", on_in_attack="use")


def _limit_label(effect: LossLimit) -> str:
    much = f"at most {effect.amount}" if effect.amount else "no"
    cause = f" to {losses_text(effect.of)}" if effect.of else " at a time" * bool(effect.amount)
    return f"loses {much} life{cause}"


LIMIT_LOSS = StandingWord(
    name="limit-loss",
    keys=Keys(LossLimit, takes=("amount", "of")),
    defaults=_ON_ITSELF,
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, _: _limit_label(effect),
    summary=_limit_label,
    traits=(),
    depends_on="recipient",
    label=_limit_label,
    bears_on=lambda _: "limit-loss",
    read_by=loss_limit,
    may_be_secret=never,
    defensive=always,
)

NO_DAMAGE = StandingWord(
    name="no-damage",
    keys=Keys(Effect),
    defaults=_ON_ITSELF,
    check=no_check,
    check_in_ability=no_check,
    harmful=always,
    text=lambda *_: "deals no damage",
    summary=lambda _: "no damage",
    traits=(),
    depends_on="recipient",
    label=lambda _: "deals no damage",
    bears_on=lambda _: "no-damage",
    read_by=loss_limit,
    may_be_secret=never,
    defensive=never,
)

SPARE = StandingWord(
    name="spare",
    keys=Keys(Effect),
    defaults=_ON_ITSELF,
    check=no_check,
    check_in_ability=no_check,
    harmful=always,
    text=lambda *_: "leaves its victim at least 1 life",
    summary=lambda _: "never removes",
    traits=(),
    depends_on="recipient",
    label=lambda _: "leaves its victim at least 1 life",
    bears_on=lambda _: "spare",
    read_by=loss_limit,
    may_be_secret=never,
    defensive=never,
)


def loss_due(state: State) -> LoseLife | None:
    """The loss of life that waits to be applied."""
    loss = innermost(state, LoseLife)
    return loss if loss and loss.amount > 0 else None


def _is_losing(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> bool:
    loss = loss_due(state)
    return loss is not None and loss.unit == unit.id


def _prevent(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if (loss := loss_due(state)) and loss.unit == unit.id:
        left = max(loss.amount - amount_of(state, effect, use), 0)
        amend(state, LoseLife, amount=left)
        state.emit(LossLimited(unit.id, left, use.ability.name))


PREVENT = InstantWord(
    name="prevent",
    keys=Keys(Effect, needs=("amount",), takes=("per",)),
    defaults=_ON_ITSELF,
    check=no_check,
    check_in_ability=lambda effect, ability: check_answers(effect, ability, "wounded"),
    harmful=never,
    text=lambda effect, context: f"loses {effect.amount} life less{context.per}",
    summary=lambda effect: f"prevent {effect.amount}",
    traits=("steps-in",),
    depends_on="recipient",
    result=_prevent,
    matters=_is_losing,
    refusal=no_check,
)


@event("loss-redirected", "effect")
class LossRedirected(Event):
    unit: int
    other: int
    cause: str

    def words(self) -> str:
        return f"{self.unit_name} takes the loss in place of {self.other_name} ({self.cause})"


def _another_is_losing(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> bool:
    loss = loss_due(state)
    return loss is not None and loss.unit != unit.id


def _redirect(state: State, _effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if (loss := loss_due(state)) and loss.unit != unit.id:
        # The new unit's own limits apply, but the loss cannot be passed on again.
        done = tuple(name for name in loss.interrupted_by if name != "limit")
        amend(state, LoseLife, unit=unit.id, interrupted_by=done)
        state.emit(LossRedirected(unit.id, loss.unit, use.ability.name))


REDIRECT = InstantWord(
    name="redirect",
    keys=Keys(Effect),
    defaults=_ON_ITSELF,
    check=no_check,
    check_in_ability=lambda effect, ability: check_answers(effect, ability, "wounded"),
    harmful=never,
    text=lambda *_: "loses that life instead",
    summary=lambda _: "takes the loss",
    traits=("steps-in",),
    depends_on="recipient",
    result=_redirect,
    matters=_another_is_losing,
    refusal=no_check,
)


@event("attack-foiled", "effect")
class AttackFoiled(Event):
    unit: int
    cause: str

    def words(self) -> str:
        return f"{self.unit_name}'s attack is foiled ({self.cause})"


def _is_attacking(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> bool:
    """A blast's total is already rolled, and is not aimed at those that it catches."""
    attack = state.attack if state.attacks else None
    return bool(attack and attack.attacker == unit.id and attack.total is None) and not (
        state.attack.foiled
    )


def _foil(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if _is_attacking(state, effect, use, unit):
        state.change_attack(foiled=True)
        state.emit(AttackFoiled(unit.id, use.ability.name))


FOIL = InstantWord(
    name="foil",
    keys=Keys(Effect),
    defaults=Defaults(to="target", to_in_attack="target", on_in_attack="use"),
    check=no_check,
    check_in_ability=lambda effect, ability: check_answers(
        effect, ability, "attacked", "attacking"
    ),
    harmful=always,
    text=lambda *_: "wastes its attack",
    summary=lambda _: "wastes its attack",
    traits=("steps-in",),
    depends_on="recipient",
    result=_foil,
    matters=_is_attacking,
    refusal=no_check,
)
