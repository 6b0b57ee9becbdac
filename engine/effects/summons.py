"""The words of Summoners: summon and summoning."""

from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect
from engine.cards.summons import SummoningBonus
from engine.cards.words import Defaults, Keys, StandingWord, always, never, no_check
from engine.errors import require
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules import summoning
from engine.rules.binding import call_in
from engine.rules.effect_results import InstantWord
from engine.rules.registry import Steps
from engine.text import inches


def _check_call(effect: Effect, ability: Ability) -> None:
    alone = ability.effects == (effect,) and effect.to == "self"
    picks = ability.kind == "effect" and ability.target == "square"
    require(
        alone and picks, '"summon" is the only effect of an action aimed at a square', "effects"
    )


def _summon(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    summon, at = summoning.waiting_summon(state, unit, effect.name), use.square
    return call_in(state, summon, unit, at) if summon and at and state.is_free(at) else ()


def _why_not(state: State, _effect: Effect, use: AbilityUse, _: Unit) -> str | None:
    return summoning.why_not_there(state, use.square) if use.square else None


SUMMON = InstantWord(
    name="summon",
    keys=Keys(Effect, needs=("name",)),
    defaults=Defaults(to="self", to_in_attack="self", on_in_attack="after"),
    check=no_check,
    check_in_ability=_check_call,
    harmful=never,
    text=lambda effect, _: (
        f"calls {effect.name} there, over {inches(summoning.CLEAR_OF_UNITS)} from every unit"
    ),
    summary=lambda _: "call it in",
    traits=(),
    depends_on="everything",
    result=_summon,
    matters=always,
    refusal=_why_not,
)


def _check_bonus(effect: SummoningBonus) -> None:
    counts = effect.bonus != "free"
    require(bool(effect.amount) == counts, "is for every bonus but free", "amount")
    require(effect.bonus == "level" or not effect.affinity, 'is for bonus = "level"', "affinity")


def _check_steady(effect: SummoningBonus, ability: Ability) -> None:
    always_on = ability.kind == "passive" and effect.on == "use" and effect.to == "self"
    plain = always_on and not (effect.when or effect.only or ability.when)
    require(plain or effect.bonus != "level", "a Summoner level is always on", "effects")


def _label(effect: SummoningBonus) -> str:
    amount, affinity = effect.amount, v.affinity_text(effect.affinity)
    return {
        "level": f"+{amount} Summoner level{f' ({affinity})' if affinity else ''}",
        "discount": f"{amount} AP off summoning (to at least 1)",
        "free": "free summoning",
        "range": f"+{inches(amount)} to place summons",
        "stability": f"+{amount} to its summons' Stability",
    }[effect.bonus]


SUMMONING = StandingWord(
    name="summoning",
    keys=Keys(SummoningBonus, takes=("bonus", "amount", "affinity")),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="use"),
    check=_check_bonus,
    check_in_ability=_check_steady,
    harmful=never,
    text=lambda effect, _: f"has {_label(effect)}",
    summary=lambda effect: _label(effect).removesuffix(" (to at least 1)"),
    traits=(),
    depends_on="recipient",
    label=_label,
    bears_on=lambda effect: f"summoning {effect.bonus}",
    read_by=summoning.bonuses,
    may_be_secret=lambda effect: effect.bonus == "stability",
    defensive=never,
)
