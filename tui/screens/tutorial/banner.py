"""The lesson's words above the board: what to know, what to do, and the lesson's own keys."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text

from tui.control.game.controls import Controls
from tui.keys import ACTIONS, Keys
from tui.render.game import bars
from tui.render.game.painter import ExtraKey, Extras, Painter
from tui.render.lines import safe, styled, wrap
from tui.render.picture import Picture
from tui.theme import Look

TEXT_LINES = 3
WIDEST = 110
_KEY = re.compile(r"\{([a-z0-9-]+)\}")
_WANTED = {"go-back": "b", "restart": "R", "skip-lesson": "K"}
_SPARE = "BJYFZVQ@#$%^&*"
_DIRECTIONS = ("left", "right", "up", "down")


class BannerText(NamedTuple):
    """In `text` and `task`, an action's name in braces stands for its key."""

    text: str
    task: str
    colour: str
    progress: str
    keys: tuple[tuple[str, str], ...]
    """Each with its label."""


class LessonPainter(Painter):
    def __init__(self, controls: Controls, words: Callable[[], BannerText]) -> None:
        super().__init__(controls)
        self._words = words

    def draw_banner(self, words: str, width: int) -> Picture:
        return draw_banner(self.session.look, self._words(), key_names(self.session.keys), width)

    def draw_bar(self, width: int, extras: Extras) -> Picture:
        return super().draw_bar(width, extras._replace(keys=()))  # the banner shows them


def lesson_keys(keys: Keys) -> dict[str, str]:
    """The lesson's keys give way to any that the player has moved onto them."""
    taken = {keys.key(action.name) for action in ACTIONS}
    spare = (key for key in _SPARE if key not in taken)
    return {name: next(spare, key) if key in taken else key for name, key in _WANTED.items()}


def key_names(keys: Keys) -> dict[str, str]:
    """What may stand in braces, as this player has it."""
    names = {action.name: keys.shown(action.name) for action in ACTIONS} | lesson_keys(keys)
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
    """Always as tall, so that the board keeps still from step to step."""
    room = min(width, WIDEST) - 2
    text = with_keys(look, words.text, names, room, "text")
    task = with_keys(look, words.task, names, room - 2, f"bold {words.colour}")
    marks = (styled(look, (f"{look.signs.pointer} ", words.colour)), *[Text("  ")] * len(task))
    tasks = [mark + line for mark, line in zip(marks, task, strict=False)]
    lines = [*text, *[Text()] * (TEXT_LINES + 1 - len(text) - len(tasks)), *tasks]
    picture = Picture(width, len(lines) + 1, look.style("text on background"))
    picture.write_lines(1, 0, lines)
    picture.paste(0, len(lines), _rule(look, words, width))
    return picture


def _rule(look: Look, words: BannerText, width: int) -> Picture:
    level = look.signs.box[4]
    left = styled(
        look, (level, "faint"), (f" {words.progress} ", words.colour), (level * width, "faint")
    )
    picture = Picture.of([left[:width]], width, look.style("text on background"))
    buttons = [bars.button(look, key, label, ExtraKey(key)) for key, label in words.keys]
    x = width - bars.span(buttons) - 2
    picture.write(x - 1, 0, Text(" " * (bars.span(buttons) + 2)))
    bars.write_buttons(picture, x, buttons)
    return picture
