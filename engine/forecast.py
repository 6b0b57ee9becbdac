"""All that may come of a command, exactly: the real rules are run on a view for every die face."""

from collections import defaultdict
from collections.abc import Hashable

from attrs import define, field

from engine.commands import DODGE, Command
from engine.dice import FACES, NeedsDice, ways
from engine.game import advance, begin
from engine.options import fallback, is_legal
from engine.state import State
from engine.steps import (
    Affect,
    AskAction,
    AskIntercept,
    AskReaction,
    Declare,
    Do,
    Fire,
    Phase,
    Resist,
    Spread,
    Step,
)

_ROLLING = ("attack-roll", "defense-roll", "escape", "seek", "doom", "hand-roll")


@define
class Forecast:
    """Chances from 0 to 1. Units are given by id."""

    hit: float = 0.0
    """That the first attack hits."""
    loss: defaultdict[int, float] = field(factory=lambda: defaultdict(float))
    """The life that each unit can expect to lose; less than 0 for a gain."""
    removed: defaultdict[int, float] = field(factory=lambda: defaultdict(float))
    gains: defaultdict[tuple[int, str], float] = field(factory=lambda: defaultdict(float))
    """That a unit comes to have a state, or to be "hidden", "revealed" or "escaped"."""
    resisted: defaultdict[int, float] = field(factory=lambda: defaultdict(float))
    """How many resistance rolls each unit can expect to win."""


Branch = tuple[State, bool]
"""A position, and whether the first attack has been judged."""


def forecast(seen: State, command: Command, *, dodging: bool = False) -> Forecast:
    """For an action, or for a reaction to the attack under way, up to the end of its exchange.

    Enemies that are asked to react dodge if `dodging` and they can. Every other prompt is
    declined, or else given its first option. Raises Refused for a command that is not legal.
    """
    assert seen.pending
    side = seen.setup.side(seen.pending.seat)
    start = begin(seen, command)
    start.seed, start.fixed_dice = None, ()
    start.stack = [Phase("poison"), *start.stack[_floor(seen) :]]
    focus = {unit.id for unit in (start.active,) if unit} | {
        number for attack in seen.attacks for number in (attack.attacker, attack.target)
    }
    result = Forecast()
    frontier: list[tuple[State, bool, float]] = [(start, False, 1.0)]
    while frontier:
        merged: dict[Hashable, tuple[State, bool, float]] = {}
        for state, judged, chance in frontier:
            state, judged = _run_to_a_roll(state, judged, chance, result, side, dodging)
            for after, share in _each_face(state) if state.stack else ():
                done = _tally(state, after, judged, chance * share, result)
                key = (done, _key(after, focus))
                merged[key] = (
                    after,
                    done,
                    chance * share + (merged[key][2] if key in merged else 0),
                )
        frontier = list(merged.values())
    return result


def _floor(seen: State) -> int:
    """How many steps at the bottom of the stack belong to what comes after the exchange."""
    if isinstance(seen.pending, AskReaction | AskIntercept):
        closing = (Phase("attack-roll"), Phase("engage"))
        return max(place for place, step in enumerate(seen.stack) if step in closing)
    return len(seen.stack) - (not isinstance(seen.pending, AskAction))


def _rolls(step: Step) -> bool:
    name = step.name if isinstance(step, Phase) else step.verb if isinstance(step, Do) else ""
    return name in _ROLLING or isinstance(step, Resist)


def _run_to_a_roll(
    start: State, judged: bool, chance: float, result: Forecast, side: int, dodging: bool
) -> Branch:
    state = start.copy()
    while state.stack and (state.over or not _rolls(state.stack[-1])):
        if not advance(state) and (question := state.pending):
            dodges = dodging and state.setup.side(question.seat) != side and is_legal(state, DODGE)
            state = begin(state, DODGE if dodges else fallback(state))
    return state, _tally(start, state, judged, chance, result)


def _each_face(state: State) -> list[tuple[State, float]]:
    """The positions after a step that may roll."""
    after = state.copy()
    try:
        advance(after)
    except NeedsDice as needed:
        count, lowest = needed.count, needed.lowest
    else:
        return [(after, 1.0)]
    found = []
    for face in FACES:
        after = state.copy()
        after.fixed_dice = (face,) * count
        advance(after)
        found.append((after, ways(face, count, lowest=lowest) / 10**count))
        if isinstance(step := state.stack[-1], Resist) and len(after.stack) < len(state.stack):
            after.tell("resisted", "", after.units[step.unit])
    return found


def _tally(before: State, after: State, judged: bool, chance: float, result: Forecast) -> bool:
    for was, unit in zip(before.units, after.units, strict=False):
        if was.life != unit.life:
            result.loss[unit.id] += chance * (was.life - unit.life)
            result.removed[unit.id] += chance * (not unit.life)
        if was.states is not unit.states or was.hidden != unit.hidden:
            gained = [s for s, level in unit.states.items() if level > was.states.get(s, 0)]
            if was.hidden != unit.hidden and unit.life:
                gained.append("hidden" if unit.hidden else "revealed")
            for name in gained:
                result.gains[unit.id, name] += chance
    if (
        after.activation
        and before.activation
        and after.activation.escaped > before.activation.escaped
    ):
        result.gains[after.activation.unit, "escaped"] += chance
    for event in after.events:
        if event.kind == "resisted" and event.unit is not None:
            result.resisted[event.unit] += chance
        elif event.kind in ("hit", "miss") and not judged:
            judged = True
            result.hit += chance * (event.kind == "hit")
    return judged


def _key(state: State, focus: set[int]) -> Hashable:
    """Equal for positions with the same future. Of a unit done with, only its square counts."""
    involved = focus | {attack.target for attack in state.attacks}
    for step in state.stack:
        if isinstance(step, Spread | Fire):
            involved = set(range(len(state.units)))
            break
        if isinstance(step, Declare):
            involved.add(step.attack.target)
        elif isinstance(step, Affect | Resist | Do):
            involved.add(step.unit)
    units = tuple(
        (u.at, u.life, u.ap, u.hidden, u.spent, u.poison_due, *u.states.items(), *u.tokens.items())
        if u.id in involved
        else u.at
        for u in state.units
    )
    used = (*state.used_this_turn.items(), *state.used_this_game.items())
    gnosis = tuple(seat.gnosis for seat in state.seats)
    return tuple(state.stack), state.attacks, state.activation, state.lasting, units, used, gnosis
