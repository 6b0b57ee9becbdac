"""A seeded cat on the keyboard: keys, clicks, pastes and resizes, on whatever screen is up."""

import os
import time
from contextlib import closing, suppress
from functools import lru_cache
from random import Random

from msgspec.structs import replace
from textual import events
from textual.geometry import Size

from engine.campaign.offers import draw_camp
from engine.campaign.state import BattleResult
from engine.errors import Refused
from engine.play import notation
from engine.play.match import Match
from saves.armies import army_text
from saves.campaigns import CampaignFile
from saves.games import read_save
from saves.last_choices import remember
from saves.library import built_in
from tests.campaigning import CONTENT, fresh
from tests.oddities import GAMES, ODD_NAMES, any_command, stumble
from tests.tui.game.driving import mouse_event
from tests.tui.menus.sitting import sitting
from tui.control.profile import PlayerProfile
from tui.keys import DEFAULT_KEYS
from tui.screens.game.screen import GameScreen
from tui.screens.menu import MainMenu
from tui.screens.page import Page

WAYS_IN = {
    "MainMenu": "", "HelpScreen": "?", "SettingsScreen": "s", "CardsScreen": "b",
    "FilterDialog": "b f", "ArmiesScreen": "a", "BuilderScreen": "a enter",
    "ArmySettingsDialog": "a n o",
    "ShareScreen": "a t", "PasteScreen": "a v", "SavesScreen": "l",
    "Ask": "l r", "Confirm": "l d", "ResultsScreen": "l enter", "ReplayScreen": "l v",
    "ReviewScreen": "l a",
    "TutorialScreen": "t", "LessonScreen": "t enter", "NewGameScreen": "n",
    "ArmyPicker": "n" + " down" * 11 + " enter",
    "HandOver": "n end up left left left down enter", "Choose": "a n enter escape", "Notice": "p",
    "Briefing": "n down down right s", "CardDialog": "g i", "QuickGameScreen": "g",
    "CampaignsScreen": "m", "NewCampaignScreen": "m n", "CampaignScreen": "m enter",
    "MusterScreen": "m n enter enter", "RecordScreen": "r",
    "OptionsDialog": "a n / h e r o n enter enter e",
}  # fmt: skip
"""The keys that lead from the menu to each screen but the game's."""

_MOVING = ("up", "down", "left", "right", "tab", "enter", "enter")
_KEYS = [key for name, key in DEFAULT_KEYS.items() if name not in ("leave", "concede")]
_RARE = ("q", "X", "y", "backspace", "delete", "ctrl+u", "f5", "é", "名", "[", "/", "0", "\x00")
_SIZES = ((80, 24), (80, 24), (81, 25), (120, 40), (119, 35), (80, 60), (201, 24), (79, 23), (1, 1))
_MOUSE = (events.MouseMove, events.MouseScrollUp, events.MouseScrollDown)
_PASTES = (*ODD_NAMES, "", "\n", "\x1b[2J\x07", "\u202e\u0301", "9" * 5000, "walk a1\nend\n")


class Masher:
    def __init__(self, player, rng):
        self.player, self.app, self.rng = player, player.app, rng
        self.seen = set()

    async def mash(self, bursts):
        """A burst arrives all at once, before the screen has answered any of it."""
        ways = (self.key, self.offered_key, self.click, self.command, self.paste, self.resize)
        for _ in range(bursts):
            if isinstance(self.app.screen, MainMenu) and len(self.seen) > 1:
                break
            self.seen.add(self.player.page)
            for way in self.rng.choices(ways, (12, 4, 4, 3, 1, 0.4), k=self.rng.randint(1, 6)):
                way()
            await self.player.settle()
            if self.app._exit or self.app.failure:
                break
            self.player.text  # noqa: B018 (it can be drawn)
            if self.app.size.width < 80:
                self.resize((80, 24))

    def key(self):
        self.player.send(self.rng.choice(self.rng.choices((_MOVING, _KEYS, _RARE), (9, 9, 1))[0]))

    def offered_key(self):
        if isinstance(page := self.app.screen, Page):
            keys = [*page.active_bindings]
            self.player.send(self.rng.choice([b.key for b in page.shown_bindings()] + keys[-8:]))

    def click(self):
        at = self.rng.randrange(self.app.size.width), self.rng.randrange(self.app.size.height)
        button = self.rng.choice((1, 1, 1, 3))
        clicks = (events.MouseDown, events.MouseUp) * self.rng.randint(0, 2)
        for kind in (self.rng.choice(_MOUSE), *clicks):
            self.app.post_message(mouse_event(kind, *at, button))

    def paste(self, text=None):
        army = army_text(built_in().armies["dark-150"])
        self.app.post_message(events.Paste(text or self.rng.choice((*_PASTES, army, army[:90]))))

    def resize(self, size=None):
        size = Size(*(size or self.rng.choice(_SIZES)))
        self.app._driver._size = size
        self.app.post_message(events.Resize(size, size))

    def command(self):
        """A legal one, since keys alone seldom get as far as the rarer prompts."""
        screen = self.app.screen
        if type(screen) is not GameScreen or not screen.session.selection.mine:
            return
        seen = screen.runner.view(screen.session.seat)
        if seen.pending and seen.pending.seat == screen.session.seat:
            self.player.send("escape")
            self.player.send(":")
            self.paste(notation.write(seen, any_command(seen, self.rng)))
            self.player.send("enter")


