"""The `random` player: any action that can be taken, then any of its targets."""

from random import Random

from engine.analysis.options import (
    Option,
    aims,
    completed,
    fallback,
    is_legal,
    move_mask,
    options,
    why_barred,
)
from engine.board.squares import Square
from engine.model.commands import Command
from engine.model.state import State
from engine.rules.stats import stat

TRIES = 30
"""Targets tried for one action, so that a teleport over a large map stays quick."""
GUESSES = 8
"""Squares tried for a run before all of its squares are worked out."""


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
    amounts, found = option.amounts, aims(seen, option, in_range=True)
    untried = list(range(len(amounts) * len(found)))
    for _ in range(min(len(untried), TRIES)):
        amount, aim = divmod(untried.pop(int(rng.random() * len(untried))), len(found))
        if is_legal(seen, command := completed(option, found[aim], amounts[amount])):
            return command
    return None


def _any_move(seen: State, verb: str, rng: Random) -> Command | None:
    unit = seen.active
    assert unit
    if verb == "run":  # one line is far cheaper than all of them, and most are clear
        (column, row), most = unit.square, stat(seen, unit, "run")
        for _ in range(GUESSES):
            at = Square(column + rng.randint(-most, most), row + rng.randint(-most, most))
            if seen.is_free(at) and is_legal(seen, command := Command(verb, square=at)):
                return command
    mask = move_mask(seen, unit, verb)
    if not mask:
        return None
    return Command(verb, square=seen.board.nth(mask, rng.randrange(mask.bit_count())))
