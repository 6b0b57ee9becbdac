"""What an effect is worth, in points, judged by its words and never by the name of its card."""

from collections.abc import Callable, Iterable
from itertools import chain
from math import hypot

from engine.ai import moment_values
from engine.ai.arrivals import attack_worth, reach_share
from engine.ai.attack_tables import attack_sequences, expected_damage
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.standing_values import STANDING_VALUES, Shares
from engine.ai.terrain_masks import ADJACENT
from engine.cards import vocabulary as v
from engine.cards.abilities import Effect, UnitTest
from engine.effects.other_abilities import dispelled
from engine.effects.patterns import Chain, next_victims
from engine.effects.tables import DieTable
from engine.effects.visibility import SpecialSeek
from engine.model.dice import FACES, chance_to_reach
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules.conditions import tokens
from engine.rules.free_attacks import free_attacks
from engine.rules.held_cards import card_to_give, face_down_cards, held_cards
from engine.rules.hiding import SEEK_ON, hidden_in_zone, why_not_hide
from engine.rules.recipients import recipients, resists
from engine.rules.states import HEALING
from engine.rules.stats import amount_of, immune, in_area, stat
from engine.rules.summoning import waiting_summon
from engine.text import slug

A_TURN = 0.15
"""The share of its level that a unit in the fight deals in a turn, and takes."""
A_TOKEN = 0.045
"""What a token is worth, as a share of its holder's level."""
LOOKS_AHEAD = 3
"""No effect is counted for more turns than this."""

_STATES: dict[str, Shares] = {
    "shield": (0, 0.5, 0), "protection": (0, 0.14, 0), "blind": (-0.7, 0, 0),
    "seal": (-0.35, 0, 0), "paralyzed": (-1, -1.1, 0), "berserk": (0.3, -0.8, 0),
    "poison": (-0.35, -0.25, 0),
}  # fmt: skip


def chance_unresisted(state: State, effect: Effect, user: Unit, unit: Unit) -> float:
    """The chance that it is not resisted."""
    if effect.resist is None or not resists((effect,), user, unit):
        return 1.0
    return min(max(effect.resist - stat(state, unit, "resistance"), 0), 10) / 10


def worth(
    evaluation: Evaluation, use: AbilityUse, effects: Iterable[Effect], state: State | None = None
) -> float:
    """To the user's side. A `state` is for a user that stands elsewhere than in the field."""
    state = state or evaluation.state
    user, value = state.units[use.user], 0.0
    for effect in effects:
        for unit in _reached(state, effect, use):
            if one := evaluation.fighters.get(unit.id):
                sign = 1 if unit.side == user.side else -1
                chance = chance_unresisted(state, effect, user, unit)
                value += chance * sign * _benefit(evaluation, effect, use, one)
    return value


def _reached(state: State, effect: Effect, use: AbilityUse) -> list[Unit]:
    if effect.aura:
        return [u for u in state.units if in_area(state, effect, state.units[use.user], u)]
    return recipients(state, effect, use)


def price(evaluation: Evaluation, use: AbilityUse) -> float:
    """What using it costs apart from AP: life, tokens, and a use that will not come again."""
    ability, user = use.ability, evaluation.fighters[use.user]
    held = None if use.card is None else evaluation.state.cards[use.card].card
    scarce = ability.per_game or (held and held.discard)
    cost = 0.4 * min(evaluation.turns_left, 6) / (ability.per_game or 1) if scarce else 0.0
    if ability.spend and ability.spend.what == "life":
        return cost + user.loss(use.spent, (use.spent / user.life) ** 2 / 2)
    if ability.spend and ability.spend.what != "ap" and evaluation.turns_left:
        return cost + use.spent * A_TOKEN * user.level / 2
    return cost


def nearness(evaluation: Evaluation, one: Fighter) -> float:
    """How near it is to the fight, from 0 to 1."""
    if evaluation.threats(one, one.at):
        return 1.0
    column, row = one.unit.square
    away = min(
        (hypot(f.unit.square[0] - column, f.unit.square[1] - row) for f in one.foes), default=99
    )
    return 0.7 if away <= max(one.mobility.run, one.mobility.range) + 8 else 0.3


