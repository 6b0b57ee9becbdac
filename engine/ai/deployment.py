"""Where to deploy, and which unit."""

from collections.abc import Callable
from random import Random

from engine.ai.profiles import BotProfile
from engine.ai.terrain_masks import masks_of
from engine.ai.unit_figures import figures_of
from engine.analysis.options import is_legal
from engine.board.squares import Square, between_centres
from engine.model.commands import PASS, Command
from engine.model.records import Unit
from engine.model.state import State
from engine.rules import objectives
from engine.rules.deployment import deploy_squares, redeployable, undeployed

CHARGED, SHOT_AT, HAS_A_SHOT = -1.5, -1.0, 1.5
"""For each enemy that could charge or shoot a square at once, and for a shot from it."""
INCH_FROM_OBJECTIVE = -0.25
SQUARES_TO_DEPLOY = 60


def deploy(state: State, seat: int, profile: BotProfile, rng: Random) -> Command:
    """The cheapest unit first, so that the best are placed knowing most."""
    unit = min(undeployed(state, seat), key=lambda unit: unit.character.level)
    if is_legal(state, infiltrating := Command("infiltrate", unit.id)):
        return infiltrating
    merit = _merit(state, unit, profile)
    return Command("deploy", unit.id, max(_some_squares(state, unit, rng), key=merit))


def redeploy(state: State, seat: int, profile: BotProfile, rng: Random) -> Command:
    """The unit that gains most, now that its friends are all in place."""
    best, most = PASS, 1.0
    for unit in redeployable(state, seat):
        merit = _merit(state, unit, profile)
        at = max(_some_squares(state, unit, rng), key=merit, default=unit.square)
        if (gain := merit(at) - merit(unit.square)) > most:
            best, most = Command("deploy", unit.id, at), gain
    return best


def _some_squares(state: State, unit: Unit, rng: Random) -> list[Square]:
    squares = deploy_squares(state, unit)
    return rng.sample(squares, min(len(squares), SQUARES_TO_DEPLOY))


def _merit(state: State, unit: Unit, profile: BotProfile) -> Callable[[Square], float]:
    board, terrain = state.board, masks_of(state.board)
    zones = [z for s, z in enumerate(state.setup.zones, 1) if state.setup.side(s) != unit.side]
    goals = sum(board.bit(at) for zone in zones for at in zone.squares()) & terrain.passable
    rings = terrain.rings(goals, "flight" in unit.character.innate)

    def merit(at: Square) -> float:
        bit = board.bit(at)
        away = next((n for n, ring in enumerate(rings) if ring & bit), len(rings))
        # An enemy at the front of its zone could charge anything nearer than this.
        safe = max((u.character.run for u in state.units if u.side != unit.side), default=0) + 2
        return -abs(away - safe) * 0.6 + bool(bit & terrain.woods) - _straggling(state, unit, at)

    if not profile.prepares:
        return merit
    openings = _openings(state, unit)
    return lambda at: merit(at) + openings(at)


def _straggling(state: State, unit: Unit, at: Square) -> float:
    """Friends stand near enough to help each other, but not in each other's way."""
    friends = [u.square for u in state.units if u.side == unit.side and u.at and u is not unit]
    if not friends:
        middle = Square(state.board.width // 2, state.board.height // 2)
        return 0.3 * between_centres(at, middle)
    gaps = [between_centres(at, friend) for friend in friends]
    return 0.3 * sum(gaps) / len(gaps) + 2 * max(2.5 - min(gaps), 0)


def _openings(state: State, unit: Unit) -> Callable[[Square], float]:
    """What a square offers on the first turn, given the enemies placed so far and the mission."""
    terrain, own = masks_of(state.board), figures_of(state, unit)[1]
    masks: list[tuple[int, float]] = []
    shots = 0
    for enemy in state.units:
        if enemy.at and enemy.side != unit.side:
            there = terrain.number(enemy.at)
            reach = terrain.zones(there, figures_of(state, enemy)[1])
            masks += [(reach.charge, CHARGED), (reach.shot & ~reach.cover, SHOT_AT)]
            shots |= terrain.zones(there, own).shot  # lines are the same both ways
    masks.append((shots, HAS_A_SHOT))
    places = [
        place
        for number, objective in enumerate(state.setup.objectives)
        if objective.kind != "remove" and (place := objectives.square_of(state, number))
    ]

    def value(at: Square) -> float:
        away = min((between_centres(at, place) for place in places), default=0.0)
        bit = state.board.bit(at)
        return sum(points for mask, points in masks if mask & bit) + INCH_FROM_OBJECTIVE * away

    return value
