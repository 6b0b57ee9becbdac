"""The game's actions as Textual bindings. Each calls `action_take` with the action's name."""

from collections.abc import Container

from textual.binding import Binding

from tui.keys import DEFAULT_KEYS, EXTRA_KEYS, SECOND_KEYS


def game_bindings(without: Container[str] = ()) -> list[Binding]:
    """A usual key has its action's name as its id, so that the keymap moves it."""
    usual = [(key, action, action) for action, key in (DEFAULT_KEYS | EXTRA_KEYS).items()]
    second = [(key, action, None) for key, action in SECOND_KEYS.items()]
    return [
        Binding(
            key.replace(",", "comma"), f"take('{action}')", show=False, priority=True, id=binding_id
        )
        for key, action, binding_id in (*usual, *second)
        if action not in without
    ]
