"""A player sitting at the app: keys and clicks in, the screen's text out."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from rich.cells import cell_len
from textual import events

from tui.app import AnimaApp
from tui.control.profile import PlayerProfile

HOSTILE = ["[/", "[@click=app.quit]x[/]", "../../up", "名前 é", '"{0}\\']


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


class Sitting:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return type(self.app.screen).__name__

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def send(self, key):
        self.app.post_message(
            events.Key(key, key if len(key) == 1 else " " if key == "space" else None)
        )

    async def press(self, keys):
        """All at once, as they come over a slow link."""
        for key in keys.split():
            self.send(key)
        await self.settle()

    async def type(self, words):
        for character in words:
            self.send(character)
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, words):
        row, line = next((n, x) for n, x in enumerate(self.text.split("\n")) if words in x)
        await self.pilot.click(offset=(cell_len(line[: line.index(words)]), row))
        await self.settle()

    async def settle(self):
        while self.app.message_queue_size and self.app.is_running and not self.app._exit:
            await asyncio.sleep(0.002)
        for _ in range(3):
            if not self.app._exit:
                await self.pilot.pause(0.002)

    async def sees(self, words):
        """For what arrives from a thread."""
        for _ in range(600):
            if words in self.text:
                return
            await self.pilot.pause(0.03)
        raise AssertionError(f"{words!r} never showed on\n{self.text}")


@asynccontextmanager
async def sitting(profile=None, first=None, size=(80, 24), **options):
    async with AnimaApp(profile or PlayerProfile(), first, **options).run_test(size=size) as pilot:
        player = Sitting(pilot)
        await player.settle()
        yield player
