"""A position cut down to what its outlook depends on, in records that make quick keys."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.ai.attack_tables import CombatStats
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.terrain_masks import Mobility, TerrainMasks
from engine.model.records import Activation

SPENT, READY, ACTING, ACTING_MOVED = range(4)
"""How far a unit is through its turn. One that is acting has acted, and may attack again."""


class UnitTraits(Struct, frozen=True, eq=False):
    """What no plan changes in a unit. Equal ones are one object."""

    side: int
    level: int
    life: int
    stats: CombatStats
    mobility: Mobility
    max_ap: int
    recovery: int


_traits = lru_cache(maxsize=4096)(UnitTraits)


class PlacedUnit(NamedTuple):
    traits: UnitTraits
    at: int
    life: int
    ap: int
    progress: int
    hidden: bool


class Position(NamedTuple):
    terrain: TerrainMasks
    units: tuple[PlacedUnit, ...]
    side: int
    """The side that it is seen from. All the others are taken for one enemy."""
    lead: float
    own_go: bool
    """Whether the activation that is under way, or has just ended, is that side's."""
    turns_left: int


def _placed(fighter: Fighter, ready: bool) -> PlacedUnit:
    card = fighter.unit.character
    traits = _traits(
        fighter.side, card.level, card.life, fighter.stats, fighter.mobility, fighter.max_ap,
        fighter.recovery,
    )  # fmt: skip
    return PlacedUnit(traits, fighter.at, fighter.life, fighter.ap, READY * ready, fighter.hidden)


def position_of(evaluation: Evaluation) -> Position:
    """Its units are in the order of `evaluation.fighters`. The active one counts as spent."""
    state, side, score = evaluation.state, evaluation.side, evaluation.expected_score
    lead = score[side] - max((n for other, n in score.items() if other != side), default=0)
    fighters = evaluation.fighters.values()
    units = tuple([_placed(one, one.ready and one.unit is not state.active) for one in fighters])
    own_go = state.active is None or state.active.side == side
    return Position(evaluation.terrain, units, side, lead, own_go, evaluation.turns_left)


def still_acting(unit: PlacedUnit, activation: Activation) -> PlacedUnit:
    """The active unit after an exchange. It counts as spent unless it can pay for another blow."""
    able = unit.ap >= unit.traits.stats.weapons[0].cost and not activation.closed
    return unit._replace(progress=(ACTING_MOVED if activation.moved else ACTING) if able else SPENT)
