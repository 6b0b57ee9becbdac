"""Settings, beside a card that shows what they do."""

from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult

from tui.render.cards import character_card
from tui.screens import title
from tui.screens.dialogs import Ask
from tui.screens.page import Page
from tui.widgets.bindings import BACK, HELP, bind_confirm
from tui.widgets.form import Field, Form, choice
from tui.widgets.pane import Pane

_ON_OFF = {True: "On", False: "Off"}
_THEMES = {"dark": "Dark", "light": "Light", "colour-blind": "Colour-blind"}
_COLOURS = {"auto": "Automatic", "truecolor": "Millions", "256": "256", "16": "16", "none": "None"}
_PACES = {"slow": "Slow", "normal": "Normal", "fast": "Fast", "instant": "Instant"}
LONGEST_PLAYER_NAME = 20


class SettingsScreen(Page[None]):
    DEFAULT_CSS = "SettingsScreen #sample { width: 40; }"
    heading = "Settings"
    BINDINGS = [bind_confirm("select", "Change"), HELP, BACK]

    def __init__(self) -> None:
        super().__init__()
        self._form = Form(self._fields, "Settings", label_width=12)
        self.panes = [self._form]

    def body(self) -> ComposeResult:
        yield self._form
        yield Pane(self._sample, id="sample")

    def hint(self) -> str:
        return self._form.about

    def _change(self, **changes: Any) -> None:
        if problem := self.app.change_settings(**changes):
            self.say(f"Changed for now, but not kept: {problem}", "bad")

    def _ask_name(self) -> None:
        ask = Ask("Your name", self.app.profile.settings.name, longest=LONGEST_PLAYER_NAME)
        self.open(ask, lambda name: self._change(name=name))

    def _fields(self) -> list[Field | str]:
        profile = self.app.profile
        now = profile.settings._replace(ascii=self.app.look.ascii)

        def setting(key: str, label: str, values: dict[Any, str], about: str) -> Field:
            return choice(
                label, getattr(now, key), values, lambda v: self._change(**{key: v}), about
            )

        name = Field("Name", now.name or "Player", "What new games call you.", open=self._ask_name)
        own: list[Field | str] = [] if profile.remote else ["", name]
        return [
            *own,
            "",
            setting("theme", "Theme", _THEMES, "Colour-blind never sets red against green."),
            setting("colours", "Colours", _COLOURS, "How many your terminal can show."),
            setting("ascii", "ASCII only", _ON_OFF, "For fonts that lack lines and circles."),
            "",
            setting("pace", "Pace", _PACES, "How fast the other players' moves are shown."),
            setting("bell", "Bell", _ON_OFF, "Ring when the game is waiting for you."),
        ]

    def _sample(self, width: int) -> RenderableType:
        look, characters = self.app.look, self.app.profile.library.cards.characters
        cards = [
            character_card(look, card, width, height=13) for card in list(characters.values())[:1]
        ]
        seats = Text(" ").join(Text(f" {n}A ", look.badge(f"seat-{n}")) for n in range(1, 9))
        return Group(
            *(line for card in cards for line in card), title.scene(look, width + 1, 7), seats
        )
