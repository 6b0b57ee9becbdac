"""`anima saves`: the saved games, newest first."""

import argparse

from engine.text import listed
from saves.games import SaveInfo, list_saves
from saves.home import data_folder
from tui.cli.common import warn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A name from the first column can be given to play, show and replay."


def run(_: argparse.Namespace) -> int:
    folder = data_folder() / "saves"
    saves = list(list_saves(folder))
    if not saves:
        print(f"There are no saved games in {folder}")
    width = max((len(save.name) for save in saves), default=0)
    for save in saves:
        print(f"{save.name:{width}}  {save.saved:%Y-%m-%d %H:%M}  {_about(save)}", flush=True)
        if save.error:
            warn(save.error)
    return 0


def _about(save: SaveInfo) -> str:
    if save.error:
        return "cannot be opened"
    players = ", ".join(player.name for player in save.players)
    if not save.over:
        return f"{f'turn {save.turn}/{save.turns}' if save.turn else 'deploying':10}  {players}"
    winners = listed(save.players[seat - 1].name for seat in save.winners)
    return f"{'over':10}  {players} ({f'won by {winners}' if winners else 'drawn'})"
