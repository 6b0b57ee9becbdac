"""A simulation's figures, as plain data."""

from collections import Counter
from typing import Any

from tui.control.simulation import Series, Tally, interval

ReportFigures = dict[str, Any]


def figures(series: Series, tally: Tally, seconds: float) -> ReportFigures:
    """What `--json` prints. Nothing in it depends on the number of jobs, but `seconds`."""
    totals, games = tally.totals, tally.totals["games"]
    wins = [totals["bot 0"], totals["bot 1"]]
    cards, mission = series.cards, series.mission
    characters = cards.characters | {c.id: c for c in (mission.characters if mission else ())}
    return {
        "games": games,
        "wins": wins,
        "draws": totals["draws"],
        "decisions": totals["decisions"],
        "seconds": round(seconds, 4),
        "bots": list(series.bots),
        "intervals": [[round(end, 4) for end in interval(won, games)] for won in wins],
        "seat_wins": [totals[f"seat {seat}"] for seat in range(1, series.seats + 1)],
        "turns": totals["turns"],
        "games_with_a_removal": totals["removals"],
        "games_with_objective_points": totals["scored"],
        "mission": mission.id if mission else None,
        "points": series.points,
        "rules": series.rules,
        "map": series.battlefield.name,
        "armies": [{"name": name, **tally.armies[name]} for name in sorted(tally.armies)],
        "characters": [
            _card(key, characters[key].name, counts, tally.uses[f"character {key}"])
            for key, counts in sorted(tally.characters.items())
        ],
        "advantages": [
            _card(key, cards.advantages[key].name, counts, tally.uses[f"advantage {key}"])
            for key, counts in sorted(tally.advantages.items())
        ],
    }


def _card(key: str, name: str, counts: Counter[str], uses: Counter[str]) -> ReportFigures:
    return {"id": key, "name": name, **counts, "uses": dict(sorted(uses.items()))}
