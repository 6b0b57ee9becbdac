"""Where a frame goes over the board, so that it leaves the units that it is about in view."""

from collections.abc import Iterable, Sequence

from tui.render.game.layout import Box


def overlap(one: Box, other: Box) -> bool:
    across = one.x < other.x + other.width and other.x < one.x + one.width
    return across and one.y < other.y + other.height and other.y < one.y + one.height


def least_covering(places: Iterable[Box], *groups: Sequence[Box]) -> Box:
    """The first of the places that cover the fewest of the first group, then of the next."""
    return min(places, key=lambda at: [sum(overlap(at, box) for box in each) for each in groups])


def places_near(centre: Box, width: int, height: int, area: Box) -> list[Box]:
    """Places for a frame inside an area, the nearest to a square first."""
    right, bottom = max(area.width - width, 0), max(area.height - height, 0)
    columns = {*range(0, right, max(right // 12, 2)), right}
    found = [Box(area.x + x, area.y + y, width, height) for x in columns for y in range(bottom + 1)]

    def remoteness(at: Box) -> tuple[int, int, int]:
        across = 2 * at.x + width - 2 * centre.x - centre.width
        down = 2 * at.y + height - 2 * centre.y - centre.height
        return across**2 + (2 * down) ** 2, at.y, at.x  # a cell is twice as tall as it is wide

    return sorted(found, key=remoteness)
