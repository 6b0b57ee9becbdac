"""The parts of a briefing: an army in brief, and how to win."""

from rich.console import Group, RenderableType
from rich.text import Text

from engine.analysis.mission_words import how_to_win
from engine.cards.characters import Character
from engine.model.state import State
from tui.render.text import plain, spread

_FIGURES = ("attack", "damage", "defense", "armor", "life")
_ROOMY = 50


def figures_line(name: Text, card: Character, width: int, printed: Character | None = None) -> Text:
    """Figures above or below those of the `printed` card are coloured."""
    figures, cell = Text(), 5 if width >= _ROOMY else 3
    for key in _FIGURES:
        now, usual = getattr(card, key), getattr(printed or card, key)
        figures.append(
            f"{now:>{cell}}", "muted" if now == usual else "good" if now > usual else "bad"
        )
    return spread(name, Text.assemble(figures[cell - 2 :], f"{card.level:>4}"), width)


def figures_heading(width: int) -> Text:
    names = "  Att  Dam  Def  Arm Life" if width - 2 >= _ROOMY else " At Da De Ar Li"
    return spread("", f"{names} Lvl", width, "muted")


def winning_rules(seen: State) -> RenderableType:
    mission = seen.setup.mission
    lines = [plain(mission.text, "accent")] if mission and mission.text else []
    return Group(*lines, *map(plain, how_to_win(seen)))
