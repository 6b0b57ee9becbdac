"""Going back over a game: checking its log against the rules, and branching from it."""

from typing import Any

from engine.errors import GameError
from engine.game import apply
from engine.model.events import EndedEarly, PlayedOn
from engine.model.records import LATER_BLOW, USING
from engine.model.state import State
from engine.play import notation
from engine.play.early_end import ended_early
from engine.play.match import LogEntry, Match
from saves.positions import Positions, cards_in, changes, flattened

_NEWER_NOTES = (USING, LATER_BLOW, "defended", "throw")


def first_difference(match: Match) -> str | None:
    """Play the log from the start under today's rules; say where it first departs from the save."""
    positions = Positions(cards_in(match.start))

    def differs(played: State, stored: State) -> str | None:
        if played == stored:
            return None
        tables = [flattened(positions.write(each)) for each in (played, stored)]
        mine, theirs = (_without_newer_notes(table) for table in tables)
        if mine == theirs and tables[0] != tables[1]:
            return None
        key = next(iter(changes(mine, theirs)), "the position")
        parts = key.split(".")
        name = f"{stored.units[int(parts[1])].name}'s {parts[2]}" if key[:6] == "units." else key
        saved, replayed = theirs.get(key, "unset"), mine.get(key, "unset")
        return f"{name} is {saved} in the save, and {replayed} when played"

    state = match.start
    for number, entry in enumerate(match.log, 1):
        decision = f"decision {number} (seat {entry.seat}: {entry.command})"
        try:
            state = _played(state, entry, match.state.winners)
        except GameError as refusal:
            return f"{decision} is refused: {refusal}"
        if state.dice != entry.dice:
            return f"{decision} rolls {list(state.dice)}, but the log has {list(entry.dice)}"
        if difference := differs(state, match.position(number)):
            return f"{decision} differs: {difference}"
    difference = differs(state, match.state)
    return difference and f"the position differs: {difference}"


def _without_newer_notes(value: Any, key: str = "") -> Any:
    """Less what the first revision did not note of an action, since no card of it could ask."""
    if isinstance(value, dict):
        return {name: _without_newer_notes(item, name) for name, item in value.items()}
    if isinstance(value, list) and key in ("tags", "last", "names"):
        return [word for word in value if not str(word).startswith(_NEWER_NOTES)]
    return [_without_newer_notes(item) for item in value] if isinstance(value, list) else value


def _played(state: State, entry: LogEntry, winners: tuple[int, ...]) -> State:
    if entry.events and isinstance(ending := entry.events[0], EndedEarly):
        return ended_early(state, ending.how, winners)
    return apply(state, notation.read(state, entry.command, entry.seat), entry.seat)[0]


def branch(match: Match, decisions: int, seed: str) -> Match:
    """A new game from the position after so many decisions, with fresh dice."""
    start = match.position(decisions).copy()
    if start.over:
        raise GameError("the game is over at that point; step back first")
    start.seed, start.fixed_dice = seed, ()
    start.emit(PlayedOn(start.turn))
    return Match(start)
