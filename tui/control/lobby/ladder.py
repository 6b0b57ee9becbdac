"""The rated ladder, worked out from the record with openskill's Plackett-Luce model."""

from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from saves.server.records import GameResult, ResultSeat

GameOutcome = Literal["won", "drawn", "lost"]
ESTABLISHED = 5
"""Rated games after which a rating is no longer provisional."""
_SCALE = 60
"""It puts the model's starting mean of 25 at the 1500 that chess players know."""
_MODEL = PlackettLuce()


class LadderRow(NamedTuple):
    rank: int
    member: str
    name: str
    rating: int
    games: int
    won: int
    drawn: int
    lost: int
    provisional: bool


def outcome(result: GameResult, seat: ResultSeat) -> GameOutcome:
    lost = seat.outside_draw or any(other.won for other in result.seats)
    return "won" if seat.won else "lost" if lost else "drawn"


def place(result: GameResult, seat: ResultSeat) -> int:
    """0 for the winners or those who drew, and 1 for the rest."""
    return int(outcome(result, seat) == "lost")


class Ladder:
    def __init__(self) -> None:
        self._ratings: dict[str, PlackettLuceRating] = {}
        self._outcomes: dict[str, Counter[GameOutcome]] = {}
        self.changes: dict[int, dict[str, int]] = {}
        """What each rated game did to its players' ratings, by table."""

    def rating(self, member: str) -> int:
        return round((self._ratings.get(member) or _MODEL.rating()).mu * _SCALE)

    def rate(self, result: GameResult) -> None:
        """Results come in their order. The losing sides of one game tie with each other."""
        sides: dict[int, list[ResultSeat]] = {}
        for seat in result.seats:
            sides.setdefault(seat.side, []).append(seat)
            self._outcomes.setdefault(seat.member, Counter())[outcome(result, seat)] += 1
        before = {seat.member: self.rating(seat.member) for seat in result.seats}
        teams = [
            [self._ratings.get(seat.member) or _MODEL.rating() for seat in side]
            for side in sides.values()
        ]
        places = [float(place(result, side[0])) for side in sides.values()]
        rated = _MODEL.rate(teams, ranks=places)
        for side, ratings in zip(sides.values(), rated, strict=True):
            self._ratings.update(zip((seat.member for seat in side), ratings, strict=True))
        self.changes[result.table] = {m: self.rating(m) - was for m, was in before.items()}

    def rows(self, name_of: Callable[[str], str]) -> list[LadderRow]:
        """The highest first, with provisional ratings below all the others."""

        def row(member: str) -> LadderRow:
            count = self._outcomes[member]
            return LadderRow(
                0, member, name_of(member), self.rating(member), count.total(), count["won"],
                count["drawn"], count["lost"], count.total() < ESTABLISHED,
            )  # fmt: skip

        rows = sorted(map(row, self._ratings), key=lambda r: (r.provisional, -r.rating, r.name))
        return [row._replace(rank=rank) for rank, row in enumerate(rows, 1)]
