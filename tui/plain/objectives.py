"""A game's objectives as plain lines and as JSON."""

from typing import Any

from engine.analysis.mission_words import (
    due_text,
    how_to_win,
    reinforcement_lines,
    standing_text,
)
from engine.model.state import State
from engine.rules.objectives import label, payments_due, square_of


def briefing_lines(seen: State) -> list[str]:
    """Nothing for a game with no objectives."""
    if not seen.objectives:
        return []
    mission = seen.setup.mission
    title = f"Mission: {mission.name}. {mission.text}".rstrip() if mission else "Mission:"
    return [title, *(f"  {line}" for line in how_to_win(seen))]


def objective_lines(seen: State) -> list[str]:
    """How each stands, and what the turn will pay."""
    if not seen.objectives:
        return []
    lines = [f"{label(seen, n)}: {standing_text(seen, n)}" for n in range(len(seen.objectives))]
    lines += [] if seen.over else [*reinforcement_lines(seen), due_text(seen)]
    return ["Objectives", *(f"  {line}" for line in lines)]


def objectives_json(seen: State) -> list[dict[str, Any]]:
    def unit_label(number: int | None) -> str | None:
        return None if number is None else seen.units[number].label

    due = [] if seen.over else payments_due(seen)
    return [
        {
            "kind": objective.kind,
            "name": objective.name,
            "at": str(at) if (at := square_of(seen, number)) else None,
            "within": objective.within,
            "zone": str(objective.zone) if objective.zone else None,
            "unit": unit_label(objective.unit),
            "points": objective.points,
            "claimed_by": standing.claimed_by,
            "carrier": unit_label(standing.carrier),
            "paid": [{"side": side, "points": points} for side, points in standing.paid],
            "due": [{"side": p.side, "points": p.points} for p in due if p.objective == number],
        }
        for number, (objective, standing) in enumerate(
            zip(seen.setup.objectives, seen.objectives, strict=True)
        )
    ]