def _over_time(
    evaluation: Evaluation,
    one: Fighter,
    shares: Shares,
    turns: float,
    now: bool = True,
) -> float:
    """The worth of a change that holds for the rest of this turn and so many more."""
    deals, saves, ap = shares
    usual = one.level * A_TURN * nearness(evaluation, one)
    value = min(turns, evaluation.turns_left) * 0.8 * (usual * (deals + saves) + ap * one.per_ap)
    if now and deals and one.ready:
        value += deals * usual * (1 if evaluation.threats(one, one.at) else 0.3)
    if now and saves:
        at_risk = evaluation.danger(one, one.at, one.ap)[0]
        bare = evaluation.danger(one, one.at, 0)[0]
        value += saves * ((at_risk + bare) / 2)
    return value


def lasting_worth(
    evaluation: Evaluation, effect: Effect, amount: int, one: Fighter, turns: float
) -> float:
    """What a standing effect is worth to its holder, for the rest of this turn and so many more."""
    if effect.do == "mark":
        return _mark_worth(evaluation, effect.name, one, turns)
    if effect.do not in STANDING_VALUES:
        raise _no_value(effect, "STANDING_VALUES")
    (deals, saves, ap), amount = STANDING_VALUES[effect.do](effect, amount, one.unit)
    shares = max(deals * amount, -1), min(saves * amount, 0.85), ap * amount
    return _over_time(evaluation, one, shares, turns) * (0.6 if effect.when else 1)


def _mark_worth(evaluation: Evaluation, name: str, marked: Fighter, turns: float) -> float:
    """What the deciding side's passives that ask for a mark give, to the unit that has it."""
    state, value = evaluation.state, 0.0
    own = [one for one in evaluation.fighters.values() if one.side == evaluation.side]
    for one in own:
        for effect, use, _ in chain.from_iterable(state.index.standing[one.id].values()):
            for when in filter(None, (effect.when, use.ability.when)):
                if one is marked and _asks_for(when.user, name):
                    share = 1.0
                elif marked in one.foes and _asks_for(when.other, name):
                    # The army goes for a marked enemy, so it takes more than its share of blows.
                    share = -2.5 * marked.level / (marked.level + sum(f.level for f in one.foes))
                else:
                    continue
                amount = amount_of(state, effect, use)
                value += share * lasting_worth(evaluation, effect, amount, one, turns)
    return value


def _asks_for(test: UnitTest | None, mark: str) -> bool:
    return test is not None and slug(test.marked) == slug(mark)


