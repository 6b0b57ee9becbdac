"""The `random` player: any action that can be taken, then any of its targets."""

from math import hypot
from random import Random

from engine.analysis.options import (
    Option,
    aims,
    completed,
    fallback,
    is_legal,
    options,
    why_barred,
)
from engine.board.squares import Square
from engine.errors import Refused
from engine.model.commands import Command
from engine.model.state import State
from engine.rules import routes
from engine.rules.basic_actions import move_mask, walk_limit
from engine.rules.stats import stat

TRIES = 30
"""Targets tried for one action, so that a teleport over a large map stays quick."""
GUESSES = 16
"""Squares tried for a move before all of its squares are worked out."""


def decide(seen: State, rng: Random) -> Command:
    menu = options(seen)
    while menu:
        option = menu.pop(int(rng.random() * len(menu)))
        by_hand = option.power and not option.power.ability.automated
        if not by_hand and (command := _any_way(seen, option, rng)):
            return command
    return fallback(seen)


def _any_way(seen: State, option: Option, rng: Random) -> Command | None:
    if not option.aim and not option.power:
        return option.command if is_legal(seen, option.command) else None
    if why_barred(seen, option):
        return None
    if option.command.verb in ("walk", "run"):
        return _any_move(seen, option.command.verb, rng)
    if not (found := aims(seen, option, in_range=True)):
        return None
    amounts = option.amounts
    untried = list(range(len(amounts) * len(found)))
    for _ in range(min(len(untried), TRIES)):
        amount, aim = divmod(untried.pop(int(rng.random() * len(untried))), len(found))
        if is_legal(seen, command := completed(option, found[aim], amounts[amount])):
            return command
    return None


def _any_move(seen: State, verb: str, rng: Random) -> Command | None:
    unit = seen.active
    assert unit
    most = stat(seen, unit, "run") if verb == "run" else walk_limit(seen, unit)
    (column, row), span = unit.square, 2 * most + 1
    for _ in range(GUESSES):  # one way is far cheaper than all of them, and most are clear
        across, down = int(rng.random() * span) - most, int(rng.random() * span) - most
        at = Square(column + across, row + down)
        if hypot(across, down) > most or not seen.is_free(at):
            continue
        try:
            if verb == "run":
                routes.run_end(seen, unit, at)
            else:
                routes.walk_length(seen, unit, at, most)
        except Refused:
            continue
        return Command(verb, square=at)
    mask = move_mask(seen, unit, verb)
    if not mask:
        return None
    return Command(verb, square=seen.board.nth(mask, rng.randrange(mask.bit_count())))
