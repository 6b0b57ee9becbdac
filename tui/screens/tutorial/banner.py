"""The lesson's words above the board: what to know, what to do, and the lesson's own keys."""

import re
from typing import NamedTuple

from rich.text import Text

from tui.keys import BY_NAME, EXTRA_KEYS, KeyMap
from tui.render.game import bars
from tui.render.lines import safe, styled, wrap
from tui.render.picture import Picture
from tui.theme import Look

TEXT_LINES = 3
WIDEST = 110
_KEY = re.compile(r"\{([a-z0-9-]+)\}")
_DIRECTIONS = ("left", "right", "up", "down")


class BannerText(NamedTuple):
    """In `text` and `task`, an action's name in braces stands for its key."""

    text: str
    task: str
    colour: str
    progress: str
    buttons: tuple[tuple[str, str], ...]
    """Actions, each with its label."""


def key_names(keys: KeyMap) -> dict[str, str]:
    """This player's key for each name that may stand in braces."""
    names = {action: keys.shown(action) for action in (*BY_NAME, *EXTRA_KEYS)}
    moved = any(keys.key(way) != way for way in _DIRECTIONS)
    return names | {"arrows": "/".join(map(keys.shown, _DIRECTIONS)) if moved else "arrow keys"}


def with_keys(look: Look, words: str, names: dict[str, str], width: int, colour: str) -> list[Text]:
    """Keys are in brackets, since "a" would read as a word."""
    keyed = _KEY.sub(lambda found: f"[{names[found[1]]}]", " ".join(words.split()))
    lines = [styled(look, (line, colour)) for line in wrap(safe(look, keyed), width)]
    for line in lines:
        line.highlight_regex(r"\[.+?\]", look.style("bold accent"))
    return lines


def draw_banner(look: Look, words: BannerText, names: dict[str, str], width: int) -> Picture:
    """Its height is the same at every step, so that the board does not move."""
    room = min(width, WIDEST) - 2
    text = with_keys(look, words.text, names, room, "text")
    task = with_keys(look, words.task, names, room - 2, f"bold {words.colour}")
    marks = (styled(look, (f"{look.signs.pointer} ", words.colour)), *[Text("  ")] * len(task))
    tasks = [mark + line for mark, line in zip(marks, task, strict=False)]
    lines = [*text, *[Text()] * (TEXT_LINES + 1 - len(text) - len(tasks)), *tasks]
    picture = Picture(width, len(lines) + 1, look.style("text on background"))
    picture.write_lines(1, 0, lines)
    picture.paste(0, len(lines), _rule(look, words, names, width))
    return picture


def _rule(look: Look, words: BannerText, names: dict[str, str], width: int) -> Picture:
    level = look.signs.box[4]
    left = styled(
        look, (level, "faint"), (f" {words.progress} ", words.colour), (level * width, "faint")
    )
    picture = Picture.of([left[:width]], width, look.style("text on background"))
    buttons = [bars.button(look, names[action], label, action) for action, label in words.buttons]
    x = width - bars.span(buttons) - 2
    picture.write(x - 1, 0, Text(" " * (bars.span(buttons) + 2)))
    bars.write_buttons(picture, x, buttons)
    return picture
