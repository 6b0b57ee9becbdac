"""The kinds of country that a generated map can show, and the features that each is made of."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from engine.board.terrain import OPEN, ROUGH, WALL, WATER, WOODS

Feature = dict[tuple[int, int], str]
"""Terrain by its offset from the feature's centre."""
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


def _patch(rng: Random, size: int) -> list[tuple[int, int]]:
    """So many squares in a rounded lump, a little stretched."""
    stretch, lean = rng.uniform(0.7, 1.5), rng.uniform(-0.5, 0.5)
    x0, y0 = rng.random() - 0.5, rng.random() - 0.5

    def away(at: tuple[int, int]) -> float:
        x, y = at[0] - x0, at[1] - y0
        return ((x + lean * y) / stretch) ** 2 + (y * stretch) ** 2 + rng.random()

    return sorted(((x, y) for x in range(-4, 5) for y in range(-4, 5)), key=away)[:size]


def _edged(rng: Random, core: Feature, edge: str, share: float) -> Feature:
    around = sorted({(x + dx, y + dy) for x, y in core for dx, dy in _SIDES})
    return {at: edge for at in around if rng.random() < share} | core


def copse(rng: Random) -> Feature:
    return dict.fromkeys(_patch(rng, rng.randint(4, 7)), WOODS)


def _wood(rng: Random) -> Feature:
    return dict.fromkeys(_patch(rng, rng.randint(10, 17)), WOODS)


def _scrub(rng: Random) -> Feature:
    return dict.fromkeys(_patch(rng, rng.randint(4, 8)), ROUGH)


def _pond(rng: Random) -> Feature:
    return _edged(rng, dict.fromkeys(_patch(rng, rng.randint(4, 8)), WATER), ROUGH, 0.65)


def _crag(rng: Random) -> Feature:
    return _edged(rng, dict.fromkeys(_patch(rng, rng.randint(3, 6)), WALL), ROUGH, 0.4)


def _corner(rng: Random) -> Feature:
    across, down = rng.randint(2, 4), rng.randint(2, 3)
    walls = [(x - 1, -1) for x in range(across)] + [(-1, y - 1) for y in range(down)]
    return dict.fromkeys(walls, WALL) | {(0, 0): rng.choice((OPEN, ROUGH))}


def _house(rng: Random) -> Feature:
    """Roofless, with a way in on two sides."""
    right, bottom = rng.randint(2, 3), rng.randint(1, 2)
    plan = {
        (x, y): WALL if x in (-2, right) or y in (-2, bottom) else OPEN
        for x in range(-2, right + 1)
        for y in range(-2, bottom + 1)
    }
    doors = [(0, -2), (1, -2), (right, bottom), (right, bottom - 1), (right - 1, bottom)]
    return plan | dict.fromkeys(doors, OPEN) | {(right, bottom): ROUGH}


def _hedge(rng: Random) -> Feature:
    return {(0, y - 2): WOODS for y in range(rng.randint(4, 6))}


def _field(rng: Random) -> Feature:
    across, down = rng.randint(3, 4), rng.randint(2, 3)
    crop = {(x - 1, y - 1): ROUGH for x in range(across) for y in range(down)}
    return crop | {(x - 1, -2): WOODS for x in range(across)}


def _pillars(rng: Random) -> Feature:
    return {(x, y): WALL if y == 0 or rng.random() < 0.7 else ROUGH for x in (-2, 0, 2)
            for y in (0, 2)}  # fmt: skip


class Landscape(NamedTuple):
    about: str
    places: tuple[str, ...]
    """The second word of a map's name."""
    landmark: Callable[[Random], Feature]
    """Placed first, while there is room."""
    features: tuple[Callable[[Random], Feature], ...]
    river: bool = False
    share: float = 0.21
    """Of the ground that its features cover. Many walls would make a maze."""


LANDSCAPES = (
    Landscape(
        "Deep woods, with rides cut through them for a charge.",
        ("Wood", "Chase", "Thicket", "Glade"), _wood, (_wood, _wood, copse, copse, _crag),
    ),
    Landscape(
        "A stream with a bridge in the middle, and slow fords on the flanks.",
        ("Ford", "Bridge", "Brook", "Water"), _corner, (copse, copse, _wood, _corner), river=True,
    ),
    Landscape(
        "Roofless houses and broken walls: short sight, and many corners.",
        ("Priory", "Keep", "Gate", "Court"), _house, (_house, _corner, _corner, _pillars, copse),
        share=0.14,
    ),
    Landscape(
        "Pools and reeds: arrows cross them, and feet go round.",
        ("Fen", "Mere", "Moss", "Pools"), _pond, (_pond, _pond, copse, copse, _scrub),
    ),
    Landscape(
        "Crags and scree, with passes between them.",
        ("Tor", "Pass", "Scar", "Edge"), _crag, (_crag, _crag, _crag, copse, _scrub),
        share=0.18,
    ),
    Landscape(
        "Hedges and ploughed fields round an empty farm.",
        ("Farm", "Acres", "Grange", "Mill"), _house, (_field, _field, _hedge, _hedge, _pond),
    ),
)  # fmt: skip
FIRST_NAMES = (
    "Alder", "Ashen", "Barrow", "Bitter", "Cinder", "Crow", "Elder", "Fallow", "Gallows", "Grey",
    "Harrow", "Hollow", "Kestrel", "Lantern", "Magpie", "Nettle", "Otter", "Pilgrim", "Raven",
    "Rook", "Sorrel", "Tinker", "Widow", "Winter",
)  # fmt: skip