def _played(game, seed, decisions):
    match = Match(GAMES[game](seed))
    list(stumble(match, Random(seed), decisions))
    return match


def _furnish(profile, seed):
    """A broken pack, a damaged save, an unfinished game, and the newest a finished one.

    Also a damaged campaign, and one at its first camp.
    """
    for folder in ("packs", "saves", "campaigns"):
        (profile.folder / folder).mkdir(parents=True)
        (profile.folder / folder / "[bold]broken.toml").write_text("format = 1\n[[/")
    remember(profile.folder, quick_level="easy")
    with closing(CampaignFile(profile.campaigns_folder / "camp.toml")) as file:
        file.write(_campaign_at_a_camp())
    for age, match in enumerate(_two_games(seed), 1):
        (runner := profile.begin(match)).close()
        os.utime(runner.store.path, (time.time() + age,) * 2)


@lru_cache(maxsize=1)
def _campaign_at_a_camp():
    campaign = replace(fresh(0), results=(BattleResult(lane=0, outcome="won"),))
    return replace(campaign, reward=campaign.route[0][0].reward, camp=draw_camp(CONTENT, campaign))


@lru_cache(maxsize=1)
def _two_games(seed):
    finished = _played("odd names", seed + 1, 30)
    for seat in finished.state.setup.seats:
        with suppress(Refused):
            finished.submit(seat, 0, notation.read(finished.state, "concede"))
    return _played("odd names", seed, 10), finished


def _check_on_leaving(profile):
    """Whenever a game is left, its save opens at its last decision."""

    def watched(opening):
        def open_game(what):
            runner = opening(what)
            close = runner.close

            def checked():
                match, saved = runner.match, read_save(runner.store.path)
                assert (saved.state, len(saved.log)) == (match.state, len(match.log))
                if runner.failure:
                    raise runner.failure
                close()

            runner.close = checked
            return runner

        return open_game

    profile.begin, profile.resume = watched(profile.begin), watched(profile.resume)


async def mash(folder, start, seed, bursts):
    """`start` is a key of WAYS_IN or of GAMES. Returns the screens seen and the decisions made."""
    rng, profile = Random(f"{start} {seed}"), PlayerProfile(folder)
    profile.change_settings(
        pace=rng.choice(("instant", "instant", "fast")),
        theme=rng.choice(("dark", "light", "colour-blind")),
        colours=rng.choice(("truecolor", "256", "16", "none")),
        ascii=rng.random() < 0.2,
        name=rng.choice(ODD_NAMES)[:16],
    )
    match = _played(start, seed, rng.choice((0, 0, 20))) if start in GAMES else None
    if match is None:
        _furnish(profile, seed)
    _check_on_leaving(profile)
    before = match.decisions if match else 0
    async with sitting(profile, size=_SIZES[seed % len(_SIZES[:-2])]) as player:
        if match:
            player.app.play(player.app.profile.begin(match))
            player.app.screen.controls.guard_seconds = -3600
            await player.settle()
            if player.page == "RecapWindow":
                await player.press("escape")
        else:
            await player.sees("problem")
            first, _, rest = WAYS_IN[start].partition(" ")
            await player.press(first)
            await player.sees("3 games" if first == "l" else "")  # that list comes from a thread
            await player.press(rest)
        assert player.page == ("GameScreen" if match else start), player.text
        masher = Masher(player, rng)
        await masher.mash(bursts)
        assert player.app.close_games() == []
    if player.app.failure:
        raise player.app.failure
    return masher.seen, match.decisions - before if match else 0
