"""The position as the computer weighs it: what each unit is worth, and where it is in danger."""

from math import exp, hypot, sqrt
from typing import NamedTuple

from engine.ai import attack_tables
from engine.ai.attack_tables import AttackOdds, ExpectedDamage, toll, volleys
from engine.ai.nearby_units import in_scene
from engine.ai.profiles import BotProfile, stance
from engine.ai.terrain_masks import Access, ground_of
from engine.ai.unit_figures import kit_of
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.activation import is_ready

LEAST_WORTH = 5
"""A unit of level 0 scores nothing, but it still fights."""
FINALITY = 0.45
"""Early in a game, the share of a unit's worth that only its removal takes."""
SHARING = 1.6
"""How far to allow for an enemy having other targets."""
HOPE = 0.35
"""How much its own attacks next turn count. Set higher, units hover and never strike."""


class Fighter:
    """A unit on the board, with its figures as they are now."""

    def __init__(self, field: "Evaluation", unit: Unit) -> None:
        state, ground = field.state, field.ground
        self.unit, self.id, self.side = unit, unit.id, unit.side
        self.at = ground.number(unit.square)
        self.bit = 1 << self.at
        self.life, self.ap, self.hidden = unit.life, unit.ap, unit.hidden
        self.ready = is_ready(unit) and unit is not state.active
        self.build, self.mobility, self.max_ap, self.recovery = kit_of(state, unit)
        self.next_ap = min(self.recovery + (0 if self.ready else self.ap), self.max_ap)
        """What it is likely to hold next turn: one that is ready will spend what it has."""
        self.engaged, self.engaged_with = False, 0
        self.contested = 0
        """The squares on which it would be engaged."""
        self.foes: list[Fighter] = []
        self.zones = ground.zones(self.at, self.mobility)
        self.level = max(unit.character.level, LEAST_WORTH)
        worth = self.level * (field.stance.caution if unit.side == field.side else 1)
        self.bounty: float = worth * field.finality
        """What its removal is worth, on top of its life."""
        self.per_life: float = (worth - self.bounty) / unit.character.life
        self.per_ap: float = worth * field.profile.ap

    def loss(self, life: float, removed: float) -> float:
        return life * self.per_life + removed * self.bounty

    def cost_of(self, taken: ExpectedDamage) -> float:
        return taken[0] * self.per_life + taken[1] * self.bounty + taken[2] * self.per_ap

    def recovered(self, ap: float) -> float:
        return min(ap + self.recovery, self.max_ap)


class TargetOutcome(NamedTuple):
    """What a plan does to its target, which is less of a threat afterwards."""

    target: int = -1
    kills: float = 0.0
    dodges: int = 0


NOBODY = TargetOutcome()
EnemyAccess = tuple[Fighter, Access]
"""An enemy, and how it gets at a square."""


