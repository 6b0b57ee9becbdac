"""A simulation's figures as tables, for people."""

from textwrap import fill

from rich.cells import cell_len, set_cell_size

from engine.text import counted, printable
from tui.control.simulation import interval
from tui.control.simulation_figures import ReportFigures

WIDTH = 79


def report(found: ReportFigures) -> str:
    parts = [_heading(found), _wins(found), _characters(found), _uses(found)]
    return "\n\n".join("\n".join(part) for part in parts if part)


def _heading(found: ReportFigures) -> list[str]:
    games, mission = found["games"], found["mission"]
    scored = f"{found['games_with_objective_points'] / games:.0%} of games see objective points"
    return [
        f"{counted(games, 'game')} at {found['points']} points on {printable(found['map'])}, "
        f"{found['rules']} rules, seed {found['seed']}, in {found['seconds']:.1f} s",
        f"A game lasts {found['turns'] / games:.1f} turns and {found['decisions'] / games:.0f} "
        f"decisions; {found['games_with_a_removal'] / games:.0%} see a unit removed",
        *([f"Mission {printable(mission)}: {scored}"] if mission else []),
    ]


def _wins(found: ReportFigures) -> list[str]:
    games, (first, second) = found["games"], found["bots"]
    bots = [f"{first} (A)", f"{second} (B)"] if first == second else [first, second]
    rows = [_rate(bot, won, games) for bot, won in zip(bots, found["wins"], strict=True)]
    rows.append(_rate("drawn", found["draws"], games))
    rows += [_rate(f"seat {n}", won, games) for n, won in enumerate(found["seat_wins"], 1)]
    if len(found["armies"]) > 1:
        rows += [_rate(army["name"], army["wins"], army["games"]) for army in found["armies"]]
    return _table(["", "Games", "Wins", "Rate", "95% interval"], rows)


def _rate(name: str, wins: int, games: int) -> list[str]:
    low, high = interval(wins, games)
    return [name, str(games), str(wins), f"{wins / games:.1%}", f"{low:.0%} to {high:.0%}"]


def _characters(found: ReportFigures) -> list[str]:
    rows = [
        [
            card["name"],
            str(games := card["games"]),
            f"{card['wins'] / games:.0%}",
            f"{card['damage'] / games:.1f}",
            f"{card['kills'] / games:.2f}",
            f"{card['survived'] / games:.0%}",
        ]
        for card in found["characters"]
    ]
    return _table(["Character, a game", "Games", "Wins", "Damage", "Kills", "Survives"], rows)


def _uses(found: ReportFigures) -> list[str]:
    lines, unused = [], []
    for card in found["characters"] + found["advantages"]:
        rates = [f"{name} {times / card['games']:.2f}" for name, times in card["uses"].items()]
        unused += [f"{name} ({card['name']})" for name, times in card["uses"].items() if not times]
        if rates:
            lines.append(_wrapped(f"{card['name']}: {', '.join(rates)}"))
    if unused:
        lines += ["", _wrapped(f"Never used: {', '.join(unused)}")]
    return ["Ability uses, a game", *lines] if lines else []


def _wrapped(text: str) -> str:
    return fill(printable(text), WIDTH, subsequent_indent="    ")


def _table(heads: list[str], rows: list[list[str]]) -> list[str]:
    """Names to the left, figures to the right."""
    rows = [heads, *([printable(name), *rest] for name, *rest in rows)]
    first, *widths = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([set_cell_size(name, first), *map(str.rjust, rest, widths)])
        for name, *rest in rows
    ]
