"""The search of `hard`: each plan is followed by both sides' best replies, into the next turn.

No dice are rolled. A blow deals its expected damage and leaves its target alive with some chance,
so one line of play stands for all of its rolls.
"""

from collections import defaultdict
from functools import lru_cache

from engine.ai.attack_tables import AttackSequence, attack_sequences, expected_damage
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.plans import ActivationPlan
from engine.ai.terrain_masks import TerrainMasks, ThreatMasks, numbers
from engine.rules.recovery import recovered

LEAST_CHANCE_ALIVE = 0.35
"""A unit less likely than this to be alive holds nobody in a fight."""
WIN_VALUE = 60
"""What the game itself is worth, in points, once its end is in sight."""


class SearchUnit:
    __slots__ = ("alive", "ap", "at", "bit", "fighter", "foes", "hidden", "life", "ready", "zones")

    def __init__(self, like: "Fighter | SearchUnit", fighter: Fighter, alive: float) -> None:
        self.fighter, self.alive = fighter, alive
        self.at: int = like.at
        self.bit: int = like.bit
        self.zones: ThreatMasks = like.zones
        self.life: float = like.life
        self.ap: int = like.ap
        self.ready: bool = like.ready
        self.hidden: bool = like.hidden
        self.foes: list[SearchUnit] = []


SearchMove = tuple[float, SearchUnit, SearchUnit, AttackSequence]


class SearchLine:
    """One line of play."""

    def __init__(self, evaluation: Evaluation, units: list[SearchUnit]) -> None:
        self.evaluation, self.units = evaluation, units
        for unit in units:
            side = unit.fighter.side
            unit.foes = [other for other in units if other.fighter.side != side]

    def copy(self) -> "SearchLine":
        return SearchLine(self.evaluation, [SearchUnit(p, p.fighter, p.alive) for p in self.units])

    def move(self, unit: SearchUnit, at: int) -> None:
        unit.at, unit.bit = at, 1 << at
        unit.zones = self.evaluation.terrain.zones(at, unit.fighter.mobility)

    def best_attack(self, unit: SearchUnit, ap_carries_over: bool) -> SearchMove | None:
        fighter, zones, ap = unit.fighter, unit.zones, unit.ap
        foes = [foe for foe in unit.foes if foe.alive > LEAST_CHANCE_ALIVE]
        engaged = watched = False
        for foe in foes:
            engaged = engaged or (zones.contact & foe.bit > 0 and not foe.hidden)
            watched = watched or (foe.ready and foe.zones.anywhere & unit.bit > 0)
        spare = fighter.max_ap - fighter.recovery if ap_carries_over else 0
        best: SearchMove | None = None
        most, last_ap = 0.0, self.evaluation.profile.last_ap * watched
        for foe in foes:
            access = None if foe.hidden else zones.access(foe.bit, engaged and not unit.hidden)
            if access is None:
                continue
            other, life = foe.fighter, int(foe.life + 0.5) or 1
            for sequence in attack_sequences(fighter.stats, other.stats, ap, access):
                lost, kills, dodge_ap = expected_damage(sequence.blows, life, foe.ap)
                gain = lost * other.per_life + kills * other.removal_value + dodge_ap * other.per_ap
                left = ap - sequence.cost
                gain = gain * foe.alive - fighter.per_ap * (
                    (spare - left if spare > left else 0) + (0 if left else last_ap)
                )
                if gain > most:
                    most, best = gain, (gain, unit, foe, sequence)
        return best

    def attack(self, unit: SearchUnit, target: SearchUnit, sequence: AttackSequence) -> None:
        unit.ap -= sequence.cost
        unit.hidden = False
        if sequence.closes and not unit.zones.contact & target.bit:
            taken = sum([other.bit for other in self.units])
            beside = _beside(self.evaluation.terrain, unit.at, target.at)
            self.move(unit, next((at for at in beside if not taken >> at & 1), unit.at))
        self.wound(target, sequence, unit.alive)

    def wound(self, target: SearchUnit, sequence: AttackSequence, chance: float) -> None:
        life = int(target.life + 0.5) or 1
        lost, kills, dodge_ap = expected_damage(sequence.blows, life, target.ap)
        survives = 1 - chance * kills
        if survives > 1e-6:
            target.life = max((life - chance * lost) / survives + target.life - life, 1.0)
        target.alive *= survives
        target.ap -= dodge_ap if chance > 0.5 else 0

    def play_turn(self, mine: bool, ap_carries_over: bool) -> None:
        """The sides take it in turns. One with no attack worth making lets a unit wait."""
        side = self.evaluation.side
        waiting = {
            own: [p for p in self.units if p.ready and (p.fighter.side == side) == own]
            for own in (True, False)
        }
        while waiting[True] or waiting[False]:
            if ready := waiting[mine]:
                best, idle = None, None
                for unit in ready:
                    choice = self.best_attack(unit, ap_carries_over)
                    if choice is None:
                        idle = unit
                    elif best is None or choice[0] * unit.alive > best[0] * best[1].alive:
                        best = choice
                if idle and best and best[0] < self.evaluation.profile.reply_patience:
                    best = None
                actor = best[1] if best else idle or ready[0]
                actor.ready = False
                ready.remove(actor)
                if best:
                    self.attack(*best[1:])
            mine = not mine

    def recover(self) -> None:
        for unit in self.units:
            unit.ap = recovered(unit.ap, unit.fighter.recovery, unit.fighter.max_ap)
            unit.ready = unit.alive > 0.05

    def value(self, with_ap: bool) -> float:
        total, side = 0.0, self.evaluation.side
        for unit in self.units:
            fighter = unit.fighter
            kept = fighter.removal_value + unit.life * fighter.per_life
            if with_ap:
                kept += recovered(unit.ap, fighter.recovery, fighter.max_ap) * fighter.per_ap
            total += unit.alive * (kept if fighter.side == side else -kept)
        return total

    def chance_to_win(self) -> float:
        """Were the game to end now, against the best of the other sides. A draw is half."""
        side, score = self.evaluation.side, dict(self.evaluation.expected_score)
        own = score.pop(side)
        rival = max(score, key=score.__getitem__)
        leads = {own - score[rival]: 1.0}
        for unit in self.units:
            if unit.alive < 1 and unit.fighter.side in (side, rival):
                change = unit.fighter.unit.character.level * (
                    -1 if unit.fighter.side == side else 1
                )
                after: defaultdict[float, float] = defaultdict(float)
                for lead, chance in leads.items():
                    after[lead] += chance * unit.alive
                    after[lead + change] += chance * (1 - unit.alive)
                leads = after
        return sum(chance for lead, chance in leads.items() if lead > 0) + leads.get(0, 0.0) / 2


