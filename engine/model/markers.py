"""The squares that a marker covers."""

from functools import lru_cache

from engine.board.squares import Square, neighbours
from engine.board.terrain import Board
from engine.model.records import Marker

INFILTRATION = "infiltration"
"""The name of the markers that stand in for infiltrators."""


def covers(board: Board, marker: Marker, at: Square) -> bool:
    if marker.radius is None:
        return at in terrain_piece(board, marker.at)
    return board.distance(marker.at, at) <= marker.radius


@lru_cache(maxsize=64)
def terrain_piece(board: Board, start: Square) -> frozenset[Square]:
    """The squares of one terrain that join up with a square, diagonals too."""
    piece, edge = {start}, [start]
    while edge:
        for at in neighbours(edge.pop()):
            if at not in piece and at in board and board[at] == board[start]:
                piece.add(at)
                edge.append(at)
    return frozenset(piece)
