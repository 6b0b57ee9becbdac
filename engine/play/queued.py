"""Activations that a player plans ahead, like conditional moves. They are secret, and in no state.

How far a queue has got is read from the log, so the two cannot disagree after a crash.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.analysis.options import fallback
from engine.errors import GameError, Refused
from engine.game import apply, check
from engine.model import events
from engine.model.commands import Command
from engine.model.state import State
from engine.model.steps import AskAction, AskActivate
from engine.model.view import imagined
from engine.play import notation
from engine.play.match import LogEntry, Match
from engine.play.standing_orders import standing_answer

MOST_QUEUED = 40
_LOWEST_DICE = (1,) * 200
_UNKILLABLE = 999

Queue = Sequence[Sequence[str]]
"""Each activation is its commands in the notation, from `activate` on."""


class QueueDropped(Refused):
    """The rest of a queue will never be played."""


class QueuePlace(NamedTuple):
    activation: int
    command: int


def place_in(queue: Queue, seat: int, since: Sequence[LogEntry]) -> QueuePlace:
    """Of the next command, given the log from the moment at which the queue was made."""
    played = sum(entry.seat == seat and entry.by == "queue" for entry in since)
    for number, commands in enumerate(queue):
        if played < len(commands):
            return QueuePlace(number, played)
        played -= len(commands)
    return QueuePlace(len(queue), 0)


def attacked_unit(state: State, seat: int, since: Sequence[LogEntry]) -> str | None:
    """The name of a unit of the seat that an enemy has struck at, or used an ability on."""
    units = state.units
    for event in (event for entry in since for event in entry.events):
        if isinstance(event, events.LifeLost | events.Removed):
            by, target = event.other, event.unit
        elif event.kind in ("declare", "hit", "miss", "use"):
            by, target = event.unit, event.other  # type: ignore[assignment]
        else:
            continue
        if by is None or target is None or max(by, target) >= len(units):
            continue
        if units[target].seat == seat and units[by].side != units[target].side:
            return units[target].name
    return None


def next_queued(match: Match, seat: int, queue: Queue, made_at: int) -> Command | None:
    """The command that is due now, if one is. `made_at` is how long the log then was.

    Raises QueueDropped. An activation is not begun unless all of it is still legal.
    """
    seen, since = match.view(seat), match.log[made_at:]
    number, step = place_in(queue, seat, since)
    if number == len(queue):
        return None
    if name := attacked_unit(seen, seat, since):
        raise QueueDropped(f"{name} was attacked")
    question = seen.pending
    if question is None or question.seat != seat:
        return None
    if not step and not isinstance(question, AskActivate):
        return None
    line = queue[number][step]
    try:
        command = notation.read(seen, line, seat)
        check(seen, command, seat)
        trial = seen
        for line in () if step else queue[number]:
            trial = tried(trial, seat, notation.read(trial, line, seat))
            if trial.over:
                break
    except GameError as refusal:
        if not isinstance(question, AskActivate | AskAction):
            return None  # a prompt that the plan did not foresee is answered as any other
        raise QueueDropped(f'"{line}" is no longer legal ({refusal})') from None
    return command


def tried(seen: State, seat: int, command: Command) -> State:
    """The position at the seat's next prompt, if the others do nothing and blows hurt nobody."""
    trial = imagined(seen, "plan")
    trial.fixed_dice = _LOWEST_DICE * (command.verb != "end")  # they would tie every initiative
    enemies = [unit for unit in seen.units if unit.side != seen.setup.side(seat) and unit.life]
    for enemy in enemies:
        trial.units[enemy.id].life = _UNKILLABLE
    after = others_idle(apply(trial, command, seat)[0], seat)
    for enemy in enemies:
        if (unit := after.units[enemy.id]).life:
            unit.life, unit.states = enemy.life, enemy.states
    return after


def others_idle(state: State, seat: int) -> State:
    """A copy at the seat's next activation, or its next prompt within one, or the game's end."""
    state = imagined(state, "plan")
    while (question := state.pending) and state.in_game(seat):
        acting = state.active is not None and state.active.seat == seat
        if question.seat == seat and (acting or isinstance(question, AskActivate)):
            break
        if not acting or question.seat == seat:
            state.fixed_dice = ()
        own = standing_answer(state, absent=True) if question.seat == seat else None
        state = apply(state, own or fallback(state), question.seat)[0]
    return state
