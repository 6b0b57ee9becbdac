"""A decision with its autosave on turn 10, beside one on turn 1, in 300-point games.

python -m tests.benchmarks.saving
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from engine.model.dice import seed_from
from engine.model.records import Player
from engine.play.match import Match
from engine.play.start import new_game
from saves.games import SaveFile
from saves.library import built_in
from tests.games import play

GAMES = 8


def usual_match(seed, bot=None):
    library = built_in()
    armies = library.armies["light-300"], library.armies["dark-300"]
    battlefield = next(found for found in library.maps.values() if found.map.width == 36)
    sides = list(zip((Player("Red"), Player("Blue", bot=bot)), armies, strict=True))
    return Match(new_game(battlefield, sides, seed_from(seed), first=1, deployed=True))


def main():
    seconds = {1: [], 10: []}
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the temporary folder may be in memory
        for seed in range(GAMES):
            match, save = usual_match(seed), SaveFile.new(Path(folder))
            save.write(match)
            began = time.perf_counter()
            for _ in play(match, seed):
                save.write(match)
                seconds.get(match.state.turn, []).append(time.perf_counter() - began)
                began = time.perf_counter()
            size = save.path.stat().st_size
            save.close()
    first, last = median(seconds[1]), median(seconds[10])
    print(
        f"a decision with its autosave: {last * 1000:.2f} ms on turn 10 against "
        f"{first * 1000:.2f} ms on turn 1: {last / first:.2f}x (target: at most 2x); "
        f"the last save has {len(match.log)} decisions in {size // 1024} KB"
    )


if __name__ == "__main__":
    main()
