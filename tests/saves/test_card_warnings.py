"""Cards that load, but cannot be what their writer meant."""

from typing import get_type_hints

import pytest
from msgspec.structs import replace

from engine.cards.abilities import Ability, Condition, Spend, UnitTest
from engine.cards.characters import Advantage, Cards, Character
from engine.cards.references import REFERS_TO
from engine.cards.words import WORDS
from saves.card_warnings import warnings_for
from saves.library import built_in, load_library
from tests.helpers import ability, effect, plus
from tests.samples import PACK, anima
from tests.tui.menus.sitting import in_a_loop, sitting

HEAD = PACK.read_text(encoding="utf-8").partition("[[characters.abilities]]")[0]
PLUS = 'effects = [{ do = "modify", stat = "damage", amount = 1 }]'
ATTACK = f'kind = "attack"\ncost = 1\n{PLUS}\n'
HEAL = 'effects = [{ do = "heal", amount = 1, %s }]'
PASSIVE = '[[characters.abilities]]\nname = "Knack"\neffects = [{ %s }]'
VETCH = replace(built_in().cards.characters["vetch"], abilities=())


def pack_with(folder, ability, head=HEAD):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "mine.toml"
    path.write_text(f'{head}[[characters.abilities]]\nname = "Cut"\n{ability}')
    return path


@pytest.mark.parametrize(
    ("ability", "said", "pointed_at"),
    [
        (ATTACK + 'when = { after = "atack" }', '"atack" (did you mean "attack"', '"atack"'),
        (ATTACK + 'when.after = "Second Edge"', 'no action "Second Edge"', '"Second'),
        (ATTACK + 'when.using = "Cutt"', 'no ability "Cutt" (did you mean "cut"', '"Cutt"'),
        (ATTACK + 'spend = { what = "LP", most = 3 }', '(did you mean "life"', '"LP"'),
        (ATTACK + 'when.other.organization = "church, empire"', '["church", "empire"]', '"church,'),
        (ATTACK + 'when.other.character = "vetsh"', 'did you mean "vetch"', '"vetsh"'),
        (ATTACK + 'when.other.tokens = "stem"', 'did you mean "steam"', '"stem"'),
        (ATTACK + 'when.other.marked = "pray"', 'no mark "pray"', '"pray"'),
        (HEAL % 'per = "damge", on = "damage"', '"damage"?', '"damge'),
        (HEAL % 'per = "Life lost", on = "damage"', 'write "life-lost"', '"Life'),
        (ATTACK + 'spend = { what = "LP", most = 3 }\ntext = "It helps."', '"life"', '"LP"'),
        (ATTACK.replace("cost = 1", "cost = 5"), "costs 5 AP, and Tide Warden holds 4", "[["),
        (ATTACK + 'spend = { what = "life", least = 13, most = 13 }', "spends 13 life", "[["),
        (ATTACK + 'when.user.faction = "dark"', "not what its condition asks", "[["),
        (ATTACK + 'when.attack = "ranged"', "never a ranged attack", "[["),
        (ATTACK + "when = { within = 2, beyond = 4 }", 'within 2" and beyond 4"', "{ within"),
        (ATTACK + "when.other = { life_at_least = 9, life_at_most = 3 }", "at least 9", "{ life"),
        (PLUS + '\nwhen.attack = ["ki", "magical"]', "both ki and magical", '["ki"'),
        (HEAL % 'on = "removed"', "has been removed", '"heal"'),
    ],
)  # fmt: skip
def test_a_typo_or_an_idle_ability_loads_with_a_warning(ability, said, pointed_at, tmp_path):
    library = load_library(packs=[pack_with(tmp_path, ability)])
    assert "tide-warden" in library.cards.characters and library.problems == []
    (warning,) = library.warnings()
    assert said in warning.cause and 'characters "tide-warden", abilities "Cut"' in warning.cause
    assert warning.excerpt.rest.startswith(pointed_at)


