"""The rules that a card can set aside, and the veil that keeps a unit from being seen."""

from typing import Literal

from engine.cards.abilities import Effect
from engine.errors import Refused
from engine.model.records import AbilityUse, Attack, Unit
from engine.model.state import State
from engine.rules.stats import Modifier, standing
from engine.text import inches

Rule = Literal[
    "sight", "cover", "engagement", "engaged-target", "hiding", "exposure", "one-move", "stun",
    "damage-resistance",
    "intercept", "armor-loss",
]  # fmt: skip


class Exemption(Effect, frozen=True, kw_only=True):
    rule: Rule | None = None


def ignores(
    state: State, unit: Unit, rule: Rule, attack: Attack | None = None,
    use: AbilityUse | None = None,
) -> bool:  # fmt: skip
    """Whether the unit sets this rule aside: in an attack or a use, if one is given."""
    if unit.id not in state.index.cues.get("ignore", ()):
        return False
    return bool(standing(state, unit, f"ignore {rule}", attack, use))


def veil_against(state: State, unit: Unit, target: Unit) -> Modifier | None:
    """What keeps an enemy from being seen from where the unit stands."""
    if "veil" not in state.index.cues or target.side == unit.side or unit.at is None:
        return None
    distance = state.board.distance(unit.at, target.square)
    return next((veil for veil in standing(state, target, "veil") if distance >= veil.amount), None)


def check_unveiled(state: State, unit: Unit, target: Unit) -> None:
    if veil := veil_against(state, unit, target):
        far = inches(veil.amount)
        raise Refused(f"{target.name} cannot be seen from {far} or more ({veil.name})")
