"""A member's own name, keys and passcode."""

from collections.abc import Callable
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text

from tui.control.lobby.link_codes import LINK_MINUTES
from tui.control.lobby.own_keys import key_lines
from tui.render.text import fitted
from tui.screens.dialogs import Ask, Confirm
from tui.screens.lobby.lobby_page import LobbyPage, checking
from tui.screens.page import Notice
from tui.widgets.bindings import BACK, bind_confirm
from tui.widgets.row_list import Row, RowList, heading_row

_ACTIONS = {
    "name": ("Change my name", "A game that has begun keeps the name that it began with."),
    "link": ("Link another key", "A code that makes the key of another computer yours too."),
    "passcode": ("Get a new passcode", "The old one stops working."),
}


def _code_notice(title: str, code: str, advice: str) -> Notice:
    def draw(width: int) -> RenderableType:
        return Group(Text(), Text(f" {code} ".center(width), "key"), Text(), Text(advice), Text())

    return Notice(title, draw, width=60)


def passcode_notice(code: str) -> Notice:
    advice = (
        "Write it down. Type it when you next connect, and your name, games and armies will be "
        "waiting. Whoever has it can play as you."
    )
    return _code_notice("Your guest passcode", code, advice)


class ProfileScreen(LobbyPage[None]):
    heading = "Profile"
    BINDINGS = [bind_confirm("select", "Choose"), BACK]

    def __init__(self) -> None:
        super().__init__()
        self._list = RowList(self._rows, self._choose, self._name_now)
        self.panes = [self._list]

    def hint(self) -> str:
        if (chosen := self._list.value) in _ACTIONS:
            return _ACTIONS[str(chosen)][1]
        return "`ssh-keygen -l` shows a key's fingerprint, on the computer that has it."

    def key_labels(self) -> dict[str, str]:
        return {} if self._list.value in _ACTIONS else {"select": "Remove this key"}

    def _name_now(self) -> str:
        return self.app.lobby.members.name(self.app.member)

    def _rows(self) -> list[Row[str]]:
        member = self.app.lobby.members[self.app.member]
        actions = {k: label for k, (label, _) in _ACTIONS.items() if k != "passcode" or member.code}
        keys = key_lines(member, self.app.key)
        return [
            *(Row(value, partial(fitted, label)) for value, label in actions.items()),
            heading_row(),
            heading_row("My keys" if keys else "You are a guest, with no key."),
            *(Row(key, partial(fitted, line)) for key, line in keys.items()),
        ]

    def _choose(self, chosen: str) -> None:
        actions: dict[str, Callable[[], None]] = {
            "name": self._rename,
            "link": self._link,
            "passcode": lambda: self.open(passcode_notice(self.app.replace_code())),
        }
        self.attempt(actions.get(chosen, partial(self._remove, chosen)))

    def _rename(self) -> None:
        self.open(Ask("Your name", self._name_now(), checking(self.app.rename, self.app)))

    def _link(self) -> None:
        code = self.app.lobby.members.link_code(self.app.member)
        advice = (
            f"Within {LINK_MINUTES} minutes, type this on the other computer, after your usual "
            "ssh line. It works once, and whoever uses it can play as you."
        )
        self.open(_code_notice("Link another key", f"link {code}", advice))

    def _remove(self, key: str) -> None:
        members, app = self.app.lobby.members, self.app
        if reason := members.why_keep_key(app.member, key, using=app.key):
            return self.refuse(reason)
        question = Confirm("Remove a key", [key, "will no longer log in as you."], "Remove")
        return self.open(question, lambda _: members.remove_key(app.member, key, using=app.key))
