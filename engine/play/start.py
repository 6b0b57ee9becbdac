"""The first position of a game, from armies or from a scenario's prepared units."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from engine import limits
from engine.board.maps import Map
from engine.board.squares import Square
from engine.cards import vocabulary as v
from engine.cards.armies import Army
from engine.cards.characters import Advantage, Character
from engine.errors import Invalid
from engine.game import run
from engine.model.new_units import named_apart, new_unit
from engine.model.objectives import ObjectiveState
from engine.model.records import (
    CardInPlay,
    Player,
    RefereeMode,
    SeatState,
    Setup,
    StandingOrders,
    Unit,
)
from engine.model.state import State
from engine.model.steps import StartDeployment, StartGame
from engine.play.invariants import check_position, check_setup
from engine.play.missions import Mission, ObjectiveRule
from engine.play.objective_placing import place_objectives
from engine.rules.recovery import starting_ap
from engine.rules.stats import stat


class StartingUnit(Struct, frozen=True):
    """A character entering a game. What is left out is as the rules would have it."""

    character: Character
    cards: tuple[Advantage, ...] = ()
    at: Square | None = None
    ap: int | None = None
    life: int | None = None
    hidden: bool = False
    states: dict[str, int] = field(default_factory=dict)
    tokens: dict[str, int] = field(default_factory=dict)
    arrives_in: int = 0
    """The turn in which a reinforcement arrives."""
    summons: tuple[Character, ...] = ()


class StartingArmy(Struct, frozen=True):
    units: tuple[StartingUnit, ...]
    cards: tuple[Advantage, ...] = ()


def starting_army(army: Army) -> StartingArmy:
    units = (StartingUnit(unit.character, unit.cards, summons=unit.summons) for unit in army.units)
    return StartingArmy(tuple(units), army.cards)


def gnosis_a_turn(rules: v.Rules, points: int) -> int:
    return points // 100 if rules == "full" else 0


def new_game(
    battlefield: Map,
    sides: Sequence[tuple[Player, Army]],
    seed: str,
    *,
    name: str = "",
    rules: v.Rules = "basic",
    turns: int | None = None,
    points: int | None = None,
    first: int | None = None,
    referee: RefereeMode = "off",
    reserves: tuple[Character, ...] = (),
    deployed: bool = False,
    whole_armies: bool = False,
    mission: Mission | None = None,
) -> State:
    """A game that opens with deployment, or on turn 1 if `deployed`. Armies are not checked."""
    points = max(army.points for _, army in sides) if points is None else points
    if turns is None:
        turns = mission.turns if mission else 10
    setup = Setup(
        name=name or (mission or battlefield).name,
        board=battlefield.map,
        players=tuple(player for player, _ in sides),
        rules=rules,
        turns=turns,
        points=points,
        gnosis=gnosis_a_turn(rules, points),
        first=first,
        zones=battlefield.zones_for(len(sides)),
        referee=referee,
        reserves=reserves,
        whole_armies=whole_armies,
    )
    armies = [starting_army(army) for _, army in sides]
    return open_game(setup, armies, seed, auto_deploy=deployed, mission=mission)


def open_game(
    setup: Setup,
    armies: Sequence[StartingArmy],
    seed: str,
    dice: tuple[int, ...] = (),
    *,
    auto_deploy: bool = False,
    mission: Mission | None = None,
    objectives: Sequence[ObjectiveRule] = (),
) -> State:
    """The position at the first prompt. Its `events` are what happened before it."""
    check_setup(setup)
    if mission:
        mission.check_fits(setup)
        setup = replace(setup, mission=mission.title)
        objectives = (*mission.objectives_for(setup.points), *objectives)
        armies = [_with_extras(army, setup, n, mission) for n, army in enumerate(armies, 1)]
    units, cards = _units_and_cards(setup, armies)
    setup = replace(setup, objectives=place_objectives(objectives, setup, units))
    state = State(
        setup=setup,
        units=units,
        cards=cards,
        seats=(SeatState(auto_deploy=auto_deploy),) * len(armies),
        orders=(StandingOrders(),) * len(armies),
        objectives=(ObjectiveState(),) * len(setup.objectives),
        seed=seed,
        fixed_dice=dice,
    )
    starters = [starter for army in armies for starter in _with_summons(army)]
    for unit, starter in zip(units, starters, strict=True):
        _prepare(state, unit, starter)
    _check_room(state)
    state.stack = [StartDeployment() if any(u.awaits_deployment for u in units) else StartGame()]
    check_position(state, at_prompt=False)
    run(state)
    return state


def _with_extras(army: StartingArmy, setup: Setup, seat: int, mission: Mission) -> StartingArmy:
    """With as many of the mission's own units as the seat has labels for."""
    room = max(limits.MOST_UNITS_A_SEAT - len(_with_summons(army)), 0)
    extras = [
        StartingUnit(card, arrives_in=turn) for card, turn in mission.extra_units(setup, seat)
    ]
    return replace(army, units=(*army.units, *extras[:room]))


