"""Stated odds against the real rolls."""

from collections import Counter
from contextlib import suppress
from itertools import product

import pytest
from msgspec.structs import replace
from pytest import approx

from engine.analysis.forecast import forecast
from engine.analysis.odds import blow_odds
from engine.analysis.options import fallback, is_legal
from engine.errors import Refused
from engine.game import apply
from engine.model.commands import Command
from engine.model.dice import FACES, ways
from engine.model.view import view
from engine.play import notation
from tests.engine.enumeration import TooMany, agrees, enumerated
from tests.games import GAMES
from tests.helpers import Game, ability, advantage, effect, holding, plus, unit
from tests.wild import wild_cards

BOMB = ability("It", "distance-attack", effect("blast", within=3), cost=2, range=12)
BURST = ability("Burst", "passive", effect("lose-life", amount=4, on="removed", to="everyone"))


def asked(drawing, commands, **keys):
    """The deciding seat's view before the last of the commands, and that command."""
    *before, last = f"activate 1a; {commands}".split(";")
    state = Game(drawing, **keys).play(";".join(before)).state
    return view(state, state.pending.seat), notation.read(state, last)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_ways_to_keep_a_face_are_counted_right(count):
    rolls = list(product(FACES, repeat=count))
    assert Counter(map(max, rolls)) == {face: ways(face, count) for face in FACES}
    assert Counter(map(min, rolls)) == {face: ways(face, count, lowest=True) for face in FACES}


@pytest.mark.parametrize("rules", ["basic", "full"])
@pytest.mark.parametrize(
    ("drawing", "commands", "dice"),
    [("Ab", "attack 2b; dodge", 2), ("A.b", "charge 2b; pass", 2), ("A*b", "attack 2b; pass", 1)],
)
def test_the_odds_of_a_blow_are_those_of_every_real_roll(rules, drawing, commands, dice):
    seen, answer = asked(drawing, commands, rules=rules, A=unit(range=4), b=unit(armor=5))
    hits, damage = 0, Counter()
    for faces in product(FACES, repeat=dice):
        state = seen.copy()
        state.fixed_dice = faces
        after, events = apply(state, answer)
        hits += any(event.kind == "hit" for event in events)
        damage[12 - after.units[1].life] += 1 / 10**dice
    odds = blow_odds(seen, seen.attack._replace(defense="dodge" if answer.verb == "dodge" else ""))
    assert (odds.hit, dict(odds.damage)) == (approx(hits / 10**dice), approx(damage))
    stated = forecast(seen, answer)
    assert (stated.hit, stated.loss[1]) == approx((odds.hit, odds.expected(12)))


@pytest.mark.parametrize(
    ("drawing", "commands", "keys"),
    [
        ("Ab", "attack 2b; counter", {"A": unit(life=4), "b": unit(states={"poison": 1})}),
        ("Ab#", "use it 2b", {"A": holding(ability("It", "attack", effect("throw")))}),
        ("Ab", "use it 2b", {"A": holding(ability("It", "attack", effect("attack", amount=2)))}),
        (
            "A....bcd",
            "use it 2b",
            {"A": holding(BOMB), "c": unit(life=5), "d": holding(BURST, life=6)},
        ),
    ],
)
def test_a_forecast_follows_the_whole_exchange(drawing, commands, keys):
    seen, command = asked(drawing, commands, **keys)
    assert agrees(forecast(seen, command), enumerated(seen, command))


def test_a_forecast_gives_the_chance_of_states_resistance_escape_and_seeking():
    curse = effect("state", state=("slow",), resist=17)
    found = forecast(*asked("Ab", "use it 2b", A=holding(ability("It", "attack", curse))))
    assert (found.hit, found.gains[1, "slow"], found.resisted[1]) == approx((0.7, 0.49, 0.21))
    lucky = asked("Ab", "escape with gnosis", rules="full", gnosis=1)
    assert forecast(*lucky).gains[0, "escaped"] == approx(0.75)
    assert forecast(*asked("A.b", "seek", b=unit(hidden=True))).gains[1, "revealed"] == approx(0.3)


def test_odds_count_ones_own_secrets_and_not_anothers():
    charm = unit(
        cards=[
            advantage("Charm", ability("Charm", "passive", plus("attack", 1), plus("defense", 3)))
        ]
    )
    assert forecast(*asked("Ab", "attack 2b", A=charm, b=charm)).hit == approx(0.8)


def test_there_is_no_forecast_of_an_illegal_command():
    with pytest.raises(Refused):
        forecast(*asked("A.b", "attack 2b"))


def test_a_blast_on_many_is_exact_while_none_can_fall():
    crowd = dict.fromkeys("bcdefgh", unit(max_life=30))
    found = forecast(
        *asked("A....bcd ......ef .....gh.", "use it 2b", A=holding(BOMB), **crowd), dodging=True
    )
    assert found.exact and found.loss[2] == approx(found.loss[7])


def test_with_too_many_branches_a_sample_stands_for_them():
    frail = {letter: unit(life=4) for letter in "bcdefg"}
    seen, command = asked("A....bcd ......ef .....g..", "use it 2b", A=holding(BOMB), **frail)
    rough, exact = (forecast(seen, command, dodging=True, branches=n) for n in (600, 10**6))
    assert exact.exact and not rough.exact
    assert rough.hit == exact.hit and dict(rough.removed) == approx(exact.removed, abs=0.1)


@pytest.mark.parametrize("seed", range(GAMES // 2))
def test_joining_branches_loses_nothing_whatever_abilities_the_victims_have(seed):
    cards = list(wild_cards(seed).characters.values())
    sure = holding(replace(BOMB, effects=(*BOMB.effects, plus("attack", -3))), *cards[0].abilities)
    crowd = {
        letter: holding(*(a for a in card.abilities if a.kind == "passive"), max_life=3, ap=ap)
        for letter, card, ap in zip("bcdE", cards[1:], (0, 1, 1, 0), strict=False)
    }
    game = Game("A...bc .....d ....E.", A=sure, **crowd)
    while game.pending and game.pending[1] != "action":
        game.state, _ = apply(game.state, fallback(game.state))
    seen, command = view(game.state, 1), Command("use", game["b"].id, name="it")
    if is_legal(seen, command):
        with suppress(TooMany):
            due = enumerated(seen, command, dodging=True, most=1500)
            found = forecast(seen, command, dodging=True, branches=10**5)
            # A roll of many dice that a card watches is an estimate, and says so.
            assert agrees(found, due) or ("rolled" in seen.index.cues and not found.exact)
