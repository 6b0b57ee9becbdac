"""Every command that the pending decision accepts, for programs that choose from a list."""

from collections.abc import Iterator
from itertools import combinations

from engine.analysis.options import (
    Option,
    candidates,
    commands,
    gnosis_for,
    is_legal,
    options,
    squares_within,
    why_barred,
)
from engine.board.squares import neighbours
from engine.cards.vocabulary import STATES
from engine.model.commands import Command
from engine.model.state import State
from engine.model.steps import AskReferee, Question
from engine.rules.ability_commands import command_for, powers_at
from engine.rules.intercept import intercept_squares
from engine.rules.referee import STATS, known_characters
from engine.rules.stats import stat

_BARE_VERBS = ("pass", "keep", "drop")


def accepted_commands(state: State) -> list[Command]:
    """With each target, square, amount and use of Gnosis; without `concede` and standing orders.

    A referee's steps have no end, so those that take a figure are given with a figure of 1.
    """
    question = state.pending
    if question is None:
        return []
    found = [
        spelled
        for option in _whole_menu(state, question)
        for command in _aimed(state, option)
        for placed in _with_squares(state, option, command)
        for spelled in _with_gnosis(state, option, placed)
    ]
    found += [command for command in map(Command, _BARE_VERBS) if is_legal(state, command)]
    if isinstance(question, AskReferee):
        found += _referee_steps(state)
    return list(dict.fromkeys(found))


def _whole_menu(state: State, question: Question) -> list[Option]:
    """A menu leaves out what other units apply by hand, which the rules still accept."""
    menu = options(state)
    listed = [option.power for option in menu]
    return menu + [
        Option(command_for(state, question, power), power.ability.name, power=power)
        for power in powers_at(state, question)
        if not power.ability.automated and power not in listed
    ]


def _aimed(state: State, option: Option) -> list[Command]:
    unit, power = state.active, option.power
    if power and power.ability.spend:  # what is spent may add to its range
        tries = [
            command
            for amount in option.amounts
            for command in candidates(state, _spending(option, amount))
            if command.amount == amount
        ]
    elif option.command.verb == "run" and unit and not why_barred(state, option):
        # One that is aimed past an obstacle is accepted, and stops short.
        within = squares_within(state, unit.square, stat(state, unit, "run"))
        tries = [Command("run", square=at) for at in within]
    elif power:
        tries = [] if why_barred(state, option) else list(candidates(state, option))
    else:
        return commands(state, option)
    if power and option.aim and not power.ability.automated:  # its target may go unnamed
        tries += [option.command._replace(amount=amount) for amount in option.amounts]
    return [command for command in tries if is_legal(state, command)]


def _spending(option: Option, amount: int | None) -> Option:
    assert option.power and option.power.ability.spend
    spent = option.power.ability.spend.least if amount is None else amount
    return option._replace(power=option.power._replace(spent=spent))


def _with_squares(state: State, option: Option, command: Command) -> list[Command]:
    """A legal command, and for a charge or an interception, each square that it may name."""
    if command.target is None:
        return [command]
    unit = state.units[command.target]
    if command.verb == "intercept":
        squares = intercept_squares(state, unit.seat, unit)
    elif option.kind == "charge":
        squares = [at for at in neighbours(unit.square) if at in state.board]
    else:
        return [command]
    placed = (command._replace(square=at) for at in squares)
    return [command, *(each for each in placed if is_legal(state, each))]


def _with_gnosis(state: State, option: Option, command: Command) -> list[Command]:
    words = gnosis_for(state, option)
    choices = (each for size in range(len(words)) for each in combinations(words, size + 1))
    lucky = (command._replace(options=choice) for choice in choices)
    return [command, *(each for each in lucky if is_legal(state, each))]


def _referee_steps(state: State) -> Iterator[Command]:
    steps = [Command("roll")]
    for unit in (unit.id for unit in state.units):
        steps += [Command(verb, unit) for verb in ("hide", "reveal", "remove", "strike")]
        for change in (1, -1):
            steps += [Command(verb, unit, amount=change) for verb in ("life", "ap")]
            steps += [Command("stat", unit, name=name, amount=change) for name in STATS]
        steps += [Command("state", unit, name=name, amount=n) for name in STATES for n in (0, 1)]
    yield from (step for step in steps if is_legal(state, step))
    free = [at for at in state.board.squares() if state.is_free(at)]
    moves = [Command(verb, unit.id) for verb in ("place", "bring") for unit in state.units]
    for move in (*moves, *(Command("bring", name=name) for name in known_characters(state))):
        if free and is_legal(state, move._replace(square=free[0])):  # any free square will do
            yield from (move._replace(square=at) for at in free)