class Evaluation:
    def __init__(self, state: State, side: int, profile: BotProfile) -> None:
        self.state, self.side, self.profile = state, side, profile
        self.ground = ground_of(state.board)
        self.turns_left = state.setup.turns - state.turn
        self.stance = stance(state, side, profile)
        self.finality: float = FINALITY + (0.97 - FINALITY) / (1 + self.turns_left) ** 1.5
        """The share of a unit's worth that only its removal takes: wounds score nothing."""
        self.fighters = {unit.id: Fighter(self, unit) for unit in in_scene(state, side)}
        for one in self.fighters.values():
            one.foes = [other for other in self.fighters.values() if other.side != one.side]
            for foe in one.foes:
                if not foe.hidden:
                    one.contested |= foe.zones.contact
                    one.engaged_with |= 0 if one.hidden else foe.bit & one.zones.contact
            one.engaged = one.engaged_with > 0
        self._threats: dict[tuple[int, int], list[EnemyAccess]] = {}
        self._elsewhere: dict[tuple[int, int, bool], float] = {}
        self._holds: dict[tuple[int, int, int, TargetOutcome], float] = {}

    def threats(self, one: Fighter, at: int) -> list[EnemyAccess]:
        found = self._threats.get((one.id, at))
        if found is None:
            bit = 1 << at
            found = self._threats[one.id, at] = [
                (foe, access)
                for foe in one.foes
                if (access := foe.zones.access(bit, foe.engaged_with & ~one.bit > 0))
            ]
        return found

    def _other_prey(self, foe: Fighter, one: Fighter, now: bool) -> float:
        """What an enemy could gain by attacking somebody else, this turn or the next."""
        best = self._elsewhere.get((foe.id, one.id, now))
        if best is None:
            best, pinned = 0.0, foe.engaged_with & ~one.bit > 0
            for other in foe.foes:
                if other is not one and not other.hidden:
                    access = foe.zones.access(other.bit, pinned)
                    ap = foe.ap if now else foe.next_ap
                    if access and (options := volleys(foe.build, other.build, ap, access)):
                        dodges = other.ap if now else other.next_ap
                        best = max(best, other.cost_of(toll(options[-1].blows, other.life, dodges)))
            best = self._elsewhere[foe.id, one.id, now] = best * SHARING
        return best

    def _coming(
        self, one: Fighter, at: int, ap: int, struck: TargetOutcome, now: bool
    ) -> list[tuple[AttackOdds, float]]:
        """The blows that a unit is open to, each with the share of it that standing there adds.

        An enemy that has other targets would do its harm anyway.
        """
        coming = []
        for foe, access in self.threats(one, at):
            if now and not foe.ready:
                continue
            held, share = foe.ap if now else foe.next_ap, 1.0
            if foe.id == struck.target:
                held, share = held - struck.dodges * now, 1 - struck.kills
            if options := volleys(foe.build, one.build, held, access):
                blows = options[-1].blows
                if other := self._other_prey(foe, one, now):
                    harm = one.cost_of(toll(blows, one.life, ap)) + 1e-9
                    share *= (hypot(harm, other) - other) / harm
                for blow in blows:
                    coming.append((blow, share))
        return coming

    def danger(
        self, one: Fighter, at: int, ap: int, struck: TargetOutcome = NOBODY
    ) -> tuple[float, float]:
        """The points that it can expect to lose there this turn, and the dodges that it makes."""
        coming = self._coming(one, at, ap, struck, True)
        return _peril(one, coming, ap) if coming else (0.0, 0.0)

    def hold(self, one: Fighter, at: int, ap: int, struck: TargetOutcome = NOBODY) -> float:
        """What it is worth to a unit to end its activation on a square, with so many AP."""
        key = one.id, at, ap, struck
        value = self._holds.get(key)
        if value is None:
            unseen = 0.25 if one.hidden and struck is NOBODY else 1.0
            heed = unseen * self.profile.wariness
            loss, dodges = self.danger(one, at, ap, struck)
            value = -loss * heed
            if self.turns_left:
                later = one.recovered(ap - dodges * unseen)
                value += later * one.per_ap
                value += self.profile.foresight * self._next_turn(one, at, later, struck, heed)
            self._holds[key] = value
        return value

    def _next_turn(
        self, one: Fighter, at: int, ap: float, struck: TargetOutcome, heed: float
    ) -> float:
        """Its best attack from there next turn, less the attacks that it will be open to."""
        bit, held = 1 << at, int(ap + 0.5)
        engaged = one.contested & bit > 0 and not one.hidden
        coming = self._coming(one, at, held, struck, False)
        loss, dodges = _peril(one, coming, held) if coming else (0.0, 0.0)
        best = 0.0
        for foe in one.foes:
            # Lines are the same both ways, so one set of masks serves every square.
            access = self.ground.zones(foe.at, one.mobility).access(bit, engaged)
            if access and (options := volleys(one.build, foe.build, held, access)):
                gain = foe.cost_of(toll(options[-1].blows, foe.life, 1))
                best = max(best, gain * (0.3 if foe.hidden else 1))
        return best * HOPE - heed * (loss + dodges * one.per_ap)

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


def _peril(one: Fighter, coming: list[tuple[AttackOdds, float]], ap: int) -> tuple[float, float]:
    """Blows that may come, summed as a bell curve. The worst are dodged while AP last."""
    mean = variance = dodges = 0.0
    if 0 < ap < len(coming):
        coming.sort(key=lambda pair: -pair[0].saving)
    for blow, chance in coming:
        amount, square = blow.mean, blow.square
        if dodges < ap and blow.saving >= attack_tables.WORTH_DODGING:
            share = min((ap - dodges) / chance, 1.0) if chance else 0.0
            dodges += share * chance
            amount -= share * blow.saving
            square -= share * (square - blow.dodged_square)
        mean += chance * amount
        variance += chance * square - (chance * amount) ** 2
    spread = 0.6 * sqrt(max(variance, 0.0)) + 0.1
    removed = 1 / (1 + exp(min((one.life - 0.5 - mean) / spread, 30)))
    return min(mean, one.life) * one.per_life + removed * one.bounty, dodges
