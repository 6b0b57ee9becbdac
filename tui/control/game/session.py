"""One terminal's place at a game: what it is shown, whose secrets it sees, and what it sends."""

import time
from collections.abc import Callable, Sequence

from engine.errors import GameError
from engine.model.commands import ANY_TIME, END, Command
from engine.model.events import Event
from engine.model.state import State
from tui.control.game.log_feed import LogFeed, seconds_to_show
from tui.control.game.selection import Selection
from tui.control.runner import Runner
from tui.keys import Keys
from tui.screens.game.windows import Line, Window
from tui.theme import Look


class GameSession:
    def __init__(self, runner: Runner, seats: tuple[int, ...]) -> None:
        self.runner, self.seats = runner, seats
        self.look, self.keys, self.pace = Look(), Keys(), "normal"
        self.seat = seats[0] if seats else None
        """The seat that decides here, or did last."""
        self.unlocked = False
        """In hot seat: whether that seat has asked to see its secrets."""
        self.feed = LogFeed(runner)
        self.selection = Selection(runner.view(self.viewer), seats)
        self.window: Window | None = None
        self.line: Line | None = None
        self.number, self.asked_at = -1, 0.0
        """The decision that is on the screen, and when it came up."""
        self.remote = False
        self.live = True
        """Whether it follows the game, rather than showing positions that it is given."""
        self.ends_by_itself = True
        self.on_decision: Callable[[int], None] = lambda _: None
        """Called with the seat when the game comes to wait for it after waiting for another."""
        self._hold_until, self._skipping = 0.0, False
        self._asked_before: int | None = None

    @property
    def hot_seat(self) -> bool:
        return len(self.seats) > 1

    @property
    def viewer(self) -> int | None:
        return None if self.hot_seat and not self.unlocked else self.seat

    @property
    def save_error(self) -> str | None:
        """A remote player is never shown the reason, which holds a path."""
        error = self.runner.save_error
        return "the server cannot write it" if error and self.remote else error

    def advance(self) -> float | None:
        """Show all that is due. Returns the seconds until more is, if more is waiting."""
        if not self.live:
            return None
        feed, now = self.feed, time.monotonic()
        undone, events = feed.catch_up(), list[Event]()
        while feed.waiting:
            own = feed.waiting[0].seat in self.seats and feed.waiting[0].by == "person"
            if not (own or self._skipping or now >= self._hold_until) and feed.waiting[0].events:
                break
            entry = feed.step()
            events += entry.events
            if entry.events:
                self._hold_until = now + seconds_to_show(entry, self.pace)
            if entry.seat not in (0, *self.seats):
                self._asked_before = None
        self.show(events, undone)
        if not feed.waiting and self._nothing_left_to_do():
            self.submit(END)
            return self.advance()
        return max(self._hold_until - now, 0.001) if feed.waiting else None

    def skip(self) -> None:
        """Up to this terminal's next decision; a spectator only catches up."""
        self._skipping, self._hold_until = True, 0.0
        self.advance()
        self._skipping &= bool(self.seats)

    def show(self, events: Sequence[Event] = (), undone: bool = False) -> None:
        selection, behind = self.selection, bool(self.feed.waiting)
        question = None if behind else self.runner.view(None).pending
        mine = question is not None and question.seat in self.seats
        if question and mine and question.seat != self.seat:
            self.seat, self.unlocked, self.window, self.line = question.seat, False, None, None
        view = self.runner.view(self.viewer, len(self.feed.shown) if behind else None)
        selection.show(view, events, mine)
        if undone:
            selection.view_before, selection.last_events = view, []
        number = -1 if behind else self.runner.number
        if number != self.number or undone:
            self.number, self.asked_at = number, time.monotonic()
            selection.begin_decision()
            if question and mine:
                self._begin_waiting_for(question.seat)

    def show_position(self, view: State, events: Sequence[Event], news: Sequence[Event]) -> None:
        self.live = False
        self.feed.replace(list(events))
        self.selection.show(view, news, False)
        if not news:
            self.selection.view_before, self.selection.last_events = view, []

    def _begin_waiting_for(self, seat: int) -> None:
        self._skipping = False
        if seat != self._asked_before:
            self._asked_before = seat
            self.on_decision(seat)

    def _nothing_left_to_do(self) -> bool:
        """Never after a move that can be undone, nor where it would betray a useless card."""
        selection, seat = self.selection, self.seat
        if not (self.ends_by_itself and seat and selection.prompt == "action"):
            return False
        if not (selection.view.activation and selection.view.activation.actions):
            return False
        if any(held.seat == seat and held.card is None for held in selection.view.cards):
            return False
        open_to_it = [choice.option.command for choice in selection.choices if not choice.reason]
        return open_to_it == [END] and self.runner.match.why_no_undo(seat) is not None

    def say(self, words: str, style: str = "warning") -> None:
        self.selection.notice = (words[:1].upper() + words[1:], style)

    def submit(self, command: Command) -> bool:
        """False, with the reason on the screen, if it was refused."""
        if self.seat is None or not (self.selection.mine or command.verb in ANY_TIME):
            self.say("It is not your decision." if self.seat else "You are only watching.")
            return False
        return self._attempt(self.runner.submit, self.seat, self.number, command)

    def undo(self) -> bool:
        """In hot seat, for whoever decided last."""
        seats = (e.seat for e in reversed(self.runner.entries()) if e.by == "person")
        seat = next((seat for seat in seats if seat in self.seats), self.seat)
        if seat is None:
            self.say("You are only watching.")
        return seat is not None and self._attempt(self.runner.undo, seat)

    def _attempt(self, change: Callable[..., None], *arguments: object) -> bool:
        try:
            change(*arguments)
        except GameError as refusal:
            self.say(f"{refusal}.")
            return False
        ends, self.ends_by_itself = self.ends_by_itself, False
        self.advance()
        self.ends_by_itself = ends
        return True
