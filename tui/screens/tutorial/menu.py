"""The list of lessons, and the way from each to the next and then to a first game."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from tui.control.course import Chapter, course
from tui.control.requests import (
    QuickGame,
)
from tui.render.text import fitted, plain, spread
from tui.screens.page import Page
from tui.screens.tutorial.lesson import LessonScreen
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList

_WELCOME = (
    "Anima Tactics is a skirmish between small bands of heroes. Each lesson is a few minutes on "
    "the real board. Nothing can go wrong: you can always go back, start again or skip ahead."
)


class TutorialScreen(Page[None]):
    heading = "Tutorial"
    BINDINGS = [
        bind_confirm("select", "Start"),
        *(bind(str(number), f"lesson({number})") for number in range(1, len(course()) + 2)),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._game_number = len(course()) + 1
        self._list = RowList(self._rows, self.action_lesson, "Lessons", one_click=True)
        self.panes = [self._list]

    def body(self) -> ComposeResult:
        to_do = (chapter.number for chapter in course() if not self._is_done(chapter))
        self._list.point_at(next(to_do, self._game_number))
        welcome = Pane(lambda width: plain(_WELCOME), "")
        welcome.styles.height = 5
        yield Vertical(welcome, self._list)

    def corner(self) -> str:
        return f"{sum(map(self._is_done, course()))} of {len(course())} done"

    def _is_done(self, chapter: Chapter) -> bool:
        return chapter.id in self.app.profile.settings.lessons_done

    def _rows(self) -> list[Row[int]]:
        items = [(c.scenario.name, c.scenario.about, self._is_done(c)) for c in course()]
        items.append(("Your first game", "A quick game against the easy computer.", False))
        rows: list[Row[int]] = []
        for number, (name, about, done) in enumerate(items, 1):
            title = Text.assemble((f"{number} ", "key"), (name, "heading"))
            rows.append(Row(number, partial(spread, title, Text("done " * done, "good"))))
            rows.append(Row(None, partial(fitted, f"    {about}", style="muted")))
        return rows

    def action_lesson(self, number: int) -> None:
        self._list.point_at(number)
        if number == self._game_number:
            self.request(QuickGame("easy"))
        else:
            self.open(LessonScreen(course()[number - 1]), partial(self._after, number))

    def _after(self, number: int, outcome: str) -> None:
        if outcome == "next":
            self.action_lesson(number + 1)
