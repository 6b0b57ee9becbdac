"""The server's record: recent games to replay, the ladder, and one player against another."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from engine.errors import GameError
from engine.play.match import Match
from engine.text import counted
from saves.server.records import GameResult
from tui.control.lobby.ladder import ESTABLISHED, LadderRow, outcome
from tui.control.lobby.listing import age, sides_of, verdict_of
from tui.control.requests import ShowReview
from tui.render.text import plain, spread
from tui.screens.dialogs import Ask
from tui.screens.lobby.game import TableReplay
from tui.screens.lobby.lobby_page import LobbyPage, checking
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm
from tui.widgets.row_list import Row, RowList

MOST_LISTED = 500
REVIEW = bind("a", "review", "Review")


class GamesPage(LobbyPage[str]):
    """It lists finished games, and is dismissed with the name of a player to challenge."""

    def __init__(self, games: Sequence[GameResult], title: str, empty: str) -> None:
        super().__init__()
        rows = [Row(game, partial(self._game_line, game)) for game in games[:MOST_LISTED]]
        self._games = RowList(lambda: rows, self._replay, title, empty=empty)
        self.panes = [self._games]

    def hint(self) -> str | Text:
        if (game := self._games.value) is None:
            return ""
        verdict, scores = verdict_of(game, how=True), {s.side: s.score for s in game.seats}
        score = f", {' to '.join(map(str, sorted(scores.values(), reverse=True)))}" * (
            game.ending == "played"
        )
        change = self.app.lobby.results.rating_change(game.table, self.app.member)
        rated = "casual" if not game.rated else "rated" if change is None else f"you {change:+}"
        return plain(f"Game {game.table}: {verdict}{score}, turn {game.turns}; {rated}")

    def _game_line(self, game: GameResult, width: int) -> Text:
        mine = game.seat_of(self.app.member)
        lost = mine and outcome(game, mine) == "lost"
        tone = "good" if mine and mine.won else "bad" if lost else "muted"
        end = Text.assemble(plain(verdict_of(game), tone), (f" {age(game.ended):>4}", "faint"))
        return spread(sides_of(game), end, width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "review" or (self.focused is self._games and bool(self._games.value))

    async def action_review(self) -> None:
        if (game := self._games.value) and (match := await self._read(game)):
            own = game.seat_of(self.app.member)
            self.request(ShowReview(match, (game.seats.index(own) + 1,) if own else ()))

    async def _replay(self, game: GameResult) -> None:
        if match := await self._read(game):
            self.attempt(lambda: self.open(TableReplay(match)))

    async def _read(self, game: GameResult) -> Match | None:
        """None too if a key has opened something during the reading."""
        try:
            match = await self.app.lobby.results.replay(game.table, self.app.member)
        except GameError as error:
            self.refuse(self.app.profile.told(error))
            return None
        return match if self.is_on_top else None


class ClubResultsScreen(GamesPage):
    heading = "Results"
    BINDINGS = [
        bind_confirm("select", "Replay"),
        REVIEW,
        bind("tab", "app.focus_next", "Ladder"),
        bind("h", "ask_name", "Head to head"),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        results = self.app.lobby.results
        super().__init__(results.recent(self.app.member), "Recent games", "None has ended yet.")
        rows = [Row(row, partial(self._ladder_line, row)) for row in results.ladder()]
        self._ladder = RowList(
            lambda: rows, lambda row: self._compare(row.member), "Ladder",
            empty="No rated game has ended yet.", id="ladder",
        )  # fmt: skip
        self.panes.append(self._ladder)

    def body(self) -> ComposeResult:
        yield from self.panes

    def key_labels(self) -> dict[str, str]:
        on_ladder = {"select": "Head to head", "app.focus_next": "Games", "ask_name": "By name"}
        return on_ladder if self.focused is self._ladder else {}

    def hint(self) -> str | Text:
        if self.focused is not self._ladder or (row := self._ladder.value) is None:
            return super().hint()
        counts = f"{row.won} won, {row.drawn} drawn, {row.lost} lost"
        provisional = f"; provisional (?) until {ESTABLISHED} games" * row.provisional
        return plain(f"{row.name}: {counts}{provisional}")

    def action_ask_name(self) -> None:
        find = self.app.lobby.members.with_name
        ask = Ask("Your games against whom?", check=checking(find, self.app))
        self.open(ask, lambda name: self._compare(find(name).id))

    def _compare(self, other: str) -> None:
        if other == self.app.member:
            self.say("That is you.", "muted")
        else:
            self.open(HeadToHeadScreen(other), self.leave)

    def _ladder_line(self, row: LadderRow, width: int) -> Text:
        name = plain(row.name, "heading" if row.member == self.app.member else "")
        figures = Text.assemble(
            (f"{row.rating}{'?' if row.provisional else ' '}", "accent"),
            (f"{f'{row.won}-{row.drawn}-{row.lost}':>8}", "muted"),
        )
        return spread(Text.assemble((f"{row.rank:>2} ", "muted"), name), figures, width)


class HeadToHeadScreen(GamesPage):
    BINDINGS = [
        bind_confirm("select", "Replay"),
        REVIEW,
        bind("c", "challenge", "Challenge"),
        HELP,
        BACK,
    ]

    def __init__(self, other: str) -> None:
        lobby = self.app.lobby
        self._other = lobby.members.name(other)
        self._tally = tally = lobby.results.head_to_head(self.app.member, other)
        self.heading = f"You against {self._other}"
        super().__init__(tally.games, counted(len(tally.games), "game"), "You have not met yet.")

    def corner(self) -> Text:
        tally = self._tally
        return Text.assemble(
            (f"{tally.won} won", "good"), f", {tally.drawn} drawn, ", (f"{tally.lost} lost", "bad")
        )

    def action_challenge(self) -> None:
        self.leave(self._other)
