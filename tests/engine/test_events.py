"""Events carry their facts as fields, and cannot be declared without their wording."""

import pytest

from engine.board.squares import square
from engine.model import events
from engine.model.events import Event, Sum, Term, event
from tests.helpers import Game, ability, effect, holding, unit


def only(game, kind):
    (found,) = (each for each in game.events if isinstance(each, kind))
    return found


def test_a_blow_has_its_dice_totals_and_damage():
    game = Game("A...b", dice=[3, 7, 2]).play("activate 1a; charge 2b; dodge")
    blow = only(game, events.AttackRolled)
    assert (blow.kind, blow.unit, blow.other, blow.amount) == ("hit", 0, 1, 6)
    assert blow.attack == Sum(14, 5, (Term("charge", 2),), (3, 7))
    assert blow.defense == Sum(11, 9, (), (2,))
    assert blow.text == (
        "A: 5 + 2 charge + die 7 (of 3, 7) = 14 against 9 + die 2 = 11. "
        "Hit: 4 + 3 - 1 armor = 6 damage"
    )
    assert only(game, events.Moved) == events.Moved(0, "rushes", square("a1"), square("d1"))


def test_a_miss_tells_nothing_of_damage_or_armor():
    game = Game("Ab", dice=[1], b=unit(ap=0)).play("activate 1a; attack 2b")
    blow = only(game, events.AttackRolled)
    assert (blow.kind, blow.damage, blow.armor) == ("miss", None, None)


def test_a_state_gained_names_the_state_and_its_level():
    hurry = ability(
        "Hurry", "effect", effect("state", state=("haste",), level=2, to="self"), cost=1
    )
    game = Game("A..b", A=holding(hurry)).play("activate 1a; use hurry")
    assert only(game, events.AbilityUsed) == events.AbilityUsed(0, None, "Hurry", 1)
    assert only(game, events.StateGained) == events.StateGained(0, "haste", 2)


def test_an_event_without_its_wording_its_kind_or_a_new_tag_fails_to_load():
    worded = {"words": lambda self: ""}
    for tag, kind, body, said in (
        ("sneezed", "note", {}, "Sneezed has no wording"),
        ("sneezed", "", worded, "Sneezed has no kind"),
        ("moved", "note", worded, "already belongs to Moved"),
    ):
        with pytest.raises(TypeError, match=said):
            event(tag, kind)(type("Sneezed", (Event,), body))
