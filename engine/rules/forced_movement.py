"""Movement that an effect causes: throws, pushes, pulls, extra moves and teleports."""

from engine.board.lines import disc, straight_reach, trace
from engine.board.squares import Square, between_centres
from engine.board.terrain import IMPASSABLE, WOODS
from engine.cards.abilities import Effect
from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import AskPlace, MoveUnit, MoveVerb
from engine.rules import routes
from engine.rules.burdens import burden_of
from engine.rules.damage import lose_life
from engine.rules.exemptions import ignores
from engine.rules.movement import move
from engine.rules.registry import Steps, keeps_open, plans
from engine.rules.stats import forbidden_by
from engine.text import inches

INTO_WOODS, INTO_WALL = 2, 3
_VERBS: dict[str, MoveVerb] = {"move": "moves", "dash": "moves", "place": "is placed"}


@events.event("crashed", "move")
class Crashed(events.Event):
    """A throw that is stopped short, and does not leave the unit spent."""

    unit: int
    obstacle: str

    def words(self) -> str:
        return f"{self.unit_name} is stopped by {self.obstacle}"


class Dash(Effect, frozen=True, kw_only=True):
    clear: bool = False
    """It may not end in contact with an enemy."""
    through: bool = False
    """Only units stop it."""


class Placing(Effect, frozen=True, kw_only=True):
    contact: bool = False
    nearest: bool = False
    """Only the squares nearest to where the unit stands."""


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
    stunned = not ignores(state, unit, "stun")
    unit.spent |= stunned
    what = routes.what_is_at(state, stopper) if stopper in state.board else "the table's edge"
    state.emit(events.ThrowStopped(unit.id, what) if stunned else Crashed(unit.id, what))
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
    if isinstance(effect, Dash):
        mask = routes.run_mask(state, unit, effect.amount)
        if effect.through:
            crowd = state.occupied_mask
            mask |= straight_reach(board, unit.square, effect.amount, crowd, 0) & ~board.impassable
        ends = board.squares(mask)
        foes = [foe.square for foe in state.enemies(unit)] if effect.clear else []
        return [at for at in ends if not any(board.adjacent(at, foe) for foe in foes)]
    near = disc(board, unit.square, effect.amount)
    return list(board.squares(near & ~(board.impassable | state.occupied_mask)))


def check_destination(state: State, unit: Unit, effect: Effect, at: Square | None) -> Square:
    if burden := burden_of(state, unit):
        raise Refused(f"{burden} forbids it")
    at = routes.check_free(state, at)
    if effect.do == "move":
        routes.walk_length(state, unit, at, effect.amount)
    elif isinstance(effect, Dash):
        if at not in destinations(state, unit, effect):
            clear = " that ends clear of enemies" * effect.clear
            raise Refused(f"no straight move of {inches(effect.amount)}{clear} reaches {at}")
    elif (length := between_centres(unit.square, at)) > effect.amount:
        raise Refused(f"{at} is {inches(length)} away; the most is {inches(effect.amount)}")
    return at


def places_for(state: State, question: AskPlace) -> list[Square]:
    """The squares that answer the question."""
    unit, effect, centre = state.units[question.unit], question.effect, question.centre
    if centre is None or burden_of(state, unit):
        return destinations(state, unit, effect)
    board = state.board
    near = disc(board, centre, question.radius + 2) & ~(board.impassable | state.occupied_mask)
    found = [at for at in board.squares(near) if board.distance(centre, at) <= question.radius]
    if found and isinstance(effect, Placing) and effect.nearest:
        least = min(between_centres(unit.square, at) for at in found)
        return [at for at in found if between_centres(unit.square, at) == least]
    return found


def place_limit(question: AskPlace) -> str:
    """As in 'up to 4"' or "next to c3"."""
    if question.centre is None:
        return f"up to {inches(question.effect.amount)}"
    near = f"to within {inches(question.radius)} of" if question.radius else "next to"
    return f"{near} {question.centre}"


def effect_move(unit: Unit, effect: Effect, to: Square) -> MoveUnit:
    return MoveUnit(unit.id, to, _VERBS.get(effect.do, "teleports"))


@keeps_open(AskPlace)
def _has_somewhere_to_go(state: State, question: AskPlace) -> bool:
    unit = state.units[question.unit]
    there = unit.at is not None and state.in_game(question.seat)
    return there and bool(places_for(state, question))


@plans(AskPlace, "place")
def _plan_place(state: State, question: AskPlace, command: Command) -> Steps:
    unit, effect = state.units[question.unit], question.effect
    if command.target not in (None, unit.id):
        raise Refused(f"{question.name} moves {unit.name}")
    if question.centre is None:
        return (effect_move(unit, effect, check_destination(state, unit, effect, command.square)),)
    at = routes.check_free(state, command.square)
    if at not in places_for(state, question):
        raise Refused(f"{question.name} cannot put {unit.name} at {at}")
    return (effect_move(unit, effect, at),)


@plans(AskPlace, "pass")
def _plan_stay(_state: State, _question: AskPlace, _: Command) -> Steps:
    return ()
