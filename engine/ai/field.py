"""The position as the computer weighs it: what each unit is worth, and where it is in danger."""

from math import exp, sqrt
from typing import NamedTuple

from engine.ai import arms
from engine.ai.arms import Blow, toll, volleys
from engine.ai.ground import Access, ground_of
from engine.ai.kits import kit_of
from engine.ai.temper import Temper, stance
from engine.pieces import Unit
from engine.rules.activation import is_ready
from engine.state import State

LEAST_WORTH = 5
"""A unit of level 0 scores nothing, but it still fights."""


class Fighter:
    """A unit on the board, with its figures as they are now."""

    def __init__(self, field: "Field", unit: Unit) -> None:
        state, ground = field.state, field.ground
        self.unit, self.id, self.side = unit, unit.id, unit.side
        self.at = ground.number(unit.square)
        self.bit = 1 << self.at
        self.life, self.ap, self.hidden = unit.life, unit.ap, unit.hidden
        self.ready = is_ready(unit) and unit is not state.active
        self.build, self.gait, self.max_ap, self.recovery = kit_of(state, unit)
        self.engaged = False
        self.foes: list[Fighter] = []
        self.zones = ground.zones(self.at, self.gait)
        self.level = max(unit.character.level, LEAST_WORTH)
        worth = self.level * (field.stance.caution if unit.side == field.side else 1)
        self.bounty = worth * field.finality
        """What its removal is worth, on top of its life."""
        self.per_life = (worth - self.bounty) / unit.character.life
        self.per_ap = worth * field.temper.ap

    def loss(self, life: float, removed: float) -> float:
        return life * self.per_life + removed * self.bounty

    def recovered(self, ap: float) -> float:
        return min(ap + self.recovery, self.max_ap)


class Struck(NamedTuple):
    """What a plan does to its target, which is less of a threat afterwards."""

    target: int = -1
    kills: float = 0.0
    dodges: int = 0


NOBODY = Struck()
Threat = tuple[Fighter, Access, float]
"""An enemy, how it gets at a square, and the chance that it picks the unit there."""


