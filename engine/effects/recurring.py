"""Standing words that give or take life again and again: regenerate and backlash."""

from engine.cards.abilities import Effect
from engine.cards.words import Defaults, Keys, StandingWord, always, never, no_check
from engine.errors import require
from engine.rules import ability_costs, turn

_ACTIONS = {"special": "special", "ki": "Ki", "magical": "Magical", "subterfuge": "Subterfuge"}


def _regenerate_label(effect: Effect) -> str:
    return f"regains {effect.amount} life in Recovery"


REGENERATE = StandingWord(
    name="regenerate",
    keys=Keys(Effect, needs=("amount",)),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, _: _regenerate_label(effect),
    summary=lambda effect: f"heal {effect.amount} a turn",
    traits=(),
    depends_on="recipient",
    label=_regenerate_label,
    bears_on=lambda _: "regenerate",
    read_by=turn.regenerate,
    may_be_secret=never,
    defensive=never,
)


def _check_backlash(effect: Effect) -> None:
    require(effect.action in _ACTIONS, "can be special, ki, magical or subterfuge", "action")


def _backlash_label(effect: Effect) -> str:
    return f"loses {effect.amount} life for each {_ACTIONS[effect.action or 'special']} action"


BACKLASH = StandingWord(
    name="backlash",
    keys=Keys(Effect, needs=("action", "amount")),
    defaults=Defaults(to="picked", to_in_attack="target", on_in_attack="hit"),
    check=_check_backlash,
    check_in_ability=no_check,
    harmful=always,
    text=lambda effect, _: _backlash_label(effect),
    summary=lambda effect: f"-{effect.amount} life per {_ACTIONS[effect.action or 'special']} use",
    traits=(),
    depends_on="recipient",
    label=_backlash_label,
    bears_on=lambda effect: f"backlash {effect.action}",
    read_by=ability_costs.backlash_steps,
    may_be_secret=never,
    defensive=never,
)
