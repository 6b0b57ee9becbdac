"""The list of campaigns, and the start of a new one."""

from functools import partial
from pathlib import Path

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.campaign import words
from engine.campaign.route import first_band
from engine.text import printable
from saves.campaigns import CampaignInfo, campaign_content, list_campaigns
from saves.last_choices import last_choices
from saves.quick import new_seed
from tui.control.campaign import CampaignRun, abandon, deletion_warning, path_to_resume
from tui.render import campaign as render
from tui.render.briefing import figures_heading, figures_line
from tui.render.route import route_lines
from tui.render.text import fitted, plain, spread
from tui.screens.campaign.screen import CampaignScreen
from tui.screens.dialogs import Confirm
from tui.screens.page import Page
from tui.widgets.bindings import BACK, HELP, bind, bind_confirm
from tui.widgets.form import CHANGE, Field, Form, FormHolder, choice
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList

_NEW = -1


class NewCampaignScreen(FormHolder, Page[CampaignRun]):
    DEFAULT_CSS = """
    NewCampaignScreen > #body { layout: vertical; }
    NewCampaignScreen Form { width: 37; }
    NewCampaignScreen #rules { height: 10; }
    """
    heading = "New campaign"
    BINDINGS = [
        bind_confirm("begin", "Begin"),
        CHANGE,
        HELP,
        BACK,
    ]

    def __init__(self, name: str, seed: str) -> None:
        super().__init__()
        self._content, last = campaign_content(), last_choices(self.app.profile.folder)
        self._campaign_name, self._seed = name, seed
        organizations, levels = self._content.organizations, self._content.difficulties
        self._organization = next(
            (o for o in organizations if o.id == last.organization), organizations[0]
        )
        self._difficulty = next((d for d in levels if d.id == last.difficulty), levels[0])
        self._form = Form(self._fields, "Set-up", label_width=13)
        self.panes = [self._form]

    def body(self) -> ComposeResult:
        yield Horizontal(self._form, Pane(self._draw_band, lambda: self._organization.name))
        yield Pane(lambda width: Group(*map(plain, words.RULES)), "How it goes", id="rules")

    def action_begin(self) -> None:
        terms = self._campaign_name, self._organization, self._difficulty, self._seed
        self.attempt(lambda: self.leave(CampaignRun.start(self.app.profile, *terms)))

    def hint(self) -> str:
        return f"{self._difficulty.name}: {self._difficulty.text}"

    def _fields(self) -> list[Field | str]:
        organizations = {each: each.name for each in self._content.organizations}
        levels = {each: each.name for each in self._content.difficulties}
        return [
            "",
            choice(
                "Organization",
                self._organization,
                organizations,
                partial(setattr, self, "_organization"),
            ),
            "",
            choice("Difficulty", self._difficulty, levels, partial(setattr, self, "_difficulty")),
        ]

    def _draw_band(self, width: int) -> RenderableType:
        band = first_band(self._organization, self._seed)
        lines = (figures_line(plain(member.name), member.card, width) for member in band)
        return Group(
            figures_heading(width), *lines, Text(), plain(self._organization.text, "italic")
        )


class CampaignsScreen(Page[None]):
    DEFAULT_CSS = "CampaignsScreen #campaigns { width: 31; }"
    heading = "Campaigns"
    BINDINGS = [
        bind_confirm("select", "Open"),
        bind("n", "new", "New"),
        bind("d", "delete", "Delete"),
        HELP,
        BACK,
    ]

    def __init__(self, wanted: str | None = None, seed: int | None = None) -> None:
        """With a name, even an empty one, it goes straight on, as `anima campaign` does."""
        super().__init__()
        self._wanted, self._seed = wanted, seed
        self._found: list[CampaignInfo] = []
        self._list = RowList(self._rows, self._open, "Campaigns", id="campaigns")
        self.panes = [self._list]

    def body(self) -> ComposeResult:
        yield self._list
        yield Pane(self._draw_preview, "")

    def on_mount(self) -> None:
        self.attempt(self._go_on)

    def _go_on(self) -> None:
        self._read()
        if self._wanted is None:
            if not self._found:
                self.action_new()
        elif path := path_to_resume(self.app.profile, self._wanted, self._seed):
            self._resume(path)
        else:
            self._new(self._wanted, self._seed)

    def on_screen_resume(self) -> None:
        self.attempt(self._read)

    def _read(self) -> None:
        self._found = list(list_campaigns(self.app.profile.campaigns_folder))
        going = (
            n for n, info in enumerate(self._found) if info.campaign and not info.campaign.over
        )
        self._list.point_at(next(going, _NEW))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "delete" or self._list.value != _NEW

    def action_new(self) -> None:
        self._new("", None)

    def action_delete(self) -> None:
        info = self._found[self._list.value or 0]
        text = deletion_warning(info)

        def delete(_: bool) -> None:
            abandon(self.app.profile, info)
            self._read()

        self.open(Confirm(f"Delete {info.path.stem}?", text, "Delete"), delete)

    def _new(self, name: str, seed: int | None) -> None:
        self.open(NewCampaignScreen(name, new_seed(seed)), self._show)

    def _resume(self, path: Path) -> None:
        self._show(CampaignRun.resume(self.app.profile, path))

    def _show(self, run: CampaignRun) -> None:
        self.open(CampaignScreen(run))

    def _open(self, place: int) -> None:
        self.attempt(
            lambda: self.action_new() if place == _NEW else self._resume(self._found[place].path)
        )

    def _rows(self) -> list[Row[int]]:
        rows = [Row(_NEW, partial(fitted, "New campaign", style="bold good"))]
        for place, (path, campaign, _) in enumerate(self._found):
            note = Text("damaged", "bad")
            if campaign and campaign.over:
                note = Text(campaign.phase, "good" if campaign.phase == "won" else "muted")
            elif campaign:
                note = Text(f"battle {campaign.stage + 1}", "accent")
            rows.append(Row(place, partial(spread, printable(path.stem), note)))
        return rows

    def _draw_preview(self, width: int) -> RenderableType:
        if (place := self._list.value) in (None, _NEW):
            return Group(*(line for rule in words.RULES for line in (plain(rule), Text())))
        _, campaign, error = self._found[place or 0]
        if campaign is None:
            return plain(self.app.profile.told(error) if error else "", "bad")
        title = f"{campaign.organization.name}, {campaign.difficulty.name.lower()}"
        return Group(
            spread(plain(title, "heading"), render.morale_marks(campaign), width),
            Text(),
            *route_lines(self.app.look, campaign, width, None),
            Text(),
            *(render.member_line(member, width) for member in campaign.band),
        )
