"""A progress bar for commands that take a while."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_BAR, _SECONDS_A_FRAME = 30, 0.1


@contextmanager
def progress_bar(things: str, after: float = 0) -> Iterator[Callable[[int, int], None]]:
    """Yields a function to call with how many things are done, and of how many.

    It is one line of standard error, only on a terminal, and wiped at the end. Work that takes
    less than `after` seconds shows none. No thread draws it, since a caller's workers may fork.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    started = time.monotonic()
    due, shown = started + after, False
    width = max(shutil.get_terminal_size().columns - 3, 1)  # room for the terminal's own ^C

    def draw(done: int, total: int) -> None:
        nonlocal due, shown
        if (now := time.monotonic()) < due:
            return
        due, shown, filled = now + _SECONDS_A_FRAME, True, _BAR * done // total
        left = f", about {(now - started) * (total - done) / done:.0f} s left" if done else ""
        line = f"[{'#' * filled:.<{_BAR}}] {done}/{total} {things}{left}"
        print(f"\r{line:<{width}.{width}}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if shown:
            print(f"\r{'':<{width + 2}}\r", end="", file=sys.stderr, flush=True)
