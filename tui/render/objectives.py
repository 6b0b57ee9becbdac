"""A mission on the screen: its signs, and the page that says how to win."""

from rich.text import Text

from engine.analysis.mission_words import due_text, how_to_win, side_name, standing_text
from engine.model.objectives import FIRST_PAYING_TURN, ObjectiveKind
from engine.model.state import State
from engine.rules import objectives
from tui.render.bars import seat_ink
from tui.render.lines import clip, paragraph, styled
from tui.theme import Look

SIGNS: dict[ObjectiveKind, str] = {
    "hold": "/\\", "claim": "|>", "carry": "$$", "reach": "{}", "escort": "()", "remove": "++",
}  # fmt: skip


def sign_of(view: State, number: int) -> str:
    """A claimed flag shows its side, and a place that pays only later shows the turn."""
    objective, figure = view.setup.objectives[number], view.objectives[number].claimed_by
    if objective.kind == "hold" and not is_lit(view, number):
        figure = next((turn for turn in objective.turns if view.turn < turn < 10), None)
    sign = SIGNS[objective.kind]
    return f"{sign[0]}{figure}" if figure else sign


def is_lit(view: State, number: int) -> bool:
    """Whether it is in play in this turn, or in the first that pays."""
    pays = view.setup.objectives[number].pays_in(max(view.turn, FIRST_PAYING_TURN))
    return pays and not objectives.is_finished(view, number)


def objective_ink(view: State, number: int) -> str:
    """The colour of the side that has it."""
    objective, sides = view.setup.objectives[number], objectives.sides_meeting(view, number)
    if not is_lit(view, number):
        return "muted"
    if objective.seat and objective.kind in ("reach", "remove"):
        return seat_ink(objective.seat)
    return seat_ink(sides[0]) if sides else "accent"


def objective_rows(look: Look, view: State, width: int) -> list[Text]:
    """A line for each: its sign, its place, and who has it."""
    rows = []
    for number in range(len(view.objectives)):
        sign = sign_of(view, number), f"bold {objective_ink(view, number)}"
        standing = f": {standing_text(view, number)}", "muted"
        row = styled(look, sign, f" {objectives.label(view, number)}", standing)
        rows.append(clip(look, row, width))
    return rows


def mission_page(look: Look, view: State, width: int) -> list[Text]:
    mission = view.setup.mission
    parts = [
        paragraph(look, mission.text, width, "accent") if mission and mission.text else [],
        [line for rule in how_to_win(view) for line in paragraph(look, rule, width, "")],
        objective_rows(look, view, width),
        [clip(look, _score_line(look, view, side), width) for side in view.score()],
    ]
    if view.objectives and not view.over:
        parts[-1] += paragraph(look, due_text(view), width, "muted")
    return [line for part in parts if part for line in (*part, Text())][:-1]


def _score_line(look: Look, view: State, side: int) -> Text:
    total, points = view.score()[side], view.objective_points(side)
    name = clip(look, styled(look, (side_name(view, side), f"bold {seat_ink(side)}")), 24)
    sums = f" = {total - points} levels + {points} objective points"
    return styled(look, name, (f" {total}", "bold"), (sums * bool(view.objectives), "muted"))
