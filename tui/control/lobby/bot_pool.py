"""The processes in which computer players think, so that nobody's keys wait for them."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

from tui.control.workers import ctrl_c_held_back, depend_on_parent

T = TypeVar("T")


def _start_worker() -> None:
    depend_on_parent()
    if hasattr(os, "nice"):
        os.nice(10)


class BotPool(Executor):
    """A process pool that starts when first needed, and again should a worker be killed.

    Each decision waits `pause` seconds for its turn: every one is saved and drawn by the server's
    own process, which a quick computer player would otherwise keep busy.
    """

    def __init__(self, pause: float, workers: int = 0) -> None:
        self._pause = pause
        self._workers = workers or max(1, min(4, (os.cpu_count() or 2) - 1))
        self._pool: ProcessPoolExecutor | None = None
        self._closed = False

    def submit(self, work: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        paced = self._run(work, arguments)
        return asyncio.run_coroutine_threadsafe(paced, asyncio.get_running_loop())

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed = True
        if self._pool:
            self._pool.shutdown(wait, cancel_futures=cancel_futures)

    async def _run(self, work: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        await asyncio.sleep(self._pause)
        if self._closed:
            raise asyncio.CancelledError
        # Spawned, since a forked worker would hold on to the server's port and locks.
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._workers, multiprocessing.get_context("spawn"), _start_worker
        )
        try:
            with ctrl_c_held_back():  # it may start a worker
                future = pool.submit(work, *arguments)
            return await asyncio.wrap_future(future)
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise
