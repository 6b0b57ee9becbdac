"""A patch leaves a terminal exactly as writing every cell would."""

from random import Random

import pyte
import pytest
from rich.text import Text

from tests.tui.terminal.recording import drawn_by_rich, shown
from tui.render.picture import Picture
from tui.terminal.frame import Frame
from tui.terminal.patch import paint, patch

STYLES = [
    "red on blue", "bold red on blue", "green on blue", "red on black", "reverse", "",
    "strike #102030 on color(200)", "underline italic",
]  # fmt: skip


def scribbled(rng, start=None):
    made = Picture(16, 5, rng.choice(STYLES))
    made.rows = [row.copy() for row in start.rows] if start else made.rows
    for _ in range(12 if start else 3):
        words = Text("".join(rng.choices(["a", "b", "騎", " ", " " * 7], k=3)))
        made.write(rng.randrange(16), rng.randrange(5), words, base=rng.choice(STYLES))
    return made


@pytest.mark.parametrize("erases", [False, True])
def test_a_patch_between_any_two_pictures_is_exact(erases):
    rng, terminal = Random(1), pyte.Screen(16, 5)
    old, stream = scribbled(rng), pyte.Stream(terminal)
    stream.feed(paint(old.rows, erases=erases))
    for _ in range(60):
        new = scribbled(rng, old)
        stream.feed(patch(old.rows, new.rows, erases=erases))
        assert shown(terminal) == drawn_by_rich(new.rows, 16)
        old = new
    assert patch(old.rows, old.rows) == ""


@pytest.mark.parametrize("erases", [False, True])
def test_a_whole_paint_is_exact_over_whatever_was_there(erases):
    rng, terminal = Random(2), pyte.Screen(16, 5)
    stream = pyte.Stream(terminal)
    for _ in range(40):
        picture = scribbled(rng)
        stream.feed("\x1b[4;45m\x1b[2;3Hleft over" + paint(picture.rows, erases=erases))
        assert shown(terminal) == drawn_by_rich(picture.rows, 16)


def test_a_terminal_that_does_not_erase_in_colour_is_never_asked_to():
    rows = Picture(40, 3, "on blue").rows
    assert "K" not in paint(rows) and "X" not in paint(rows)
    assert len(paint(rows, erases=True)) < 40 < len(paint(rows))


def test_the_cursor_is_placed_afresh_after_a_character_of_doubtful_width():
    old, new = Picture(20, 1, ""), Picture(20, 1, "")
    new.write(0, 0, Text("🐉      x"))
    assert patch(old.rows, new.rows) == "\x1b[1H🐉\x1b[1;9Hx\x1b[m"


@pytest.mark.parametrize(
    ("x", "cells", "text"),
    [(1, "ab", " ab "), (3, ["騎", ""], "騎  "), (2, "abc", "騎ab"), (4, "a", "騎騎")],
)
def test_a_frame_never_holds_half_of_a_wide_character(x, cells, text):
    frame, terminal = Frame(4, 1), pyte.Screen(4, 1)
    frame.put(0, 0, [("騎", ""), ("", "")] * 2)
    frame.put(x, 0, [(character, "") for character in cells])
    pyte.Stream(terminal).feed(frame.take_changes(erases=False))
    assert terminal.display == [text]
