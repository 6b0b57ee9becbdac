"""Which digit each ability has. It is the same on its card and at every prompt."""

from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from tui.keys import ABILITY_KEYS


def ability_keys(view: State, unit: Unit) -> dict[AbilityUse, int]:
    """A unit's abilities, each with its place in ABILITY_KEYS.

    They count up from 1. Those that can be offered beside another unit's count down from 9
    through the whole army, so that no two at one prompt want the same key.
    """
    shared, found = shared_keys(view, unit.seat), {}
    free = (place for place in range(len(ABILITY_KEYS)) if place not in shared.values())
    for use in sorted(_keyed(view, unit), key=lambda use: _is_shared(view, use)):
        if (place := shared[use.key] if use.key in shared else next(free, None)) is not None:
            found[use] = place
    return found


def shared_keys(view: State, seat: int) -> dict[str, int]:
    """By `AbilityUse.key`. They leave enough keys for the unit with the most abilities."""
    armies = [_keyed(view, unit) for unit in view.units if unit.seat == seat]
    most = max((sum(not _is_shared(view, use) for use in uses) for uses in armies), default=0)
    shared = [use for uses in armies for use in uses if _is_shared(view, use)]
    shared.sort(key=lambda use: -1 if use.card is None else use.card)
    names = dict.fromkeys(use.key for use in shared)
    return dict(zip(names, range(len(ABILITY_KEYS) - 1, most - 1, -1), strict=False))


def _keyed(view: State, unit: Unit) -> list[AbilityUse]:
    """One that works by itself needs no key."""
    powers = view.index.powers[unit.id]
    return [use for use in powers if use.ability.kind != "passive" or not use.ability.automated]


def _is_shared(view: State, use: AbilityUse) -> bool:
    ability = use.ability
    if use.card is not None and view.cards[use.card].holder is None:
        return True
    if "acting" in ability.moments and ability.whose:
        return True
    return "attacked" in ability.moments and ability.target != "self"
