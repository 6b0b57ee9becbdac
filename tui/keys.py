"""The actions of a game and their keys, which players remap under [keys] in config.toml.

An action's name is also the id of its Textual binding.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Literal, NamedTuple

from engine.errors import suggest
from engine.text import printable, slug

KeyContext = Literal["always", "acting", "answering", "deploying"]


class GameAction(NamedTuple):
    name: str
    description: str
    group: str
    context: KeyContext = "always"
    """When its key works. Actions of different contexts may share a key."""


def _group(group: str, context: KeyContext, *rows: tuple[str, str]) -> list[GameAction]:
    return [GameAction(*row, group, context) for row in rows]


ABILITY_KEYS = tuple(f"ability-{number}" for number in range(1, 10))
ACTIONS = (
    *_group(
        "Cursor",
        "always",
        ("left", "Move the cursor left"),
        ("right", "Move the cursor right"),
        ("up", "Move the cursor up"),
        ("down", "Move the cursor down"),
        ("up-left", "Move the cursor up and left"),
        ("up-right", "Move the cursor up and right"),
        ("down-left", "Move the cursor down and left"),
        ("down-right", "Move the cursor down and right"),
        ("jump-left", "Jump four squares left"),
        ("jump-right", "Jump four squares right"),
        ("jump-up", "Jump four squares up"),
        ("jump-down", "Jump four squares down"),
        ("next", "Next unit or target"),
        ("previous", "Previous unit or target"),
        ("confirm", "Do what the preview says"),
        ("back", "Back out"),
        ("skip", "Skip to the end of the others' moves"),
    ),
    *_group(
        "Actions",
        "acting",
        ("walk", "Walk"),
        ("run", "Run"),
        ("charge", "Charge"),
        ("attack", "Attack"),
        ("best-attack", "Make the best attack, as previewed"),
        ("seek", "Seek hidden enemies"),
        ("escape", "Escape from an engagement"),
        ("claim", "Claim a flag"),
        ("lift", "Lift a relic"),
        ("end", "End the activation"),
        ("finish", "Do what the preview says, then end"),
    ),
    *_group("Actions", "deploying", ("auto-deploy", "Deploy the rest for me")),
    *_group(
        "Actions",
        "always",
        *((name, f"Ability or answer {name[-1]}") for name in ABILITY_KEYS),
        ("more", "Spend more, or the next way or square"),
        ("less", "Spend less, or the previous way or square"),
        ("gnosis", "Add Gnosis to the roll"),
        ("undo", "Undo"),
    ),
    *_group(
        "Reactions",
        "answering",
        ("dodge", "Dodge"),
        ("counter", "Counterattack"),
        ("pass", "Take the blow, or pass"),
    ),
    *_group(
        "Looking",
        "always",
        ("card", "Full card"),
        ("roster", "All units"),
        ("hand", "My hand of cards"),
        ("mission", "The mission: how to win"),
        ("log", "Log"),
        ("threat", "Show enemy threat"),
        ("zone", "Show Control Zone, then range"),
        ("close-up", "Close-up, or the compact board"),
        ("hint", "Hint"),
    ),
    *_group(
        "Game",
        "always",
        ("orders", "Standing orders"),
        ("command", "Type a command"),
        ("menu", "Menu"),
        ("save-as", "Save under a name"),
        ("concede", "Concede"),
        ("help", "Help"),
        ("leave", "Leave the game"),
    ),
)
BY_NAME = {action.name: action for action in ACTIONS}

DEFAULT_KEYS = {
    "left": "left", "right": "right", "up": "up", "down": "down", "jump-left": "home",
    "jump-right": "end", "jump-up": "pageup", "jump-down": "pagedown", "next": "tab",
    "previous": "shift+tab", "confirm": "enter", "back": "escape", "skip": "space", "walk": "w",
    "run": "r", "charge": "c", "attack": "a", "seek": "s", "escape": "x", "end": "e",
    "auto-deploy": "a", "more": "+", "less": "-", "gnosis": "g", "undo": "u", "dodge": "d",
    "counter": "c", "pass": "p", "card": "i", "roster": "v", "hand": "h", "log": "l", "threat": "t",
    "zone": "z", "hint": "n", "orders": "o", "command": ":", "menu": "m", "save-as": "S",
    "concede": "X", "help": "?", "leave": "q", "claim": "k", "lift": "y", "mission": "j",
    "close-up": "f", "finish": ".", "up-left": "[", "up-right": "]", "down-left": ";",
    "down-right": "'", "best-attack": ",",
    **{name: name[-1] for name in ABILITY_KEYS},
}  # fmt: skip
SECOND_KEYS = {"=": "more", **{f"shift+{d}": f"jump-{d}" for d in ("left", "right", "up", "down")}}
"""These work too, unless the player has given the key to something else."""
EXTRA_KEYS = {
    "go-back": "b",
    "restart": "R",
    "skip-lesson": "K",
    "chat": "/",
    "away": "A",
    "table": "T",
    "queue": "Q",
}
"""For the actions of a lesson or a served game. One whose key the player takes gets a free one."""
_DIAGONALS = ("up-left", "up-right", "down-left", "down-right")
_GIVE_WAY = ("claim", "lift", "mission", "close-up", "finish", "best-attack", *_DIAGONALS)
"""These take a free key if the player has put theirs to use, as older settings may have."""
_FREE_KEYS = "BJYFZV@#$%^&*CDEGHILMNOPUW!;<>~|_jky0[]{}()"

_SHOWN = {
    "left": "Left", "right": "Right", "up": "Up", "down": "Down", "home": "Home", "end": "End",
    "pageup": "PgUp", "pagedown": "PgDn", "tab": "Tab", "enter": "Enter", "escape": "Esc",
    "space": "Space", "backspace": "Backspace", "delete": "Del", "insert": "Ins",
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
}  # fmt: skip
_SPELLINGS = {shown.lower(): key for key, shown in _SHOWN.items()} | {"return": "enter"}
_RESERVED = ("ctrl+c", "ctrl+q")


def _parse_key(written: str) -> str | None:
    """The key that a setting names, spelled as Textual spells it. None if it is not a key."""
    if len(written) == 1:
        return "space" if written == " " else written if written.isprintable() else None
    *held, last = written.lower().replace(" ", "").split("+")
    last = _SPELLINGS.get(last, last)
    if held == ["shift"] and len(last) == 1:
        return last.upper() if last.isalpha() else None
    known = last in _SHOWN or (len(last) == 1 and last.isalnum())
    key = "+".join((*sorted(held), last))
    return key if known and set(held) <= {"ctrl", "shift", "alt"} and key not in _RESERVED else None


def key_name(key: str) -> str:
    """As in "w", "Esc" or "Shift+Tab"."""
    return key if len(key) == 1 else "+".join(_SHOWN.get(p, p.title()) for p in key.split("+"))


def _remapped(remapping: Mapping[str, str]) -> dict[str, str]:
    given = {slug(name): _parse_key(written) for name, written in remapping.items()}
    keys = {name: given.get(name) or key for name, key in DEFAULT_KEYS.items()}
    for name in _GIVE_WAY:
        if not given.get(name) and keys[name] in given.values():
            keys[name] = next(key for key in _FREE_KEYS if key not in keys.values())
    return keys


def _clashes(keys: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for one, other in combinations(ACTIONS, 2):
        together = one.context == other.context or "always" in (one.context, other.context)
        if together and keys[one.name] == keys[other.name]:
            yield one.name, other.name


def check_keys(remapping: Mapping[str, str]) -> list[str]:
    """Every fault in a player's remapping, in words. `KeyMap` leaves those entries out."""
    faults = []
    for name, written in remapping.items():
        if slug(name) not in BY_NAME:
            faults.append(f'keys: "{printable(name)}" is not an action{suggest(name, BY_NAME)}')
        elif _parse_key(written) is None:
            faults.append(f'keys.{slug(name)}: "{printable(written)}" is not a key to be had')
    keys = _remapped(remapping)
    return faults + [f'keys: {a} and {b} are both on "{keys[a]}"' for a, b in _clashes(keys)]


