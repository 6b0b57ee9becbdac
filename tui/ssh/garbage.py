"""When a server collects its garbage. Every collection stops all of its players."""

import asyncio
import gc
import sys
from itertools import count

from tui.ssh.background import idle_moment
from tui.ssh.sessions import Sessions

THRESHOLDS = (1_000, 2, 2**30)
"""Python never starts a full collection by itself."""
SWEEPS_A_SECOND = 10
SECONDS_BEFORE_FREEZING = 30
BLOCKS_BEFORE_FREEZING = 20_000
QUIET_SECONDS = 3
BLOCKS_A_SESSION = 10_000
"""Of Python's memory blocks, about how many a connected player accounts for."""
BLOCKS_WORTH_COLLECTING = 50_000


class GarbageCollector:
    """It looks at new objects often, and at all of them only when that is worth a long pause.

    Python's own rule counts objects made less objects freed. A redraw frees as many as it makes,
    so the new ones would pile up for one long sweep.
    """

    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._fewest = self._unexplained_blocks()
        self._blocks_frozen = sys.getallocatedblocks()

    async def run(self) -> None:
        for second in count(1):
            for _ in range(SWEEPS_A_SECOND):
                await asyncio.sleep(1 / SWEEPS_A_SECOND)
                await idle_moment()
                gc.collect(1)
            self.collect_what_is_due(second)

    def collect_what_is_due(self, second: int) -> None:
        """What lasts some seconds is frozen, and so left out of the next collections."""
        if everything := self._full_collection_is_due():
            gc.unfreeze()
        grown = sys.getallocatedblocks() - self._blocks_frozen
        if everything or grown > BLOCKS_BEFORE_FREEZING or second % SECONDS_BEFORE_FREEZING == 0:
            gc.collect()
            gc.freeze()
            self._blocks_frozen = sys.getallocatedblocks()
        blocks = self._unexplained_blocks()
        self._fewest = blocks if everything else min(self._fewest, blocks)

    def _full_collection_is_due(self) -> bool:
        """It waits until nobody is typing, unless a fifth of the memory may be garbage."""
        grown = self._unexplained_blocks() - self._fewest
        if grown < BLOCKS_WORTH_COLLECTING:
            return False
        return self._sessions.quiet_for(QUIET_SECONDS) or 5 * grown > sys.getallocatedblocks()

    def _unexplained_blocks(self) -> int:
        return sys.getallocatedblocks() - BLOCKS_A_SESSION * len(self._sessions.by_member)
