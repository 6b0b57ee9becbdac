"""Commands as text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards.abilities import Ability, Spend
from engine.errors import GameError, NotUnderstood, Refused
from engine.game import apply
from engine.play import notation
from engine.play.invariants import check_position
from tests.helpers import Game, ability, advantage, character, effect, holding, unit

MEND = effect("heal", amount=1)
POWERS = (
    ability("Dance with Death", "attack", cost=1, spend=Spend(what="ap", most=2)),
    ability("Éclair", "movement", effect("teleport", amount=4), cost=1),
    Ability(name="Rite", kind="effect", text="By hand."),
)


def table(commands="activate 1a"):
    tonic = advantage("Red Tonic", ability("Drink", "effect", MEND))
    hero = unit(character("Ash Warden", abilities=POWERS), cards=[tonic])
    return (
        Game("Ab..c .....", A=hero, rules="full", gnosis=2, referee="approve").play(commands).state
    )


PROMPTS = [table(f"activate 1a; {more}") for more in ("seek", "attack 2b", "use rite", "end")]
LINES = [
    "deploy 1a c2", "deploy auto", "activate 1a", "end", "walk c2", "run e2", "charge 2c",
    "charge 2c d2 with gnosis", "attack 2b", "seek", "escape",
    "use dance-with-death 2b with 2 gnosis",
    "use eclair c2", "use 1a:rite", "play red-tonic", "dodge", "counter with gnosis counter-gnosis",
    "pass", "concede", "intercept 2c", "intercept 2c d2", "keep", "keep rite", "drop rite",
    "choose burn", "place c2", "place 2b c2", "order all dodge", "order 1a keep", "gnosis doom on",
    "gnosis doom off", "arm red-tonic", "disarm red-tonic", "life 2b -3", "ap 1a +1",
    "tokens 1a ire +2",
    "infiltrate 1a",
    "stat 1a max-ap +1 with game", "state 2b poison 0", "hide 1a", "reveal 1a", "bring 2c c2",
    "bring ash-warden c2", "remove 2b", "roll", "strike 2b with attack+2",
    "done", "approve", "reject", "claim c2", "lift c2",
]  # fmt: skip


def test_every_verb_reads_back_as_it_is_written():
    state = PROMPTS[0]
    assert {line.split()[0] for line in LINES} == set(notation.FORMS)
    assert [notation.write(state, notation.read(state, line)) for line in LINES] == LINES


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  ATTACK \t B1 ", "attack 2b"),
        ("activate ash-warden", "activate 1a"),
        ("activate Ash Warden", "activate 1a"),
        ("use Dance with Death b1 with 1", "use dance-with-death 2b with 1"),
        ("use ÉCLAIR C2", "use eclair c2"),
        ("play Red Tonic", "play red-tonic"),
        ("counterattack", "counter"),
        ("stat 1a defence −1", "stat 1a defense -1"),
    ],
)
def test_case_spacing_and_other_names_for_a_unit_do_not_matter(typed, meant):
    assert notation.write(PROMPTS[0], notation.read(PROMPTS[0], typed)) == meant


@pytest.mark.parametrize(
    ("line", "error", "message"),
    [
        ("", NotUnderstood, "empty"),
        ("atack 2b", NotUnderstood, 'did you mean "attack"'),
        ("walk", NotUnderstood, "the form is: walk SQUARE"),
        ("end now", NotUnderstood, "the form is: end"),
        ("walk home", NotUnderstood, "not a square"),
        ("attack 2b with", NotUnderstood, "needs an option"),
        ("life 2b lots", NotUnderstood, "not a number"),
        ("x" * 201, NotUnderstood, "at most 200"),
        ("attack c2", Refused, "no unit at c2"),
        ("attack ash-wardn", Refused, 'did you mean "ash-warden"'),
    ],
)
def test_a_line_that_is_not_understood_differs_from_one_that_is_refused(line, error, message):
    with pytest.raises(error, match=message):
        notation.read(PROMPTS[0], line)


def test_an_ability_is_read_as_the_active_units_where_two_share_a_name():
    area = ability(
        "Hex", "effect", effect("heal", amount=1, to="friends", within=1), target="square"
    )
    game = Game("AC..b", A=holding(area), C=holding(ability("Hex", "effect", MEND, target="any")))
    assert game.play("activate 1a; use hex c1").events[-1].kind == "use"


WORDS = sorted(
    {word for line in LINES for word in line.split()} | {"zz999", "a0", "9z:", ":", "-0"}
)
word = st.sampled_from(WORDS) | st.text(max_size=4)


@settings(max_examples=400)
@given(
    st.sampled_from(LINES),
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 1), word), max_size=2),
)
def test_a_mangled_line_is_played_or_refused_in_plain_text(line, changes):
    words = line.split()
    for place, length, other in changes:
        words[place : place + length] = [other]
    for state in PROMPTS:
        try:
            command = notation.read(state, " ".join(words))
            after, _ = apply(state, command)
        except GameError as error:
            assert str(error).isprintable()
            continue
        check_position(after)
        assert notation.read(state, notation.write(state, command)) == command
