"""The end of the log, in the few lines under the board."""

from collections.abc import Sequence

from rich.text import Text

from engine.pieces import Event
from tui.render.lines import styled
from tui.render.log import log_lines
from tui.screens.game.table import Table
from tui.theme import Look

ROOMY = 5
_HOUSEKEEPING = ("end", "initiative")


def last_roll(table: Table) -> Event | None:
    """The blow that has just been struck. It stays in sight whatever came of it."""
    return next((e for e in reversed(table.news) if e.kind in ("hit", "miss")), None)


def recent_lines(
    look: Look, table: Table, events: Sequence[Event], width: int, room: int
) -> list[Text]:
    """Whole events only, so that no line is a tail without its head."""
    told = [e for e in events[-room - 8 :] if room >= ROOMY or e.kind not in _HOUSEKEEPING]
    roll, wanted = last_roll(table), list(reversed(range(len(told))))
    if roll and room < ROOMY:
        wanted.sort(key=lambda place: told[place].kind != "chat" and told[place] != roll)
    shown: dict[int, list[Text]] = {}
    for place in wanted:
        lines = log_lines(look, table.view, told[place], width)
        if len(lines) > room:
            shown[place] = _shortened(look, lines, width, room)
            break
        shown[place], room = lines, room - len(lines)
        if not room:
            break
    return [line for place in sorted(shown) for line in shown[place]]


def _shortened(look: Look, lines: list[Text], width: int, room: int) -> list[Text]:
    """The middle goes: a roll starts with who made it, and ends with its result."""
    rest = styled(look, lines[room - 1], *(line[1:] for line in lines[room:]))
    head = rest[: min(rest.plain.find(":") + 1 or width // 2, width // 2)]
    tail = rest[len(head) :]
    while tail and head.cell_len + tail.cell_len + 2 > width:
        tail = tail[tail.plain.find(" ", 1) :] if " " in tail.plain[1:] else Text()
    return [*lines[: room - 1], styled(look, head, (f" {look.signs.more}", "muted"), tail)]
