"""Colours and signs. A `Look` belongs to one app: a server draws for many terminals at once."""

import locale
import os
import re
import sys
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

Depth = Literal["truecolor", "256", "16", "none"]
Shade = tuple[str, int, str]
"""A colour in truecolor, in 256 colours and in 16. Rounding the first would muddy the tints."""

_DARK: dict[str, Shade] = {
    "background": ("#12141c", 233, "default"), "panel": ("#222636", 235, "default"),
    "text": ("#d9dce8", 253, "default"), "muted": ("#8b91a8", 246, "white"),
    "faint": ("#565c73", 240, "bright_black"), "accent": ("#f2c14e", 221, "bright_yellow"),
    "good": ("#74cf84", 114, "bright_green"), "warning": ("#f29e4c", 215, "yellow"),
    "bad": ("#ff6b6b", 203, "bright_red"), "recovery": ("#5eb1ff", 75, "bright_blue"),
    "ki": ("#f29e4c", 215, "yellow"), "magical": ("#c79bff", 183, "bright_magenta"),
    "subterfuge": ("#5fd7c0", 79, "cyan"), "ink": ("#12141c", 233, "black"),
    "cursor": ("#ffffff", 231, "bright_white"), "floor": ("#1b1f2a", 234, "default"),
    "wall": ("#8d93a6", 247, "white"), "wall-ground": ("#5d6375", 241, "bright_black"),
    "woods": ("#5cb868", 71, "green"), "woods-ground": ("#193a24", 22, "default"),
    "rough": ("#c09a5b", 179, "yellow"), "rough-ground": ("#382e1f", 237, "default"),
    "water": ("#5aa9e6", 74, "bright_cyan"), "water-ground": ("#163659", 17, "blue"),
    "free": ("#8fe6d0", 122, "bright_green"), "free-ground": ("#27605f", 23, "default"),
    "walk": ("#5f9fb0", 80, "bright_cyan"), "walk-ground": ("#1f4150", 238, "default"),
    "run": ("#6676a8", 103, "bright_blue"), "run-ground": ("#242d47", 236, "default"),
    "range": ("#a583d6", 140, "bright_magenta"), "range-ground": ("#352a4d", 236, "default"),
    "threat": ("#c75d68", 167, "red"), "threat-ground": ("#35202a", 234, "default"),
    "danger-ground": ("#4d222b", 236, "default"), "deadly-ground": ("#73232c", 52, "default"),
    "good-ground": ("#23703a", 22, "default"), "warning-ground": ("#8a5612", 94, "default"),
    "bad-ground": ("#a32630", 124, "default"),
    "seat-1": ("#ff7a6b", 209, "bright_red"), "seat-2": ("#62b0ff", 75, "bright_cyan"),
    "seat-3": ("#7ddc7a", 114, "bright_green"), "seat-4": ("#e8d45a", 185, "yellow"),
    "seat-5": ("#d590f5", 177, "bright_magenta"), "seat-6": ("#55dcd0", 80, "cyan"),
    "seat-7": ("#ffa8cc", 218, "magenta"), "seat-8": ("#c2c7d4", 250, "white"),
}  # fmt: skip
_LIGHT: dict[str, Shade] = {
    "background": ("#faf7ef", 231, "bright_white"), "panel": ("#e6e0d0", 254, "bright_white"),
    "text": ("#26262e", 235, "black"), "muted": ("#62626e", 241, "bright_black"),
    "faint": ("#a09c90", 247, "bright_black"), "accent": ("#8f5c00", 94, "magenta"),
    "good": ("#1d7a35", 28, "green"), "warning": ("#b35400", 130, "red"),
    "bad": ("#c4222f", 160, "red"), "recovery": ("#1565c0", 26, "blue"),
    "ki": ("#b35400", 130, "red"), "magical": ("#7638b8", 91, "magenta"),
    "subterfuge": ("#0b7568", 30, "cyan"), "ink": ("#ffffff", 231, "bright_white"),
    "cursor": ("#16161c", 16, "black"), "floor": ("#f0ebdc", 255, "bright_white"),
    "wall": ("#4b4b55", 238, "black"), "wall-ground": ("#85858f", 245, "bright_black"),
    "woods": ("#256b2e", 22, "green"), "woods-ground": ("#bcdcae", 151, "bright_white"),
    "rough": ("#85601f", 94, "yellow"), "rough-ground": ("#e5d0a3", 223, "bright_white"),
    "water": ("#1c5fa3", 25, "blue"), "water-ground": ("#9cc6ee", 117, "bright_cyan"),
    "free": ("#0c6152", 23, "green"), "free-ground": ("#93dac8", 115, "bright_white"),
    "walk": ("#3f8494", 30, "cyan"), "walk-ground": ("#c0e4e4", 152, "bright_white"),
    "run": ("#7480b0", 103, "blue"), "run-ground": ("#dde1f0", 189, "bright_white"),
    "range": ("#7e55b5", 97, "magenta"), "range-ground": ("#e2d2f2", 225, "bright_white"),
    "threat": ("#c0505a", 167, "red"), "threat-ground": ("#f5d3cf", 224, "bright_white"),
    "danger-ground": ("#f0b9b3", 217, "bright_white"),
    "deadly-ground": ("#ea9a94", 210, "bright_white"),
    "good-ground": ("#9bdba6", 114, "bright_white"), "bad-ground": ("#f59a9a", 210, "bright_white"),
    "warning-ground": ("#f5c37a", 222, "bright_white"),
    "seat-1": ("#c62f25", 160, "red"), "seat-2": ("#175fc2", 26, "blue"),
    "seat-3": ("#237a2c", 28, "green"), "seat-4": ("#8a6d00", 94, "yellow"),
    "seat-5": ("#8b35b5", 91, "magenta"), "seat-6": ("#087a78", 30, "cyan"),
    "seat-7": ("#bd3577", 162, "bright_magenta"), "seat-8": ("#55596a", 240, "bright_black"),
}  # fmt: skip
# Blue against orange and light against dark, never red against green.
_COLOUR_BLIND: dict[str, Shade] = _DARK | {
    "good": ("#56b4e9", 74, "bright_cyan"), "warning": ("#f0e442", 227, "bright_yellow"),
    "bad": ("#ff8a3d", 208, "yellow"), "accent": ("#f0e442", 227, "bright_yellow"),
    "threat": ("#e69f00", 214, "yellow"), "threat-ground": ("#3a2f16", 235, "default"),
    "danger-ground": ("#52401a", 237, "default"), "deadly-ground": ("#735410", 94, "default"),
    "good-ground": ("#1c5f8a", 24, "default"), "warning-ground": ("#6e6812", 58, "default"),
    "bad-ground": ("#a84a08", 130, "default"),
    "woods": ("#2fbf96", 36, "cyan"), "free": ("#d5f1ff", 195, "bright_white"),
    "seat-1": ("#e69f00", 214, "yellow"), "seat-2": ("#56b4e9", 74, "bright_cyan"),
    "seat-3": ("#d9d9d9", 253, "white"), "seat-4": ("#cc79a7", 175, "bright_magenta"),
    "seat-5": ("#f0e442", 227, "bright_yellow"), "seat-6": ("#1fb58c", 36, "cyan"),
    "seat-7": ("#8a8aff", 105, "bright_blue"), "seat-8": ("#e8702a", 166, "bright_red"),
}  # fmt: skip
PALETTES = {"dark": _DARK, "light": _LIGHT, "colour-blind": _COLOUR_BLIND}


