"""Playing the game screen in a test, as a person would."""

import asyncio
from functools import wraps

from msgspec.structs import replace
from textual import events

from engine.play.match import Match
from tui.app import AnimaApp
from tui.control.profile import PlayerProfile
from tui.control.runner import Runner
from tui.screens.game.screen import GameScreen


def runner_for(state, bots=(), names=None, store=None):
    players = tuple(
        replace(
            player, name=names[n] if names else player.name, bot="easy" if n + 1 in bots else None
        )
        for n, player in enumerate(state.setup.players)
    )
    start = state.copy()
    start.setup, start.events = replace(state.setup, players=players), state.events
    return Runner(Match(start), store)


def app_for(first, depth="truecolor", **settings):
    profile = PlayerProfile()
    profile.settings = profile.settings._replace(**{"pace": "instant", **settings})
    return AnimaApp(profile, first, depth=depth)


class Seat:
    """A terminal showing the game. The guard against hasty keys is off unless asked for."""

    def __init__(self, runner, seats=(1,), size=(80, 24), guard=-3600, **settings):
        self.runner, self.screen = runner, GameScreen(runner, seats)
        self.screen.controls.guard_seconds = guard
        self.app = app_for(self.screen, **settings)
        self._running = self.app.run_test(size=size)

    async def __aenter__(self):
        self.pilot = await self._running.__aenter__()
        await self.settle()
        return self

    async def __aexit__(self, *error):
        self.runner.close()
        await self._running.__aexit__(*error)

    async def settle(self):
        while self.app.message_queue_size and not self.app.is_exiting:
            await asyncio.sleep(0.001)
        for _ in range(2):
            await self.pilot.pause(0)

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.002)

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(key_event(key))
        await self.settle()

    async def type(self, line):
        await self.press(":", *line, "enter")

    async def click(self, words, offset=0, button=1):
        """On the last place where the screen says so."""
        y, line = [(y, line) for y, line in enumerate(self.lines) if words in line][-1]
        await self.click_at(line.index(words) + offset, y, button)

    async def click_at(self, x, y, button=1):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(mouse_event(kind, x, y, button))
        await self.settle()

    async def click_square(self, name):
        width, height = self.app.size
        places = ((x, y) for y in range(height) for x in range(width))
        await self.click_at(
            *next(at for at in places if str(self.screen.painter.square_at(*at)) == name)
        )

    @property
    def selection(self):
        return self.screen.session.selection

    @property
    def state(self):
        return self.runner.match.state

    @property
    def log(self):
        return [entry.command for entry in self.runner.match.log]

    @property
    def text(self):
        return screen_text(self.app)

    @property
    def lines(self):
        return self.text.splitlines()


def screen_text(app):
    """What the terminal shows: the board, and any dialog over it."""
    if isinstance(app.screen, GameScreen):
        return app.screen.canvas.picture.text()
    with app._context():
        strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text for strip in strips)


def key_event(key):
    return events.Key("space" if key == " " else key, key if len(key) == 1 else None)


def mouse_event(kind, x, y, button=1):
    return kind(None, x, y, 0, 0, button, False, False, False, x, y)


def played(test):
    """Runs an async test."""

    @wraps(test)
    def run(*arguments, **keys):
        asyncio.run(test(*arguments, **keys))

    return run
