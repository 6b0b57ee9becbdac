"""The exact odds of a single blow, from the figures that the roll itself will use."""

from functools import lru_cache
from typing import NamedTuple

from engine.dice import FACES, ways
from engine.pieces import Attack
from engine.rules import blows
from engine.state import State

Numbers = tuple[int, int, int, int]


class Odds(NamedTuple):
    hit: float
    damage: tuple[tuple[int, float], ...]
    """Each amount of damage, 0 for a miss too, with its chance."""

    def expected(self, life: int) -> float:
        """The life that a unit can expect to lose."""
        return sum(min(amount, life) * chance for amount, chance in self.damage)

    def kills(self, life: int) -> float:
        return sum(chance for amount, chance in self.damage if amount >= life)


def blow_odds(state: State, attack: Attack) -> Odds:
    """Set `attack.defense` for the odds against a dodge."""
    plain = blows.blow(state, attack).numbers()
    dodge = blows.dodge_dice(state, attack)
    if attack.total is not None:
        return _enumerate((attack.total, *plain[1:]), 0, dodge, 0 if attack.critical else 1, None)
    critical_from = blows.critical_from(state, attack)
    critical = None
    if critical_from != blows.NEVER:
        critical = blows.blow(state, attack._replace(critical=True)).numbers()
    return _enumerate(plain, blows.attack_dice(state, attack), dodge, critical_from, critical)


@lru_cache(maxsize=8192)
def _enumerate(
    plain: Numbers, dice: int, dodge_dice: int, critical_from: int, critical: Numbers | None
) -> Odds:
    counts: dict[int | None, int] = {}
    for die, die_ways in _kept(dice):
        is_critical = die >= critical_from
        attack, damage, defense, armor = critical if is_critical and critical else plain
        for dodge, dodge_ways in _kept(dodge_dice):
            dealt = blows.damage_of(attack + die - defense - dodge, damage, armor, is_critical)
            counts[dealt] = counts.get(dealt, 0) + die_ways * dodge_ways
    rolls, misses = sum(counts.values()), counts.pop(None, 0)
    amounts = {amount or 0: count for amount, count in counts.items()}
    amounts[0] = amounts.get(0, 0) + misses
    return Odds(1 - misses / rolls, tuple((a, amounts[a] / rolls) for a in sorted(amounts)))


def _kept(dice: int) -> list[tuple[int, int]]:
    return [(face, ways(face, dice)) for face in FACES] if dice else [(0, 1)]
