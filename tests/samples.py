"""The kept sample files, and running the command in this process."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from engine.play import notation
from engine.play.match import Match
from saves.files import read_toml
from saves.games import SaveFile, read_save
from saves.packs import read_pack_file
from saves.scenarios import scenario_from
from tui.cli.main import main

SAMPLES = Path(__file__).with_name("fixtures") / "format-1"
PACK, ARMY, SCENARIO, MAP, SAVE = (
    SAMPLES / f"{name}.toml" for name in ("pack", "army", "scenario", "map", "save")
)
ANIMA = [sys.executable, "-m", "tui"]
ROOT = Path(__file__).parent.parent


def read_pack(path):
    return read_pack_file(path).cards


def read_scenario(path, library, seed):
    return scenario_from(read_toml(path), path, library, seed)


def sample_cards():
    return read_pack(PACK)


def sample_match(lines=""):
    return played(Match(read_scenario(SCENARIO, sample_cards, "sample")), lines)


def played(match, lines):
    for line in filter(None, lines.split(";")):
        match.submit(match.state.pending.seat, match.number, notation.read(match.state, line))
    return match


def fresh_save(folder):
    """The kept save's game, played under today's rules."""
    save = SaveFile.new(folder)
    save.write(sample_match(";".join(entry.command for entry in read_save(SAVE).log)))
    save.close()
    return save.path


def edited(sample, folder, old, new):
    """A copy of a sample file with its first `old` replaced."""
    text = sample.read_text(encoding="utf-8")
    assert old in text
    path = folder / f"edited-{sample.name}"
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return path


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def anima(*arguments, typed=""):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", io.StringIO(typed)):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code
    return Ran(status, out.getvalue(), err.getvalue())
