"""One terminal's session of a game: what it is shown, whose secrets it sees, what it sends."""

import time
from collections.abc import Callable, Sequence

from engine.analysis.approaches import Approach
from engine.analysis.lookahead import is_pointless
from engine.analysis.options import is_legal
from engine.analysis.reaction_plans import is_same_attack
from engine.errors import GameError
from engine.model.commands import ANY_TIME, END, PASS, Command
from engine.model.events import Event
from engine.model.state import State
from engine.rules.activation import is_ready
from tui.control.game.log_feed import LogFeed, seconds_to_show
from tui.control.game.moments import moment_of
from tui.control.game.selection import Selection
from tui.control.runner import Runner
from tui.keys import KeyMap


def _unknown_cards(view: State) -> int:
    return sum(held.card is None for held in view.cards)


class GameSession:
    def __init__(self, runner: Runner, seats: tuple[int, ...]) -> None:
        self.runner, self.seats = runner, seats
        self.keys, self.pace = KeyMap(), "normal"
        self.seat = seats[0] if seats else None
        """The seat that decides here, or did last."""
        self.unlocked = False
        """In hot seat: whether that seat has asked to see its secrets."""
        self.feed = LogFeed(runner)
        self.selection = Selection(runner.view(self.viewer), seats)
        self.number, self.asked_at = -1, 0.0
        """The decision that is on the screen, and when it came up."""
        self.was_waiting = False
        """Whether it came up after others' moves that took time to show."""
        self.last_order: Command | None = None
        self.remote = False
        self.live = True
        """Whether it follows the game, rather than showing positions that it is given."""
        self.ends_by_itself = True
        """Whether an activation with nothing left to do is ended without a key."""
        self.on_seat_changed: Callable[[], object] = lambda: None
        """Called in hot seat when another seat must decide, to close what shows secrets."""
        self._hold_until, self._moment_until, self._skipping = 0.0, 0.0, False
        self._has_shown = False

    @property
    def hot_seat(self) -> bool:
        return len(self.seats) > 1

    @property
    def viewer(self) -> int | None:
        """The seat whose secrets are on the screen."""
        return None if self.hot_seat and not self.unlocked else self.seat

    @property
    def save_error(self) -> str | None:
        """Why the last save failed. A remote player gets no detail, which would hold a path."""
        error = self.runner.save_error
        return "the server cannot write it" if error and self.remote else error

    @property
    def can_skip(self) -> bool:
        """Whether moves are being shown, or the computer's are to come."""
        question = self.selection.view.pending
        computer = question and self.runner.setup.player(question.seat).bot
        return self.live and not self.selection.mine and bool(self.feed.waiting or computer)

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
                seconds = seconds_to_show(entry, self.pace)
                self._hold_until = max(now + seconds, self._moment_until)
                if seconds and not self._skipping and (moment := moment_of(entry.events)):
                    self.selection.moment, self._moment_until = moment, self._hold_until
        if undone or now >= self._moment_until or not self.selection.moment:
            self.selection.moment, self._moment_until = None, 0.0
        self.show(events, undone)
        if not feed.waiting and self._nothing_left_to_do():
            self.submit(END)
            return self.advance()
        due = self._moment_until or (self._hold_until if feed.waiting else 0)
        return max(due - now, 0.001) if due else None

    def skip(self) -> None:
        """Show all moves at once until this terminal's next decision, or a spectator's backlog."""
        self._skipping, self._hold_until, self._moment_until = True, 0.0, 0.0
        self.advance()
        self._skipping &= bool(self.seats)

    def show(self, events: Sequence[Event] = (), undone: bool = False) -> None:
        selection, behind = self.selection, bool(self.feed.waiting)
        question = None if behind else self.runner.view(None).pending
        mine = question is not None and question.seat in self.seats
        if question and mine and question.seat != self.seat:
            self.seat, self.unlocked = question.seat, False
            self.on_seat_changed()
        view = self.runner.view(self.viewer, len(self.feed.shown) if behind else None)
        waited = self._has_shown and not selection.mine and self.pace != "instant"
        selection.show(view, events, mine)
        if undone:
            selection.view_before = view
        number = -1 if behind else self.runner.number
        if number != self.number or undone:
            self.number, self.asked_at, self.was_waiting = number, time.monotonic(), waited
            selection.begin_decision()
            self._skipping &= not mine
        self._has_shown = True

    def show_position(self, view: State, events: Sequence[Event], news: Sequence[Event]) -> None:
        self.live = False
        self.feed.replace(list(events))
        self.selection.show(view, news, False)
        self.selection.moment = moment_of(news)
        if not news:
            self.selection.view_before = view

    def show_secrets(self, shown: bool) -> None:
        """In hot seat: show the deciding seat's face-down cards and true odds, or hide them."""
        self.unlocked = shown
        self.show()
        if not shown:
            self.selection.begin_decision()

    def just_activated(self) -> bool:
        """Whether the active unit has done nothing yet, so that another may be picked instead."""
        selection, shown = self.selection, self.feed.shown
        last = next((entry.command for entry in reversed(shown) if entry.seat), "")
        return selection.prompt == "action" and not selection.aim and last.startswith("activate")

    def other_ready_unit(self) -> int | None:
        """The ready friend under the cursor, if it could be activated instead."""
        view = self.selection.view
        unit = view.unit_at(self.selection.cursor)
        own = unit and unit is not view.active and unit.seat == self.seat
        return unit.id if unit and own and is_ready(unit) and self.just_activated() else None

    def _nothing_left_to_do(self) -> bool:
        """False after a move that can be undone, or if ending would give away a face-down card."""
        selection, seat = self.selection, self.seat
        if not (self.ends_by_itself and seat and selection.prompt == "action"):
            return False
        if not (selection.view.activation and selection.view.activation.actions):
            return False
        if any(held.seat == seat and held.card is None for held in selection.view.cards):
            return False
        if self.runner.match.why_no_undo(seat) is None:
            return False
        open_to_it = (c.option for c in selection.choices if not c.reason and c.action != "end")
        pointless = all(is_pointless(selection.view, option) for option in open_to_it)
        return pointless and is_legal(selection.view, END)

    def say(self, words: str, style: str = "warning") -> None:
        self.selection.notice = (words[:1].upper() + words[1:], style)

    def submit(self, command: Command) -> bool:
        """Send a command. Returns False, with the reason on the screen, if it was refused."""
        if self.seat is None or not (self.selection.mine or command.verb in ANY_TIME):
            self.say("It is not your decision." if self.seat else "You are only watching.")
            return False
        return self._attempt(self.runner.submit, self.seat, self.number, command)

    def give(self, order: Approach) -> bool:
        """Send its activation, its move and its command. Returns whether all were taken.

        The rest is dropped if something is asked in between, or if a card that the preview could
        not know of is turned up.
        """
        start = order.activated or self.selection.view
        first = Command("activate", start.active.id) if order.activated and start.active else None
        for command in filter(None, (first, order.move)):
            shown = len(self.feed.shown)
            if not self.submit(command) or len(self.feed.shown) != shown + 1:
                return False
            if self.selection.view.pending != start.pending:
                return False
            if _unknown_cards(self.selection.view) < _unknown_cards(start):
                self.say("A face-down card has been played, so the order stops here.")
                return False
        self.last_order = order.command
        return self.submit(order.command)

    def answer_attack(self, commands: Sequence[Command]) -> None:
        """Send reactions for as long as the attack waits for them, and then decline the rest."""
        for command in (*commands, PASS):
            before, shown = self.selection.view, len(self.feed.shown)
            if not self.submit(command) or len(self.feed.shown) != shown + 1:
                return
            entry = self.feed.shown[-1]
            if entry.dice or not is_same_attack(before, self.selection.view, entry.events):
                return

    def undo(self) -> bool:
        """Take back a decision: in hot seat, that of whoever decided last."""
        seats = (e.seat for e in reversed(self.runner.entries()) if e.by == "person")
        seat = next((seat for seat in seats if seat in self.seats), self.seat)
        if seat is None:
            self.say("You are only watching.")
        if seat is None or not self._attempt(self.runner.undo, seat):
            return False
        if self._nothing_left_to_do():  # the activation is about to end by itself again
            self.say(f"{self.runner.match.why_no_undo(seat)}.")
        return True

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
