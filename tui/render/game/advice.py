"""The lines under the board: what Enter would do, its odds, and what to beware of."""

import re

from rich.cells import cell_len
from rich.text import Text

from engine.analysis.approaches import Approach
from engine.analysis.options import is_legal
from engine.cards.text import rules_text
from engine.errors import GameError
from engine.model.records import AbilityUse
from engine.model.state import State
from engine.model.steps import AskReferee
from engine.play import notation
from engine.rules.conditions import engaged_with
from engine.text import listed
from tui.control.game.selection import Selection
from tui.control.game.session import GameSession
from tui.render.game import marks
from tui.render.game.order_previews import move_preview, order_preview
from tui.render.game.threat_map import threat_legend
from tui.render.lines import clip, paragraph, safe, styled
from tui.render.previews import Preview, preview
from tui.render.questions import board_question
from tui.theme import Look

# Abbreviations that are applied, in this order, until a line fits.
_SHORTER = (
    (r" from [a-z]+\d+(?= \()", ""),
    (r"(?<=[!;] )[^;]+ has the AP to counter", "it can counter"),
    (r"about (?=\d)", "~"),
    (r"(?<=\d) damage", " dmg"),
)


def advice(
    look: Look, session: GameSession, width: int, most: int, most_with_sums: int
) -> list[Text]:
    """At most `most` lines, or `most_with_sums` with an attack's sums. A hint is drawn apart."""
    selection = session.selection
    words, style = selection.notice
    if words and not selection.hinted:
        return paragraph(look, words, width, style)[:most]
    lines = []
    if session.save_error:
        lines = paragraph(look, f"Not saved: {session.save_error}", width, "bad")[: most - 2]
    found, key = _preview(session)
    with_detail = most_with_sums if found.odds or selection.fight else most
    if order := None if selection.typing else selection.best_attack():
        found = _with_best_attack(session, found, order, roomy=most_with_sums > 3)
        with_detail = min(with_detail, max(most - 1 - bool(marks.tints(selection)), 2))
    ways = len(selection.variants()) if key and not (selection.aim or selection.hinted) else 0
    more = (
        f"[{session.keys.shown('more')}] way {selection.variant % ways + 1}/{ways}"
        if ways > 1
        else ""
    )
    room = (width, most - len(lines), with_detail - len(lines))
    lines += selection.cached(
        ("advice", look, found, key, more, room), lambda: _lines(look, found, (key, more), *room)
    )
    if selection.threat and len(lines) < most:
        lines.append(threat_legend(look, selection, width))
    return lines


def _lines(
    look: Look, found: Preview, keys: tuple[str, str], width: int, most: int, with_detail: int
) -> list[Text]:
    """Each part starts a line where there is room. The detail is the first to go.

    `keys` are the name of Enter, and the words about other ways.
    """
    key, more = keys
    warnings = "; ".join(found.warnings)
    parts = [
        (f"{key} {found.headline}".strip(), "" if found.legal else "muted"),
        (" ".join(found.odds), ""),
        (f"! {warnings[:1].upper()}{warnings[1:]}." if warnings else "", "warning"),
    ]
    blocks = [
        paragraph(look, _shortened(safe(look, words), width), width, colour)
        for words, colour in parts
        if words
    ]
    # Odds and a warning share a line, which leaves one for the list of the fight.
    if len(blocks) == 3 and most < 4 and len(blocks[1]) == len(blocks[2]) == 1:
        odds, warning = (_shortened(safe(look, words), 0) for words, _ in parts[1:])
        if (both := styled(look, odds, " ", (warning, "warning"))).cell_len <= width:
            blocks[1:] = [[both]]
    while sum(map(len, blocks)) > most and len(longest := max(blocks[::-1], key=len)) > 1:
        longest[-2:] = [clip(look, styled(look, longest[-2], " ", longest[-1]), width)]
    lines = [line for block in blocks for line in block]
    for line in lines:
        line.highlight_regex(r"\d+%|(?:(?<=about )|(?<=~))[\d.]+", "bold")
    if more:
        _add_other_ways(look, lines, more, width, min(most, with_detail))
    if key and lines:
        lines[0].stylize(look.style("bold accent"), 0, len(key))
    detail = paragraph(look, found.detail, width, "muted") if found.detail else []
    if 0 < (room := max(with_detail - len(lines), 0)) < len(detail):
        detail[room - 1] = clip(look, styled(look, detail[room - 1], " ", detail[room]), width)
    lines = (lines + detail[:room])[:most]
    for line in lines:
        line.highlight_regex(r"\[\S+\]", look.style("bold accent"))
    return lines