class KeyMap:
    """The defaults with a player's remapping. No action is ever left without a key."""

    def __init__(self, remapping: Mapping[str, str] | None = None) -> None:
        self._keys = keys = _remapped(remapping or {})
        while remapping and (clash := next(_clashes(keys), None)):
            keys.update({name: DEFAULT_KEYS[name] for name in clash})
        taken = set(keys.values())
        free = (key for key in _FREE_KEYS if key not in taken)
        keys |= {name: next(free, k) if k in taken else k for name, k in EXTRA_KEYS.items()}

    def key(self, action: str) -> str:
        return self._keys[action]

    def shown(self, action: str) -> str:
        return key_name(self._keys[action])

    def keymap(self) -> dict[str, str]:
        """For Textual's `update_keymap`. Empty if nothing is remapped.

        Textual unbinds every action on a key that is remapped from or to, so the actions that
        share such a key are listed as well. Listing all would slow every key press.
        """
        defaults = DEFAULT_KEYS | EXTRA_KEYS
        moved = [name for name, key in self._keys.items() if key != defaults[name]]
        touched = {keys[name] for name in moved for keys in (defaults, self._keys)}
        return {
            name: "comma" if key == "," else key
            for name, key in self._keys.items()
            if key in touched
        }

    def table(self) -> list[tuple[str, str, str]]:
        """Group, key and description, for a page of help. Abilities and diagonals share rows."""
        rows = []
        for action in ACTIONS:
            if action.name == ABILITY_KEYS[0]:
                span = f"{self.shown(action.name)} to {self.shown(ABILITY_KEYS[-1])}"
                rows.append((action.group, span, "The ability or answer with that number"))
            elif action.name == _DIAGONALS[0]:
                keys = " ".join(map(self.shown, _DIAGONALS))
                rows.append((action.group, keys, "Move the cursor diagonally"))
            elif action.name not in (*ABILITY_KEYS, *_DIAGONALS):
                rows.append((action.group, self.shown(action.name), action.description))
        return rows
