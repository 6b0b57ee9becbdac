"""The search of `hard`: each plan is followed by both sides' best replies, into the next turn.

No dice are rolled. A blow takes its expected toll and leaves its target alive with some chance,
so one line of play stands for all of its rolls.
"""

from collections import defaultdict
from functools import lru_cache

from engine.ai.attack_tables import AttackSequence, toll, volleys
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.plans import ActivationPlan
from engine.ai.terrain_masks import TerrainMasks, ThreatMasks, numbers

AS_GOOD_AS_GONE = 0.35
"""A unit less likely than this to be alive holds nobody in a fight."""
PATIENCE = 12.0
"""An attack that gains less waits while the side has an idle unit to activate."""
NEXT_TURN = 0.4
"""How far to believe in what the next turn brings."""
A_WIN = 60
"""What the game itself is worth, in points, once its end is in sight."""


class SearchUnit:
    __slots__ = ("alive", "ap", "at", "bit", "foes", "hidden", "life", "one", "ready", "zones")

    def __init__(self, like: "Fighter | SearchUnit", one: Fighter, alive: float) -> None:
        self.one, self.alive = one, alive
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

    def __init__(self, field: Evaluation, pieces: list[SearchUnit]) -> None:
        self.field, self.pieces = field, pieces
        for piece in pieces:
            side = piece.one.side
            piece.foes = [other for other in pieces if other.one.side != side]

    def copy(self) -> "SearchLine":
        return SearchLine(self.field, [SearchUnit(p, p.one, p.alive) for p in self.pieces])

    def move(self, piece: SearchUnit, at: int) -> None:
        piece.at, piece.bit = at, 1 << at
        piece.zones = self.field.ground.zones(at, piece.one.mobility)

    def best_attack(self, piece: SearchUnit, carries: bool) -> SearchMove | None:
        one, zones, ap = piece.one, piece.zones, piece.ap
        foes = [foe for foe in piece.foes if foe.alive > AS_GOOD_AS_GONE]
        engaged = watched = False
        for foe in foes:
            engaged = engaged or (zones.contact & foe.bit > 0 and not foe.hidden)
            watched = watched or (foe.ready and foe.zones.anywhere & piece.bit > 0)
        spare = one.max_ap - one.recovery if carries else 0
        best: SearchMove | None = None
        most = 0.0
        for foe in foes:
            access = None if foe.hidden else zones.access(foe.bit, engaged and not piece.hidden)
            if access is None:
                continue
            other, life = foe.one, int(foe.life + 0.5) or 1
            for volley in volleys(one.build, other.build, ap, access):
                lost, kills, dodges = toll(volley.blows, life, foe.ap)
                gain = lost * other.per_life + kills * other.bounty + dodges * other.per_ap
                left = ap - volley.cost
                gain = gain * foe.alive - one.per_ap * (
                    (spare - left if spare > left else 0) + (1.5 if watched and not left else 0)
                )
                if gain > most:
                    most, best = gain, (gain, piece, foe, volley)
        return best

    def strike(self, piece: SearchUnit, target: SearchUnit, volley: AttackSequence) -> None:
        piece.ap -= volley.cost
        piece.hidden = False
        if volley.closes and not piece.zones.contact & target.bit:
            taken = sum([other.bit for other in self.pieces])
            beside = _beside(self.field.ground, piece.at, target.at)
            self.move(piece, next((at for at in beside if not taken >> at & 1), piece.at))
        self.wound(target, volley, piece.alive)

    def wound(self, target: SearchUnit, volley: AttackSequence, chance: float) -> None:
        life = int(target.life + 0.5) or 1
        lost, kills, dodges = toll(volley.blows, life, target.ap)
        survives = 1 - chance * kills
        if survives > 1e-6:
            target.life = max((life - chance * lost) / survives + target.life - life, 1.0)
        target.alive *= survives
        target.ap -= dodges if chance > 0.5 else 0

    def play_turn(self, mine: bool, carries: bool) -> None:
        """The sides take it in turns. One with no attack worth making lets a unit wait."""
        side = self.field.side
        waiting = {
            own: [p for p in self.pieces if p.ready and (p.one.side == side) == own]
            for own in (True, False)
        }
        while waiting[True] or waiting[False]:
            if ready := waiting[mine]:
                best, idle = None, None
                for piece in ready:
                    choice = self.best_attack(piece, carries)
                    if choice is None:
                        idle = piece
                    elif best is None or choice[0] * piece.alive > best[0] * best[1].alive:
                        best = choice
                if idle and best and best[0] < PATIENCE:
                    best = None
                actor = best[1] if best else idle or ready[0]
                actor.ready = False
                ready.remove(actor)
                if best:
                    self.strike(*best[1:])
            mine = not mine

    def recover(self) -> None:
        for piece in self.pieces:
            piece.ap = min(piece.ap + piece.one.recovery, piece.one.max_ap)
            piece.ready = piece.alive > 0.05

    def value(self, with_ap: bool) -> float:
        total, side = 0.0, self.field.side
        for piece in self.pieces:
            one = piece.one
            kept = one.bounty + piece.life * one.per_life
            if with_ap:
                kept += min(piece.ap + one.recovery, one.max_ap) * one.per_ap
            total += piece.alive * (kept if one.side == side else -kept)
        return total

    def chance_to_win(self) -> float:
        """Were the game to end now, against the best of the other sides. A draw is half."""
        side, score = self.field.side, self.field.state.score()
        own = score.pop(side)
        rival = max(score, key=score.__getitem__)
        leads = {own - score[rival]: 1.0}
        for piece in self.pieces:
            if piece.alive < 1 and piece.one.side in (side, rival):
                change = piece.one.unit.character.level * (-1 if piece.one.side == side else 1)
                after: defaultdict[int, float] = defaultdict(float)
                for lead, chance in leads.items():
                    after[lead] += chance * piece.alive
                    after[lead + change] += chance * (1 - piece.alive)
                leads = after
        return sum(chance for lead, chance in leads.items() if lead > 0) + leads.get(0, 0.0) / 2


@lru_cache(maxsize=32768)
def _beside(ground: TerrainMasks, start: int, target: int) -> list[int]:
    """The squares next to a target, the nearest to the attacker first."""
    x, y = ground.square(start)
    squares = numbers(ground.around(1 << target) & ground.passable & ~(1 << target))
    return sorted(
        squares, key=lambda at: (ground.square(at)[0] - x) ** 2 + (ground.square(at)[1] - y) ** 2
    )


def after_replies(field: Evaluation, actor: Fighter, plan: ActivationPlan) -> float:
    """What the position comes to for the actor's side, once a plan has been answered."""
    pieces = {one.id: SearchUnit(one, one, 1.0) for one in field.fighters.values()}
    line, own = SearchLine(field, list(pieces.values())), pieces[actor.id]
    line.move(own, plan.at)
    own.ap = plan.ap
    if plan.blows:
        own.hidden = False
        line.wound(pieces[plan.struck.target], AttackSequence(0, plan.blows, False), 1.0)
    turns_left = field.turns_left
    line.play_turn(False, turns_left > 0)
    value = line.value(turns_left > 0)
    if not turns_left:
        return value / 4 + A_WIN * line.chance_to_win()
    line.recover()
    other = line.copy()
    line.play_turn(True, turns_left > 1)
    other.play_turn(False, turns_left > 1)
    later = (line.value(turns_left > 1) + other.value(turns_left > 1)) / 2
    if turns_left == 1:
        later += A_WIN * (line.chance_to_win() + other.chance_to_win()) / 2
    return value + NEXT_TURN * (later - value)
