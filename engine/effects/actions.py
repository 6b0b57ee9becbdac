"""Standing words that change what a unit may do, or what it pays: grant, cost and forbid."""

from engine.cards.abilities import Effect
from engine.cards.words import Defaults, Keys, StandingWord, TextContext, always, never, no_check
from engine.errors import require
from engine.rules import stats
from engine.text import title

_GROUPS = {
    "special": "special actions", "ki": "Ki actions", "magical": "Magical actions",
    "subterfuge": "Subterfuge actions",
}  # fmt: skip
_FORBIDDEN = {
    **{name: f"use {actions}" for name, actions in _GROUPS.items()},
    "heal": "regain life", "throw": "be thrown, pushed or pulled", "attack": "make basic attacks",
    "free-move": "walk for free, unless intangible",
}  # fmt: skip
_NEVER_PAID_FOR = ("move", "react", "hide", "heal", "throw", "free-move")


def _grant_label(effect: Effect) -> str:
    assert effect.innate
    return title(effect.innate)


GRANT = StandingWord(
    name="grant",
    keys=Keys(Effect, needs=("innate",)),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="use"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, _: f"has {_grant_label(effect)}",
    summary=_grant_label,
    traits=(),
    depends_on="recipient",
    label=_grant_label,
    bears_on=lambda effect: f"grant {effect.innate}",
    read_by=stats.has,
    may_be_secret=lambda effect: effect.innate == "critical-mastery",
    defensive=never,
)


def _action(effect: Effect) -> str:
    assert effect.action
    return effect.action


def _check_cost(effect: Effect) -> None:
    require(effect.action not in _NEVER_PAID_FOR, "that has no cost to change", "action")


def _change(effect: Effect) -> str:
    return f"{abs(effect.amount)} AP {'more' if effect.amount > 0 else 'less'}"


def _cost_label(effect: Effect) -> str:
    action = _action(effect)
    if action == "upkeep":
        return f"a turn's first upkeep costs {_change(effect)}"
    costs = f"{_GROUPS[action]} cost" if action in _GROUPS else f"{action} costs"
    return f"{costs} {_change(effect)}"


def _cost_text(effect: Effect, _: TextContext) -> str:
    action = _action(effect)
    if action == "upkeep":
        return f"pays {_change(effect)} for its first upkeep in a turn"
    what = _GROUPS.get(action) or f"{'an' if action[0] in 'aei' else 'a'} {action}"
    return f"pays {_change(effect)} for {what}"


COST = StandingWord(
    name="cost",
    keys=Keys(Effect, needs=("action", "amount"), signed=True),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="use"),
    check=_check_cost,
    check_in_ability=no_check,
    harmful=lambda effect: effect.amount > 0,
    text=_cost_text,
    summary=_cost_label,
    traits=(),
    depends_on="recipient",
    label=_cost_label,
    bears_on=lambda effect: f"cost {effect.action}",
    read_by=stats.changed_cost,
    may_be_secret=never,
    defensive=never,
)


def _forbid_label(effect: Effect) -> str:
    return f"cannot {_FORBIDDEN.get(_action(effect), effect.action)}"


FORBID = StandingWord(
    name="forbid",
    keys=Keys(Effect, needs=("action",)),
    defaults=Defaults(to="picked", to_in_attack="target", on_in_attack="use"),
    check=lambda effect: require(effect.action != "upkeep", "a seal does that", "action"),
    check_in_ability=no_check,
    harmful=always,
    text=lambda effect, _: _forbid_label(effect),
    summary=_forbid_label,
    traits=(),
    depends_on="recipient",
    label=_forbid_label,
    bears_on=lambda effect: f"forbid {effect.action}",
    read_by=stats.forbidden_by,
    may_be_secret=never,
    defensive=never,
)
