"""The units in the fight under the cursor, with their life, AP and states."""

from rich.text import Text

from engine.cards.vocabulary import HELPFUL
from engine.model.records import Unit
from engine.rules.stats import stat
from tui.control.game.selection import Selection
from tui.render.bars import label, life_colour
from tui.render.game.ground import shown_features
from tui.render.lines import TextPart, flow, styled
from tui.theme import Look

_NAMED, _PLAIN, _SHORT, _SHORTEST = range(4)


def fight_lines(look: Look, selection: Selection, width: int, most: int) -> list[Text]:
    """As much of each unit as lets all fit. Any that still do not are counted."""
    units = selection.fight

    def lines(brevity: int, count: int) -> list[Text]:
        entries = [_entry(look, selection, unit, brevity) for unit in units[:count]]
        left_out = [styled(look, (f"+{len(units) - count} more", "muted"))] * (count < len(units))
        return flow(look, entries + left_out, width, "  ")

    def draw() -> list[Text]:
        ways = [(brevity, len(units)) for brevity in (_NAMED, _PLAIN, _SHORT)]
        ways += [(_SHORTEST, count) for count in range(min(len(units), width * most // 8), -1, -1)]
        return next(found for way in ways if len(found := lines(*way)) <= most)

    return selection.cached(("fight list", look, width, most, *(u.id for u in units)), draw)


def _entry(look: Look, selection: Selection, unit: Unit, brevity: int) -> Text:
    most = stat(selection.view, unit, "life")
    parts: list[TextPart] = [("@" * (unit is selection.view.active), "accent"), label(look, unit)]
    parts += [f" {unit.character.name}"] * (brevity == _NAMED)
    parts.append((f" {unit.life}", life_colour(unit.life, most)))
    parts += [(f"/{most}", "muted")] * (brevity < _SHORTEST)
    parts.append((f"{' ' * (brevity < _SHORT)}{look.signs.held}{unit.ap}", "recovery"))
    states = [("hidden", "subterfuge")] * unit.hidden
    states += [(name, "good" if name in HELPFUL else "bad") for name in unit.states]
    parts += [(f" {name if brevity < _SHORT else name[:2]}", colour) for name, colour in states]
    if feature := shown_features(selection).get(unit.square):
        parts.append((f" {feature.signs}", feature.colour))
    return styled(look, *parts)
