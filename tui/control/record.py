"""Adding finished games to the player's record."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from engine.errors import GameError
from engine.model.records import Bot
from engine.model.state import State
from tui.control.runner import Runner

if TYPE_CHECKING:
    from engine.campaign.state import Outcome


def result_against_computer(state: State) -> "tuple[Bot, Outcome] | None":
    """With the level of the strongest enemy. None unless the people were all on one side."""
    setup = state.setup
    people = setup.people
    if len(sides := set(map(setup.side, people))) != 1:
        return None
    enemies = {setup.player(seat).bot for seat in setup.seats if setup.side(seat) not in sides}
    level: Bot = [level for level in get_args(Bot) if level in enemies][-1]
    return level, "won" if people[0] in state.winners else "lost" if state.winners else "drawn"


def record_when_over(runner: Runner, folder: Path, warn: Callable[[GameError], object]) -> None:
    """A game that was over already has been counted."""

    def check() -> None:
        state = runner.match.state
        if state.over and (result := result_against_computer(state)):
            from saves.record import change_record  # a game opens sooner without it

            stop()
            mission = state.setup.mission.name if state.setup.mission else ""
            try:
                change_record(folder, lambda record: record.with_game(mission, *result))
            except GameError as error:
                warn(error)

    if not runner.match.state.over:
        stop = runner.watch(check)
