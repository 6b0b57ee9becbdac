"""A file at each stated limit plays, and one just past it is refused with the limit named."""

import tomllib
from string import ascii_lowercase

import pytest

from engine.analysis.forecast import forecast
from engine.analysis.options import options
from engine.analysis.threat import threats
from engine.game import apply, why_not
from engine.model.view import view
from engine.play import notation
from saves.files import toml_text
from tests.helpers import Game, ability, effect, holding
from tests.oddities import largest
from tests.samples import PACK, anima
from tui.control.runner import think
from tui.plain.game import option_line

REED = tomllib.loads(PACK.read_text(encoding="utf-8"))["characters"][1]
NOTE = {"id": "note", "name": "Note", "kind": "plot", "cost": 0, "text": "Read it."}


def player(row, units=1, **keys):
    squares = [f"{column}{row}" for column in [*ascii_lowercase, "aa"][:units]]
    return {"units": [{"character": "reed", "at": at} for at in squares], **keys}


def reed(**keys):
    return {"characters": [REED | keys]}


def strike(*effects, name="Strike"):
    return {"name": name, "kind": "attack", "cost": 1, "effects": list(effects)}


LIMITS = {
    "columns": (99, lambda n: {"map": ["." * n] * 2}),
    "rows": (99, lambda n: {"map": ["."] * n}),
    "players": (8, lambda n: {"players": [player(row + 1) for row in range(n)]}),
    "turns": (99, lambda n: {"turns": n}),
    "units": (26, lambda n: {"players": [player(1, n), player(9)]}),
    "cards": (52, lambda n: {"players": [player(1, cards=["note"] * n), player(9)]}),
    "advantages": (2000, lambda n: {"advantages": [NOTE | {"id": f"n{k}"} for k in range(n)]}),
    "abilities": (24, lambda n: reed(abilities=[strike(name=f"Cut {k}") for k in range(n)])),
    "effects": (16, lambda n: reed(abilities=[strike(*[{"do": "heal", "amount": 1}] * n)])),
    "attacks": (8, lambda n: reed(abilities=[strike({"do": "attack", "amount": n})])),
    "dice": (8, lambda n: reed(abilities=[strike({"do": "dice", "amount": n})])),
    "number": (999, lambda n: reed(life=n, walk=n, max_ap=n, range=n)),
    "name": (60, lambda n: {"players": [player(1, name="名" * n), player(9)]}),
    "text": (4000, lambda n: reed(abilities=[{"name": "Lore", "text": "x" * n}])),
}


@pytest.mark.parametrize("what", LIMITS)
def test_a_limit_is_where_it_is_said_to_be(what, tmp_path):
    most, part = LIMITS[what]
    usual = {"name": "Edge", "first": 1, "map": ["." * 27] * 9, "players": [player(1), player(2)]}
    usual |= {**reed(), "advantages": [NOTE]}
    path, save = tmp_path / "edge.toml", tmp_path / "save.toml"
    path.write_text(toml_text(usual | part(most)), encoding="utf-8")
    ran = anima("play", path, "--plain", "--save", save, typed="activate a1\noptions\nend\n")
    assert (ran.status, ran.err, anima("replay", save, "--verify").status) == (0, "", 0)
    path.write_text(toml_text(usual | part(most + 1)), encoding="utf-8")
    ran = anima("play", path, "--plain")
    said = ran.err.removeprefix(f"error: {path}: ")
    assert (ran.status, said != ran.err, str(most) in said) == (1, True, True)


def test_the_largest_game_can_be_listed_and_played_by_the_computer():
    start = largest(0, huge=True, abilities=12)
    seen = view(apply(start, notation.read(start, "activate 1g"))[0], 1)
    lines = [option_line(seen, option) for option in options(seen)]
    assert "use feat-2 (1 AP): over 100 squares" in lines
    assert len(threats(view(largest(0, seats=2, units=2, huge=True), 1), 1)[0].squares) > 9000
    for level in ("random", "normal"):
        assert why_not(seen, think(level, seen, "stream")) is None


def test_the_odds_of_an_endless_chain_of_attacks_are_cut_short():
    echo = ability("Echo", "passive", effect("attack", on="damaged", amount=8))
    giants = dict.fromkeys("Ab", holding(echo, max_life=999, attack=20))
    seen = view(Game("Ab", **giants).play("activate 1a").state, 1)
    attack = notation.read(seen, "attack 2b")
    early = forecast(seen, attack, branches=10)
    assert not early.exact and early.hit > 0.8 and early.loss[1] > 0
