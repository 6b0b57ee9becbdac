"""Each private part of Textual and Rich that we use still does what we need, in one module."""

import ast
import asyncio
import codecs
import dis
import sys
import tomllib
import weakref
from functools import cache
from importlib import import_module
from inspect import getsource
from types import SimpleNamespace

import pytest
from textual import events
from textual.binding import Binding
from textual.drivers import linux_driver
from textual.screen import Screen
from textual.widgets import Static

from tests.samples import ROOT
from tests.tui.game.driving import played
from tests.tui.terminal.recording import Recording
from tui.terminal import private
from tui.terminal.app import TerminalApp

LIBRARIES = ("textual", "rich")
PUBLIC = {"_replace", "_asdict", "_fields", "_field_defaults", "_make", "_exit"}
"""The underscored names of named tuples, and `os._exit`."""


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


@cache
def private_names_of(library_class):
    """Its private methods, and the private attributes that it sets when it is made."""
    make = vars(library_class).get("__init__")
    steps = dis.get_instructions(make) if hasattr(make, "__code__") else ()
    used = [step.argval for step in steps if step.opname == "STORE_ATTR"]
    return {name for name in (*vars(library_class), *used) if is_private(name)}


def private_uses(source, namespace):
    """Private imports, private attributes of other objects, and those of a library base class."""
    tree = ast.parse(source)
    own = {n.name for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            paths = (f"{getattr(node, 'module', '') or ''}.{a.name}".strip(".") for a in node.names)
            for parts in (path.split(".") for path in paths):
                if parts[0] in LIBRARIES and any(map(is_private, parts)):
                    yield ".".join(parts)
        elif isinstance(node, ast.Attribute) and is_private(node.attr):
            owner = ast.unparse(node.value)
            ours = owner in ("self", "super()", "cls") or node.attr in own
            if not ours and (node.attr not in PUBLIC or (node.attr == "_exit" and owner != "os")):
                yield f"{owner}.{node.attr}"
        elif isinstance(node, ast.ClassDef) and node.name in namespace:
            bases = [c for c in namespace[node.name].__mro__ if c.__module__.startswith(LIBRARIES)]
            inside = list(ast.walk(node))
            names = {n.attr for n in inside if isinstance(n, ast.Attribute)}
            names |= {
                n.name for n in inside if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)
            }
            for name in sorted(names - (PUBLIC - {"_exit"})):
                if any(name in private_names_of(base) for base in bases):
                    yield f"{node.name}.{name}"


def test_no_other_file_uses_a_private_part():
    found = []
    for path in sorted((ROOT / "tui").rglob("*.py")):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        if name not in (private.__name__, "tui.ssh.private", "tui.__main__"):
            uses = private_uses(path.read_text(encoding="utf-8"), vars(import_module(name)))
            found += [f"{name}: {use}" for use in uses]
    assert found == [], "move these to tui/terminal/private.py, or rename what is your own"


@pytest.mark.parametrize(
    "source",
    [
        "from textual._compositor import Compositor",
        "from rich import _loop",
        "import textual._wait",
        "app.screen._compositor",
        "app._exit",
        "class Ours(App):\n def _display(self): pass",
        "class Ours(App):\n def busy(self): return self._batch_count",
    ],
)
def test_every_kind_of_use_is_noticed(source):
    assert list(private_uses(source, {"Ours": TerminalApp}))


def test_both_libraries_have_an_upper_bound():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert [n.startswith(LIBRARIES) for n in needs if "<" in n or "~=" in n].count(True) == 2


class Sample(TerminalApp):
    BINDINGS = (Binding("a", "note('plain')"), Binding("b", "note('first')", priority=True))
    CSS = "Screen { layers: under over; } #over { layer: over; width: 3; }"

    def compose(self):
        self.noted = []
        yield Static("[#123456]one", id="one")
        yield Static("two", id="two")
        yield Static("x", id="over")

    def action_note(self, word):
        self.noted.append(word)


@played
async def test_whole_and_partial_updates_are_read_and_a_batch_holds_them_back():
    async with Sample().run_test() as pilot:
        app = pilot.app
        assert not app.can_draw
        recording = Recording(app)
        app.draw_whole_screen()
        assert recording.terminal.display[1].startswith("two")
        with app.batch_update():
            assert not app.can_draw
        app.query_one("#two").update("too", layout=False)
        await pilot.pause()
        await pilot.wait_for_scheduled_animations()
        assert recording.terminal.display[1].startswith("too")


def test_colours_are_left_exact_whatever_the_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "vt100")
    assert Sample().console.color_system == "truecolor"


