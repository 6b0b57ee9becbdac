"""A cursor move in 256 colours, under a real pty, at 120x40 or at the size given.

Its time stands beside a bare Textual app's, and its bytes beside a step in Dungeon Crawl
Stone Soup where that is installed (Debian's `crawl`).

    python -m tests.benchmarks.cursor [80x24]
"""

import os
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median, quantiles

from tests.benchmarks.terminal import BARE, GAME, drain, running

UP, DOWN, RIGHT, LEFT = (b"\x1b[" + letter for letter in (b"A", b"B", b"C", b"D"))
KEYS = 60
CRAWL = Path("/usr/games/crawl")
START_CRAWL = f"""
import os
os.environ["HOME"] = home = os.environ["ANIMA_HOME"]
options = "-name Turn -species Hu -background Fi -seed 1 -extra-opt-first weapon=mace -dir"
os.execv("{CRAWL}", ["crawl", *options.split(), home])
"""
QUICK_GAME = [GAME, "play", "--seed", "1"]
KNIGHT, ARCHER = b":activate 1h\r", b":activate 1c\r"
"""Each shows its reach. The knight can hit nobody yet, and the archer can shoot every enemy."""
CASES = {
    "bare app": ([BARE], b"\r", [RIGHT]),
    "over reach": (QUICK_GAME, KNIGHT, [RIGHT] * 9 + [DOWN] * 3 + [LEFT] * 9 + [UP] * 3),
    "over reach and two units": (QUICK_GAME, KNIGHT, [UP] * 3 + [DOWN] * 8 + [UP] * 5),
    "a new card at every key": (QUICK_GAME, KNIGHT, [b"\t"]),
    "a new card and a new shot": (QUICK_GAME, ARCHER, [b"\t"]),
    **({"crawl": ([START_CRAWL], b"\r", [b"h", b"l", b"j", b"k"])} if CRAWL.exists() else {}),
}


def measure(arguments, opening, keys, size):
    """Each key's milliseconds and bytes, then the bytes of two idle seconds."""
    with tempfile.TemporaryDirectory() as home, running(arguments, home, size) as (terminal, _):
        while b"Turn" not in (data := drain(terminal, 60)[0]):
            assert data, "the program drew nothing"
        os.write(terminal, opening)
        while drain(terminal, 2)[0]:
            pass
        samples = []
        for key in islice(cycle(keys), KEYS):
            sent = time.perf_counter()
            os.write(terminal, key)
            data, last = drain(terminal, 2)
            samples.append(((last - sent) * 1000, len(data)))
        return *zip(*samples, strict=True), len(drain(terminal, 2)[0])


def main(size=(120, 40)):
    bare = None
    for name, case in CASES.items():
        times, sizes, idle = measure(*case, size)
        middle, slow = median(times), quantiles(times, n=20)[-1]
        bare = bare or (middle, slow)
        print(
            f"{name:25} median {middle:.1f} ms ({middle / bare[0]:.2f}x), "
            f"p95 {slow:.1f} ms ({slow / bare[1]:.2f}x); bytes: median {median(sizes):.0f}, "
            f"mean {mean(sizes):.0f}, most {max(sizes)}, idle {idle}"
        )


if __name__ == "__main__":
    main(*(tuple(map(int, word.split("x"))) for word in sys.argv[1:]))
