"""Opening a save writes nothing until something is decided."""

import os
import pickle
import shutil
import subprocess
import sys

import pytest

from engine.analysis.options import fallback
from saves.games import SaveFile, read_save
from saves.listing import last_unfinished
from tests.samples import ROOT, SAVE, sample_match
from tui.control.runner import Runner


@pytest.fixture
def path(tmp_path):
    return shutil.copy(SAVE, tmp_path / "old.toml")


def opened(path):
    save, match = SaveFile.resume(path)
    return Runner(match, save)


def test_a_save_that_is_only_looked_at_is_unchanged_and_is_the_one_to_continue(path):
    other = shutil.copy(SAVE, path.with_name("newer.toml"))
    os.utime(path, (1, 1))
    os.utime(other, (2, 2))
    opened(path).close()
    assert path.read_bytes() == SAVE.read_bytes()
    assert last_unfinished(path.parent).path == path


def test_the_first_decision_is_written_and_so_is_taking_it_back(tmp_path):
    new = Runner(sample_match(), SaveFile.new(tmp_path))
    new.close()
    runner = opened(path := new.store.path)
    before = runner.match.state
    runner.submit(before.pending.seat, runner.number, fallback(before))
    assert read_save(path).state == runner.match.state != before
    runner.undo(before.pending.seat)
    assert read_save(path).state == before
    runner.close()


def test_a_save_that_is_deleted_as_it_opens_is_written_again(path):
    save, match = SaveFile.resume(path)
    path.unlink()
    Runner(match, save).close()
    assert read_save(path).state == match.state


def test_opening_a_save_does_not_wait_for_what_only_writing_needs(path):
    code = (
        "import sys, pathlib; from saves.games import SaveFile\n"
        "save, match = SaveFile.resume(pathlib.Path(sys.argv[1])); save.write(match)\n"
        "sys.exit('cattrs' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, path], cwd=ROOT).returncode == 0


def test_a_position_crosses_to_another_process_whole(path):
    state = read_save(path).state
    state.dice = (3, 4)
    there = pickle.loads(pickle.dumps(state))
    assert (there, there.dice, there.places) == (state, (3, 4), state.places)
