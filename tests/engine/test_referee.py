"""The referee's hand, for abilities that are not automated."""

from contextlib import suppress
from random import Random

import pytest

from engine import limits
from engine.analysis.options import commands, options
from engine.cards.abilities import Ability, Condition
from engine.cards.characters import Advantage
from engine.errors import Refused
from engine.game import apply
from engine.model.commands import Command
from engine.play.invariants import check_position
from engine.rules.stats import stat
from tests.games import GAMES
from tests.helpers import Game, ability, character, effect, holding, unit
from tests.oddities import by_hand_step

RITE = Ability(name="Rite", kind="effect", cost=2, per_game=1, text="Do as the card says.")
VEIL = Ability(name="Veil", kind="dodge", cost=2, text="Dodge, and more.")
WOLF = character("Wolf")
THIRD = {"c": unit(seat=3)}


def by_hand(drawing="Ab..c", referee="on", **keys):
    keys = {"A": holding(RITE), "reserves": (WOLF,), **keys}
    return Game(drawing, referee=referee, **keys).play("activate 1a; use rite")


def test_the_hand_is_off_unless_the_table_turns_it_on():
    game = Game("Ab", A=holding(RITE), b=holding(VEIL, innate=("damage-resistance",)))
    assert "the referee's hand is off" in game.play("activate 1a").refusal("use rite")
    assert "cannot life now" in game.refusal("life 2b -3")


def test_using_the_ability_pays_its_cost_and_shows_its_text():
    game = by_hand()
    assert (game["A"].ap, game.pending) == (2, (1, "referee")) and RITE.text in game.log
    assert game.play("done").pending == (1, "action")
    assert "once a game" in game.refusal("use rite")


def test_life_and_ap_change_within_their_bounds():
    game = by_hand().play("life 2b -5; life 2b +2; life 1a +9; ap 2b -9; ap 1a +9")
    assert (game["b"].life, game["A"].life, game["b"].ap, game["A"].ap) == (9, 12, 0, 5)


@pytest.mark.parametrize(("lasts", "later"), [("", 5), ("with game", 7)])
def test_a_stat_changes_for_a_time(lasts, later):
    game = by_hand("A.b").play(f"stat 1a attack +2 {lasts}; done")
    assert stat(game.state, game["A"], "attack") == 7
    assert stat(game.play("end; activate 2b; end").state, game["A"], "attack") == later


def test_states_are_added_and_removed():
    assert by_hand().play("state 2b poison 2; state 2b slow 1; state 2b poison 0")["b"].states == {
        "slow": 1
    }


def test_units_are_placed_hidden_revealed_removed_and_brought_back():
    game = by_hand().play("place 2b c1; hide 2b; hide 1a; reveal 1a; remove 2c")
    assert (game.at("b"), game["b"].hidden, game["A"].hidden, game.at("c")) == (
        "c1",
        True,
        False,
        None,
    )
    assert (game.play("bring 2c d1").at("c"), game["c"].life) == ("d1", 12)


def test_a_character_that_is_brought_in_joins_the_army():
    game = by_hand().play("bring wolf c1; done; end; activate 2b; end; activate 1w")
    assert (game.state.active.name, game.state.levels(1)) == ("Wolf", 80)


def test_a_die_is_rolled_for_all_to_see():
    assert "rolls by hand: die 7" in by_hand(dice=[7]).play("roll").log


def test_an_attack_takes_stated_modifiers_and_the_defender_may_react():
    game = by_hand(dice=[1, 5, 1]).play("strike 2b with attack+2 damage+1 pierce+1 dice+1; dodge")
    assert (game["b"].life, game.pending) == (5, (1, "referee"))


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("life 2b 0", "needs a change"),
        ("life 2b -1000", "the limit"),
        ("stat 2b atack +1", 'did you mean "attack"'),
        ("stat 2b life +1 with turn", "not a duration"),
        ("state 2b sleepy 1", "not a state"),
        ("state 2b slow -1", "0, which removes it"),
        ("place 2b a1", "in the way"),
        ("bring dragon c1", "not a character"),
        ("bring 2b c1", "only a removed unit"),
        ("strike 1a", "cannot make that attack"),
        ("strike 2b with fury", "is not like attack+2"),
        ("strike 2b with dice+9", "out of bounds"),
        ("roll with gnosis", 'takes no "with"'),
        ("end", "cannot end now"),
    ],
)
def test_a_faulty_step_is_refused(step, reason):
    assert reason in by_hand().refusal(step)


def test_an_ability_has_a_limit_of_steps():
    game = by_hand().play(";".join(["roll"] * limits.MOST_ACTIONS))
    assert "say done" in game.refusal("roll")


