"""A patch leaves a terminal exactly as writing every cell would."""

from random import Random

import pyte
import pytest
from rich.text import Text

from tests.tui.terminal.recording import drawn_by_rich, shown
from tui.render.picture import Picture
from tui.terminal.frame import Frame
from tui.terminal.patch import paint, patch
from tui.terminal.pen import Pen, pen_of

STYLES = [
    "red on blue", "bold red on blue", "green on blue", "red on black", "reverse", "",
    "strike #102030 on color(200)", "underline italic", "bold color(233) on color(75)",
    "color(75) on color(233)", "bold color(250) on color(233)",
]  # fmt: skip


def scribbled(rng, start=None):
    made = Picture(16, 5, rng.choice(STYLES))
    made.rows = [row.copy() for row in start.rows] if start else made.rows
    for _ in range(12 if start else 3):
        words = Text("".join(rng.choices(["a", "b", "騎", " ", " " * 7], k=3)))
        made.write(rng.randrange(16), rng.randrange(5), words, base=rng.choice(STYLES))
    return made


def sent(frame, picture, erases):
    for y, row in enumerate(picture.rows):
        frame.put(0, y, row)
    return frame.take_changes(erases=erases)


@pytest.mark.parametrize("erases", [False, True])
def test_a_patch_between_any_two_pictures_is_exact(erases):
    rng, terminal, frame = Random(1), pyte.Screen(16, 5), Frame(16, 5)
    picture, stream = None, pyte.Stream(terminal)
    for turn in range(100):
        guess, picture = scribbled(rng, picture), scribbled(rng, picture)
        frame.prepare(rng.choice([guess, picture]).rows if turn % 3 else [], erases=erases)
        stream.feed(sent(frame, picture, erases))
        assert shown(terminal) == drawn_by_rich(picture.rows, 16)
    assert sent(frame, picture, erases) == ""


@pytest.mark.parametrize(
    ("erases", "text"), [(True, "\x1b[1Hb"), (False, "\x1b[31m\x1b[1Hb\x1b[m")]
)
def test_only_a_terminal_of_xterms_family_keeps_its_pen_between_frames(erases, text):
    frame = Frame(2, 1)
    sent(frame, Picture.of([Text("a")], 2, "red"), erases)
    assert sent(frame, Picture.of([Text("b")], 2, "red"), erases) == text


def test_a_badge_beside_its_colour_is_drawn_in_reverse():
    old, new = (Picture(8, 1, "color(75) on color(233)") for _ in range(2))
    new.write(0, 0, Text.assemble("a", ("b", "color(233) on color(75)")))
    assert patch(old.rows, new.rows, pen_of(old.base)).text == "\x1b[1Ha\x1b[7mb"


@pytest.mark.parametrize("erases", [False, True])
def test_a_whole_paint_is_exact_over_whatever_was_there(erases):
    rng, terminal = Random(2), pyte.Screen(16, 5)
    stream = pyte.Stream(terminal)
    for _ in range(40):
        picture = scribbled(rng)
        stream.feed("\x1b[4;45m\x1b[2;3Hleft over" + paint(picture.rows, erases=erases).text)
        assert shown(terminal) == drawn_by_rich(picture.rows, 16)


def test_a_terminal_that_does_not_erase_in_colour_is_never_asked_to():
    rows = Picture(40, 3, "on blue").rows
    text = paint(rows).text
    assert "K" not in text and "X" not in text
    assert len(paint(rows, erases=True).text) < 40 < len(text)


def test_the_cursor_is_placed_afresh_after_a_character_of_doubtful_width():
    old, new = Picture(20, 1, ""), Picture(20, 1, "")
    new.write(0, 0, Text("🐉      x"))
    assert patch(old.rows, new.rows, Pen()).text == "\x1b[1H🐉\x1b[1;9Hx"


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
