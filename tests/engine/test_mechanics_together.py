"""Where two mechanics meet: time off the table, phases, sight, seeking, revival and held cards."""

import pytest
from msgspec.structs import replace

from engine.board.squares import zone
from engine.cards.abilities import Ability, Condition, UnitTest
from engine.cards.characters import SummonTerms
from engine.model.view import view
from engine.rules.stats import seat_bonus, stat
from tests.engine.casting import DRAINED, MARK, marked
from tests.engine.test_arrivals import ASH, MARKERS, SPY, deploying, idle, named
from tests.engine.test_objectives import objective
from tests.helpers import Game, ability, advantage, character, effect, holding, plus, unit

SOAR = ability("Soar", "movement", effect("take-off"), cost=3)
VEIL = ability("Mist", "passive", effect("veil", amount=3))
ORDER = ability("Order", "effect", effect("free-attack"), cost=1)
IMP = character("Imp", affinities=("dark",), summon=SummonTerms(cost=2, stability=7))


def marks_on(trigger, **keys):
    return ability("Count", "passive", effect("tokens", on=trigger, **MARK), **keys)


def test_an_effect_that_lasts_the_game_outlasts_time_in_the_air():
    grow = ability(
        "Grow", "effect", plus("life", 4, lasts="game"), effect("heal", amount=4), cost=1
    )
    game = Game("A.......z", A=holding(grow, SOAR)).play("activate 1a; use grow; use soar")
    assert game["A"].life == stat(game.state, game["A"], "life") == 16


def test_a_unit_that_has_put_off_its_removal_cannot_fly_from_it():
    linger = ability("Stay", "passive", effect("linger", on="falling"))
    flier = holding(linger, SOAR, life=1, innate=("damage-resistance",))
    game = Game("Az", dice=[9], first=2, A=flier)
    game.play("activate 2z; attack 1a; end; activate 1a; use soar")
    assert game.state.winners == (2,)


def test_poison_takes_its_life_for_taking_off():
    game = Game("A.......z", A=holding(SOAR, states={"poison": 1})).play("activate 1a; use soar")
    assert (game["A"].place, game["A"].life) == ("waiting", 9)


def test_a_landing_sets_off_what_waits_for_the_activation():
    game = Game("A.......z", dice=[9, 1], A=holding(SOAR, marks_on("activation")))
    game.play("activate 1a; use soar; activate 2z; end; place c1")
    assert marked(game) == "AA"


def test_an_escorted_unit_cannot_take_off():
    game = Game("A.......z", A=holding(SOAR), objectives=[objective("escort", "e1", seat="1")])
    assert game.play("activate 1a").refusal("use soar") == "being escorted forbids it"


def test_an_escorted_unit_cannot_infiltrate():
    game = deploying(SPY, ASH)
    escort = Game("A.z", objectives=[objective("escort", "b1", seat="1")]).state
    game.state.setup = replace(game.state.setup, objectives=escort.setup.objectives)
    game.state.objectives = escort.objectives
    assert game.refusal("infiltrate 1s") == "being escorted forbids it"


def test_reinforcements_do_not_count_towards_half_an_army():
    game = deploying(SPY, ASH)
    named(game, "Ash").waits_for = "turn"
    assert game.refusal("infiltrate 1s") == "at most half an army may infiltrate"


def test_a_reinforcement_has_its_opening_abilities_as_it_arrives():
    zones = (zone("a1-b1"), zone("h1-i1"))
    game = Game("AB......z", zones=zones, turns=2, B=holding(marks_on("start")))
    game["B"].tokens, game["B"].waits_for, game["B"].arrives_in = {}, "turn", 2
    game.state.put(game["B"], None)
    assert marked(idle(game)) == "B"


def test_a_summon_adds_to_initiative_only_once_it_is_called():
    quick = replace(IMP, innate=("initiative",))
    game = Game("A...........z", A=unit(summoner=1, summons=(quick,)))
    assert seat_bonus(game.state, 1, "initiative") == 0
    assert seat_bonus(game.play("activate 1a; use summon-imp e1").state, 1, "initiative") == 1


def test_an_infiltrator_is_in_time_for_the_action_phase():
    game = deploying(replace(SPY, abilities=(marks_on("action-phase"),)), ASH)
    idle(game.play(f"{MARKERS}; deploy 1a a1")).play("place h9")
    assert marked(game) == "Spy"


@pytest.mark.parametrize("state", ["doom", "paralyzed"])
def test_an_army_card_is_offered_in_the_action_phase_whatever_befalls_the_first_unit(state):
    hurry = ability("Hurry", "reaction", plus("run", 2, to="army"), trigger="action-phase")
    cards = {1: [advantage("Hurry", hurry, kind="plot")]}
    game = Game("AB......z", dice=[9, 9, 1], army_cards=cards).play("pass")
    game.play("activate 1a; end")["A"].states = {state: 2}
    assert (idle(game).state.turn, game.pending) == (2, (1, "offer"))
    assert game.play("pass").pending[1] == "activate"


def test_the_action_phase_does_not_name_a_face_down_card():
    held = replace(marks_on("action-phase"), name="Ambush")
    ask = ability("Brace", "reaction", plus("armor", 1), trigger="action-phase")
    game = Game("AB......z", A=holding(ask, cards=[advantage("Ambush", held)]), B=holding(ask))
    assert game.pending == (1, "offer")
    assert not game.state.cards[0].revealed
    assert "ambush" not in repr(view(game.state, 2).stack).lower()