def test_a_special_dodge_by_hand_dodges_and_changes_this_attack():
    game = Game("Ab", referee="on", dice=[9, 1], b=holding(VEIL))
    game.play("activate 1a; attack 2b; use veil; stat 2b defense +5 with attack; done")
    assert (game["b"].life, game["b"].ap, game.state.lasting) == (12, 2, ())


def test_a_card_with_only_text_is_played_at_any_of_its_owners_prompts():
    omen = Advantage(id="omen", name="Omen", kind="plot", cost=5, text="Something happens.")
    game = Game("A.b", referee="on", army_cards={1: [omen]}).play("play omen; ap 1a +1; done")
    assert (game["A"].ap, game.state.cards[0].revealed, game.pending) == (5, True, (1, "activate"))


def test_the_opponent_approves_the_steps_together():
    game = by_hand(referee="approve").play("life 2b -3; roll; done")
    assert (game.pending, game.state.pending.steps) == (
        (2, "approval"),
        ("b: -3 life", "roll a die"),
    )
    assert (game.play("approve")["b"].life, game.pending) == (9, (1, "action"))


def test_a_rejection_puts_everything_back_but_the_dice():
    encore = ability(
        "Encore",
        "passive",
        effect("tokens", name="x", amount=1, on="after", when=Condition(after=("rite",))),
    )
    game = Game("Ab..c", referee="approve", reserves=(WOLF,), A=holding(RITE, encore))
    before = game.play("activate 1a").state
    game.play(
        "use rite; remove 2c; bring wolf c1; stat 1a armor +1; strike 2b; dodge; done; reject"
    )
    after = game.state
    assert (after.units, after.activation, after.lasting) == (before.units, before.activation, ())
    assert (after.rolled, game.play("use rite").pending) == (2, (1, "referee"))


def test_a_rejected_reaction_leaves_the_attack_to_be_answered():
    game = Game("Ab", referee="approve", b=holding(VEIL))
    game.play("activate 1a; attack 2b; use veil; remove 1a; done; reject")
    assert (game.pending, game["b"].ap, game.state.attack.defense) == ((2, "reaction"), 4, "")


@pytest.mark.parametrize(("verdict", "over"), [("approve", True), ("reject", False)])
def test_steps_end_the_game_only_once_approved(verdict, over):
    game = by_hand("Ab", "approve").play("remove 2b; done")
    assert not game.state.over and game.play(verdict).state.over == over


@pytest.mark.parametrize("steps", ["", "; done", "; bring wolf c1; strike 1w", "; strike 2b"])
def test_conceding_in_the_middle_takes_back_the_unapproved_steps(steps):
    game = by_hand(referee="approve", **THIRD).play(f"life 3c -5{steps}").play("concede", seat=1)
    assert (game["c"].life, len(game.state.units), game.pending) == (12, 3, (2, "activate"))


@pytest.mark.parametrize(("steps", "then"), [("roll", "referee"), ("done", "action")])
def test_the_game_goes_on_when_the_approver_concedes(steps, then):
    game = by_hand(referee="approve", **THIRD).play(f"life 3c -5; {steps}").play("concede", seat=2)
    assert (game["c"].life, game.pending) == (7, (1, then))


@pytest.mark.parametrize(("quitter", "winners"), [(1, (2,)), (2, (1,))])
def test_of_two_players_the_one_who_concedes_in_the_middle_loses(quitter, winners):
    game = by_hand("Ab", "approve").play("life 2b -5; done").play("concede", seat=quitter)
    assert game.state.winners == winners


@pytest.mark.parametrize("seed", range(GAMES * 3))
def test_no_steps_verdicts_or_concessions_lead_to_an_impossible_position(seed):
    rng = Random(seed)
    knack = Ability(name="Knack", text="At any time.", per_turn=2)
    burst = ability("Burst", "passive", effect("lose-life", amount=6, on="removed", to="everyone"))
    hands = dict.fromkeys("AbcD", holding(RITE, VEIL, knack, burst, states={"poison": 1}))
    hands["c"] = holding(RITE, VEIL, knack, seat=3)
    table = {"referee": rng.choice(("on", "approve", "approve")), "rules": "full", "turns": 3}
    state = Game("Ab.. cD.. ....", reserves=(WOLF,), seed=str(seed), **table, **hands).state
    while question := state.pending:
        seat, command = question.seat, by_hand_step(state, rng)
        if rng.random() < 0.01:
            seat, command = rng.choice(state.setup.seats), Command("concede")
        elif question.tag != "referee":
            ways = (commands(state, option) for option in options(state))
            command = rng.choice(rng.choice([found for found in ways if found]))
        with suppress(Refused):
            state, _ = apply(state, command, seat)
        check_position(state)
