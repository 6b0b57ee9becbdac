"""Edited saves. tests/benchmarks/damage.py searches for longer."""

import copy
from collections import Counter
from random import Random

import pytest

from engine.cards.characters import Advantage
from engine.play.match import Match
from saves import files
from saves.errors import FileError
from saves.files import parse_toml
from saves.games import SaveFile, read_save
from saves.save_format import SaveWriter, saved_from
from tests.helpers import Game, advantage
from tests.oddities import refereed
from tests.samples import PACK, edited, played, read_pack, sample_match
from tests.saves.damaging import PARTS, damage, saves_at_each_prompt, try_out


def table_of(match):
    return parse_toml(SaveWriter(match).text(match), "save")


@pytest.fixture(scope="module")
def awaiting_approval():
    return table_of(played(Match(refereed(0)), "activate 1a; use rite; life 2b -3; done"))


def test_an_edited_save_is_refused_or_else_plays_draws_and_replays():
    rng, tables, wanted = Random(0), {}, {"referee", "approval", "reaction", "action"}
    for seed in range(6):  # random play does not come to blows in every game
        if not wanted <= set(tables):
            tables |= dict(saves_at_each_prompt("referee", seed, set()))
    assert wanted <= set(tables)
    edits = (damage(table, part, rng)[0] for table in tables.values() for part in PARTS)
    outcomes = Counter(try_out(edited, rng) for edited in edits)
    assert outcomes[True] and outcomes[False]


@pytest.mark.parametrize("edit", [{"life": 0}, {"seat": 3}, {"side": 1}, {"id": 9}, {"at": "a1"}])
def test_the_position_that_a_rejection_would_restore_is_checked_too(edit, awaiting_approval):
    table = copy.deepcopy(awaiting_approval)
    table["position"]["hand"]["units"][2] |= edit
    with pytest.raises(FileError, match="position, hand: "):
        saved_from(table, "save")


def test_a_card_that_only_the_position_uses_survives_the_next_save(awaiting_approval):
    table = copy.deepcopy(awaiting_approval)
    table["start"]["units"][0]["character"] = "d"
    saved = saved_from(table, "save")
    again = parse_toml(SaveWriter(saved.match, saved).text(saved.match), "save")
    assert saved_from(again, "save").match.state == saved.match.state


def test_a_game_whose_cards_are_all_short_opens_again():
    match = Match(Game("Ab", army_cards={1: [advantage("Note", kind="plot", text="Hm.")]}).state)
    assert saved_from(table_of(match), "save").match.state == match.state


def test_a_card_with_no_letter_in_its_name_opens_again_while_it_is_played():
    card = Advantage(id="riddle", name="???", kind="plot", cost=5, text="Guess.")
    start = Game("Ab", army_cards={1: [card]}, referee="on").state
    match = played(Match(start), "activate 1a; play riddle; strike 2b")
    assert saved_from(table_of(match), "save").match.state == match.state


def test_a_name_that_would_outgrow_its_limit_in_a_save_is_refused_at_once(tmp_path):
    with pytest.raises(FileError, match="team: has 62 characters"):
        read_pack(edited(PACK, tmp_path, "reed-and-rush", "ß" * 31))


def test_a_position_with_too_many_cards_is_refused():
    table = table_of(sample_match())
    table["position"]["cards"] *= 53
    with pytest.raises(FileError, match="cards: a player has 53; the limit is 52"):
        saved_from(table, "save")


def test_any_place_in_a_long_log_gives_its_position():
    match = sample_match("activate 1t;" + "order all never; order 1t dodge; order all ask;" * 70)
    resumed = saved_from(table_of(match), "save").match
    for place in (205, 0, 99, 100, 101, 200, 3):
        assert resumed.position(place) == match.position(place)


def test_a_save_too_large_to_open_is_never_written(tmp_path, monkeypatch):
    save, match = SaveFile.new(tmp_path), sample_match()
    save.write(match)
    monkeypatch.setattr(files, "BIGGEST_SAVE", save.path.stat().st_size + 10)
    with pytest.raises(FileError, match="outgrown the limit"):
        save.write(played(match, "activate 1t"))
    assert read_save(save.path).log == []
