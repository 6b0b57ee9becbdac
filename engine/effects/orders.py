"""The word behind an Arbiter's orders: free-attack."""

from engine.cards.abilities import Effect
from engine.cards.words import Defaults, Keys, never, no_check
from engine.model.arrival_steps import AskFreeAttack
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import DeclareAttack
from engine.rules.effect_results import InstantWord
from engine.rules.free_attacks import free_attacks
from engine.rules.registry import Steps


class FreeAttack(Effect, frozen=True, kw_only=True):
    melee: bool = False
    """It may not be a shot."""


def _attack(state: State, effect: FreeAttack, use: AbilityUse, unit: Unit) -> Steps:
    attacks = free_attacks(state, unit, effect)
    if len(attacks) > 1:
        return (AskFreeAttack(unit.seat, unit.id, use.ability.name, effect),)
    return [DeclareAttack(attack) for attack in attacks]


def _why_not(state: State, effect: FreeAttack, _: AbilityUse, unit: Unit) -> str | None:
    return None if free_attacks(state, unit, effect) else f"{unit.name} has nobody to attack"


FREE_ATTACK = InstantWord(
    name="free-attack",
    keys=Keys(FreeAttack, takes=("melee",)),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="after"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, _: f"makes a free {'hand-to-hand ' * effect.melee}attack",
    summary=lambda _: "free attack",
    traits=(),
    depends_on="everything",
    result=_attack,
    matters=lambda *arguments: _why_not(*arguments) is None,
    refusal=_why_not,
)
