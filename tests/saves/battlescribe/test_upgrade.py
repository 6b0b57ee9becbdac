"""A data folder into which the first release imported the invented data and a roster."""

import shutil
from pathlib import Path

from saves.armies import read_army
from saves.battlescribe.job import ImportJob
from saves.library import load_library
from tests.saves.battlescribe.invented import EMPIRE, SYSTEM, xml


def opened(home):
    library = load_library(home)
    assert library.problems == []
    army = read_army(home / "armies" / "night-watch.toml", library.cards)
    return {*library.cards.characters, *library.cards.advantages}, army.cost


def test_it_opens_and_a_new_import_upgrades_it_keeping_every_id(tmp_path):
    home = shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "home")
    pack = home / "packs" / "battlescribe.toml"
    before, old_text = opened(home), pack.read_text(encoding="utf-8")
    data = [tmp_path / "system.gst", tmp_path / "empire.cat"]
    for path, tree in zip(data, (SYSTEM, EMPIRE), strict=True):
        path.write_text(xml(tree), encoding="utf-8")
    ImportJob(home).run(data)
    ids, cost = opened(home)
    assert ids >= before[0] and cost == before[1]
    kept = {path.read_text(encoding="utf-8") for path in pack.parent.iterdir()}
    assert old_text in kept
