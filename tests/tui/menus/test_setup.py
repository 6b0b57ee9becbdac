from random import Random

import pytest
from msgspec.structs import replace

from engine.cards.abilities import Ability
from engine.cards.armies import Army, Recruit
from engine.cards.characters import Cards
from engine.errors import Refused
from saves.games import read_save
from saves.library import built_in
from saves.listing import list_saves
from tests.helpers import character
from tests.tui.menus.sitting import HOSTILE, in_a_loop, sitting
from tui.control.new_game import NewGamePlan, PlannedSeat
from tui.screens.setup.preview import map_lines
from tui.theme import Look

LIBRARY = built_in()
SEAT_1, SEAT_2 = "home" + " down" * 9, "home" + " down" * 12


def plan(*places, **keys):
    return NewGamePlan(LIBRARY.maps["crossing"], list(places), **keys)


def started(home):
    return read_save(next(list_saves(home / "saves")).path).start


def no_card_shows(player):
    return not any(f"+ {card.name}" in player.text for card in LIBRARY.cards.advantages.values())


@in_a_loop
async def test_every_choice_reaches_the_game(home):
    async with sitting() as player:
        await player.press("n down right down down right down right down enter 7 enter down right")
        await player.press("down right down right right down enter")
        await player.type(HOSTILE[1])
        await player.press("enter down down down right down down right down down right")
        battlefield = player.app.screen.plan.battlefield
        await player.press("s")
        assert player.page == "GameScreen"
    state = started(home)
    setup = state.setup
    assert battlefield.id != "crossing" and setup.board == battlefield.map
    assert (setup.points, setup.rules, setup.turns, setup.referee) == (200, "full", 7, "on")
    assert [p.bot for p in setup.players] == [None, "hard", "normal", "normal"]
    assert [p.team for p in setup.players] == [1, 1, None, None]
    assert setup.players[0].name == HOSTILE[1][:20]
    assert state.turn == 1


@in_a_loop
async def test_an_illegal_army_is_refused_with_its_faults(home):
    async with sitting() as player:
        await player.press(f"n {SEAT_1} down down enter end enter")
        assert "over the limit of 150" in player.text
        await player.press("enter home enter home down down down left s")
        assert "cannot start yet" in player.text and "over the limit of 100" in player.text
    assert not (home / "saves").exists()


@in_a_loop
async def test_the_computers_cards_are_never_shown():
    async with sitting() as player:
        await player.press(f"n {SEAT_2} down down enter")
        while not player.app.screen.armies.value.army.all_cards:
            await player.press("down")
        assert "face-down card" in player.text and no_card_shows(player)
        await player.press("enter")
        assert "face-down card" in player.text and no_card_shows(player)


@in_a_loop
async def test_hot_seat_builds_behind_a_hand_over():
    async with sitting() as player:
        await player.press(f"n {SEAT_2} down right right down enter")
        assert "Pass the keyboard to Player 2" in player.text
        await player.press("enter n enter c enter enter")
        assert not no_card_shows(player)
        await player.press("p")
        assert player.page == "NewGameScreen"
        assert "1 face-down card" in player.text and no_card_shows(player)


@in_a_loop
async def test_a_built_army_outlasts_a_stray_key():
    async with sitting() as player:
        await player.press(f"n {SEAT_1} down down enter n a p")
        built = player.app.screen.plan.places[0].army
        await player.press("right left escape")
        assert "Leave the set-up?" in player.text
        await player.press("n")
        assert player.app.screen.plan.places[0].army == built is not None


def test_a_refusal_names_no_advantage_card():
    gear = next(card for card in LIBRARY.cards.advantages.values() if not card.on_army)
    army = replace(LIBRARY.armies["dark-150"], cards=(gear,))
    refusals = " ".join(
        plan(PlannedSeat(), PlannedSeat(bot="easy", army=army), points=300).refusals()
    )
    assert "an advantage card breaks a rule" in refusals and gear.name not in refusals


def test_the_referee_is_on_only_when_an_army_needs_it():
    wolf = character("Wolf")
    caller = character("Caller", abilities=(Ability(name="Howl", text="Bring in the Wolf."),))
    army = Army(name="Pack", points=150, build="faction", units=(Recruit(caller),))
    cards = Cards({"wolf": wolf, "bear": character("Bear")})

    def setup(mine, **keys):
        theirs = PlannedSeat(bot="easy", army=LIBRARY.armies["dark-150"])
        return plan(PlannedSeat(army=mine), theirs, **keys).start(cards, "seed", Random(1)).setup

    assert setup(LIBRARY.armies["light-150"]).referee == "off"
    assert (setup(army).referee, setup(army).reserves) == ("on", (wolf,))
    assert setup(army, referee=False).referee == "off"


@pytest.mark.parametrize(
    ("planned", "reason"),
    [
        (plan(*(PlannedSeat(team=1) for _ in range(3))), "same team"),
        (plan(PlannedSeat(), PlannedSeat(), points=5), "do not buy any character"),
    ],
)
def test_a_game_that_cannot_be_played_says_why(planned, reason):
    with pytest.raises(Refused, match=reason):
        planned.start(LIBRARY.cards, "seed", Random(1))


@pytest.mark.parametrize("battlefield", LIBRARY.maps.values(), ids=LIBRARY.maps)
def test_a_preview_fits_and_shows_every_seat(battlefield):
    lines = map_lines(Look(), battlefield, battlefield.most_seats, 36, 12)
    assert len(lines) <= 12 and max(line.cell_len for line in lines) <= 36
    seats = {mark for line in lines for mark in line.plain if mark.isdigit()}
    assert len(seats) == battlefield.most_seats
