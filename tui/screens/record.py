"""The player's record: games against the computer by mission, and campaigns."""

from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from engine.text import title
from saves.campaigns import campaign_content
from saves.record import CampaignCount, GameCount, read_record
from tui.control.quick_game import LEVELS
from tui.render.text import fitted
from tui.screens.page import Page
from tui.widgets.bindings import BACK, HELP
from tui.widgets.pane import Pane

_NAME_WIDTH = 22
_OPEN_BATTLE = "Open battle"


class RecordScreen(Page[None]):
    DEFAULT_CSS = """
    RecordScreen > #body { layout: vertical; }
    RecordScreen #campaigns { height: 8; }
    """
    heading = "Record"
    BINDINGS = [HELP, BACK]

    def __init__(self) -> None:
        """Raises FileError for a record that cannot be read."""
        super().__init__()
        self._record = read_record(self.app.profile.folder)
        self.panes = [
            Pane(self._games, "Against the computer"),
            Pane(self._campaigns, "Campaigns", id="campaigns"),
        ]

    def corner(self) -> str:
        beaten = {(row.mission, row.computer) for row in self._record.games if row.won}
        goals = {(mission, level) for mission in self._missions() for level in LEVELS}
        return f"★ {len(goals & beaten)} of {len(goals)}"

    def hint(self) -> str:
        return "Won-lost, then any draws. ★ marks what you have won at least once."

    def _missions(self) -> list[str]:
        known = (mission.name for mission in self.app.profile.library.missions.values())
        return list(dict.fromkeys(["", *known, *(row.mission for row in self._record.games)]))

    def _games(self, width: int) -> RenderableType:
        games = self._record.games
        levels = ["random"] * any(row.computer == "random" for row in games) + list(LEVELS)

        def line(name: str, rows: Sequence[GameCount]) -> Text:
            cells = (_cell([row for row in rows if row.computer == level]) for level in levels)
            return _line(name, [*cells, _share(rows)], width)

        return Group(
            _heading([*map(title, levels), "Won"], width),
            *(
                line(name or _OPEN_BATTLE, [row for row in games if row.mission == name])
                for name in self._missions()
            ),
        )

    def _campaigns(self, width: int) -> RenderableType:
        content, lines = campaign_content(), []
        for organization in content.organizations:
            rows = [row for row in self._record.campaigns if row.organization == organization.id]
            cells = (_cell([r for r in rows if r.difficulty == d.id]) for d in content.difficulties)
            lines.append(_line(organization.name, [*cells, _share(rows)], width))
        return Group(_heading([*(d.name for d in content.difficulties), "Won"], width), *lines)


def _heading(names: Iterable[str], width: int) -> Text:
    return _line("", [Text(f"  {name}", "muted") for name in names], width)


def _line(name: str, cells: Sequence[Text], width: int) -> Text:
    each = min(16, (width - _NAME_WIDTH) // len(cells))
    return Text.assemble(fitted(name, _NAME_WIDTH), *(fitted(cell, each) for cell in cells))


def _totals(rows: Sequence[GameCount | CampaignCount]) -> tuple[int, int, int]:
    drawn = sum(row.drawn for row in rows if isinstance(row, GameCount))
    return sum(row.won for row in rows), sum(row.lost for row in rows), drawn


def _cell(rows: Sequence[GameCount | CampaignCount]) -> Text:
    won, lost, drawn = _totals(rows)
    if not (won or lost or drawn):
        return Text("  ·", "faint")
    figures = f"{won}-{lost}" + f"-{drawn}" * bool(drawn)
    return Text.assemble(("★ " if won else "  ", "accent"), figures)


def _share(rows: Sequence[GameCount | CampaignCount]) -> Text:
    won, lost, drawn = _totals(rows)
    played = won + lost + drawn
    return Text(f"  {won / played:.0%}" if played > 0 else "", "good" if won > lost else "muted")
