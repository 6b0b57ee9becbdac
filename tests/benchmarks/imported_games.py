"""Games between armies of imported cards, with the invariants on.

    python -m tests.benchmarks.imported_games FOLDER [GAMES] [--first SEED] [--bot LEVEL]

FOLDER holds the BattleScribe data. Random games also save and reload the position, and work out
the odds of the command taken. With `--bot`, the computer plays legal 300-point armies.
"""

import argparse
import sys
import traceback
from collections import Counter
from pathlib import Path
from random import Random

from engine.ai.players import decide
from engine.analysis.forecast import forecast
from engine.cards.fill import random_army
from engine.model.events import AbilityTriggered, AbilityUsed
from engine.model.records import Player
from engine.model.view import view
from engine.play.invariants import check_position
from engine.play.match import Match
from engine.play.start import new_game
from saves.battlescribe.cards import import_cards
from saves.battlescribe.report import Report
from saves.battlescribe.sources import read_documents
from saves.library import built_in
from saves.positions import Positions, cards_in
from tests.games import play, random_match

COMMON_PROMPTS = ("activate", "action", "deploy")


def random_game(seed, cards):
    match = random_match(seed, cards=cards)
    positions, before = Positions(cards_in(match.state)), match.state
    for seat, command in play(match, seed):
        if command.verb in ("attack", "charge", "use") and before.pending.tag == "action":
            forecast(view(before, seat), command)
        check_position(before := match.state)
        if before.pending and before.pending.tag not in COMMON_PROMPTS:
            assert positions.read(positions.write(before), before.setup) == before
    return match


def computer_game(seed, cards, level):
    rng = Random(seed)
    sides = [(Player(name, bot=level), random_army(cards, 300, "full", rng)) for name in "AB"]
    field = built_in().maps["crossing"]
    match = Match(new_game(field, sides, str(seed), rules="full", deployed=True))
    while question := match.state.pending:
        command = decide(level, match.view(question.seat), f"{seed} {match.number}")
        match.submit(question.seat, match.number, command)
        check_position(match.state)
    return match


def tally(match, fielded, used):
    """Count the abilities that a player or a trigger could have set off, and those that were."""
    for powers in match.start.index.powers:
        for ability in (power.ability for power in powers if power.ability.automated):
            if ability.kind != "passive" or any(e.on != "use" for e in ability.effects):
                fielded[ability.name] += 1
    events = (event for entry in match.log for event in entry.events)
    used.update(e.ability for e in events if isinstance(e, AbilityUsed | AbilityTriggered))
    used.update(e.ability for e in match.start.events if isinstance(e, AbilityTriggered))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", type=int, nargs="?", default=100)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument("--bot", choices=("easy", "normal", "hard"))
    args = parser.parse_args()
    cards = import_cards(read_documents([args.folder]), built_in().cards, Report()).cards
    fielded, used, failed, decisions = Counter(), Counter(), [], 0
    for seed in range(args.first, args.first + args.games):
        try:
            match = computer_game(seed, cards, args.bot) if args.bot else random_game(seed, cards)
        except Exception:
            failed.append(seed)
            print(f"seed {seed}: {traceback.format_exc(limit=-4)}", flush=True)
            continue
        decisions += len(match.log)
        tally(match, fielded, used)
    idle = [f"{name} ({times})" for name, times in fielded.most_common() if name not in used]
    print(f"{args.games} games, {decisions} decisions, {used.total()} uses of abilities")
    print(f"{len(fielded) - len(idle)} of {len(fielded)} abilities fielded were used, by name")
    print(f"never used (times fielded): {', '.join(idle) or 'none'}")
    print(f"failed seeds: {failed or 'none'}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
