"""Words that bear on other abilities: alter, dispel, and mark, which their conditions ask for."""

from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect
from engine.cards.words import Defaults, Keys, StandingWord, always, never, no_check
from engine.errors import require
from engine.model import events
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules.alterations import Alteration, altered
from engine.rules.conditions import is_marked
from engine.rules.effect_results import InstantWord
from engine.rules.lasting import end_effects
from engine.text import listed, slug, title

_FIGURES = {
    "cost": " AP cost", "range": '" range', "area": '" area', "life": " life healed or taken",
    "level": " state level", "effect": " Effect",
}  # fmt: skip


def _alter_label(effect: Alteration) -> str:
    assert effect.change
    kind = "distance attacks" if effect.change == "range" else "abilities"
    whose = (
        listed(effect.abilities) or f"its {title(effect.type) + ' ' if effect.type else ''}{kind}"
    )
    return f"{effect.amount:+}{_FIGURES[effect.change]} on {whose}"


ALTER = StandingWord(
    name="alter",
    keys=Keys(Alteration, needs=("change", "amount"), takes=("abilities", "type"), signed=True),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="use"),
    check=no_check,
    check_in_ability=no_check,
    harmful=lambda effect: (effect.amount > 0) == (effect.change == "cost"),
    text=lambda effect, _: f"has {_alter_label(effect)}",
    summary=_alter_label,
    traits=(),
    depends_on="recipient",
    label=_alter_label,
    bears_on=lambda _: "alter",
    read_by=altered,
    may_be_secret=never,
    defensive=never,
)


class Dispel(Effect, frozen=True, kw_only=True):
    types: tuple[v.AbilityType, ...] = ()
    """Every type when left out."""


def dispelled(state: State, effect: Effect, unit: Unit) -> list[str]:
    """The names of the abilities that the unit keeps up, and that the effect would end."""
    assert isinstance(effect, Dispel)
    kept = {held.name for held in state.lasting if held.upkeep and held.source == unit.id}
    abilities = (power.ability for power in state.index.powers[unit.id])
    return [a.name for a in abilities if a.name in kept and a.type in (effect.types or (a.type,))]


def _dispel(state: State, effect: Dispel, _: AbilityUse, unit: Unit) -> None:
    names = dispelled(state, effect, unit)
    for name in names:
        state.emit(events.UpkeepDropped(unit.id, name))
    end_effects(state, lambda e: e.upkeep > 0 and e.source == unit.id and e.name in names)


def _dispel_text(effect: Dispel, _: object) -> str:
    types = listed(map(title, effect.types))
    return f"loses the {types}{' ' * bool(types)}abilities that it keeps up"


DISPEL = InstantWord(
    name="dispel",
    keys=Keys(Dispel, takes=("types",)),
    defaults=Defaults(to="picked", to_in_attack="target", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=always,
    text=_dispel_text,
    summary=lambda _: "end upkeeps",
    traits=(),
    depends_on="everything",
    result=_dispel,
    matters=lambda state, effect, _use, unit: bool(dispelled(state, effect, unit)),
    refusal=no_check,
)


def _check_mark(effect: Effect, ability: Ability) -> None:
    always_on = ability.kind == "passive" and effect.on == "use"
    for_one_attack = effect.lasts == "attack"
    fits = not (always_on or for_one_attack or effect.aura or effect.when)
    require(fits, '"mark" is put on a unit for a turn or longer, with no condition', "effects")


MARK = StandingWord(
    name="mark",
    keys=Keys(Effect, needs=("name",)),
    defaults=Defaults(to="picked", to_in_attack="target", on_in_attack="hit"),
    check=no_check,
    check_in_ability=_check_mark,
    harmful=never,
    text=lambda effect, _: f"is marked {effect.name}",
    summary=lambda effect: f"marked {effect.name}",
    traits=(),
    depends_on="recipient",
    label=lambda effect: f"marked {effect.name}",
    bears_on=lambda effect: f"mark {slug(effect.name)}",
    read_by=is_marked,
    may_be_secret=never,
    defensive=never,
)
