"""The `lesson` table of a scenario: its words, its goals, and a script for the opponent."""

from msgspec import Struct

from engine.board.squares import Square, Zone


class LessonGoal(Struct, frozen=True, kw_only=True):
    """One decision in the log, anybody's, for which all that is given holds."""

    did: str = ""
    """The command's first words."""
    says: str = ""
    """Part of a line that it wrote in the log."""
    unit: str = ""
    """Whose `at` and `ap` these are, after the decision."""
    at: Zone | None = None
    ap: int | None = None
    turn: int | None = None


class LessonStep(Struct, frozen=True, kw_only=True):
    """It waits for one of `goal`, `look` and `press`, or else to be read."""

    text: str
    task: str = ""
    marks: tuple[Square, ...] = ()
    goal: LessonGoal | None = None
    answer: tuple[str, ...] = ()
    """Commands that meet the goal."""
    look: str = ""
    """The unit to put the cursor on."""
    press: str = ""
    """The action whose key to press."""


class OpponentScript(Struct, frozen=True, kw_only=True):
    """What one of the opponent's units does in one turn. With no part, it stands still."""

    unit: str
    turn: int = 1
    does: tuple[str, ...] = ()
    reacts: str = "pass"


class Lesson(Struct, frozen=True, kw_only=True):
    steps: tuple[LessonStep, ...]
    ending: str
    opponent: tuple[OpponentScript, ...] = ()
    """In the order that its units are activated."""
