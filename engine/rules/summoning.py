"""What it takes to call a summon: its cost, its range and a clear square."""

from engine.board.squares import Square
from engine.cards.abilities import Ability
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.routes import what_is_at
from engine.rules.stats import Modifier, standing
from engine.text import inches

CLEAR_OF_UNITS = 2


def bonuses(state: State, summoner: Unit, name: str) -> list[Modifier]:
    """The Summoner's `summoning` effects with this `bonus`."""
    return list(standing(state, summoner, f"summoning {name}"))


def bonus(state: State, summoner: Unit, name: str) -> int:
    return sum(modifier.amount for modifier in bonuses(state, summoner, name))


def summoning_cost(state: State, summoner: Unit, cost: int) -> int:
    """A discount never makes it free."""
    if bonuses(state, summoner, "free"):
        return 0
    return max(cost - bonus(state, summoner, "discount"), min(cost, 1))


def waiting_summon(state: State, summoner: Unit, name: str) -> Unit | None:
    """Of those with this name that it could call, the least wounded."""
    waiting = (u for u in _summons(state, summoner, name) if u.place == "waiting")
    return max((u for u in waiting if u.waits_for == "call"), key=lambda u: u.life, default=None)


def _summons(state: State, summoner: Unit, name: str) -> list[Unit]:
    return [u for u in state.units if u.summoner == summoner.id and u.character.name == name]


def why_none_to_call(state: State, summoner: Unit, ability: Ability) -> str | None:
    name = ability.summons
    if waiting_summon(state, summoner, name):
        return None
    alive = any(unit.life for unit in _summons(state, summoner, name))
    return f"{name} is already summoned" if alive else f"it has no {name} left to call"


def why_not_there(state: State, at: Square) -> str | None:
    if not state.is_free(at):
        return f"{what_is_at(state, at)} is in the way"
    for unit in state.units:
        if unit.at and state.board.distance(at, unit.at) <= CLEAR_OF_UNITS:
            return f"{at} is within {inches(CLEAR_OF_UNITS)} of {unit.name}"
    return None
