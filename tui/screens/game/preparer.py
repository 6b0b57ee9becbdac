"""Works out the previews and cards of the cursor's likely next squares, between keys."""

import time
from collections.abc import Callable
from copy import copy

from textual.timer import Timer
from textual.widget import Widget

from tui.control.game.controls import Controls
from tui.render.game.painter import Painter
from tui.render.picture import Picture
from tui.terminal.app import TerminalApp

SECONDS_IDLE = 0.004
"""The wait before each square, in which a key that has arrived is taken first."""
SECONDS_TOO_SLOW = 0.1
"""A square that took this long held up any other key, so no more are prepared in that game."""
_LIKELY = {
    "left": ("left", "up", "down"), "right": ("right", "up", "down"),
    "up": ("up", "left", "right"), "down": ("down", "left", "right"),
    "next": ("next",), "previous": ("previous",),
}  # fmt: skip


class Preparer:
    """It paints a copy of the screen, which fills the cache that the two selections share."""

    def __init__(
        self, screen: Widget, painter: Painter, paint: Callable[[Painter], Picture]
    ) -> None:
        self._screen, self._painter, self._paint = screen, painter, paint
        self._timer: Timer | None = None
        self._too_slow = False
        self._last_action = ""

    def after(self, action: str) -> None:
        """Start on the squares that may follow an action, in place of any that were waiting."""
        self._last_action = action
        self._wait_for(_LIKELY.get(action, ()))

    def _wait_for(self, actions: tuple[str, ...]) -> None:
        if self._timer:
            self._timer.stop()
        if actions and not self._too_slow:
            self._timer = self._screen.set_timer(SECONDS_IDLE, lambda: self._prepare(*actions))

    def _prepare(self, action: str, *later: str) -> None:
        session, started = copy(self._painter.session), time.thread_time()
        selection = session.selection = copy(session.selection)
        if selection.prompt not in ("action", "activate") or selection.aim or selection.threat:
            return
        Controls(session, {}, dict).act(action)
        painter, app = Painter(session), self._screen.app
        painter.viewport = copy(self._painter.viewport)
        if action == self._last_action and isinstance(app, TerminalApp):
            app.expect_rows(self._paint(painter).rows)
        else:
            selection.cached(("prepared", selection.cursor), lambda: bool(self._paint(painter)))
        self._too_slow = time.thread_time() - started > SECONDS_TOO_SLOW
        self._wait_for(later)
