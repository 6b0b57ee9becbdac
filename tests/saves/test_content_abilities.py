"""Each effect of each built-in card is played twice: as printed, and left off the card.

The difference between the two games must be what the card says. The cards of a file NAME.toml that
need more of a position are played in test_content_NAME.py instead.
"""

from pathlib import Path

import pytest

from engine.board.squares import between_centres
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability
from engine.model.records import AbilityUse, Attack
from engine.rules import attack_totals, stats
from engine.rules.conditions import tokens
from saves.packs import read_pack_file
from tests.saves import built_in
from tests.saves.staging import Stage

DEFENSIVE = ("defense", "armor", "dodge-dice")
HERE = Path(__file__).parent
PLAYED_APART = {
    card.id
    for path in (HERE.parents[1] / "saves" / "content" / "cards").glob("*.toml")
    if (HERE / f"test_content_{path.stem}.py").exists()
    for pack in [read_pack_file(path)]
    for card in (*pack.characters, *pack.advantages)
}
CARDS = [card for card in built_in.CARDS if card.id not in PLAYED_APART]


def cases():
    for card in CARDS:
        for ability in card.abilities:
            found = [(e, None) for e in ability.effects if not e.options]
            options = [option for e in ability.effects for option in e.options]
            found += [(e, option.name) for option in options for e in option.effects]
            for number, (effect, option) in enumerate(found, 1):
                name = f"{card.id}:{ability.id}:{number}-{effect.do}"
                yield pytest.param((card, ability, effect, option), id=name)


CASES = list(cases())
STANDING = [case for case in CASES if case.values[0][2].standing]
MOVES = [case for case in CASES if case.values[0][2].do in ("move", "teleport")]
INSTANT = [case for case in CASES if case not in STANDING + MOVES]


def test_no_ability_is_left_unplayed():
    played = {(card.id, ability.id) for case in CASES for card, ability, _, _ in case.values}
    assert played == {(card.id, ability.id) for card in CARDS for ability in card.abilities}


def first_blow(stage):
    return next(event.amount for event in stage.game.events if event.kind == "hit")


def amount(stage):
    effect = stage.effect
    if effect.per in ("spent", "damage"):
        return effect.amount * (stage.spent if effect.per == "spent" else first_blow(stage))
    return effect.amount * (tokens(stage["U"], effect.per) if effect.per else 1)


def attack_for(stage, unit):
    """The attack under way if the unit has the right part in it, or else one that it might meet."""
    state, defends = stage.state, stage.effect.key in DEFENSIVE
    if state.attacks and unit.id == (state.attack.target if defends else state.attack.attacker):
        return state.attack
    foe = stage["U" if stage.subject == "e" else "e"]
    kind = next((tag for tag in stage.tags if tag in ("ki", "magical", "subterfuge")), None)
    pair = (foe.id, unit.id) if defends else (unit.id, foe.id)
    use = kind and AbilityUse(pair[0], Ability(name="Strike", kind="attack", type=kind))
    return Attack(*pair, stage.mode, use, defense="dodge")


def reading(stage):
    """The figure that the effect bears on, as the rules see it now."""
    state, effect, unit = stage.state, stage.effect, stage[stage.subject]
    attack = attack_for(stage, unit)
    if effect.stat in ("initiative", "gnosis"):
        return stats.seat_bonus(state, unit.seat, effect.stat)
    if effect.stat:
        return stats.stat(state, unit, effect.stat, attack)
    return {
        "pierce": lambda: -attack_totals.attack_figures(state, attack).armor.total,
        "dice": lambda: attack_totals.attack_dice(state, attack),
        "dodge-dice": lambda: attack_totals.dodge_dice(state, attack),
        "cost": lambda: stats.changed_cost(state, unit, 9, [effect.action], free=False),
        "grant": lambda: stats.has(state, unit, effect.innate, attack),
        "immune": lambda: all(stats.immune(state, unit, s) for s in v.states_in(effect.state)),
        "forbid": lambda: bool(stats.forbidden_by(state, unit, effect.action)),
    }[effect.do]()


def watched(case, without):
    readings = set()

    def watch(stage):
        if stage[stage.subject].at and (stage["e"].at or stage.effect.do != "pierce"):
            readings.add(reading(stage))

    stage = Stage(*case, without=without, watch=watch)
    stage.watch = lambda _: None
    return stage, readings


@pytest.mark.parametrize("case", STANDING)
def test_a_standing_effect_changes_its_figure_for_as_long_as_it_says(case):
    (stage, seen), (control, usual) = watched(case, False), watched(case, True)
    effect = stage.effect
    if effect.do == "set":
        assert effect.amount in seen - usual
    elif effect.do in ("grant", "immune", "forbid"):
        assert True in seen - usual
    elif effect.do == "pierce":
        assert max(seen) - max(usual) == min(amount(stage), -max(usual)) > 0
    else:
        extreme = max if effect.amount > 0 else min
        assert extreme(seen) - extreme(usual) == amount(stage) != 0
    stage.next_turn()
    control.next_turn()
    if effect.lasts in ("attack", "turn"):
        assert not stage["e"].at or reading(stage) == reading(control)
    else:
        assert reading(stage) != reading(control)


@pytest.mark.parametrize("case", MOVES)
def test_a_move_takes_a_unit_its_whole_length(case):
    stage = Stage(*case)
    assert stage.destination
    assert stage[stage.subject].at == stage.destination


def attacks_made(stage):
    return sum(e.kind == "declare" and e.unit == stage["U"].id for e in stage.game.events)


@pytest.mark.parametrize("case", INSTANT)
def test_an_instant_effect_does_what_it_says(case):
    stage, control = Stage(*case), Stage(*case, without=True)
    effect, unit, usual = stage.effect, stage[stage.subject], control[stage.subject]
    match effect.do:
        case "state":
            for name in effect.state:
                assert (unit.states.get(name), usual.states.get(name)) == (effect.level, None)
        case "cure":
            assert set(usual.states) - set(unit.states) == {v.states_in(effect.state)[0]}
        case "heal":
            assert unit.life - usual.life == amount(stage) > 0
        case "lose-life":
            assert usual.life - unit.life == amount(stage) > 0
        case "ap":
            assert unit.ap - usual.ap == amount(stage) != 0
        case "tokens":
            before, after = tokens(usual, effect.name), tokens(unit, effect.name)
            assert after == min(before + amount(stage), effect.most or 999) != before
        case "throw" | "push":
            length = first_blow(stage) if effect.do == "throw" else amount(stage)
            assert unit.at.column - usual.at.column == length > 0
        case "pull":
            room = effect.within if effect.around == "target" else stage.gap
            assert between_centres(unit.at, usual.at) == min(amount(stage), room) > 0
            assert unit.at.column <= usual.at.column
        case "escape":
            assert stage.state.activation.escaped and not control.state.activation.escaped
        case "hide" | "reveal":
            assert (unit.hidden, usual.hidden) == (effect.do == "hide", effect.do == "reveal")
        case "attack":
            assert attacks_made(stage) - attacks_made(control) == (amount(stage) or 1)
            assert unit.life < usual.life
        case "blast":
            assert unit.life < usual.life
        case word:
            pytest.fail(f"no check for {word}")