def _add_other_ways(look: Look, lines: list[Text], words: str, width: int, most: int) -> None:
    """At the end of a line, on one of its own, or else cut down to the key."""
    for note in (words, words.replace(" way", ""), words.partition(" ")[0]):
        if roomy := [line for line in lines if line.cell_len + len(note) < width]:
            roomy[0].append(f" {note}", look.style("muted"))
            return
        if len(lines) < most:
            lines.append(styled(look, (note, "muted")))
            return


def _shortened(words: str, width: int) -> str:
    for long, short in _SHORTER:
        if cell_len(words) > width:
            words = re.sub(long, short, words)
    return words


def _preview(session: GameSession) -> tuple[Preview, str]:
    """What Enter would do, and the name of that key if it can be done."""
    selection, enter = session.selection, session.keys.shown("confirm")
    if selection.typed_command is not None:
        return _of_typed_text(session, selection.typed_command), ""
    if selection.view.over:
        return (Preview("See the results."), enter) if session.live else (Preview(""), "")
    if selection.command() and not _no_square_picked(session):
        found = _of_the_command(session)
        return found, enter if found.legal else ""
    if (other := session.other_ready_unit()) is not None:
        return Preview(f"Activate {selection.view.units[other].name} instead."), enter
    return _guidance(session), ""


def _with_best_attack(
    session: GameSession, found: Preview, order: Approach, roomy: bool
) -> Preview:
    """With what that key would do. Short of room, it shares a line with a word for Enter."""
    selection, key = session.selection, session.keys.shown("best-attack")
    best = _cached_preview(selection, order)
    words = f"[{key}] {_with_label(selection.view, best.headline, order.command.target)}"
    warnings = (*found.warnings, *best.warnings)
    if not selection.command():
        return Preview(words, warnings=warnings, detail=found.headline)
    if roomy:
        return found._replace(odds=(*found.odds, words), warnings=warnings)
    return found._replace(headline=f"{found.headline.split()[0]}. {words}", warnings=warnings)


def _with_label(view: State, headline: str, target: int | None) -> str:
    """With its target's label in place of the name, where something else shares the line."""
    if target is None:
        return headline
    return headline.replace(f" {view.units[target].name} ", f" {view.units[target].label.upper()} ")


def _cached_preview(selection: Selection, order: Approach) -> Preview:
    start = order.activated or selection.view
    key = ("preview", start.activation, order.command, order.move)
    return selection.cached(key, lambda: order_preview(start, order))


def _of_typed_text(session: GameSession, text: str) -> Preview:
    """The odds of a whole command; for part of one, the forms that it could become."""
    selection, verb = session.selection, (*text.lower().split(), "")[0]
    try:
        command = notation.read(selection.view, text, session.seat)
    except GameError:
        pass
    else:
        if selection.mine:
            return selection.cached(("preview", command), lambda: preview(selection.view, command))
    verbs = [v for v in notation.FORMS if v.startswith(verb)] if verb else []
    verbs = verbs or list(dict.fromkeys(c.option.command.verb for c in selection.choices))
    return Preview("", detail=", ".join(f"{v} {notation.FORMS[v]}".strip() for v in verbs))


