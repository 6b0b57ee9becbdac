"""What a point of each standing effect is worth to its holder."""

from collections.abc import Callable

from engine.cards.abilities import Effect
from engine.model.records import Unit
from engine.rules.stats import printed

# For each point of a standing effect: the share that it adds to what a unit deals, the share that
# it saves of what the unit takes, and the AP a turn that it is worth besides.
Shares = tuple[float, float, float]
_SHARES: dict[str, Shares] = {
    "attack": (0.2, 0, 0), "damage": (0.13, 0, 0), "pierce": (0.07, 0, 0), "dice": (0.35, 0, 0),
    "defense": (0, 0.18, 0), "armor": (0, 0.13, 0), "dodge-dice": (0, 0.3, 0),
    "resistance": (0, 0.035, 0), "immune": (0, 0.12, 0), "recovery": (0, 0, 1),
    "walk": (0.03, 0, 0), "run": (0.025, 0, 0), "range": (0.02, 0, 0), "zone": (0.01, 0, 0),
    "free-move": (0.02, 0, 0), "intercept": (0, 0.01, 0),
    "escape": (0, 0.02, 0), "seek": (0.01, 0, 0), "max-ap": (0, 0, 0.4),
    "initiative": (0, 0, 0.25), "gnosis": (0, 0, 0.8), "life": (0, 0.08, 0),
    "grant flight": (0.25, 0, 0), "grant open-movement": (0.1, 0, 0),
    "grant critical-mastery": (0.2, 0, 0), "grant initiative": (0, 0, 0.25),
    "grant damage-resistance": (0, -1, 0), "grant equipment": (0, 0, 0),
    "grant advanced-deployment": (0, 0, 0), "grant no-cards": (0, 0, 0),
    "grant infiltration": (0, 0, 0), "grant intangible": (0.1, 0.5, 0),
    "grant harms-intangible": (0.02, 0, 0), "disengage": (0.05, 0.08, 0),
    "forbid attack": (-0.7, 0, 0), "forbid charge": (-0.3, 0, 0), "forbid move": (-0.5, 0, 0),
    "forbid walk": (-0.2, 0, 0), "forbid run": (-0.1, 0, 0), "forbid special": (-0.35, 0, 0),
    "forbid dodge": (0, -1, 0), "forbid react": (0, -1.1, 0), "forbid counter": (0, -0.1, 0),
    "forbid throw": (0, 0.05, 0), "forbid escape": (0, -0.1, 0), "forbid heal": (0, -0.1, 0),
    "cost dodge": (0, -0.35, 0), "cost counter": (0, -0.1, 0), "cost attack": (-0.35, 0, 0),
    "cost special": (-0.25, 0, 0), "cost upkeep": (0, 0, -0.5), "stealth": (0, 0.02, 0),
}  # fmt: skip
_MINOR = (-0.15, 0.0, 0.0)
"""For any other action that is forbidden, or made dearer."""


def _shares(effect: Effect) -> Shares:
    if effect.action:
        return _SHARES.get(effect.key, _MINOR)
    return _SHARES[effect.key]


def _by_amount(effect: Effect, amount: int, _: Unit) -> tuple[Shares, int]:
    return _shares(effect), amount


def _once(effect: Effect, _amount: int, _: Unit) -> tuple[Shares, int]:
    return _shares(effect), 1


def _by_difference(effect: Effect, amount: int, unit: Unit) -> tuple[Shares, int]:
    return _shares(effect), amount - printed(unit, effect.key)


def _would_use(unit: Unit, effect: Effect) -> bool:
    types = {ability.type for ability in unit.character.abilities if ability.type}
    return effect.action in types or (effect.action == "special" and bool(types))


STANDING_VALUES: dict[str, Callable[[Effect, int, Unit], tuple[Shares, int]]] = {
    "modify": _by_amount,
    "set": _by_difference,
    "halve": lambda effect, _, unit: (_shares(effect), -(printed(unit, effect.key) // 2)),
    "alter": lambda effect, amount, _: ((0.05, 0, 0), abs(amount) * (-1 if effect.harmful else 1)),
    "mark": lambda *_: ((0, 0, 0), 0),  # it has the worth of the effects that ask for it
    "pierce": _by_amount,
    "dice": _by_amount,
    "dodge-dice": _by_amount,
    "grant": _once,
    "immune": _once,
    "cost": _by_amount,
    "forbid": _once,
    "sweep": lambda *_: ((0.3, 0, 0), 1),
    "ignore": lambda *_: ((0.1, 0, 0), 1),
    "veil": lambda *_: ((0, 0.3, 0), 1),
    "attack-die": lambda _, amount, __: ((0.1, 0, 0), 2 * amount - 11),
    "critical": lambda *_: ((0.5, 0, 0), 1),
    "limit-loss": lambda _, amount, __: ((0, 1 / (1 + amount), 0), 1),
    "no-damage": lambda *_: ((-1, 0, 0), 1),
    "spare": lambda *_: ((-0.3, 0, 0), 1),
    "linger": lambda *_: ((1, 0, 0), 1),  # it may still have its go
    "regenerate": lambda _, amount, __: ((0, 0.2, 0), amount),
    "backlash": lambda effect, amount, unit: ((-0.1, 0, 0), amount * _would_use(unit, effect)),
    "disengage": _once,
    "summoning": lambda *_: ((0.1, 0, 0), 1),
    "deployment": lambda *_: ((0, 0, 0), 0),  # it is over before any value is asked for
}
"""For each standing word: what a point of it is worth to its holder, and how many points."""
