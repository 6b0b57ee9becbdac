"""Maps made from a seed are fair, connected, and have both cover and room to charge."""

import itertools
from collections import Counter
from functools import cache
from math import dist

import pytest

from engine.board.generation import generated_map
from engine.board.landscapes import LANDSCAPES
from engine.board.squares import Square
from engine.board.terrain import OPEN, WALL, WOODS
from engine.errors import Invalid

made = cache(generated_map)
CASES = [(seed, 2, 150) for seed in range(24)] + [(1, 2, 300), (2, 2, 600), (3, 4, 300)]
CASES += [(seats, seats, 150) for seats in range(3, 9)]
each_map = pytest.mark.parametrize("case", CASES, ids=str)


def steps_from(board, starts):
    """To each square that can be walked to, with no diagonal steps."""
    steps, edge = dict.fromkeys(starts, 0), list(starts)
    for x, y in edge:
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if near not in steps and board.passable(near):
                steps[near] = steps[x, y] + 1
                edge.append(near)
    return steps


def test_a_seed_keeps_its_map_and_other_seeds_differ():
    assert generated_map.__wrapped__(5) == made(5, 2, 150)
    maps = [made(seed, 2, 150) for seed in range(24)]
    assert len({each.map for each in maps}) == 24
    assert {each.about for each in maps} == {kind.about for kind in LANDSCAPES}


@each_map
def test_all_the_ground_can_be_walked_to(case):
    board, (zones,) = made(*case).map, made(*case).zones
    assert len(zones) == case[1]
    assert all(board[at] == OPEN for zone in zones for at in zone.squares())
    assert set(steps_from(board, [zones[0].first])) == set(filter(board.passable, board.squares()))


@each_map
def test_there_is_cover_and_a_straight_lane_from_each_zone_to_the_centre(case):
    board, (zones,) = made(*case).map, made(*case).zones
    marks = Counter("".join(board.rows))
    ground = sum(map(board.passable, board.squares()))
    assert marks[WOODS] + marks[WALL] >= 0.05 * ground
    assert marks[OPEN] >= 0.7 * ground
    x0, y0 = (board.width - 1) / 2, (board.height - 1) / 2

    def is_lane(x, y):
        line = (
            Square(round(x + (x0 - x) * n / 40), round(y + (y0 - y) * n / 40)) for n in range(41)
        )
        return all(board[at] == OPEN for at in line)

    assert all(any(is_lane(*at) for at in zone.squares()) for zone in zones)


@pytest.mark.parametrize("case", [case for case in CASES if case[1] in (2, 4)], ids=str)
def test_two_or_four_seats_see_exactly_the_same_ground(case):
    board, (zones,) = made(*case).map, made(*case).zones

    def turned(at):
        if len(zones) == 2:
            return Square(board.width - 1 - at.column, board.height - 1 - at.row)
        return Square(board.width - 1 - at.row, at.column)

    assert all(board[at] == board[turned(at)] for at in board.squares())
    for zone, following in itertools.pairwise(zones):
        assert set(map(turned, zone.squares())) == set(following.squares())


@pytest.mark.parametrize("seats", [3, 5, 6, 7, 8])
def test_other_numbers_of_seats_stand_evenly_round_the_centre(seats):
    board, (zones,) = made(seats, seats, 150).map, made(seats, seats, 150).zones
    middles = [(zone.first.column + 2, zone.first.row + 2) for zone in zones]
    inward = [dist(at, (board.width // 2, board.height // 2)) for at in middles]
    apart = [dist(at, middles[seat - 1]) for seat, at in enumerate(middles)]
    assert max(inward) - min(inward) <= 1
    assert max(apart) - min(apart) < 2


def test_too_many_seats_are_refused():
    with pytest.raises(Invalid, match="2 to 8 seats, not 9"):
        generated_map(1, 9)
