"""Giving orders and answering attacks with few keys."""

from engine.cards.characters import Advantage
from engine.model.commands import END
from tests.helpers import Game, ability, effect, holding, plus, unit
from tests.tui.game.driving import Seat, played, runner_for
from tests.tui.game.test_playing import submit
from tui.control.game.ability_keys import ability_keys

WARD = ability("Ward", "reaction", plus("defense", 2), cost=1)
COVER = ability("Cover", "reaction", plus("armor", 4), cost=1, target="friend")
BASH = ability("Bash", "attack", plus("attack", 1), cost=3)
SPIT = ability(
    "Spit", "attack", effect("state", state=("poison",), on="hit", to="target", resist=15), cost=2
)


def seat_at(drawing, seats=(1,), **keys):
    return Seat(runner_for(Game(drawing, **keys).state), seats)


@played
async def test_enter_on_an_enemy_moves_and_attacks():
    async with seat_at("A.......~..b") as seat:
        await seat.press("enter", "tab")
        assert "Enter Run to k1 and attack 2B (2+2 AP): hits 70%" in seat.text
        await seat.press("enter")
        assert seat.log == ["activate 1a", "run k1", "attack 2b"]


@played
async def test_the_other_ways_are_a_key_away():
    async with seat_at("A.....b", A=holding(BASH)) as seat:
        await seat.press("enter", "tab")
        assert "Enter Charge b" in seat.text
        assert "[+] way 1/3" in seat.text
        await seat.press("a")
        assert "Enter Walk to f1 and attack" in seat.text
        await seat.press("1")
        assert "Enter Walk to f1 and Bash" in seat.text
        await seat.press("1")
        assert seat.log[1:] == ["walk f1", "use bash 2b"]


@played
async def test_an_enemy_out_of_reach_is_approached():
    async with seat_at("A" + "." * 22 + "b") as seat:
        await seat.press("enter", "tab")
        assert "Enter Run to m1, toward 2B: 2 AP." in seat.text
        assert "Cannot hit it" in seat.text


@played
async def test_a_square_shows_whom_the_unit_could_hit_from_there():
    async with seat_at("A....b..\n........") as seat:
        await seat.press("enter", "right")
        assert "From there" not in seat.text
        await seat.press("right", "right", "right")
        assert "From there: attack b 70%." in seat.text
        await seat.press("enter", "enter")
        assert seat.log[1:] == ["walk e1", "attack 2b"], "the cursor went to the target"


@played
async def test_end_is_kept_while_the_units_own_roll_is_awaited():
    runner = runner_for(Game("Ab", dice=[1, 9]).state)
    async with Seat(runner) as seat:
        await seat.press("a", "enter", "e")
        submit(runner, "dodge")
        await seat.settle()
        assert seat.log == ["activate 1a", "attack 2b", "dodge", "end"]


@played
async def test_an_early_key_is_dropped_if_a_question_comes_first():
    runner = runner_for(Game("Ab", dice=[1, 9, 1], A=unit(ap=5)).state)
    async with Seat(runner) as seat:
        await seat.press("a", "enter", "e")
        submit(runner, "counter")
        await seat.settle()
        await seat.press("p")
        assert seat.selection.prompt == "action"


async def attacked(seat, how="attack 1a"):
    submit(seat.runner, f"activate 2b; {how}")
    await seat.settle()


@played
async def test_one_key_answers_an_attack_whole():
    for key, sent in (
        ("2", ["dodge", "use ward"]),
        ("d", ["dodge", "pass"]),
        ("1", ["use ward", "pass"]),
    ):
        async with seat_at("Ab", first=2, A=holding(WARD)) as seat:
            await attacked(seat)
            assert "2 Dodge + Ward" in seat.text
            await seat.press(key)
            assert seat.log[2:] == sent
            assert not seat.state.attacks


@played
async def test_the_window_shows_side_effects_the_attackers_ap_and_what_is_chosen():
    async with seat_at("Ab", first=2, A=holding(WARD), b=holding(SPIT)) as seat:
        await attacked(seat, "use spit 1a")
        assert "2B has 2 AP left" in seat.text
        assert "poison 35%" in next(line for line in seat.lines if "Take the blow" in line)
        await seat.type("dodge")
        assert "Already chosen: Dodge." in seat.text


@played
async def test_a_long_list_scrolls_and_leaves_the_board_and_the_fight_where_they_are():
    wards = [ability(f"Ward {n}", "reaction", plus("defense", 1), cost=1) for n in "XYZ"]
    for row in (0, 8, 11, 15):
        rows = ["." * 24] * 16
        rows[row] = "..Ab" + "." * 20
        async with seat_at("\n".join(rows), first=2, A=holding(*wards)) as seat:
            await attacked(seat)
            assert "1A2B" in seat.lines[2 + row]
            assert " more, Enter picks" in seat.text
            await seat.press("up")
            assert "▸" in next(
                line for line in seat.lines if "Dodge + Ward X + Ward Y + Ward Z" in line
            )
            await seat.press("enter")
            assert len(seat.log) == 6


@played
async def test_an_ability_has_its_cards_key_whoever_is_attacked():
    for target in ("1a", "1c"):
        async with seat_at("AbC", first=2, A=holding(BASH, COVER), C=holding(BASH, WARD)) as seat:
            await attacked(seat, f"attack {target}")
            assert any(line.startswith("│ 9 Cover") for line in seat.lines)
            await seat.press("tab", "tab", "tab")
    async with seat_at("AbC", A=holding(BASH, COVER)) as seat:
        assert "9 Cover" in seat.text


