"""Work that can wait, done between players' keys."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context

SECONDS_BETWEEN_JOBS = 0.008
MOST_LOOKS = 10
_IDLE_TURN_SECONDS = 0.0001
"""A turn of the event loop that takes longer than this has done something."""


async def idle_moment() -> None:
    """Wait until the event loop has nothing else to do, but not for ever."""
    for _ in range(MOST_LOOKS):
        began = time.perf_counter()
        for _ in range(turns := 3):
            await asyncio.sleep(0)
        if time.perf_counter() - began < turns * _IDLE_TURN_SECONDS:
            return
        await asyncio.sleep(0.002)


class BackgroundJobs:
    """They are done one at a time, in order, each at an idle moment."""

    def __init__(self) -> None:
        self._waiting: dict[Callable[[], None], None] = {}
        self._worker: asyncio.Task[None] | None = None

    def add(self, job: Callable[[], None]) -> None:
        """One that is waiting already keeps its place."""
        self._waiting[job] = None
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work(), context=Context())

    def discard(self, job: Callable[[], None]) -> None:
        self._waiting.pop(job, None)

    async def _work(self) -> None:
        while self._waiting:
            await idle_moment()
            if job := next(iter(self._waiting), None):
                self.discard(job)
                job()
            await asyncio.sleep(SECONDS_BETWEEN_JOBS)
