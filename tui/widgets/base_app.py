"""The app as screens and widgets know it, and how it hands them their keys."""

import asyncio
from typing import Any

from textual import events
from textual.message_pump import MessagePump

from tui.control.profile import PlayerProfile
from tui.control.requests import Request
from tui.terminal.app import TerminalApp
from tui.terminal.layouts import other_readings
from tui.terminal.private import key_for_character
from tui.theme import Look
from tui.widgets.themed_console import ThemedConsole

_MOST_WAITS = 50
"""Turns of the event loop that a key waits for the screens, so that a busy one cannot block it."""


class BaseApp(TerminalApp):
    profile: PlayerProfile
    look: Look
    themed_console: ThemedConsole
    has_played = False
    """Whether a game has been opened since the app started."""
    key_time = 0.0
    """When the key that is being handled arrived."""

    def handle(self, request: Request) -> None:
        """Raises GameError when it cannot be done."""
        raise NotImplementedError

    def change_settings(self, **changes: Any) -> str | None:
        """Returns the reason if they could not be saved."""
        raise NotImplementedError

    async def deliver(self, event: events.Key | events.Paste) -> None:
        """Handle a key to its end: by its binding, or else by the focused widget.

        Textual passes a key up through each widget's queue before it looks for a binding, so
        keys that arrive together, as on a slow link, overtake each other or reach the wrong screen.
        """
        await self._wait_for_screens()
        self.key_time = event.time
        if not (isinstance(event, events.Key) and await self._run_binding(event)):
            await super().on_event(event)
        await self._wait_for_screens()

    async def _run_binding(self, event: events.Key) -> bool:
        """A letter with no action is tried without Caps Lock, and as the Latin one on its key."""
        key = _binding_key(event)
        if await self.run_bindings(key):
            return True
        typing = self.focused and self.focused.check_consume_key(event.key, event.character)
        if typing or len(key) > 1 or not key.isalpha():
            return False
        for letter in other_readings(key):
            if await self.run_bindings(letter):
                return True
        if not key.isascii() and not any(map(str.isascii, other_readings(key))):
            self.clear_notifications()
            self.notify(f"No action is on {key}. The keys are Latin letters.", timeout=3)
        return False

    async def _wait_for_screens(self) -> None:
        for _ in range(_MOST_WAITS):
            nodes: list[MessagePump] = [*self.screen_stack]
            if nodes and (focused := self.screen.focused):
                nodes += [node for node in focused.ancestors_with_self if node is not self]
            if not any(node.message_queue_size for node in nodes):
                return
            await asyncio.sleep(0)


def _binding_key(event: events.Key) -> str:
    """A printable key goes by its character, whichever key of the keyboard made it."""
    held = set(event.key.split("+")[:-1]) - {"shift"}
    character = event.character if event.is_printable and not held else None
    return key_for_character(character) if character else event.key
