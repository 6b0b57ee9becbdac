"""Placing the armies, one unit at a time."""

from engine.board.squares import Square, between_centres, neighbours
from engine.board.terrain import OPEN
from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import (
    AskDeploy,
    DeployAutomatically,
    DeployUnit,
    NextDeployment,
    StartDeployment,
    StartGame,
)
from engine.rules.initiative import roll_off
from engine.rules.registry import Steps, handles, keeps_open, plans
from engine.rules.routes import check_free
from engine.rules.stats import has

ADVANCE, CLEAR_OF_ENEMIES = 16, 4


def undeployed(state: State, seat: int) -> list[Unit]:
    return [unit for unit in state.units if unit.seat == seat and unit.awaits_deployment]


def why_not_there(state: State, unit: Unit, at: Square) -> str | None:
    """For a free square."""
    board, zones = state.board, state.setup.zones
    zone = zones[unit.seat - 1]
    if zone.holds(at):
        return None
    if not has(state, unit, "advanced-deployment"):
        return f"{at} is outside your zone, {zone}"
    if between_centres(at, zone.nearest(at)) > ADVANCE:
        return f'{at} is more than {ADVANCE}" from your zone'
    if any(other.holds(at) for other in zones):
        return f"{at} is in another player's zone"
    for enemy in state.enemies(unit):
        if board.distance(at, enemy.square) < CLEAR_OF_ENEMIES:
            return f'{at} is less than {CLEAR_OF_ENEMIES}" from {enemy.name}'
    return None


def deploy_squares(state: State, unit: Unit) -> list[Square]:
    advanced = has(state, unit, "advanced-deployment")
    squares = state.board.squares() if advanced else state.setup.zones[unit.seat - 1].squares()
    return [at for at in squares if state.is_free(at) and not why_not_there(state, unit, at)]


def usual_square(state: State, unit: Unit) -> Square:
    """Towards the middle of the table with room to move; those who shoot stand behind."""
    board, zone = state.board, state.setup.zones[unit.seat - 1]
    middle = Square(board.width // 2, board.height // 2)
    across, down = (board.width - 1) / 2, (board.height - 1) / 2
    card = unit.character
    behind = 1 if card.range or "warrior" not in card.classes else 0
    front = between_centres(zone.nearest(middle), middle)

    def penalty(at: Square) -> float:
        crowding = sum(near in state.places for near in neighbours(at))
        away = ((at.column - across) ** 2 + (at.row - down) ** 2) ** 0.5
        return float(abs(away - front - behind) + away / 2 + 3 * crowding + (board[at] != OPEN))

    return min((at for at in zone.squares() if state.is_free(at)), key=penalty)


@handles(StartDeployment)
def _start_deployment(state: State, _: StartDeployment) -> Steps:
    return (*roll_off(state, (tuple(state.setup.seats),), "deployment"), NextDeployment())


@handles(NextDeployment)
def _next_deployment(state: State, step: NextDeployment) -> Steps:
    order = state.initiative
    for offset in range(len(order)):
        place = (state.next_up + offset) % len(order)
        if undeployed(state, seat := order[place]):
            state.next_up = place if state.setup.whole_armies else (place + 1) % len(order)
            auto = state.seats[seat - 1].auto_deploy
            return (DeployAutomatically(seat) if auto else AskDeploy(seat), step)
    return (StartGame(),)


@keeps_open(AskDeploy)
def _has_units_left(state: State, question: AskDeploy) -> bool:
    return bool(undeployed(state, question.seat))


@plans(AskDeploy, "deploy")
def _plan_deploy(state: State, question: AskDeploy, command: Command) -> Steps:
    if command.name == "auto":
        return (DeployAutomatically(question.seat),)
    unit = next((u for u in undeployed(state, question.seat) if u.id == command.target), None)
    if unit is None:
        raise Refused("that is not one of your units still to be placed")
    at = check_free(state, command.square)
    if reason := why_not_there(state, unit, at):
        raise Refused(reason)
    return (DeployUnit(unit.id, at),)


@handles(DeployAutomatically)
def _deploy_auto(state: State, step: DeployAutomatically) -> Steps:
    state.change_seat(step.seat, auto_deploy=True)
    unit = undeployed(state, step.seat)[0]
    return (DeployUnit(unit.id, usual_square(state, unit)),)


@handles(DeployUnit)
def _deploy(state: State, step: DeployUnit) -> None:
    unit = state.units[step.unit]
    state.put(unit, step.square)
    state.emit(events.Deployed(unit.id, unit.seat, unit.square))