@lru_cache(maxsize=32768)
def _beside(terrain: TerrainMasks, start: int, target: int) -> list[int]:
    """The squares next to a target, the nearest to the attacker first."""
    x, y = terrain.square(start)
    squares = numbers(terrain.around(1 << target) & terrain.passable & ~(1 << target))
    return sorted(
        squares, key=lambda at: (terrain.square(at)[0] - x) ** 2 + (terrain.square(at)[1] - y) ** 2
    )


def after_replies(evaluation: Evaluation, actor: Fighter, plan: ActivationPlan) -> float:
    """What the position comes to for the actor's side, once a plan has been answered."""
    units = {
        fighter.id: SearchUnit(fighter, fighter, 1.0) for fighter in evaluation.fighters.values()
    }
    line, own = SearchLine(evaluation, list(units.values())), units[actor.id]
    line.move(own, plan.at)
    own.ap = plan.ap
    if plan.blows:
        own.hidden = False
        line.wound(units[plan.struck.target], AttackSequence(0, plan.blows, False), 1.0)
    turns_left = evaluation.turns_left
    line.play_turn(False, turns_left > 0)
    value = line.value(turns_left > 0)
    if not turns_left:
        return value / 4 + WIN_VALUE * line.chance_to_win()
    line.recover()
    other = line.copy()
    line.play_turn(True, turns_left > 1)
    other.play_turn(False, turns_left > 1)
    later = (line.value(turns_left > 1) + other.value(turns_left > 1)) / 2
    if turns_left == 1:
        later += WIN_VALUE * (line.chance_to_win() + other.chance_to_win()) / 2
    return value + evaluation.profile.next_turn * (later - value)
