"""The full-screen app on a client's terminal."""

import asyncio
from collections.abc import Sequence
from contextvars import Context

from tui.control.lobby.lobby import LOBBY, Lobby
from tui.control.runner import Runner
from tui.ssh.app import HangUp, Repaint, ServedApp
from tui.ssh.background import BackgroundJobs
from tui.ssh.caller import Caller
from tui.ssh.channel import Channel
from tui.ssh.driver import ENTER, LEAVE
from tui.ssh.keyboard import Keyboard

SECONDS_KEPT = 1.0
"""For a closed app, so that whatever was already on its way to it has arrived."""


class RemoteScreen:
    def __init__(
        self,
        lobby: Lobby,
        member: str,
        caller: Caller,
        channel: Channel,
        lobby_redraws: BackgroundJobs,
    ) -> None:
        self._lobby, self._member, self.channel = lobby, member, channel
        self.keyboard = Keyboard(lobby.limits)
        self.owes_frame = self._owes_bell = False
        self._app = ServedApp(lobby, member, self, channel.environment, caller, lobby_redraws)

    @property
    def solo_games(self) -> Sequence[Runner]:
        return self._app.solo_games

    def draw(self, text: str) -> None:
        """While a client is not reading, frames are dropped; afterwards it gets a whole one."""
        if self.channel.stalled:
            self.owes_frame = True
            self._owes_bell |= text == "\a"
        elif not self.channel.ended:
            self.channel.send(text)

    async def run(self) -> list[str]:
        """Returns the reasons why any solo games could not be saved."""
        lobby, app, channel = self._lobby, self._app, self.channel
        self.keyboard.resize(*channel.size)
        channel.send(ENTER)
        channel.on_end.append(self._hang_up)
        lobby.arrive(self._member, app)
        channel.on_resize, channel.on_resume = self.keyboard.resize, self._repaint
        reading = asyncio.create_task(self._read_keys())
        try:
            await app.run_async(size=self.keyboard.size)
        finally:
            reading.cancel()
            # A connection may outlive its app, and must not keep it in memory.
            channel.on_resize, channel.on_resume = lambda width, height: None, lambda: None
            unsaved = app.close_games()
            if app.failure:  # what failed might fail again, so the way back in is the lobby
                lobby.go_to(self._member, LOBBY)
            lobby.depart(self._member)
            loop = asyncio.get_running_loop()
            loop.call_later(SECONDS_KEPT, app.dismantle, context=Context())
        if app.failure:
            raise app.failure
        return unsaved

    async def _read_keys(self) -> None:
        while data := await self.channel.read():
            self.keyboard.feed(data)
        self.channel.end()

    def _repaint(self) -> None:
        if self.owes_frame:
            self._app.post_from_outside(Repaint(self._owes_bell))
            self.owes_frame = self._owes_bell = False

    def _hang_up(self) -> None:
        self.channel.send(LEAVE)
        self._app.post_from_outside(HangUp())
