"""How the levels differ, and how the score and the turns left change what a player wants."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.model.state import State


class BotProfile(NamedTuple):
    """Values are in points, as levels are."""

    wariness: float
    """How much of the danger to its units it heeds."""
    foresight: float
    """How much next turn's threats count."""
    drive: float
    """Points for each inch nearer to the fight."""
    ap: float
    """What an AP is worth, as a share of the unit's level."""
    patience: float | None
    """An attack that gains less can wait until the enemy has shown its hand. With None, units
    are activated in any order."""
    noise: float = 0.0
    """Up to so many points are added to each plan by chance."""
    cohesion: float = 0.0
    """Points for each inch that a unit strays from its friends."""
    thrift: float = 1.0
    """How dear it holds the AP that a reaction costs."""
    side_effects: float = 1.0
    """How much it counts what may follow a blow: its other effects, and a counterattack."""
    kinds: int = 5
    """Of the squares that one way of moving reaches, this many kinds are told apart."""
    outlook: float = 0.0
    """The share of a plan's or an answer's value that comes from the network's outlook."""
    counters: float = 1.0
    """How much the harm that an answer does to the attacker counts."""
    forecasts: bool = False
    """Whether it answers an attack from the forecast of the whole exchange."""
    prepares: bool = False
    """Whether it deploys with an eye to the enemy and the mission, and gives standing orders."""
    hunts: bool = False
    """Whether all its units close in to seek, once every enemy is hidden."""
    caution: float = 1.0
    """What its own units are worth, against the enemy's."""
    removal: float = 0.45
    """Early in a game, the share of a unit's worth that only its removal takes."""
    enemy_ap: float = 1.0
    """What the enemy's AP are worth, against its own."""
    other_targets: float = 1.6
    """How far to allow for an enemy having other targets."""
    own_attacks: float = 0.35
    """How much its own attacks next turn count."""
    chasing: float = 0.0
    """How much its drive grows while it is behind."""
    objectives: float = 0.65
    """How much a mission's points count, against levels: a unit that is lost scores no more."""


PROFILES = {
    "easy": BotProfile(
        wariness=0.0, foresight=0.0, drive=0.6, ap=0.01, patience=None, noise=12.0, kinds=3
    ),
    "normal": BotProfile(
        wariness=0.5, foresight=0.15, drive=0.6, ap=0.035, patience=0.0, thrift=0.45, kinds=3
    ),
    "hard": BotProfile(
        kinds=12, outlook=0.75, forecasts=True, prepares=True, hunts=True,
        wariness=0.8, foresight=0.15, drive=0.2, ap=0.062, patience=29.0, cohesion=0.35,
        thrift=1.15, side_effects=0.6, caution=1.15, enemy_ap=0.8, counters=0.6, chasing=0.7,
    ),
}  # fmt: skip


class Stance(NamedTuple):
    caution: float
    """What its own units are worth, against the enemy's."""
    drive: float


def stance(state: State, side: int, profile: BotProfile, score: Mapping[int, float]) -> Stance:
    """One that is not ahead must attack, the more so the later it is. A leader may sit back."""
    lead = score[side] - max((n for other, n in score.items() if other != side), default=0)
    late = max(1 - (state.setup.turns - state.turn) / 6, 0.0)
    if lead <= 0:
        waited = min(state.turn, 8) / 8
        drive = profile.drive * (1 + waited + 3 * late)
        # An enemy in sight may yet come by itself, and it is dear to be the one that closes in.
        unseen = all(unit.hidden for unit in state.units if unit.at and unit.side != side)
        chase = (lead < 0) * (1.0 if unseen else min(max(state.turn - 3, 0) / 3, 1.0))
        caution = 1 - 0.8 * late * late
        return Stance(profile.caution * caution, drive + profile.chasing * chase)
    # A lead that one loss would undo is no reason to hide, until the very end.
    levels = [unit.character.level for unit in state.units if unit.side == side and unit.life]
    ease = late * late if lead < min(levels, default=0) else late
    return Stance(profile.caution * (1 + 0.5 * ease), profile.drive * max(1 - 1.3 * ease, 0.0))
