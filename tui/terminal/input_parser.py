"""A terminal's input cut into keys and whole escape sequences, for Textual's parser to name.

Left to itself, that parser joins Esc to the key after it. On a slow link the two arrive together,
and Esc and Enter would carry out the move that was being cancelled.
"""

import re
import time
from collections.abc import Iterator

from textual import constants, events
from textual.message import Message

from tui.terminal.private import SequenceParser, is_bare_modifier

ESCAPE = "\x1b"
SECONDS_FOR_A_SEQUENCE = 1.0
"""How long a sequence that has clearly begun waits for its end, which a slow link may delay."""
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_WHOLE = re.compile(
    r"\x1b(?:\[(?:M[^\x1b]{3}|\[[A-E]|\d+\$|[-0-?]{1,64}(?:\$y|[@-~])|[@-LN-Z`-~])|O\d?[A-Za-z])"
)
_BEGUN = re.compile(r"\x1b(?:\[(?:M[^\x1b]{0,2}|\[|[-0-?]{0,64}\$?)|O\d?)?")


class InputParser:
    """Esc and one more character come as Alt with that key; `key_after_escape` tells them apart."""

    def __init__(self, debug: bool = False) -> None:
        """`debug` is what Textual's drivers pass."""
        self._names = SequenceParser()
        self._held, self._held_since = "", 0.0
        self._paste: str | None = None

    def feed(self, text: str) -> Iterator[Message]:
        if len(self._held) > 1:  # a lone Esc is left to `tick`, since we may only have been busy
            yield from self.tick()
        text, self._held = self._held + text, ""
        place = 0
        while place < len(text):
            found, place = self._read(text, place)
            yield from found

    def tick(self) -> Iterator[Message]:
        """Give up on a sequence whose end has not come."""
        held, waited = self._held, time.monotonic() - self._held_since
        patience = constants.ESCAPE_DELAY if held == ESCAPE else SECONDS_FOR_A_SEQUENCE
        if held and waited >= patience:
            self._held = ""
            if len(held) <= 2:  # a longer one was not typed
                yield from (key for character in held for key in keys_of(character))

    def count_mouse_in_cells(self) -> None:
        """Rather than in pixels, which a terminal that reports its size is taken to use."""
        self._names.mouse_pixels = False

    def _read(self, text: str, place: int) -> tuple[list[Message], int]:
        """What the text holds at a place, and the place after it."""
        if self._paste is not None:
            return self._read_paste(text, place)
        if text[place] != ESCAPE:
            return self._named(text[place]), place + 1
        if whole := _WHOLE.match(text, place):
            self._paste = "" if whole[0] == _PASTE_START else None
            return self._named(whole[0]) if self._paste is None else [], whole.end()
        begun = _BEGUN.match(text, place)
        assert begun
        if begun.end() == len(text):
            self._held, self._held_since = begun[0], time.monotonic()
            return [], len(text)
        if len(begun[0]) > 2:
            return [], begun.end()
        if (second := text[place + 1]) == ESCAPE:
            return [*keys_of(ESCAPE)], place + 1
        name = "".join(key.key for key in keys_of(second))
        held = "+".join(sorted(["alt", *name.split("+")[:-1]]))
        return [events.Key(f"{held}+{name.split('+')[-1]}", ESCAPE + second)], place + 2

    def _read_paste(self, text: str, place: int) -> tuple[list[Message], int]:
        pasted, ended, rest = f"{self._paste}{text[place:]}".partition(_PASTE_END)
        self._paste = None if ended else pasted
        return [events.Paste(pasted.replace("\0", ""))] if ended else [], len(text) - len(rest)

    def _named(self, sequence: str) -> list[Message]:
        """Nothing for a sequence that Textual does not know, which it would spell out as keys."""
        try:
            found = list(self._names.feed(sequence))
        except (ValueError, ArithmeticError):  # well formed, but with impossible numbers
            found = []
        if not found:
            self._names = self._names.restarted()
        return [each for each in found if not is_bare_modifier(each)]


def keys_of(character: str) -> list[events.Key]:
    if character == ESCAPE:
        return [events.Key("escape", ESCAPE)]
    return [key for key in SequenceParser().feed(character) if isinstance(key, events.Key)]


def key_after_escape(event: events.Key) -> list[events.Key] | None:
    """Esc and the key after it, if this may be those two rather than one key held with Alt."""
    typed = event.character or ""
    if len(typed) != 2 or typed[0] != ESCAPE:
        return None
    return [*keys_of(ESCAPE), *keys_of(typed[1])]
