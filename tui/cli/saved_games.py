"""`anima saves`: the saved games, newest first."""

import argparse

from saves.home import data_folder
from saves.listing import SaveInfo, list_saves
from tui.cli.common import warn
from tui.cli.progress import progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "each must be in the game's name, mission, players or result, or be `unfinished`"
    parser.add_argument("words", nargs="*", metavar="WORDS", help=about)
    parser.epilog = "A name from the first column can be given to play, show and replay."


def run(args: argparse.Namespace) -> int:
    folder = data_folder() / "saves"
    with progress_bar("saves read", after=1) as show:
        every = list(list_saves(folder, show))
    saves = [save for save in every if not args.words or save.matches(" ".join(args.words))]
    if not saves:
        print("No saved game matches." if every else f"There are no saved games in {folder}")
    width = max((len(save.name) for save in saves), default=0)
    for save in saves:
        line = f"{save.name:{width}}  {save.saved:%Y-%m-%d %H:%M}  {_about(save)}"
        print(line, flush=bool(save.error))
        if save.error:
            warn(save.error)
    return 0


def _about(save: SaveInfo) -> str:
    if save.error:
        return "cannot be opened"
    players = ", ".join(player.name for player in save.players)
    if not save.over:
        return f"{f'turn {save.turn}/{save.turns}' if save.turn else 'deploying':10}  {players}"
    return f"{'over':10}  {players} ({save.result})"
