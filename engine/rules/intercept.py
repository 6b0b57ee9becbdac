"""Under the full rules, a friend may step into a charge or a shot and become its target."""

from engine.board.lines import line
from engine.board.squares import Square, between_centres
from engine.cards.abilities import stops_intercepting
from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.records import Attack, Unit
from engine.model.state import State
from engine.model.steps import AskIntercept, Intercept
from engine.rules.ability_costs import check_may_react
from engine.rules.activation import check_ap, named_unit
from engine.rules.combat import attack_continues, fighters
from engine.rules.conditions import adjacent, engaged
from engine.rules.exemptions import ignores
from engine.rules.hiding import reveal
from engine.rules.intangibility import check_can_harm
from engine.rules.movement import move
from engine.rules.poison import pay
from engine.rules.registry import Steps, handles, keeps_open, plans
from engine.rules.routes import walk_mask
from engine.rules.stats import cost_of, has, stat


def attack_line(state: State) -> list[Square]:
    """A charge's line includes the square that it would end on."""
    attack = state.attack
    attacker, target = fighters(state, attack)
    if attack.charge_to:
        return [*line(attacker.square, attack.charge_to), attack.charge_to]
    return line(attacker.square, target.square)


def _in_front_of(state: State, at: Square) -> Square:
    squares = [state.units[state.attack.attacker].square, *attack_line(state)]
    return squares[squares.index(at) - 1]


def intercept_squares(state: State, seat: int, unit: Unit) -> list[Square]:
    """Where a unit could step in, the nearest first."""
    attack = state.attack
    attacker, target = fighters(state, attack)
    if unit.seat != seat or unit is target:
        raise Refused("only another of your own units can intercept")
    # A condition on its reach asks about the friend that it would cover.
    reach = stat(state, unit, "intercept", Attack(unit.id, target.id, attack.mode))
    near = [at for at in attack_line(state) if between_centres(at, unit.square) <= reach]
    if not near:
        raise Refused(f'{unit.name} is more than {reach}" from the line')
    if "intercept" in attack.reactions:
        raise Refused("this attack has already been intercepted")
    ability = attack.use.ability if attack.use else None
    if ability and any(stops_intercepting(ability, effect) for effect in ability.effects):
        raise Refused(f"{ability.name} cannot be intercepted")
    if ignores(state, attacker, "intercept", attack):
        raise Refused(f"{attacker.name}'s attack cannot be intercepted")
    if engaged(state, unit):
        raise Refused(f"{unit.name} is engaged")
    if has(state, attacker, "flight", attack) and not has(state, unit, "flight"):
        raise Refused("only a flier intercepts a flier")
    check_can_harm(state, attacker, unit, attack.use)
    check_may_react(state, unit, "intercept", "move")
    check_ap(unit, cost_of(state, unit, "intercept"))
    mask = walk_mask(state, unit, reach) | state.board.bit(unit.square)
    squares = [at for at in near if mask & state.board.bit(at) and _room_to_stop(state, unit, at)]
    if not squares:
        raise Refused(f'{unit.name} cannot reach the line with a {reach}" walk')
    return sorted(squares, key=lambda at: between_centres(at, unit.square))


def _room_to_stop(state: State, unit: Unit, at: Square) -> bool:
    if not state.attack.charge_to:
        return True
    stop = _in_front_of(state, at)
    vacant = state.is_free(stop) or state.places.get(stop) in (unit.id, state.attack.attacker)
    return vacant and state.board.adjacent(stop, at)


@keeps_open(AskIntercept)
def _can_intercept(state: State, question: AskIntercept) -> bool:
    if not attack_continues(state, state.attack):
        return False
    for unit in state.units:
        if unit.at and unit.seat == question.seat:
            try:
                return bool(intercept_squares(state, question.seat, unit))
            except Refused:
                continue
    return False


@plans(AskIntercept, "intercept")
def _plan_intercept(state: State, question: AskIntercept, command: Command) -> Steps:
    unit = named_unit(state, command)
    squares = intercept_squares(state, question.seat, unit)
    if command.square and command.square not in squares:
        raise Refused(f"{unit.name} can intercept at {', '.join(map(str, squares))}")
    cost = cost_of(state, unit, "intercept")
    return (Intercept(unit.id, command.square or squares[0], cost),)


@plans(AskIntercept, "pass")
def _plan_pass(_state: State, _question: AskIntercept, _: Command) -> Steps:
    return ()


@handles(Intercept)
def _intercept(state: State, step: Intercept) -> None:
    attack, unit = state.attack, state.units[step.unit]
    attacker = state.units[attack.attacker]
    stop = _in_front_of(state, step.square) if attack.charge_to else None
    pay(unit, step.amount)
    state.emit(events.Intercepted(unit.id, attacker.id, step.square))
    move(state, unit, step.square)
    reveal(state, unit)
    mode = "melee" if not stop and adjacent(state, attacker, unit) else attack.mode
    state.change_attack(target=unit.id, charge_to=stop, mode=mode, reactions=("intercept",))
