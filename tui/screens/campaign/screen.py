"""A campaign between its battles: the route, the band, and the choice that is due."""

from functools import partial
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.campaign import offers, words
from engine.campaign.band import MOST_MEMBERS, levels_of
from engine.campaign.battles import battlefield
from engine.campaign.state import Battle, Campaign, Offer
from saves.campaigns import campaign_content
from tui.control.campaign import CampaignRun
from tui.control.requests import PlayGame
from tui.render import campaign as render
from tui.render.route import DANGER_STYLES, legend_lines, node, route_lines
from tui.render.text import fitted, plain, spread
from tui.screens.campaign.muster import MusterScreen
from tui.screens.dialogs import Choose, Confirm
from tui.screens.page import Notice, Page
from tui.screens.setup.briefing import CardDialog
from tui.screens.setup.preview import map_lines
from tui.widgets.bindings import BACK, bind, bind_confirm, bind_shared
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList

_OUTCOME_STYLES = {"won": "good", "drawn": "warning", "lost": "bad"}


class RouteStop(NamedTuple):
    stage: int
    lane: int


class Decline(NamedTuple):
    label: str


CampaignChoice = RouteStop | Offer | Decline


class CampaignScreen(Page[None]):
    """It closes the run when it goes."""

    DEFAULT_CSS = """
    CampaignScreen > #body { layout: vertical; }
    CampaignScreen #overview { height: 9; }
    CampaignScreen #band, CampaignScreen #choices { width: 31; }
    CampaignScreen.-tall #overview { height: 13; }
    CampaignScreen.-wide #band, CampaignScreen.-wide #choices { width: 42; }
    """
    BINDINGS = [
        bind_confirm("select", "Choose"),
        bind_shared("right", "look(1)", "Look ahead", priority=True),
        bind_shared("left", "look(-1)", priority=True),
        bind_shared("next", "app.focus_next", "Band"),
        bind("i", "card", "Card"),
        bind_shared("help", "rules", "Rules"),
        BACK,
    ]

    def __init__(self, run: CampaignRun) -> None:
        super().__init__()
        self.run, self.heading = run, f"Campaign: {run.name}"
        self._ahead = 0
        """How many lists past the present choice the player is looking."""
        self._owes_report = False
        self._choices = RowList(self._rows, self._choose, self._choices_title, id="choices")
        self._band = RowList(
            self._band_rows, lambda _: self.action_card(), self._band_title, id="band"
        )
        self._route: Pane = Pane(self._draw_route, self._route_title)
        self._detail: Pane = Pane(self._draw_detail, self._detail_title)
        self.panes = [self._choices, self._band, self._detail]

    @property
    def campaign(self) -> Campaign:
        return self.run.campaign

    def body(self) -> ComposeResult:
        yield Horizontal(self._band, self._route, id="overview")
        yield Horizontal(self._choices, self._detail)

    def corner(self) -> Text:
        return Text.assemble(
            f"{self.campaign.difficulty.name}  ", render.morale_marks(self.campaign)
        )

    def hint(self) -> str:
        campaign = self.campaign
        if self.focused is self._band:
            return "! is a wound, ★ a drill and + a card."
        if self._ahead:
            return "You are only looking. Left or Enter goes back to the choice in hand."
        if self._nothing_of_use():
            return "The band has no use for this now."
        return {
            "route": "Enter shows the briefing. Nothing is settled until you fight.",
            "battle": "The battle is as you left it.",
            "reward": "The reward is yours, and the camp comes after it.",
            "camp": words.camp_text(campaign_content(), campaign),
        }.get(campaign.phase, f"The campaign is {words.standing(campaign)}.")

    def key_labels(self) -> dict[str, str]:
        labels = {"route": "Briefing", "battle": "Fight on", "reward": "Take", "camp": "Take"}
        if self._nothing_of_use():
            labels[self.campaign.phase] = "Go on"
        looking = {"look(1)": ""} if self.campaign.over else {}
        return {"select": "" if self._ahead else labels.get(self.campaign.phase, ""), **looking}

    def on_mount(self) -> None:
        self._start_afresh()
        if self.run.warning:
            self.open(Notice("A damaged battle", self.run.warning))

    def on_screen_resume(self) -> None:
        stage = self.campaign.stage
        self.attempt(self.run.settle)
        if self.campaign.stage != stage:
            self._owes_report = True
            self._start_afresh()
        if self._owes_report and self.is_on_top:
            self._owes_report = False
            self.open(Notice("After the battle", lambda _: render.report_lines(self.campaign), 60))

    def on_unmount(self) -> None:
        self.run.close()

    def action_rules(self) -> None:
        self.open(
            Notice("How a campaign goes", [line for r in words.RULES for line in (r, "")][:-1])
        )

    def action_look(self, by: int) -> None:
        lists = len(self.campaign.lanes_ahead()) + bool(self.campaign.offers)
        self._ahead = max(0, min(self._ahead + by, lists - 1))
        self._choices.cursor = 0
        self.set_focus(self._choices)

    def action_card(self) -> None:
        choice, look = self._choices.value, self.app.look
        if self.focused is self._band and (place := self._band.value) is not None:
            member = self.campaign.band[place]
            self.open(CardDialog(look, member.card, (*member.cards, *self.campaign.cards)))
            return
        offer = self.campaign.battle(*choice).reward if isinstance(choice, RouteStop) else choice
        if isinstance(offer, Offer) and (offer.recruit or offer.cards):
            self.open(CardDialog(look, offer.recruit, offer.cards))
        else:
            self.say("There is no card here. Tab goes to the band's.", "muted")

    def _start_afresh(self) -> None:
        self._ahead = self._choices.cursor = 0
        if self._nothing_of_use():
            self._choices.point_at(self._decline_choice())
        self.set_focus(self._choices)

    def _decline_choice(self) -> Decline:
        return Decline("Leave the reward" if self.campaign.reward else "Take nothing")

    def _nothing_of_use(self) -> bool:
        """Whether there are offers, and the band can take none of them."""
        campaign = self.campaign
        useless = (offers.why_useless(campaign, offer) for offer in campaign.offers)
        return bool(campaign.offers) and all(useless)

    def _choose(self, choice: CampaignChoice) -> None:
        campaign = self.campaign
        if self._ahead:
            self._start_afresh()
        elif isinstance(choice, Offer):
            self._offer(choice)
        elif isinstance(choice, Decline) and self._nothing_of_use():
            self.attempt(lambda: self._decline(True))
        elif isinstance(choice, Decline):
            self.open(Confirm(f"{choice.label}?", "It will not come again."), self._decline)
        elif campaign.phase == "battle":
            self.attempt(self._fight)
        elif not campaign.over:
            self.open(MusterScreen(self.run, campaign.battle(*choice)), lambda _: self._fight())

    def _fight(self) -> None:
        self._start_afresh()
        self.app.handle(PlayGame(self.run.open_battle()))

    def _offer(self, offer: Offer) -> None:
        campaign, name = self.campaign, words.offer_name(offer)

        def take(member: int | None = None) -> None:
            self.run.take(offer, member)
            self._start_afresh()

        if reason := offers.why_useless(campaign, offer):
            self.refuse(reason)
        elif offers.needs_a_member(campaign, offer):
            options = [
                (
                    None if offers.why_not_for(offer, member) else place,
                    words.effect_on(offer, member),
                )
                for place, member in enumerate(campaign.band)
            ]
            self.open(Choose(words.member_question(offer), options), take)
        elif campaign.reward:
            self.attempt(take)
        else:
            self.open(Confirm(f"{name}?", "The camp has time for nothing else."), lambda _: take())

    def _decline(self, _: bool) -> None:
        self.run.decline()
        self._start_afresh()

    def _stage_in_view(self) -> int | None:
        """None while the list is of offers, or of a finished campaign's battles."""
        stage = self.campaign.stage + self._ahead - bool(self.campaign.offers)
        return stage if stage in self.campaign.lanes_ahead() else None

    def _rows(self) -> list[Row[CampaignChoice]]:
        campaign, rows = self.campaign, list[Row[CampaignChoice]]()
        if (stage := self._stage_in_view()) is not None:
            for lane in sorted(campaign.lanes_ahead()[stage]):
                rows += _battle_rows(RouteStop(stage, lane), campaign.battle(stage, lane))
            return rows
        if campaign.over:
            for stage, result in enumerate(campaign.results):
                name = plain(render.mission_name(campaign.battle(stage, result.lane)))
                outcome = Text(result.outcome, _OUTCOME_STYLES[result.outcome])
                rows.append(Row(RouteStop(stage, result.lane), partial(spread, name, outcome)))
            return rows
        for offer in campaign.offers:
            useless = offers.why_useless(campaign, offer)
            name = plain(words.offer_name(offer), "muted" if useless else "heading")
            rows.append(Row(offer, partial(fitted, name)))
            rows.append(_note(useless or words.offer_summary(offer)))
        decline = self._decline_choice()
        return [*rows, Row(decline, partial(fitted, decline.label, style="muted"))]

    def _choices_title(self) -> str:
        campaign, stage = self.campaign, self._stage_in_view()
        if stage is None:
            return {"reward": "The reward", "camp": "Camp: choose one"}.get(
                campaign.phase, "Battles"
            )
        name = "The last battle" if stage == len(campaign.route) - 1 else f"Battle {stage + 1}"
        return f"Ahead: {name.lower()}" if self._ahead else name

    def _band_rows(self) -> list[Row[int]]:
        band, cards = self.campaign.band, self.campaign.cards
        rows = [Row(n, partial(render.member_line, member)) for n, member in enumerate(band)]
        return rows + [
            Row(None, partial(fitted, f"  + {c.name}", style="subterfuge")) for c in cards
        ]

    def _band_title(self) -> str:
        band = self.campaign.band
        return f"Band: {len(band)} of {MOST_MEMBERS}, {levels_of(band)} levels"

    def _route_title(self) -> str:
        return f"{self.campaign.organization.name}: {words.standing(self.campaign)}"

    def _draw_route(self, width: int) -> RenderableType:
        choice = self._choices.value
        chosen = choice if isinstance(choice, RouteStop) and not self.campaign.over else None
        lines = route_lines(self.app.look, self.campaign, width, chosen)
        gap = [Text()] * ((self._route.room - len(lines) - 2) // 2)
        return Group(*gap, *lines, *gap, *legend_lines(campaign_content()))

    def _detail_title(self) -> str:
        choice = self._choices.value
        if self.focused is self._band or self.campaign.over:
            return ""
        if isinstance(choice, RouteStop):
            battle = self.campaign.battle(*choice)
            return f"{battlefield(battle).name}: {battle.enemy.troops}"
        return words.KIND_NAMES[choice.kind] if isinstance(choice, Offer) else ""

    def _draw_detail(self, width: int) -> RenderableType:
        campaign, choice, look = self.campaign, self._choices.value, self.app.look
        if self.focused is self._band and (place := self._band.value) is not None:
            return render.member_detail(look, campaign.band[place], width, self._detail.room)
        if campaign.over:
            return render.ending_detail(campaign)
        if isinstance(choice, Offer):
            return render.offer_detail(look, campaign, choice, width, self._detail.room)
        if not isinstance(choice, RouteStop):
            return Text("Go on with the band as it is.", "muted")
        battle = campaign.battle(*choice)
        detail = render.battle_detail(campaign, battle)
        room = self._detail.room - len(self.app.themed_console.lines(detail, width)) - 1
        ground = map_lines(look, battlefield(battle), 2, width, room) if room >= 8 else []
        return Group(detail, *[Text()] * bool(ground), *ground)


def _note(text: str | Text) -> Row[CampaignChoice]:
    line = Text.assemble("    ", plain(text) if isinstance(text, str) else text)
    return Row(None, partial(fitted, line, style="muted"))


def _battle_rows(stop: RouteStop, battle: Battle) -> list[Row[CampaignChoice]]:
    name = Text.assemble(node(battle), " ", plain(render.mission_name(battle), "heading"))
    levels = f" {levels_of(battle.enemies)}", DANGER_STYLES[battle.danger]
    reward = words.offer_name(battle.reward) if battle.reward else "It must be won."
    enemy = Text.assemble(plain(battle.enemy.troops), levels)
    return [Row(stop, partial(fitted, name)), _note(enemy), _note(reward)]
