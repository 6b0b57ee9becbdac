"""What has been chosen for a new game, and what stands in the way of starting it."""

from random import Random

from msgspec import Struct, field
from msgspec.structs import replace

from engine import limits
from engine.board.generation import MAP_SEEDS, generated_map
from engine.board.maps import Map
from engine.cards.armies import Army
from engine.cards.characters import Cards, Character
from engine.cards.fill import random_army
from engine.cards.vocabulary import Rules
from engine.errors import Refused
from engine.model.records import Bot, Player
from engine.model.state import State
from engine.play.missions import Mission
from engine.play.start import new_game
from engine.text import slug
from saves.quick import new_seed
from tui.control.army_draft import public_faults

_USUAL_TURNS = 10


def fresh_map_seed() -> int:
    return Random(new_seed()).choice(MAP_SEEDS)


class PlannedSeat(Struct):
    """A seat at the table. With no army it gets a random one when the game starts."""

    name: str = ""
    bot: Bot | None = None
    team: int | None = None
    army: Army | None = None
    picked: Army | None = None
    """The last one picked or built, which stepping through the ready ones must not lose."""


class NewGamePlan(Struct):
    chosen_map: Map
    places: list[PlannedSeat] = field(default_factory=list)
    points: int = 150
    rules: Rules = "basic"
    turns: int = _USUAL_TURNS
    deployed: bool = False
    referee: bool | None = None
    """None leaves it to the armies: on if one of them needs it."""
    mission: Mission | None = None
    map_seed: int | None = None
    """With one, the map is generated to suit the seats and the points."""
    _vacated: list[PlannedSeat] = field(default_factory=list)

    @property
    def battlefield(self) -> Map:
        if self.map_seed is None:
            return self.chosen_map
        return generated_map(self.map_seed, len(self.places), self.points)

    def choose_map(self, battlefield: Map | None) -> None:
        """None asks for a generated one."""
        self.chosen_map = battlefield or self.chosen_map
        self.map_seed = None if battlefield else fresh_map_seed()

    def choose_mission(self, mission: Mission | None) -> None:
        self.mission, self.turns = mission, mission.turns if mission else _USUAL_TURNS

    @property
    def people(self) -> list[PlannedSeat]:
        return [place for place in self.places if not place.bot]

    @property
    def needs_referee(self) -> bool:
        return any(place.army and place.army.needs_referee for place in self.places)

    @property
    def has_referee(self) -> bool:
        return self.needs_referee if self.referee is None else self.referee

    def player(self, seat: int) -> Player:
        place = self.places[seat - 1]
        alike = [other for other in self.places if bool(other.bot) == bool(place.bot)]
        usual = ("Computer" if place.bot else "Player") + f" {seat}" * (len(alike) > 1)
        return Player(place.name or usual, place.team if len(self.places) > 2 else None, place.bot)

    def army(self, seat: int) -> Army | None:
        """Under this game's points and rules."""
        army = self.places[seat - 1].army
        return army and replace(army, points=self.points, rules=self.rules)

    def seat_count(self, seats: int) -> None:
        """A seat that is taken away comes back as it was."""
        every = [*self.places, *self._vacated, *(PlannedSeat(bot="normal") for _ in range(seats))]
        self.places, self._vacated = every[:seats], every[seats : limits.MOST_SEATS]

    def refusals(self) -> list[str]:
        """None of them gives away an advantage card."""
        seats, found = range(1, len(self.places) + 1), []
        if len(seats) > (most := self.battlefield.most_seats):
            found.append(f"{self.battlefield.name} has zones for {most} players, not {len(seats)}")
        teams = {self.player(seat).team for seat in seats}
        if len(teams) == 1 and None not in teams:
            found.append("everyone is on the same team")
        players = [self.player(seat) for seat in seats]
        if self.mission and (reason := self.mission.why_not(self.battlefield, players)):
            found.append(reason)
        for seat in seats:
            if army := self.army(seat):
                found += [f"{self.player(seat).name}: {fault}" for fault in public_faults(army)]
        return found

    def start(self, cards: Cards, seed: str, chance: Random) -> State:
        """Raises GameError if the game cannot be played as planned."""
        if refusals := self.refusals():
            raise Refused("; ".join(refusals))
        sides = []
        for seat in range(1, len(self.places) + 1):
            army = self.army(seat) or random_army(cards, self.points, self.rules, chance)
            if not army.units:
                raise Refused(f"{self.points} points do not buy any character")
            sides.append((self.player(seat), army))
        armies = [army for _, army in sides]
        referee = any(a.needs_referee for a in armies) if self.referee is None else self.referee
        return new_game(
            self.battlefield,
            sides,
            seed,
            rules=self.rules,
            turns=self.turns,
            points=self.points,
            referee="on" if referee else "off",
            reserves=reserves(armies, cards) if referee else (),
            deployed=self.deployed,
            mission=self.mission,
        )


def reserves(armies: list[Army], cards: Cards) -> tuple[Character, ...]:
    """The characters that an ability applied by hand names, and so may have to bring in.

    Advantage cards are left out of it: the reserves are public, and would give one away.
    """
    fielded = [character for army in armies for character in army.characters]
    texts = (a.text for character in fielded for a in character.abilities if not a.automated)
    words = f"-{slug(' '.join(texts))}-"
    others = (character for character in cards.characters.values() if character not in fielded)
    return tuple(character for character in others if f"-{slug(character.name)}-" in words)
