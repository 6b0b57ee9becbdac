"""The standing orders of `hard`: Gnosis for rolls with no prompt, and cards to hold back."""

from collections.abc import Iterator

from engine.ai.effect_values import price, worth
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.profiles import BotProfile
from engine.model.commands import Command
from engine.model.records import AbilityUse, GnosisRoll
from engine.model.state import State
from engine.rules.seats import can_be_armed
from engine.text import slug

GRAVE_STATES = frozenset(("paralyzed", "doom"))
ONE_BLOW = 5
"""A unit with no more life than this may fall to whoever acts first."""


def order_to_give(state: State, seat: int, profile: BotProfile) -> Command | None:
    """The next order that is not as it should be. What it wants never depends on the orders."""
    cards = any(held.seat == seat and can_be_armed(held) for held in state.cards)
    if not (cards or state.setup.gnosis):
        return None
    evaluation = Evaluation(state, state.setup.side(seat), profile)
    for roll, wanted in _gnosis_wanted(evaluation, seat).items() if state.setup.gnosis else ():
        if wanted != (roll in state.orders[seat - 1].gnosis):
            return Command("gnosis", name=roll, amount=int(wanted))
    return next(_arming(evaluation, seat), None)


def _gnosis_wanted(evaluation: Evaluation, seat: int) -> dict[GnosisRoll, bool]:
    """A point does more in an attack than in most such rolls, so it takes a reason."""
    state, fighters = evaluation.state, evaluation.fighters.values()
    fighting = [one for one in fighters if evaluation.threats(one, one.at)]
    resisted = [
        effect
        for one in fighters
        if one.side != evaluation.side
        for use in state.index.powers[one.id]
        for effect in use.ability.effects
        if effect.resist is not None
    ]
    grave = any(GRAVE_STATES.intersection(effect.state) for effect in resisted)
    spare = state.seats[seat - 1].gnosis > sum(one.ready for one in fighting)
    decisive = any(one.life <= ONE_BLOW for one in fighting)
    return {
        "doom": any("doom" in unit.states for unit in state.units if unit.seat == seat)
        or any("doom" in effect.state for effect in resisted),
        "resistance": grave or (spare and bool(resisted)),
        "initiative": decisive and state.setup.gnosis > 1,
    }


def _arming(evaluation: Evaluation, seat: int) -> Iterator[Command]:
    """A card that goes off only so often waits until an enemy in reach is worth it."""
    state = evaluation.state
    cards = {n: held for n, held in enumerate(state.cards) if held.seat == seat and held.card}
    wanted: dict[str, bool] = {}
    for one in evaluation.fighters.values():
        for use in state.index.powers[one.id]:
            held = None if use.card is None else cards.get(use.card)
            if held and held.card and can_be_armed(held) and _goes_with_a_blow(use):
                scarce = use.ability.per_game or held.card.discard
                name = slug(held.card.id)
                wanted[name] = wanted.get(name) or not scarce or _has_a_victim(evaluation, one, use)
    for held in cards.values():
        name = slug(held.card.id) if held.card else ""
        if can_be_armed(held) and wanted.get(name, held.armed) != held.armed:
            yield Command("disarm" if held.armed else "arm", name=name)


def _goes_with_a_blow(use: AbilityUse) -> bool:
    return use.ability.kind == "passive" and all(
        effect.on in ("hit", "damage") and effect.to == "target" for effect in use.ability.effects
    )


def _has_a_victim(evaluation: Evaluation, one: Fighter, use: AbilityUse) -> bool:
    """True with nobody in reach too, when there is nothing to waste it on."""
    near = [foe for foe in one.foes if one.zones.access(foe.bit, one.engaged)]
    aimed = (use._replace(target=f.id, square=f.unit.at) for f in near if f.life > ONE_BLOW)
    gains = (worth(evaluation, each, use.ability.effects) for each in aimed)
    return not near or any(gain > price(evaluation, use) for gain in gains)
