"""Mash every local screen for a while: `python -m tests.benchmarks.masher [SECONDS [SEED]]`."""

import asyncio
import faulthandler
import sys
import tempfile
import time
import traceback
from collections import Counter
from itertools import count
from pathlib import Path

from tests.oddities import GAMES
from tests.tui.mashing import WAYS_IN, mash

BURSTS = 40
SECONDS_TO_CALL_IT_HUNG = 120


def main(seconds=300, first_seed=0, only=()):
    until, screens, totals = time.monotonic() + seconds, Counter(), Counter()
    rounds = ((seed, start) for seed in count(first_seed) for start in only or (*GAMES, *WAYS_IN))
    for seed, start in rounds:
        if time.monotonic() > until:
            break
        faulthandler.dump_traceback_later(SECONDS_TO_CALL_IT_HUNG, exit=True)
        with tempfile.TemporaryDirectory() as folder:
            try:
                seen, decisions = asyncio.run(mash(Path(folder), start, seed, BURSTS))
            except Exception as error:
                totals["failures"] += 1
                print(f"== {start}, seed {seed}", flush=True)
                traceback.print_exception(error, limit=-6)
            else:
                screens.update(seen)
                totals.update(sittings=1, decisions=decisions)
    print(", ".join(f"{name} {n}" for name, n in screens.most_common()))
    print(", ".join(f"{totals[name]} {name}" for name in ("sittings", "decisions", "failures")))
    return bool(totals["failures"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3]), only=sys.argv[3:]))
