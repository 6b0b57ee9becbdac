"""The log's lines: what happened, with each roll's arithmetic."""

from functools import partial

from rich.text import Text

from engine.model.events import AttackRolled, Event, Sum
from engine.model.state import State
from tui.render.bars import seat_ink
from tui.render.lines import TextPart, clip, paragraph, safe, styled, wrap
from tui.theme import Look

BLOWS = ("hit", "miss")
_INKS = {
    "removed": "bold bad", "over": "bold accent", "concede": "bold warning", "life": "warning",
    "heal": "good", "card": "accent", "state": "magical", "note": "muted", "end": "muted",
    "deploy": "muted", "initiative": "muted", "chat": "subterfuge", "recap": "bold accent",
    "objective": "accent",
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
        if isinstance(event, AttackRolled):
            _mark_result(look, line, event)
        lines.append(line)
    return lines


def _mark_result(look: Look, line: Text, blow: AttackRolled) -> None:
    if blow.hit:
        marked = ["Critical:" if blow.critical else "Hit:"]
        line.highlight_words(marked, look.style("bold warning"))
    ending = f"{blow.amount} damage" if blow.hit else "Miss"
    if line.plain.endswith(ending):
        line.stylize(look.style("bold warning") if blow.hit else "bold", -len(ending))


def blow_in_full(
    look: Look, view: State, blow: AttackRolled, kills: bool, width: int
) -> list[Text]:
    """Its result, and all its arithmetic."""
    words, outcome = _arithmetic(blow), _outcome(look, view, blow, kills, named=True)
    whole = styled(look, outcome, (f": {words}", "muted"))
    if whole.cell_len <= width:
        return [whole]
    return [clip(look, outcome, width), *paragraph(look, words, width, "muted", "  ")]


def blow_in_brief(look: Look, view: State, blow: AttackRolled, kills: bool, width: int) -> Text:
    """One line that always has who, whom, the damage and the two totals."""
    totals = f"{_total_and_die(blow.attack)} against {_total_and_die(blow.defense)}"
    ways = [_arithmetic(blow), blow.totals_text(), totals]
    outcome = partial(_outcome, look, view, blow, kills)
    named, terse, labelled = outcome(True), outcome(True, ""), outcome(False)
    pairs = [*((named, way) for way in ways), (terse, ways[-1]), *((labelled, w) for w in ways)]
    lines = (styled(look, head, (f": {way}", "muted")) for head, way in pairs)
    for line in lines:
        if line.cell_len <= width:
            break
    return clip(look, line, width)


def _arithmetic(blow: AttackRolled) -> str:
    return f"{blow.totals_text()}. {blow.result_text()}" if blow.hit else blow.totals_text()


def _total_and_die(roll: Sum) -> str:
    return f"{roll.total} (die {max(roll.dice)})" if roll.dice else str(roll.total)


def _fighter(view: State, number: int | None, named: bool) -> tuple[str, str]:
    if number is None or number >= len(view.units):
        return ("?", "")
    unit = view.units[number]
    return (unit.name if named else unit.label.upper(), seat_ink(unit.seat))


def _outcome(
    look: Look, view: State, event: AttackRolled, kills: bool, named: bool, noun: str = " damage"
) -> Text:
    who, whom = (_fighter(view, number, named) for number in (event.unit, event.other))
    parts: tuple[TextPart, ...]
    if not event.hit:
        parts = (" misses ", "bold"), whom
    else:
        verb = (" removes ", "bold bad") if kills else (" hits ", "bold")
        joint = ", critically," if event.critical else ""
        parts = verb, whom, f"{joint} for ", (f"{event.amount}{noun}", "bold warning")
    return styled(look, who, *parts)
