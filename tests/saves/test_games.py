"""A game is never lost: saving, resuming, and what can go wrong with the file."""

import errno
import os
import random
import shutil
import subprocess
import sys
import time
from itertools import islice

import pytest

from engine.model.commands import DODGE
from saves import games
from saves.errors import FileError
from saves.files import parse_toml
from saves.games import SaveFile, read_save
from saves.listing import list_saves
from saves.locks import InUse
from saves.replays import branch, first_difference
from saves.save_format import SaveWriter, saved_from
from tests.games import play, random_match
from tests.samples import ROOT, SAVE, SCENARIO, edited, fresh_save, played, sample_match
from tui.control.runner import Runner


def reloaded(writer, match):
    return saved_from(parse_toml(writer.text(match), "save"), "save").match


@pytest.mark.parametrize("seed", range(6))
def test_a_game_saved_at_any_decision_continues_identically(seed):
    match = random_match(seed, turns=3)
    writer, resumed, kinds = SaveWriter(match), [], set()
    for _ in play(match, seed):
        steps = tuple(type(step) for step in match.state.stack)
        if steps not in kinds or len(match.log) % 25 == 0:
            kinds.add(steps)
            resumed.append(reloaded(writer, match))
            assert resumed[-1].state == match.state
    for other in resumed[:: len(resumed) // 3 + 1]:
        list(play(other, seed))
        assert other.state == match.state
        assert [entry[:5] for entry in other.log] == [entry[:5] for entry in match.log]
    # The log alone gives back the position at every decision, and the rules agree with it.
    final = reloaded(writer, match)
    assert first_difference(final) is None


def test_format_1_opens_whole_and_plays_on():
    match = read_save(SAVE)
    warden, reed, target, _ = match.state.units
    assert (match.state.pending.seat, match.state.pending.tag) == (2, "reaction")
    assert (str(warden.at), warden.life, warden.ap, warden.states) == ("b1", 7, 0, {"haste": 2})
    assert (reed.hidden, match.state.lasting[0].name, target.life) == (True, "Lie Low", 7)
    assert [(held.card.name, held.revealed) for held in match.state.cards] == [
        ("Pocket Whetstone", True)
    ]
    assert match.state.orders[0].reaction(reed.id) == "never"
    assert (len(match.log), match.position(3).units[1].hidden) == (10, True)
    match.submit(2, match.number, DODGE)
    assert match.log[-1].dice == (3, 9)


def test_undo_works_after_resuming_and_is_saved(tmp_path):
    save = SaveFile.new(tmp_path)
    save.write(sample_match("activate 1r; walk b3"))
    save.close()
    save, match = SaveFile.resume(save.path)
    match.undo(1)
    save.write(played(match, "walk a2"))
    match = read_save(save.path)
    assert [entry.command for entry in match.log] == ["activate 1r", "walk a2"]
    assert first_difference(match) is None


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format = 1", "format = 3", "format 3 is from a newer release"),
        ("format = 1", "", '"format" is missing'),
        ("revision = 1", "revision = 1\nextra = 1", 'unknown key "extra"'),
        ('at = "b1"', 'at = "z9"', "position, at: Tide Warden 1T at z9 is off the"),
        ('at = "b1"', 'at = "c1"', "are both at c1"),
        ('at = "c1"\nlife = 7', "life = 0", "no unit can answer"),
        ("life = 7", "life = 99", "has 99 life"),
        ('character = "reed"', 'character = "nobody"', 'no character "nobody"'),
        ('"reaction"\nseat = 2', '"reaction"\nseat = 5', "there is no seat 5"),
        ('name = "attack-roll"', 'name = "turn"', "no attack to answer"),
        ("1 person: end | -", "1 person end", "history, log 4: the line is damaged"),
    ],
)
def test_an_impossible_save_is_refused_on_load_and_left_untouched(old, new, said, tmp_path):
    path = edited(SAVE, tmp_path, old, new)
    before = path.read_bytes()
    for opening in (SaveFile.resume, SaveFile.at):
        with pytest.raises(FileError) as refusal:
            opening(path)
        assert path.name in str(refusal.value)
        assert said in str(refusal.value)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_cut_short_at_any_line_is_refused(tmp_path):
    lines = SAVE.read_text().splitlines(keepends=True)
    for length in range(0, len(lines), 3):
        (path := tmp_path / "cut.toml").write_text("".join(lines[:length]))
        with pytest.raises(FileError):
            read_save(path)


def test_a_damaged_save_hides_no_other(tmp_path):
    shutil.copy(SAVE, tmp_path / "good.toml")
    (tmp_path / "bad.toml").write_bytes(b"\xff\x00\x01")
    found = {save.name: save for save in list_saves(tmp_path)}
    assert "bad.toml" in str(found["bad"].error)
    assert (found["good"].turn, [p.name for p in found["good"].players]) == (1, ["Red", "Blue"])


def test_verifying_names_the_first_decision_that_differs(tmp_path):
    fresh = fresh_save(tmp_path)
    assert "life is 6 in the save, and 7 when played" in first_difference(
        read_save(edited(fresh, tmp_path, "life = 7", "life = 6"))
    )
    changed = read_save(edited(fresh, tmp_path, "person: use lie-low", "person: walk b3"))
    assert first_difference(changed).startswith("decision 3 (seat 1: walk b3) differs")


