"""Special actions, advantage cards, the full rules and the referee's hand, by keys."""

import pytest

from engine.cards.abilities import EffectOption, Spend
from engine.cards.characters import Advantage
from saves.library import built_in
from tests.helpers import Game, ability, effect, unit
from tests.tui.game.driving import Seat, played, runner_for

MEND = ability("Mend", "effect", effect("heal", amount=3), cost=1, target="friend")
TONIC = Advantage(
    id="quince-tonic", name="Quince Tonic", kind="equipment", cost=5, discard=True,
    abilities=(ability("Quince Tonic", "effect", effect("heal", amount=4)),),
)  # fmt: skip
PLATE = Advantage(
    id="slate-plate", name="Slate Plate", kind="equipment", cost=5,
    abilities=(ability("Slate Plate", "passive", effect("modify", stat="armor", amount=3)),),
)  # fmt: skip
BARB = Advantage(
    id="barb", name="Barb", kind="equipment", cost=5,
    abilities=(ability("Barb", "passive", effect("heal", amount=1, on="hit")),),
)  # fmt: skip
OMEN = ability("Omen", "effect", cost=1, text="Something happens.")


def seat_at(drawing, *abilities, seats=(1, 2), **keys):
    keys.setdefault("A", unit(abilities=abilities))
    return Seat(runner_for(Game(drawing, **keys).state), seats)


@played
async def test_an_ability_is_aimed_with_tab_and_previewed():
    async with seat_at("A.B....c", MEND, B=unit(life=4, ap=0)) as seat:
        await seat.press("1")
        assert "Mend on B (1 AP): B regains 3 life" in seat.text, "the hurt come first"
        await seat.press("tab")
        assert "! It would change nothing." in seat.text
        await seat.press("tab", "enter")
        assert seat.state.units[1].life == 7


@played
async def test_a_square_is_aimed_at_with_the_cursor():
    blink = ability("Blink", "movement", effect("teleport", amount=6), cost=1)
    async with seat_at("A.#....b", blink) as seat:
        await seat.press("1", "end", "enter")
        assert seat.log[-1] == "use blink e1"


@played
async def test_plus_changes_the_amount_and_the_square_charged_to():
    more = effect("modify", stat="damage", amount=2, per="spent")
    heave = ability("Heave", "attack", more, cost=2, spend=Spend(what="ap", most=2))
    async with seat_at("Ab", heave) as seat:
        await seat.press("1", "plus", "plus")
        assert "spending 2 more AP (4 AP)" in seat.text
        await seat.press("-", "enter")
        assert seat.log[-1] == "use heave 2b with 1"
    async with seat_at(".....\nA...b") as seat:
        await seat.press("c", "plus", "enter")
        assert seat.log[-1] == "charge 2b d1"


@played
async def test_a_choice_a_placing_and_an_upkeep_are_each_asked():
    ways = (
        EffectOption(name="Rest", effects=(effect("heal", amount=1),)),
        EffectOption(name="Leap", effects=(effect("move", amount=3),)),
    )
    whim = ability("Whim", "effect", effect("choose", options=ways), cost=1)
    fade = ability("Fade", "effect", effect("hide"), cost=1, upkeep=1)
    async with seat_at("A......b", whim, fade) as seat:
        await seat.press("1", "1")
        assert "Whim: choose one" in seat.text
        await seat.press("2", "right", "right", "enter", "2", "enter", "e", "enter", "e")
        assert seat.log[2:4] == ["choose leap", "place c1"]
        assert "Keep up Fade" in seat.text
        await seat.press("2")
        assert not seat.state.units[0].hidden


@played
async def test_an_offer_is_taken_by_its_number():
    grit = ability("Grit", "reaction", effect("heal", amount=1), cost=1, trigger="damaged")
    async with seat_at("Ab", grit, first=2, dice=[6]) as seat:
        await seat.press("a", "enter", "p")
        assert "A may use Grit" in seat.text
        await seat.press("1")
        assert seat.log[-1] == "use grit"


