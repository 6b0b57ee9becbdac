"""Edit saves at random for a while: `python -m tests.benchmarks.damage [SECONDS [SEED]]`."""

import sys
import time
import traceback
from collections import Counter
from itertools import count
from random import Random

from tests.saves.damaging import PARTS, damage, saves_at_each_prompt, try_out

GAMES = ("referee", "odd names", "full rules", "deployment")


def main(seconds=120, first_seed=0):
    until, prompts, totals, faults = time.monotonic() + seconds, Counter(), Counter(), set()
    seeds = count(first_seed)
    while True:
        seed = next(seeds)
        rng, known = Random(seed), set()
        for prompt, table in (s for g in GAMES for s in saves_at_each_prompt(g, seed, known)):
            if time.monotonic() > until:
                print(dict(prompts), dict(totals))
                return bool(faults)
            prompts[prompt] += 1
            for part in PARTS:
                edited, edit = damage(table, part, rng)
                try:
                    totals["played" if try_out(edited, rng) else "refused"] += 1
                except Exception as error:
                    totals["failed"] += 1
                    frames = traceback.extract_tb(error.__traceback__)[-3:]
                    where = " > ".join(f"{frame.name}:{frame.lineno}" for frame in frames)
                    if (fault := (where, str(error)[-20:])) not in faults:
                        print(f"{error!r:.200} in {where}\n    at {prompt}, {edit}", flush=True)
                    faults.add(fault)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
