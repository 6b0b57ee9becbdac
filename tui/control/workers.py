"""Starting worker processes, and what each does as it starts."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

MOST_WORKERS_ON_WINDOWS = 61


def usable_workers(wanted: int) -> int:
    return min(wanted, MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else wanted


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """A process that is started meanwhile is deaf to Ctrl-C from its first moment.

    Otherwise one that is spawned could die of it before `depend_on_parent`, and leave its parent
    writing to it for ever.
    """
    if sys.platform == "win32":
        import ctypes

        ignore = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore(None, True)
        try:
            yield
        finally:
            ignore(None, False)
    else:
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def depend_on_parent() -> None:
    """Leave Ctrl-C to the parent process, and exit when it does, even if it is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
