"""Turning written objectives into those of one game: their squares, owners and marked units."""

from collections.abc import Sequence
from functools import cache

from engine.board.landmarks import Landmarks
from engine.board.squares import Square, Zone
from engine.errors import Invalid, suggest
from engine.model.objectives import Objective, PaidTo
from engine.model.records import Setup, Unit
from engine.play.missions import LEADER, WEAKEST, ObjectiveRule, check_on_board, seats_meant
from engine.text import slug

_NAMES = {
    "hold": "Hill", "claim": "Flag", "carry": "Relic", "reach": "Goal", "escort": "Waystation",
    "remove": "Target",
}  # fmt: skip
_PAID_TO: dict[str, PaidTo] = {"reach": "enemies", "escort": "owner", "remove": "enemies"}
_WITHIN = {"hold": 3, "escort": 1}


def place_objectives(
    rules: Sequence[ObjectiveRule], setup: Setup, units: Sequence[Unit]
) -> tuple[Objective, ...]:
    homes = cache(lambda: setup.zones or tuple(_ground_of(units, seat) for seat in setup.seats))
    landmarks = cache(lambda: Landmarks(setup.board, homes()))
    placed: list[Objective] = []
    for rule in rules:
        name = rule.name or _NAMES[rule.kind]
        check_on_board(setup, name, rule.at, rule.zone)
        seats: Sequence[int | None] = seats_meant(setup, rule.seat) or [None]
        for seat in seats:
            at, zone, unit = rule.at, rule.zone, None
            taken = [other.at for other in placed if other.at]
            if rule.kind == "reach" and seat:
                zone = zone or homes()[seat - 1]
            elif seat and rule.is_relative:
                forward = 100 if rule.forward is None else rule.forward
                at = landmarks().ahead(seat, forward, rule.right or 0, taken)
            elif rule.kind not in ("reach", "remove"):
                at = at or landmarks().centre(taken)
            if seat and rule.kind in ("escort", "remove"):
                unit = _marked(rule.unit or LEADER, [u for u in units if u.seat == seat]).id
            objective = Objective(
                kind=rule.kind,
                name=name,
                points=rule.points,
                at=at,
                within=_WITHIN.get(rule.kind, 0) if rule.within is None else rule.within,
                zone=zone,
                unit=unit,
                seat=seat,
                pays=rule.pays or (_PAID_TO.get(rule.kind, "anyone") if seat else "anyone"),
                turns=tuple(sorted(set(rule.turns or ()))),
                wins=rule.wins,
            )
            placed.append(objective)
    return tuple(placed)


def _ground_of(units: Sequence[Unit], seat: int) -> Zone:
    """A scenario has no zones, so the rectangle round a seat's units stands for one."""
    columns, rows = zip(*(u.at for u in units if u.seat == seat and u.at), strict=True)
    return Zone(Square(min(columns), min(rows)), Square(max(columns), max(rows)))


def _marked(wanted: str, own: Sequence[Unit]) -> Unit:
    """Of equals, the first in the army."""
    word = slug(wanted)
    if word in (LEADER, WEAKEST):
        starters = [unit for unit in own if unit.waits_for == "deployment"] or own
        return (max if word == LEADER else min)(starters, key=lambda unit: unit.character.level)
    for unit in own:
        if slug(unit.character.card_id) == word:
            return unit
    known = [LEADER, WEAKEST, *(unit.character.card_id for unit in own)]
    missing = f'seat {own[0].seat} has no "{wanted[:60]}" to mark{suggest(word, known)}'
    raise Invalid(missing, "objectives")