def test_a_veil_stops_a_free_attack():
    game = Game("A.....z", A=holding(ORDER, range=12), z=holding(VEIL)).play("activate 1a")
    assert game.refusal("use order") == "A has nobody to attack"


def test_a_veil_stops_an_area_that_needs_sight():
    glare = ability("Glare", "effect", effect("lose-life", amount=2, to="enemies"), sight=True)
    game = Game("A.....z ....... y......", A=holding(glare), y=holding(VEIL), z=holding(VEIL))
    game.play("activate 1a; use glare")
    assert (game["y"].life, game["z"].life) == (10, 12)


def test_a_veil_stops_a_shot_in_reply():
    reply = ability("Reply", "passive", effect("attack", on="damaged"))
    shooter = holding(VEIL, range=12, ap=2)
    game = Game("A.....z", dice=[9, 9], A=shooter, z=holding(reply, range=12, ap=0))
    assert game.play("activate 1a; attack 2z")["A"].life == 12


def test_a_veil_hides_a_unit_from_an_ability_that_watches_it():
    watch = ability(
        "Watch", "passive", effect("tokens", on="activation", to="self", **MARK),
        whose="enemy", sight=True,
    )  # fmt: skip
    assert marked(Game("A.....z", z=holding(watch)).play("activate 1a")) == "z"
    assert marked(Game("A.....z", A=holding(VEIL), z=holding(watch)).play("activate 1a")) == ""


@pytest.mark.parametrize(
    ("drawing", "gift"),
    [
        ("A.....z", plus("range", 4)),
        ("A.#.z", effect("ignore", rule="sight")),
    ],
)
def test_a_free_attack_has_the_range_and_sight_of_a_basic_one(drawing, gift):
    shooter = holding(ORDER, ability("Gift", "passive", gift), range=4)
    game = Game(drawing, dice=[9], A=shooter, z=DRAINED).play("activate 1a; use order")
    assert game["z"].life < 12


def test_a_chain_does_not_offer_a_victim_that_it_cannot_harm():
    arc = ability("Arc", "attack", effect("chain"), cost=2)
    game = Game("bAc", dice=[9], A=holding(arc), b=DRAINED, c=unit(innate=("intangible",)))
    assert game.play("activate 1a; use arc 2b").pending == (1, "action")


@pytest.mark.parametrize(
    ("drawing", "die", "stealth", "prompt"),
    [
        ("A...z", 6, 0, "action"),
        ("A...z", 5, 0, "offer"),
        ("A...z", 8, 3, "offer"),
        ("A..........z", 5, 0, "offer"),
    ],
)
def test_a_reroll_is_offered_for_a_special_seek_that_failed(drawing, die, stealth, prompt):
    scan = ability("Scan", "effect", effect("seek", amount=2, further=4), cost=1)
    again = ability("Again", "reaction", effect("reroll"), trigger="rolled")
    cloak = [ability("Cloak", "passive", plus("stealth", stealth))] if stealth else []
    game = Game(drawing, dice=[die], A=holding(scan, again), z=holding(*cloak, hidden=True))
    assert game.play("activate 1a; use scan").pending == (1, prompt)


def test_a_drain_gives_no_more_life_than_its_victim_can_lose():
    sip = ability("Sip", "effect", effect("drain", amount=5), cost=1, target="enemy")
    tough = ability("Tough", "passive", effect("limit-loss", amount=2))
    game = Game("A.z", A=holding(sip, life=1), z=holding(tough)).play("activate 1a; use sip 2z")
    assert (game["A"].life, game["z"].life) == (3, 10)


def test_a_summon_is_not_revived_once_its_summoner_is_gone():
    summons_only = Condition(other=UnitTest(kind=("summon",)))
    revive = effect("revive", amount=3, on="friend-removed")
    burst = ability("Burst", "distance-attack", effect("blast", within=4), cost=2, range=12)
    frail = {"life": 1, "innate": ("damage-resistance",)}
    game = Game(
        "A........z.......B",
        dice=[9],
        A=unit(summoner=1, summons=(replace(IMP, **frail),), **frail),
        B=holding(ability("Raise", "passive", revive, when=summons_only)),
        z=holding(burst),
    )
    game.play("activate 1a; use summon-imp e1; end; activate 2z; use burst 1i")
    assert (game["A"].place, game["imp"].place) == ("removed", "removed")


def stolen(card, **thief):
    steal = ability("Steal", "effect", effect("take-card"), cost=1, target="enemy")
    game = Game("A.z", A=holding(steal, **thief), z=unit(cards=[card], level=30))
    return game.play("activate 1a; use steal 2z")


def test_a_taken_card_does_nothing_for_a_holder_who_may_not_take_it():
    plate = advantage("Plate", Ability(name="Plate", effects=(plus("armor", 2),)))
    barred = replace(plate, not_for=(UnitTest(level_at_least=40),))
    games = stolen(plate), stolen(barred), stolen(plate, innate=("no-cards",))
    assert [stat(game.state, game["A"], "armor") for game in games] == [3, 1, 1]


def test_a_taken_card_that_lowers_a_maximum_lowers_its_new_holder():
    curse = advantage("Curse", Ability(name="Curse", effects=(plus("life", -2),)))
    assert stolen(curse)["A"].life == 10
