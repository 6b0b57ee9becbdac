"""The same armies and table once more, with new dice."""

from engine.game import run
from engine.model.steps import StartDeployment
from engine.play.match import Match


def rematch(played: Match, seed: str) -> Match:
    """A game that opened with deployment rolls for it again. Any other keeps its first position."""
    start = played.start.copy()
    start.seed = seed
    if start.turn or any(unit.at for unit in start.units):
        return Match(start, opening=played.opening)
    start.seats = tuple(seat._replace(dice_rolled=0, dice_total=0) for seat in start.seats)
    start.stack, start.events = [StartDeployment()], []
    run(start)
    return Match(start)
