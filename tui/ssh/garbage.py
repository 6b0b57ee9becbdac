"""When a server collects its garbage. Every collection stops all of its players."""

import asyncio
import gc
import sys

from tui.ssh.sessions import Sessions

THRESHOLDS = (1_000, 2, 2**30)
"""Python never starts a full collection by itself."""
SECONDS_BETWEEN_SWEEPS = 0.1
SWEEPS_BETWEEN_COUNTS = 10
QUIET_SECONDS = 3
BLOCKS_A_SESSION = 10_000
"""Of Python's memory blocks, about how many a connected player accounts for."""
BLOCKS_WORTH_COLLECTING = 50_000


class GarbageCollector:
    """It sweeps new objects often, and looks through them all only when that is worth a pause.

    Python's own rule counts objects made less objects freed. A redraw frees as many as it makes,
    so the new ones would pile up for one long sweep.
    """

    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._fewest = self._unexplained_blocks()

    async def run(self) -> None:
        while True:
            for _ in range(SWEEPS_BETWEEN_COUNTS):
                await asyncio.sleep(SECONDS_BETWEEN_SWEEPS)
                gc.collect(1)
            self.collect_if_due()

    def collect_if_due(self) -> None:
        """It waits until nobody is typing, unless a third of the memory may be garbage."""
        blocks = self._unexplained_blocks()
        self._fewest = min(self._fewest, blocks)
        grown = blocks - self._fewest
        if grown < BLOCKS_WORTH_COLLECTING:
            return
        if self._sessions.quiet_for(QUIET_SECONDS) or 3 * grown > sys.getallocatedblocks():
            gc.collect()
            self._fewest = self._unexplained_blocks()

    def _unexplained_blocks(self) -> int:
        return sys.getallocatedblocks() - BLOCKS_A_SESSION * len(self._sessions.by_member)