class Field:
    def __init__(self, state: State, side: int, temper: Temper) -> None:
        self.state, self.side, self.temper = state, side, temper
        self.ground = ground_of(state.board)
        self.turns_left = state.setup.turns - state.turn
        self.stance = stance(state, side, temper)
        self.finality = 0.35 + 0.62 / (1 + self.turns_left) ** 1.5
        """The share of a unit's worth that only its removal takes: wounds score nothing."""
        self.fighters = {unit.id: Fighter(self, unit) for unit in state.units if unit.at}
        for one in self.fighters.values():
            one.foes = [other for other in self.fighters.values() if other.side != one.side]
            one.engaged = not one.hidden and any(
                one.zones.contact & foe.bit and not foe.hidden for foe in one.foes
            )
        self._threats: dict[tuple[int, int], list[Threat]] = {}
        self._holds: dict[tuple[int, int, int, Struck], float] = {}

    def threats(self, one: Fighter, at: int) -> list[Threat]:
        found = self._threats.get((one.id, at))
        if found is None:
            found = self._threats[one.id, at] = []
            bit = 1 << at
            for foe in one.foes:
                others = [f for f in foe.foes if f is not one and not f.hidden]
                pinned = foe.engaged and any(foe.zones.contact & f.bit for f in others)
                if access := foe.zones.access(bit, pinned):
                    zone = foe.zones.contact if pinned else foe.zones.anywhere
                    choices = sum([1 for other in others if zone & other.bit])
                    found.append((foe, access, 1 / (1 + 0.3 * choices)))
        return found

    def danger(
        self, one: Fighter, at: int, ap: int, struck: Struck = NOBODY
    ) -> tuple[float, float]:
        """The points that it can expect to lose there this turn, and the dodges that it makes."""
        coming: list[tuple[Blow, float]] = []
        for foe, access, chance in self.threats(one, at):
            if not foe.ready:
                continue
            held = foe.ap
            if foe.id == struck.target:
                held, chance = held - struck.dodges, chance * (1 - struck.kills)
            if options := volleys(foe.build, one.build, held, access):
                coming += [(blow, chance) for blow in options[-1].blows]
        return _peril(one, coming, ap) if coming else (0.0, 0.0)

    def hold(self, one: Fighter, at: int, ap: int, struck: Struck = NOBODY) -> float:
        """What it is worth to a unit to end its activation on a square, with so many AP."""
        key = one.id, at, ap, struck
        value = self._holds.get(key)
        if value is None:
            unseen = 0.25 if one.hidden and struck is NOBODY else 1.0
            heed = unseen * self.temper.wariness
            loss, dodges = self.danger(one, at, ap, struck)
            value = -loss * heed
            if self.turns_left:
                later = one.recovered(ap - dodges * unseen)
                value += later * one.per_ap
                value += self.temper.foresight * self._next_turn(one, at, later, struck, heed)
            self._holds[key] = value
        return value

    def _next_turn(self, one: Fighter, at: int, ap: float, struck: Struck, heed: float) -> float:
        """Its best attack from there next turn, less the attacks that it will be open to."""
        coming: list[tuple[Blow, float]] = []
        engaged, bit, held = False, 1 << at, int(ap + 0.5)
        for foe, access, chance in self.threats(one, at):
            if foe.id == struck.target:
                chance *= 1 - struck.kills
            engaged |= foe.zones.contact & bit > 0 and not foe.hidden
            theirs = foe.recovery if foe.ready else min(foe.ap + foe.recovery, foe.max_ap)
            if options := volleys(foe.build, one.build, theirs, access):
                coming += [(blow, chance) for blow in options[-1].blows]
        loss, dodges = _peril(one, coming, held) if coming else (0.0, 0.0)
        best = 0.0
        for foe in one.foes:
            # Lines are the same both ways, so one set of masks serves every square.
            access = self.ground.zones(foe.at, one.gait).access(bit, engaged)
            if access and (options := volleys(one.build, foe.build, held, access)):
                lost, kills, dodged = toll(options[-1].blows, foe.life, 1)
                gain = lost * foe.per_life + kills * foe.bounty + dodged * foe.per_ap
                best = max(best, gain * (0.3 if foe.hidden else 1))
        return best - heed * (loss + dodges * one.per_ap)

    def ap_worth(self, one: Fighter, ap: int) -> float:
        """What it loses by paying so many AP out of turn."""
        if ap <= 0:
            return 0.0
        left = max(one.ap - ap, 0)
        poison = self.poison(one, ap)
        kept = self.hold(one, one.at, one.ap) - self.hold(one, one.at, left)
        if one.ready or one.unit is self.state.active:
            busy = 1.0 if self.threats(one, one.at) else 0.3
            kept = max(kept, (one.ap - left) * one.per_ap * busy)
        return max(kept, 0.0) + poison

    def poison(self, one: Fighter, ap: int) -> float:
        if "poison" not in one.unit.states:
            return 0.0
        return one.loss(min(ap, one.life), ap + one.unit.poison_due >= one.life)


def _peril(one: Fighter, coming: list[tuple[Blow, float]], ap: int) -> tuple[float, float]:
    """Blows that may come, summed as a bell curve. The worst are dodged while AP last."""
    mean = variance = dodges = 0.0
    if 0 < ap < len(coming):
        coming.sort(key=lambda pair: -pair[0].saving)
    for blow, chance in coming:
        amount, square = blow.mean, blow.square
        if dodges < ap and blow.saving >= arms.WORTH_DODGING:
            share = min((ap - dodges) / chance, 1.0) if chance else 0.0
            dodges += share * chance
            amount -= share * blow.saving
            square -= share * (square - blow.dodged_square)
        mean += chance * amount
        variance += chance * square - (chance * amount) ** 2
    spread = 0.6 * sqrt(max(variance, 0.0)) + 0.1
    removed = 1 / (1 + exp(min((one.life - 0.5 - mean) / spread, 30)))
    return min(mean, one.life) * one.per_life + removed * one.bounty, dodges