def test_a_branch_has_the_position_but_fresh_dice():
    match = read_save(SAVE)
    fork = branch(match, 7, "fresh")
    assert fork.state.units == match.position(7).units
    assert (fork.state.seed, fork.state.fixed_dice, fork.log) == ("fresh", (), [])
    assert reloaded(SaveWriter(fork), fork).state == fork.state


def test_a_save_in_play_cannot_be_taken_replaced_or_deleted(tmp_path):
    save = SaveFile.new(tmp_path)
    save.write(sample_match())
    for meddling in (SaveFile.resume, SaveFile.at, games.delete_save):
        with pytest.raises(InUse):
            meddling(save.path)
    assert SaveFile.new(tmp_path).path != save.path
    save.close()
    games.delete_save(save.path)
    assert not save.path.exists()


def test_a_new_game_keeps_the_save_it_replaces_and_spares_other_files(tmp_path):
    path = shutil.copy(SAVE, tmp_path / "game.toml")
    SaveFile.at(path).write(sample_match())
    assert (tmp_path / "game.toml.bak").read_text() == SAVE.read_text()
    with pytest.raises(FileError, match="will not be overwritten"):
        SaveFile.at(shutil.copy(SCENARIO, tmp_path / "scenario.toml"))


def test_a_backup_that_is_being_played_is_left_to_its_player(tmp_path):
    path = shutil.copy(SAVE, tmp_path / "game.toml")
    playing, match = SaveFile.resume(shutil.copy(SAVE, tmp_path / "game.toml.bak"))
    new = SaveFile.at(path)
    new.write(sample_match())
    playing.write(match)
    assert new.backup.name == "game.toml.1.bak" and new.backup.read_text() == SAVE.read_text()


def test_a_named_save_never_replaces_another(tmp_path):
    match, save = sample_match(), SaveFile.new(tmp_path)
    save.write(match)
    assert save.save_as(tmp_path, "../Before the Ford", match).name == "before-the-ford.toml"
    with pytest.raises(FileError, match="already a saved game"):
        save.save_as(tmp_path, "before the ford", match)
    save.save_as(tmp_path, "Moved", match, move=True)
    assert {found.name for found in list_saves(tmp_path)} == {"before-the-ford", "moved"}


def failing(number):
    def fail(*_arguments, **_keys):
        raise OSError(number, os.strerror(number))

    return fail


def test_on_a_full_disk_the_last_good_save_stays_and_play_goes_on(tmp_path, monkeypatch):
    runner = Runner(sample_match(), save := SaveFile.new(tmp_path))
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", failing(errno.ENOSPC))
        played(runner.match, "activate 1r")
        runner.save()
        assert "no space left" in runner.save_error
        assert read_save(save.path).log == []
    runner.close()
    assert runner.save_error is None
    assert len(read_save(save.path).log) == 1
    assert list(tmp_path.iterdir()) == [save.path]


def test_a_game_resumed_from_a_read_only_folder_never_overwrites_newer_play(tmp_path, monkeypatch):
    path = shutil.copy(SAVE, tmp_path / "game.toml")
    with monkeypatch.context() as folder:
        folder.setattr(os, "open", failing(errno.EROFS))
        save, match = SaveFile.resume(path)
        runner = Runner(match, save)
        assert "read-only" in runner.save_error
    other, newer = SaveFile.resume(path)
    other.write(played(newer, "dodge"))
    other.close()
    runner.save()
    assert "another program" in runner.save_error
    assert read_save(path).log[-1].command == "dodge"


SAVING_LOOP = """
import sys
from pathlib import Path
from saves.games import SaveFile
from tests.games import play

save, match = SaveFile.resume(Path(sys.argv[1]))
for _ in play(match, 1):
    save.write(match)
    print(len(match.log), flush=True)
"""


def test_kill_9_at_any_moment_loses_no_finished_decision(tmp_path):
    save, rng = SaveFile.new(tmp_path), random.Random(1)
    save.write(random_match(3, seats=8, turns=99))
    save.close()
    for _ in range(5):
        command = [sys.executable, "-c", SAVING_LOOP, save.path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as saver:
            finished = list(islice(saver.stdout, 3))
            time.sleep(rng.uniform(0, 0.02))
            saver.kill()
            finished += saver.stdout.readlines()
        assert len(read_save(save.path).log) >= int(finished[-1])
    assert len(list(tmp_path.iterdir())) <= 3  # the save, its lock and at most one spare


def test_format_1_opens_with_three_seats_under_the_full_rules():
    match = read_save(SAVE.with_name("full-rules-save.toml"))
    state = match.state
    assert (state.pending.seat, state.pending.tag) == (3, "reaction")
    assert (len(state.units), len(state.cards), len(state.lasting)) == (6, 5, 1)
    assert state.attack.use.ability.name == "Burst Fire"
    turns = [match.position(decisions).turn for decisions in range(33)]
    assert (turns[0], turns[-1], len(match.log)) == (0, 2, 33)
    assert list(play(match, 1))
    assert match.state.over


def test_a_format_1_log_verifies_though_it_notes_less_of_each_attack():
    assert first_difference(read_save(SAVE.with_name("special-attacks-save.toml"))) is None
