"""The briefing of a campaign's battle, where the player chooses who fights."""

from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text

from engine.campaign import battles
from engine.campaign.band import levels_of
from engine.campaign.state import Battle
from engine.campaign.words import offer_in_brief
from engine.model.state import State
from engine.model.view import view
from saves.library import built_in
from tui.control.campaign import CampaignRun
from tui.render.briefing import figures_heading, figures_line
from tui.render.campaign import member_name, morale_marks
from tui.render.text import fitted, plain
from tui.screens.setup.briefing import Briefing, CardDialog
from tui.widgets.bindings import bind, bind_confirm
from tui.widgets.row_list import Row


class MusterScreen(Briefing):
    """It is left with True once the battle has been chosen for good."""

    BINDINGS = [bind_confirm("fight", "Fight"), bind("space", "swap", "Fight or stay")]

    def __init__(self, run: CampaignRun, battle: Battle) -> None:
        self._run, self._battle, self._band = run, battle, run.campaign.band
        self._fighters = set(battles.usual_fighters(run.campaign, battle))
        super().__init__(self._start(), battle.seat, battles.battlefield(battle).name)
        self.own.choose = lambda _: self.action_swap()

    def corner(self) -> Text:
        return morale_marks(self._run.campaign)

    def hint(self) -> Text:
        wounded = [self._band[n].name for n in sorted(self._fighters) if self._band[n].wounded]
        if wounded:
            return plain(f"Wounded, and dead if they fall: {', '.join(wounded)}.", "warning")
        if any(member.wounded for member in self._band):
            return Text("A wounded member who stays in camp is well for the next battle.")
        return Text("If it goes badly, concede: a retreat saves all who are not engaged.")

    def draw_rules(self, width: int) -> RenderableType:
        reward = self._battle.reward
        prize = (
            f"Reward: {offer_in_brief(reward)}." if reward else "The campaign is won or lost here."
        )
        story = plain(self._battle.text, "italic muted")
        return Group(super().draw_rules(width), plain(prize, "good"), story)

    def own_title(self) -> str:
        levels = levels_of(self._band[place] for place in self._fighters)
        places = f"{len(self._fighters)} of {self._battle.places}"
        return f"{self.seat} You, {places}, {levels} levels"

    def own_rows(self) -> list[Row[int]]:
        rows = [Row[int](None, figures_heading)]
        for place, member in enumerate(self._band):
            mark = ("● ", f"seat-{self.seat}") if place in self._fighters else ("○ ", "muted")
            name = Text.assemble(mark, member_name(member))
            if place not in self._fighters:
                name.stylize("muted", 2 + 2 * member.wounded)
            draw = partial(figures_line, name, member.card, printed=member.character)
            rows.append(Row(place, draw))
        names = ", ".join(card.name for card in self._run.campaign.cards)
        return rows + [Row(None, partial(fitted, f"  + {names}", style="subterfuge"))] * bool(names)

    def action_swap(self) -> None:
        if (place := self.own.value) is None:
            return
        if place not in self._fighters and len(self._fighters) == self._battle.places:
            self.refuse("every place is taken: leave somebody else in camp first")
            return
        self._fighters ^= {place}
        if self._fighters:
            self.seen = self._start()

    def action_card(self) -> None:
        if self.focused is self.others or (place := self.own.value) is None:
            super().action_card()
        else:
            member = self._band[place]
            cards = (*member.cards, *self._run.campaign.cards)
            self.open(CardDialog(self.app.look, member.card, cards))

    def action_fight(self) -> None:
        if self.attempt(lambda: self._run.engage(self._battle.lane, sorted(self._fighters))):
            self.leave(True)

    def _start(self) -> State:
        engaged = battles.engage(self._run.campaign, self._battle.lane, sorted(self._fighters))
        name = self._run.profile.settings.name
        return view(battles.opening(engaged, built_in().missions, name), self._battle.seat)
