"""At 80x24 a player can always see what has just happened, and what to press next."""

from engine.cards.abilities import EffectOption
from saves.library import built_in
from tests.helpers import Game, ability, character, effect, plus, unit
from tests.tui.game.driving import Seat, played, runner_for
from tests.tui.game.test_playing import submit
from tui.control.game.selection import Selection
from tui.render.game.recent_log import recent_lines
from tui.theme import Look

STING = ability(
    "Sting", "attack", effect("state", state=("poison",), on="hit", to="target"), cost=2
)


_BOONS = ("Haste", "Shield")


def duel(drawing="Ab", mine=(), theirs=(), **keys):
    red = unit(character("Hale Brannock", life=30), **{"ap": 5, **dict(mine)})
    blue = unit(character("Grimsel the Ogre", abilities=(STING,)), **{"ap": 5, **dict(theirs)})
    return runner_for(Game(drawing, A=red, b=blue, **keys).state)


def panel(seat):
    return "\n".join(seat.lines[-7:])


@played
async def test_the_game_opens_with_its_aim_and_the_key_to_press():
    async with Seat(duel("A.....b")) as seat:
        assert "Enter Activate Hale Brannock." in panel(seat)
        assert "You play the 1s. Remove the enemy" in panel(seat)


@played
async def test_a_blow_names_its_target_and_stays_with_what_came_of_it():
    runner = duel(mine={"ap": 0}, first=2, dice=[7])
    async with Seat(runner) as seat:
        submit(runner, "activate 2g; use sting 1h; end")
        await seat.settle()
        for _ in ("before my activation", "and in it"):
            assert "Grimsel the Ogre hits Hale Brannock for 6" in panel(seat)
            assert "poison 1" in panel(seat)
            await seat.press("enter")


@played
async def test_a_blow_with_lines_to_spare_shows_all_its_arithmetic():
    async with Seat(duel("Ab.c", mine={"ap": 3}, theirs={"ap": 0, "life": 3}, dice=[7])) as seat:
        await seat.press("a", "enter")
        assert "Hale Brannock removes Grimsel the Ogre for 6 damage" in panel(seat)
        assert "5 + die 7 = 12 against 9. Hit: 4 + 3 - 1 armor = 6 damage" in panel(seat)


@played
async def test_the_reaction_window_leaves_the_roll_before_it_in_sight():
    async with Seat(duel(dice=[1, 9]), (1, 2)) as seat:
        await seat.press("a", "enter", "c")
        assert "Grimsel the Ogre counters Hale Brannock" in seat.text
        assert "Hale Brannock misses Grimsel the Ogre: 5 + die 1 = 6 against" in seat.text
        await seat.press("enter")
        assert "Answer with its key: p, d." in seat.text


@played
async def test_a_long_preview_is_shortened_and_never_cut():
    async with Seat(duel("A.....b", mine={"ap": 3}, theirs={"life": 8})) as seat:
        await seat.press("enter", "tab")
        assert "Enter Charge Grimsel the Ogre (3 AP): hits 99%, about" in panel(seat)
        assert "If it dodges: hits 52%" in panel(seat)
        assert "cannot dodge; Grimsel the Ogre has the AP to counter." in panel(seat)
        assert "…" not in panel(seat)


@played
async def test_a_hint_leaves_the_preview_and_the_roll_and_points_at_its_answer():
    async with Seat(duel(dice=[9, 2]), (1, 2)) as seat:
        await seat.press("a", "enter", "n")
        await seat.until(lambda: "Hint:" in seat.text)
        assert sum(line.startswith("│▸") for line in seat.lines) == 1
        await seat.press("d", "n")
        await seat.until(lambda: "Hint:" in seat.text)
        assert "for 6 damage" in panel(seat)
        assert "\nEnter " in panel(seat)


@played
async def test_what_to_press_is_said_wherever_enter_does_nothing():
    async with Seat(duel("A.....b")) as seat:
        await seat.press("enter")
        assert "o  free move    :  walk, 1 AP" in panel(seat)
        await seat.press("right")
        assert "o  free move    :  walk, 1 AP" in seat.lines[-2] and "Walk to b1" in panel(seat)
        assert seat.lines[-1].rstrip().endswith("e End  u Undo  n Hint")
        await seat.type("walk f1")
        assert "Enter Attack Grimsel the Ogre" in panel(seat)
        await seat.press("left")
        assert "Enter End. [,] Attack 2G (2 AP): hits" in panel(seat)
        await seat.press("left")
        assert "[e] ends the activation." in panel(seat)
    async with Seat(duel()) as seat:
        await seat.press("enter")
        assert "Engaged with Grimsel the Ogre. Tab aims at an enemy" in panel(seat)


@played
async def test_with_the_threat_shown_a_move_says_who_could_reach_it():
    async with Seat(duel("A" + "." * 16 + "b")) as seat:
        await seat.press("enter", "t", "right")
        assert "Out of every enemy's reach." in panel(seat)
        await seat.press("end")
        assert "This turn in reach of Grimsel the Ogre: about " in panel(seat)


