"""The hint key: the computer's choice for the pending decision, which Enter then takes."""

from collections.abc import Awaitable

from engine.model.commands import Command
from engine.model.state import State
from tui.control.game.keyed_options import LIST_PROMPTS
from tui.control.game.session import GameSession
from tui.control.runner import off_the_loop

THINKING = "Thinking..."


def _hint(seen: State, stream: str) -> tuple[Command, str]:
    from engine.ai.players import hint  # loaded off the loop, and only when asked for

    return hint(seen, stream)


class Hints:
    def __init__(self, session: GameSession) -> None:
        self._session = session
        self._asked: tuple[int, int | None] | None = None
        """The decision and viewer for which one is being worked out."""

    def ask(self) -> Awaitable[None] | None:
        """The work of finding and showing a hint; None if there is none, or it is under way."""
        session = self._session
        if not session.runner.hints_allowed:
            session.say("Hints are off at this table.")
            return None
        if not session.selection.mine:
            session.say("A hint is for your own decisions.")
            return None
        session.say(THINKING, "muted")
        session.selection.awaits_hint = True
        if (asked := (session.number, session.viewer)) == self._asked:
            return None
        self._asked = asked
        return self._work_out(session.selection.view, asked)

    async def _work_out(self, seen: State, asked: tuple[int, int | None]) -> None:
        session, selection = self._session, self._session.selection
        command, why = await off_the_loop(session.runner.executor, _hint, seen, f"hint {asked[0]}")
        if self._asked == asked:
            self._asked = None
        # A player who has gone on meanwhile must not find that Enter now does something else.
        if asked == (session.number, session.viewer) and selection.awaits_hint:
            selection.show_hint(command)
            does = f" {session.keys.shown('confirm')} does it." * (selection.prompt in LIST_PROMPTS)
            session.say(f"Hint: {why.rstrip('.')}.{does}", "accent")
