"""What a screen can ask of the app, which decides what opens next.

They go straight to `BaseApp.handle` and not through Textual's message queue, where they would
wait behind keys that were typed ahead for the next screen.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

# The menu is drawn before any of these is imported.
if TYPE_CHECKING:
    from engine.cards.armies import Army
    from engine.play.match import Match
    from tui.control.runner import Runner

PageName = Literal[
    "help", "tutorial", "new-game", "campaigns", "record", "armies", "cards", "saves", "settings"
]


class OpenPage(NamedTuple):
    name: PageName


class SetUpGame(NamedTuple):
    """A new game in which the first player fields this army."""

    army: "Army"


class QuickGame(NamedTuple):
    """With a level it is the simple game; with none, a new battle at the level played last."""

    level: Literal["easy"] | None = None


class ContinueGame(NamedTuple):
    """The game in this save, or else the unfinished one that was played last."""

    path: Path | None = None


class PlayGame(NamedTuple):
    """`seats` are those played at this keyboard; by default, every person's."""

    runner: "Runner"
    seats: tuple[int, ...] | None = None


class SaveGameAs(NamedTuple):
    runner: "Runner"


class ShowResults(NamedTuple):
    match: "Match"
    seats: tuple[int, ...] = ()
    save: Path | None = None


class ShowReplay(NamedTuple):
    save: Path


class ShowReview(NamedTuple):
    """With `may_branch`, its replay can start a new game from any position."""

    match: "Match"
    seats: tuple[int, ...] = ()
    may_branch: bool = False


Request = (
    OpenPage
    | SetUpGame
    | QuickGame
    | ContinueGame
    | PlayGame
    | SaveGameAs
    | ShowResults
    | ShowReplay
    | ShowReview
)