@played
async def test_a_covered_widget_is_told_from_one_in_full_view():
    async with Sample().run_test() as pilot:
        await pilot.pause()
        one, two, over = pilot.app.query(Static)
        assert [private.is_covered(widget) for widget in (one, two, over)] == [True, False, False]


@played
async def test_bindings_can_be_run_by_key():
    async with Sample().run_test() as pilot:
        assert [await pilot.app.run_bindings(key) for key in "abc"] == [True, True, False]
        assert pilot.app.noted == ["plain", "first"]


@played
async def test_notices_the_driver_and_exiting_can_be_seen():
    async with Sample().run_test() as pilot:
        app = pilot.app
        app.notify("Saved")
        await pilot.pause()
        assert (app.notices, app.is_exiting) == (["Saved"], False)
        assert private.app_of(app.driver) is app
        app.exit()
        assert app.is_exiting


@played
async def test_a_new_screen_can_be_waited_for():
    async with Sample().run_test() as pilot:
        pilot.app.push_screen(screen := Screen())
        assert not screen.is_mounted
        assert await pilot.app.mounted_screen() is screen and screen.is_mounted


@played
async def test_a_failure_is_kept_and_prints_no_traceback(capfd):
    app, error = Sample(), ZeroDivisionError("a fault")
    with pytest.raises(ZeroDivisionError):
        async with app.run_test():
            app.fail(error)
    assert app.failure is error and "a fault" not in "".join(capfd.readouterr())


@played
async def test_the_pointers_shape_is_never_sent():
    async with Sample().run_test() as pilot:
        recording = Recording(pilot.app)
        pilot.app.screen.styles.pointer = "wait"
        await pilot.hover("#two")
        assert "_set_pointer_shape" in getsource(Screen) and b"\a" not in recording.take()


@played
async def test_the_loop_is_left_without_eager_tasks_and_the_streams_uncaptured(monkeypatch):
    def eager(loop, work, **options):
        return asyncio.Task(work, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", eager, raising=False)  # as from Python 3.12
    app, streams, seen = Sample(), (sys.stdout, sys.stderr), []

    async def look(pilot):
        seen.extend([asyncio.get_running_loop().get_task_factory(), (sys.stdout, sys.stderr)])
        app.exit()

    app.leave_standard_streams()
    await app.run_async(headless=True, auto_pilot=look)
    assert seen == [None, streams]


@played
async def test_a_dismantled_app_is_freed_without_a_collection():
    async with Sample().run_test() as pilot:
        pilot.app.query_one("#two").styles.border = ("round", "red")
        pilot.app.query_one("#two").held = {"something"}
        held = weakref.ref(pilot.app.query_one("#two").held)
        await pilot.pause()
    list(private.SequenceParser().feed("\x1b[97;5u"))
    caches = (private.StylesCache.get_inner_outer, private.SequenceParser._parse_extended_key)
    assert all(each.cache_info().currsize for each in caches)
    pilot.app.dismantle()
    assert not any(each.cache_info().currsize for each in caches)
    assert held() is None


@played
async def test_apps_share_their_parsed_css():
    rules = []
    for _ in range(2):
        async with Sample().run_test() as pilot:
            rules.append([*map(id, pilot.app.stylesheet.rules)])
    assert rules[0] == rules[1] != []


def test_the_input_parser_reads_keys_and_sizes():
    key, size, *_ = private.SequenceParser().feed("\x1b[A\x1b[48;30;100;0;0t")
    assert key.key == "up" and isinstance(size, events.Resize) and size.size == (100, 30)


def test_the_unix_driver_reads_what_we_set(monkeypatch):
    driver, source = SimpleNamespace(), getsource(linux_driver.LinuxDriver)
    private.count_mouse_in_cells(driver)
    assert len(vars(driver)) == 1 and all(f"self.{name}" in source for name in vars(driver))
    monkeypatch.setattr(linux_driver, "getincrementaldecoder", None)
    private.set_key_decoder(codecs.IncrementalDecoder)
    assert linux_driver.getincrementaldecoder("utf-8") is codecs.IncrementalDecoder
    assert 'getincrementaldecoder("utf-8")' in source


@played
async def test_a_refreshed_widget_is_drawn_at_once_and_not_again():
    async with Sample().run_test() as pilot:
        app, recording = pilot.app, Recording(pilot.app)
        await pilot.pause()
        (widget := app.query_one("#two")).update("new", layout=False)
        recording.take()
        app.draw_widget_now(widget)
        assert b"new" in recording.take() and not widget._repaint_required
        app.repaint()
        await pilot.pause()
        assert "new" in recording.terminal.display[widget.region.y]
