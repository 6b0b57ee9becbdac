"""The pictures on the main menu."""

from rich.console import Group, RenderableType
from rich.text import Text

from tui.theme import Look

_LETTERS = {
    "A": (".....##.....", "....####....", "....####....", "...##.###...", "...##..##...",
          "..##...###..", "..########..", ".##.....###.", ".##......##.", "####....####"),
    "N": ("###.....####", ".###.....##.", ".####....##.", ".#####...##.", ".##.###..##.",
          ".##..###.##.", ".##...#####.", ".##....####.", ".##.....###.", "####.....##."),
    "I": ("######", *("..##..",) * 8, "######"),
    "M": ("###........###", ".###......###.", ".####....####.", ".####....####.",
          ".##.##..##.##.", ".##.##..##.##.", ".##..####..##.", ".##..####..##.",
          ".##...##...##.", "####..##..####"),
}  # fmt: skip
_PIXELS = [".".join(_LETTERS[letter][row] for letter in "ANIMA") for row in range(10)]
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
_IN_ASCII = r"""
    /\     |\   |  ---  |\    /|     /\
   /  \    | \  |   |   | \  / |    /  \
  /----\   |  \ |   |   |  \/  |   /----\
 /      \  |   \|   |   |      |  /      \
/        \ |    |  ---  |      | /        \
""".strip("\n").split("\n")
# From Light to Dark, down the letters.
_GLOW = ("#fff1b8", "#ffe08a", "#f9c95c", "#f7ad55", "#f58f5c", "#ee7370", "#d9628f", "#b85cb0",
         "#935dcb", "#7560d6")  # fmt: skip
_GLOW_ON_PAPER = ("#c98a00", "#c97a08", "#c96a16", "#c65828", "#bd463e", "#ad3958", "#963375",
                  "#7b3290", "#5f34a3", "#4836ab")  # fmt: skip

# Two columns a square, as on the board.
_SCENE = """
. . . . . . . . . . . . . . ******. . . . . . . . . . . . . . . . .
. . ****. . . . . . . . . . . ****. . . ~~~~. . . . . . ######. . .
. ********. . . . . . . . . . . . . . . . ~~~~~~. . . . . . ##. . .
. . ****. . . . . . . ######. . . . . . . . . . . . ****. . . . . .
. . . . . . ****. . . ##. . . . . 2M. . . . . . . ********. . . . .
. . . . . ******1S. . . . . . . . . . . . . ****. . . ****. . . . .
. . . . . . . . . . . . . . . . . . . . . . 2V****. . . . . . . . .
. . . . . . . 1A> > > > > > > > > > 2K. . . . . . . . . . . . . . .
. . ####. . . . . . . . . . . . . . . . . . . . . . . . . . ~~~~. .
. . ##. . . . . . 1L. . . ~~~~. . . . . . ####. . . . . . ~~~~~~. .
. . . . . . . . . . . ~~======~~. . . . . . ##. . . . . . . . . . .
. . . . . . . . . . ~~==========. . . . . . . . . . . . . . . . . .
. . . . ~~~~. . . . . ~~====~~. . . . . ****. . . . . . . . . . . .
. . . . . . . . . . . . . . . . . . . ********. . . . . . . . . . .
""".strip("\n").split("\n")
TERRAIN_STYLES = {
    ".": "faint on floor", "~": "rough on rough-ground", "*": "woods on woods-ground",
    "=": "water on water-ground", "#": "wall on wall-ground",
}  # fmt: skip


def logo(look: Look, width: int, height: int) -> RenderableType:
    big = height >= 12 and width >= 100
    lines = [Text(row.ljust(43), "key") for row in _IN_ASCII] if look.ascii else _word(look, big)
    rule = ("─" * (24 if big else 12), "frame")
    name = Text.assemble(rule, (f"  {('   ' if big else ' ').join('TACTICS')}  ", "heading"), rule)
    lines = [Text()] * ((height - len(lines) - 2) // 2) + [*lines, Text(), name]
    return Group(*(Text(" " * ((width - line.cell_len) // 2)) + line for line in lines))


def _word(look: Look, big: bool) -> list[Text]:
    glow = _GLOW_ON_PAPER if look.theme == "light" else _GLOW
    if not look.tinted:
        glow = ("accent",) * 6 + ("magical",) * 4
    across, down = (1.5, 1.6) if big else (1, 1)
    columns = [int(column / across) for column in range(int(len(_PIXELS[0]) * across))]
    rows = [int(row / down) for row in range(int(len(_PIXELS) * down))]
    return [
        Text("".join(_HALVES[_PIXELS[up][x] + _PIXELS[low][x]] for x in columns), glow[low])
        for up, low in zip(rows[::2], rows[1::2], strict=True)
    ]


def scene(look: Look, width: int, height: int) -> RenderableType:
    """The middle of a small battle, as much of it as fits."""
    first = max(0, (len(_SCENE) - height) // 2 + 1) if height < len(_SCENE) else 0
    left = max(0, (68 - width) // 4 - 1) * 2
    lines = []
    for row in _SCENE[first : first + height]:
        line = Text(no_wrap=True)
        for column in range(left, min(68, left + width - 1), 2):
            cell = row.ljust(68)[column : column + 2]
            unit = cell[0].isdigit() and look.badge(f"seat-{cell[0]}")
            line.append(cell, unit or TERRAIN_STYLES.get(cell[0], "bold accent on floor"))
        lines.append(line)
    return Group(*lines)
