"""The list of saves and its index."""

import os
from types import SimpleNamespace

import pytest

from engine.model.commands import Command
from saves import games, listing
from saves.games import SaveFile
from saves.listing import INDEX_NAME, last_unfinished, list_saves
from tests.games import random_match
from tui.cli import progress
from tui.cli.main import main
from tui.render.saves import position_picture
from tui.theme import Look


def store(folder, name, age, *, over):
    match = random_match(age, seats=2, deployed=True)
    if over:
        match.submit(1, match.number, Command("concede"))
    save = SaveFile(folder / f"{name}.toml")
    save.write(match)
    save.close()
    os.utime(save.path, (1e9 - age, 1e9 - age))
    return match


@pytest.fixture
def folder(tmp_path):
    for age, name in enumerate(("new", "middle", "old")):
        store(tmp_path, name, age, over=name != "old")
    return tmp_path


@pytest.fixture
def reads(monkeypatch):
    found, read = [], games.read_saved
    monkeypatch.setattr(games, "read_saved", lambda path: found.append(path.stem) or read(path))
    return found


def test_continue_reads_only_the_game_that_it_offers(folder, reads):
    assert last_unfinished(folder).name == "old" and reads == ["old"]


def test_a_second_listing_reads_no_save_and_says_the_same(folder, reads):
    first = list(list_saves(folder))
    assert [(s.name, s.over) for s in first] == [("new", True), ("middle", True), ("old", False)]
    assert list(list_saves(folder)) == first and reads == ["new", "middle", "old"]
    assert first[0].result == "won by Player 2"


def test_only_what_has_changed_is_read_again(folder, reads):
    list(list_saves(folder))
    reads.clear()
    store(folder, "old", 2, over=True)
    (folder / "new.toml").unlink()
    assert [(s.name, s.over) for s in list_saves(folder)] == [("middle", True), ("old", True)]
    assert reads == ["old"] and b"new.toml" not in (folder / INDEX_NAME).read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: b"",
        lambda stored: stored[: len(stored) // 2],
        lambda stored: stored.replace(b"Player 2", b"Player 7"),
        lambda stored: b"\xff" + stored,
    ],
)
def test_a_damaged_index_is_made_anew(folder, damage):
    first, index = list(list_saves(folder)), folder / INDEX_NAME
    whole = index.read_bytes()
    index.write_bytes(damage(whole))
    assert list(list_saves(folder)) == first and index.read_bytes() == whole


def test_an_index_of_another_version_or_one_that_cannot_be_written_is_done_without(
    folder, reads, monkeypatch
):
    list(list_saves(folder))
    monkeypatch.setattr(listing, "_INDEX_VERSION", b"other")
    assert len(list(list_saves(folder))) == 3 and len(reads) == 6
    (folder / INDEX_NAME).unlink()
    (folder / INDEX_NAME).mkdir()
    assert len(list(list_saves(folder))) == 3


def test_words_find_a_save_by_its_name_players_or_result(folder):
    def found(words):
        return [save.name for save in list_saves(folder) if save.matches(words)]

    assert found("MIDD") == ["middle"] and found("unfinished player") == ["old"]
    assert found("won") == ["new", "middle"] and found("nobody") == []


@pytest.mark.parametrize("size", [(24, 8), (5, 2), (60, 30)])
def test_the_picture_fits_and_shows_both_sides(folder, size):
    save = last_unfinished(folder)
    for look in (Look(), Look(ascii=True, depth="none")):
        lines = position_picture(look, save, *size)
        assert len(lines) <= size[1] and max(line.cell_len for line in lines) <= size[0]
        styles = " ".join(str(span.style) for line in lines for span in line.spans)
        assert "seat-1" in styles and "seat-2" in styles


def test_progress_counts_only_the_saves_that_have_to_be_read(folder):
    list(list_saves(folder))
    for age, name in enumerate(("one", "two"), 5):
        store(folder, name, age, over=False)
    told = []
    list(list_saves(folder, lambda *figures: told.append(figures)))
    assert told == [(1, 2), (2, 2)]


@pytest.mark.parametrize(("terminal", "seconds"), [(True, 2), (True, 0), (False, 2)])
def test_a_slow_listing_shows_a_bar_on_a_terminal(terminal, seconds, home, monkeypatch, capsys):
    (home / "saves").mkdir(parents=True)
    store(home / "saves", "only", 0, over=False)
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=iter((0, seconds)).__next__))
    assert main(["saves"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("only  ")
    assert "1/1 saves read" in err and err.endswith(" \r") if terminal and seconds else not err
