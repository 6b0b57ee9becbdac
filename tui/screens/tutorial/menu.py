"""The list of lessons, and the way from each to the next and then to a first game."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from engine.play.match import Match
from saves.quick import quick_game
from tui.control.course import Chapter, course
from tui.screens.page import Page, PageAction
from tui.screens.tutorial.lesson import LessonScreen
from tui.widgets.pane import Pane, Row, Rows
from tui.widgets.themed_console import fitted, plain, spread

_WELCOME = (
    "Anima Tactics is a skirmish between small bands of heroes. Each lesson is a few minutes on "
    "the real board. Nothing can go wrong: you can always go back, start again or skip ahead."
)


class TutorialScreen(Page[None]):
    heading = "Tutorial"

    def __init__(self) -> None:
        super().__init__()
        self._game_number = len(course()) + 1
        self._list = Rows(self._rows, self._open, "Lessons", one_click=True)
        self.panes = [self._list]

    def body(self) -> ComposeResult:
        to_do = (chapter.number for chapter in course() if not self._is_done(chapter))
        self._list.point_at(next(to_do, self._game_number))
        welcome = Pane(lambda width: plain(_WELCOME), "")
        welcome.styles.height = 5
        yield Vertical(welcome, self._list)

    def corner(self) -> str:
        return f"{sum(map(self._is_done, course()))} of {len(course())} done"

    def actions(self) -> list[PageAction]:
        numbers = range(1, self._game_number + 1)
        return [
            PageAction("enter", "Start", lambda: self._list.press("enter")),
            *(PageAction(str(number), "", partial(self._open, number)) for number in numbers),
            *super().actions(),
        ]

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

    def _open(self, number: int) -> None:
        self._list.point_at(number)
        if number == self._game_number:
            self.attempt(self._first_game)
        else:
            self.open(LessonScreen(course()[number - 1]), partial(self._after, number))

    def _after(self, number: int, outcome: str) -> None:
        if outcome == "next":
            self._open(number + 1)

    def _first_game(self) -> None:
        self.app.begin(Match(quick_game(name=self.app.profile.settings.name, level="easy")))
