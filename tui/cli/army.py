"""`anima army check`: an army's cost, and every rule that it breaks."""

import argparse
import os
from pathlib import Path

from engine.cards.armies import Army, faults
from engine.text import counted, listed, slug
from saves.armies import ArmyFolder, read_army
from saves.errors import FileError
from saves.home import data_folder
from saves.library import Library, load_library
from tui.cli.main import add_pack_option, warn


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


def find_army(typed: str, library: Library) -> Army:
    """A file, one of the player's own armies, or a ready one."""
    own = ArmyFolder(data_folder() / "armies").path_for(typed)
    if not os.path.exists(typed) and Path(typed).name == typed:
        if os.path.isfile(own):
            return read_army(own, library.cards)
        if slug(typed) in library.armies:
            return library.armies[slug(typed)]
    return read_army(Path(typed), library.cards)


def run(args: argparse.Namespace) -> int:
    army = find_army(args.file, library_with_warnings(args.pack))
    print(
        f"{army.name}: {army.cost} of {army.points} points, {army.build} build, {army.rules} rules"
    )
    for unit in army.units:
        cards = listed(f"{card.name} ({card.cost})" for card in unit.cards)
        print(f"  {unit.character.name} ({unit.character.level})" + (cards and f", with {cards}"))
    for card in army.cards:
        print(f"  {card.name} ({card.cost}), for the army")
    broken = faults(army)
    print("\n".join(f"Fault: {fault}" for fault in broken) or "The army is legal.", flush=True)
    if broken:
        raise FileError(args.file, f"the army has {counted(len(broken), 'fault')}")
    return 0
