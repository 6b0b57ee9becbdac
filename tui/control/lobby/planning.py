"""Planning a queue of activations, by playing them on a scratch copy of the player's own view."""

from engine.errors import GameError, Refused
from engine.game import check
from engine.model.commands import ANY_TIME, END, Command
from engine.model.events import TextEvent
from engine.model.state import State
from engine.model.steps import AskActivate
from engine.play import notation
from engine.play.match import DecidedBy, LogEntry, Match
from engine.play.queued import MOST_QUEUED, Queue, others_idle, tried
from engine.rules.deployment import undeployed
from tui.control.runner import Runner


class Plan(Runner):
    """A runner that is never started or saved. The others stand still, and blows hurt nobody."""

    def __init__(self, seen: State, seat: int, begun_at: int) -> None:
        """`begun_at` is how long the real game's log is."""
        if not seen.in_game(seat) or seen.over:
            raise Refused("you have no more activations")
        if not seen.turn and undeployed(seen, seat):
            raise Refused("deploy your army first")
        if seen.active and seen.active.seat == seat:
            raise Refused(f"finish {seen.active.name}'s activation first")
        if (start := others_idle(seen, seat)).over:
            raise Refused("you have no more activations")
        super().__init__(Match(start, opening=()))
        self.seat, self.begun_at, self.hints_allowed = seat, begun_at, False

    @property
    def queue(self) -> tuple[tuple[str, ...], ...]:
        activations: list[list[str]] = []
        for place, entry in enumerate(self.match.log):
            if isinstance(self.match.position(place).pending, AskActivate):
                activations.append([])
            activations[-1].append(entry.command)
        return tuple(map(tuple, activations))

    def submit(self, seat: int, number: int, command: Command, by: DecidedBy = "person") -> None:
        match, before = self.match, self.match.state
        if command.verb in ANY_TIME:
            raise Refused("that cannot be queued")
        if isinstance(before.pending, AskActivate) and len(self.queue) >= MOST_QUEUED:
            raise Refused(f"the limit is {MOST_QUEUED} queued activations")
        check(before, command, seat)
        after, text = tried(before, seat, command), notation.write(before, command)
        if after.hand:
            raise Refused("an ability that is applied by hand cannot be queued")
        told = [TextEvent("use", f"Planned: {text}")]
        told += [TextEvent("turn", f"Turn {after.turn}")] * (after.turn != before.turn)
        match.log.append(LogEntry(seat, text, "person", (), tuple(told), after))
        match.state = after
        match.number += 1
        self._changed()

    def enter(self, line: str) -> None:
        self.submit(self.seat, self.number, notation.read(self.match.state, line, self.seat))

    def carry_over(self, queue: Queue) -> None:
        """Begin with as much of an earlier queue as is still legal."""
        try:
            for line in (line for commands in queue for line in commands):
                self.enter(line)
        except GameError:
            while self.match.log and not isinstance(self.match.state.pending, AskActivate):
                self.undo(self.seat)

    def end_last_activation(self) -> None:
        if self.match.state.active:
            self.submit(self.seat, self.number, END)
