"""Textual's stock widgets against ours, showing the same things in the same app at 120x40.

Each is opened and then given keys. CPU time covers the whole way to the bytes for the terminal.
"""

import asyncio
import gc
import tempfile
import time
import tracemalloc
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from textual import events
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from saves.library import built_in
from tests.tui.terminal.recording import Recording
from tui.app import AnimaApp
from tui.control.profile import PlayerProfile
from tui.render.army import character_line
from tui.render.cards import character_card
from tui.render.lines import joined
from tui.screens.page import Page
from tui.theme import Look
from tui.widgets.key_bar import KeyBar
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList

KEYS, OPENINGS, ROWS, WIDTH = 40, 5, 200, 116
LOOK = Look(depth="256")
ARMY = built_in().armies["light-150"]
CARDS = list(islice(cycle(built_in().cards.characters.values()), ROWS))


class Sample(Page):
    """Its one widget changes with the count of `n` keys."""

    BINDINGS = [Binding("n", "count", "Next")]  # noqa: RUF012
    count = 0

    def compose(self):
        self.panes = [self.widget()]
        yield from self.panes

    def action_count(self):
        self.count += 1
        self.changed()

    def changed(self):
        """Ours are redrawn by the page."""

    def line(self, number, width):
        """One row in view is marked, as a character is when it joins an army."""
        line = character_line(LOOK, ARMY, CARDS[number], width - 2)
        return line.append(" ●" if number == self.count % 30 else "  ", "good")

    def card(self, width):
        return joined(character_card(LOOK, CARDS[self.count], 44))


class OurList(Sample):
    def widget(self):
        rows = [Row(n, lambda width, n=n: self.line(n, width)) for n in range(ROWS)]
        return RowList(lambda: rows, title="Cards")


class StockList(Sample):
    def widget(self):
        return OptionList(*map(self.prompt, range(ROWS)), classes="-framed")

    def prompt(self, number):
        line, console = self.line(number, WIDTH - 2), self.app.themed_console
        line.spans = [span._replace(style=console.get_style(span.style)) for span in line.spans]
        return line

    def changed(self):
        for number in ((self.count - 1) % 30, self.count % 30):
            self.panes[0].replace_option_prompt_at_index(number, self.prompt(number))


class OurCard(Sample):
    def widget(self):
        return Pane(self.card, "Card")


class StockCard(Sample):
    def widget(self):
        self.static = Static(self.card(WIDTH))
        return VerticalScroll(self.static, classes="-framed")

    def changed(self):
        self.static.update(self.card(WIDTH))


class OurKeys(Sample):
    BINDINGS = [Binding(key, f"use('{key}')", f"Action {key}") for key in "abcdefg"]  # noqa: RUF012

    def check_action(self, action, parameters):
        return parameters != ("g",) or self.count % 2 == 0

    def widget(self):
        return KeyBar(self.shown_bindings)


class StockKeys(OurKeys):
    def widget(self):
        return Footer(show_command_palette=False)

    def changed(self):
        self.refresh_bindings()


CASES = (
    ("A list of 200: the cursor moves", "down", StockList, OurList),
    ("A list of 200: two rows change", "n", StockList, OurList),
    ("Another card", "n", StockCard, OurCard),
    ("The keys on offer change", "n", StockKeys, OurKeys),
)


class Counting(Recording):
    """With no emulated terminal, whose time and memory would be counted."""

    def _receive(self, text):
        self._sent += text


async def cpu_ms(work):
    """Until the app has been quiet for a while."""
    start = time.process_time()
    work()
    while True:
        before = time.process_time()
        await asyncio.sleep(0.04)
        if time.process_time() - before < 0.0005:
            return (before - start) * 1000


async def measure(folder, kind, key):
    app = AnimaApp(PlayerProfile(folder), Screen(), depth=LOOK.depth)
    async with app.run_test(size=(120, 40)):
        recording, openings, times, sizes = Counting(app), [], [], []
        for _ in range(OPENINGS):
            openings.append(await cpu_ms(lambda: app.push_screen(kind())))
            await app.pop_screen()
        await cpu_ms(gc.collect)
        tracemalloc.start()
        await cpu_ms(lambda: app.push_screen(kind()))
        gc.collect()
        memory = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        recording.take()
        for _ in range(KEYS):
            times.append(await cpu_ms(lambda: app.post_message(events.Key(key, None))))
            sizes.append(len(recording.take()))
    return median(openings), memory / 1000, median(times), median(sizes)


def main():
    print(f"{'':42}{'open ms':>8}{'kB':>7}{'key ms':>8}{'bytes':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for name, key, *kinds in CASES:
            for whose, kind in zip(("stock", "ours"), kinds, strict=True):
                opening, memory, took, sent = asyncio.run(measure(Path(folder), kind, key))
                print(f"{name:35}{whose:7}{opening:8.1f}{memory:7.0f}{took:8.1f}{sent:7.0f}")


if __name__ == "__main__":
    main()
