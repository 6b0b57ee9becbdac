"""The manual's examples work, and its links lead somewhere."""

import re

from engine.cards.armies import faults
from saves.armies import army_from_text
from saves.files import parse_toml, write_atomically
from saves.library import built_in
from saves.scenarios import scenario_from
from saves.settings import load_settings
from tests.samples import ROOT
from tui.keys import check_keys


def test_the_examples_of_each_format_load(home):
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    army, scenario, settings = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    cards = built_in().cards
    assert faults(army_from_text(army, cards)) == []
    state = scenario_from(parse_toml(scenario, "page"), "page", lambda: cards, "seed")
    assert [str(unit.at) for unit in state.units] == ["b2", "i1"]
    write_atomically(home / "config.toml", settings)
    assert load_settings(home).keys == {"walk": "W"} and not check_keys({"walk": "W"})


def test_every_link_between_pages_has_its_file():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_ci_runs_the_test_command_of_the_readme():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    command = next(line for line in readme.splitlines() if ".venv/bin/pytest" in line)
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")
