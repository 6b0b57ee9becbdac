"""Placing the armies, one unit at a time."""

from engine.board.squares import Square, between_centres
from engine.board.terrain import OPEN
from engine.errors import Refused
from engine.model import events
from engine.model.arrival_steps import AskRedeploy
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
from engine.rules.stats import has, standing

ADVANCE, CLEAR_OF_ENEMIES = 16, 4


def undeployed(state: State, seat: int) -> list[Unit]:
    return [unit for unit in state.units if unit.seat == seat and unit.awaits_deployment]


def allowance(state: State, unit: Unit, change: str) -> int:
    """The amount of the unit's `deployment` effects with this `change`."""
    return sum(modifier.amount for modifier in standing(state, unit, f"deployment {change}"))


def _within_margin(state: State, unit: Unit, at: Square) -> bool:
    """Whether a square is in the unit's zone, as widened on every side by its cards."""
    edge = state.setup.zones[unit.seat - 1].nearest(at)
    return max(abs(at[0] - edge[0]), abs(at[1] - edge[1])) <= allowance(state, unit, "zone")


def _may_advance(state: State, unit: Unit) -> bool:
    """By its own Advanced Deployment, or by a card that gives it to a few units."""
    if has(state, unit, "advanced-deployment"):
        return True
    places = allowance(state, unit, "advanced")
    return places > 0 and places > sum(
        not (_within_margin(state, u, u.at) or has(state, u, "advanced-deployment"))
        for u in state.units
        if u.at and u.seat == unit.seat and u is not unit
    )


def redeployable(state: State, seat: int) -> list[Unit]:
    own = (unit for unit in state.units if unit.at and unit.seat == seat)
    return [unit for unit in own if allowance(state, unit, "redeploy")]


def why_not_there(state: State, unit: Unit, at: Square) -> str | None:
    """For a free square."""
    board, zones = state.board, state.setup.zones
    zone = zones[unit.seat - 1]
    if zone.holds(at):
        return None
    margin, within = allowance(state, unit, "zone"), _within_margin(state, unit, at)
    if not (within or _may_advance(state, unit)):
        outside = f'over {margin}" outside' if margin else "outside"
        return f"{at} is {outside} your zone, {zone}"
    if between_centres(at, zone.nearest(at)) > ADVANCE + margin:
        return f'{at} is more than {ADVANCE + margin}" from your zone'
    if any(other.holds(at) for other in zones):
        return f"{at} is in another player's zone"
    if within:
        return None
    for enemy in state.enemies(unit):
        if board.distance(at, enemy.square) < CLEAR_OF_ENEMIES:
            return f'{at} is less than {CLEAR_OF_ENEMIES}" from {enemy.name}'
    return None


def deploy_squares(state: State, unit: Unit) -> list[Square]:
    advanced = _may_advance(state, unit) or allowance(state, unit, "zone")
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
        crowding = (state.occupied_mask & board.around(at)).bit_count()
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
    return (*_redeployments(state), StartGame())


def _redeployments(state: State) -> Steps:
    """The winner of the roll for deployment goes first. An army placed for its player has none."""
    return [
        AskRedeploy(seat, max(allowance(state, unit, "redeploy") for unit in units))
        for seat in reversed(state.initiative)
        if not state.seats[seat - 1].auto_deploy and (units := redeployable(state, seat))
    ]


@keeps_open(AskRedeploy)
def _may_redeploy(state: State, question: AskRedeploy) -> bool:
    return question.count > 0 and bool(state.setup.zones and redeployable(state, question.seat))


@plans(AskRedeploy, "deploy", "pass")
def _plan_redeploy(state: State, question: AskRedeploy, command: Command) -> Steps:
    if command.verb == "pass" or command.name == "auto":
        return ()
    unit = next((u for u in redeployable(state, question.seat) if u.id == command.target), None)
    if unit is None:
        raise Refused("that is not one of your units that may be placed again")
    at = check_free(state, command.square)
    if reason := why_not_there(state, unit, at):
        raise Refused(reason)
    return (DeployUnit(unit.id, at), AskRedeploy(question.seat, question.count - 1))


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
