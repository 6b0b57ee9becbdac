"""The replay: the game screen as a spectator sees it, moved through the log by hand."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual.timer import Timer

from engine.errors import GameError
from engine.model.commands import Command
from engine.play.match import Match
from saves.errors import FileError
from saves.quick import new_seed
from saves.replays import branch
from tui.control import requests
from tui.control.game.controls import ExtraAction
from tui.control.game.log_feed import seconds_to_show
from tui.control.replay_position import ReplayPosition, StepSize
from tui.control.runner import Runner
from tui.render.game import bars
from tui.render.game.painter import Extras
from tui.render.picture import Picture
from tui.screens.game.screen import GameScreen

QUICKEST = 0.1
"""Seconds that autoplay stays on a decision, even at the instant pace."""
_MOVES: tuple[tuple[StepSize, str, str, str], ...] = (
    ("decision", "left", "right", "Step"),
    ("activation", "up", "down", "Unit"),
    ("turn", "jump-up", "jump-down", "Turn"),
    ("game", "jump-left", "jump-right", ""),
)
_LAST_BUTTONS = (("next", "Next card"), ("roster", "Units"), ("log", "Log"))
_ARROWS = {"Left": "◂", "Right": "▸", "Up": "▴", "Down": "▾"}
_FRESH = "A new game starts from this position, with fresh dice and a save of its own."
_GIVES_AWAY = "This game is unfinished, and the new one may give its face-down cards away."


class ReplayScreen(GameScreen):
    starts_runner = shows_recap = False

    def __init__(self, match: Match, *, may_branch: bool = True) -> None:
        super().__init__(Runner(match), ())
        self._may_branch = may_branch
        self.replay, self.place = ReplayPosition(match), 0
        self._autoplay: Timer | None = None
        self._show(0, 0)

    def open_at(self, place: int, note: str = "", command: Command | None = None) -> None:
        """Go to a place in the log, with the cursor where the command is aimed."""
        if not self._show(place, place):
            return
        unit = self.view.units[command.target] if command and command.target is not None else None
        if at := (command and command.square) or (unit and unit.at):
            self.session.selection.move_to(at)
        self.session.say(note, "accent")

    def extras(self, width: int) -> Extras:
        shown, total = map(self.replay.decisions, (self.place, self.replay.end))
        return Extras(f"Replay {shown}/{total}", bar=self._bar(width))

    def _bar(self, width: int) -> Picture:
        """Each pair of keys shares a label, so that all of them fit in 80 columns."""
        look, keys = self.app.look, self.session.keys
        picture, x = Picture(width, 1, look.style("text on panel")), 0

        def button(action: str, label: str) -> bars.BarButton:
            key = keys.shown(action)
            return bars.button(look, key if look.ascii else _ARROWS.get(key, key), label, action)

        *steps, ends = [[button(back, ""), button(on, label)] for _, back, on, label in _MOVES]
        playing = [("skip", "Stop" if self._autoplay else "Auto")]
        playing += [("confirm", "Play on")] * self._may_branch
        first = [[button(*each)] for each in (*playing, ("leave", "Leave"))]
        for group in (*steps, *first, ends, *([button(*each)] for each in _LAST_BUTTONS)):
            if x + bars.span(group, 1) <= width:
                bars.write_buttons(picture, x, group, 1)
                x += bars.span(group, 1) + 2
        return picture

    def extra_actions(self) -> dict[str, ExtraAction]:
        found = {}
        for size, back, forward, _ in _MOVES:
            words = ("To the start", "To the end") if size == "game" else None
            words = words or (f"Back one {size}", f"Forward one {size}")
            found[back] = ExtraAction(words[0], partial(self._step, self.replay.before, size))
            found[forward] = ExtraAction(words[1], partial(self._step, self.replay.after, size))
        autoplay = "Stop autoplay" if self._autoplay else "Autoplay"
        found["skip"] = ExtraAction(autoplay, self._toggle_autoplay)
        found["confirm"] = ExtraAction("Play on from here", self.offer_branch)
        return found

    def on_screen_suspend(self) -> None:
        self._pause()

    def _step(self, find: Callable[[int, StepSize], int], size: StepSize) -> None:
        self._pause()
        place = find(self.place, size)
        if place == self.place:
            self.say(
                "This is the start." if find == self.replay.before else self._words_at_the_end()
            )
        else:
            whole = size in ("decision", "activation")
            self._show(self.replay.before(place, size) if whole else place, place)

    def _words_at_the_end(self) -> str:
        return "This is the end." if self.replay.match.state.over else "The game has got this far."

    def _show(self, since: int, place: int) -> bool:
        """Show a place in the log, marking what happened `since`. False if it is damaged."""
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
        if self._show(since, place) and place < self.replay.end:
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
        elif not self._may_branch:
            self.say("This game cannot be copied to play on.")
        elif secrets and self.app.profile.remote:
            self.say("Finish this game first: a copy of it would give its secrets away.")
        else:
            words = f"{_FRESH} {_GIVES_AWAY * secrets}"
            self.confirm("Play on from here?", words, "Play on", self._branch)

    def _branch(self) -> None:
        try:
            runner = self.app.profile.begin(branch(self.replay.match, self.place, new_seed()))
            self.app.handle(requests.PlayGame(runner))
        except GameError as error:
            self.session.say(f"{self.app.profile.told(error)}.", "bad")
