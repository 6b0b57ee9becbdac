"""The `:` prompt, which takes the same commands as the plain mode."""

from collections.abc import Callable

from engine.errors import GameError
from engine.model.commands import Command
from engine.model.records import Unit
from engine.play import notation
from tui.control.game.controls import Controls

_ACTIONS = {"undo": "undo", "help": "help", "quit": "leave", "hint": "hint", "log": "log"}


class CommandLine:
    def __init__(
        self,
        controls: Controls,
        close: Callable[[], object],
        show_card: Callable[[Unit], object],
        show_odds: Callable[[Command], object],
    ) -> None:
        self._controls, self._show_card, self._show_odds = controls, show_card, show_odds
        self._close = close
        self._histories: dict[int | None, list[str]] = {}

    @property
    def history(self) -> list[str]:
        """The deciding seat's own: in hot seat, another's lines may name a face-down card."""
        return self._histories.setdefault(self._controls.session.seat, [])

    def enter(self, text: str) -> bool:
        """Carry a line out. Returns False, with the reason on the screen, if it was refused."""
        verb, _, rest = text.strip().lower().partition(" ")
        if verb:
            self.history.append(text)
        if verb in _ACTIONS:
            self._close()  # first, since the action may open another screen
            self._controls.act(_ACTIONS[verb])
        try:
            return verb in ("", "board", *_ACTIONS) or self._carry_out(verb, rest)
        except GameError as error:
            self._controls.session.say(f"{error}.")
            return False

    def _carry_out(self, verb: str, rest: str) -> bool:
        session = self._controls.session
        view = session.selection.view
        if verb == "card":
            self._show_card(view.units[notation.find_unit(view, rest)])
        elif verb == "odds":
            self._show_odds(notation.read(view, rest))
        else:
            # A seat may play a face-down card by name without showing its hand to the room.
            own_view = session.runner.view(session.seat)
            return session.submit(notation.read(own_view, f"{verb} {rest}", session.seat))
        return True
