"""`anima army check`: an army's cost, and every rule that it breaks."""

import argparse
from pathlib import Path

from engine.cards.armies import faults
from engine.cards.army_notes import notes
from engine.text import counted, listed
from saves.errors import FileError
from saves.library import Library, load_library
from tui.cli.common import add_pack_option, warn
from tui.control.lookup import find_army


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    check = actions.add_parser("check", help="print the army's cost and every rule it breaks")
    check.add_argument("file", metavar="FILE", help="an army file, or the name of an army")
    add_pack_option(check)


def library_with_warnings(packs: list[Path]) -> Library:
    library = load_library(packs=packs)
    for problem in library.problems:
        warn(problem)
    return library


def run(args: argparse.Namespace) -> int:
    army = find_army(args.file, library_with_warnings(args.pack))
    print(
        f"{army.name}: {army.cost} of {army.points} points, {army.build} build, {army.rules} rules"
    )
    for unit in army.units:
        cards, price = (
            listed(f"{c.name} ({c.cost})" for c in unit.cards),
            army.price(unit.character),
        )
        print(f"  {unit.character.name} ({price})" + (cards and f", with {cards}"))
        for option in unit.character.picked:
            print(f"    {option.kind}: {option.name} ({option.level}, included)")
        for summon in unit.summons:
            print(f"    summon: {summon.name} ({summon.level})")
    for card in army.cards:
        print(f"  {card.name} ({card.cost}), for the army")
    for note in notes(army):
        print(f"Note: {note}")
    broken = faults(army)
    print("\n".join(f"Fault: {fault}" for fault in broken) or "The army is legal.", flush=True)
    if broken:
        raise FileError(args.file, f"the army has {counted(len(broken), 'fault')}")
    return 0
