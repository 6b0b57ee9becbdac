"""The reaction window, and the other prompts that are answered from a list."""

from attrs import evolve
from rich.text import Text

from engine.analysis.consequences import reaction_outcome
from engine.analysis.options import is_legal
from engine.cards import text as words
from engine.model.commands import Command
from engine.model.state import State
from engine.model.steps import AskApproval, AskChoice, AskOffer, AskUpkeep
from tui.control.game.keyed_options import KeyedOption
from tui.control.game.selection import Selection
from tui.keys import KeyMap
from tui.render.bars import percent, seat_ink
from tui.render.game.bars import button, choice_button, gnosis_button, span, write_buttons
from tui.render.lines import clip, fit, paragraph, styled
from tui.render.picture import Picture
from tui.render.previews import attack_sums
from tui.theme import Look

_VERBS = {"melee": "attacks", "ranged": "shoots at", "charge": "charges", "counter": "counters"}
_COLUMNS = " Hit  Damage  Dies  AP left"
_NAME_WIDTH, MOST_LINES = 24, 5


def answer_window(look: Look, keys: KeyMap, selection: Selection, width: int) -> Picture:
    """A row for each answer, under a title that says who is asked what."""
    view, base = selection.view, look.style("text on background")
    assert view.pending
    fight = selection.prompt in ("reaction", "intercept")
    listed = [choice for choice in selection.choices if _worth_a_row(selection, choice)]
    name_width = max(choice_button(look, keys, c).text.cell_len for c in listed) + 2
    name_width = min(max(name_width, 20), _NAME_WIDTH + 6)
    if fight:
        intro = paragraph(look, attack_sums(view, view.attack), width - 1, "muted", " ")
        intro.append(styled(look, (" " * (name_width + 1) + _COLUMNS, "muted")))
    else:
        intro = _explanation(look, view, width)
    rows = []
    for choice in listed:
        name = fit(look, choice_button(look, keys, choice).text, name_width)
        outcome, note = _outcome(look, selection, choice, fight)
        mark = (look.signs.pointer if _is_hinted(selection, choice) else " ", "bold accent")
        start = styled(look, mark, name, outcome)
        notes = paragraph(look, note, width - start.cell_len, "muted")
        rows.append((styled(look, start, notes[0]), choice))
        rows += [(styled(look, " " * start.cell_len, more), choice) for more in notes[1:3]]
    picture = Picture(width, 1 + len(intro) + len(rows), base)
    picture.paste(0, 0, _title_bar(look, keys, selection, width))
    picture.write_lines(0, 1, intro)
    for y, (line, choice) in enumerate(rows, 1 + len(intro)):
        picture.write(0, y, fit(look, line, width), choice)
    return picture


def _is_hinted(selection: Selection, choice: KeyedOption) -> bool:
    hinted, own = selection.hinted, choice.option.command
    if hinted is None or (own.target is not None and own.target != hinted.target):
        return False
    return (hinted.verb, hinted.name, hinted.user) == (own.verb, own.name, own.user)


def _worth_a_row(selection: Selection, choice: KeyedOption) -> bool:
    """Friends who cannot help would crowd out the fight. The menu still gives their reasons."""
    power, focus = choice.option.power, selection.focus
    return not (choice.reason and power and focus and power.user != focus.id)


def _title_bar(look: Look, keys: KeyMap, selection: Selection, width: int) -> Picture:
    view = selection.view
    assert view.pending
    picture = Picture(width, 1, look.style("text on panel"))
    who = clip(look, styled(look, f" {view.name(view.pending.seat)}"), 14).append(" ")
    x = picture.write(0, 0, who, base=look.badge(seat_ink(view.pending.seat))) + 1
    title = styled(look, (_title(view), "bold"))
    buttons = gnosis_button(look, keys, selection)
    secret = any(c.card is None and c.seat == view.pending.seat for c in view.cards)
    spare = button(look, keys.shown("hand"), "My cards", "hand")
    buttons += [spare] * (secret and x + title.cell_len + span([*buttons, spare]) < width)
    picture.write(x, 0, clip(look, title, width - x - span(buttons) - 2))
    write_buttons(picture, width - span(buttons) - 1, buttons)
    return picture


def _title(view: State) -> str:
    match question := view.pending:
        case AskUpkeep():
            unit = view.units[question.unit]
            return f"Upkeep: {unit.name} has {unit.ap} AP"
        case AskOffer():
            return f"{view.units[question.use.user].name} may use {question.use.ability.name}"
        case AskChoice():
            return f"{question.use.ability.name}: choose one"
        case AskApproval():
            return (
                f"{view.units[question.use.user].name} applied {question.use.ability.name} by hand"
            )
    attack = view.attack
    attacker, target = view.units[attack.attacker], view.units[attack.target]
    if attack.total is not None:
        return f"{target.name} is caught in {attacker.name}'s blast"
    how = f" with {attack.use.ability.name}" if attack.use else ""
    return f"{attacker.name} {_VERBS[attack.mode]} {target.name}{how}"


def _explanation(look: Look, view: State, width: int) -> list[Text]:
    question = view.pending
    if isinstance(question, AskChoice):
        return []  # each answer says what it does
    if isinstance(question, AskUpkeep):
        powers = (use.ability for use in view.index.powers[question.unit])
        text = " ".join(words.rules_text(a) for a in powers if a.name == question.name)
    else:
        assert isinstance(question, AskOffer | AskApproval)
        text = words.rules_text(question.use.ability)
    lines = paragraph(look, text, width - 1, "muted", " ")
    if isinstance(question, AskApproval):
        steps = f"Steps: {'; '.join(question.steps) or 'none'}."
        return _at_most(look, lines) + _at_most(look, paragraph(look, steps, width - 1, "", " "))
    return _at_most(look, lines)


def _at_most(look: Look, lines: list[Text]) -> list[Text]:
    more = styled(look, (f" +{len(lines) - MOST_LINES + 1} more lines, in the log", "muted"))
    return lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], more]


def _outcome(
    look: Look, selection: Selection, choice: KeyedOption, fight: bool
) -> tuple[Text, str]:
    """The figures, and a note to follow them."""
    view, power = selection.view, choice.option.power
    if isinstance(question := view.pending, AskChoice):
        picked = next(o for o in question.effect.options if o.name == choice.option.label)
        return Text(), words.summary(evolve(question.use.ability, effects=picked.effects))
    if choice.reason or not fight:
        return Text(), choice.reason or ""
    if power and not power.ability.automated:
        return Text(), "applied by hand"
    command: Command = selection.with_gnosis(choice.option.command, choice.option)
    found = reaction_outcome(view, command if is_legal(view, command) else choice.option.command)
    figures = styled(
        look,
        f"{percent(found.hit):>4}  {found.damage:>6.1f}  ",
        (f"{percent(found.dies):>4}", "bold bad" if found.dies else ""),
        f"  {found.ap_left:>7}  ",
    )
    notes = [words.summary(power.ability)] if power else []
    if power and selection.focus and power.user != selection.focus.id:
        notes.append(f"by {view.units[power.user].name}")
    notes += [f"deals {found.dealt:.1f} back"] * (found.dealt > 0)
    notes += ["poison included"] * bool(selection.focus and "poison" in selection.focus.states)
    return figures, ", ".join(notes)
