"""The replay: the game screen as a spectator sees it, moved through the log by hand."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual.timer import Timer

from engine.errors import GameError
from engine.play.match import Match
from saves.errors import FileError
from saves.quick import new_seed
from saves.replays import branch
from tui.control.game.log_feed import seconds_to_show
from tui.control.replay_position import ReplayPosition, StepSize
from tui.control.runner import Runner
from tui.render.game import bars
from tui.render.game.painter import ExtraKey, Extras, Painter
from tui.render.picture import Picture
from tui.screens.game import pages
from tui.screens.game.screen import GameScreen

QUICKEST = 0.1
"""Seconds that autoplay stays on a decision, even at the instant pace."""
_MOVES: tuple[tuple[StepSize, str, str, str], ...] = (
    ("decision", "left", "right", "Step"),
    ("activation", "up", "down", "Unit"),
    ("turn", "jump-up", "jump-down", "Turn"),
    ("game", "jump-left", "jump-right", ""),
)
_ARROWS = {"Left": "◂", "Right": "▸", "Up": "▴", "Down": "▾"}
_PAUSE = "Stop autoplay"
_FRESH = "A new game starts from this position, with fresh dice and a save of its own."
_GIVES_AWAY = "This game is unfinished, and the new one may give its face-down cards away."


class _ReplayPainter(Painter):
    def draw_bar(self, width: int, extras: Extras) -> Picture:
        """Each pair of keys shares a label, so that all of them fit in 80 columns."""
        if self.session.line:
            return super().draw_bar(width, extras)
        look, keys = self.session.look, self.session.keys
        picture, x = Picture(width, 1, look.style("text on panel")), 0

        def own(action: str, label: str) -> bars.BarButton:
            name = keys.shown(action)
            name = name if look.ascii else _ARROWS.get(name, name)
            return bars.button(look, name, label, ExtraKey(keys.key(action)))

        playing = (keys.key("skip"), _PAUSE) in extras.keys
        groups = [[own(back, ""), own(on, label)] for _, back, on, label in _MOVES]
        groups[3:3] = [[own("skip", "Stop" if playing else "Auto")], [own("confirm", "Play on")]]
        groups[5:5] = [[bars.button(look, keys.shown("leave"), "Leave", "leave")]]
        for action, label in (("next", "Next card"), ("roster", "Units"), ("log", "Log")):
            groups.append([bars.button(look, keys.shown(action), label, action)])
        for group in groups:
            if x + bars.span(group, 1) <= width:
                bars.write_buttons(picture, x, group, 1)
                x += bars.span(group, 1) + 2
        return picture


class ReplayScreen(GameScreen):
    starts_runner = shows_recap = False

    def __init__(self, match: Match) -> None:
        super().__init__(Runner(match), ())
        self.replay, self.place = ReplayPosition(match), 0
        self.painter = _ReplayPainter(self.controls)
        self._autoplay: Timer | None = None
        self._show(0, 0)

    def status_text(self) -> str:
        return (
            f"Replay {self.replay.decisions(self.place)}/{self.replay.decisions(self.replay.end)}"
        )

    def extra_keys(self) -> dict[str, tuple[str, Callable[[], object]]]:
        key = self.session.keys.key
        found: dict[str, tuple[str, Callable[[], object]]] = {}
        for size, back, forward, _ in _MOVES:
            words = ("To the start", "To the end") if size == "game" else None
            words = words or (f"Back one {size}", f"Forward one {size}")
            found[key(back)] = (words[0], partial(self._step, self.replay.before, size))
            found[key(forward)] = (words[1], partial(self._step, self.replay.after, size))
        found[key("skip")] = (_PAUSE if self._autoplay else "Autoplay", self._toggle_autoplay)
        found[key("confirm")] = ("Play on from here", self.offer_branch)
        return found

    def on_screen_suspend(self) -> None:
        self._pause()

    def _step(self, find: Callable[[int, StepSize], int], size: StepSize) -> None:
        self._pause()
        place = find(self.place, size)
        if place == self.place:
            self.say("This is the start." if find == self.replay.before else self._last_words())
        else:
            whole = size in ("decision", "activation")
            self._show(self.replay.before(place, size) if whole else place, place)

    def _last_words(self) -> str:
        return "This is the end." if self.replay.match.state.over else "The game has got this far."

    def _show(self, since: int, place: int) -> bool:
        """With the marks of what happened `since`. A damaged place can still be stepped past."""
        replay, self.place = self.replay, place
        log = [*replay.match.opening, *replay.events(0, place)]
        with suppress(GameError):
            self.session.show_position(replay.view(since), log, ())
        try:
            self.session.show_position(replay.view(place), log, replay.events(since, place))
        except GameError as error:
            self.session.show_position(self.view, log, ())
            cause = error.cause if isinstance(error, FileError) else error
            self.session.say(f"The board cannot be shown for this decision ({cause}).", "bad")
            return False
        units = filter(None, (self.session.selection.focus, *self.view.units))
        if since == place and (at := next((unit.at for unit in units if unit.at), None)):
            self.session.selection.move_to(at)  # after a jump, the last fight may be far away
        return True

    def _toggle_autoplay(self) -> None:
        if self._autoplay:
            return self._pause()
        if self.place == self.replay.end:
            self._show(0, 0)
        self._autoplay = self.set_timer(QUICKEST, self._play_next)
        return None

    def _play_next(self) -> None:
        since, place = self.place, self.replay.after(self.place, "decision")
        self._autoplay = None
        if not self.session.window and self._show(since, place) and place < self.replay.end:
            seconds = seconds_to_show(self.replay.match.log[place - 1], self.session.pace)
            self._autoplay = self.set_timer(max(seconds, QUICKEST), self._play_next)
        self.redraw()

    def _pause(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
        self._autoplay = None

    def offer_branch(self) -> None:
        self._pause()
        secrets = self.replay.keeps_secrets
        if self.view.over:
            self.say("The game is over here. Step back to play on.")
        elif secrets and self.anima.profile.remote:
            self.say("Finish this game first: a copy of it would give its secrets away.")
        else:
            words = f"{_FRESH} {_GIVES_AWAY * secrets}"
            self.session.window = pages.question_window(
                self.session, "Play on from here?", words, "Play on", self._branch, secrets
            )

    def _branch(self) -> None:
        try:
            self.anima.begin(branch(self.replay.match, self.place, new_seed()))
        except GameError as error:
            self.session.say(f"{self.anima.profile.told(error)}.", "bad")