def test_an_army_card_has_one_key_on_every_unit():
    horn = Advantage(id="horn", name="Horn", kind="plot", cost=5, abilities=(BASH,))
    game = Game("AC.b", A=holding(WARD, SPIT), army_cards={1: [horn]})
    keys = [list(ability_keys(game.state, game[letter]).values()) for letter in "AC"]
    assert keys == [[0, 1, 8], [8]]


@played
async def test_a_game_in_which_the_other_side_begins_opens_on_the_board():
    runner = runner_for(Game("A....b", first=2).state)
    submit(runner, "activate 2b; walk e1; end")
    async with Seat(runner) as seat:
        assert "Since your last decision" not in seat.text


@played
async def test_an_order_activates_the_ready_unit_that_the_cursor_left():
    async with seat_at("A......c\nB.......") as seat:
        await seat.press("tab", "end")
        assert "Enter 1B: Walk to e2: 1 AP" in seat.text and "Enter Activate" not in seat.text
        await seat.click_square("h1")
        assert seat.log == [], "the first click only looks"
        await seat.click_square("h1")
        assert seat.log == ["activate 1b", "charge 2c"]


@played
async def test_one_key_gives_an_order_and_ends_the_activation():
    async with seat_at("A......b") as seat:
        await seat.press("right", ".")
        assert seat.log == ["activate 1a", "walk b1", "end"]
    async with seat_at("A.#....b") as seat:
        await seat.press("enter", "right", "right", ".")
        assert seat.log == ["activate 1a"], "a refused order ends nothing"


@played
async def test_an_order_stops_where_a_face_down_card_has_changed_its_odds():
    blind = effect("state", state=("blind",), on="moved", to="target")
    dust = ability("Dust", "passive", blind, whose="enemy", range=9)
    face_down = Advantage(id="dust", name="Dust", kind="equipment", cost=5, abilities=(dust,))
    for key in ("enter", "."):
        async with seat_at("A...b", b=unit(cards=(face_down,))) as seat:
            await seat.press("enter", "tab", "a", key)
            assert seat.log == ["activate 1a", "walk d1"]
            assert "A face-down card" in seat.text


@played
async def test_esc_takes_back_an_early_key():
    async with seat_at("Ab", dice=[1, 9]) as seat:
        await seat.press("a", "enter", "e", "escape")
        submit(seat.runner, "dodge")
        await seat.settle()
        assert seat.log == ["activate 1a", "attack 2b", "dodge"]


@played
async def test_a_key_on_a_spent_unit_activates_no_other():
    async with seat_at("AC.....b") as seat:
        submit(seat.runner, "activate 1a; end; activate 2b; end")
        await seat.settle()
        await seat.press("left", "w")
        assert seat.selection.subject.label == "1a" and len(seat.log) == 4


@played
async def test_an_actions_key_never_carries_out_a_hint_of_another_action():
    async with seat_at("Ab") as seat:
        await seat.press("enter", "a")
        seat.selection.show_hint(END)
        await seat.press("a")
        assert seat.log == ["activate 1a"]


@played
async def test_in_hot_seat_each_seat_recalls_only_its_own_commands():
    async with seat_at("A.....b", seats=(1, 2)) as seat:
        await seat.type("activate 1a")
        await seat.press(":", "up")
        assert seat.selection.typed_command == "activate 1a"
        await seat.press("escape", "e", ":", "up")
        assert seat.screen.session.seat == 2 and not seat.selection.typed_command


@played
async def test_a_seek_holds_the_activation_open_only_if_an_enemy_is_hidden():
    for hidden in (False, True):
        units = {"b": unit(ap=0), "c": unit(hidden=hidden)}
        async with seat_at("A...b..c", dice=[1, 1], **units) as seat:
            await seat.press("c", "enter")
            assert (seat.log[-1] == "end") != hidden


@played
async def test_the_cursor_starts_on_the_unit_with_the_best_attack_and_aims_at_its_best_target():
    game = Game("A.......\n.....c..\n.....Bd.", A=unit(ap=1), d=unit(life=2))
    async with Seat(runner_for(game.state)) as seat:
        assert seat.selection.subject.name == "B"
        await seat.press("a", "enter")
        assert seat.log == ["activate 1b", "attack 2d"]


@played
async def test_tab_goes_to_the_enemies_when_one_unit_is_left_to_activate():
    async with seat_at("A......b") as seat:
        await seat.press("tab", "enter")
        assert seat.log == ["activate 1a", "charge 2b"]


@played
async def test_the_cursor_moves_diagonally():
    async with seat_at("...b\n.A..\n....") as seat:
        for key, name in (("[", "a1"), ("'", "b2"), ("]", "c1"), (";", "b2")):
            await seat.press(key)
            assert str(seat.selection.cursor) == name


@played
async def test_one_key_makes_the_best_attack_once_it_is_on_show():
    async with seat_at("bAc", c=unit(life=2)) as seat:
        assert "[,] Attack 2C (2 AP): hits 70%" in seat.text
        await seat.press("left", ",")
        assert seat.log == [] and "[,] Attack 2C" in seat.text
        await seat.press(",")
        assert seat.log == ["activate 1a", "attack 2c"]
    async with seat_at("A" + "." * 20 + "b") as seat:
        await seat.press(",")
        assert seat.log == [] and "can attack nobody from where it is" in seat.text
