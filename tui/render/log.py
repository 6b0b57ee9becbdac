"""The log's lines: what happened, with each roll's arithmetic."""

import re
from functools import partial

from rich.text import Text

from engine.model.records import Event
from engine.model.state import State
from tui.render.bars import seat_ink
from tui.render.lines import TextPart, clip, paragraph, safe, styled, wrap
from tui.theme import Look

BLOWS = ("hit", "miss")
_INKS = {
    "removed": "bold bad", "over": "bold accent", "concede": "bold warning", "life": "warning",
    "heal": "good", "card": "accent", "state": "magical", "note": "muted", "end": "muted",
    "deploy": "muted", "initiative": "muted", "chat": "subterfuge", "recap": "bold accent",
}  # fmt: skip
_SUMS = re.compile(r"(.+) against (.+)\. (Miss|Hit|Critical)\b")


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
        if event.kind in BLOWS:
            line.highlight_regex(r"\b(Hit|Critical):|\d+ damage$", look.style("bold warning"))
            line.highlight_regex(r"\bMiss$", "bold")
        lines.append(line)
    return lines


def blow_in_full(look: Look, view: State, event: Event, kills: bool, width: int) -> list[Text]:
    """What came of it, and all its arithmetic."""
    words = _arithmetic(view, event).removesuffix(". Miss")
    whole = styled(look, _outcome(look, view, event, kills, named=True), (f": {words}", "muted"))
    if whole.cell_len <= width:
        return [whole]
    sums = paragraph(look, words, width, "muted", "  ")
    return [clip(look, _outcome(look, view, event, kills, named=True), width), *sums]


def blow_in_brief(look: Look, view: State, event: Event, kills: bool, width: int) -> Text:
    """One line that always has who, whom, the damage and the two totals."""
    sums = _arithmetic(view, event)
    ways = [sums.removesuffix(". Miss")]
    if found := _SUMS.match(sums):
        sides = found.groups()[:2]
        ways += [" against ".join(sides), " against ".join(map(_total_and_die, sides))]
    outcome = partial(_outcome, look, view, event, kills)
    named, terse, labelled = outcome(True), outcome(True, ""), outcome(False)
    pairs = [*((named, way) for way in ways), (terse, ways[-1]), *((labelled, w) for w in ways)]
    lines = (styled(look, head, (f": {way}", "muted")) for head, way in pairs)
    for line in lines:
        if line.cell_len <= width:
            break
    return clip(look, line, width)


def _arithmetic(view: State, event: Event) -> str:
    return event.text.removeprefix(f"{_fighter(view, event.unit, True)[0]}: ")


def _total_and_die(sums: str) -> str:
    die = re.search(r"die \d+", sums)
    return sums.rpartition(" = ")[2] + (f" ({die[0]})" if die else "")


def _fighter(view: State, number: int | None, named: bool) -> tuple[str, str]:
    if number is None or number >= len(view.units):
        return ("?", "")
    unit = view.units[number]
    return (unit.name if named else unit.label.upper(), seat_ink(unit.seat))


def _outcome(
    look: Look, view: State, event: Event, kills: bool, named: bool, noun: str = " damage"
) -> Text:
    who, whom = (_fighter(view, number, named) for number in (event.unit, event.other))
    parts: tuple[TextPart, ...]
    if event.kind == "miss":
        parts = (" misses ", "bold"), whom
    else:
        verb = (" removes ", "bold bad") if kills else (" hits ", "bold")
        joint = ", critically," if ". Critical" in event.text else ""
        parts = verb, whom, f"{joint} for ", (f"{event.amount}{noun}", "bold warning")
    return styled(look, who, *parts)
