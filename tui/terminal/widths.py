"""Makes Rich give a column to vowel signs that stand beside their letter, as terminals do.

Rich counts them as combining marks of no width, so a Hindi name would run over what follows it.
"""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby

from rich import cells

_load: Callable[[str], cells.CellTable] = vars(cells)["load_cell_table"]
_SCRIPTS_WITH_SPACING_MARKS = range(0x900, 0x1F000)


def _is_spacing(code: int) -> bool:
    return unicodedata.category(chr(code)) == "Mc"


def _without_spacing_marks(first: int, last: int, width: int) -> Iterator[tuple[int, int, int]]:
    if width or first not in _SCRIPTS_WITH_SPACING_MARKS:
        yield first, last, width
        return
    for spacing, run in groupby(range(first, last + 1), _is_spacing):
        if not spacing and (codes := list(run)):
            yield codes[0], codes[-1], 0


@cache
def _cell_table(version: str = "auto") -> cells.CellTable:
    table = _load(version)
    widths = [part for span in table.widths for part in _without_spacing_marks(*span)]
    return table._replace(widths=widths)


def count_vowel_signs() -> None:
    vars(cells)["load_cell_table"] = _cell_table
