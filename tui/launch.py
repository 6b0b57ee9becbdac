"""Running the app in this terminal, and ending well whatever happens to it."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from textual.driver import Driver

    from tui.app import AnimaApp, First
    from tui.control.runner import Runner

SECONDS_TO_LEAVE = 1.0
_DUMB = "warning: TERM is dumb; if the screen is unreadable, use `anima play --plain`"


def open_menu(*, packs: Sequence[Path] = (), ascii: bool = False) -> int:
    return open_app(None, packs=packs, ascii=ascii)


def open_game(runner: "Runner", *, packs: Sequence[Path] = (), ascii: bool = False) -> int:
    """Straight on the board. Leaving the game ends the program."""
    try:
        return open_app(runner, packs=packs, ascii=ascii)
    finally:
        runner.close()


def open_app(first: "First", *, packs: Sequence[Path] = (), ascii: bool = False) -> int:
    """The exit status. An unexpected error is told in a line, once the terminal is restored."""
    gc.disable()  # start-up makes little garbage, and collecting takes a tenth of it
    from tui.app import AnimaApp
    from tui.control.profile import PlayerProfile
    from tui.theme import shows_unicode

    for name in ("COLUMNS", "LINES"):  # Textual would take these for the size, resized or not
        os.environ.pop(name, None)
    if dumb := os.environ.get("TERM") == "dumb":
        print(_DUMB, file=sys.stderr)
    ascii = ascii or dumb or not shows_unicode()
    app = AnimaApp(PlayerProfile(packs=packs), first, ascii=ascii, driver_class=_driver())
    try:
        asyncio.run(_run(app))
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except Exception as error:
        app.failure = app.failure or error
    finally:
        gc.enable()
        unsaved = app.close_games()
    for reason in unsaved:
        print(f"error: the game could not be saved: {reason}", file=sys.stderr)
    for notice in app.fault_notices:
        print(f"warning: {notice}", file=sys.stderr)
    if app.failure:
        _report(app.failure, saved=app.has_played and not unsaved)
    return 1 if app.failure or unsaved else app.return_code or 0


async def _run(app: "AnimaApp") -> None:
    def on_stray_error(loop: object, context: dict[str, Any]) -> None:
        if isinstance(error := context.get("exception"), Exception):
            app.fail(error)

    if sys.platform != "win32":
        _leave_on_signals(app, asyncio.get_running_loop())
    asyncio.get_running_loop().set_exception_handler(on_stray_error)
    app.after_first_frame = _resume_collecting
    await app.run_async()


def _leave_on_signals(app: "AnimaApp", loop: asyncio.AbstractEventLoop) -> None:
    def on_signal(number: int, frame: object) -> None:
        # Leaving from the loop never cuts a save short; the alarm is for a loop that is stuck.
        signal.signal(signal.SIGALRM, lambda *_: _leave_at_once(app, number))
        signal.setitimer(signal.ITIMER_REAL, SECONDS_TO_LEAVE)
        if not loop.is_closed():
            loop.call_soon_threadsafe(leave, number)

    def leave(number: int) -> None:
        if number == signal.SIGHUP:  # shutting down would wait on a terminal that may have gone
            app.close_games()
            _leave_at_once(app, number)
        app.exit(return_code=128 + number)

    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
        signal.signal(number, on_signal)


def _leave_at_once(app: "AnimaApp", number: int) -> NoReturn:
    from tui.terminal.local import LocalDriver

    signal.signal(signal.SIGALRM, signal.SIG_DFL)  # a stalled terminal may block the last write
    signal.setitimer(signal.ITIMER_REAL, SECONDS_TO_LEAVE)
    if isinstance(app.driver, LocalDriver):
        app.driver.restore_at_once()
    os._exit(128 + number)


def _resume_collecting() -> None:
    gc.collect()  # while the player takes in the first frame; frozen garbage is never freed
    gc.freeze()
    gc.enable()


def _driver() -> "type[Driver] | None":
    from tui.terminal.input_parser import InputParser
    from tui.terminal.private import set_input_parser

    set_input_parser(InputParser)
    if sys.platform == "win32":
        return None
    from tui.terminal.local import LocalDriver

    return LocalDriver


def _report(error: BaseException, *, saved: bool) -> None:
    from saves.reports import write_report

    path = write_report(error)
    news = "error: something went wrong in the program." + " Your game is saved." * saved
    where = f"A report is in {path}" if path else f"It was a {type(error).__name__}."
    print(news, where, file=sys.stderr)
