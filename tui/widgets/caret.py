"""A line being typed, with its caret."""

from typing import NamedTuple

EDITING_KEYS = ("left", "right", "home", "end", "backspace", "delete", "ctrl+u")


class Typed(NamedTuple):
    before: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def adding(self, words: str, longest: int) -> "Typed":
        return Typed(self.before + words[: max(longest - len(self.text), 0)], self.after)

    def edited(self, key: str) -> "Typed":
        text, place = self.text, len(self.before)
        if key in ("backspace", "ctrl+u"):
            return Typed(self.before[:-1] if key == "backspace" else "", self.after)
        if key == "delete":
            return Typed(self.before, self.after[1:])
        places = {"left": max(place - 1, 0), "right": place + 1, "home": 0, "end": len(text)}
        place = places.get(key, place)
        return Typed(text[:place], text[place:])
