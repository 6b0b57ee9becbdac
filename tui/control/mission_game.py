"""A mission against the computer, with all else left to the defaults."""

from itertools import cycle

from engine.model.records import Player
from engine.model.state import State
from engine.play.missions import Mission
from engine.play.start import new_game
from saves.library import Library
from saves.quick import QUICK_ARMIES, QUICK_MAP
from tui.control.lookup import find_map

CROWDED_MAP = "old-road"
_FURTHER_ARMIES = ("empire-150", "samael-150", "church-150", "wissenschaft-150")


def usual_seats(mission: Mission) -> int:
    """Zones face each other in pairs, so an even number of seats is the fair one."""
    return mission.least_sides + mission.least_sides % 2


def mission_game(mission: Mission, library: Library, seed: str, name: str) -> State:
    """Already deployed, with the person in seat 1."""
    seats = usual_seats(mission)
    names = ["Computer"] if seats == 2 else [f"Computer {seat}" for seat in range(2, seats + 1)]
    players = [Player(name or "Player"), *(Player(other, bot="normal") for other in names)]
    armies = (library.armies[army] for army in cycle((*QUICK_ARMIES, *_FURTHER_ARMIES)))
    battlefield = find_map(mission.map or (QUICK_MAP if seats == 2 else CROWDED_MAP), library)
    sides = list(zip(players, armies, strict=False))
    return new_game(battlefield, sides, seed, deployed=True, mission=mission)
