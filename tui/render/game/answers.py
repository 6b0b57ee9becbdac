"""The reaction window, and the other prompts that are answered from a list."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace
from rich.text import Text

from engine.analysis.reaction_plans import PlanOutcome, ReactionPlan, plan_outcome
from engine.cards.summaries import effects_summary
from engine.model.state import State
from engine.model.steps import AskChoice
from engine.text import percent
from tui.control.game.keyed_options import KeyedOption
from tui.control.game.selection import Selection
from tui.keys import KeyMap
from tui.render.bars import seat_ink
from tui.render.game.bars import BarButton, button, choice_button, gnosis_button, span
from tui.render.game.question_text import explanation, question_title
from tui.render.lines import box, clip, fit, paragraph, styled
from tui.render.picture import ClickTarget, Picture
from tui.theme import Look

_COLUMNS = " Hit Damage Dies AP"
_NARROWEST_NAME, _BESIDE_NAME, _FEWEST_LINES = 18, 48, 3


class _Row(NamedTuple):
    choice: KeyedOption
    lines: list[Text]


def answer_window(
    look: Look, keys: KeyMap, selection: Selection, size: tuple[int, int], before: list[Text]
) -> Picture:
    """A row for each answer, scrolled to fit `size`. `before` is what has just been rolled."""
    view, (width, tallest), inner = selection.view, size, size[0] - 4
    assert view.pending
    names = [choice_button(look, keys, choice).text for choice in selection.answers]
    name_width = min(
        max(_NARROWEST_NAME, *(name.cell_len + 1 for name in names)),
        max(inner - _BESIDE_NAME, _NARROWEST_NAME),
    )
    intro = before + explanation(look, view, inner)
    if selection.answers_attack:
        intro.append(styled(look, (" " * name_width + _COLUMNS, "muted")))
    rows = (
        _Row(choice, _row_lines(look, selection, choice, name, name_width, inner))
        for choice, name in zip(selection.answers, names, strict=True)
    )
    shown = _scrolled(rows, selection.row or 0, max(tallest - 2 - len(intro), _FEWEST_LINES))
    lines = [(line, row.choice) for row in shown for line in row.lines]
    edge = seat_ink(view.pending.seat)
    title, buttons = _top(look, keys, selection, width)
    framed = box(
        look, intro + [line for line, _ in lines], width, title, edge=edge,
        corner=styled(look, "  ").join(each.text for each in buttons),
        footer=_footer(look, keys, selection, len(names) - len(shown)),
    )  # fmt: skip
    picture = Picture.of(framed, width, look.style("text on background"))
    picture.spots = [ClickTarget(0, y, width, ()) for y in range(picture.height)]
    x = width - 2 - span(buttons)
    for each in buttons:
        picture.spots.append(ClickTarget(x, 0, each.text.cell_len, each.meaning))
        x += each.text.cell_len + 2
    marked = _marked(selection)
    for y, (_, choice) in enumerate(lines, 1 + len(intro)):
        picture.spots.append(ClickTarget(1, y, width - 2, choice))
        if choice is marked:
            picture.write(1, y, styled(look, (look.signs.pointer, "bold accent")))
            marked = None
    return picture


def _scrolled(rows: Iterable[_Row], current: int, room: int) -> list[_Row]:
    """The page of rows that holds the current one. The odds of later pages are not worked out."""
    page: list[_Row] = []
    for place, row in enumerate(rows):
        if page and sum(len(each.lines) for each in (*page, row)) > room:
            if place > current:
                break
            page = []
        page.append(row)
    return page


def _marked(selection: Selection) -> KeyedOption | None:
    """The row that Enter takes."""
    if (hinted := selection.hinted) is None:
        return None if selection.row is None else selection.answers[selection.row]
    for choice in selection.answers:
        own = choice.option.command
        same = (hinted.verb, hinted.name, hinted.user) == (own.verb, own.name, own.user)
        if same and own.target in (None, hinted.target):
            return choice
    return None


def _top(
    look: Look, keys: KeyMap, selection: Selection, width: int
) -> tuple[Text, list[BarButton]]:
    view = selection.view
    assert view.pending
    title, buttons = question_title(look, view), gnosis_button(look, keys, selection)
    secret = any(c.card is None and c.seat == view.pending.seat for c in view.cards)
    spare = button(look, keys.shown("hand"), "My cards", "hand")
    return title, buttons + [spare] * (
        secret and title.cell_len + span([*buttons, spare]) < width - 7
    )


def _footer(look: Look, keys: KeyMap, selection: Selection, unseen: int) -> Text:
    def key(*actions: str) -> tuple[str, str]:
        return "/".join(map(keys.shown, actions)), "bold accent"

    more = f" {unseen} more, " if unseen else " "
    footer = styled(look, key("up", "down"), (more, "bold"), key("confirm"), (" picks", "muted"))
    parts = (part for choice in selection.answers if choice.plan for part in choice.plan.parts)
    if any(part.command.verb == "intercept" or len(part.amounts) > 1 for part in parts):
        footer = styled(look, footer, "  ", key("more", "less"), (" square or amount", "muted"))
    return footer


def _row_lines(
    look: Look, selection: Selection, choice: KeyedOption, name: Text, name_width: int, width: int
) -> list[Text]:
    """A name that is too long for its column has a line to itself."""
    figures, note = _outcome(look, selection, choice)
    above = [clip(look, name, width)] * (name.cell_len > name_width)
    start = styled(look, fit(look, Text() if above else name, name_width), figures)
    first, *rest = paragraph(look, note, width - start.cell_len, "muted")
    more = (styled(look, " " * start.cell_len, line) for line in rest[:2])
    return [*above, styled(look, start, first), *more]


def _outcome(look: Look, selection: Selection, choice: KeyedOption) -> tuple[Text, str]:
    """The figures, and a note to follow them."""
    view, plan = selection.view, choice.plan
    if isinstance(question := view.pending, AskChoice):
        return Text(), _choice_note(view, question, choice.option.label)
    if plan is None:
        return Text(), choice.reason or ""
    if any(part.power and not part.power.ability.automated for part in plan.parts):
        return Text(), "applied by hand"
    commands = tuple(step.command for step in plan.steps)
    found = selection.cached(("outcome", commands), lambda: plan_outcome(view, plan))
    figures = styled(
        look,
        f"{percent(found.hit):>4} {found.damage:>6.1f} ",
        (f"{percent(found.dies):>4}", "bold bad" if found.dies else ""),
        f" {found.ap_left:>2}  ",
    )
    return figures, ", ".join(_notes(view, plan, found))


def _choice_note(view: State, question: AskChoice, name: str) -> str:
    """What an option does. Targets all get the same, so theirs is how they stand."""
    options = question.effect.options
    place = [option.name for option in options].index(name)
    if place < len(question.units):
        target = view.units[question.units[place]]
        return f"{target.life} life, {target.ap} AP"
    return effects_summary(replace(question.use.ability, effects=options[place].effects))


def _notes(view: State, plan: ReactionPlan, found: PlanOutcome) -> list[str]:
    notes = [f"{name} {percent(min(chance, 1))}" for name, chance in found.suffers.items()]
    notes += [f"deals {found.dealt:.1f} back"] * (found.dealt >= 0.05)
    notes += [f"friends lose {found.friends_lose:.1f}"] * (found.friends_lose >= 0.05)
    if len(plan.parts) == 1 and (power := plan.parts[0].power):
        payer = f"{view.units[power.user].label.upper()}: " * (power.user != found.struck)
        notes.append(payer + effects_summary(power.ability))
    return [note for note in notes if note]
