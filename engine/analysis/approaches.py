"""The ways for the active unit to hit an enemy or to get to a square, the best first."""

from collections.abc import Iterator
from itertools import groupby
from math import inf
from typing import NamedTuple

from engine.analysis.consequences import summarize
from engine.analysis.forecast import forecast
from engine.analysis.lookahead import position_after
from engine.analysis.moves import open_moves
from engine.analysis.odds import blow_odds
from engine.analysis.options import Option, completed, is_legal, options, why_barred
from engine.board.paths import Reach
from engine.board.squares import Square, between_centres, neighbours
from engine.model.commands import Command
from engine.model.records import Attack, Unit
from engine.model.state import State
from engine.model.steps import AskAction
from engine.rules import attack_totals, routes
from engine.rules.ability_costs import ability_range
from engine.rules.activation import acting_unit
from engine.rules.conditions import engaged_with
from engine.rules.stats import cost_of, innate_range

WORTH_A_RUN = 1.5
"""The inches that a run must gain on a walk, to be offered before it."""
MOST_SHOOTING_SQUARES = 40
"""How many squares in range are tried for a clear shot, the nearest first."""
_ATTACKS = ("attack", "distance-attack", "charge")
_BRANCHES = 150
_REMOVAL, _STATE, _SPARE_AP = 6.0, 1.0, 0.4
"""Worths, in points of damage."""


class Approach(NamedTuple):
    command: Command
    option: Option | None = None
    move: Command | None = None
    """A walk or a run that comes first."""
    after_move: State | None = None
    activated: State | None = None
    """For a unit that must be activated first: the position once it has been."""


class PossibleHit(NamedTuple):
    enemy: Unit
    option: Option
    chance: float
    """Against no dodge."""
    worth: float
    """The damage that one blow can expect, and more for its chance of removing the enemy."""


def _attacks(state: State) -> Iterator[Option]:
    for option in options(state):
        by_hand = option.power and not option.power.ability.automated
        aimed = option.aim == "unit" and option.kind in _ATTACKS
        if aimed and not by_hand and not why_barred(state, option):
            yield option


def _aimed(option: Option, target: Unit) -> Command:
    return completed(option, target, option.amounts[0])


def _after_move(seen: State, move: Command) -> State | None:
    after = position_after(seen, move)
    return after if after and after.pending == seen.pending else None


def ways_to_hit(seen: State, target: Unit) -> list[Approach]:
    """Each attack in its best form, the best first, and then each from other squares."""
    by_attack: dict[Command, list[Approach]] = {}
    for option in _attacks(seen):
        if is_legal(seen, command := _aimed(option, target)):
            by_attack[option.command] = list(_direct(seen, option, command, target))
    settled = {key for key, ways in by_attack.items() if not _in_cover(seen, ways[0].command)}
    for verb, squares in _moves(seen):
        for way in _after_moving(seen, verb, squares, target, settled):
            assert way.option
            by_attack.setdefault(way.option.command, []).append(way)
    ranked = [_best_first(seen, ways) for ways in by_attack.values()]
    if len(ranked) > 1:
        ranked.sort(key=lambda ways: _rank(seen, ways[0], target), reverse=True)
    return [ways[0] for ways in ranked] + [way for ways in ranked for way in ways[1:]]


def _direct(seen: State, option: Option, command: Command, target: Unit) -> Iterator[Approach]:
    yield Approach(command, option)
    usual = summarize(seen, command).ends_at
    for at in neighbours(target.square) if usual else ():
        if at != usual and is_legal(seen, other := command._replace(square=at)):
            yield Approach(other, option)


def _moves(seen: State) -> Iterator[tuple[str, int]]:
    """The squares of the free move, of a walk and of a run, each less those of the cheaper ones."""
    cheaper = 0
    for verb, squares in open_moves(seen):
        if squares & ~cheaper:
            yield verb, squares & ~cheaper
        cheaper |= squares


def _after_moving(
    seen: State, verb: str, mask: int, target: Unit, settled: set[Command]
) -> Iterator[Approach]:
    """From each square in contact, and for a shot from the nearest with the best aim.

    `settled` are the attacks that no move would improve.
    """
    board, here = seen.board, acting_unit(seen).square
    squares = sorted(board.squares(mask), key=lambda at: between_centres(here, at))
    # One square stands for all in finding what can still be paid for.
    sample = _after_move(seen, Command(verb, square=squares[0]))
    for option in _attacks(sample) if sample else ():
        assert sample
        if option.command in settled:
            continue
        command, use = _aimed(option, target), option.power
        reach = ability_range(sample, use) if use else innate_range(sample, acting_unit(sample))
        starts = [at for at in squares if board.adjacent(at, target.square)]
        if reach:
            far = [at for at in squares if 0 < board.distance(at, target.square) <= reach]
            starts = _shooting_square(sample, command, far) or starts
        for at in starts:
            after = _after_move(seen, move := Command(verb, square=at))
            if after and is_legal(after, command):
                yield Approach(command, option, move, after)


def _shooting_square(moved: State, command: Command, squares: list[Square]) -> list[Square]:
    trial, found = moved.copy(), list[Square]()
    for at in squares[:MOST_SHOOTING_SQUARES]:
        trial.put(acting_unit(trial), at)
        if is_legal(trial, command):
            if not _in_cover(trial, command):
                return [at]
            found = found or [at]
    return found


def _in_cover(state: State, command: Command) -> bool:
    attack = summarize(state, command).attack
    return bool(attack and attack_totals.COVER in attack_totals.situation(state, attack))