def _standing(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    if effect.lasts != "game" and any(
        held.effect == effect and held.holder == (use.user if effect.aura else one.id)
        for held in evaluation.state.lasting
    ):
        return 0.0
    turns = {"game": LOOKS_AHEAD, "upkeep": 1.5}.get(effect.lasts or "", 0.0)
    return lasting_worth(evaluation, effect, amount_of(evaluation.state, effect, use), one, turns)


def state_worth(evaluation: Evaluation, one: Fighter, name: str, level: int, had: int = 0) -> float:
    """Of raising a state from one level to another."""
    upkeeps = min(level, evaluation.turns_left, LOOKS_AHEAD) - min(
        had, evaluation.turns_left, LOOKS_AHEAD
    )
    match name:
        case "haste" | "slow":
            return upkeeps * one.per_ap * nearness(evaluation, one) * (1 if name == "haste" else -1)
        case "healing":
            wounds = one.unit.character.life - one.life + nearness(evaluation, one)
            return min(upkeeps * HEALING, wounds) * one.per_life * 1.2
        case "doom":
            return -one.loss(one.life, 1) * 0.8 * (1 - 0.7**upkeeps)
    turns = min(level - max(had, 1), LOOKS_AHEAD)
    return _over_time(evaluation, one, _STATES[name], turns, now=not had)


def hiding_worth(evaluation: Evaluation, one: Fighter) -> float:
    return _over_time(evaluation, one, (0.1, 0.7, 0), 0.7) + 0.5


def _benefit(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    """What an effect is worth to the unit that it reaches."""
    if effect.standing:
        return _standing(evaluation, effect, use, one)
    if effect.do not in INSTANT_VALUES:
        raise _no_value(effect, "INSTANT_VALUES")
    return INSTANT_VALUES[effect.do](evaluation, effect, use, one)


def _no_value(effect: Effect, table: str) -> LookupError:
    return LookupError(f'the computer has no value for the word "{effect.do}": add it to {table}')


def _state(evaluation: Evaluation, effect: Effect, _: AbilityUse, one: Fighter) -> float:
    unit = one.unit
    return sum(
        state_worth(evaluation, one, name, effect.level, unit.states.get(name, 0))
        for name in effect.state
        if unit.states.get(name, 0) < effect.level and not immune(evaluation.state, unit, name)
    )


def _cure(evaluation: Evaluation, effect: Effect, _: AbilityUse, one: Fighter) -> float:
    states = one.unit.states
    held = [name for name in v.states_in(effect.state) if name in states]
    gains = [-state_worth(evaluation, one, name, states[name]) for name in held]
    return sum(sorted(gains, key=abs, reverse=True)[: effect.amount or None])


def _heal(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    state = evaluation.state
    healed = min(amount_of(state, effect, use), stat(state, one.unit, "life") - one.life)
    return one.loss(healed, 0.5 * nearness(evaluation, one) * healed / (one.life + healed))


def _lose_life(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    amount = amount_of(evaluation.state, effect, use)
    return -one.loss(min(amount, one.life), amount >= one.life)


def _ap(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    amount = amount_of(evaluation.state, effect, use)
    if amount < 0:
        return -evaluation.ap_worth(one, min(-amount, one.ap))
    gained = min(amount, one.max_ap - one.ap)
    after = evaluation.position_value(one, one.at, one.ap + gained)
    kept = after - evaluation.position_value(one, one.at, one.ap)
    return max(kept, gained * one.per_ap * nearness(evaluation, one) * one.ready)


def _tokens(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    room = (effect.most or 99) - tokens(one.unit, effect.name)
    gained = min(amount_of(evaluation.state, effect, use), room)
    return gained * A_TOKEN * one.level * bool(evaluation.turns_left)


def _hide(evaluation: Evaluation, _effect: Effect, _: AbilityUse, one: Fighter) -> float:
    return 0.0 if why_not_hide(evaluation.state, one.unit) else hiding_worth(evaluation, one)


def _reveal(evaluation: Evaluation, _effect: Effect, _: AbilityUse, one: Fighter) -> float:
    return -hiding_worth(evaluation, one) - one.per_ap if one.hidden else 0.0


def _seek(evaluation: Evaluation, effect: Effect, _: AbilityUse, one: Fighter) -> float:
    assert isinstance(effect, SpecialSeek)
    state = evaluation.state
    chance = chance_to_reach(SEEK_ON, stat(state, one.unit, "seek") + effect.amount)
    near = {unit.id for unit in hidden_in_zone(state, one.unit, effect.further)}
    found = (foe for foe in one.foes if foe.id in near)
    return 1.2 * chance * sum(hiding_worth(evaluation, foe) + foe.per_ap for foe in found)


def _give_card(evaluation: Evaluation, _: Effect, use: AbilityUse, one: Fighter) -> float:
    """Only a card that its holder cannot use is worth passing on."""
    state, giver = evaluation.state, evaluation.state.units[use.user]
    number = card_to_give(state, giver, one.unit)
    card = None if number is None else state.cards[number].card
    return card.cost if card and not giver.character.passes(card.only) else 0.0


def _attack(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    user = evaluation.fighters.get(use.user)
    if user is None or user is one:
        return 0.0
    times = amount_of(evaluation.state, effect, use) or 1
    basic = attack_sequences(user.stats, one.stats, user.stats.weapons[0].cost, ADJACENT)
    if not basic:  # such as against an intangible unit
        return 0.0
    lost, kills, dodges = expected_damage(basic[0].blows[:1] * min(times, 4), one.life, one.ap)
    return -one.loss(lost, kills) - dodges * one.per_ap


def _choose(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    aimed = use if effect.to == "self" else use._replace(target=one.id, square=one.unit.at)
    best = max(worth(evaluation, aimed, option.effects) for option in effect.options)
    return best if _is_friend(evaluation, use, one) else -best


def _chain(evaluation: Evaluation, effect: Effect, use: AbilityUse, _: Fighter) -> float:
    assert isinstance(effect, Chain)
    victims = (evaluation.fighters.get(u.id) for u in next_victims(evaluation.state, effect, use))
    strike = Effect(do="attack")
    harms = sorted(_attack(evaluation, strike, use, victim) for victim in victims if victim)
    return -sum(harms[: 1 if effect.jump else effect.base_amount - len(use.struck)])


def _roll(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    assert isinstance(effect, DieTable)
    aimed = use if effect.to == "self" else use._replace(target=one.id, square=one.unit.at)
    worths = {option: worth(evaluation, aimed, option.effects) for option in effect.options}
    bonus = amount_of(evaluation.state, effect, use)
    results = (effect.option_for(face + bonus) for face in FACES)
    mean = sum(worths[option] for option in results if option) / len(FACES)
    return mean if _is_friend(evaluation, use, one) else -mean


def _is_friend(evaluation: Evaluation, use: AbilityUse, one: Fighter) -> bool:
    return one.side == evaluation.state.units[use.user].side


# Where a moved unit will end up is not known yet, so only the kind of move counts.
def _throw(_evaluation: Evaluation, _effect: Effect, _: AbilityUse, one: Fighter) -> float:
    return -one.per_life - one.level * A_TURN * 0.3 * one.ready


def _push(evaluation: Evaluation, _: Effect, use: AbilityUse, one: Fighter) -> float:
    friend = _is_friend(evaluation, use, one)
    return 0.0 if friend else -one.per_ap * nearness(evaluation, one) * 0.8


def _move(evaluation: Evaluation, _: Effect, use: AbilityUse, one: Fighter) -> float:
    if not _is_friend(evaluation, use, one):
        return -one.per_ap * nearness(evaluation, one)
    return 0.6 * one.per_ap + 0.5 * evaluation.danger(one, one.at, one.ap)[0]


def _summon(evaluation: Evaluation, effect: Effect, use: AbilityUse, one: Fighter) -> float:
    """It scores wherever it is, so it is worth calling only for the attacks that it will make."""
    summon = waiting_summon(evaluation.state, one.unit, effect.name)
    if summon is None or use.square is None:
        return 0.0
    health = summon.life / summon.character.life
    turns = 1 + min(evaluation.turns_left, 2)
    share = reach_share(evaluation.state, summon, use.square)
    return summon.character.level * A_TURN * turns * share * (health if health > 0.3 else 0)


def _free_attack(evaluation: Evaluation, effect: Effect, _: AbilityUse, one: Fighter) -> float:
    state = evaluation.state
    attacks = free_attacks(state, one.unit, effect)
    return max((attack_worth(state, attack) for attack in attacks), default=0.0) * 0.7


def _take_off(evaluation: Evaluation, _effect: Effect, _: AbilityUse, one: Fighter) -> float:
    """It is safe for the rest of the turn, and then strikes where it likes."""
    later = one.level * A_TURN * bool(evaluation.turns_left)
    return evaluation.danger(one, one.at, one.ap)[0] + later * (1.2 - nearness(evaluation, one) / 2)


def _marker(evaluation: Evaluation, effect: Effect, _: AbilityUse, one: Fighter) -> float:
    """What the marker does is on other abilities, so only having one in the fight counts."""
    placed = any(m[:2] == (slug(effect.name), one.unit.seat) for m in evaluation.state.markers)
    return 0.0 if placed else one.level * A_TURN * nearness(evaluation, one) * 0.6


INSTANT_VALUES: dict[str, Callable[[Evaluation, Effect, AbilityUse, Fighter], float]] = {
    "state": _state,
    "cure": _cure,
    "heal": _heal,
    "lose-life": _lose_life,
    "drain": lambda *given: 1.6 * _lose_life(*given),
    "ap": _ap,
    "tokens": _tokens,
    "throw": _throw,
    "push": _push,
    "pull": _push,
    "move": _move,
    "teleport": _move,
    "escape": lambda *_: 0.0,  # the plans that follow it show what it is worth
    "hide": _hide,
    "reveal": _reveal,
    "attack": _attack,
    "blast": _attack,
    "choose": _choose,
    "roll": _roll,
    "chain": _chain,
    "dash": _move,
    "place": _move,
    "recoil": lambda evaluation, _, __, one: 0.3 * evaluation.danger(one, one.at, one.ap)[0],
    "move-again": lambda _evaluation, _effect, _use, one: one.per_ap,
    **moment_values.VALUES,
    "summon": _summon,
    "free-attack": _free_attack,
    "take-off": _take_off,
    "marker": _marker,
    "seek": _seek,
    "dispel": lambda evaluation, effect, _, one: (
        -2 * one.per_ap * len(dispelled(evaluation.state, effect, one.unit))
    ),
    "show-cards": lambda evaluation, _, __, one: -len(face_down_cards(evaluation.state, one.unit)),
    "take-card": lambda evaluation, _, __, one: -8 * bool(held_cards(evaluation.state, one.unit)),
    "give-card": _give_card,
    "discard": lambda *_: -1.0,
}
"""For each instant word: what it is worth to the unit that it reaches. Harm is negative."""
