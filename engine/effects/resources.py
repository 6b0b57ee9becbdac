"""Words that add to or take from what a unit holds: heal, lose-life, drain, ap and tokens."""

from engine import limits
from engine.cards.abilities import Effect
from engine.cards.words import Defaults, Keys, TextContext, always, never, no_check
from engine.model import events
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import ApplyEffect
from engine.rules.conditions import tokens
from engine.rules.damage import heal, lose_life
from engine.rules.effect_results import InstantWord, change_ap
from engine.rules.loss_limits import loss_limit
from engine.rules.registry import Steps
from engine.rules.stats import amount_of, stat
from engine.text import slug


def _heal(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    heal(state, unit, amount_of(state, effect, use), use.ability.name)


def _would_heal(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> bool:
    return amount_of(state, effect, use) > 0 and unit.life < stat(state, unit, "life")


HEAL = InstantWord(
    name="heal",
    keys=Keys(Effect, needs=("amount",), takes=("per",)),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, context: f"regains {effect.amount} life{context.per}",
    summary=lambda effect: f"heal {effect.amount}",
    traits=(),
    depends_on="recipient",
    result=_heal,
    matters=_would_heal,
    refusal=no_check,
)


def _lose_life(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    amount = amount_of(state, effect, use)
    tags = (use.ability.type,) if use.ability.type else ()
    return lose_life(unit, amount, "ability", use.ability.name, state.units[use.user], tags)


LOSE_LIFE = InstantWord(
    name="lose-life",
    keys=Keys(Effect, needs=("amount",), takes=("per",)),
    defaults=Defaults(to="picked", to_in_attack="target", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=always,
    text=lambda effect, context: f"loses {effect.amount} life{context.per}",
    summary=lambda effect: f"-{effect.amount} life",
    traits=(),
    depends_on="recipient",
    result=_lose_life,
    matters=always,
    refusal=no_check,
)


def _drain(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    limit = loss_limit(state, unit, "ability", None)
    most = min(limit.amount, unit.life) if limit else unit.life
    gain = Effect(do="heal", amount=min(amount_of(state, effect, use), most))
    gains = [ApplyEffect(gain, use, use.user)] * (gain.amount > 0)
    return (*_lose_life(state, effect, use, unit), *gains)


DRAIN = InstantWord(
    name="drain",
    keys=Keys(Effect, needs=("amount",), takes=("per",)),
    defaults=Defaults(to="target", to_in_attack="target", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=always,
    text=lambda effect, context: f"loses {effect.amount} life{context.per}, which the user gains",
    summary=lambda effect: f"drain {effect.amount}",
    traits=(),
    depends_on="recipient",
    result=_drain,
    matters=always,
    refusal=no_check,
)


def _gains_or_loses(effect: Effect) -> str:
    return f"{'gains' if effect.amount > 0 else 'loses'} {abs(effect.amount)}"


def _ap(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    change_ap(state, unit, amount_of(state, effect, use), use.ability.name)


def _would_change_ap(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> bool:
    amount = amount_of(state, effect, use)
    return unit.ap < stat(state, unit, "max-ap") if amount > 0 else unit.ap > 0 > amount


AP = InstantWord(
    name="ap",
    keys=Keys(Effect, needs=("amount",), takes=("per",), signed=True),
    defaults=Defaults(to="picked", to_in_attack="target", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=lambda effect: effect.amount < 0,
    text=lambda effect, context: f"{_gains_or_loses(effect)} AP{context.per}",
    summary=lambda effect: f"{effect.amount:+} AP",
    traits=(),
    depends_on="recipient",
    result=_ap,
    matters=_would_change_ap,
    refusal=no_check,
)


def _tokens_text(effect: Effect, context: TextContext) -> str:
    most = f" (at most {effect.most})" if effect.most else ""
    return f"{_gains_or_loses(effect)} {effect.name}{context.per}{most}"


def _tokens_after(effect: Effect, amount: int, unit: Unit) -> int:
    return min(max(tokens(unit, effect.name) + amount, 0), effect.most or limits.BIGGEST_NUMBER)


def _tokens(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    held = _tokens_after(effect, amount_of(state, effect, use), unit)
    unit.tokens = {**unit.tokens, slug(effect.name): held}
    state.emit(events.TokensChanged(unit.id, effect.name, held))


def _would_change_tokens(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> bool:
    return _tokens_after(effect, amount_of(state, effect, use), unit) != tokens(unit, effect.name)


TOKENS = InstantWord(
    name="tokens",
    keys=Keys(Effect, needs=("name", "amount"), takes=("per", "most"), signed=True),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=_tokens_text,
    summary=lambda effect: f"{effect.amount:+} {effect.name}",
    traits=(),
    depends_on="recipient",
    result=_tokens,
    matters=_would_change_tokens,
    refusal=no_check,
)
