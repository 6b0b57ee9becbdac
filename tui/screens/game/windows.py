"""What opens over the board: a page to read, a menu to pick from, a line to type."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text

from engine.limits import LONGEST_COMMAND
from engine.text import printable
from tui.keys import Keys
from tui.render.lines import box, fit, styled
from tui.render.picture import ClickTarget, Picture
from tui.theme import Look
from tui.widgets.caret import Typed

_STRIDES = {"up": -1, "down": 1, "previous": -1, "next": 1, "jump-up": -10, "jump-down": 10}
_ENDS = {"jump-left": -(10**6), "jump-right": 10**6}


class WindowRow(NamedTuple):
    text: Text
    pick: Callable[[], object] | None = None
    """It closes the window first."""
    turn: Callable[[int], object] | None = None
    """For a setting that left and right change, in a window that stays open."""
    detail: Sequence[Text] = ()
    action: str = ""
    """Whose key picks it."""


class Window:
    """Its rows are asked for at each drawing, so it keeps up with the game.

    With no row that can be picked, it is a page that scrolls.
    """

    def __init__(
        self,
        title: str | Text,
        rows: Callable[[int], Sequence[WindowRow]],
        width: int = 60,
        *,
        opened_by: str = "",
        at_end: bool = False,
        passing: bool = False,
    ) -> None:
        self.title, self._rows, self.width, self.opened_by = title, rows, width, opened_by
        self.passing = passing
        """Any key closes it."""
        self.first, self.place = 10**6 * at_end, 0
        self.rows: Sequence[WindowRow] = rows(width - 6)

    @property
    def _live(self) -> list[int]:
        return [n for n, row in enumerate(self.rows) if row.pick or row.turn]

    @property
    def current(self) -> WindowRow | None:
        live = self._live
        return self.rows[live[min(self.place, len(live) - 1)]] if live else None

    def select(self, number: int) -> None:
        self.place = self._live.index(number)

    def move(self, action: str) -> None:
        stride, live, row = (_STRIDES | _ENDS).get(action, 0), self._live, self.current
        if row and row.turn and action in ("left", "right", "more", "less"):
            row.turn(1 if action in ("right", "more") else -1)
        elif not live:
            self.first = max(self.first + stride, 0)
        elif abs(stride) == 1:
            self.place = (self.place + stride) % len(live)
        else:
            self.place = min(max(self.place + stride, 0), len(live) - 1)

    def draw(self, look: Look, keys: Keys, width: int, height: int) -> Picture:
        width = min(self.width, width)
        self.rows = rows = self._rows(width - 6)
        live, current = self._live, self.current
        tallest = min(max((len(row.detail) for row in rows), default=0), height // 2)
        room = max(min(len(rows), height - 2 - tallest - bool(tallest)), 1)
        chosen = live[min(self.place, len(live) - 1)] if live else -1
        if live:
            self.first = min(max(self.first, chosen - room + 1), chosen if self.place else 0)
            self.first = max(self.first, chosen - room + 1)
        self.first = first = max(min(self.first, len(rows) - room), 0)
        pointer = (f"{look.signs.pointer} ", "bold accent")
        lines = [
            styled(look, pointer if n == chosen else "  " if live else " ", row.text)
            for n, row in enumerate(rows[first : first + room], first)
        ]
        if tallest and current:
            detail = [styled(look, "  ", line) for line in current.detail]
            lines += [Text(), *detail, *[Text()] * tallest][: tallest + 1]
        title = styled(look, (self.title, "bold") if isinstance(self.title, str) else self.title)
        count = f"{first + 1}-{first + room} of {len(rows)}" if room < len(rows) else ""
        framed = box(
            look, lines, width, title, corner=styled(look, (count, "muted")),
            footer=self._footer(look, keys), edge="accent",
        )  # fmt: skip
        picture = Picture.of(framed, width, look.style("text on background"))
        if current:
            line = fit(look, lines[chosen - first], width - 4)
            picture.write(2, 1 + chosen - first, line, base=look.style("text on panel"))
        picture.spots += [ClickTarget(0, y, width, "") for y in range(picture.height - 1)]
        picture.spots += [
            ClickTarget(1, 1 + n - first, width - 2, n) for n in live if first <= n < first + room
        ]
        return picture

    def _footer(self, look: Look, keys: Keys) -> Text:
        if self.passing:
            return styled(look, ("Any key carries on", "muted"))
        row = self.current
        hints = [(f"{keys.shown('left')}/{keys.shown('right')}", "change")] * bool(row and row.turn)
        hints += [(keys.shown("confirm"), "pick")] * bool(row and row.pick)
        hints.append((keys.shown("back"), "close"))
        parts = (part for key, does in hints for part in ((f"  {key}", "accent"), f" {does}"))
        return styled(look, *parts)[2:]


def page(lines: Callable[[int], Sequence[Text]]) -> Callable[[int], list[WindowRow]]:
    """The rows of a window that is only read."""
    return lambda width: [WindowRow(line) for line in lines(width)]


class Line:
    """A line being typed. It never blinks, so an idle screen stays silent."""

    def __init__(
        self, prompt: str, entered: Callable[[str], bool], history: Sequence[str] = ()
    ) -> None:
        self.prompt, self.entered = prompt, entered
        """`entered` returns whether the line is done with."""
        self.before = self.after = ""
        self._history, self._back = history, 0

    @property
    def text(self) -> str:
        return self.before + self.after

    def type(self, words: str) -> None:
        self.before += printable(words)[: max(LONGEST_COMMAND - len(self.text), 0)]

    def edit(self, key: str) -> None:
        if key in ("up", "down"):
            self._back = min(max(self._back + (1 if key == "up" else -1), 0), len(self._history))
            self.before, self.after = self._history[-self._back] if self._back else "", ""
        else:
            self.before, self.after = Typed(self.before, self.after).edited(key)

    def draw(self, look: Look, width: int) -> Picture:
        before = styled(look, self.before)
        while before.cell_len > max(width - len(self.prompt) - 2, 0):
            before = before[1:]
        caret = (self.after[:1] or " ", "reverse")
        line = styled(look, (self.prompt, "bold accent"), before, caret, self.after[1:])
        return Picture.of([line], width, look.style("text on panel"))
