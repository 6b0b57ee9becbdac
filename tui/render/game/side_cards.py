"""What stands beside the board: one or two small cards, and the list of the armies."""

from functools import partial

from rich.text import Text

from engine.board.squares import between_centres
from engine.model.records import Unit
from engine.model.state import State
from tui.control.game.session import GameSession
from tui.keys import ABILITY_KEYS
from tui.render.cards import small_card
from tui.render.game.layout import Box, Layout
from tui.render.lines import box, styled
from tui.render.picture import ClickTarget, Picture
from tui.render.roster import chips, roster
from tui.theme import Look


def paint_side_cards(look: Look, session: GameSession, picture: Picture, layout: Layout) -> None:
    cached, view = session.selection.cached, session.selection.view
    for unit, place in zip(_units(session, len(layout.cards)), layout.cards, strict=False):
        card = cached(("card", look, unit.id, place), partial(_card, look, session, unit, place))
        picture.paste(place.x, place.y, card)
    if at := layout.armies:
        picture.paste(at.x, at.y, cached(("armies", look, at), partial(_armies, look, view, at)))


def _units(session: GameSession, count: int) -> list[Unit]:
    """Whose cards to show. With room for two, the second is the last unit that the cursor met."""
    selection, view = session.selection, session.selection.view
    if count == 1:
        return [selection.subject]
    seen, focus = [view.units[number] for number in selection.recent_units], selection.focus
    first = focus or next((u for u in seen if u.seat == session.seat), selection.subject)
    others = [u for u in seen if u is not first and u.life and (focus or u.seat != first.seat)]
    here = first.at or selection.cursor
    nearest = sorted(view.enemies(first), key=lambda u: between_centres(here, u.square))
    return [first, *others, *nearest][:2]


def _card(look: Look, session: GameSession, unit: Unit, place: Box) -> Picture:
    """A click on an ability's line chooses it; one elsewhere opens the full card."""
    selection, keys = session.selection, [session.keys.shown(action) for action in ABILITY_KEYS]
    lines = small_card(look, selection.view, unit, place.width, place.height, keys)
    picture = Picture.of(lines, place.width, look.style("text on background"))
    own = [c for c in selection.choices if c.option.power and c.option.power.user == unit.id]
    for y, line in enumerate(lines):
        named = (c for c in own if line.plain[3:].startswith(c.option.label[:12]))
        picture.spots.append(ClickTarget(0, y, place.width, next(named, "card")))
    return picture


def _armies(look: Look, view: State, place: Box) -> Picture:
    inner, room = place.width - 4, place.height - 2
    rows = roster(look, view, inner)
    for dense in (False, True):
        if len(rows) > room:
            rows = [(line, None) for line in chips(look, view, inner, dense=dense)]
    if len(rows) > room:
        rows[room - 1 :] = [(styled(look, ("More in the list of units", "muted")), None)]
    lines = ([line for line, _ in rows] + [Text()] * room)[:room]
    framed = box(look, lines, place.width, styled(look, ("Armies", "muted")))
    picture = Picture.of(framed, place.width, look.style("text on background"))
    for y, (_, unit) in enumerate(rows[:room], 1):
        picture.spots.append(ClickTarget(0, y, place.width, (unit and unit.at) or "roster"))
    return picture
