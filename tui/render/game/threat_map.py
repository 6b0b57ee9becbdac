"""The threat map: the life that a unit could expect to lose on each square."""

from typing import NamedTuple

from rich.text import Text

from engine.analysis.threat import Threat, threats
from engine.board.squares import Square
from engine.model.records import Unit
from engine.rules.basic_actions import move_mask
from engine.text import listed
from tui.control.game.selection import Selection
from tui.render.lines import TextPart, clip, styled
from tui.theme import Look

GROUNDS = ("threat-ground", "danger-ground", "deadly-ground")
"""By level."""
NEXT_TURN = "+"


class SquareThreat(NamedTuple):
    damage: float
    """From the enemies that have yet to act in this turn or, if none reaches it, from the rest."""
    level: int
    """0 below a third of the unit's life, 1 below all of it, and then 2."""
    this_turn: bool


def threatened_unit(selection: Selection) -> Unit:
    """The acting unit if it is played here, or else the last such unit that the cursor met."""
    view, question = selection.view, selection.view.pending
    asked = (question.seat,) if selection.mine and question else ()
    side = view.setup.side((*asked, *selection.seats, selection.subject.seat)[0])
    met = (view.units[number] for number in selection.recent_units)
    units = [unit for unit in (selection.focus, *met, *view.units) if unit and unit.side == side]
    return next((unit for unit in units if unit.at), units[0])


def enemy_threats(selection: Selection) -> list[Threat]:
    unit = threatened_unit(selection)
    return selection.cached(("threats", unit.id), lambda: threats(selection.view, unit.side, unit))


def pointed_at(selection: Selection) -> list[Threat]:
    """The threat of the enemy under the cursor, if there is one."""
    return [threat for threat in enemy_threats(selection) if threat.enemy.at == selection.cursor]


def dangers(selection: Selection) -> dict[Square, SquareThreat]:
    """All the reach of the enemy under the cursor, or else the squares that the unit can get to."""
    view, unit = selection.view, threatened_unit(selection)
    shown = pointed_at(selection) or enemy_threats(selection)
    squares = {at for threat in shown for at in threat.squares}
    if unit.at and not pointed_at(selection):
        moves = move_mask(view, unit, "walk") | move_mask(view, unit, "run")
        squares &= set(view.board.squares(moves))
    found = {}
    for at in squares:
        there = [threat for threat in shown if at in threat.squares]
        now = [threat for threat in there if threat.this_turn]
        damage = sum(threat.damage[at] for threat in now or there)
        level = (3 * damage >= unit.life) + (damage >= unit.life)
        found[at] = SquareThreat(damage, level, bool(now))
    return found


def shade_sign(look: Look, danger: SquareThreat) -> str:
    return look.signs.shades[danger.level] if danger.this_turn else NEXT_TURN


def threat_legend(look: Look, selection: Selection, width: int) -> Text:
    unit = threatened_unit(selection)
    parts: list[TextPart] = [(f"{unit.label.upper()} could lose: ", "muted")]
    amounts = ("under a third", "more", f"all {unit.life} life")
    for sign, ground, words in zip(look.signs.shades, GROUNDS, amounts, strict=True):
        parts += [(sign, f"threat on {ground}"), (f" {words}  ", "muted")]
    return clip(look, styled(look, *parts, NEXT_TURN, (" only next turn", "muted")), width)


def threat_words(selection: Selection, at: Square) -> str:
    """Who reaches a square, and for how much."""
    found = []
    there = [threat for threat in enemy_threats(selection) if at in threat.squares]
    for now, when in ((True, "This turn"), (False, "Next turn")):
        if some := [threat for threat in there if threat.this_turn == now]:
            names = [t.enemy.name if len(there) < 3 else t.enemy.label.upper() for t in some]
            damage = sum(threat.damage[at] for threat in some)
            found.append(f"{when} in reach of {listed(names)}: about {damage:.0f} damage.")
    return " ".join(found) or "Out of every enemy's reach."
