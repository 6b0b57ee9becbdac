"""`anima play --plain --json`: a program's game on standard input and output."""

import json

from saves.games import SaveFile
from tui.cli.common import warn
from tui.cli.input_lines import input_lines, is_quit
from tui.control.runner import Runner
from tui.plain.json_game import JsonGame


def play_json(runner: Runner, save: SaveFile) -> int:
    """The exit status: 1 if a line was refused, and the input ended before the game did."""
    game, lines, refused = JsonGame(runner, save, warn), input_lines(), False
    print(json.dumps(game.first_answer()), flush=True)
    while not runner.match.state.over:
        if (line := next(lines, None)) is None:
            return int(refused)
        answer = game.answer("" if is_quit(line) else line)
        print(json.dumps(answer), flush=True)
        refused = refused or answer["error"] is not None
        if is_quit(line):
            return int(refused)
    return 0
