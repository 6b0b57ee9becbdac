"""How much of a game's log this terminal has shown, and how long to dwell on each decision."""

from bisect import bisect_right
from collections import deque

from engine.model.events import Event
from engine.play.match import LogEntry
from tui.control.game.moments import moment_of
from tui.control.runner import Runner

PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}
_SECONDS = {"use": 1.1, "roll": 1.0, "declare": 0.6, "move": 0.6, "activate": 0.4}
_AT_LEAST = 0.2


def seconds_to_show(entry: LogEntry, pace: str) -> float:
    seconds = (_SECONDS.get(event.kind, _AT_LEAST) for event in entry.events)
    moment = moment_of(entry.events)
    return PACES[pace] * (moment.seconds if moment else max(seconds, default=0))


class LogFeed:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.shown = runner.entries()
        self._known = list(runner.match.log)
        """The match's own entries at the last look, to find an undo without going through all."""
        self.waiting: deque[LogEntry] = deque()
        self.events = list(runner.match.opening)
        """The log as it is drawn: with chat and other notes among the game's own events."""
        self._notes: list[Event] = []
        self._places = [0] * len(self.events)
        """For each event, its entry's place in the log, counted from 1."""
        for place, entry in enumerate(self.shown, 1):
            self._add_events(entry, place)

    def catch_up(self) -> bool:
        """Queue what is new. True if something that was shown has been undone."""
        log, same = self.runner.match.log, min(len(self._known), len(self.runner.match.log))
        while same and log[same - 1] is not self._known[same - 1]:
            same -= 1
        self._known[same:] = log[same:]
        undone = same < len(self.shown)
        if undone:
            del self.shown[same:]
            cut = bisect_right(self._places, same)
            notes = [event for event in self.events[cut:] if event in self._notes]
            self.events[cut:], self._places[cut:] = notes, [same] * len(notes)
        self.waiting = deque(self.runner.entries(len(self.shown)))
        return undone

    def step(self) -> LogEntry:
        self.shown.append(entry := self.waiting.popleft())
        self._add_events(entry, len(self.shown))
        return entry

    def note(self, event: Event, after: int | None = None) -> None:
        """Put a line after so many entries of the log, or else at its end."""
        place = len(self.shown) if after is None else min(after, len(self.shown))
        index = bisect_right(self._places, place)
        self.events.insert(index, event)
        self._places.insert(index, place)
        self._notes.append(event)

    def replace(self, events: list[Event]) -> None:
        self.events, self._places = events, [0] * len(events)

    def recap(self, seat: int) -> list[Event]:
        """What has happened from the seat's last decision on, if anybody has decided since.

        Before its first decision, only a blow makes that worth a window.
        """
        since = self.shown[self.runner.match.since_last_decision(seat) :]
        if not any(entry.events and entry.seat != seat for entry in since):
            return []
        events = [event for entry in since for event in entry.events]
        begun = any(entry.seat == seat and entry.by == "person" for entry in since)
        return events if begun or moment_of(events) else []

    def _add_events(self, entry: LogEntry, place: int) -> None:
        self.events += entry.events
        self._places += [place] * len(entry.events)
