"""Every use of a private part of Textual or Rich. The rest of the program uses the names here.

tests/tui/terminal/test_private.py has a test for each, which a new version of either must pass.
"""

import asyncio
import codecs
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakSet

from rich.color import ColorSystem
from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual._keyboard_protocol import MODIFIER_FUNCTIONAL_KEYS
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.driver import Driver
from textual.events import Key
from textual.keys import _character_to_key
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

if TYPE_CHECKING:
    from textual.drivers.linux_driver import LinuxDriver

key_for_character = _character_to_key
_MODIFIERS = {*MODIFIER_FUNCTIONAL_KEYS, "caps_lock", "num_lock", "scroll_lock"}


class SequenceParser(XTermParser):
    """Textual's input parser."""

    def restarted(self) -> "SequenceParser":
        """One that waits for nothing, and still knows how the terminal reports the mouse."""
        fresh = SequenceParser()
        fresh.mouse_pixels, fresh.terminal_size = self.mouse_pixels, self.terminal_size
        fresh.terminal_pixel_size = self.terminal_pixel_size
        return fresh


def is_bare_modifier(message: Message) -> bool:
    """Whether it is Shift, Alt or the like, which the kitty keyboard protocol reports as keys."""
    return isinstance(message, Key) and message.key.split("+")[-1] in _MODIFIERS


class PlacedStrip(NamedTuple):
    """Part of a row that Textual has drawn, and where on the screen it starts."""

    x: int
    y: int
    strip: Strip


class _RawUpdate(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self.text = text

    def render_segments(self, console: Console) -> str:
        return self.text


def _placed_strips(update: object) -> Iterator[PlacedStrip]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield PlacedStrip(update.region.x, y, Strip.join(strips))
    elif isinstance(update, ChopsUpdate):
        for y, left, right in update.spans:
            for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
                if strip is not None and x < right and end > left:
                    yield PlacedStrip(x, y, strip)


_parsed_css: dict[object, list[RuleSet]] = {}


class _SharedStylesheet(Stylesheet):
    """Each piece of CSS is parsed once for each theme, however many apps a process runs."""

    def _parse_rules(self, css: str, *arguments: Any, **options: Any) -> list[RuleSet]:
        key = css, arguments, *options.items(), hash(tuple(self._variables.items()))
        if key not in _parsed_css:
            _parsed_css[key] = super()._parse_rules(css, *arguments, **options)
        return _parsed_css[key]


class TextualApp(App[None]):
    """Textual's app, with public names for the private parts that we read or override."""

    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        # Rich keeps a style's escape codes for the whole process, so each app reduces its own.
        self.console._color_system = ColorSystem.TRUECOLOR
        self.stylesheet = _SharedStylesheet(variables=self.stylesheet._variables)
        self._ever_mounted: WeakSet[Widget] = WeakSet()
        self.failure: Exception | None = None
        """The unexpected error that ended the app. Whoever runs the app reports it."""

    @property
    def is_exiting(self) -> bool:
        return self._exit

    @property
    def driver(self) -> Driver | None:
        return self._driver

    @property
    def notices(self) -> list[str]:
        """The messages of the notifications on show."""
        return [notification.message for notification in self._notifications]

    @property
    def can_draw(self) -> bool:
        """False with no terminal, and during a batch of updates."""
        return self.is_running and not self.is_headless and not self._batch_count

    def fail(self, error: Exception) -> None:
        """End the app because of an unexpected error."""
        self._handle_exception(error)

    async def mounted_screen(self) -> Screen[object]:
        """The top screen, as soon as it has been mounted."""
        while not (screen := self.screen)._mounted_event.is_set():
            await screen._mounted_event.wait()
        return screen

    async def run_bindings(self, key: str) -> bool:
        """Run the action bound to a key, priority bindings first. False when there is none."""
        return await self._check_bindings(key, priority=True) or await self._check_bindings(key)

    def leave_standard_streams(self) -> None:
        """Do not capture them: of many apps in a process, one might never give them back."""
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]

    def dismantle(self) -> None:
        """Free a closed app now, where its cycles would wait for a full garbage collection.

        Nothing may use it, or any of its screens and widgets, afterwards.
        """
        StylesCache.get_inner_outer.cache_clear()  # these caches of methods keep their `self`
        XTermParser._parse_extended_key.cache_clear()
        for node in (*self._ever_mounted, self):
            vars(node).clear()

    def draw_strips(self, strips: Iterable[PlacedStrip], *, whole: bool) -> None:
        """Called with all that Textual draws, in place of its writing to the terminal."""
        raise NotImplementedError

    def draw_whole_screen(self) -> None:
        """Have Textual draw the top screen now, as it is laid out."""
        self._display(self.screen, self.screen._compositor.render_full_update())

    def draw_widget_now(self, widget: Widget) -> None:
        """Draw a refreshed widget alone, where Textual would compose all that is level with it."""
        if widget._repaint_required and self.can_draw and widget.screen is self.screen:
            if widget._layout_required or is_covered(widget):
                return
            left, top, _, _ = region = widget.region
            strips = enumerate(widget.render_lines(region.reset_offset), top)
            widget._repaint_required = False
            widget._repaint_regions.clear()
            self.draw_strips((PlacedStrip(left, y, strip) for y, strip in strips), whole=False)

    def write_frame(self, text: str) -> None:
        """Write to the terminal, as one synchronised update where it has those."""
        if sys.platform == "win32" or self.cursor_position or not self._driver:
            super()._display(self.screen, _RawUpdate(text))  # type: ignore[arg-type]
        else:  # without Textual's return to the top left corner
            self._begin_update()
            self._driver.write(text)
            self._end_update()
            self._driver.flush()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        try:
            # A screen still laid out for the size before is about to be drawn again.
            if renderable is not None and self.can_draw and screen._compositor.size == self.size:
                whole = isinstance(renderable, LayoutUpdate)
                self.draw_strips(_placed_strips(renderable), whole=whole)
        finally:
            self.post_display_hook()

    async def _process_messages(self, *arguments: Any, **options: Any) -> None:
        # From Python 3.12 Textual makes the whole loop's tasks eager; SSH logins then never finish.
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*arguments, **options)

    def _register_child(self, parent: DOMNode, child: Widget, *places: Any) -> None:
        self._ever_mounted.add(child)
        super()._register_child(parent, child, *places)

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or getattr(error, "error", error)  # a worker's is wrapped
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()  # Textual's own prints a traceback

    def _set_pointer_shape(self, shape: str) -> None:
        """Never: the sequence ends in a bell, which a terminal that does not know it rings."""


def is_covered(widget: Widget) -> bool:
    """Whether any of a widget is out of sight, or behind another widget of its screen."""
    region = widget.region
    for other, (place, clip) in widget.screen._compositor.visible_widgets.items():  # front first
        if other is widget:
            return not clip.contains_region(place)
        if place.intersection(clip).overlaps(region):
            return True
    return True


def app_of(driver: Driver) -> App[Any]:
    return driver._app


def count_mouse_in_cells(driver: "LinuxDriver") -> None:
    """Rather than in pixels."""
    driver._mouse_pixels = False


def set_input_parser(parser: type) -> None:
    """For this platform's driver, which makes its parser deep inside one long method."""
    driver = "win32" if sys.platform == "win32" else "linux_driver"
    vars(import_module(f"textual.drivers.{driver}"))["XTermParser"] = parser


def set_key_decoder(decoder: type[codecs.IncrementalDecoder]) -> None:
    """For the Unix driver, which makes its decoder deep inside one long method."""
    from textual.drivers import linux_driver  # it cannot be imported on Windows

    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: decoder
