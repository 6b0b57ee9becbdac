"""Each effect word is whole: its record, the computer's value, the manual and a card."""

import inspect
import re
import tomllib
from pathlib import Path
from pkgutil import resolve_name
from typing import get_args

import pytest
from msgspec.structs import asdict, fields, replace

from engine.ai.effect_values import INSTANT_VALUES, STANDING_VALUES
from engine.ai.players import decide
from engine.cards.abilities import Ability, Effect
from engine.cards.summaries import summary
from engine.cards.text import rules_text
from engine.cards.words import WORDS, Keys, StandingWord, Trait
from engine.errors import GameError
from engine.game import apply
from engine.model.events import EVENT_TYPES
from engine.model.view import view
from engine.rules.effect_results import InstantWord
from saves.codec import structure, unstructure
from tests.helpers import Game, ability, effect, holding, unit
from tests.saves.built_in import EFFECTS

DOCS = Path(__file__).parents[2] / "docs"
RECIPE = (DOCS / "adding-a-word.md").read_text(encoding="utf-8")
STANDING = sorted(name for name, word in WORDS.items() if isinstance(word, StandingWord))


def rows_of_the_manual():
    """The cell of keys beside each word, in the two tables of words."""
    page = (DOCS / "cards.md").read_text(encoding="utf-8")
    tables = "".join(re.findall(r"^\| `do` \|.*\n((?:\|.*\n)+)", page, re.MULTILINE))
    rows = (line.split("|") for line in tables.splitlines())
    return {name: row[2] for row in rows for name in re.findall(r"`([\w-]+)`", row[1])}


def gaps():
    rows, used = rows_of_the_manual(), {each.do for each in EFFECTS}
    for name, word in sorted(WORDS.items()):
        if name not in (STANDING_VALUES if isinstance(word, StandingWord) else INSTANT_VALUES):
            yield f'"{name}": the computer has no value for it (engine/ai/effect_values.py)'
        if name not in rows:
            yield f'"{name}": the manual does not describe it (docs/cards.md)'
        elif set(re.findall(r"`(\w+)`", rows[name])) != {*word.keys.needs, *word.keys.takes}:
            yield f'"{name}": the manual lists other keys than it has (docs/cards.md)'
        if name not in used:
            yield f'"{name}": no built-in card uses it (saves/content/cards/)'
    for name in sorted({*STANDING_VALUES, *INSTANT_VALUES, *rows} - set(WORDS)):
        yield f'"{name}": it has a value or a row in the manual, but is not a word'


def test_every_word_has_a_value_a_description_and_a_card():
    if found := list(gaps()):
        pytest.fail("\n".join(found), pytrace=False)


@pytest.fixture
def scratch_words():
    """Forgets the words and events that a test defines."""
    tables = [(table, dict(table)) for table in (WORDS, EVENT_TYPES)]
    yield
    for table, before in tables:
        table.clear()
        table.update(before)


def test_a_new_word_is_listed_with_all_that_it_lacks(scratch_words):
    replace(WORDS["heal"], name="mend")
    assert [gap.split(" (")[0] for gap in gaps() if "mend" in gap] == [
        '"mend": the computer has no value for it',
        '"mend": the manual does not describe it',
        '"mend": no built-in card uses it',
    ]


@pytest.mark.parametrize("model", ["heal", "pierce"])
def test_a_part_left_out_is_named_with_its_word(model, scratch_words):
    word = WORDS[model]
    parts = asdict(word) | {"name": "new"}
    for part in parts.keys() - {"name"}:
        with pytest.raises(TypeError, match=f'the word "new" lacks {part}:'):
            type(word)(**{key: value for key, value in parts.items() if key != part})
        with pytest.raises(TypeError, match=f'the word "new" has None for {part}'):
            type(word)(**parts | {part: None})
    assert "new" not in WORDS


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "heal"}, '"heal" is defined twice'),
        ({"keys": Keys(Effect, needs=("colour",))}, '"new" has the key "colour"'),
        ({"traits": ("flies",)}, '"new" has "flies" for traits'),
        ({"depends_on": "luck"}, '"new" has "luck" for depends_on'),
    ],
)
def test_a_wrong_part_is_refused(changes, message, scratch_words):
    with pytest.raises(TypeError, match=message):
        replace(WORDS["heal"], **{"name": "new"} | changes)


