"""The panel under the board: a preview or a list of answers, and the end of the log."""

from tui.control.game.session import GameSession
from tui.render.game import bars
from tui.render.game.advice import advice
from tui.render.game.layout import Box
from tui.render.game.recent_log import ROOMY, last_roll, recent_lines
from tui.render.lines import paragraph, styled
from tui.render.picture import ClickTarget, Picture
from tui.theme import Look


def paint_preview(look: Look, session: GameSession, picture: Picture, place: Box) -> None:
    """The acting unit's summary, what Enter would do, and the log in the rows that are left."""
    selection = session.selection
    summary = _summary(look, session, place.width)
    picture.paste(0, place.y, summary)
    rows, rolled = place.height - 2, last_roll(session.feed.events) is not None
    most = min(rows - rolled, 5)
    lines = advice(look, session, place.width - 1, most, min(rows - 2 * rolled, most))
    kept = max(len(lines), (4 if rows > 6 else 2) * selection.mine)
    _paint_log(look, session, picture, Box(0, place.y + 1 + kept, place.width, rows - kept))
    picture.write_lines(0, place.y + 1, lines)
    if lines and lines[0].plain.startswith(enter := session.keys.shown("confirm")):
        picture.spots.append(ClickTarget(0, place.y + 1, len(enter), "confirm"))
    if selection.hinted and selection.notice[0]:
        hint = paragraph(look, selection.notice[0], place.width, selection.notice[1])
        picture.paste(0, place.y + 1 - len(hint), Picture.of(hint, place.width, summary.base))


def paint_answers(
    look: Look, session: GameSession, picture: Picture, place: Box, answers: Picture
) -> None:
    """The answers, with the log above them if it gets only a line or two, and else below."""
    spare = place.height - answers.height
    above = spare if spare < ROOMY - 2 else 0
    top = place.y + above
    below = top + answers.height
    picture.paste(0, top, answers)
    _paint_log(look, session, picture, Box(0, place.y if above else below, place.width, spare))
    words, style = session.selection.notice
    if words:
        lines = paragraph(look, words, place.width, style)
        y = min(below, picture.height - len(lines)) if below < picture.height else top - len(lines)
        picture.paste(0, y, Picture.of(lines, place.width, picture.base))


def _summary(look: Look, session: GameSession, width: int) -> Picture:
    selection, room = session.selection, width - 12
    where, focus = bars.cursor_position(selection), selection.focus
    key = ("summary", look, room, selection.gnosis, focus.id if focus else None)
    row = Picture(width, 1, look.style("text on panel"))
    row.paste(
        0, 0, selection.cached(key, lambda: bars.summary(look, session.keys, selection, room))
    )
    row.write(width - len(where) - 2, 0, styled(look, (f" {where}", "muted")))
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
