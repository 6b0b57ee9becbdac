"""What reaches the terminal: whole, harmless, and in few bytes."""

from random import Random

import pytest
from rich.cells import cell_len

from engine.analysis.options import legal_commands
from engine.cards.abilities import Ability
from engine.model.commands import Command
from engine.play.match import Match
from saves.library import built_in
from tests.games import random_command, random_start
from tests.helpers import Game, ability, character, plus, unit
from tests.tui.game.driving import Seat, played, runner_for
from tui.keys import DEFAULT_KEYS
from tui.render.cards import advantage_card, character_card, small_card
from tui.render.picture import Picture
from tui.render.previews import preview_lines
from tui.screens.game.dialogs import ListWindow
from tui.theme import PALETTES, Look

HOSTILE = ("[/", "[@click=app.quit]x", "\x1b[2J\x07", "騎士" * 20, "Zoë\u0301 🐉")
LOOKS = [Look(theme, depth == "16", depth) for theme in PALETTES for depth in ("256", "16", "none")]


@pytest.mark.parametrize("name", HOSTILE)
@played
async def test_a_hostile_name_stays_text(name):
    card = character(f"a{name}", abilities=(Ability(name=f"b{name}", kind="attack", cost=2),))
    runner = runner_for(Game("Ab", A=unit(card)).state, names=(name, name))
    async with Seat(runner, (1, 2)) as seat:
        for keys in ("i", "iv", "v1", "1", "l", "lh"):
            await seat.press(*keys)
            assert all(line.isprintable() and cell_len(line) == 80 for line in seat.lines)
            assert name in seat.text or not name.startswith("[")


@played
async def test_ascii_makes_everything_so():
    runner = runner_for(random_start(3, seats=2, deployed=True), names=("Zoë", "騎士"))
    async with Seat(runner, (1, 2), (120, 40), ascii=True) as seat:
        for keys in (["enter"], ["i"], ["i", "v"], ["v", "m"]):
            await seat.press(*keys)
            assert seat.text.isascii()


def test_half_of_a_wide_character_is_never_left():
    picture = Picture(4, 1, "")
    picture.put(0, 0, [("騎", ""), ("", "")] * 2)
    picture.put(1, 0, [("a", ""), ("b", "")])
    assert picture.text() == " ab "


def test_every_card_is_as_wide_as_asked():
    cards = built_in().cards
    for place, card in enumerate(cards.characters.values()):
        look, game = LOOKS[place % len(LOOKS)], Game("Ab", A=unit(card, states={"blind": 1}))
        small = small_card(look, game.state, game["A"], 29)
        assert len(small) == 17
        assert {line.cell_len for line in small + character_card(look, card, 29)} == {29}
    for card in cards.advantages.values():
        assert {line.cell_len for line in advantage_card(Look(), card, 40)} == {40}


def test_a_changed_stat_shows_its_base_and_its_cause_and_what_does_not_fit_is_counted():
    many = tuple(Ability(name=f"Cut {n}", kind="attack", cost=2) for n in range(12))
    game = Game("A.b", A=unit(states={"blind": 2}, abilities=many))
    text = "\n".join(line.plain for line in small_card(Look(), game.state, game["A"], 29))
    assert "Atk 1 Dmg 4" in text
    assert "Attack 5 - 4 blind" in text
    assert "+3 more" in text
    game = Game("A.b", A=unit(states={"blind": 2}))
    assert "Attack 1(5)" in small_card(Look(), game.state, game["A"], 29)[1].plain


def test_any_command_has_a_preview():
    rng, match = Random(1), Match(random_start(5, seats=2, rules="full", turns=2))
    while question := match.state.pending:
        seen = match.view(question.seat)
        command = random_command(seen, rng)
        for each in (command, rng.choice(legal_commands(seen)), Command("dodge")):
            assert preview_lines(seen, each)[0].endswith(".")
        match.submit(question.seat, match.number, command)


async def mash(seed, presses):
    rng = Random(seed)
    state = random_start(seed, referee=rng.choice(("off", "on")))
    seats = tuple(state.setup.seats)
    size = rng.choice(((80, 24), (120, 40), (100, 30), (200, 60), (80, 50), (150, 24)))
    keys = [
        key
        for name, key in DEFAULT_KEYS.items()
        if name not in ("leave", "help", "save-as", "hint", "concede")
    ]
    keys += ["enter", "tab", "escape", "1", "2", "a", "c"] * 4
    async with Seat(runner_for(state), seats, size) as seat:
        while presses and not seat.state.over:
            presses -= 1
            if (luck := rng.random()) < 0.15:
                asked = seat.state.pending.seat
                seat.runner.submit(
                    asked, seat.runner.number, random_command(seat.runner.view(asked), rng)
                )
                await seat.settle()
            elif isinstance(seat.screen.dialog, ListWindow) and "Menu ━" in seat.text:
                await seat.press("escape")  # the menu could leave the game
            elif luck < 0.25:
                await seat.click_at(rng.randrange(size[0]), rng.randrange(1, size[1]))
            else:
                await seat.press(rng.choice(keys))
            assert {len(row) for row in seat.screen.canvas.picture.rows} == {size[0]}
        return len(seat.log)


@pytest.mark.parametrize("seed", range(3))
@played
async def test_mashing_keys_and_clicks_breaks_nothing(seed):
    assert await mash(seed, 200) > 10


def test_one_cause_of_a_longer_walk_and_run_is_told_once():
    boots = ability("Boots", "passive", plus("walk", 2), plus("run", 2))
    game = Game("A.b", A=unit(abilities=(boots,)))
    lines = [line.plain for line in small_card(Look(), game.state, game["A"], 29)]
    assert any("Move 8/12 + 2 Boots" in line for line in lines)