def test_an_organization_may_be_new_but_not_nearly_another_and_needs_are_checked(tmp_path):
    card = '[[advantages]]\nid = "x"\nname = "X"\nkind = "team"\ncost = 5\nneeds = "vech"\n'
    for name, count in (("Tide Guild", 1), ("azur-aliance", 2)):
        path = pack_with(tmp_path, f'{ATTACK}{card}text = "."', HEAD.replace("azur-alliance", name))
        assert len(found := load_library(packs=[path]).warnings()) == count
    assert '"azur-alliance"?' in found[0].cause and '"vetch"?' in found[1].cause


@pytest.mark.parametrize(
    "ability",
    [
        ATTACK.replace("cost = 1", "cost = 5")
        + PASSIVE % 'do = "alter", change = "cost", amount = -1, abilities = "Cut"',
        ATTACK + 'spend = { what = "life", least = 13, most = 13 }\n'
        + PASSIVE % 'do = "modify", stat = "life", amount = 5',
        ATTACK.replace('"attack"', '"distance-attack"') + 'range = 8\nwhen.user.status = "engaged"',
        'whose = "friend"\n' + HEAL % 'on = "kill", to = "target"',
    ],
)  # fmt: skip
def test_an_ability_that_only_looks_idle_has_no_warning(ability, tmp_path):
    assert load_library(packs=[pack_with(tmp_path, ability)]).warnings() == []


def test_a_dodge_that_sets_damage_resistance_aside_has_no_warning():
    aside = effect("ignore", rule="damage-resistance")
    for last, warned in ((aside, False), (plus("defense", 1), True)):
        dodge = ability("Slip", "dodge", last, cost=1)
        card = replace(VETCH, innate=("damage-resistance",), abilities=(dodge,))
        assert bool(warnings_for([card], built_in().cards, "pack")) == warned


@pytest.mark.parametrize(
    ("key", "names", "warned"),
    [
        ("team", ["squad-1", "squad-2"], 0),
        ("team", ["red-wolves", "red-wolves", "red-wolfs"], 1),
        ("organization", ["chruch"] * 40, 40),
    ],
)
def test_a_numbered_team_is_no_typo_and_a_typo_on_every_card_still_is_one(key, names, warned):
    own = [replace(VETCH, id=f"own-{n}", **{key: name}) for n, name in enumerate(names)]
    cards = Cards(built_in().cards.characters | {card.id: card for card in own}, {})
    assert len(warnings_for(own, cards, "pack")) == warned


def test_no_built_in_or_sample_card_has_a_warning():
    cards = built_in().cards
    every = (*cards.characters.values(), *cards.advantages.values())
    assert [*warnings_for(every, cards, "built in"), *load_library(packs=[PACK]).warnings()] == []


def test_every_key_that_holds_text_is_checked_or_is_known_to_name_nothing():
    free = {"id", "name", "text", "note", "about", "do", "base", "shared_limit"}
    records = {Ability, Advantage, Character, Condition, Spend, UnitTest}
    for record in records | {word.keys.record for word in WORDS.values()}:
        kinds, of_text = get_type_hints(record), (str, str | None, tuple[str, ...])
        texts = {key for key in record.__struct_fields__ if kinds[key] in of_text}
        assert texts - free <= REFERS_TO.keys(), f"{record.__name__}: see references.py"


@in_a_loop
async def test_the_command_shows_them_and_the_menu_points_them_out_once(home):
    path = pack_with(home / "packs", ATTACK + 'when = { after = "atack" }')
    assert anima("cards", "tide").err == ""
    said = anima("cards", "tide", "--pack", path)
    assert said.status == 0 and said.err.startswith("warning: ") and "^" in said.err
    for first_time in (True, False):
        async with sitting() as player:
            await player.sees("p 1 warning")
            assert ("press p" in player.text) == first_time
            await player.press("p")
            assert 'when = { after = "atack" }' in player.text