@played
async def test_a_marker_at_the_edge_never_reads_as_a_label():
    async with Seat(duel("\n".join(["A..", *["..."] * 28, "b.."]))) as seat:
        assert "v2" in seat.text
        assert "2v" not in seat.text


@played
async def test_allies_share_a_team_name_in_the_score():
    state = Game("A.b.c", teams=(1, 2, 2), c=unit(seat=3)).state
    async with Seat(runner_for(state), size=(120, 40)) as seat:
        assert "Team 2 80" in seat.lines[0]


def with_ability(made, drawing="A.....b"):
    return runner_for(Game(drawing, A=unit(abilities=(made,))).state)


@played
async def test_a_move_that_is_not_yet_aimed_asks_for_a_square():
    leap = ability("Leap", "movement", effect("teleport", amount=4), target="square", cost=1)
    async with Seat(with_ability(leap)) as seat:
        await seat.press("1")
        assert "Leap: point at a marked square, then press Enter." in panel(seat)
        assert "Cannot" not in panel(seat)


@played
async def test_an_enemy_out_of_basic_reach_gets_the_ability_that_reaches_it():
    dart = ability("Dart", "distance-attack", plus("attack", 1), cost=2, range=16)
    async with Seat(with_ability(dart, "A" + "." * 15 + "b")) as seat:
        await seat.press("enter", "tab")
        assert "Enter Dart on b (2 AP)" in panel(seat)


@played
async def test_a_choice_is_not_previewed_as_made_and_each_answer_says_what_it_does():
    ways = tuple(
        EffectOption(name=name, effects=(effect("state", state=(name.lower(),)),))
        for name in _BOONS
    )
    async with Seat(
        with_ability(ability("Boon", "effect", effect("choose", options=ways)))
    ) as seat:
        await seat.press("1")
        assert "Enter Boon (0 AP)." in panel(seat)
        await seat.press("enter")
        assert any("2 Shield" in line and "shield" in line for line in seat.lines)


@played
async def test_a_trail_leaves_the_mark_of_a_hidden_unit():
    runner = runner_for(Game("A.....b", first=2, b=unit(hidden=True)).state)
    async with Seat(runner) as seat:
        submit(runner, "activate 2b; walk b1; end")
        await seat.settle()
        assert "2b?" in seat.text


@played
async def test_pointing_at_an_enemy_shows_its_threat_alone():
    game = Game("b" + "." * 10 + "A" + "." * 10 + "c", b=unit(ap=2), c=unit(ap=2))
    async with Seat(runner_for(game.state), depth="none") as seat:

        def marked():
            row = next(line for line in seat.lines if "2B" in line and "2C" in line)
            return row.count("▒")

        await seat.press("t")
        assert marked() == 6
        await seat.press("home", "home", "home")
        assert marked() == 3


@played
async def test_a_blow_comes_before_the_resistance_roll_that_it_called_for():
    venom = effect("state", state=("poison",), on="hit", to="target", resist=15)
    fang = ability("Fang", "attack", venom, cost=2)
    game = Game("Ab", A=unit(abilities=(fang,), ap=4), b=unit(max_life=30, ap=4), dice=[9, 1, 1])
    async with Seat(runner_for(game.state), (1, 2)) as seat:
        await seat.press("1", "enter", "d")
        assert "A hits b for 7 damage" in seat.lines[-2]
        assert seat.lines[-2].rstrip().endswith("; poison 1"), "there is room for one line"


@played
async def test_a_large_screen_lists_every_unit_of_two_usual_armies():
    rows = ["ABCDEFGH" + "." * 28, *["." * 36] * 22, "ijklmnop" + "." * 28]
    async with Seat(runner_for(Game("\n".join(rows)).state), size=(120, 40)) as seat:
        assert "2P 12 4●" in seat.text
        assert "More in" not in seat.text


@played
async def test_a_very_long_log_opens_with_its_end_alone(monkeypatch):
    monkeypatch.setattr("tui.screens.game.pages.MOST_EVENTS", 1)
    async with Seat(duel()) as seat:
        await seat.press("enter", "l")
        assert "Earlier lines are in the replay" in seat.text
        assert "First to act" not in seat.text


def test_of_the_blows_of_a_blast_the_one_that_removed_a_unit_is_told_first():
    bomb = ability("Bomb", "distance-attack", effect("blast", within=1), cost=3, range=12)
    units = {"A": unit(life=1, ap=0), "B": unit(ap=0), "c": unit(abilities=(bomb,))}
    game = Game("A....c\nB.....", first=2, dice=[6], **units).play("activate c; use bomb A")
    selection = Selection(game.state, (1,))
    (line,) = recent_lines(Look(), selection, game.events, 79, 1)
    assert "c removes A" in line.plain and game["B"].life < 12


@played
async def test_a_card_with_one_use_says_so_in_its_preview():
    tonic = built_in().cards.advantages["red-tonic"]
    async with Seat(duel("A.....b", mine={"life": 3, "cards": [tonic]})) as seat:
        await seat.press("enter", "1")
        assert "One use." in panel(seat) and "Once a turn" not in panel(seat)
