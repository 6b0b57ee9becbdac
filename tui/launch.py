"""Running the app in this terminal, and ending well whatever happens to it."""

import asyncio
import codecs
import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textual.driver import Driver

    from tui.app import AnimaApp, First
    from tui.runner import Runner

SECONDS_TO_LEAVE = 1.0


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
    gc.disable()  # start-up makes no garbage to speak of, and collecting takes a tenth of it
    from tui.app import AnimaApp
    from tui.desk import Desk

    app = AnimaApp(Desk(packs=packs), first, ascii=ascii, driver_class=_driver())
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
    if app.failure:
        _report(app.failure, saved=app.has_played and not unsaved)
    return 1 if app.failure or unsaved else app.return_code or 0


async def _run(app: "AnimaApp") -> None:
    loop = asyncio.get_running_loop()

    def on_signal(number: int, frame: object) -> None:
        # Leaving from the loop never cuts a save short; the alarm is for a loop that is stuck.
        signal.setitimer(signal.ITIMER_REAL, SECONDS_TO_LEAVE)
        if not loop.is_closed():
            loop.call_soon_threadsafe(leave, number)

    def leave(number: int) -> None:
        if number == signal.SIGTERM:
            app.exit(return_code=128 + number)
        else:  # there is no terminal left to restore
            app.close_games()
            os._exit(128 + number)

    def on_stray_error(loop: object, context: dict[str, Any]) -> None:
        if isinstance(error := context.get("exception"), Exception):
            app.fail(error)

    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, on_signal)
        signal.signal(signal.SIGTERM, on_signal)
    loop.set_exception_handler(on_stray_error)
    app.after_first_frame = _resume_collecting
    await app.run_async()


def _resume_collecting() -> None:
    gc.freeze()
    gc.enable()


class _KeyDecoder(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(errors="ignore")

    def decode(self, data: bytes, final: bool = False) -> str:
        if not data and not final:
            raise EOFError  # the stock driver would spin on a closed input for ever
        return str(super().decode(data, final))


def _driver() -> "type[Driver] | None":
    if sys.platform == "win32":
        return None
    from textual.drivers import linux_driver

    # The driver makes its decoder deep inside one long method; this is the only way in.
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: _KeyDecoder

    class Terminal(linux_driver.LinuxDriver):
        def run_input_thread(self) -> None:
            try:
                super().run_input_thread()
            except (OSError, EOFError):
                # A terminal that has gone, or else input that was only a pipe.
                os.kill(os.getpid(), signal.SIGHUP if self.input_tty else signal.SIGTERM)

    return Terminal


def _report(error: BaseException, *, saved: bool) -> None:
    from saves.reports import write_report

    path = write_report(error)
    news = "error: something went wrong in the program." + " Your game is saved." * saved
    where = f"A report is in {path}" if path else f"It was a {type(error).__name__}."
    print(news, where, file=sys.stderr)
