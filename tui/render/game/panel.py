"""The panel under the board: a preview or a list of answers, and the end of the log."""

from collections.abc import Sequence

from tui.control.game.session import GameSession
from tui.render.game import bars
from tui.render.game.advice import advice
from tui.render.game.answers import answer_window
from tui.render.game.fight_list import fight_lines
from tui.render.game.ground import reach_legend, shown_features
from tui.render.game.layout import Box, Layout
from tui.render.game.recent_log import ROOMY, last_roll, recent_lines, rolled_in_this_activation
from tui.render.lines import clip, paragraph, spread, styled
from tui.render.picture import ClickTarget, Picture
from tui.theme import Look

WIDEST_WINDOW, LOWEST_WINDOW, TALL_WINDOW = 100, 10, 16


def paint_preview(look: Look, session: GameSession, picture: Picture, place: Box) -> None:
    """The acting unit's summary, what Enter would do, and the log in the rows that are left."""
    selection = session.selection
    summary = _summary(look, session, place.width)
    picture.paste(0, place.y, summary)
    rows, rolled = place.height - 2, last_roll(selection, session.feed.events) is not None
    most = min(rows - rolled, 5)
    lines = advice(
        look,
        session,
        place.width - 1,
        most,
        min(rows - max(2 * rolled, rolled + bool(selection.fight)), most),
    )
    kept = max(len(lines), (most if rows > 8 else 4 if rows > 6 else 2) * selection.mine)
    if selection.fight and rows <= 6:
        kept = len(lines)
    kept += _paint_fight(look, session, picture, place, kept, rows - rolled - kept)
    log = Box(0, place.y + 1 + kept, place.width, rows - kept)
    if log.height > 1 + rolled_in_this_activation(session.feed.events) and (
        legend := _legend(look, session, place.width)
    ):
        log = log._replace(height=log.height - 1)
        picture.paste(0, log.y + log.height, legend)
    _paint_log(look, session, picture, log)
    picture.write_lines(0, place.y + 1, lines)
    if lines and lines[0].plain.startswith(enter := session.keys.shown("confirm")):
        picture.spots.append(ClickTarget(0, place.y + 1, len(enter), "confirm"))
    if selection.hinted and selection.notice[0]:
        hint = paragraph(look, selection.notice[0], place.width, selection.notice[1])
        picture.paste(0, place.y + 1 - len(hint), Picture.of(hint, place.width, summary.base))


def _legend(look: Look, session: GameSession, width: int) -> Picture | None:
    """The signs of the active unit's reach, for as long as the board shows them."""
    selection = session.selection
    if selection.prompt != "action" or selection.aim or selection.radius or selection.typing:
        return None

    def draw() -> Picture | None:
        lines = reach_legend(look, selection, session.keys.shown("finish"), width - 1)
        return Picture.of(lines, width, look.style("text on background")) if lines else None

    return selection.cached(("legend", look, width), draw)


def _paint_fight(
    look: Look, session: GameSession, picture: Picture, place: Box, below: int, spare: int
) -> int:
    """Under so many rows of advice or, with none to spare, over the summary. Returns its rows.

    A tall panel keeps them even when there is no fight, so that the log does not move.
    """
    selection, tall = session.selection, spare > ROOMY
    lines = fight_lines(look, selection, place.width - 1, 1 + tall) if selection.fight else []
    if lines and not tall:  # the action bar has no room for this key
        zoom = bars.button(look, session.keys.shown("close-up"), "Zoom", "close-up").text
        if lines[0].cell_len + zoom.cell_len + 2 < place.width:
            lines = [spread(look, lines[0], zoom, place.width - 1)]
    if spare > 0:
        picture.write_lines(0, place.y + 1 + below, lines)
        return 2 if tall else len(lines)
    picture.paste(0, place.y, Picture.of(lines, place.width, look.style("text on panel")))
    return 0


def paint_answers(
    look: Look, session: GameSession, picture: Picture, layout: Layout, units: Sequence[Box]
) -> None:
    """The window goes in the panel, and the board stays where it is.

    One that is too tall covers the board's foot or its top, short of `units`, the first above all.
    """
    selection, place, events = session.selection, layout.panel, session.feed.events
    width = min(place.width, WIDEST_WINDOW)
    above, below = _room_around(units, layout.board.y, picture.height)
    size = (width, below if below >= max(place.height, TALL_WINDOW) else max(above, below))

    def draw() -> Picture:
        rolled = place.height < 2 * ROOMY and rolled_in_this_activation(events)
        before = recent_lines(look, selection, events, width - 4, 1) if rolled else []
        return answer_window(look, session.keys, selection, size, before)

    chosen = (selection.gnosis, selection.variant, selection.row, selection.hinted)
    whole = selection.cached(("window", look, size, chosen), draw)
    at_top = whole.height > below and above > below
    y = layout.board.y if at_top else min(place.y, picture.height - whole.height)
    top = max(y + whole.height, place.y)
    rest = Box(0, top, place.width, picture.height - top)
    fight = fight_lines(look, selection, width - 1, 1) if selection.fight and rest.height else []
    picture.write_lines(0, top, fight)
    _paint_log(
        look, session, picture, Box(0, top + len(fight), place.width, rest.height - len(fight))
    )
    picture.paste(0, y, whole)
    if (notice := selection.notice)[0]:
        lines = paragraph(look, notice[0], width, notice[1])
        y = top if len(lines) <= rest.height else y - len(lines)
        picture.paste(0, y, Picture.of(lines, width, picture.base))


def _room_around(units: Sequence[Box], top: int, bottom: int) -> tuple[int, int]:
    """The rows above the units and those below. If both are few, only the first unit counts."""
    if not units:
        return 0, bottom - top
    above = min(unit.y for unit in units) - top
    below = bottom - max(unit.y + unit.height for unit in units)
    if max(above, below) < LOWEST_WINDOW and len(units) > 1:
        return _room_around(units[:1], top, bottom)
    return above, below


def _summary(look: Look, session: GameSession, width: int) -> Picture:
    selection = session.selection
    where, focus = bars.cursor_position(selection), selection.focus
    if feature := shown_features(selection).get(selection.cursor):
        where = f"{feature.name}  {where}"
    words = clip(look, styled(look, (f" {where}", "muted")), width - 1)
    room = max(width - max(words.cell_len + 1, 12), 0) if feature else width - 12
    key = ("summary", look, room, selection.gnosis, focus.id if focus else None)
    row = Picture(width, 1, look.style("text on panel"))
    row.paste(
        0, 0, selection.cached(key, lambda: bars.summary(look, session.keys, selection, room))
    )
    row.write(width - words.cell_len - 1, 0, words)
    return row


def _paint_log(look: Look, session: GameSession, picture: Picture, place: Box) -> None:
    selection, events, ruled = session.selection, session.feed.events, place.height > ROOMY

    def draw() -> Picture:
        lines = recent_lines(look, selection, events, place.width - 1, place.height - ruled)
        rule = [styled(look, (look.signs.box[4] * (place.width - 1), "faint"))] * ruled
        log = Picture.of([*rule, *lines], place.width, picture.base)
        log.spots = [ClickTarget(0, y, place.width, "log") for y in range(log.height)]
        return log

    if place.height > 0:
        picture.paste(0, place.y, selection.cached(("log", look, place, len(events)), draw))
