"""A game's log as places to stop at, and what may be shown there. It never runs the rules."""

from bisect import bisect_left, bisect_right
from typing import Literal

from engine.model.events import Event
from engine.model.state import State
from engine.model.view import all_cards_view, view
from engine.play.match import Match

StepSize = Literal["decision", "activation", "turn", "game"]


class ReplayPosition:
    """A place is a number of entries of the log."""

    def __init__(self, match: Match) -> None:
        self.match, setup = match, match.state.setup
        people = setup.people
        self.viewer = people[0] if len(people) == 1 else None
        """Whose secrets are shown while the game is unfinished."""
        # Secret settings are no stops, so not even their number shows.
        log = enumerate(match.public_log(), 1)
        public = [(place, entry) for place, entry in log if not entry.aside]
        places = [0, *(place for place, _ in public)]
        kinds = [{event.kind for event in entry.events} for _, entry in public]
        ends = {0, places[-1]}
        turns = {place for place, kind in zip(places[1:], kinds, strict=True) if "turn" in kind}
        pauses = {place for place, kind in zip(places, kinds, strict=False) if "activate" in kind}
        self.stops: dict[StepSize, list[int]] = {
            "decision": places,
            "activation": sorted(ends | pauses),
            "turn": sorted(ends | turns),
            "game": sorted(ends),
        }

    @property
    def end(self) -> int:
        return self.stops["game"][-1]

    @property
    def keeps_secrets(self) -> bool:
        """Whether playing on from a copy could show the viewer what the game still hides."""
        state, seen = self.match.state, self.view(len(self.match.log))
        return (seen.cards, seen.orders) != (state.cards, state.orders)

    def after(self, place: int, grain: StepSize) -> int:
        stops = self.stops[grain]
        return stops[min(bisect_right(stops, place), len(stops) - 1)]

    def before(self, place: int, grain: StepSize) -> int:
        stops = self.stops[grain]
        return stops[max(bisect_left(stops, place) - 1, 0)]

    def decisions(self, place: int) -> int:
        return bisect_left(self.stops["decision"], place)

    def view(self, place: int) -> State:
        """A finished game shows every card. Raises GameError for a damaged line."""
        state = self.match.position(place)
        return all_cards_view(state) if self.match.state.over else view(state, self.viewer)

    def events(self, first: int, last: int) -> list[Event]:
        """What happened between two places."""
        return [event for entry in self.match.public_log(first, last) for event in entry.events]
