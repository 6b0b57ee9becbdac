import pytest
from msgspec.structs import replace

from engine.cards.armies import faults
from engine.cards.characters import Cards
from saves.armies import army_from_text
from saves.library import built_in, load_library
from saves.packs import pack_text
from tests.tui.menus.sitting import HOSTILE, in_a_loop, sitting
from tui.control.card_filter import Filter, listing
from tui.control.profile import PlayerProfile
from tui.screens.armies.sharing import compact_text

CARDS = built_in().cards
LIGHT, DARK = (
    next(c for c in CARDS.characters.values() if c.faction == side) for side in ("light", "dark")
)
GEAR = next(c for c in CARDS.advantages.values() if c.kind == "equipment" and not c.only)


def shelved():
    return [item.army for item in PlayerProfile().shelf.armies(CARDS)]


async def add(player, card):
    await player.type(f"/{card.name}")
    await player.press("enter enter")


@in_a_loop
async def test_the_browser_shows_the_card_that_was_searched_for():
    async with sitting() as player:
        await player.type(f"b/{DARK.name.upper()}")
        assert f"{DARK.name}, {DARK.level} points" in player.text
        assert DARK.abilities[0].name in player.text
        await player.type("[/zzz")
        assert "No card matches" in player.text
        await player.press("escape f right right enter")
        assert f"{len(CARDS.advantages)} cards" in player.text


def test_filters_narrow_the_list_together():
    wanted = Filter(organization="church", of_class="mystic")
    found = {card for _, cards in listing(CARDS, wanted) for card in cards}
    characters = CARDS.characters.values()
    assert found
    assert found == {c for c in characters if c.organization == "church" and "mystic" in c.classes}


@in_a_loop
async def test_a_broken_rule_is_stated_at_once_and_stops_play():
    async with sitting() as player:
        await player.press("a n")
        await add(player, LIGHT)
        await add(player, DARK)
        assert f"{LIGHT.level + DARK.level}/300" in player.text
        assert "cannot mix Light" in player.text
        await player.press("p")
        assert "cannot play yet" in player.text
        await player.press("enter u")
        assert "Legal, with" in player.text


@in_a_loop
async def test_an_army_is_built_filled_saved_and_played():
    async with sitting() as player:
        await player.press("a n")
        await add(player, LIGHT)
        await add(player, GEAR)
        assert f"Who takes {GEAR.name}?" in player.text
        await player.press("enter a s enter p")
        (army,) = shelved()
        assert (army.units[0].character, army.units[0].cards[0]) == (LIGHT, GEAR)
        assert not faults(army) and army.cost > 270
        await player.press("s")
        state = player.app._runners[0].match.state
        fielded = [unit.character for unit in state.units if unit.seat == 1]
        assert [card for card in fielded if not card.summon] == army.characters
        assert [card for card in fielded if card.summon] == army.summons


@in_a_loop
async def test_a_card_moves_to_another_holder_and_leaves_with_it():
    async with sitting() as player:
        await player.press("a n")
        for card in (LIGHT, DARK, GEAR):
            await add(player, card)
        await player.press("enter tab down m down enter")
        assert [unit.cards for unit in player.app.screen.army.units] == [(), (GEAR,)]
        await player.press("enter")
        assert player.app.screen.army.cost == LIGHT.level


@in_a_loop
async def test_leaving_asks_before_losing_changes():
    async with sitting() as player:
        await player.press("a n enter escape")
        assert "This army has changes" in player.text
        await player.press("escape")
        assert player.page == "BuilderScreen"
        await player.press("escape enter enter")
        assert player.page == "ArmiesScreen"
        assert len(shelved()[0].units) == 1


@in_a_loop
async def test_copying_editing_and_deleting_never_touch_another_army():
    async with sitting() as player:
        await player.press("a c c")
        first, _ = sorted(shelved(), key=lambda army: len(army.name))
        await player.press("enter o enter")
        await player.type(first.name)
        await player.press("enter escape s enter")
        assert "already an army called" in player.text
        await player.type("Other")
        await player.press("enter escape")
        assert sorted(army.name for army in shelved()) == sorted([first.name, "Other"])
        await player.press("d enter n")
        assert len(shelved()) == 2
        await player.press("d y")
        assert shelved() == [first]


@pytest.mark.parametrize("name", HOSTILE)
def test_an_army_comes_back_from_its_text(name):
    army = replace(built_in().armies["empire-300"], name=name, about="")
    assert army_from_text(compact_text(army), CARDS) == army


@in_a_loop
async def test_pasted_armies_with_hostile_names_stay_text_and_stay_on_the_shelf(home):
    async with sitting() as player:
        await player.press("a v")
        await player.paste('name = "\x1b[2J"\npoints = "many"')
        await player.press("tab")
        assert "There is no army to take" in player.text and "\x1b" not in player.text
        await player.press("escape")
        for name in HOSTILE:
            await player.press("v")
            text = compact_text(replace(built_in().armies["dark-150"], name=name))
            await player.paste(text.replace("\n", "\r"))
            await player.press("tab t")
            assert "units = [" in player.text
            await player.press("escape")
            assert name in player.text
    assert {path.parent for path in home.parent.rglob("*.toml")} == {home / "armies"}
    assert len(shelved()) == len(HOSTILE)


@in_a_loop
async def test_the_mouse_alone_builds_and_saves_an_army():
    async with sitting() as player:
        for words in ("Armies", "n New", "Enter Add", "a Fill", "s Save", "Enter OK", "Esc Back"):
            await player.click(words)
        assert player.page == "ArmiesScreen"
        assert not faults(shelved()[0])


@in_a_loop
async def test_a_pilot_and_a_summon_are_picked_saved_and_shared():
    gear, vey, hound = map(CARDS.characters.get, ("heron-gear", "maudlin-vey", "gloom-hound"))
    async with sitting() as player:
        await player.press("a n")
        await add(player, gear)
        await player.press("e down down")
        assert "recovers 3 AP" in player.text
        await player.press("enter escape")
        assert "65/300" in player.text
        await add(player, hound)
        assert "may take Gloom Hound" in player.text
        await add(player, vey)
        await add(player, hound)
        await player.press("enter s enter")
    (army,) = shelved()
    assert [option.id for option in army.characters[0].picked] == ["ace-halloran"]
    assert (army.units[1].summons, faults(army)) == ((hound,), [])
    assert army_from_text(compact_text(army), CARDS) == army


@in_a_loop
async def test_escape_after_a_search_clears_it_and_stays_in_the_builder():
    async with sitting() as player:
        await player.press("a n")
        await player.type("/heron")
        await player.press("enter escape")
        assert "Army builder" in player.text and '"heron"' not in player.text


def test_the_list_can_be_narrowed_to_one_pack(tmp_path):
    (tmp_path / "packs").mkdir()
    pack = Cards({"mine": replace(LIGHT, id="mine")})
    (tmp_path / "packs" / "club.toml").write_text(pack_text(pack), encoding="utf-8")
    library = load_library(tmp_path)
    assert list(library.ids_by_source()) == ["Built-in", "club"]
    wanted = Filter(pack="club", pack_cards=library.ids_by_source()["club"])
    assert [card.id for _, cards in listing(library.cards, wanted) for card in cards] == ["mine"]
