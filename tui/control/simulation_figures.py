"""A simulation's figures, as plain data."""

from collections import Counter
from typing import Any

from tui.control.simulation import Series, Tally, interval

ReportFigures = dict[str, Any]


def figures(series: Series, tally: Tally, seconds: float) -> ReportFigures:
    """What `--json` prints. Nothing in it depends on the number of jobs, but `seconds`."""
    totals, games = tally.totals, tally.totals["games"]
    wins = [totals["bot 0"], totals["bot 1"]]
    cards = series.cards
    return {
        "games": games,
        "wins": wins,
        "draws": totals["draws"],
        "decisions": totals["decisions"],
        "seconds": round(seconds, 4),
        "bots": list(series.bots),
        "intervals": [[round(end, 4) for end in interval(won, games)] for won in wins],
        "seat_wins": [totals["seat 1"], totals["seat 2"]],
        "turns": totals["turns"],
        "games_with_a_removal": totals["removals"],
        "points": series.points,
        "rules": series.rules,
        "map": series.battlefield.name,
        "armies": [{"name": name, **tally.armies[name]} for name in sorted(tally.armies)],
        "characters": [
            _card(key, cards.characters[key].name, counts, tally.uses[f"character {key}"])
            for key, counts in sorted(tally.characters.items())
        ],
        "advantages": [
            _card(key, cards.advantages[key].name, counts, tally.uses[f"advantage {key}"])
            for key, counts in sorted(tally.advantages.items())
        ],
    }


def _card(key: str, name: str, counts: Counter[str], uses: Counter[str]) -> ReportFigures:
    return {"id": key, "name": name, **counts, "uses": dict(sorted(uses.items()))}
