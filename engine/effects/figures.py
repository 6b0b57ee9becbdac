"""Standing words that change a figure or a roll: modify, set, halve, pierce and the dice words."""

from engine.cards.abilities import Effect
from engine.cards.checks import check_repeats
from engine.cards.phrases import stat_name
from engine.cards.words import Defaults, Keys, StandingWord, always, never, no_check
from engine.errors import require
from engine.rules import attack_totals, stats
from engine.text import counted

_DEFAULTS = Defaults(to="picked", to_in_attack="self", on_in_attack="use")
_IN_INCHES = ("walk", "run", "range", "zone", "free-move", "intercept")
_MAY_BE_SECRET = (
    "attack", "damage", "defense", "armor", "resistance", "walk", "run", "range", "recovery",
    "escape", "seek", "stealth",
)  # fmt: skip
_ALL_ARMOR = 99


def _stat(effect: Effect) -> str:
    assert effect.stat
    return effect.stat


def _mark(effect: Effect) -> str:
    return '"' if effect.stat in _IN_INCHES else ""


def _lowers(effect: Effect) -> bool:
    return effect.amount < 0


def _modify_label(effect: Effect) -> str:
    return f"{effect.amount:+}{_mark(effect)} {stat_name(_stat(effect))}"


MODIFY = StandingWord(
    name="modify",
    keys=Keys(Effect, needs=("stat", "amount"), takes=("per",), signed=True),
    defaults=_DEFAULTS,
    check=no_check,
    check_in_ability=no_check,
    harmful=_lowers,
    text=lambda effect, context: f"has {_modify_label(effect)}{context.per}",
    summary=_modify_label,
    traits=(),
    depends_on="recipient",
    label=_modify_label,
    bears_on=_stat,
    read_by=stats.modifiers,
    may_be_secret=lambda effect: effect.stat in _MAY_BE_SECRET,
    defensive=lambda effect: effect.stat in ("defense", "armor"),
)


def _set_label(effect: Effect, verb: str = "becomes") -> str:
    return f"{stat_name(_stat(effect))} {verb} {effect.amount}{_mark(effect)}"


SET = StandingWord(
    name="set",
    keys=Keys(Effect, needs=("stat",), takes=("amount",)),
    defaults=_DEFAULTS,
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, _: f"has its {_set_label(effect, 'set to')}",
    summary=_set_label,
    traits=(),
    depends_on="recipient",
    label=_set_label,
    bears_on=_stat,
    read_by=stats.modifiers,
    may_be_secret=MODIFY.may_be_secret,
    defensive=MODIFY.defensive,
)


def _halve_label(effect: Effect) -> str:
    return f"half {stat_name(_stat(effect))}"


HALVE = StandingWord(
    name="halve",
    keys=Keys(Effect, needs=("stat",)),
    defaults=_DEFAULTS,
    check=lambda effect: require(effect.stat in _IN_INCHES, "only a distance is halved", "stat"),
    check_in_ability=no_check,
    harmful=always,
    text=lambda effect, _: f"has {_halve_label(effect)}",
    summary=_halve_label,
    traits=(),
    depends_on="recipient",
    label=_halve_label,
    bears_on=_stat,
    read_by=stats.modifiers,
    may_be_secret=never,
    defensive=never,
)


def _pierce_label(effect: Effect) -> str:
    return "ignores Armor" if effect.amount >= _ALL_ARMOR else f"pierces {effect.amount} Armor"


PIERCE = StandingWord(
    name="pierce",
    keys=Keys(Effect, needs=("amount",), takes=("per",)),
    defaults=_DEFAULTS,
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, context: _pierce_label(effect) + context.per,
    summary=_pierce_label,
    traits=(),
    depends_on="recipient",
    label=_pierce_label,
    bears_on=lambda _: "pierce",
    read_by=attack_totals.attack_figures,
    may_be_secret=always,
    defensive=never,
)


def _dice_label(effect: Effect) -> str:
    return "+" + counted(effect.amount, "attack die", "attack dice")


DICE = StandingWord(
    name="dice",
    keys=Keys(Effect, needs=("amount",), takes=("per",)),
    defaults=_DEFAULTS,
    check=check_repeats,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, context: f"has {_dice_label(effect)}{context.per}",
    summary=_dice_label,
    traits=(),
    depends_on="recipient",
    label=_dice_label,
    bears_on=lambda _: "dice",
    read_by=attack_totals.attack_dice,
    may_be_secret=always,
    defensive=never,
)


def _dodge_dice_label(effect: Effect) -> str:
    return "+" + counted(effect.amount, "dodge die", "dodge dice")


DODGE_DICE = StandingWord(
    name="dodge-dice",
    keys=Keys(Effect, needs=("amount",), takes=("per",)),
    defaults=_DEFAULTS,
    check=check_repeats,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, context: f"has {_dodge_dice_label(effect)}{context.per}",
    summary=_dodge_dice_label,
    traits=(),
    depends_on="recipient",
    label=_dodge_dice_label,
    bears_on=lambda _: "dodge-dice",
    read_by=attack_totals.dodge_dice,
    may_be_secret=always,
    defensive=always,
)