def _with_summons(army: StartingArmy) -> list[StartingUnit]:
    """In the order of their ids: the summons follow all the others."""
    return [*army.units, *(StartingUnit(card) for unit in army.units for card in unit.summons)]


def _units_and_cards(
    setup: Setup, armies: Sequence[StartingArmy]
) -> tuple[list[Unit], tuple[CardInPlay, ...]]:
    units: list[Unit] = []
    cards: list[CardInPlay] = []
    for seat, army in enumerate(armies, 1):
        if not army.units:
            raise Invalid(f"{setup.player(seat).name} has no units", "units")
        first = len(units)
        for starter in army.units:
            units.append(unit := new_unit(setup, units, seat, starter.character))
            unit.at = starter.at
            if starter.arrives_in:
                unit.waits_for, unit.arrives_in = "turn", starter.arrives_in
            cards += [
                CardInPlay(card, seat, unit.id, card.starts_revealed) for card in starter.cards
            ]
        for summoner, starter in enumerate(army.units, first):
            for summon in starter.summons:
                if summon.summon is None:
                    raise Invalid(f"{summon.name} is not a summon", "summons")
                units.append(unit := new_unit(setup, units, seat, summon))
                unit.waits_for, unit.summoner = "call", summoner
        cards += [CardInPlay(card, seat, None, card.starts_revealed) for card in army.cards]
        if sum(held.seat == seat for held in cards) > (most := limits.MOST_CARDS_A_SEAT):
            raise Invalid(f"{setup.player(seat).name} has over {most} advantage cards", "cards")
    names = Counter(unit.character.name for unit in units)
    for unit in units:
        if names[unit.character.name] > 1:
            unit.name = named_apart(unit.character, unit.label)
    return units, tuple(cards)


def _prepare(state: State, unit: Unit, starter: StartingUnit) -> None:
    if starter.life is not None and starter.life < 1:
        raise Invalid(f"{unit.name} cannot start with {starter.life} life", "life")
    usual_ap = starting_ap(state, unit)
    unit.life = stat(state, unit, "life") if starter.life is None else starter.life
    unit.ap = usual_ap if starter.ap is None else starter.ap
    unit.hidden, unit.tokens = starter.hidden, starter.tokens
    unit.states = {name: starter.states[name] for name in v.STATES if name in starter.states}
    unit.states |= starter.states  # any unknown one, for the check to name


def _check_room(state: State) -> None:
    setup = state.setup
    for seat in setup.seats:
        waiting = [unit for unit in state.units if unit.seat == seat and unit.awaits_deployment]
        if waiting and not setup.zones:
            raise Invalid(f"{waiting[0].name} needs a square to stand on", "at")
        if waiting:
            zone = setup.zones[seat - 1]
            if (room := sum(map(state.is_free, zone.squares()))) < len(waiting):
                raise Invalid(f"zone {zone} has room for {room} units, not {len(waiting)}", "zones")
