"""How a game ended: who won, what each unit did, the score by turn, and the luck of the dice."""

from collections import Counter
from math import sqrt
from pathlib import Path

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from engine.analysis.mission_words import winning_deed
from engine.model.events import DecidedFor, EndedEarly
from engine.model.records import Unit
from engine.play.match import Match
from engine.play.rematch import rematch
from engine.rules.stats import stat
from engine.rules.victory import sides_in_game
from engine.text import counted, listed
from saves.quick import new_seed
from tui.control.requests import (
    PlayGame,
    ShowReplay,
    ShowReview,
)
from tui.render.plot import plot
from tui.render.text import fitted, plain, spread
from tui.screens.page import Page
from tui.widgets.bindings import HELP, bind, bind_confirm, bind_shared
from tui.widgets.pane import Pane

MEAN_DIE = 5.5
DIE_DEVIATION = sqrt((10**2 - 1) / 12)


class ResultsScreen(Page[None]):
    DEFAULT_CSS = """
    ResultsScreen > #body { layout: grid; grid-size: 2; grid-columns: 11fr 9fr; grid-rows: 4 1fr; }
    ResultsScreen #banner { column-span: 2; }
    ResultsScreen #dice { max-height: 50%; }
    """
    heading = "Results"
    BINDINGS = [
        bind_confirm("back", "Done"),
        bind("r", "rematch", "Rematch"),
        bind("v", "replay", "Replay"),
        bind("a", "review", "Review"),
        HELP,
        bind_shared("back", "back"),
    ]

    def __init__(self, match: Match, seats: tuple[int, ...] = (), save: Path | None = None) -> None:
        """`seats` are those played here. A game in the player's own `save` offers a rematch."""
        super().__init__()
        self.match, self.seats, self.save = match, seats, save
        self.state = state = match.view(None)
        self.sides: dict[int, list[int]] = {}
        for seat in state.setup.seats:
            self.sides.setdefault(state.setup.side(seat), []).append(seat)
        self.panes = [Pane(self._units, "Units"), Pane(self._dice, "Dice", id="dice")]
        plotted = "Score" if state.objectives else "Levels on the table"
        self._chart = Pane(self._score, f"{plotted}, by turn")

    def body(self) -> ComposeResult:
        self.panes[1].styles.height = 2 * len(self.sides) + 2
        yield Pane(self._banner, id="banner")
        yield self.panes[0]
        yield Vertical(self._chart, self.panes[1])

    def corner(self) -> Text:
        return plain(self.state.setup.name)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("rematch", "replay") or self.save is not None

    def action_replay(self) -> None:
        if self.save:
            self.request(ShowReplay(self.save))

    def action_review(self) -> None:
        self.request(ShowReview(self.match, self.seats, may_branch=self.save is not None))

    def action_rematch(self) -> None:
        self.attempt(self._rematch)

    def _rematch(self) -> None:
        runner = self.app.profile.begin(rematch(self.match, new_seed()))
        self.leave()
        self.app.handle(PlayGame(runner, self.seats))

    def _side_name(self, side: int) -> str:
        return listed(map(self.state.name, self.sides[side]))

    def _banner(self, width: int) -> RenderableType:
        state, winners = self.state, self.state.winners
        word, style = "NO RESULT" if state.void else "A DRAW", "accent"
        if winners:
            won = [seat in winners for seat in self.seats]
            word, style = ("DEFEAT", "bad") if won and not any(won) else ("VICTORY", "good")
        rule = "━" * 14
        title = Text.assemble((rule, "frame"), (f"  {' '.join(word)}  ", style), (rule, "frame"))
        title.stylize("bold", len(rule), -len(rule))
        line = Text()
        if winners:
            names = fitted(listed(map(state.name, winners)), width - 45, pad=False)
            line.append(names.plain, f"seat-{winners[0]}")
            line.append(" win " if len(winners) > 1 or names.plain == "You" else " wins ")
        line.append(self._how())
        title.justify = line.justify = "center"
        return Group(Text(), title, line)

    def _how(self) -> str:
        state = self.state
        standing = sides_in_game(state)
        totals = sorted((n for side, n in state.score().items() if side in standing), reverse=True)
        when = f"on turn {state.turn}" if state.turn else "during deployment"
        last = self.match.log[-1].events if self.match.log else ()
        if last and isinstance(last[0], EndedEarly):
            return f"by the host's decision {when}" if state.winners else last[0].text
        if any(isinstance(event, DecidedFor) and event.by == "server" for event in last):
            return f"by a claim {when}"
        if not state.winners:
            return f"Level at {totals[0]} {when}" if totals else f"No one is left {when}"
        if deed := winning_deed(state):
            return f"by {deed} {when}"
        if len(standing) > 1:
            unit = "points" if state.objectives else "levels"
            return f"by {totals[0]} {unit} to {totals[1]} after {counted(state.turn, 'turn')}"
        losers = [seat for n, seat in enumerate(state.seats, 1) if n not in state.winners]
        conceded = all(seat.conceded for seat in losers)
        return f"by concession {when}" if conceded else f"as the last side standing {when}"

    def _units(self, width: int) -> RenderableType:
        state, lines = self.state, []
        for seat in state.setup.seats:
            name = plain(state.name(seat), f"seat-{seat}")
            lines.append(spread(name, Text("Life  Dmg Kills", "muted"), width))
            units = [unit for unit in state.units if unit.seat == seat]
            lines += [
                self._unit(unit, width) for unit in sorted(units, key=lambda u: -u.damage_dealt)
            ]
            lines += [*self._objective_points(seat, width), Text()]
        return Group(*lines[:-1])

    def _objective_points(self, side: int, width: int) -> list[Text]:
        """What each kind of objective paid a side, listed under its first seat."""
        paid: Counter[str] = Counter()
        for objective, standing in zip(
            self.state.setup.objectives, self.state.objectives, strict=True
        ):
            paid[objective.name] += dict(standing.paid).get(side, 0)
        return [
            spread(plain(f"   {name}", "accent"), Text(f"+{points} points", "accent"), width)
            for name, points in paid.items()
            if points
        ]

    def _unit(self, unit: Unit, width: int) -> Text:
        most = max(other.damage_dealt for other in self.state.units)
        best = most and unit.damage_dealt == most
        name = Text.assemble(
            (unit.label.upper(), f"seat-{unit.seat}"),
            " ",
            plain(unit.character.name, "text" if unit.life else "muted"),
            (" ★" if best else "", "accent"),
        )
        life = f"{unit.life}/{stat(self.state, unit, 'life')}" if unit.life else "out"
        figures = Text(f"{life:>5}{unit.damage_dealt:>5}{unit.kills:>6}")
        figures.stylize("text" if unit.life else "bad", 0, 5)
        if width >= 52:
            bar = "▪" * round(10 * unit.damage_dealt / (most or 1))
            figures = Text.assemble((f"{bar:<11}", f"seat-{unit.seat}"), figures)
        return spread(name, figures, width)

    def _score(self, width: int) -> RenderableType:
        lines = {
            side: [sum(turn[seat - 1] for seat in seats) for turn in self.state.scores]
            for side, seats in self.sides.items()
        }
        return Group(*plot(lines, width, self._chart.room))

    def _dice(self, width: int) -> RenderableType:
        lines = []
        for side, seats in self.sides.items():
            rolled = sum(self.state.seats[seat - 1].dice_rolled for seat in seats)
            total = sum(self.state.seats[seat - 1].dice_total for seat in seats)
            name = plain(f"{side} {self._side_name(side)}", f"seat-{side}")
            gauge = luck(rolled, total)
            lines.append(fitted(name, max(width - gauge.cell_len - 1, 1)) + " " + gauge)
            figures = f"{counted(rolled, 'die', 'dice')}, mean {total / (rolled or 1):.1f}"
            lines.append(Text(f"  {figures} against {MEAN_DIE}" if rolled else "", "muted"))
        return Group(*lines)


def luck(rolled: int, total: int) -> Text:
    """By how many standard deviations the dice stray from what was to be expected."""
    if not rolled:
        return Text("no dice", "muted")
    stray = (total - rolled * MEAN_DIE) / (DIE_DEVIATION * sqrt(rolled))
    word = "fair" if abs(stray) < 1 else "lucky" if stray > 0 else "unlucky"
    style = {"fair": "text", "lucky": "good", "unlucky": "bad"}[word]
    place = max(0, min(8, round(4 + 1.6 * stray)))
    gauge = Text(f"{'very ' if abs(stray) >= 2 else ''}{word} ", style)
    for n, mark in enumerate("────┼────"):
        gauge.append(*(("●", style) if n == place else (mark, "frame")))
    return gauge
