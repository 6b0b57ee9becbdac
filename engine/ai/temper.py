"""How the levels differ, and how the score and the turns left change what a player wants."""

from typing import NamedTuple

from engine.state import State


class Temper(NamedTuple):
    """Values are in points, as levels are."""

    wariness: float = 1.0
    """How much of the danger to its units it heeds."""
    foresight: float = 0.25
    """How much next turn's threats count, its own and the enemy's."""
    drive: float = 0.35
    """Points for each inch nearer to the fight."""
    ap: float = 0.06
    """What an AP is worth, as a share of the unit's level."""
    finality: float = 0.45
    """Early in a game, the share of a unit's worth that only its removal takes."""
    sharing: float = 1.3
    """How far it allows for an enemy having other targets."""
    hope: float = 0.6
    """How much its own attacks next turn count, against the enemy's."""
    whim: float = 0.0
    """Up to so many points are added to each plan by chance."""
    plans_order: bool = True
    """Whether it thinks about which unit to activate."""
    replies: int = 0
    """How many of a unit's plans are tried against the enemy's replies."""
    order_replies: int = 0
    """The same, for each unit that it could activate."""
    kinds: int = 6
    """Of the squares that one way of moving reaches, this many kinds are told apart."""
    trust: float = 0.6
    """How much that search counts, against the first estimate."""


TEMPERS = {
    "easy": Temper(wariness=0.15, foresight=0.2, drive=0.5, ap=0.02, whim=4.0, plans_order=False),
    "normal": Temper(),
    "hard": Temper(replies=10, order_replies=4, kinds=10),
}


class Stance(NamedTuple):
    caution: float
    """What its own units are worth, against the enemy's."""
    drive: float


def stance(state: State, side: int, temper: Temper) -> Stance:
    """One that is not ahead must attack, the more so the later it is. A leader may sit back."""
    score = state.score()
    lead = score.pop(side) - max(score.values(), default=0)
    late = max(1 - (state.setup.turns - state.turn) / 6, 0.0)
    if lead <= 0:
        waited = min(state.turn, 8) / 8
        return Stance(1 - 0.8 * late * late, temper.drive * (1 + waited + 3 * late))
    # A lead that one loss would undo is no reason to hide, until the very end.
    levels = [unit.character.level for unit in state.units if unit.side == side and unit.life]
    ease = late * late if lead < min(levels, default=0) else late
    return Stance(1 + 0.5 * ease, temper.drive * max(1 - 1.3 * ease, 0.0))
