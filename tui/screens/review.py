"""The review of a finished game: the decisions that cost most, and apart from them the luck."""

from functools import partial

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from engine.play.match import Match
from engine.text import percent
from tui.control.review import Finding, Mistake, Review, usual_seat
from tui.render import review as words
from tui.render.text import plain
from tui.screens.page import Page
from tui.screens.replay.screen import ReplayScreen
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList, heading_row

_TONES = {"Blunder": "bad", "Mistake": "warning", "Played": "warning", "Better": "good"}
_MOST_ROWS = 6


class ReviewScreen(Page[None]):
    heading = "Review"
    BINDINGS = [
        bind_confirm("select", "Replay here"),
        bind("v", "select"),
        bind("p", "next_player", "Next player"),
        HELP,
        BACK,
    ]

    def __init__(self, match: Match, seats: tuple[int, ...] = (), *, may_branch: bool) -> None:
        """It opens on the first of `seats`. Raises Refused for a game that is not over."""
        super().__init__()
        self.review = Review(match, seats[0] if seats else usual_seat(match))
        self._reviews, self._may_branch = {self.review.seat: self.review}, may_branch
        self._details: dict[tuple[int, int, type], list[tuple[str, str]]] = {}
        self._list = RowList(self._rows, self._replay, "What mattered most")
        self.panes = [self._list, Pane(self._about, "")]

    def body(self) -> ComposeResult:
        summary = Pane(self._summary)
        summary.styles.height, summary.styles.padding = 4, (0, 2)
        self._list.styles.height = _MOST_ROWS + 2
        yield Vertical(summary, *self.panes)

    def on_mount(self) -> None:
        self._start()

    def corner(self) -> Text:
        seat = self.review.seat
        return plain(f"{self.review.match.state.name(seat)} (seat {seat})")

    def hint(self) -> str:
        scale = "A point is about one level of a unit. Judged on what the player could see."
        return words.left_out_words(self.review) or scale

    def key_labels(self) -> dict[str, str]:
        return {} if self.review.finished else {"back": "Cancel"}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "select" or self._list.value is not None

    def action_next_player(self) -> None:
        match = self.review.match
        seat = self.review.seat % len(match.state.setup.seats) + 1
        self.review = self._reviews.setdefault(seat, Review(match, seat))
        self._list.cursor = 0
        self._start()

    def _start(self) -> None:
        """Textual cancels the worker when another starts, and when the page is left."""
        work = partial(self.review.work_off_the_loop, self.app.profile.executor, self.redraw)
        self.run_worker(work, exclusive=True)  # type: ignore[arg-type]

    def _replay(self, finding: Finding) -> None:
        replay = ReplayScreen(self.review.match, may_branch=self._may_branch)
        if isinstance(finding, Mistake):
            better = dict(self._lines_of(finding))["Better"]
            replay.open_at(finding.place, f"Better: {better}", finding.judgement.better)
        else:
            replay.open_at(finding.place, "The next step rolls those dice.")
        self.open(replay)

    def _summary(self, width: int) -> RenderableType:
        review, signs = self.review, self.app.look.signs
        if review.finished:
            both = ("Judgement", words.judgement_words(review)), ("Luck", words.luck_words(review))
            return _labelled(list(both))
        done = int((width - 5) * review.progress)
        bar = Text.assemble(
            (signs.bar * done, "accent"),
            (signs.bar_gap * (width - 5 - done), "faint"),
            f"{percent(review.progress):>5}",
        )
        return Group(Text(), Text("Going over the game…"), bar)

    def _rows(self) -> list[Row[Finding]]:
        findings = self.review.findings if self.review.finished else []
        decisions = [self._row(f) for f in findings if isinstance(f, Mistake)]
        dice = [self._row(f) for f in findings if not isinstance(f, Mistake)]
        return [*decisions, heading_row(), *dice] if decisions and dice else decisions + dice

    def _row(self, finding: Finding) -> Row[Finding]:
        tone = (
            _TONES.get(words.grade(finding.judgement), "") if isinstance(finding, Mistake) else ""
        )
        return Row(finding, lambda width: plain(words.headline(self.review, finding), tone))

    def _about(self, width: int) -> RenderableType:
        finding = self._list.value
        if finding is None:
            return Text("No mistake and no roll to go over." * self.review.finished, "muted")
        return _labelled(self._lines_of(finding))

    def _lines_of(self, finding: Finding) -> list[tuple[str, str]]:
        """Kept, since their odds take a while to work out."""
        key = self.review.seat, finding.place, type(finding)
        if key not in self._details:
            self._details[key] = words.details(self.review, finding)
        return self._details[key]


def _labelled(lines: list[tuple[str, str]]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True)
    for label, text in lines:
        table.add_row(Text(label, _TONES.get(label, "heading")), plain(text))
    return table
