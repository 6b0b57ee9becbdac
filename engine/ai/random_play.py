"""The `random` player: any action that can be taken, then any of its targets."""

from random import Random

from engine.commands import Command
from engine.options import Option, candidates, fallback, is_legal, options
from engine.state import State


def decide(seen: State, rng: Random) -> Command:
    menu = [o for o in options(seen) if not o.power or o.power.ability.automated]
    while menu:
        if command := _any_way(seen, menu.pop(rng.randrange(len(menu))), rng):
            return command
    return fallback(seen)


def _any_way(seen: State, option: Option, rng: Random) -> Command | None:
    ways = list(candidates(seen, option))
    for _ in range(min(len(ways), 30)):
        if is_legal(seen, command := ways.pop(rng.randrange(len(ways)))):
            return command
    return None
