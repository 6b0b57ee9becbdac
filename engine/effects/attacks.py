"""Words that make further attacks: attack and blast."""

from math import ceil

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect
from engine.cards.checks import check_repeats
from engine.cards.words import Defaults, Keys, TextContext, WholeClause, always, no_check
from engine.errors import require
from engine.model.records import AbilityUse, Attack, AttackMode, Unit
from engine.model.state import State
from engine.model.steps import DeclareAttack
from engine.rules.conditions import adjacent, engaged
from engine.rules.effect_results import InstantWord
from engine.rules.registry import Steps
from engine.rules.routes import sees
from engine.rules.secrets import reveal_if_decisive
from engine.rules.stats import amount_of, innate_range
from engine.text import counted


def _attack_text(effect: Effect, context: TextContext) -> str:
    plain = effect.basic or context.kind not in v.ATTACKS
    attacks = counted(effect.base_amount, "basic attack" if plain else "more such attack")
    return f"it makes {attacks}{context.per} on {context.whom}".rstrip(",")


def _attack_summary(effect: Effect) -> str:
    if effect.to in v.GROUPS:
        return "attack"
    if effect.basic:
        return f"takes {counted(effect.base_amount, 'basic attack')}"
    return counted(effect.base_amount, "more attack")


def _attack(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    user, ability = state.units[use.user], use.ability
    if user.at is None or unit is user or (unit.hidden and effect.to == "target"):
        return ()
    reach = 0 if ability.whose else ability.range or 0
    if effect.to != "target":
        reach = ceil(state.board.distance(user.at, unit.square))
    afar = "target" in (effect.to, effect.around) and not adjacent(state, user, unit)
    mode: AttackMode = "ranged" if afar and _shoots(state, use, unit) else "melee"
    carried = use if ability.kind in v.ATTACKS and not effect.basic else None
    attack = Attack(user.id, unit.id, mode, carried, follow_up=True, reach=reach)
    times = min(amount_of(state, effect, use), limits.MOST_REPEATS)
    if carried and not carried.struck and any(e.when and e.when.blow for e in ability.effects):
        series = (carried._replace(struck=(unit.id,) * (n + 1)) for n in range(times))
        return [DeclareAttack(attack._replace(use=each)) for each in series]
    return [DeclareAttack(attack)] * times


def _shoots(state: State, use: AbilityUse, target: Unit) -> bool:
    """An ability aimed from afar shoots. A mere reply needs a shot that the unit could take."""
    user, ability = state.units[use.user], use.ability
    if ability.kind in v.ATTACKS:
        return ability.kind == "distance-attack"
    if ability.target != "self" and not ability.whose:
        return True
    if engaged(state, user) or not sees(state, user, target):
        return False
    distance = state.board.distance(user.square, target.square)
    return reveal_if_decisive(state, [user], lambda: distance <= innate_range(state, user))


ATTACK = InstantWord(
    name="attack",
    keys=Keys(Effect, takes=("amount", "per", "basic"), usual_amount=1),
    defaults=Defaults(to="target", to_in_attack="target", on_in_attack="after"),
    check=check_repeats,
    check_in_ability=no_check,
    harmful=always,
    text=WholeClause(_attack_text),
    summary=_attack_summary,
    traits=("repeats",),
    depends_on="squares",
    result=_attack,
    matters=always,
    refusal=no_check,
)


def _check_blast(effect: Effect) -> None:
    require(effect.to in (None, *v.AREAS), "a blast reaches an area", "to")


def _check_follows_hit(effect: Effect, ability: Ability) -> None:
    follows = ability.kind in v.ATTACKS and effect.on == "hit"
    require(follows, '"blast" follows an attack\'s hit', "effects")


def _blast_text(_: Effect, context: TextContext) -> str:
    return f"the attack also strikes {context.whom}".rstrip(",")


def _blast(_state: State, _effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    mode: AttackMode = "ranged" if "ranged" in use.tags else "melee"
    critical = "critical" in use.tags
    attack = Attack(
        use.user, unit.id, mode, use, follow_up=True, total=use.total, critical=critical
    )
    return (DeclareAttack(attack),)


BLAST = InstantWord(
    name="blast",
    keys=Keys(Effect, needs=("within",)),
    defaults=Defaults(to="everyone", to_in_attack="everyone", on_in_attack="hit"),
    check=_check_blast,
    check_in_ability=_check_follows_hit,
    harmful=always,
    text=WholeClause(_blast_text),
    summary=lambda _: "hit too",
    traits=("spreads",),
    depends_on="recipient",
    result=_blast,
    matters=always,
    refusal=no_check,
)