def is_read(standing):
    """Whether its word's `read_by` asks for it, in short fights between units that have it."""
    rule, asked = standing.word.read_by.__code__, []

    class Watched(dict):
        def get(self, key, default=None):
            frame = inspect.currentframe() if key == standing.key else None
            while frame and frame.f_code is not rule:
                frame = frame.f_back
            asked.append(frame is not None)
            return super().get(key, default)

    blind = ability("Blind", "attack", effect("state", state=("blind",)), cost=2, type="magical")
    both = holding(Ability(name="It", effects=(standing,)), blind, range=8)
    for seed in range(8):
        state = Game("A...b ..... C...d", seed=str(seed), A=both, b=both, C=both, d=both).state
        state.index.standing[:] = map(Watched, state.index.standing)
        for number in range(150):
            if not state.pending or any(asked):
                break
            command = decide("random", view(state, state.pending.seat), f"{seed} {number}")
            state, _ = apply(state, command)
    return any(asked)


# A mark cannot be always on, and only a condition reads it. These fights have no deployment and no
# summons: test_arrivals.py and test_summons.py play those words.
@pytest.mark.parametrize("name", sorted(set(STANDING) - {"mark", "deployment", "summoning"}))
def test_a_standing_word_is_read_by_the_rule_that_it_names(name):
    always_on = dict.fromkeys(("to", "on", "lasts", "only", "when", "resist", "within", "around"))
    examples = [replace(each, **always_on) for each in EFFECTS if each.do == name]
    assert examples, f'"{name}": no built-in card uses it'
    rule = WORDS[name].read_by.__name__
    assert any(map(is_read, examples)), f'"{name}": {rule} never asks for what it bears on'


def test_a_standing_word_that_no_rule_reads_is_found(scratch_words):
    replace(WORDS["pierce"], name="gleam", bears_on=lambda _: "gleam")
    assert not is_read(effect("gleam", amount=1))


def test_the_recipe_describes_every_part_and_trait():
    parts = {part.name for kind in (InstantWord, StandingWord) for part in fields(kind)}
    rows = set(re.findall(r'^\| `"?([\w-]+)"?` \|', RECIPE, re.MULTILINE))
    assert (parts | set(get_args(Trait))) - rows == set()


def test_the_recipe_names_only_functions_that_exist():
    rows = re.findall(r"^\| `(engine\.[\w.]+)` \|(.*)", RECIPE, re.MULTILINE)
    assert rows
    for module, cell in rows:
        for name in re.findall(r"`(\w+)\(", cell):
            assert resolve_name(f"{module}:{name}")


@pytest.fixture
def steal_ap(scratch_words):
    """The recipe's example word, and the ability of its example card."""
    WORDS.pop("steal-ap", None)  # a reader may have added the example itself
    EVENT_TYPES.pop("ap-stolen", None)
    exec(re.search(r"```python\n(.*?)```", RECIPE, re.DOTALL)[1], {"__name__": __name__})
    pack = tomllib.loads(re.search(r"```toml\n(.*?)```", RECIPE, re.DOTALL)[1])
    return structure(pack["advantages"][0]["abilities"][0], Ability)


def test_the_example_word_is_worded_and_played(steal_ap):
    assert f"`{rules_text(steal_ap)}`" in RECIPE
    assert summary(steal_ap).effects == "steal 2 AP"
    game = Game("A.b", A=holding(steal_ap, ap=1), b=unit(ap=2)).play("activate 1a; use siphon 2b")
    assert (game["A"].ap, game["b"].ap) == (1, 1)
    assert "takes 1 AP from" in game.log


def test_the_own_keys_of_a_word_are_stored_beside_the_others(steal_ap):
    stored = unstructure(steal_ap)
    assert stored["effects"] == [
        {"do": "steal-ap", "on": "use", "to": "target", "amount": 2, "leaves": 1}
    ]
    assert structure(stored, Ability) == steal_ap


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"do": "heal", "amount": 1, "leaves": 1}, 'unknown key "leaves"'),
        ({"do": "steal-ap", "amount": 1, "leaves": "all"}, "leaves: must be a whole number"),
        ({"do": "steal-ap", "amount": 1, "leaves": 10**6}, "leaves: .* over the limit"),
        ({"do": "steel-ap", "amount": 1, "leaves": 1}, 'did you mean "steal-ap"'),
    ],
)
def test_the_own_keys_of_a_word_are_checked_like_the_others(steal_ap, table, message):
    with pytest.raises(GameError, match=message):
        structure(table, Effect)


def test_the_computer_names_a_word_that_it_has_no_value_for(steal_ap):
    game = Game("A.b", A=holding(steal_ap)).play("activate 1a")
    with pytest.raises(LookupError, match='no value for the word "steal-ap"'):
        decide("normal", view(game.state, 1), "test")
