"""The smaller prompts: upkeep, an offer, a choice, and where to place a unit."""

from engine.ai.ability_candidates import aims, usable
from engine.ai.effect_values import hiding_worth, lasting_worth, nearness, price, worth
from engine.ai.evaluation import Evaluation
from engine.ai.move_candidates import MoveFinder
from engine.ai.objective_values import ObjectiveValues
from engine.ai.profiles import BotProfile
from engine.analysis.options import Option, is_legal, options
from engine.model.commands import PASS, Command
from engine.model.state import State
from engine.model.steps import AskChoice, AskPlace, AskUpkeep
from engine.rules.forced_movement import places_for
from engine.rules.recipients import chosen_use
from engine.rules.specials import own_move
from engine.rules.stats import cost_of, in_area
from engine.text import slug


def upkeep(evaluation: Evaluation, question: AskUpkeep) -> Command:
    state, payer, value = evaluation.state, evaluation.fighters[question.unit], 0.0
    for held in state.lasting:
        if (held.source, held.name) != (question.unit, question.name):
            continue
        effect = held.effect
        for fighter in evaluation.fighters.values():
            if (
                in_area(state, effect, payer.unit, fighter.unit)
                if effect.aura
                else fighter.id == held.holder
            ):
                if effect.do == "hide":
                    gain = hiding_worth(evaluation, fighter)
                    gain -= ObjectiveValues(evaluation, fighter).lost_by_hiding(fighter.at)
                else:
                    gain = lasting_worth(evaluation, effect, held.amount, fighter, 0.3)
                value += gain if fighter.side == payer.side else -gain
    spare = payer.ap - question.cost >= 2 and not evaluation.threats(payer, payer.at)
    keeps = value > question.cost * payer.per_ap * (0.2 if spare else nearness(evaluation, payer))
    return Command("keep" if keeps else "drop", name=slug(question.name))


def aid(state: State, profile: BotProfile) -> Command | None:
    """A reaction that is worth using before the active unit's next action."""
    assert state.active
    menu = [o for o in options(state) if o.power and o.power.ability.kind == "reaction"]
    if not menu:
        return None
    best = _best_reaction(Evaluation(state, state.active.side, profile), menu)
    return None if best == PASS else best


def offer(evaluation: Evaluation) -> Command:
    return _best_reaction(evaluation, options(evaluation.state))


def _count_blows_to_come(evaluation: Evaluation) -> None:
    """The active unit is taken for spent, but help is worth having while it can still strike."""
    state = evaluation.state
    if state.activation and (active := evaluation.fighters.get(state.activation.unit)):
        able = not state.activation.closed and active.ap >= cost_of(state, active.unit, "attack")
        active.ready = able or bool(state.attacks and state.attack.attacker == active.id)


def _best_reaction(evaluation: Evaluation, menu: list[Option]) -> Command:
    state = evaluation.state
    if any(option.power and option.power.ability.offered_sparingly for option in menu):
        _count_blows_to_come(evaluation)
    best, most = PASS, 0.0
    for option in usable(state, menu):
        if (power := option.power) is None or power.user not in evaluation.fighters:
            continue
        user = evaluation.fighters[power.user]
        cost = evaluation.ap_worth(user, option.cost) + price(evaluation, power)
        if effect := own_move(power):
            mover = MoveFinder(evaluation, user)
            gain, at = _best_square(mover, mover.effect_mask(effect))
            tries = [(gain, option.command._replace(square=evaluation.terrain.square(at)))]
        else:
            tries = [
                (worth(evaluation, u, u.ability.effects), c) for c, u in aims(evaluation, option)
            ]
        for gain, command in tries:
            if gain - cost > most and is_legal(state, command):
                best, most = command, gain - cost
    return best


def choice(evaluation: Evaluation, question: AskChoice) -> Command:
    def value(place: int) -> float:
        use = chosen_use(evaluation.state, question, place)
        return worth(evaluation, use, question.effect.options[place].effects)

    if question.use.ability.kind == "reaction":
        _count_blows_to_come(evaluation)
    best = max(range(len(question.effect.options)), key=value)
    return Command("choose", name=slug(question.effect.options[best].name))


def place(evaluation: Evaluation, question: AskPlace) -> Command:
    mover = MoveFinder(evaluation, evaluation.fighters[question.unit])
    state = evaluation.state
    gain, at = _best_square(mover, sum(map(state.board.bit, places_for(state, question))))
    return Command("place", square=evaluation.terrain.square(at)) if gain > 0 else PASS


def _best_square(mover: MoveFinder, mask: int) -> tuple[float, int]:
    """The best square for a friend or the worst for an enemy, and the gain over staying put."""
    evaluation, fighter = mover.evaluation, mover.fighter
    sign = 1 if fighter.side == evaluation.side else -1
    state = evaluation.state
    # Stepping out of reach ends a hand-to-hand attack that is under way.
    dodging = state.attacks and state.attack.target == fighter.id and state.attack.mode != "ranged"
    attacker = evaluation.fighters.get(state.attack.attacker) if dodging else None

    def value(at: int) -> float:
        struck = attacker is not None and attacker.zones.contact >> at & 1
        return sign * (mover.value(at, fighter.ap) - struck * fighter.loss(fighter.life, 1) / 3)

    squares = [
        at
        for kind in mover.kinds(mask, evaluation.profile.kinds)
        if (at := mover.pick(kind)) is not None
    ]
    best = max(squares, key=value, default=fighter.at)
    return value(best) - value(fighter.at), best


def approval(state: State, seat: int) -> Command:
    """It cannot read a card's text, so it takes the steps on trust, unless they end its game."""
    return Command("approve" if state.in_game(seat) else "reject")