@played
async def test_gnosis_is_a_toggle_and_a_friend_may_intercept():
    async with seat_at("A.....b\n...c...", rules="full", gnosis=2, A=unit(range=16)) as seat:
        await seat.press("a", "tab")
        assert "hits 70%" in seat.text
        await seat.press("g")
        assert "hits 91%" in seat.text
        assert "c may intercept" in seat.text.lower()
        await seat.press("enter")
        assert seat.log[-1] == "attack 2b with gnosis"
        assert "2 Intercept: 2C d1 + Dodge" in seat.text
        await seat.press("g", "2")
        assert seat.log[2:4] == ["intercept 2c d1", "dodge with gnosis"]


@played
async def test_the_hand_marks_plays_and_disarms_cards():
    async with seat_at("A...b", seats=(1,), A=unit(life=3, cards=[TONIC, BARB])) as seat:
        await seat.press("enter", "h")
        assert "PLAYABLE" in next(line for line in seat.lines if "Quince Tonic  " in line)
        await seat.press("down", "enter")
        assert "disarmed" in seat.text
        await seat.press("up", "enter", "enter")
        assert seat.log[1:] == ["disarm barb", "play quince-tonic"]


@played
async def test_a_standing_order_answers_for_the_player():
    async with seat_at("Ab", dice=[5]) as seat:
        await seat.press("o", "y", "left", "escape", "enter", "e", "a", "enter")
        assert [(e.command, e.by) for e in seat.runner.match.log if e.command == "pass"] == [
            ("pass", "order")
        ]


@played
async def test_hot_seat_shows_secrets_only_after_the_notice_and_only_to_their_owner():
    async with seat_at("Ab", A=unit(cards=[TONIC]), b=unit(cards=[PLATE])) as seat:
        seen = ""
        for keys in (["enter"], ["i"], ["i", "v"], ["v", "m"], ["m", "h"]):
            await seat.press(*keys)
            seen += seat.text
        assert "Everybody but P1: look away" in seat.text
        assert "Quince" not in seen
        await seat.press("y")
        assert "Quince Tonic" in seat.text
        await seat.press("escape", "a", "enter")
        public = next(line for line in seat.lines if "Take the blow" in line)
        assert "P2 must answer" in seat.lines[0]
        await seat.press("left", "i")
        assert "Quince" not in seat.text
        assert "Slate" not in seen + seat.text
        await seat.press("i", "h", "y", "escape")
        private = next(line for line in seat.lines if "Take the blow" in line)
        assert (public.split()[-4], private.split()[-4]) == ("4.2", "2.1")


@played
async def test_an_opponents_face_down_card_changes_nothing_on_my_screen():
    pictures = []
    for card in (PLATE, TONIC):
        async with seat_at("Ab", seats=(1,), b=unit(cards=[card])) as seat:
            await seat.press("a")
            pictures.append(seat.screen.canvas.picture.rows)
            await seat.press("i")
            pictures[-1] = [*pictures[-1], seat.text]
    assert pictures[0] == pictures[1]


@played
async def test_a_referee_builds_steps_with_the_cursor_and_the_opponent_approves():
    async with seat_at("A..b..", OMEN, referee="approve") as seat:
        await seat.press("1", "enter", "tab", "enter", "enter", "left", "enter")
        await seat.press("enter", "down", "down", "enter", "right", "down", "right", "enter")
        await seat.press("enter", "end", "up", "up", "up", "enter", "right", "enter", "e")
        steps = ["life 2b -2", "stat 2b damage +2 with turn", "place 2b e1", "done"]
        assert seat.log[2:] == steps
        assert "b: -2 life; b: +2 damage for the turn; place b at e1" in seat.text
        await seat.press("2")
        assert seat.state.units[1].life == 12


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("killers-eye", "Critical Mastery: An attack die of 9 or 10 cannot miss"),
        ("light-fingers", "Light Fingers: Pass Along"),
        ("blood-oath", "This unit loses that life instead"),
        ("parade-drill", "For each unit that belongs to Empire:"),
        ("feigned-march", "For the army: Up to 2 units"),
    ],
)
@played
async def test_the_hand_says_whom_a_card_is_for_and_explains_its_keywords(name, wanted):
    card = built_in().cards.advantages[name]
    held = {"army_cards": {1: [card]}} if card.on_army else {"A": unit(cards=[card])}
    async with seat_at("A...b", seats=(1,), **held) as seat:
        await seat.press("enter", "h")
        assert wanted in " ".join(seat.text.replace("│", " ").split())
        assert "Hidden:" not in seat.text
