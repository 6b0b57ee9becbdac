"""Every unit's life and AP at once, army by army, with the army cards in play."""

from rich.text import Text

from engine.model.records import Unit
from engine.model.state import State
from engine.rules.stats import stat
from tui.render.bars import label, life_bar, seat_ink, unit_ap
from tui.render.cards import status
from tui.render.lines import clip, fit, flow, spread, styled
from tui.theme import Look


def roster(look: Look, view: State, width: int) -> list[tuple[Text, Unit | None]]:
    """Each line with the unit that it is about."""
    lines: list[tuple[Text, Unit | None]] = []
    for seat in view.setup.seats:
        lines += [(line, None) for line in army_lines(look, view, seat, width)]
        lines += [
            (li, u) for u in view.units if u.seat == seat for li in _rows(look, view, u, width)
        ]
    return lines


def army_lines(look: Look, view: State, seat: int, width: int) -> list[Text]:
    team, gnosis = view.setup.player(seat).team, view.seats[seat - 1].gnosis
    facts = [f"team {team}"] * (team is not None) + [f"{gnosis} Gnosis"] * bool(gnosis)
    figures = styled(look, (", ".join([*facts, f"{view.levels(seat)} levels"]), "muted"))
    name = styled(look, (view.name(seat), f"bold {seat_ink(seat)}"))
    cards = [c for c in view.cards if c.seat == seat and c.holder is None and not c.discarded]
    shown = [styled(look, (c.card.name, "accent")) for c in cards if c.card and c.revealed]
    if face_down := len(cards) - len(shown):
        shown.append(styled(look, (f"{face_down} face down", "muted")))
    held = [styled(look, ("Army: ", "muted"), line) for line in flow(look, shown, width - 6)]
    return [spread(look, name, figures, width), *held]


def _rows(look: Look, view: State, unit: Unit, width: int) -> list[Text]:
    """Where there is room, its square and its states follow its life and AP."""
    room = min(max(width - 24, 8), 18)
    name = fit(look, styled(look, (unit.character.name, "" if unit.life else "faint")), room)
    if not unit.life:
        return [styled(look, label(look, unit), " ", name, (" removed", "faint"))]
    most = stat(view, unit, "life")
    bar = life_bar(look, unit.life, most, 6) if width >= 34 else Text()
    life, points = f" {unit.life:>2}/{most:<2} ", fit(look, unit_ap(look, view, unit), 6)
    line = styled(look, label(look, unit), " ", name, " ", bar, life, points)
    if width < 60:
        return [clip(look, line, width)]
    line = styled(look, line, (f" {unit.at or ''!s:<4} ", "muted"))
    first, *rest = flow(look, status(look, view, unit), width - line.cell_len) or [Text()]
    return [styled(look, line, first), *(styled(look, " " * line.cell_len, more) for more in rest)]


def chips(look: Look, view: State, width: int, *, dense: bool = False) -> list[Text]:
    """The units in play, several to a line: label, life and AP."""

    def points(unit: Unit) -> Text:
        if dense:
            return styled(look, (f"{unit.ap}{look.signs.held} ", "recovery"))
        return fit(look, unit_ap(look, view, unit), 6)

    living = (unit for unit in view.units if unit.life)
    found = [styled(look, label(look, unit), f" {unit.life:>2} ", points(unit)) for unit in living]
    return flow(look, found, width, " ")
