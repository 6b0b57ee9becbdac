"""Random positions in which costs, reach and reactions differ from the printed ones."""

from random import Random

from engine.model.records import ActiveEffect
from engine.model.view import view
from engine.rules.states import set_state
from engine.rules.stats import stat
from tests.games import GAMES, play, random_match
from tests.helpers import effect, plus
from tests.wild import wild_cards

SEEDS = range(GAMES)
_ACTIONS = ("walk", "run", "charge", "attack", "escape", "dodge", "counter", "intercept", "special")


def positions(seed, *tags, most=10**6):
    """Views at these prompts. Odd seeds have made-up cards, and even ones the built-in cards."""
    cards = wild_cards(seed) if seed % 2 else None
    match = random_match(seed, seats=2 + seed // 2 % 2, rules="full", turns=6, cards=cards)
    rng, found = Random(f"positions {seed}"), []
    for _ in play(match, seed):
        if (question := match.state.pending) and question.tag in tags:
            found.append(match.state)
    for state in rng.sample(found, min(len(found), most)):
        yield view(_altered(state, rng) if rng.random() < 0.7 else state, state.pending.seat)


def _altered(state, rng):
    """Random play leaves few AP, and cards seldom change a cost or forbid an action."""
    state = state.copy()
    for unit in (unit for unit in state.units if unit.at):
        unit.ap = rng.randint(min(unit.ap, 2), stat(state, unit, "max-ap"))
        change = rng.choice(
            [
                effect("forbid", action=rng.choice((*_ACTIONS, "move", "react"))),
                effect("cost", action=rng.choice(_ACTIONS), amount=rng.choice((-1, 1, 2))),
                plus(rng.choice(("walk", "run")), rng.choice((-7, -5, 2))),
            ]
        )
        state.lasting += (ActiveEffect(change, unit.id, unit.id, "Change", change.amount, "game"),)
        if rng.random() < 0.3:
            set_state(unit, rng.choice(("berserk", "berserk", "poison", "seal", "haste")), 2)
    return state