def _of_the_command(session: GameSession) -> Preview:
    selection, order = session.selection, session.selection.order()
    assert order
    view, aim, command = selection.view, selection.aim, order.command
    start, found = order.activated or view, _cached_preview(selection, order)
    if order.activated and start.active:
        headline = _with_label(view, found.headline, command.target)
        found = found._replace(headline=f"{start.active.label.upper()}: {headline}")
    detail = found.detail
    if asked := board_question(view):
        detail = f"{asked}. {detail}".strip()
    elif aim and aim.power and not detail:
        detail = _ability_text(view, aim.power)
    elif (use := order.option and order.option.power) and use.card is not None:
        # Here rather than in the preview, whose words programs read in the plain mode.
        detail = detail.replace(rules_text(use.ability), _ability_text(view, use))
    elif found.legal and command.verb in ("walk", "run"):
        return move_preview(selection, start, found)
    elif not (found.legal or aim):
        detail = _other_ways(session)
    return found._replace(detail=detail)


def _ability_text(view: State, use: AbilityUse) -> str:
    card = None if use.card is None else view.cards[use.card].card
    one_use = bool(card and card.discard)
    return rules_text(use.ability, one_use=one_use) + " One use." * one_use


def _other_ways(session: GameSession) -> str:
    """The abilities that can be aimed at the unit under the cursor, or else how to finish."""
    selection, shown = session.selection, session.keys.shown
    aimable = (
        c for c in selection.choices if c.option.power and c.option.aim == "unit" and c.action
    )
    if selection.view.unit_at(selection.cursor) and (
        names := [
            f"[{shown(choice.action)}] {choice.option.label}"
            for choice in aimable
            if not choice.reason and selection.cursor in selection.squares_for(choice.option)
        ]
    ):
        return f"{listed(names)} can be aimed at it."
    begun = selection.view.activation and selection.view.activation.actions
    return f"[{shown('end')}] ends the activation." if begun else ""


def _no_square_picked(session: GameSession) -> bool:
    """A move is being aimed, and the cursor is still on the unit that will make it."""
    selection, command = session.selection, session.selection.command()
    if not (command and selection.aim and selection.aim.aim == "square" and selection.focus):
        return False
    return selection.cursor == selection.focus.at and not is_legal(selection.view, command)


def _guidance(session: GameSession) -> Preview:
    """What to press, where Enter would do nothing."""
    selection, shown = session.selection, session.keys.shown
    view, aim, question = selection.view, selection.aim, selection.view.pending
    enter, tab = shown("confirm"), shown("next")
    if aim:
        text = _ability_text(view, aim.power) if aim.power else ""
        if aim.aim == "unit":
            return Preview(f"{aim.label}: pick a unit. {tab} goes to the next target.", detail=text)
        how = f"{aim.label}: point at a marked square, then press {enter}."
        if asked := board_question(view):
            return Preview(f"{asked}.", (how,))
        return Preview(how, detail=text)
    if selection.mine and isinstance(question, AskReferee):
        ability = question.use.ability
        steps = f"So far: {'; '.join(question.steps)}." if question.steps else ""
        how = f"{enter} on a unit or a square adds a step."
        return Preview(steps or how, detail=f"{ability.name}: {ability.text}")
    if selection.prompt == "activate":
        unit, there = selection.next_to_act, view.unit_at(selection.cursor)
        if unit and not (there and there.side == unit.side):
            what = f"{unit.label.upper()} {'cannot get at it' if there else 'cannot go there'}"
            return Preview(f"{what}. {shown('back')} goes back to your unit.", legal=False)
        return Preview(f"Pick one of your ready units. {tab} goes to the next.", legal=False)
    if selection.prompt != "action" or not view.active:
        return Preview("", legal=False)
    if selection.subject is not view.active and (ways := _other_ways(session)):
        return Preview(ways)
    barred = {choice.action for choice in selection.choices if choice.reason}
    if "walk" not in barred:
        return Preview(f"Point at a square or an enemy, then press {enter}.")
    if "escape" not in barred and (foes := engaged_with(view, view.active)):
        held = f"Engaged with {listed(foe.name for foe in foes)}."
        return Preview(
            f"{held} {tab} aims at an enemy; to move, [{shown('escape')}] escapes first."
        )
    return Preview(f"Pick an action below, or [{shown('end')}] to end the activation.")
