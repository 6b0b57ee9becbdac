"""Distance, lines and paths, and the same against slow and simple versions of each."""

from fractions import Fraction
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, isclose

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board.lines import disc, line, obstacle
from engine.board.maps import Map
from engine.board.paths import path_length, reach
from engine.board.squares import Square, between_centres, neighbours, square, zone
from engine.board.terrain import Board
from engine.errors import Invalid, NotUnderstood, Refused
from engine.rules import routes
from tests.helpers import Game, unit

steady = settings(max_examples=40)
squares = st.builds(Square, st.integers(0, 6), st.integers(0, 5))
grounds = st.text("....~*=#", min_size=42, max_size=42)


def rows_of(marks):
    return "\n".join("".join(marks[start : start + 7]) for start in range(0, 42, 7))


def test_squares_are_named_by_column_and_row():
    assert square(" C7 ") == (2, 6) and square("aa1") == (26, 0)
    assert all(square(str(Square(n, n))) == (n, n) for n in range(99))
    with pytest.raises(NotUnderstood):
        square("7c")


def test_distance_runs_from_base_to_base():
    board = Board(".....\n" * 5)
    assert [board.distance(square("a1"), square(s)) for s in ("b1", "b2", "c1", "d5")] == [
        0,
        0,
        1,
        4,
    ]


@pytest.mark.parametrize(
    ("drawing", "touching"), [(".# #.", False), (".# ..", True), (".= =.", True)]
)
def test_only_two_walls_part_diagonal_squares(drawing, touching):
    board = Board(drawing.replace(" ", "\n"))
    assert board.adjacent(square("a1"), square("b2")) == touching
    assert (board.distance(square("a1"), square("b2")) == 0) == touching


@pytest.mark.parametrize(
    ("drawing", "clear"),
    [
        ("A~*=b", True),
        ("A.#.b", False),
        ("A.C.b", False),
        ("A#. ... ..b", True),
        ("A#. #.. ..b", False),
        ("A#. C.. ..b", False),
    ],
)
def test_walls_and_units_block_sight_and_a_corner_needs_both_sides(drawing, clear):
    game = Game(drawing)
    assert (
        obstacle(game.state.board, game.state.places, game["A"].at, game["b"].at) is None
    ) == clear


@pytest.mark.parametrize(
    ("text", "fault"),
    [("", "no squares"), ("..\n.", "row 2 has 1"), (".x", "'x'"), ("." * 100, "limit")],
)
def test_a_faulty_map_is_refused(text, fault):
    with pytest.raises(Invalid, match=fault):
        Board(text)


@pytest.mark.parametrize(
    ("other", "fault"), [("a2-b2", "overlap"), ("c1-e1", "off the"), ("d1-d2", "no square")]
)
def test_faulty_zones_are_refused(other, fault):
    with pytest.raises(Invalid, match=fault):
        Map(name="M", map=Board("...#\n...#"), zones=((zone("a1-a2"), zone(other)),))


def crosses(a, b, at):
    """Whether the segment between two centres has a stretch inside a square."""
    first, last = Fraction(0), Fraction(1)
    for start, end, middle in zip(a, b, at, strict=True):
        if start == end:
            if start != middle:
                return False
            continue
        edges = sorted(Fraction(2 * (middle - start) + side, 2 * (end - start)) for side in (-1, 1))
        first, last = max(first, edges[0]), min(last, edges[1])
    return first < last


def test_a_line_is_the_squares_whose_inside_it_crosses():
    everywhere, start = list(Board("........\n" * 8).squares()), Square(2, 3)
    for end in everywhere:
        inside = {at for at in everywhere if crosses(start, end, at)} - {start, end}
        assert set(line(start, end)) == inside


@steady
@given(grounds, squares, squares, st.sets(squares, max_size=5))
def test_sight_is_the_same_in_both_directions(marks, a, b, units):
    board, units = Board(rows_of(marks)), units | {a, b}
    assert (obstacle(board, units, a, b) is None) == (obstacle(board, units, b, a) is None)


def cheapest_paths(board, start, most):
    found, queue = {}, [(0.0, start)]
    while queue:
        length, at = heappop(queue)
        if at in found or length > most + 1e-9:
            continue
        found[at] = length
        for to in filter(board.passable, neighbours(at)):
            sides = Square(at.column, to.row), Square(to.column, at.row)
            if any(map(board.passable, sides)):
                heappush(queue, (length + dist(at, to) * (1 + (board[to] in "~*")), to))
    return found


@steady
@given(grounds, squares, st.integers(0, 9))
def test_a_walk_takes_the_cheapest_path(marks, start, most):
    marks = list(marks)
    marks[start.row * 7 + start.column] = "."
    board = Board(rows_of(marks))
    found, due = (
        reach(board, start, most, board.impassable, board.difficult),
        cheapest_paths(board, start, most),
    )
    assert set(board.squares(found.mask())) == set(due) - {start}
    for at, length in due.items():
        path = [start, *found.path(at)]
        steps = (dist(a, b) * (1 + (board[b] in "~*")) for a, b in pairwise(path))
        assert isclose(found.length(at), length) and isclose(sum(steps), length)
    for at in set(board.squares()) - {start}:
        direct = path_length(board, start, at, most, board.impassable, board.difficult)
        assert direct == found.length(at)


@steady
@given(
    grounds,
    st.lists(st.integers(0, 41), min_size=4, max_size=4, unique=True),
    st.integers(0, 9),
    st.sampled_from([(), (), ("flight",), ("open-movement",)]),
)
def test_the_squares_offered_for_a_run_are_those_that_it_arrives_at(marks, places, most, innate):
    marks = list(marks)
    for place, letter in zip(places, "ACbd", strict=True):
        marks[place] = letter
    game = Game(rows_of(marks), A=unit(run=most, innate=innate))

    def arrives(at):
        try:
            return routes.run_end(game.state, game["A"], at) == at
        except Refused:
            return False

    board, mask = game.state.board, routes.run_mask(game.state, game["A"])
    offered = list(board.squares(mask))
    assert offered == list(filter(arrives, board.squares()))
    assert offered == [board.nth(mask, number) for number in range(len(offered))]


def test_a_walk_across_a_large_map_has_the_same_lengths_as_a_short_one():
    board, start = Board("\n".join([".~" * 20] * 39 + ["." * 39 + "#"])), Square(0, 0)
    long, short = (
        reach(board, start, most, board.impassable, board.difficult) for most in (999, 9)
    )
    near = list(board.squares(short.mask()))
    assert [long.length(at) for at in near] == [short.length(at) for at in near]
    assert long.length(Square(38, 39)) > 50 and long.length(Square(39, 39)) is None


@pytest.mark.parametrize("most", [0, 1, 1.5, 4, 4.5, 999])
def test_a_disc_holds_the_squares_within_its_radius(most):
    board, centre = Board("\n".join(["." * 9] * 7)), Square(2, 5)
    within = [at for at in board.squares() if between_centres(centre, at) <= most]
    assert list(board.squares(disc(board, centre, most))) == within
