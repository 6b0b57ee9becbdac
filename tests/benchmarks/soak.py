"""Play random games over all the content with the invariants on.

python -m tests.benchmarks.soak [GAMES] [--first SEED] [--wild]
"""

import argparse
import sys
import time
import traceback
from collections import Counter

from engine.play import notation
from engine.play.invariants import check_position
from saves.library import built_in
from tests.games import play, random_match
from tests.wild import wild_cards


def soak(seed, used, wild):
    """The number of decisions. It raises where a game goes wrong."""
    match = random_match(seed, cards=wild_cards(seed) if wild else None)
    before = match.state
    for seat, command in play(match, seed):
        assert notation.read(before, notation.write(before, command), seat) == command, command
        check_position(before := match.state)
    assert match.state.over
    used.update(event.text for e in match.log for event in e.events if event.kind in _USES)
    return len(match.log)


_USES = ("use", "trigger")


def unused(used):
    """The abilities that could have been used or set off, and never were."""
    cards, told = built_in().cards, "\n".join(used)
    return [
        ability.name
        for card in (*cards.characters.values(), *cards.advantages.values())
        for ability in card.abilities
        if ability.kind != "passive" or any(effect.on != "use" for effect in ability.effects)
        if ability.name not in told
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=int, nargs="?", default=200)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument("--wild", action="store_true", help="use cards made up at random")
    args = parser.parse_args()
    began, decisions, failed, used = time.process_time(), 0, [], Counter()
    for seed in range(args.first, args.first + args.games):
        try:
            decisions += soak(seed, used, args.wild)
        except Exception:
            failed.append(seed)
            print(f"seed {seed}: {traceback.format_exc(limit=-3)}", flush=True)
    seconds = time.process_time() - began
    print(f"{args.games} games, {decisions} decisions, {seconds:.0f} s of CPU")
    if not args.wild:
        print(f"abilities never used: {', '.join(unused(used)) or 'none'}")
    print(f"failed seeds: {failed or 'none'}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
