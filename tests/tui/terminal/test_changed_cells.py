"""Whichever widget draws, the terminal gets only what changed, and ends up showing it all."""

import asyncio
from contextlib import asynccontextmanager
from statistics import median

import pytest
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widgets import Input, OptionList, Static

from tests.helpers import Game, character, unit
from tests.tui.game.driving import Seat, played, runner_for
from tests.tui.terminal.recording import Recording, drawn_by_rich, shown
from tui.render.game import side_cards
from tui.render.picture import Picture
from tui.terminal.app import TerminalApp
from tui.terminal.frame import cells_of_strip
from tui.widgets.canvas import Canvas


class Sample(TerminalApp):
    CSS = """
    Screen { layers: under over; }
    OptionList { height: 8; }
    #cover { layer: over; offset: 3 0; width: 5; height: 2; background: red; }
    ModalScreen Static { width: 20; border: round white; }
    """

    def __init__(self, *widgets):
        super().__init__()
        self.widgets, self.animation_level = widgets, "none"

    def compose(self):
        return self.widgets


class Window(ModalScreen):
    def compose(self):
        yield Static("A window")


@asynccontextmanager
async def recorded(*widgets, erases=True):
    async with Sample(*widgets).run_test(size=(60, 20), notifications=True) as pilot:
        recording = Recording(pilot.app, erases)
        await pilot.pause()
        assert recording.take()
        yield pilot, recording


async def shows_the_screen(app, recording):
    """Waits for it, since Textual draws a frame some milliseconds after a change."""
    for _ in range(100):
        update = app.screen._compositor.render_update(True, app._background_screens)
        wanted = drawn_by_rich([Strip.join(row) for row in update.strips], app.size.width)
        if shown(recording.terminal) == wanted:
            return True
        await asyncio.sleep(0.02)
    return False


async def settled(pilot):
    await pilot.pause()
    await pilot.wait_for_scheduled_animations()


@pytest.mark.parametrize("erases", [False, True])
@played
async def test_stock_widgets_are_drawn_exactly(erases):
    names = OptionList(*(f"騎士 {n}" for n in range(30)))
    async with recorded(names, Input(), erases=erases) as (pilot, recording):
        for key in ("down", "end", "tab", "a"):
            await pilot.press(key)
            await settled(pilot)
            assert await shows_the_screen(pilot.app, recording)
        for change in (lambda: pilot.app.push_screen(Window()), pilot.app.pop_screen):
            await change()
            await settled(pilot)
            assert await shows_the_screen(pilot.app, recording)


@played
async def test_a_stock_widget_sends_only_its_changed_cells():
    words = Static("A long line of text, of which one figure changes: 1\n" * 10)
    async with recorded(words) as (pilot, recording):
        words.update(str(words.content).replace("1", "2", 1))
        await settled(pilot)
        assert b"2" in (sent := recording.take()) and len(sent) < 70
        pilot.app.refresh(layout=True)
        await settled(pilot)
        assert recording.take() == b""


@played
async def test_a_repaint_mends_a_garbled_terminal():
    async with recorded(Static("Some words")) as (pilot, recording):
        recording.terminal.draw("noise on the line")
        pilot.app.repaint()
        await settled(pilot)
        assert await shows_the_screen(pilot.app, recording)


@played
async def test_a_resize_paints_once_and_the_same_size_again_paints_nothing():
    async with recorded(Static("Some words")) as (pilot, recording):
        for paints in (1, 0):
            recording.terminal.resize(24, 70)
            pilot.app.post_message(events.Resize(Size(70, 24), Size(70, 24)))
            await pilot.pause(0.05)
            await settled(pilot)
            assert await shows_the_screen(pilot.app, recording)
            assert recording.take().count(b"Some words") == paints


@pytest.mark.parametrize("seconds_between", [0, 0.005, 0.05])
@played
async def test_a_window_resized_and_put_back_is_painted_again(seconds_between):
    async with recorded(Static("Some words")) as (pilot, recording):
        recording.terminal.reset()
        for size in (Size(50, 20), Size(60, 20)):
            pilot.app.post_message(events.Resize(size, size))
            await asyncio.sleep(seconds_between)
        await settled(pilot)
        assert await shows_the_screen(pilot.app, recording)


@played
async def test_a_canvas_is_sent_at_once_but_never_over_what_covers_it():
    letters = ["a"]

    def paint(width, height):
        return Picture.of([Text(letters[-1] * width)] * height, width, "white on blue")

    canvas = Canvas(paint)
    async with recorded(canvas) as (pilot, recording):
        app, top = pilot.app, lambda: recording.terminal.display[0]
        letters.append("b")
        canvas.redraw()
        assert top() == "b" * 60
        await app.mount(Static("cover", id="cover"))
        for letter, cover in (
            ("c", lambda: pilot.pause()),
            ("d", lambda: app.push_screen(Window())),
        ):
            await cover()
            await settled(pilot)
            letters.append(letter)
            canvas.redraw()
            await settled(pilot)
            assert await shows_the_screen(app, recording)
            assert top().endswith(letter) and top() != letter * 60


def test_control_characters_never_reach_the_terminal():
    cells = cells_of_strip(Strip([Segment("a\x1b[2J\x07\x9bé")]))
    assert "".join(character for character, _ in cells) == "a[2Jé"


@played
async def test_the_game_is_drawn_exactly():
    runner = runner_for(Game("A..*b\n.B.~c", A=unit(character("騎士 A"))).state)
    async with Seat(runner, (1, 2)) as seat:
        recording = Recording(seat.app)
        for key in ("enter", "right", "down", "v", "v", "tab", "enter"):
            await seat.press(key)
            await settled(seat.pilot)
            assert await shows_the_screen(seat.app, recording)


@played
async def test_a_cursor_move_over_reach_takes_few_bytes():
    runner = runner_for(Game("\n".join(["A" + "." * 34 + "b", *["." * 36] * 23])).state)
    async with Seat(runner, size=(120, 40), depth="256") as seat:
        recording = Recording(seat.app)
        await seat.press("enter", "right")
        await settled(seat.pilot)
        recording.take()
        sizes = []
        for key in ("right", "down") * 5:
            await seat.press(key)
            sizes.append(len(recording.take()))
        assert min(sizes) > 0 and median(sizes) <= 200 and max(sizes) <= 350, sizes


@played
async def test_the_next_card_is_prepared_between_keys_and_nothing_is_sent(monkeypatch):
    drawn, draw = [], side_cards.small_card
    monkeypatch.setattr(side_cards, "small_card", lambda *a: drawn.append(a[2].label) or draw(*a))
    async with Seat(runner_for(Game("A.......b..c\n" + "." * 12).state)) as seat:
        recording = Recording(seat.app)
        await seat.press("enter", "tab")
        await settled(seat.pilot)
        recording.take()
        nearer, further = (unit for unit in seat.state.units if unit.seat == 2)
        await seat.until(lambda: further.label in drawn)
        assert seat.selection.cursor == nearer.at and recording.take() == b""
        await seat.press("tab")
        assert drawn.count(further.label) == 1 and await shows_the_screen(seat.app, recording)
