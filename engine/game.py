"""The one way a game moves on: `apply(state, command)`."""

from engine import effects  # noqa: F401 (each word enters itself in the table of words)
from engine.errors import Refused
from engine.model.commands import ANY_TIME, Command
from engine.model.events import Event
from engine.model.state import State
from engine.model.steps import AskReferee, Question
from engine.rules import (  # noqa: F401 (each registers its planners and handlers)
    ability_commands,
    basic_actions,
    combat,
    deployment,
    initiative,
    intercept,
    landing,
    moments,
    objective_actions,
    referee_changes,
    rolls,
    seats,
    turn,
)
from engine.rules.gnosis import OPTIONS, check_gnosis
from engine.rules.registry import HANDLERS, PLANNERS, STILL_OPEN, Steps, check_complete
from engine.rules.secrets import face_down_on, reveal_if_decisive
from engine.text import listed

check_complete()

GNOSIS_OPTIONS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("attack", "charge", "seek", "escape", "dodge"), OPTIONS[:1]),
    "counter": OPTIONS,
}
_VERBS_WITH_A_REACH = ("walk", "run", "charge", "attack", "use", "play")
_REACH_STATS = ("walk", "run", "range")


def apply(state: State, command: Command, seat: int | None = None) -> tuple[State, list[Event]]:
    """The position at the next prompt, and what happened. `state` is left as it was."""
    after = begin(state, command, seat)
    run(after)
    return after, after.events


def begin(state: State, command: Command, seat: int | None = None) -> State:
    """A copy of the state with a legal command's steps on its stack, none of them run yet."""
    steps = check(state, command, seat)
    after = state.copy()
    active = after.active if command.verb in _VERBS_WITH_A_REACH else None
    if active and face_down_on(after, [active], _REACH_STATS):
        reveal_if_decisive(after, [active], lambda: _plan_or_none(after, command, seat))
    if command.verb not in ANY_TIME:
        after.stack.pop()
    after.stack += reversed(steps)
    return after


def check(state: State, command: Command, seat: int | None = None) -> Steps:
    """The one legality check: the steps that a command leads to, or Refused with the reason."""
    question = state.pending
    if question is None:
        raise Refused("the game is over")
    verb = command.verb
    if verb in ANY_TIME:
        question = Question(seat or question.seat)
    elif seat not in (None, question.seat):
        raise Refused(f"it is {state.name(question.seat)}'s decision")
    planner = PLANNERS.get((type(question), verb))
    if planner is None:
        raise Refused(f"cannot {verb} now: {expected(state, question)}")
    if command.options and verb not in ("use", "play") and not isinstance(question, AskReferee):
        check_gnosis(state, question.seat, command, GNOSIS_OPTIONS.get(verb, ()))
    return planner(state, question, command)


def why_not(state: State, command: Command, seat: int | None = None) -> str | None:
    try:
        check(state, command, seat)
    except Refused as refusal:
        return str(refusal)
    return None


def _plan_or_none(state: State, command: Command, seat: int | None) -> Steps | None:
    try:
        return check(state, command, seat)
    except Refused:
        return None


def expected(state: State, question: Question) -> str:
    verbs = [verb for kind, verb in PLANNERS if kind is type(question)]
    unused = set(objective_actions.VERBS.values()) - set(objective_actions.verbs_in(state))
    if not any("infiltration" in unit.character.innate for unit in state.units):
        unused.add("infiltrate")
    verbs = [verb for verb in verbs if verb not in unused]
    if question.tag == "activate":
        verbs = ["activate a unit"]
    return f"{state.name(question.seat)} must {listed(verbs, 'or')}"


def run(state: State) -> None:
    """Carry out steps until a question needs asking or the game is over."""
    while advance(state):
        pass


def advance(state: State) -> bool:
    """Carry out the next step, if there is one to carry out."""
    stack = state.stack
    if state.over:
        stack.clear()
        state.activation, state.attacks = None, ()
        return False
    step = stack[-1]
    if isinstance(step, Question):
        if still_open(state, step) and not state.over:
            return False
        stack.pop()
        return True
    stack.pop()
    if further := HANDLERS[type(step)](state, step):
        stack += reversed(further)
    return True


def still_open(state: State, question: Question) -> bool:
    return STILL_OPEN[type(question)](state, question)
