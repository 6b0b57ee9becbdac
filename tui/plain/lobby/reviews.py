"""The plain lobby's review of a finished game, worked out while its player can go on typing."""

import asyncio
from collections.abc import Callable, Iterator

from engine.errors import Refused
from engine.play.match import Match
from engine.text import counted
from tui.control.lobby.lobby import Lobby
from tui.control.review import Review, usual_seat
from tui.plain.lobby.game import ServedGame
from tui.plain.lobby.verbs import Lines, number_in
from tui.render.review import progress_line, review_lines


class PlainReviews:
    """One at a time. It calls `wake` when `news` has something to say."""

    def __init__(self, lobby: Lobby, member: str, wake: Callable[[], None]) -> None:
        self._lobby, self._member, self._wake = lobby, member, wake
        self._running: tuple[Review, asyncio.Task[None]] | None = None
        self._how_to_see: Callable[[int], str] | None = None
        self._reported = ""

    @property
    def under_way(self) -> bool:
        return self._running is not None

    async def enter(self, text: str, game: ServedGame | None, table: int) -> Lines:
        """For a game by its number, or else `game`, which is at `table` or is a solo one."""
        if text.lower() == "stop":
            return ["The review is stopped." if self.stop() else "No review is under way."]
        if text:
            result = self._lobby.results.get(number_in(text, "a game's number"), self._member)
            match = await self._lobby.results.replay(result.table, self._member)
            own = result.seat_of(self._member)
            return self._start(match, result.seats.index(own) + 1 if own else None, result.table)
        if game is None:
            raise Refused("open a finished game first, or give its number; results lists them")
        return self._start(game.runner.match, game.seats[0] if game.seats else None, table)

    def _start(self, match: Match, seat: int | None, table: int) -> Lines:
        review = Review(match, seat or usual_seat(match))
        self.stop()
        task = asyncio.create_task(review.work_off_the_loop(self._lobby.bot_pool, self._wake))
        task.add_done_callback(lambda _: self._wake())
        self._running, self._reported = (review, task), ""
        self._how_to_see = (lambda place: f"replay {table} {place}") if table else None
        return [f"Going over {counted(match.decisions, 'decision')}. review stop cancels it."]

    def stop(self) -> bool:
        """Whether one was under way."""
        running, self._running = self._running, None
        if running:
            running[1].cancel()
        return running is not None

    def news(self) -> Iterator[str]:
        if self._running is None:
            return
        review, task = self._running
        if task.done():
            self._running = None
            if not task.cancelled():
                task.result()
                yield from review_lines(review, self._how_to_see)
        elif (line := progress_line(review)) not in ("", self._reported):
            self._reported = line
            yield line
