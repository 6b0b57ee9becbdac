"""What sets `hard` apart: answers from the forecast, the chase, standing orders and deployment."""

import pytest
from msgspec.structs import replace

from engine.ai.players import decide, hint
from engine.analysis.forecast import forecast
from engine.board.lines import obstacle
from engine.board.squares import Square, Zone
from engine.board.terrain import Board
from engine.cards.armies import Army, Recruit
from engine.game import apply
from engine.model.commands import PASS
from engine.model.records import Player
from engine.model.view import view
from engine.play import notation
from engine.play.match import Match
from engine.play.start import new_game
from saves.library import built_in
from tests.helpers import Game, ability, advantage, character, effect, holding, unit
from tui.control.runner import Runner


def choice(game):
    seen = view(game.state, game.pending[0])
    return notation.write(game.state, decide("hard", seen, "test")).lower()


def as_computer(game):
    first, *others = game.state.setup.players
    game.state.setup = replace(game.state.setup, players=(replace(first, bot="hard"), *others))
    return game


def orders(game):
    given = []
    while not (line := choice(game)).startswith("activate"):
        assert line not in given
        given.append(line)
        game.play(line)
    return given


@pytest.mark.parametrize("life", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("later_attackers", ["C..", "C.D"])
def test_it_keeps_no_ap_for_a_blow_that_it_would_not_live_to_see(life, later_attackers):
    game = Game(f"A....b...... ............ {later_attackers}........e", b=unit(life=life, ap=1))
    game.play("activate 1a; charge 2b")
    assert forecast(view(game.state, 2), PASS).removed[game["b"].id] > 0.6
    assert choice(game) == "dodge"


def test_it_sees_what_a_trigger_adds_to_a_blow():
    """The blow itself is a scratch; only the forecast shows that any wound is fatal."""
    venom = ability("Venom", "passive", effect("lose-life", amount=12, on="damage", to="target"))
    game = Game("Ab", A=holding(venom, damage=0, ap=2), b=unit(ap=1, armor=4))
    assert choice(game.play("activate 1a; attack 2b")) == "dodge"


def test_it_does_not_dodge_when_poison_would_finish_it():
    game = Game("Ab", A=unit(attack=1, ap=2), b=unit(life=1, ap=1, states={"poison": 2}))
    assert choice(game.play("activate 1a; attack 2b")) == "pass"


def test_it_steps_out_of_a_blows_reach():
    hop = ability("Hop", "reaction", effect("move", amount=3), trigger="attacked")
    game = Game("Ab.... ......", A=unit(ap=2), b=holding(hop, ap=0, life=3))
    assert choice(game.play("activate 1a; attack 2b")) == "use hop"


@pytest.mark.parametrize("reach", [None, 20])
def test_when_behind_it_goes_after_a_hidden_enemy_at_full_speed(reach):
    game = Game("A" + "." * 18 + "b", A=unit(range=reach), b=unit(level=60, hidden=True))
    game.play("activate 1a")
    while game.pending == (1, "action"):
        game.play(choice(game))
    assert game["A"].at.column >= 8


def curse(name):
    state = effect("state", state=(name,), resist=15)
    return ability("Curse", "effect", state, cost=2, target="enemy")


@pytest.mark.parametrize(
    ("figures", "wanted"),
    [
        ({}, []),
        ({"b": holding(curse("blind"))}, []),
        ({"b": holding(curse("paralyzed"))}, ["gnosis resistance on"]),
        ({"A": unit(states={"doom": 2})}, ["gnosis doom on"]),
        ({"b": unit(life=3)}, ["gnosis initiative on"]),
    ],
)
def test_it_orders_gnosis_for_a_roll_only_with_a_reason(figures, wanted):
    assert orders(as_computer(Game("Ab", rules="full", gnosis=2, **figures))) == wanted


def test_it_leaves_a_persons_orders_alone_and_hints_none():
    game = Game("Ab", rules="full", gnosis=2, A=unit(states={"doom": 2}))
    assert orders(game) == []
    assert hint(view(as_computer(game).state, 1), "test")[0].verb == "activate"


def test_a_match_goes_on_after_the_computers_order():
    game = as_computer(Game("Ab", rules="full", gnosis=1, A=unit(states={"doom": 2})))
    runner = Runner(Match(game.state))
    while runner.play_computer():
        pass
    assert [e.command for e in runner.match.log[:2]] == ["gnosis doom on", "activate 1a"]


@pytest.mark.parametrize(("life", "wanted"), [(2, ["disarm oil"]), (12, [])])
def test_it_holds_back_a_face_down_card_that_would_be_wasted(life, wanted):
    poison = effect("state", state=("poison",), level=2, on="damage", to="target")
    oil = advantage("Oil", ability("Oil", "passive", poison, per_game=1))
    assert orders(as_computer(Game("Ab", A=unit(cards=[oil]), b=unit(life=life)))) == wanted


@pytest.mark.parametrize("row", [0, 8])
def test_it_deploys_where_a_wall_stops_the_enemys_shots(row):
    rows = ["." * 20] * 9
    for y in (row, abs(row - 1), abs(row - 2)):
        rows[y] = "..#" + "." * 17
    zones = ((Zone(Square(0, 0), Square(1, 8)), Zone(Square(19, 4), Square(19, 4))),)
    field = replace(built_in().maps["crossing"], map=Board("\n".join(rows)), zones=zones)
    cards = character("Target"), character("Archer", range=24)
    sides = [
        (Player(c.name), Army(name=c.name, points=50, build="faction", units=(Recruit(c),)))
        for c in cards
    ]
    games = (new_game(field, sides, str(seed)) for seed in range(20))
    state = next(game for game in games if game.pending.seat == 2)
    state, _ = apply(state, notation.read(state, "deploy 2a t5"))
    at = decide("hard", view(state, 1), "test").square
    assert obstacle(state.board, (), at, state.units[1].square)
