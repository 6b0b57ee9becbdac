"""Saves that are added to, backups, and what a power cut can leave."""

import os
import stat
import tomllib
from itertools import islice

import pytest

from engine.analysis.options import fallback
from engine.model.commands import Command
from saves import files, games
from saves.errors import FileError
from saves.games import SaveFile, read_save
from tests.games import play, random_match


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "LONG_SAVE", 0)
    made = SaveFile(tmp_path / "long.toml")
    yield made
    made.close()


def same(one, other):
    return (one.state, [e[:5] for e in one.log]) == (other.state, [e[:5] for e in other.log])


@pytest.mark.parametrize("seed", range(3))
def test_a_long_game_opens_at_its_last_decision_through_undos_to_its_end(save, seed):
    match, added = random_match(seed, seats=2, turns=2), 0
    for step, (seat, _) in enumerate(play(match, seed)):
        before = save.path.read_bytes() if step else b"-"
        save.write(match)
        added += save.path.read_bytes().startswith(before)
        if step % 9 == 0:
            assert same(read_save(save.path), match)
        if step == 7 and not match.why_no_undo(seat):
            match.undo(seat)
            save.write(match)
            assert same(read_save(save.path), match)
    assert added > len(match.log) // 2
    assert tomllib.loads(save.path.read_text())["position"]["over"]


def test_whatever_a_crash_leaves_of_an_added_line_the_decision_before_it_stands(save, tmp_path):
    match, cut = random_match(1, seats=2, deployed=True), tmp_path / "cut.toml"
    for _ in islice(play(match, 1), 4):
        whole, decisions = save.path.read_bytes() if match.log[1:] else b"", len(match.log)
        save.write(match)
    line = save.path.read_bytes().removeprefix(whole)
    for end in (line[:1], line[:40], line[:-1], "é".encode()[:1], b"\0" * 9 + line[9:]):
        cut.write_bytes(whole + end)
        assert read_save(cut).state == match.position(decisions - 1)
    cut.write_bytes(whole + line + line.replace(b"%d =" % decisions, b"99 =", 1))
    with pytest.raises(FileError, match="numbered from"):
        read_save(cut)


def test_a_game_that_was_cut_off_resumes_and_one_that_is_left_is_written_whole(save, tmp_path):
    match = random_match(2, seats=2, deployed=True)
    for _ in islice(play(match, 2), 6):
        save.write(match)
    (copy := tmp_path / "copy.toml").write_bytes(save.path.read_bytes())
    other, resumed = SaveFile.resume(copy)
    for game, file in ((match, save), (resumed, other)):
        for _ in islice(play(game, 2), 6):
            file.write(game)
        file.close()
        assert "[later]" not in file.path.read_text()
    assert same(read_save(copy), match) and same(read_save(save.path), match)


def test_after_a_failed_addition_the_next_decision_writes_all(save, monkeypatch):
    def fail_half_way(path, text):
        with path.open("a") as file:
            file.write(text[:9])
        raise FileError(path, "cannot be written: no space left")

    match = random_match(3, seats=2, deployed=True)
    moves = play(match, 3)
    save.write(match)
    next(moves)
    with monkeypatch.context() as patch, pytest.raises(FileError):
        patch.setattr(files, "append", fail_half_way)
        save.write(match)
    next(moves)
    save.write(match)
    assert same(read_save(save.path), match)


def test_no_new_game_replaces_another_or_its_backup(tmp_path):
    path, seeds = tmp_path / "game.toml", []
    for seed in range(4):
        save, match = SaveFile.at(path), random_match(seed, seats=2)
        save.write(match)
        save.close()
        seeds.append(match.state.seed)
    names = ("game.toml.1.bak", "game.toml.2.bak", "game.toml.bak", "game.toml")
    assert [read_save(tmp_path / name).state.seed for name in names] == seeds


@pytest.mark.skipif(os.name != "posix", reason="only there can a folder be flushed")
def test_the_file_and_then_its_folder_are_flushed_and_so_is_a_new_folder(tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(os.fstat(descriptor)))
    files.write_atomically(path := tmp_path / "saves" / "game.toml", "text")
    wanted = [each.stat().st_ino for each in (tmp_path, path, path.parent)]
    assert [each.st_ino for each in flushed] == wanted and stat.S_ISDIR(flushed[-1].st_mode)


def test_a_quick_game_leaves_a_save_only_once_a_person_has_decided(tmp_path):
    for by, left in (("computer", 0), ("person", 1)):
        save, match = SaveFile.new(tmp_path), random_match(0, seats=3)
        save.keeps_untouched = False
        match.submit(1, match.number, Command("concede"), by)
        save.write(match)
        save.close()
        assert len(list(tmp_path.iterdir())) == left


def test_the_count_of_decisions_leaves_out_orders_through_an_undo():
    match = random_match(0, seats=2, deployed=True)
    seat = match.state.pending.seat
    for _ in range(2):
        match.submit(seat, match.number, fallback(match.view(seat)))
        match.submit(seat, match.number, Command("order", name="ask"))
        assert match.decisions == 1
        match.undo(seat)
    assert (match.decisions, len(match.log)) == (0, 2)
