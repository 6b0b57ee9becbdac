"""An attack on everyone near its user, or along a line. The command names the first victim."""

from collections.abc import Iterator
from math import ceil

from engine.board.lines import trace
from engine.board.squares import Square, between_centres
from engine.board.terrain import WALL
from engine.cards.abilities import Effect
from engine.model.records import Attack, AttackMode, Unit
from engine.model.state import State
from engine.model.steps import DeclareAttack, FinishAttack, Step
from engine.rules.routes import sees
from engine.rules.stats import standing


class Sweep(Effect, frozen=True, kw_only=True):
    radius: int | None = None
    """Left out: the range of the attack, or else contact."""
    line: bool = False
    """It runs from the user through the named victim, as far as a wall or its radius."""
    friends: bool = False
    sight: bool = False
    separate: bool = False
    """Each victim has a roll of its own."""
    needs_hit: bool = False
    """It strikes the others only if it hits the first."""


def sweep_of(state: State, attack: Attack) -> Sweep | None:
    if attack.follow_up or attack.attacker not in state.index.cues.get("sweep", ()):
        return None
    found = standing(state, state.units[attack.attacker], "sweep", attack)
    return next((one.effect for one in reversed(found) if isinstance(one.effect, Sweep)), None)


def shares_its_die(state: State, attack: Attack) -> bool:
    sweep = sweep_of(state, attack)
    return sweep is not None and not sweep.separate


def other_victims(state: State, attack: Attack, sweep: Sweep, aim: Square) -> list[Unit]:
    """The nearest first. `aim` is where the named victim stood."""
    user = state.units[attack.attacker]
    if (here := user.at) is None:
        return []
    radius = sweep.radius
    if radius is None:
        radius = (attack.use.ability.range or 0) if attack.use else 0
    on_line = set(_ray(state, here, aim, radius)) if sweep.line else None
    found = [
        unit
        for unit in state.units
        if unit.at
        and unit.id not in (user.id, attack.target)
        and (sweep.friends or unit.side != user.side)
        and state.board.distance(here, unit.at) <= radius
        and (on_line is None or unit.at in on_line)
        and (not sweep.sight or (not unit.hidden and sees(state, user, unit)))
    ]
    return sorted(found, key=lambda unit: between_centres(here, unit.square))


def _ray(state: State, start: Square, through: Square, length: int) -> Iterator[Square]:
    if start == through:
        return
    board = state.board
    times = ceil(min(length + 2, board.width + board.height) / between_centres(start, through))
    end = Square(*(s + times * (t - s) for s, t in zip(start, through, strict=True)))
    for at, corner in trace(start, end):
        if at not in board or board[at] == WALL:
            return
        if corner and all(board[side] == WALL for side in corner):
            return
        yield at


def sweep_steps(state: State, attack: Attack, finished: FinishAttack) -> list[Step]:
    """The attacks on the other victims, once the first has been struck or missed."""
    sweep = sweep_of(state, attack)
    if sweep is None or (sweep.needs_hit and not finished.hit):
        return []
    user = state.units[attack.attacker]
    shoots = attack.use.ability.kind == "distance-attack" if attack.use else attack.mode == "ranged"
    steps: list[Step] = []
    for unit in other_victims(state, attack, sweep, finished.square):
        distance = state.board.distance(user.square, unit.square)
        mode: AttackMode = "ranged" if shoots and distance else "melee"
        dice = (finished.die,) if finished.die else ()
        further = Attack(user.id, unit.id, mode, attack.use, follow_up=True, reach=ceil(distance))
        steps.append(DeclareAttack(further._replace(dice=dice, from_hiding=attack.from_hiding)))
    return steps
