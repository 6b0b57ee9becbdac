"""A game being played: numbered decisions, the log, undo, and standing orders."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from engine import limits
from engine.errors import Refused
from engine.game import apply
from engine.model.commands import ASIDES, Command
from engine.model.events import DecidedFor, EarlyEnding, Event
from engine.model.state import State
from engine.model.view import view
from engine.play import notation
from engine.play.early_end import STOP, ended_early
from engine.play.standing_orders import AskAbout, standing_answer

DecidedBy = Literal["person", "computer", "order", "queue", "server"]
_REVEALS = ("card", "revealed")


class LogEntry(NamedTuple):
    """One decision in the log."""

    seat: int
    command: str
    by: DecidedBy
    dice: tuple[int, ...]
    events: tuple[Event, ...]
    after: State | None = None
    """The whole position, secrets and all; None for an entry read from a save."""

    @property
    def aside(self) -> bool:
        """Whether it is a secret setting, such as a standing order."""
        return self.command.startswith(ASIDES)


_BLANK = LogEntry(0, "order", "person", (), ())


class Match:
    def __init__(
        self,
        start: State,
        *,
        opening: tuple[Event, ...] | None = None,
        state: State | None = None,
        log: list[LogEntry] | None = None,
        stored_position: Callable[[int], State] | None = None,
    ) -> None:
        """All but `start` are for a resumed game."""
        self.start, self.state, self.log = start, state or start, log or []
        self.opening = tuple(start.events) if opening is None else opening
        """What happened before the first decision."""
        self._asides = sum(entry.aside for entry in self.log)
        self.number = self.decisions
        """The pending decision's. It never goes back, so an answer to an older one is refused."""
        self.ask_about: dict[int, AskAbout] = {}
        """The blows that a seat is asked about, whatever its standing orders say."""
        self._stored_position = stored_position

    @property
    def decisions(self) -> int:
        """How many the log holds, secret settings left out."""
        return len(self.log) - self._asides

    def view(self, seat: int | None = None) -> State:
        return view(self.state, seat)

    def position(self, decisions: int) -> State:
        """The whole position after so many entries of the log. It never runs the rules."""
        if decisions == len(self.log):
            return self.state
        found = self.log[decisions - 1].after if decisions else self.start
        if found is None:
            assert self._stored_position
            return self._stored_position(decisions)
        return found

    def public_log(self, first: int = 0, last: int | None = None) -> list[LogEntry]:
        """Part of the log as anyone may read it, without the positions.

        A secret setting is left blank, so that every entry keeps its place.
        """
        return [_BLANK if e.aside else e._replace(after=None) for e in self.log[first:last]]

    def since_last_decision(self, seat: int) -> int:
        """The place in the log of the seat's own last decision, or 0."""
        own = (n for n in range(len(self.log), 0, -1) if self._is_own(n - 1, seat))
        return next(own, 1) - 1

    def _is_own(self, place: int, seat: int) -> bool:
        entry = self.log[place]
        return entry.seat == seat and entry.by == "person" and not entry.aside

    def submit(
        self, seat: int, number: int, command: Command, by: DecidedBy = "person"
    ) -> list[LogEntry]:
        """Play a command. Returns the entries added: its own, then those of any standing orders."""
        if number != self.number and command.verb not in (*ASIDES, "concede"):
            raise Refused("the game has moved on since that was chosen")
        if len(self.log) >= limits.MOST_DECISIONS and command.verb != "concede":
            raise Refused(f"the limit is {limits.MOST_DECISIONS:,} decisions a game")
        first = len(self.log)
        self._record(seat, command, by)
        while (question := self.state.pending) and any(self.state.orders[question.seat - 1]):
            answer = standing_answer(
                self.view(question.seat), ask_about=self.ask_about.get(question.seat, "none")
            )
            if answer is None:
                break
            self._record(question.seat, answer, "order")
        return self.log[first:]

    def _record(self, seat: int, command: Command, by: DecidedBy) -> None:
        after, events = apply(self.state, command, seat)
        text = notation.write(self.state, command)
        if by != "person" and self._needs_saying(seat, command, by):
            after.emit(DecidedFor(seat, by, command.target if by == "queue" else None))
            events.insert(0, events.pop())
        self.log.append(LogEntry(seat, text, by, after.dice, tuple(events), after))
        self.state = after
        self.number += command.verb not in ASIDES
        self._asides += self.log[-1].aside

    def _needs_saying(self, seat: int, command: Command, by: DecidedBy) -> bool:
        """Whether the log says that this was decided for a person. An activation is said once."""
        if self.state.setup.player(seat).bot or command.verb in ASIDES:
            return False
        return by != "queue" or command.verb == "activate"

    def end_early(self, how: EarlyEnding, winners: tuple[int, ...] = ()) -> None:
        after = ended_early(self.state, how, winners)
        self.log.append(LogEntry(1, STOP, "server", (), tuple(after.events), after))
        self.state = after
        self.number += 1

    def why_no_undo(self, seat: int) -> str | None:
        try:
            self._undo_point(seat)
        except Refused as refusal:
            return str(refusal)
        return None

    def undo(self, seat: int) -> None:
        """Take back the seat's last decision, and the automatic ones since."""
        place = self._undo_point(seat)
        asides = [entry for entry in self.log[place:] if entry.aside]
        self.state = self.position(place)
        del self.log[place:]
        self._asides -= len(asides)
        self.number += 1
        for entry in asides:
            with suppress(Refused):  # an order for a unit that is no longer brought in
                command = notation.read(self.state, entry.command, entry.seat)
                self._record(entry.seat, command, entry.by)

    def _undo_point(self, seat: int) -> int:
        if self.state.over:
            raise Refused("the game is over")
        for place in reversed(range(len(self.log))):
            entry = self.log[place]
            if entry.aside:
                continue
            if entry.by == "server":
                raise Refused("cannot undo past a claimed win")
            if entry.dice:
                raise Refused("cannot undo past a die roll")
            if any(event.kind in _REVEALS for event in entry.events):
                raise Refused("cannot undo past a reveal")
            if entry.seat != seat and not self.state.setup.player(entry.seat).bot:
                raise Refused("cannot undo another player's decision")
            if self._is_own(place, seat):
                return place
        raise Refused("there is nothing to undo")
