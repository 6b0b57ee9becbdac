"""Movement that an effect causes: throws, pushes, pulls, extra moves and teleports."""

from engine.board.lines import disc, trace
from engine.board.squares import Square, between_centres
from engine.board.terrain import IMPASSABLE, WOODS
from engine.cards.abilities import Effect
from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import AskPlace, MoveUnit
from engine.rules import routes
from engine.rules.burdens import burden_of
from engine.rules.damage import lose_life
from engine.rules.movement import move
from engine.rules.registry import Steps, keeps_open, plans
from engine.rules.stats import forbidden_by
from engine.text import inches

INTO_WOODS, INTO_WALL = 2, 3


def shove(state: State, unit: Unit, by: Unit, centre: Square, length: int, word: str) -> Steps:
    """Straight away from `centre`, or towards it for a pull. Only a throw hurts."""
    start = unit.square
    if length <= 0 or start == centre:
        return ()
    if barrier := forbidden_by(state, unit, "throw"):
        state.emit(events.StoodFirm(unit.id, barrier))
        return ()
    end, stopper = _flight_path(state, start, centre, length, word)
    if end != start:
        state.emit(events.Shoved(unit.id, by.id, word, start, end))
        move(state, unit, end)
    if stopper is None or word != "throw":
        return ()
    unit.spent = True
    what = routes.what_is_at(state, stopper) if stopper in state.board else "the table's edge"
    state.emit(events.ThrowStopped(unit.id, what))
    return lose_life(unit, _impact(state, stopper) or 0, "impact", "the impact", by)


def _flight_path(
    state: State, start: Square, centre: Square, length: int, word: str
) -> tuple[Square, Square | None]:
    """Where it ends, and what stopped it short."""

    def stops(at: Square) -> bool:
        return _impact(state, at) is not None if word == "throw" else not state.is_free(at)

    aim, end = centre, start
    if word != "pull":
        times = min(int(length / between_centres(start, centre)), 150) + 1
        aim = Square(*(s + times * (s - c) for s, c in zip(start, centre, strict=True)))
    for at, corner in trace(start, aim):
        if between_centres(start, at) > length:
            break
        if corner and all(map(stops, corner)):
            return end, min(corner, key=lambda side: _impact(state, side) or 0)
        if stops(at):
            return end, at
        end = at
    return end, None


def _impact(state: State, at: Square) -> int | None:
    """The life lost by being thrown against a square; None where nothing is in the way."""
    if at not in state.board or at in state.places:
        return 0
    ground = state.board[at]
    return INTO_WALL if ground in IMPASSABLE else INTO_WOODS if ground == WOODS else None


def destinations(state: State, unit: Unit, effect: Effect) -> list[Square]:
    board = state.board
    if burden_of(state, unit):
        return []
    if effect.do == "move":
        return list(board.squares(routes.walk_mask(state, unit, effect.amount)))
    near = disc(board, unit.square, effect.amount)
    return list(board.squares(near & ~(board.impassable | state.occupied_mask)))


def check_destination(state: State, unit: Unit, effect: Effect, at: Square | None) -> Square:
    if burden := burden_of(state, unit):
        raise Refused(f"{burden} forbids it")
    at = routes.check_free(state, at)
    if effect.do == "move":
        routes.walk_length(state, unit, at, effect.amount)
    elif (length := between_centres(unit.square, at)) > effect.amount:
        raise Refused(f"{at} is {inches(length)} away; the most is {inches(effect.amount)}")
    return at


def effect_move(unit: Unit, effect: Effect, to: Square) -> MoveUnit:
    return MoveUnit(unit.id, to, "moves" if effect.do == "move" else "teleports")


@keeps_open(AskPlace)
def _has_somewhere_to_go(state: State, question: AskPlace) -> bool:
    unit = state.units[question.unit]
    there = unit.at is not None and state.in_game(question.seat)
    return there and bool(destinations(state, unit, question.effect))


@plans(AskPlace, "place")
def _plan_place(state: State, question: AskPlace, command: Command) -> Steps:
    unit, effect = state.units[question.unit], question.effect
    if command.target not in (None, unit.id):
        raise Refused(f"{question.name} moves {unit.name}")
    at = check_destination(state, unit, effect, command.square)
    return (effect_move(unit, effect, at),)


@plans(AskPlace, "pass")
def _plan_stay(_state: State, _question: AskPlace, _: Command) -> Steps:
    return ()