class Signs(NamedTuple):
    held: str
    empty: str
    bar: str
    bar_gap: str
    box: str
    """The corners in reading order, then the level and the upright line."""
    dot: str
    more: str
    reactive: str
    pointer: str
    light: str
    dark: str
    unaligned: str
    gauge: str
    """For a hurt unit with up to one, two and three thirds of its life."""
    shades: str
    """For a slight, a serious and a deadly threat."""


_UNICODE = Signs("●", "○", "■", "·", "╭╮╰╯─│", "·", "…", "↩", "▸", "☼", "☾", "◇", "▂▄▆", "░▒▓")
_ASCII = Signs("*", "o", "#", "-", "++++-|", "-", "~", "R", ">", "(+)", "(-)", "(=)", '_-"', "x%&")


class Look(NamedTuple):
    theme: str = "dark"
    ascii: bool = False
    depth: Depth = "truecolor"

    @property
    def signs(self) -> Signs:
        return _ASCII if self.ascii else _UNICODE

    @property
    def tinted(self) -> bool:
        """Whether there are colours enough for soft backgrounds."""
        return self.depth in ("truecolor", "256")

    def colour(self, role: str) -> str:
        """A palette's entry as Rich names it."""
        exact, of_256, of_16 = PALETTES[self.theme][role]
        named = {"truecolor": exact, "256": f"color({of_256})", "16": of_16}
        return named.get(self.depth, "default")

    def style(self, words: str) -> str:
        """A Rich style from one written in the palette's names: "bold accent on panel"."""
        return _style(self, words)

    def badge(self, role: str) -> str:
        """Bold letters on a block of colour, or in reverse where there is none."""
        return "bold reverse" if self.depth == "none" else self.style(f"bold ink on {role}")


@lru_cache(maxsize=4096)
def _style(look: Look, words: str) -> str:
    parts = [look.colour(word) if word in _DARK else word for word in words.split()]
    return " ".join(parts + ["dim"] * (look.depth == "none" and words.startswith("faint")))


def shows_unicode() -> bool:
    """Whether this terminal's locale is UTF-8."""
    if sys.platform == "win32":
        return sys.stdout.isatty() or "utf" in (sys.stdout.encoding or "").lower()
    # Python replaces the C locale with C.UTF-8, and says so only by turning its UTF-8 mode on.
    replaced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
    if replaced and os.environ.get("LANG") in ("C", "POSIX") and not os.environ.get("LC_ALL"):
        return False
    return all(
        "utf" in (name or "").lower() for name in (sys.stdout.encoding, locale.getencoding())
    )


def remote_shows_unicode(environment: Mapping[str, str]) -> bool:
    """Whether a client's terminal does, by its type and by its locale, if it sent one."""
    if re.match(r"dumb|ansi|vt\d", environment.get("TERM", "")):
        return False
    names = (environment.get(variable) for variable in ("LC_ALL", "LC_CTYPE", "LANG"))
    name = next(filter(None, names), "").lower()
    return "utf" in name or not ("." in name or name in ("c", "posix"))


def erases_in_colour(environment: Mapping[str, str] = os.environ) -> bool:
    """Of the terminals in common use, GNU Screen and the dumb ones do not."""
    known = ("xterm", "tmux", "alacritty", "foot", "linux", "wezterm")
    return environment.get("TERM", "").startswith(known)


_TRUECOLOR_TERMINALS = ("alacritty", "contour", "foot", "ghostty", "iterm", "wezterm")
"""Known by TERM alone, since ssh seldom passes COLORTERM on."""


def detect_depth(environment: Mapping[str, str] = os.environ) -> Depth:
    """What a terminal says that it can show."""
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR") or term == "dumb":
        return "none"
    exact = environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if exact or "direct" in term or "WT_SESSION" in environment:
        return "truecolor"
    if any(name in term for name in _TRUECOLOR_TERMINALS):
        return "truecolor"
    return "256" if "256" in term or "kitty" in term or not term else "16"
