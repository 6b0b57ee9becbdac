"""The log's lines: what happened, with each roll's arithmetic."""

from rich.text import Text

from engine.pieces import Event
from engine.state import State
from tui.render.bars import seat_ink
from tui.render.lines import safe, styled, wrap
from tui.theme import Look

_INKS = {
    "removed": "bold bad", "over": "bold accent", "concede": "bold warning", "life": "warning",
    "heal": "good", "card": "accent", "state": "magical", "note": "muted", "end": "muted",
    "deploy": "muted", "initiative": "muted", "chat": "subterfuge", "recap": "bold accent",
}  # fmt: skip


def log_lines(look: Look, view: State, event: Event, width: int) -> list[Text]:
    if event.kind in ("turn", "recap"):
        level = look.signs.box[4]
        rule = level * max(width - len(event.text) - 4, 0)
        return [styled(look, (level * 2, "faint"), (f" {event.text} ", "accent"), (rule, "faint"))]
    lines = []
    for words in wrap(safe(look, event.text), width, "  "):
        line = styled(look, (words, _INKS.get(event.kind, "")))
        for number in (event.unit, event.other):
            if number is not None and number < len(view.units):
                unit = view.units[number]
                line.highlight_words([safe(look, unit.name)], look.style(seat_ink(unit.seat)))
        if event.kind in ("hit", "miss"):
            line.highlight_regex(r"\b(Hit|Critical):|\d+ damage$", look.style("bold warning"))
            line.highlight_regex(r"\bMiss$", "bold")
        lines.append(line)
    return lines
