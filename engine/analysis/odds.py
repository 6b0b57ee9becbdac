"""The exact odds of a single blow, from the figures that the roll itself will use."""

from functools import lru_cache
from typing import NamedTuple

from engine.model.dice import FACES, ways
from engine.model.records import Attack
from engine.model.state import State
from engine.model.steps import ApplyHit
from engine.rules import attack_totals
from engine.rules.loss_limits import loss_limit
from engine.rules.sweeps import shares_its_die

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

    def at_most(self, most: int | None) -> "Odds":
        """With the damage held to a limit, if there is one."""
        if most is None:
            return self
        below = tuple(each for each in self.damage if each[0] < most)
        return Odds(self.hit, (*below, (most, self.kills(most))))


class _RollFigures(NamedTuple):
    """Everything but the dice that decides an attack's result."""

    plain: Numbers
    critical: Numbers | None
    critical_from: int
    dice: int
    dodge_dice: int
    tells_total: bool
    tells_die: bool = False
    known_die: int | None = None


def blow_odds(state: State, attack: Attack) -> Odds:
    """Set `attack.defense` for the odds against a dodge."""
    return _odds(_roll(state, attack)).at_most(most_damage(state, attack))


def most_damage(state: State, attack: Attack) -> int | None:
    limit = loss_limit(state, state.units[attack.target], "attack", attack)
    return limit.amount if limit else None


def figure_odds(figures: Numbers, dice: int, dodge_dice: int, critical_from: int) -> Odds:
    """For a blow between units that are known only by attack, damage, defense and armor."""
    return _odds(_RollFigures(figures, None, critical_from, dice, dodge_dice, False))


def landings(state: State, attack: Attack) -> tuple[tuple[ApplyHit, float], ...]:
    """Each different result of an attack's rolls, with its chance."""
    return _landings(_roll(state, attack))


def _roll(state: State, attack: Attack) -> _RollFigures:
    plain = attack_totals.attack_figures(state, attack).numbers()
    dodge, told = attack_totals.dodge_dice(state, attack), attack_totals.total_is_told(attack)
    if attack.total is not None:
        return _RollFigures(
            (attack.total, *plain[1:]), None, 0 if attack.critical else 1, 0, dodge, told
        )
    critical_from = attack_totals.critical_from(state, attack)
    critical = None
    if critical_from != attack_totals.NEVER:
        critical = attack_totals.attack_figures(state, attack._replace(critical=True)).numbers()
    known = attack_totals.known_die(state, attack)
    dice = 0 if known else attack_totals.attack_dice(state, attack)
    shared = shares_its_die(state, attack)
    return _RollFigures(plain, critical, critical_from, dice, dodge, told, shared, known)


@lru_cache(maxsize=8192)
def _odds(roll: _RollFigures) -> Odds:
    amounts, hits, rolls = {0: 0}, 0, 10 ** (roll.dice + roll.dodge_dice)
    for (hit, damage, *_), count in _counts(roll).items():
        hits += count * hit
        amounts[damage] = amounts.get(damage, 0) + count
    return Odds(hits / rolls, tuple((a, amounts[a] / rolls) for a in sorted(amounts)))


@lru_cache(maxsize=1024)
def _landings(roll: _RollFigures) -> tuple[tuple[ApplyHit, float], ...]:
    rolls = 10 ** (roll.dice + roll.dodge_dice)
    return tuple((ApplyHit(*landing), count / rolls) for landing, count in _counts(roll).items())


def _counts(roll: _RollFigures) -> dict[tuple[bool, int, bool, int, int], int]:
    """How many of the possible rolls give each result."""
    counts: dict[tuple[bool, int, bool, int, int], int] = {}
    dodges = _kept(roll.dodge_dice)
    for die, die_ways in [(roll.known_die, 1)] if roll.known_die else _kept(roll.dice):
        critical = die >= roll.critical_from
        attack, damage, defense, armor = roll.critical if critical and roll.critical else roll.plain
        for dodge, dodge_ways in dodges:
            dealt = attack_totals.damage_of(attack + die - defense - dodge, damage, armor, critical)
            hit = dealt is not None
            total = attack + die if hit and roll.tells_total else 0
            landing = (hit, dealt or 0, critical, total, die * roll.tells_die)
            counts[landing] = counts.get(landing, 0) + die_ways * dodge_ways
    return counts


def _kept(dice: int) -> list[tuple[int, int]]:
    return [(face, ways(face, dice)) for face in FACES] if dice else [(0, 1)]
