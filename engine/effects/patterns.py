"""Words that take one attack to several victims: sweep and chain."""

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect, EffectOption
from engine.cards.checks import check_repeats
from engine.cards.words import (
    Defaults,
    Keys,
    StandingWord,
    TextContext,
    WholeClause,
    always,
    never,
    no_check,
)
from engine.errors import Refused, require
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import AskChoice
from engine.rules.ability_costs import ability_range
from engine.rules.attack_targets import check_can_aim, check_within, from_afar
from engine.rules.effect_results import InstantWord
from engine.rules.intangibility import can_harm
from engine.rules.registry import Steps
from engine.rules.secrets import without_secrets
from engine.rules.sweeps import Sweep, sweep_of
from engine.text import counted, inches

STOP = "Stop"


def _check_sweep(effect: Sweep) -> None:
    require((effect.radius or 0) >= 0, "must be at least 0", "radius")


def _check_sweep_in(effect: Sweep, ability: Ability) -> None:
    aimed = ability.kind in ("attack", "distance-attack") and ability.range
    fits = aimed or effect.radius or not effect.line
    require(fits, 'a "sweep" along a line needs a range or a radius', "effects")


def _sweep_label(effect: Sweep) -> str:
    whom = "unit" if effect.friends else "enemy"
    where = "in reach"
    if effect.radius is not None:
        where = f"within {inches(effect.radius)}" if effect.radius else "in contact"
    where += " on the line through its target" * effect.line + " and in sight" * effect.sight
    rolls = "a roll for each" if effect.separate else "one roll"
    if effect.needs_hit:
        return f"on hitting, strikes every other {whom} {where} too, with {rolls}"
    return f"strikes every {whom} {where}, with {rolls}"


def _sweep_summary(effect: Sweep) -> str:
    whom = "all" if effect.friends else "all foes"
    where = "in reach"
    if effect.radius is not None:
        where = f"within {inches(effect.radius)}" if effect.radius else "in contact"
    return f"{'a hit spreads to' if effect.needs_hit else 'strikes'} {whom} " + (
        "in a line" if effect.line else where
    )


SWEEP = StandingWord(
    name="sweep",
    keys=Keys(Sweep, takes=("radius", "line", "friends", "sight", "separate", "needs_hit")),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="use"),
    check=_check_sweep,
    check_in_ability=_check_sweep_in,
    harmful=never,
    text=lambda effect, _: _sweep_label(effect),
    summary=_sweep_summary,
    traits=("repeats",),
    depends_on="everything",
    label=_sweep_label,
    bears_on=lambda _: "sweep",
    read_by=sweep_of,
    may_be_secret=never,
    defensive=never,
)


class Chain(Effect, frozen=True, kw_only=True):
    jump: int = 0
    """How far the next victim may be from the last; left out, any that the user can aim at."""


def _check_chain(effect: Chain) -> None:
    check_repeats(effect)
    require(effect.jump >= 0, "must be at least 0", "jump")


def _check_chain_in(effect: Chain, ability: Ability) -> None:
    aimed = ability.kind in v.ATTACKS[:2] and effect.to == "self" and effect in ability.effects
    require(aimed, '"chain" is for the user of an attack or a distance attack', "effects")
    alone = sum("repeats" in e.word.traits or e.do == "chain" for e in ability.all_effects()) == 1
    require(alone, '"chain" goes with no other extra attacks', "effects")


def _chain_text(effect: Chain, _: TextContext) -> str:
    near = f" within {inches(effect.jump)} of the last" if effect.jump else ""
    most = f", up to {counted(effect.amount, 'time')}" if effect.amount else ""
    return f"it may make this attack on an enemy{near} that it has not yet struck{most}"


def next_victims(state: State, effect: Chain, use: AbilityUse) -> list[Unit]:
    """Those that the attack may go on to. Face-down cards add none."""
    state = without_secrets(state)
    user = state.units[use.user]
    if user.at is None or use.square is None or len(use.struck) >= effect.base_amount:
        return []
    found = []
    for enemy in state.enemies(user):
        if enemy.hidden or enemy.id in (*use.struck, use.target):
            continue
        if not can_harm(state, user, enemy, use):
            continue
        if effect.jump and state.board.distance(use.square, enemy.square) > effect.jump:
            continue
        attack = from_afar(user.id, enemy.id, use)
        try:
            if not (effect.jump and attack.mode == "ranged"):
                check_within(state, user, enemy.square, ability_range(state, use), enemy.name)
                check_can_aim(state, attack)
        except Refused:
            continue
        found.append(enemy)
    return found


def _chain(state: State, effect: Chain, use: AbilityUse, user: Unit) -> Steps:
    victims = next_victims(state, effect, use)
    if not victims or use.target is None:
        return ()
    # An attack's own hit sets the next link off; "after" comes only once, so it is asked again.
    strike = (Effect(do="attack", on=effect.on, to="target"), *(effect,) * (effect.on == "after"))
    labelled = (f"{unit.label.upper()} {unit.character.name}" for unit in victims)
    names = (name[: limits.LONGEST_NAME].strip() for name in labelled)
    options = [EffectOption(name=name, effects=strike) for name in names]
    choice = Effect(
        do="choose",
        on=effect.on,
        to="self",
        options=(*options, EffectOption(name=STOP, effects=())),
    )
    use = use._replace(struck=(*use.struck, use.target))
    return (AskChoice(user.seat, choice, use, tuple(unit.id for unit in victims)),)


CHAIN = InstantWord(
    name="chain",
    keys=Keys(Chain, takes=("amount", "jump"), usual_amount=limits.MOST_REPEATS),
    defaults=Defaults(to="self", to_in_attack="self", on_in_attack="hit"),
    check=_check_chain,
    check_in_ability=_check_chain_in,
    harmful=never,
    text=WholeClause(_chain_text),
    summary=lambda effect: (
        f"strikes on, {inches(effect.jump)} a leap"
        if effect.jump
        else f"strikes {effect.base_amount} more foes"
    ),
    traits=(),
    depends_on="everything",
    result=_chain,
    matters=always,
    refusal=no_check,
)
