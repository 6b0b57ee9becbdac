"""A small stepped line chart."""

from rich.text import Text

Cells = dict[tuple[int, int], tuple[str, str]]


def plot(lines: dict[int, list[int]], width: int, height: int) -> list[Text]:
    """A line for each side, marked with its number at each turn, or with = where lines meet."""
    values = [value for line in lines.values() for value in line]
    if not values or height < 3:
        return [Text("No turn was played.", "muted")]
    most, rows, last = max(*values, 1), height - 2, max(map(len, lines.values())) - 1
    margin = len(str(most))
    span = max(1, width - margin - 3)
    columns = [round(turn * span / max(1, last)) for turn in range(last + 1)]
    heights = {side: [round(v * rows / most) for v in line] for side, line in lines.items()}
    cells: Cells = {}
    for side, levels in heights.items():
        _trace(cells, columns, levels, f"seat-{side}")
    for turn, column in enumerate(columns):
        for side, levels in heights.items():
            met = sum(other[turn] == levels[turn] for other in heights.values()) > 1
            cells[column, levels[turn]] = ("=", "text") if met else (str(side), f"seat-{side}")
    drawn = []
    for row in range(rows, -1, -1):
        label = str(round(row * most / rows)) if row in (0, rows / 2, rows) else ""
        axis = Text.assemble((f"{label:>{margin}}", "muted"), ("┤" if label else "│", "frame"))
        marks = (cells.get((column, row), (" ", "")) for column in range(span + 1))
        drawn.append(Text.assemble(axis, *marks))
    return [*drawn, Text(" " * (margin + 1) + _turn_numbers(columns), "muted")]


def _trace(cells: Cells, columns: list[int], levels: list[int], style: str) -> None:
    for start, end, was, now in zip(columns, columns[1:], levels, levels[1:], strict=False):
        bend = (start + end) // 2
        for column in range(start, end):
            cells[column, was if column < bend else now] = ("─", style)
        if was != now:
            for row in range(min(was, now), max(was, now)):
                cells[bend, row] = ("│", style)
            cells[bend, was] = ("╮" if now < was else "╯", style)
            cells[bend, now] = ("╰" if now < was else "╭", style)


def _turn_numbers(columns: list[int]) -> str:
    line = ""
    for turn, column in enumerate(columns):
        if not line or column > len(line):
            line = line.ljust(column) + str(turn)
    return line
