"""What is true of every position that the rules can reach. Files are held to it when loaded."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine import limits
from engine.board.maps import check_zones
from engine.board.squares import Square
from engine.board.terrain import TERRAIN
from engine.cards.vocabulary import STATES
from engine.errors import Invalid, require, suggest
from engine.game import still_open
from engine.model.arrival_steps import AskRedeploy
from engine.model.dice import FACES
from engine.model.proposals import ResolveRollOff, Roll
from engine.model.records import AbilityUse, Attack, Setup, Unit
from engine.model.state import State
from engine.model.steps import (
    AskApproval,
    AskDeploy,
    AskReferee,
    AskUpkeep,
    EndTurn,
    Initiative,
    NextActivation,
    NextDeployment,
    StartDeployment,
    StartGame,
    Step,
)
from engine.play.objective_checks import check_objectives
from engine.play.stack_checks import check_steps
from engine.rules.referee import undo_unapproved_steps
from engine.rules.stats import stat
from engine.rules.victory import is_decided, victory_waits

_KEEPS_THE_GAME_GOING = (StartDeployment, NextDeployment, StartGame, NextActivation, EndTurn)


def check_setup(setup: Setup) -> None:
    seats, most = len(setup.players), limits.MOST_SEATS
    require(2 <= seats <= most, f"a game has 2 to {most} players, not {seats}", "players")
    require(len(set(map(setup.side, setup.seats))) > 1, "all players are on one team", "team")
    most = limits.MOST_TURNS
    require(1 <= setup.turns <= most, f"a game has 1 to {most} turns, not {setup.turns}", "turns")
    require(setup.gnosis >= 0, f"cannot be {setup.gnosis}", "gnosis")
    require(setup.first in (None, *setup.seats), f"there is no seat {setup.first}", "first")
    if setup.zones:
        require(len(setup.zones) == seats, f"{seats} players need {seats} zones", "zones")
        check_zones(setup.board, setup.zones)


def check_position(state: State, *, at_prompt: bool = True) -> None:
    """Raise Invalid, naming the key, for a position that no game could reach."""
    setup = state.setup
    check_setup(setup)
    seats = len(setup.players)
    require(len(state.seats) == seats == len(state.orders), "one is needed a player", "seats")
    require(0 <= state.turn <= setup.turns, f"turn {state.turn} of {setup.turns}", "turn")
    require(all(face in FACES for face in state.fixed_dice), "a die shows 1 to 10", "dice")
    require(state.rolled >= 0, f"cannot be {state.rolled}", "rolled")
    require(all(seat.gnosis >= 0 for seat in state.seats), "cannot be negative", "gnosis")
    require(all(len(row) == seats for row in state.scores), "one is needed a player", "scores")
    _check_sizes(state)
    _check_references(state)
    _check_units(state)
    check_objectives(state)
    if state.hand and not state.over:
        _check_hand(state)
    if state.over:
        require(not state.stack, "the game is over, yet it waits for something", "stack")
    else:
        _check_stack(state, at_prompt)


def _check_sizes(state: State) -> None:
    for key, items, most in (
        ("units", state.units, limits.MOST_UNITS_A_SEAT),
        ("cards", state.cards, limits.MOST_CARDS_A_SEAT),
    ):
        held = max(Counter(item.seat for item in items).values(), default=0)
        require(held <= most, f"a player has {held}; the limit is {most}", key)
    most = limits.MOST_LASTING
    require(len(state.lasting) <= most, f"{len(state.lasting)}; the limit is {most}", "lasting")


def _check_hand(state: State) -> None:
    """The position that rejecting a referee's steps would go back to."""
    assert state.hand
    kept = [(unit.id, unit.label, unit.seat) for unit in state.hand.units]
    now = [(unit.id, unit.label, unit.seat) for unit in state.units]
    require(kept == now[: len(kept)], "its units are not the position's", "hand")
    undo_unapproved_steps(before := state.copy())
    asked = [n for n, step in enumerate(state.stack) if isinstance(step, AskReferee | AskApproval)]
    require(asked, "no ability is being applied by hand", "hand")
    del before.stack[asked[0] + 1 :]
    try:
        _check_references(before)
        _check_units(before)
        check_objectives(before)
        check_steps(before)
    except Invalid as fault:
        raise Invalid(f"{fault.key}: {fault}", "hand") from None


