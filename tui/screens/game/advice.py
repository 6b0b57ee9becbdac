"""The lines under the board: what Enter would do, its odds, and what to beware of."""

from rich.text import Text

from engine.cards.text import rules_text
from engine.steps import AskPlace, AskReferee
from tui.render.lines import clip, paragraph, styled
from tui.render.previews import Preview, preview
from tui.screens.game import typed
from tui.screens.game.bars import verdict
from tui.screens.game.controls import Controls
from tui.theme import Look


def advice(controls: Controls, width: int, most: int, most_with_detail: int) -> list[Text]:
    session, table, look = controls.session, controls.table, controls.session.look
    words, style = table.notice
    lines = paragraph(look, words, width, style)[:most] if words else []
    if not words and session.save_error:
        lines = paragraph(look, f"Not saved: {session.save_error}", width, "bad")[: most - 2]
    if table.notice[0] and not table.hinted:
        return lines
    found = _preview(controls)
    room = (width, most - len(lines), most_with_detail - len(lines))
    return lines + table.once(("advice", look, found, room), lambda: _lines(look, found, *room))


def _lines(look: Look, found: Preview, width: int, most: int, with_detail: int) -> list[Text]:
    """Each part starts a line where there is room. The detail is the first to go."""
    warnings = "; ".join(found.warnings)
    parts = [
        (found.headline, "" if found.legal else "muted"),
        (" ".join(found.odds), ""),
        (f"! {warnings[:1].upper()}{warnings[1:]}." if warnings else "", "warning"),
    ]
    lines = [li for words, ink in parts if words for li in paragraph(look, words, width, ink)]
    if len(lines) > most:
        lines = paragraph(look, f"{parts[0][0]} {parts[1][0]}", width)[
            : max(most - bool(warnings), 1)
        ]
        lines += [clip(look, styled(look, parts[2]), width)] * bool(warnings)
    detail = paragraph(look, found.detail, width, "muted") if found.detail else []
    for line in lines:
        line.highlight_regex(r"\d+%|(?<=about )[\d.]+", "bold")
    if 0 < (room := max(with_detail - len(lines), 0)) < len(detail):
        detail[room - 1] = clip(look, detail[room - 1].append(" " * width), width)
    return (lines + detail[:room])[:most]


def _preview(controls: Controls) -> Preview:
    session, table = controls.session, controls.table
    view, aim, question = table.view, table.aim, table.view.pending
    enter, tab = session.keys.shown("confirm"), session.keys.shown("next")
    if session.line and session.line.prompt == typed.PROMPT:
        return typed.typing_preview(session, session.line.text)
    if view.over:
        return Preview(f"{verdict(view)}.")
    if command := table.command():
        found = table.once(("preview", command), lambda: preview(view, command))
        if isinstance(question, AskPlace):
            found = found._replace(
                detail=f"{question.name} may move {view.units[question.unit].name}."
            )
        elif aim and aim.power and not found.detail:
            found = found._replace(detail=rules_text(aim.power.ability))
        return found
    if aim:
        text = rules_text(aim.power.ability) if aim.power else ""
        return Preview(f"{aim.label}: pick a unit. {tab} goes to the next target.", detail=text)
    if table.mine and isinstance(question, AskReferee):
        ability = question.use.ability
        steps = f"So far: {'; '.join(question.steps)}." if question.steps else ""
        how = f"{enter} on a unit or a square adds a step."
        return Preview(steps or how, detail=f"{ability.name}: {ability.text}")
    if (other := controls.other_ready_unit()) is not None:
        return Preview(f"Activate {view.units[other].name} instead.")
    if table.prompt == "action" and any(c.action == "walk" and c.reason for c in table.choices):
        return Preview(f"Pick an action below, or {tab} to look at each enemy.", legal=False)
    prompts = {
        "activate": f"Pick one of your ready units. {tab} goes to the next.",
        "action": f"Point at a square to move or an enemy to attack, then press {enter}.",
    }
    return Preview(prompts.get(table.prompt, ""), legal=False)
