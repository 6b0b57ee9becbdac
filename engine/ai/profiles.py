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
    replies: int = 0
    """How many of the active unit's plans are tried against the replies to them."""
    order_replies: int = 0
    """The same, for each unit that it could activate."""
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
    finishing: float = 0.0
    """How much more a point of life is worth, the fewer a unit has left."""
    enemy_ap: float = 1.0
    """What the enemy's AP are worth, against its own."""
    ready_ap: float = 1.0
    """What AP are worth to a unit that has yet to act, against those kept for the next turn."""
    other_targets: float = 1.6
    """How far to allow for an enemy having other targets."""
    own_attacks: float = 0.35
    """How much its own attacks next turn count."""
    focus: float = 0.0
    """How much more damage counts for each ready friend that can reach the same target."""
    first_strike: float = 0.0
    """The share of its level that is added for removing an enemy before it acts."""
    pinning: float = 0.0
    """Points for engaging an enemy that could otherwise shoot."""
    engaging: float = 0.0
    """Points for engaging any other enemy, which then cannot charge."""
    counter_fear: float = 1.0
    """How much it heeds the chance of a counterattack."""
    effects: float = 1.0
    """How much states and lasting effects count."""
    healing: float = 1.0
    hoarding: float = 0.4
    """Points for each turn to come, for keeping a card or an ability that is used up."""
    chasing: float = 0.0
    """How much its drive grows while it is behind."""
    impatience: float = 1.0
    """How much its drive grows over the first turns, while it does not lead."""
    desperation: float = 0.8
    """How much of its caution it gives up by the last turn, if it does not lead."""
    danger_first: float = 0.7
    """How much a unit's danger brings its activation forward."""
    engaged_first: float = 2.5
    """The same, for being engaged."""
    attackers_last: float = 1.0
    """How much an attack that can wait puts a unit's activation back."""
    strong_last: float = 0.01
    """The same, for each of its levels."""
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
        kinds=16, replies=6, order_replies=3, forecasts=True, prepares=True, hunts=True,
        chasing=0.7,
        # From python -m tests.benchmarks.tuning.
        wariness=0.702, foresight=0.192, drive=0.193, ap=0.0525, patience=29, cohesion=0.426,
        thrift=1.33, side_effects=0.181, caution=1.34, removal=0.514, finishing=-0.302,
        enemy_ap=0.538, ready_ap=0.939, other_targets=1.57, own_attacks=0.547, focus=0.413,
        first_strike=0.201, pinning=-1.39, engaging=-0.415, counter_fear=1.02, effects=1.22,
        healing=1.04, danger_first=1.08, engaged_first=3.48, attackers_last=1.4,
        strong_last=-0.0773,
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
        drive = profile.drive * (1 + profile.impatience * waited + 3 * late)
        caution = 1 - profile.desperation * late * late
        return Stance(profile.caution * caution, drive + profile.chasing * (lead < 0))
    # A lead that one loss would undo is no reason to hide, until the very end.
    levels = [unit.character.level for unit in state.units if unit.side == side and unit.life]
    ease = late * late if lead < min(levels, default=0) else late
    return Stance(profile.caution * (1 + 0.5 * ease), profile.drive * max(1 - 1.3 * ease, 0.0))
