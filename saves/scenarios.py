"""Scenarios: prepared positions for tutorials, puzzles, bug reports and tests."""

from collections.abc import Callable, Iterator, Mapping

from attrs import field, frozen

from engine.board.maps import Map
from engine.board.squares import Square
from engine.board.terrain import Board
from engine.cards import vocabulary as v
from engine.cards.characters import Advantage, Cards, Character
from engine.errors import suggest
from engine.model.records import Bot, Player, RefereeMode, Setup
from engine.model.state import State
from engine.play.missions import ObjectiveRule
from engine.play.start import StartingArmy, StartingUnit, open_game
from engine.text import listed, slug
from saves import values
from saves.armies import find_advantages, find_character, find_summons
from saves.codec import structure
from saves.errors import Fault, FileError, at, naming
from saves.files import Table
from saves.kinds import check_kind
from saves.lessons import Lesson
from saves.packs import Pack, cards_of


@frozen(kw_only=True)
class _ScenarioUnit:
    character: str
    at: Square
    ap: int | None = None
    life: int | None = None
    hidden: bool = False
    states: dict[str, int] = field(factory=dict)
    tokens: dict[str, int] = field(factory=dict)
    cards: tuple[str, ...] = ()
    summons: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


@frozen(kw_only=True)
class _ScenarioPlayer:
    name: str = ""
    team: int | None = None
    bot: Bot | None = None
    cards: tuple[str, ...] = ()
    units: tuple[_ScenarioUnit, ...] = ()


@frozen(kw_only=True)
class Scenario:
    name: str
    about: str = ""
    rules: v.Rules = "basic"
    turns: int = 10
    gnosis: int = 0
    first: int | None = None
    referee: RefereeMode | None = None
    """Left out: on only where a person has something that is not automated."""
    dice: tuple[int, ...] = ()
    map: Board
    players: tuple[_ScenarioPlayer, ...]
    characters: tuple[Character, ...] = ()
    advantages: tuple[Advantage, ...] = ()
    objectives: tuple[ObjectiveRule, ...] = ()
    lesson: Lesson | None = None
    """Only the tutorial uses it."""


def scenario_from(
    table: Table,
    source: object,
    library: Callable[[], Cards],
    seed: str,
    maps: Callable[[], Mapping[str, Map]] = dict,
) -> State:
    """`library` and `maps` are called only for a card or a map that the scenario only names."""
    with naming(source):
        check_kind(table, "a scenario")
        drawn = {k: _drawn(v, maps) if slug(k) == "map" else v for k, v in table.items()}
        return start_scenario(structure(drawn, Scenario), library, seed)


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


def _drawn(value: object, maps: Callable[[], Mapping[str, Map]]) -> object:
    """The rows of the map that a value names; any other value as it is."""
    if not isinstance(value, str) or "\n" in value.strip() or not value.strip()[:1].isalnum():
        return value
    known, wanted = maps(), slug(value)
    found = [m for m in known.values() if slug(m.id) == wanted]
    found += [m for m in known.values() if slug(m.name) == wanted]
    if not found:
        hint = suggest(wanted, known) or (f"; there are {listed(known)}" if known else "")
        raise Fault(f"there is no map called {values.described(value)}{hint}", "map")
    return str(found[0].map)


def start_scenario(scenario: Scenario, library: Callable[[], Cards], seed: str) -> State:
    own = cards_of(scenario.characters, scenario.advantages)
    try:
        forces = _forces(scenario, own)
    except Fault:
        others = library()
        cards = Cards(others.characters | own.characters, others.advantages | own.advantages)
        forces = _forces(scenario, cards)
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
        gnosis=scenario.gnosis,
        first=scenario.first,
        referee=scenario.referee or ("on" if by_hand else "off"),
        reserves=scenario.characters if by_hand or scenario.referee else (),
    )
    return open_game(setup, forces, seed, scenario.dice, objectives=scenario.objectives)


def _by_hand(force: StartingArmy) -> bool:
    cards = [*force.cards, *(card for unit in force.units for card in unit.cards)]
    abilities = [ability for unit in force.units for ability in unit.character.abilities]
    return not all(card.automated for card in cards) or not all(a.automated for a in abilities)


def _forces(scenario: Scenario, cards: Cards) -> list[StartingArmy]:
    forces = []
    for seat, player in enumerate(scenario.players, 1):
        with at(f'players "{player.name}"' if player.name else f"players {seat}"):
            units = tuple(_entrant(unit, cards) for unit in player.units)
            forces.append(StartingArmy(units, find_advantages(cards, player.cards)))
    return forces


def _entrant(unit: _ScenarioUnit, cards: Cards) -> StartingUnit:
    with at(f"the unit at {unit.at}"):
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
