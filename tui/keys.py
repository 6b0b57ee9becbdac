"""What each key does in a game. Players remap them under [keys] in config.toml."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Literal, NamedTuple

from engine.errors import suggest
from engine.text import printable, slug

Moment = Literal["always", "acting", "answering", "deploying"]


class GameAction(NamedTuple):
    name: str
    key: str
    description: str
    group: str
    moment: Moment = "always"
    """Actions of different moments may share a key."""


def _group(group: str, moment: Moment, *rows: tuple[str, str, str]) -> list[GameAction]:
    return [GameAction(*row, group, moment) for row in rows]


ABILITY_KEYS = tuple(f"ability-{number}" for number in range(1, 10))
ACTIONS = (
    *_group(
        "Cursor",
        "always",
        ("left", "left", "Move the cursor left"),
        ("right", "right", "Move the cursor right"),
        ("up", "up", "Move the cursor up"),
        ("down", "down", "Move the cursor down"),
        ("jump-left", "home", "Jump four squares left"),
        ("jump-right", "end", "Jump four squares right"),
        ("jump-up", "pageup", "Jump four squares up"),
        ("jump-down", "pagedown", "Jump four squares down"),
        ("next", "tab", "Next unit or target"),
        ("previous", "shift+tab", "Previous unit or target"),
        ("confirm", "enter", "Do what the preview says"),
        ("back", "escape", "Back out"),
        ("skip", "space", "Skip to the end of the others' moves"),
    ),
    *_group(
        "Actions",
        "acting",
        ("walk", "w", "Walk"),
        ("run", "r", "Run"),
        ("charge", "c", "Charge"),
        ("attack", "a", "Attack"),
        ("seek", "s", "Seek hidden enemies"),
        ("escape", "x", "Escape from an engagement"),
        ("end", "e", "End the activation"),
    ),
    *_group("Actions", "deploying", ("auto-deploy", "a", "Deploy the rest for me")),
    *_group(
        "Actions",
        "always",
        *((name, name[-1], f"Ability or answer {name[-1]}") for name in ABILITY_KEYS),
        ("more", "+", "Spend more, or the next square to charge to"),
        ("less", "-", "Spend less, or the previous square"),
        ("gnosis", "g", "Add Gnosis to the roll"),
        ("undo", "u", "Undo"),
    ),
    *_group(
        "Reactions",
        "answering",
        ("dodge", "d", "Dodge"),
        ("counter", "c", "Counterattack"),
        ("pass", "p", "Take the blow, or pass"),
    ),
    *_group(
        "Looking",
        "always",
        ("card", "i", "Full card"),
        ("roster", "v", "All units"),
        ("hand", "h", "My hand of cards"),
        ("log", "l", "Log"),
        ("threat", "t", "Show enemy threat"),
        ("zone", "z", "Show Control Zone, then range"),
        ("hint", "n", "Hint"),
    ),
    *_group(
        "Game",
        "always",
        ("orders", "o", "Standing orders"),
        ("command", ":", "Type a command"),
        ("menu", "m", "Menu"),
        ("save-as", "S", "Save under a name"),
        ("concede", "X", "Concede"),
        ("help", "?", "Help"),
        ("leave", "q", "Leave the game"),
    ),
)
BY_NAME = {action.name: action for action in ACTIONS}

_SHOWN = {
    "left": "Left", "right": "Right", "up": "Up", "down": "Down", "home": "Home", "end": "End",
    "pageup": "PgUp", "pagedown": "PgDn", "tab": "Tab", "enter": "Enter", "escape": "Esc",
    "space": "Space", "backspace": "Backspace", "delete": "Del", "insert": "Ins",
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
}  # fmt: skip
_SPELLINGS = {shown.lower(): key for key, shown in _SHOWN.items()} | {"return": "enter"}
_TAKEN = ("ctrl+c", "ctrl+q")
# These work too, unless the player has given the key to something else.
_SPARE = {"=": "more", **{f"shift+{way}": f"jump-{way}" for way in ("left", "right", "up", "down")}}


def _key(written: str) -> str | None:
    """As a key press names it; None for what is no key."""
    if len(written) == 1:
        return "space" if written == " " else written if written.isprintable() else None
    *held, last = written.lower().replace(" ", "").split("+")
    last = _SPELLINGS.get(last, last)
    if held == ["shift"] and len(last) == 1:
        return last.upper() if last.isalpha() else None
    known = last in _SHOWN or (len(last) == 1 and last.isalnum())
    key = "+".join((*held, last))
    return key if known and set(held) <= {"ctrl", "shift", "alt"} and key not in _TAKEN else None


def key_name(key: str) -> str:
    """As in "w", "Esc" or "Shift+Tab"."""
    return key if len(key) == 1 else "+".join(_SHOWN.get(p, p.title()) for p in key.split("+"))


def _remapped(remapping: Mapping[str, str]) -> dict[str, str]:
    given = {slug(name): _key(written) for name, written in remapping.items()}
    return {action.name: given.get(action.name) or action.key for action in ACTIONS}


def _clashes(keys: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for one, other in combinations(ACTIONS, 2):
        together = one.moment == other.moment or "always" in (one.moment, other.moment)
        if together and keys[one.name] == keys[other.name]:
            yield one.name, other.name


def check_keys(remapping: Mapping[str, str]) -> list[str]:
    """Every fault in a player's remapping, in words. `Keys` leaves those entries out."""
    faults = []
    for name, written in remapping.items():
        if slug(name) not in BY_NAME:
            faults.append(f'keys: "{printable(name)}" is not an action{suggest(name, BY_NAME)}')
        elif _key(written) is None:
            faults.append(f'keys.{slug(name)}: "{printable(written)}" is not a key to be had')
    keys = _remapped(remapping)
    return faults + [f'keys: {a} and {b} are both on "{keys[a]}"' for a, b in _clashes(keys)]


class Keys:
    """The defaults with a player's remapping. No action is ever left without a key."""

    def __init__(self, remapping: Mapping[str, str] | None = None) -> None:
        self._keys = keys = _remapped(remapping or {})
        while remapping and (clash := next(_clashes(keys), None)):
            keys.update({name: BY_NAME[name].key for name in clash})

    def key(self, action: str) -> str:
        return self._keys[action]

    def shown(self, action: str) -> str:
        return key_name(self._keys[action])

    def action(self, key: str, moment: Moment) -> str | None:
        for name, bound in self._keys.items():
            if bound == key and BY_NAME[name].moment in ("always", moment):
                return name
        return None if key in self._keys.values() else _SPARE.get(key)

    def table(self) -> list[tuple[str, str, str]]:
        """Group, key and description, for a page of help. The nine ability keys share a row."""
        rows = []
        for action in ACTIONS:
            if action.name == ABILITY_KEYS[0]:
                span = f"{self.shown(action.name)} to {self.shown(ABILITY_KEYS[-1])}"
                rows.append((action.group, span, "The ability or answer with that number"))
            elif action.name not in ABILITY_KEYS:
                rows.append((action.group, self.shown(action.name), action.description))
        return rows
