"""The small gauges: action points, costs, life, and a unit's label."""

from itertools import groupby

from rich.text import Text

from engine.model.records import Unit
from engine.model.state import State
from engine.rules.stats import stat
from tui.render.lines import styled
from tui.theme import Look

MOST_CIRCLES = 8


def ap_bar(look: Look, held: int, most: int, recovery: int) -> Text:
    """A circle for each point of the maximum, filled if held; the first `recovery` are blue."""
    if most > MOST_CIRCLES:
        return styled(look, (f"{look.signs.held}x{held}", "recovery"))
    circles = (
        (look.signs.held if n < held else look.signs.empty, "recovery" if n < recovery else "text")
        for n in range(most)
    )
    return styled(
        look, *((sign * len(list(run)), colour) for (sign, colour), run in groupby(circles))
    )


def unit_ap(look: Look, view: State, unit: Unit) -> Text:
    return ap_bar(look, unit.ap, stat(view, unit, "max-ap"), stat(view, unit, "recovery"))


def cost_circles(look: Look, cost: int) -> str:
    return look.signs.held * cost if cost <= 5 else f"{look.signs.held}x{cost}"


def badly_hurt(life: int, most: int) -> bool:
    return life * 3 <= most


def life_colour(life: int, most: int) -> str:
    return "bad" if badly_hurt(life, most) else "warning" if life * 3 <= most * 2 else "good"


def life_bar(look: Look, life: int, most: int, width: int) -> Text:
    """Never empty for a unit that lives, nor full for one that is hurt."""
    filled = width if life >= most else min(max(life * width // most, life > 0), width - 1)
    colour, signs = life_colour(life, most), look.signs
    return styled(look, (signs.bar * filled, colour), (signs.bar_gap * (width - filled), "faint"))


def seat_ink(seat: int) -> str:
    return f"seat-{seat}"


def label(look: Look, unit: Unit) -> Text:
    """As on the board: a capital on a block of colour while ready, a small letter once spent."""
    if unit.spent or not unit.life:
        return styled(look, (unit.label, f"bold {seat_ink(unit.seat)}"))
    return Text.assemble((unit.label.upper(), look.badge(seat_ink(unit.seat))))
