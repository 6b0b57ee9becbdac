"""The built-in maps are fair, connected and roomy."""

from collections import Counter

import pytest

from engine.board.squares import Square, Zone
from engine.board.terrain import OPEN
from engine.model.records import Player
from engine.play.invariants import check_position
from engine.play.start import new_game
from tests.saves.built_in import LIBRARY

each_map = pytest.mark.parametrize("battlefield", LIBRARY.maps.values(), ids=list(LIBRARY.maps))
LARGEST = max(LIBRARY.armies.values(), key=lambda army: len(army.units))


def test_there_are_two_maps_in_each_size():
    sizes = Counter((each.map.width, each.map.height) for each in LIBRARY.maps.values())
    assert sizes == {(24, 16): 2, (36, 24): 2, (48, 32): 2}


@each_map
def test_a_map_is_the_same_from_the_opposite_seat(battlefield):
    board = battlefield.map

    def opposite(at):
        return Square(board.width - 1 - at.column, board.height - 1 - at.row)

    assert all(board[at] == board[opposite(at)] for at in board.squares())
    assert [len(layout) for layout in battlefield.zones] == [2, 4, 6, 8]
    for layout in battlefield.zones:
        assert layout[1::2] == tuple(Zone(opposite(z.last), opposite(z.first)) for z in layout[::2])


@each_map
def test_all_the_ground_can_be_walked_to(battlefield):
    board = battlefield.map
    unreached = set(filter(board.passable, board.squares()))
    edge = [unreached.pop()]
    while edge:
        x, y = edge.pop()
        steps = unreached & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        unreached -= steps
        edge += steps
    assert not unreached


@each_map
def test_a_map_is_open_enough_for_charges(battlefield):
    rows = battlefield.map.rows
    assert "".join(rows).count(OPEN) >= 0.65 * len(rows) * len(rows[0])
    assert sum(OPEN * 10 in row for row in rows) >= len(rows) / 4


@each_map
@pytest.mark.parametrize("seats", [2, 3, 6, 8])
def test_every_seat_can_deploy_the_largest_army(battlefield, seats):
    sides = [(Player(f"P{seat}"), LARGEST) for seat in range(seats)]
    state = new_game(battlefield, sides, "seed", deployed=True)
    check_position(state)
    assert state.turn == 1
    assert all(unit.at for unit in state.units)
