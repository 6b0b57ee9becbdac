"""Scenarios that name a map and armies, and leave deployment to the players."""

import json

import pytest

from saves.errors import FileError
from saves.files import parse_toml, write_atomically
from saves.library import built_in
from saves.scenarios import scenario_from
from tests.samples import ARMY, PACK, anima

PLAYERS = 'players = [{ army = "light-300" }, { army = "Lantern Company" }]'
ROWS = 'map = "......\\n......\\n......"'


def opened(*lines):
    library = built_in()
    table = parse_toml("\n".join(['name = "Open"', *lines]), "open.toml")
    lookups = (lambda: library.maps, lambda: library.armies)
    return scenario_from(table, "open.toml", lambda: library.cards, "seed", *lookups)


def test_armies_come_whole_and_deploy_in_the_maps_zones():
    state, library = opened('map = "crossing"', 'rules = "full"', PLAYERS), built_in()
    assert (state.turn, state.pending.tag) == (0, "deploy")
    assert (state.setup.zones, state.setup.gnosis) == (library.maps["crossing"].zones[0], 3)
    for seat, army in enumerate((library.armies["light-300"], library.armies["light-150"]), 1):
        own = [u.character for u in state.units if u.seat == seat and u.awaits_deployment]
        assert own == [unit.character for unit in army.units]
        held = [held.card.id for held in state.cards if held.seat == seat]
        assert sorted(held) == sorted(card.id for card in army.all_cards)
    assert opened('map = "crossing"', 'rules = "full"', "gnosis = 0", PLAYERS).setup.gnosis == 0


def test_only_units_without_a_square_are_deployed():
    units = ('{ character = "vetch", at = "c2" }', '{ character = "vetch" }')
    players = ", ".join(f"{{ units = [{unit}] }}" for unit in units)
    state = opened(ROWS, 'zones = ["a1-a3", "f1-f3"]', f"players = [{players}]")
    assert [unit.at and str(unit.at) for unit in state.units] == ["c2", None]
    assert (state.pending.seat, state.pending.tag) == (2, "deploy")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (['map = "crossing"', PLAYERS.replace("-300", "-30")], 'did you mean "light-300"'),
        ([ROWS, PLAYERS], "players 1: an army needs somewhere to deploy"),
        ([ROWS, 'zones = ["a1-b3"]', PLAYERS], "2 players need 2 zones"),
        ([ROWS, 'zones = ["a1-a2", "e1-f3"]', PLAYERS], "zone a1-a2 has room for 2 units"),
    ],
)
def test_a_mistake_is_named(lines, cause):
    with pytest.raises(FileError, match=cause):
        opened(*lines)


def test_a_players_own_army_may_be_named(home):
    write_atomically(home / "armies" / "mine.toml", ARMY.read_text(encoding="utf-8"))
    players = PLAYERS.replace("light-300", "mine")
    write_atomically(path := home / "open.toml", f'name = "Open"\nmap = "crossing"\n{players}')
    ran = anima("play", path, "--pack", PACK, "--json")
    assert json.loads(ran.out)["state"]["units"][0]["character"] == "tide-warden"
