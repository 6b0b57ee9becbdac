"""The briefing of a quick game, where the difficulty is chosen."""

from rich.text import Text

from engine.model.records import Bot
from engine.model.view import view
from engine.play.match import Match
from saves.last_choices import last_choices, remember
from saves.quick import new_seed, quick_game
from tui.control.quick_game import LEVELS, QuickBattle, draw_battle
from tui.control.requests import PlayGame
from tui.screens.setup.briefing import Briefing
from tui.widgets.base_app import BaseApp
from tui.widgets.bindings import bind, bind_confirm


def open_quick_game(app: BaseApp, level: Bot | None) -> None:
    """A player's first is the simple one, with no briefing. So is one of a given level."""
    profile = app.profile
    last, name = last_choices(profile.folder), profile.settings.name
    if last.quick_level and not level:
        app.push_screen(QuickGameScreen(name, last.quick_level, last.quick_mission))
        return
    runner = profile.begin_quick_game(Match(quick_game(name=name, level=level or "normal")))

    def played() -> None:
        stop()
        remember(profile.folder, quick_level=last.quick_level or level or "normal")

    stop = runner.watch(played)  # one that is only looked at is still to be played
    app.handle(PlayGame(runner))


class QuickGameScreen(Briefing):
    heading = "Quick game"
    BINDINGS = [
        bind_confirm("fight", "Fight"),
        bind("d", "difficulty", "Difficulty"),
        bind("r", "another", "Another battle"),
    ]

    def __init__(self, name: str, level: Bot, last_mission: str) -> None:
        self._player, self._level, self._seed, self._avoid = name, level, new_seed(), last_mission
        self._battle = battle = self._draw()
        super().__init__(view(battle.start, battle.seat), battle.seat, battle.place)

    def corner(self) -> Text:
        marks = (Text(f" {one} ", "chosen" if one == self._level else "muted") for one in LEVELS)
        return Text().join(marks)

    def hint(self) -> str:
        return f"You play seat {self.seat}, against the {self._level} computer."

    def action_difficulty(self) -> None:
        self._level = dict(zip(LEVELS, (*LEVELS[1:], LEVELS[0]), strict=True)).get(
            self._level, LEVELS[0]
        )
        remember(self.app.profile.folder, quick_level=self._level)
        self._show(self._draw())

    def action_another(self) -> None:
        self._seed, self._avoid = new_seed(), self._battle.mission
        self._show(self._draw())

    def action_fight(self) -> None:
        def start() -> None:
            profile = self.app.profile
            runner = profile.begin_quick_game(Match(self._battle.start))
            remember(profile.folder, quick_level=self._level, quick_mission=self._battle.mission)
            self.leave()
            self.app.handle(PlayGame(runner))

        self.attempt(start)

    def _draw(self) -> QuickBattle:
        return draw_battle(self._seed, self._player, self._level, self._avoid)

    def _show(self, battle: QuickBattle) -> None:
        self._battle = battle
        self.seen, self.seat, self.place = (
            view(battle.start, battle.seat),
            battle.seat,
            battle.place,
        )
