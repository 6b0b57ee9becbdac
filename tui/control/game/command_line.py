"""The `:` prompt, which takes the same commands as the plain mode."""

from collections.abc import Callable

from engine.errors import GameError
from engine.play import notation
from tui.control.game.session import GameSession
from tui.render.previews import Preview, preview, preview_lines
from tui.screens.game.pages import card_window
from tui.screens.game.windows import Line

PROMPT = ":"
_ACTIONS = {"undo": "undo", "help": "help", "quit": "leave", "hint": "hint", "log": "log"}


def command_line(session: GameSession, history: list[str], act: Callable[[str], None]) -> Line:
    def entered(text: str) -> bool:
        verb, _, rest = text.strip().lower().partition(" ")
        if verb:
            history.append(text)
        if verb in _ACTIONS:
            act(_ACTIONS[verb])
        try:
            return verb in ("", "board", *_ACTIONS) or _carry_out(session, verb, rest)
        except GameError as error:
            session.say(f"{error}.")
            return False

    return Line(PROMPT, entered, history)


def _carry_out(session: GameSession, verb: str, rest: str) -> bool:
    view = session.selection.view
    if verb == "card":
        session.window = card_window(session, view.units[notation.find_unit(view, rest)])
    elif verb == "odds":
        session.say(" ".join(preview_lines(view, notation.read(view, rest))), "")
    else:
        # A seat may play a face-down card by name without showing its hand to the room.
        return session.submit(
            notation.read(session.runner.view(session.seat), f"{verb} {rest}", session.seat)
        )
    return True


def typing_preview(session: GameSession, text: str) -> Preview:
    """The odds of a whole command; for part of one, the forms that it could become."""
    selection, verb = session.selection, (*text.lower().split(), "")[0]
    try:
        command = notation.read(selection.view, text, session.seat)
    except GameError:
        pass
    else:
        if selection.mine:
            return selection.cached(("preview", command), lambda: preview(selection.view, command))
    verbs = [v for v in notation.FORMS if v.startswith(verb)] if verb else []
    verbs = verbs or list(dict.fromkeys(choice.option.command.verb for choice in selection.choices))
    return Preview("", detail=", ".join(f"{v} {notation.FORMS[v]}".strip() for v in verbs))
