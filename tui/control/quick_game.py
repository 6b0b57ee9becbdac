"""The menu's quick game: the simple one at first, and after that a new battle each time."""

from random import Random
from typing import NamedTuple

from engine.board.generation import MAP_SEEDS, generated_map
from engine.model.records import Bot, Player
from engine.model.state import State
from engine.play.start import new_game
from saves.library import built_in

LEVELS: tuple[Bot, ...] = ("easy", "normal", "hard")
_POINTS = 150
_BUILT_IN_MAP_SHARE = 0.2


class QuickBattle(NamedTuple):
    start: State
    seat: int
    """The person's."""
    place: str

    @property
    def mission(self) -> str:
        return self.start.setup.mission.id if self.start.setup.mission else ""


def draw_battle(seed: str, name: str, level: Bot, last_mission: str) -> QuickBattle:
    """Already deployed, and never of the last mission. The level changes nothing else."""
    library, rng = built_in(), Random(f"quick {seed}")
    battlefield = generated_map(rng.choice(MAP_SEEDS))
    if rng.random() < _BUILT_IN_MAP_SHARE:
        small = [each for each in library.maps.values() if each.map.width == battlefield.map.width]
        battlefield = rng.choice(small)
    ready = [army for army in library.armies.values() if army.points == _POINTS]
    mine = rng.choice(ready)
    theirs = rng.choice([army for army in ready if not set(army.characters) & set(mine.characters)])
    sides = [(Player(name or "Player"), mine), (Player("Computer", bot=level), theirs)]
    missions = ["", *(key for key, each in library.missions.items() if each.least_sides == 2)]
    mission = library.missions.get(rng.choice([key for key in missions if key != last_mission]))
    seat = rng.choice((1, 2))
    seated = sides if seat == 1 else sides[::-1]
    start = new_game(battlefield, seated, seed, deployed=True, mission=mission)
    return QuickBattle(start, seat, battlefield.name)