def _best_first(seen: State, ways: list[Approach]) -> list[Approach]:
    """Of one attack's ways: the cheapest, then the surest, then that which engages the fewest."""

    def order(way: Approach) -> tuple[float, ...]:
        if way.move is None or way.after_move is None:
            return 0, -_hit_chance(seen, way.command), 0
        after, moved = way.after_move, acting_unit(way.after_move)
        spent, foes = acting_unit(seen).ap - moved.ap, engaged_with(after, moved)
        return spent, -_hit_chance(after, way.command), 1 + len(foes)

    return sorted(ways, key=order)


def _hit_chance(state: State, command: Command) -> float:
    attack = summarize(state, command).attack
    return blow_odds(state, attack).hit if attack else 0


def _rank(seen: State, way: Approach, target: Unit) -> tuple[bool, float]:
    """What is used up for good comes last. Spare AP count as the basic attacks that they buy."""
    state = way.after_move or seen
    unit, plan = acting_unit(state), summarize(state, way.command)
    found = forecast(state, way.command, dodging=True, branches=_BRANCHES)

    def sign(number: int) -> int:
        return -1 if number >= len(state.units) or state.units[number].side == unit.side else 1

    worth = sum(sign(n) * (lost + _REMOVAL * found.removed[n]) for n, lost in found.loss.items())
    worth += _STATE * sum(chance for (n, _), chance in found.gains.items() if n == target.id)
    left = unit.ap - plan.cost
    if plan.attack and (plan.attack.mode != "ranged" or not plan.use):
        basic = Attack(unit.id, target.id, "ranged" if plan.attack.mode == "ranged" else "melee")
        dodges = "basic dodge" in found.defenses and target.ap > 1
        again = blow_odds(state, basic._replace(defense="dodge" if dodges else ""))
        repeats = left // max(cost_of(state, unit, "attack"), 1)
        worth += repeats * again.expected(target.life) * (1 - found.removed[target.id])
    use = plan.use
    scarce = bool(use and (use.ability.per_game or use.card is not None))
    return not scarce, worth + _SPARE_AP * left


def possible_hit(seen: State, option: Option, enemy: Unit) -> PossibleHit:
    """For an attack that is legal."""
    attack = summarize(seen, _aimed(option, enemy)).attack
    if attack is None:
        return PossibleHit(enemy, option, 0, 0)
    odds = blow_odds(seen, attack)
    worth = odds.expected(enemy.life) + _REMOVAL * odds.kills(enemy.life)
    return PossibleHit(enemy, option, odds.hit, worth)


def possible_hits(seen: State) -> list[PossibleHit]:
    """Every attack that the active unit can make without a walk or a run."""
    attacks = list(_attacks(seen))
    enemies = seen.enemies(acting_unit(seen)) if attacks else []
    aims = ((option, enemy) for enemy in enemies for option in attacks)
    return [possible_hit(seen, *aim) for aim in aims if is_legal(seen, _aimed(*aim))]


def hits_now(seen: State) -> list[PossibleHit]:
    """The surest of those on each enemy."""
    by_enemy = groupby(possible_hits(seen), lambda hit: hit.enemy.id)
    return [max(hits, key=lambda hit: hit.chance) for _, hits in by_enemy]


def best_hit(seen: State, unit: Unit) -> PossibleHit | None:
    """Of those that the active unit has, or that a ready one would have once activated."""
    after = seen if seen.active is unit else position_after(seen, Command("activate", unit.id))
    hits = possible_hits(after) if after and isinstance(after.pending, AskAction) else []
    return max(hits, key=lambda hit: hit.worth, default=None)


def hits_after(seen: State, move: Command) -> list[PossibleHit]:
    after = _after_move(seen, move)
    return hits_now(after) if after else []


def ways_to_reach(seen: State, goal: Square) -> list[Command]:
    """The walk and the run that get nearest to a square, or to the unit on it."""
    unit, paths = acting_unit(seen), _paths_to(seen, goal)

    def away(at: Square) -> float:
        return paths.length(at) or inf if paths else between_centres(at, goal)

    best: dict[str, Square] = {}
    for verb, mask in _moves(seen):
        rings = (ring for _, ring in paths.rings) if paths else (seen.board.bit(goal),)
        nearest = next((mask & ring for ring in rings if mask & ring), mask)
        at = min(seen.board.squares(nearest), key=away)
        if away(at) < away(best.get(verb, unit.square)):
            best[verb] = at
    ways = [Command(verb, square=at) for verb, at in best.items()]
    if len(ways) == 2:
        gain = away(best["walk"]) - away(best["run"])
        if gain <= 0:
            ways.pop()
        elif gain >= WORTH_A_RUN or best["run"] == goal:
            ways.reverse()
    return [way for way in ways if is_legal(seen, way)]


def _paths_to(seen: State, goal: Square) -> Reach | None:
    """From a unit, round the terrain. None for a free square, or where there is no way."""
    if seen.is_free(goal):
        return None
    unit = acting_unit(seen)
    trial, there = seen.copy(), unit.copy()
    there.at, trial.occupied_mask = goal, seen.board.bit(goal)  # the other units will move on
    direct = between_centres(unit.square, goal)
    # Most ways are nearly straight, and the search grows with the square of its limit.
    for most in (1.2 * direct + 2, 2 * direct + 8):
        reach = routes.walk_reach(trial, there, min(int(most), 100))
        if reach.length(unit.square) is not None:
            return reach
    return None