def _check_references(state: State) -> None:
    """Every number that stands for a seat, a unit or a card does stand for one."""
    seats, units = state.setup.seats, range(len(state.units))
    require([unit.id for unit in state.units] == list(units), "ids count from 0", "units")
    named = [*state.initiative, *state.winners, *(x.seat for x in state.units)]
    for seat in named + [held.seat for held in state.cards]:
        require(seat in seats, f"there is no seat {seat}", "seat")
    records: list[object] = [*state.stack, *state.attacks, *state.lasting, *state.cards]
    records += (state.activation, *state.markers)
    for key, value in _fields_of(records):
        if key == "source" and isinstance(value, str):  # of a loss: its kind, and no unit
            continue
        if key in ("unit", "other", "by", "user", "attacker", "target", "holder", "source"):
            require(value in units, f"there is no unit {value}", key)
        elif key == "card" and isinstance(value, int):
            require(value in range(len(state.cards)), f"there is no card {value}", key)
        elif key in ("units", "struck") and isinstance(value, tuple):
            require(all(number in units for number in value), "there is no such unit", key)
        elif key == "seat":
            require(value in seats, f"there is no seat {value}", key)
        elif isinstance(value, Square):
            require(value in state.board, f"{value} is off the board", key)


def _fields_of(records: Sequence[object]) -> Iterator[tuple[str, object]]:
    for record in records:
        names = record.__struct_fields__ if isinstance(record, Step) else ()
        for name in names or getattr(record, "_fields", []):
            value = getattr(record, name)
            if isinstance(value, AbilityUse | Attack | Step):
                yield from _fields_of([value])
            elif value is not None:
                yield name, value


def _check_units(state: State) -> None:
    seen: dict[object, Unit] = {}
    for unit in state.units:
        require(seen.setdefault(unit.label, unit) is unit, f"two are {unit.label}", "label")
        require(unit.side == state.setup.side(unit.seat), f"{unit.name}'s is wrong", "side")
        if unit.at:
            _check_square(state, unit, seen.setdefault(unit.at, unit))
        elif unit.awaits_deployment:
            deploying = state.turn == 0 and bool(state.setup.zones)
            require(deploying, f"{unit.name} has life but no square", "at")
        if unit.summoner is not None:
            require(unit.character.summon, f"{unit.name} is not a summon", "summoner")
            own = [other.id for other in state.units if other.seat == unit.seat]
            require(unit.summoner in own, f"{unit.name}'s is not in its army", "summoner")
        if unit.waits_for != "deployment":
            require(unit.place == "waiting", f"{unit.name} is not waiting", "waits_for")
    for unit in state.units:
        for key, value, name in (("life", unit.life, "life"), ("ap", unit.ap, "max-ap")):
            most = stat(state, unit, name)
            in_bounds = 0 <= value <= most or (value >= 0 and not unit.life)
            require(in_bounds, f"{unit.name} has {value} {key}; it can have 0 to {most}", key)
        for name, level in unit.states.items():
            if name not in STATES:
                raise Invalid(f'"{name}" is not a state{suggest(name, STATES)}', "states")
            require(level > 0, f"{unit.name}'s {name} has level {level}", "states")
        require(min(unit.tokens.values(), default=0) >= 0, "cannot be negative", "tokens")
        require(unit.poison_due >= 0, "cannot be negative", "poison_due")


def _check_square(state: State, unit: Unit, first_there: Unit) -> None:
    at, board = unit.square, state.board
    require(at in board, f"{unit.name} at {at} is off the {board.width}x{board.height} map", "at")
    require(board.passable(at), f"{unit.name} at {at} stands in {TERRAIN[board[at]]}", "at")
    require(first_there is unit, f"{first_there.name} and {unit.name} are both at {at}", "at")
    require(unit.life > 0, f"{unit.name} is at {at} with {unit.life} life", "life")


def _check_stack(state: State, at_prompt: bool) -> None:
    stack = state.stack
    undecided = not is_decided(state) or victory_waits(state)
    require(undecided, "one side is left, yet the game is not over", "over")
    require(not state.winners, "the game is not over", "winners")
    goes_on = any(isinstance(step, _KEEPS_THE_GAME_GOING) for step in stack[:1])
    require(goes_on, "nothing would follow the pending decision", "stack")
    check_steps(state)
    if not at_prompt:
        return
    question = state.pending
    require(question, "the game waits for no decision", "stack")
    assert question
    rolling_off = any(isinstance(s, Roll) and isinstance(s.then, ResolveRollOff) for s in stack)
    if not (isinstance(question, AskUpkeep) or rolling_off or Initiative() in stack):
        playing = set(filter(state.in_game, state.setup.seats))
        require(playing <= set(state.initiative), "a player is left out", "initiative")
    deploying = isinstance(question, AskDeploy | AskRedeploy) or NextDeployment() in stack
    require(deploying == (state.turn == 0), "is not deployment's", "turn")
    if isinstance(question, AskUpkeep):
        require(state.units[question.unit].ap >= question.cost >= 0, "cannot be paid", "cost")
    require(not isinstance(question, AskApproval) or state.hand, "nothing to approve", "hand")
    who = f"seat {question.seat}'s {question.tag}"
    require(still_open(state.copy(), question), f"no unit can answer {who} prompt", "stack")
