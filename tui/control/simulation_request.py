"""What a simulation was asked to play, and the defaults for all that was left out."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from engine.cards.armies import faults
from engine.cards.vocabulary import Rules
from engine.errors import GameError
from engine.model.records import Bot
from saves.library import Library
from saves.packs import read_pack_file
from tui.control.lookup import find_army_or_suggest, find_map, mission_named
from tui.control.mission_game import usual_seats
from tui.control.simulation import BUILT, Series

USUAL_POINTS = 150
SMALL_MAP, STANDARD_MAP, SMALL_GAME = "crossing", "old-road", 200


class SimulationRequest(Struct, frozen=True, kw_only=True):
    """Armies and the map are names or paths. None leaves a choice to the defaults."""

    bots: tuple[Bot, Bot]
    armies: Sequence[str] | None
    points: int | None
    rules: Rules | None
    map: str | None
    turns: int | None
    packs: Sequence[Path]
    mission: str | None = None

    def series(self, library: Library, seed: str, warn: Callable[[str], None]) -> Series:
        """Raises GameError when the games cannot be played as asked."""
        armies = [
            (name, None if name.lower() == BUILT else find_army_or_suggest(name, library))
            for name in self.armies or self._usual_armies(library) or [BUILT, BUILT]
        ]
        given = [army for _, army in armies if army]
        points = self.points or max((army.points for army in given), default=USUAL_POINTS)
        rules: Rules = self.rules or ("full" if any(a.rules == "full" for a in given) else "basic")
        for name, army in armies:
            if army and (broken := faults(replace(army, points=points, rules=rules))):
                raise GameError(f"{name} is not a legal army: {'; '.join(broken)}")
            if army and army.needs_referee:
                warn(
                    f"{name} holds abilities that are not automated; the computer leaves them alone"
                )
        cheapest = min(character.level for character in library.cards.characters.values())
        if len(given) < len(armies) and points < cheapest:
            raise GameError(f"{points} points buy no character; the cheapest costs {cheapest}")
        mission = None if self.mission is None else mission_named(self.mission, library)
        seats = usual_seats(mission) if mission else 2
        usual_map = SMALL_MAP if points <= SMALL_GAME and seats == 2 else STANDARD_MAP
        usual_map = (mission and mission.map) or usual_map
        series = Series(
            bots=self.bots, armies=tuple(armies), cards=library.cards, points=points, rules=rules,
            battlefield=find_map(self.map or usual_map, library), turns=self.turns, seed=seed,
            mission=mission, seats=seats,
        )  # fmt: skip
        series.start(0)  # a mission that does not fit is refused here, and not in a worker
        return series

    def _usual_armies(self, library: Library) -> list[str]:
        """The ready armies of the size; or none with a pack of characters, so that those play."""
        if any(read_pack_file(path).characters for path in self.packs):
            return []
        points = self.points or USUAL_POINTS
        rules: Rules = self.rules or "basic"
        ready = [
            name
            for name, army in sorted(library.armies.items())
            if army.points == points and not faults(replace(army, rules=rules))
        ]
        return ready if len(ready) > 1 else []
