"""Scenarios: prepared positions for tutorials, puzzles, bug reports and tests."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from engine.board.maps import Map
from engine.board.squares import Square, Zone
from engine.board.terrain import Board
from engine.cards import vocabulary as v
from engine.cards.armies import Army
from engine.cards.characters import Advantage, Cards, Character
from engine.errors import suggest
from engine.model.records import Bot, Player, RefereeMode, Setup
from engine.model.state import State
from engine.play.missions import ObjectiveRule
from engine.play.start import StartingArmy, StartingUnit, gnosis_a_turn, open_game, starting_army
from engine.text import listed, slug
from saves import values
from saves.armies import find_advantages, find_character, find_summons
from saves.codec import structure
from saves.errors import Fault, FileError, at, naming
from saves.files import Table
from saves.kinds import check_kind
from saves.lessons import Lesson
from saves.packs import Pack, cards_of

Named = TypeVar("Named", Map, Army)


class _ScenarioUnit(Struct, frozen=True, kw_only=True):
    character: str
    at: Square | None = None
    """Left out: its player deploys it."""
    ap: int | None = None
    life: int | None = None
    hidden: bool = False
    states: dict[str, int] = field(default_factory=dict)
    tokens: dict[str, int] = field(default_factory=dict)
    cards: tuple[str, ...] = ()
    summons: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


class _ScenarioPlayer(Struct, frozen=True, kw_only=True):
    name: str = ""
    team: int | None = None
    bot: Bot | None = None
    army: str = ""
    """Its units and cards come before those that are listed."""
    cards: tuple[str, ...] = ()
    units: tuple[_ScenarioUnit, ...] = ()


class Scenario(Struct, frozen=True, kw_only=True):
    name: str
    about: str = ""
    rules: v.Rules = "basic"
    turns: int = 10
    gnosis: int | None = None
    """Left out: what the armies that it names would have, or else none."""
    first: int | None = None
    referee: RefereeMode | None = None
    """Left out: on only where a person has something that is not automated."""
    dice: tuple[int, ...] = ()
    map: Board
    zones: tuple[Zone, ...] = ()
    players: tuple[_ScenarioPlayer, ...]
    characters: tuple[Character, ...] = ()
    advantages: tuple[Advantage, ...] = ()
    objectives: tuple[ObjectiveRule, ...] = ()
    lesson: Lesson | None = None
    """Only the tutorial uses it."""

    @property
    def opens_with_deployment(self) -> bool:
        return any(p.army or any(unit.at is None for unit in p.units) for p in self.players)


def scenario_from(
    table: Table,
    source: object,
    library: Callable[[], Cards],
    seed: str,
    maps: Callable[[], Mapping[str, Map]] = dict,
    armies: Callable[[], Mapping[str, Army]] = dict,
) -> State:
    """`library`, `maps` and `armies` are called only for what the scenario names and lacks."""
    with naming(source):
        check_kind(table, "a scenario")
        return start_scenario(_with_map_drawn(table, maps), library, seed, armies)


def scenario_warnings(
    table: Table, source: object, library: Callable[[], Cards]
) -> list[FileError]:
    """For the cards that a scenario which has loaded defines itself."""
    from saves.card_warnings import warnings_for

    keys = {key: value for key, value in table.items() if slug(key) in ("characters", "advantages")}
    pack = structure(keys, Pack)
    own: list[Character | Advantage] = [*pack.characters, *pack.advantages]
    cards = pack.cards
    if not warnings_for(own, cards, None):
        return []  # without loading the library
    others = library()
    cards = Cards(others.characters | cards.characters, others.advantages | cards.advantages)
    return warnings_for(own, cards, source, tokens=list(_tokens_given(table)))


def _tokens_given(value: object) -> Iterator[str]:
    """Those that its units start with, which no card need hand out."""
    for key, item in value.items() if isinstance(value, dict) else ():
        if slug(key) == "tokens" and isinstance(item, dict):
            yield from item
        elif slug(key) in ("players", "units"):
            for each in item if isinstance(item, list) else [item]:
                yield from _tokens_given(each)


def _with_map_drawn(table: Table, maps: Callable[[], Mapping[str, Map]]) -> Scenario:
    """A map that is only named gives its rows, and its zones unless the scenario has its own."""
    key = next((key for key in table if slug(key) == "map"), "map")
    name = table.get(key)
    if not isinstance(name, str) or "\n" in name.strip() or not name.strip()[:1].isalnum():
        return structure(table, Scenario)
    battlefield = _named(maps(), name, "map")
    scenario = structure({**table, key: str(battlefield.map)}, Scenario)
    if scenario.zones or not scenario.opens_with_deployment:
        return scenario
    return replace(scenario, zones=battlefield.zones_for(len(scenario.players)))


def _named(known: Mapping[str, Named], name: str, key: str) -> Named:
    """The one with that id, or else with that name."""
    wanted = slug(name)
    found = [item for each, item in known.items() if slug(each) == wanted]
    found += [item for item in known.values() if slug(item.name) == wanted]
    if not found:
        hint = suggest(wanted, known) or (f"; there are {listed(known)}" if known else "")
        raise Fault(f"there is no {key} called {values.described(name)}{hint}", key)
    return found[0]


def start_scenario(
    scenario: Scenario,
    library: Callable[[], Cards],
    seed: str,
    armies: Callable[[], Mapping[str, Army]] = dict,
) -> State:
    named = _named_armies(scenario, armies)
    points = max((army.points for army in named if army), default=0)
    gnosis = gnosis_a_turn(scenario.rules, points) if scenario.gnosis is None else scenario.gnosis
    own = cards_of(scenario.characters, scenario.advantages)
    try:
        forces = _forces(scenario, named, own)
    except Fault:
        others = library()
        cards = Cards(others.characters | own.characters, others.advantages | own.advantages)
        forces = _forces(scenario, named, cards)
    if wrong := [face for face in scenario.dice if not 1 <= face <= 10]:
        raise Fault(f"a die shows 1 to 10, not {wrong[0]}", "dice")
    by_hand = any(_by_hand(f) for p, f in zip(scenario.players, forces, strict=True) if not p.bot)
    setup = Setup(
        name=scenario.name,
        board=scenario.map,
        players=tuple(
            Player(p.name or f"Player {seat}", p.team, p.bot)
            for seat, p in enumerate(scenario.players, 1)
        ),
        rules=scenario.rules,
        turns=scenario.turns,
        points=points,
        gnosis=gnosis,
        zones=scenario.zones,
        first=scenario.first,
        referee=scenario.referee or ("on" if by_hand else "off"),
        reserves=scenario.characters if by_hand or scenario.referee else (),
    )
    return open_game(setup, forces, seed, scenario.dice, objectives=scenario.objectives)


def _by_hand(force: StartingArmy) -> bool:
    cards = [*force.cards, *(card for unit in force.units for card in unit.cards)]
    abilities = [ability for unit in force.units for ability in unit.character.abilities]
    return not all(card.automated for card in cards) or not all(a.automated for a in abilities)


def _place_of(player: _ScenarioPlayer, seat: int) -> str:
    return f'players "{player.name}"' if player.name else f"players {seat}"


def _named_armies(
    scenario: Scenario, armies: Callable[[], Mapping[str, Army]]
) -> list[Army | None]:
    found = []
    for seat, player in enumerate(scenario.players, 1):
        with at(_place_of(player, seat)):
            found.append(_named(armies(), player.army, "army") if player.army else None)
            if not scenario.zones and (player.army or any(not u.at for u in player.units)):
                what = "an army" if player.army else 'a unit with no "at"'
                raise Fault(f"{what} needs somewhere to deploy: give zones, or a map's id")
    return found


def _forces(scenario: Scenario, named: list[Army | None], cards: Cards) -> list[StartingArmy]:
    forces = []
    for seat, (player, army) in enumerate(zip(scenario.players, named, strict=True), 1):
        with at(_place_of(player, seat)):
            ready = starting_army(army) if army else StartingArmy(())
            units = (*ready.units, *(_entrant(unit, cards) for unit in player.units))
            held = (*ready.cards, *find_advantages(cards, player.cards))
            forces.append(StartingArmy(units, held))
    return forces


def _entrant(unit: _ScenarioUnit, cards: Cards) -> StartingUnit:
    with at(f"the unit at {unit.at}" if unit.at else "units"):
        with at("states"):
            states = {values.one_of(name, v.STATES): level for name, level in unit.states.items()}
        return StartingUnit(
            find_character(cards, unit.character, unit.options),
            find_advantages(cards, unit.cards),
            unit.at,
            unit.ap,
            unit.life,
            unit.hidden,
            states,
            {slug(name): count for name, count in unit.tokens.items()},
            summons=find_summons(cards, unit.summons),
        )
