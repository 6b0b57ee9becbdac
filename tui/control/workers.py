"""What every worker process does as it starts."""

import multiprocessing
import os
import signal
from threading import Thread


def depend_on_parent() -> None:
    """Leave Ctrl-C to the parent process, and exit when it does, even if it is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
