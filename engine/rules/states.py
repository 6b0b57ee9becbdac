"""States: gaining them, curing them, and their wearing off. `stats` has what they do to figures."""

from engine.cards.vocabulary import STATES
from engine.model import events
from engine.model.proposals import RemoveUnit, ResolveDoom
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import RollDoom, WearOffStates
from engine.rules.gnosis import dice_by_order
from engine.rules.registry import Steps, handles
from engine.rules.rolls import unit_roll
from engine.rules.secrets import reveal_if_decisive
from engine.rules.stats import immune

DOOM_ON = 8
HEALING = 2
_WORST_FIRST = ("doom", "paralyzed", "blind", "seal", "poison", "berserk", "slow", *STATES[:4])


def set_state(unit: Unit, name: str, level: int) -> None:
    levels = {**unit.states, name: level}
    unit.states = {key: levels[key] for key in STATES if levels.get(key)}


def apply_state(state: State, unit: Unit, name: str, level: int) -> None:
    """Applied again, the higher level stands."""
    if unit.states.get(name, 0) >= level:
        state.emit(events.StateAlreadyHeld(unit.id, name, unit.states[name]))
    elif reveal_if_decisive(state, [unit], lambda: immune(state, unit, name)):
        state.emit(events.ImmuneToState(unit.id, name))
    else:
        set_state(unit, name, level)
        state.emit(events.StateGained(unit.id, name, level))


@events.event("state-lowered", "effect")
class StateLowered(events.Event):
    unit: int
    name: str
    level: int

    def words(self) -> str:
        return f"{self.unit_name}'s {self.name} falls to {self.level}"


def cure(state: State, unit: Unit, names: tuple[str, ...], most: int, levels: int = 0) -> None:
    """With a `most`, the worst go first. With `levels`, each loses only so many."""
    held = [name for name in _WORST_FIRST if name in names and name in unit.states]
    for name in held[: most or None]:
        left = max(unit.states[name] - levels, 0) if levels else 0
        set_state(unit, name, left)
        state.emit(StateLowered(unit.id, name, left) if left else events.StateLost(unit.id, name))


@handles(WearOffStates)
def _wear_off(state: State, step: WearOffStates) -> Steps:
    unit = state.units[step.unit]
    before = unit.states
    unit.states = {name: level - 1 for name, level in before.items() if level > 1}
    if gone := [name for name in before if name not in unit.states]:
        state.emit(events.StatesWoreOff(unit.id, tuple(gone)))
    return (RollDoom(unit.id),) if "doom" in before else ()


@handles(RollDoom)
def _roll_doom(state: State, step: RollDoom) -> Steps:
    unit = state.units[step.unit]
    return (unit_roll("doom", unit, dice_by_order(state, unit.seat, "doom"), ResolveDoom(unit.id)),)


@handles(ResolveDoom)
def _resolve_doom(state: State, step: ResolveDoom) -> Steps:
    if state.units[step.unit].place == "removed":
        return ()
    state.emit(events.DoomRolled(step.unit, step.dice, DOOM_ON))
    return (RemoveUnit(step.unit, "doom", None),) if min(step.dice) >= DOOM_ON else ()
