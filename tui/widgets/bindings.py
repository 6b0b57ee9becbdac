"""Key bindings for pages and their widgets, and how a player's remapping reaches them."""

from collections.abc import Callable

from textual.binding import Binding

from tui.terminal.private import key_for_character

SHARED_KEYS = {
    "up": "up", "down": "down", "left": "left", "right": "right",
    "jump-up": "pageup", "jump-down": "pagedown", "jump-left": "home", "jump-right": "end",
    "next": "tab", "previous": "shift+tab", "confirm": "enter", "back": "escape", "help": "?",
}  # fmt: skip
"""The actions of [keys] in config.toml that the menus have too, with their usual keys."""


def bind(key: str, action: str, label: str = "") -> Binding:
    """A key of one page. With a label it is shown in the key bar.

    A letter works as a capital too: with Caps Lock on, or when a remapping has taken the small one.
    """
    keys = f"{key},{key.upper()}" if len(key) == 1 and key.isalpha() else key
    return Binding(keys, action, label, show=bool(label))


def bind_shared(name: str, action: str, label: str = "", *, priority: bool = False) -> Binding:
    """A key that players may remap. With `priority` the page gets it before the focused widget."""
    key = SHARED_KEYS[name]
    return Binding(key, action, label, show=bool(label), priority=priority, id=f"menu.{name}")


def bind_confirm(action: str, label: str) -> Binding:
    """Enter, for a page that names what it does there."""
    return bind_shared("confirm", action, label, priority=True)


def menu_keymap(key_of: Callable[[str], str]) -> dict[str, str]:
    """The usual key stays beside a remapped one, since a text field takes every letter."""
    keymap = {}
    for name, usual in SHARED_KEYS.items():
        if (key := key_of(name)) != usual:
            kept = [usual] * (usual not in map(key_of, SHARED_KEYS))
            keys = (key_for_character(one) if len(one) == 1 else one for one in (key, *kept))
            keymap[f"menu.{name}"] = ",".join(keys)
    return keymap


HELP = bind_shared("help", "help", "Help")
BACK = bind_shared("back", "back", "Back")
