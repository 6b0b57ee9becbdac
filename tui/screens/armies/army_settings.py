"""An army's name, points, build and rules. A new game's set-up shares the last fields."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.cards.vocabulary import Rules
from saves.armies import MOST_POINTS
from tui.control.army_draft import ArmyDraft
from tui.screens.dialogs import Ask
from tui.screens.fields import number
from tui.screens.page import Dialog, Page
from tui.widgets.bindings import bind, bind_confirm, bind_shared
from tui.widgets.form import Field, Form, choice

_BUILDS = {"faction": "Faction", "organization": "Organization"}


def points_field(page: Page[Any], points: int, change: Callable[[int], object]) -> Field:
    about = "The most that an army may cost. Enter takes any number."
    return number(page, "Points", points, range(1, MOST_POINTS + 1), change, about, step=50)


def rules_field(rules: Rules, change: Callable[[Rules], object]) -> Field:
    about = "Full adds criticals, Gnosis, intercepts, and limits on Leaders and Agents."
    values: dict[Rules, str] = {"basic": "Basic", "full": "Full"}
    return choice("Rules", rules, values, change, about)


class ArmySettingsDialog(Dialog[None]):
    BINDINGS = [
        bind_confirm("select", "Change"),
        bind_shared("back", "back", "Done"),
        bind("o", "back"),
    ]

    def __init__(self, draft: ArmyDraft, changed: Callable[[], None], for_game: bool) -> None:
        """An army `for_game` has that game's points and rules."""
        form = Form(self._fields, "This army", label_width=9)
        super().__init__(form, lines=2 if for_game else 4, width=48)
        self._draft, self._changed, self._for_game = draft, changed, for_game

    def _change(self, **changes: Any) -> None:
        self._draft.change(replace(self._draft.army, **changes))
        self._changed()

    def _fields(self) -> list[Field]:
        army = self._draft.army

        def rename() -> None:
            self.open(Ask("The army's name", army.name), lambda name: self._change(name=name))

        fields = [
            Field("Name", army.name, open=rename),
            choice("Build", str(army.build), _BUILDS, lambda build: self._change(build=build)),
            points_field(self, army.points, lambda points: self._change(points=points)),
            rules_field(army.rules, lambda rules: self._change(rules=rules)),
        ]
        return fields[:2] if self._for_game else fields
