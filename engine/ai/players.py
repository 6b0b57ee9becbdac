"""The one door to the computer players."""

from collections.abc import Callable
from random import Random

from engine.ai import random_play
from engine.commands import Command
from engine.pieces import Bot
from engine.state import State


def decide(
    level: Bot, seen: State, stream: str, out_of_time: Callable[[], bool] = lambda: False
) -> Command:
    """A legal command for the deciding seat, from that seat's view.

    `stream` seeds the player's own chance: the same view and stream give the same command,
    unless `out_of_time` cuts the thinking short.
    """
    return random_play.decide(seen, Random(stream))
