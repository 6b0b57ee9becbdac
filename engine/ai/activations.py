"""Which unit to activate, and what it does."""

from random import Random

from engine.ai.attack_tables import attack_sequences, expected_damage
from engine.ai.evaluation import Evaluation, Fighter
from engine.ai.gnosis import gnosis_price
from engine.ai.nearby_units import ready_units
from engine.ai.outlook import Outlook
from engine.ai.plan_ranking import PlanRanking
from engine.ai.plans import ActivationPlan, ActivationPlanner, OutOfTime, menu_for
from engine.ai.profiles import BotProfile
from engine.analysis.odds import blow_odds
from engine.analysis.options import fallback, is_legal
from engine.game import check
from engine.model.commands import END, Command
from engine.model.records import Activation, Unit
from engine.model.state import State
from engine.model.steps import AskAction, DeclareAttack
from engine.rules.activation import activation_of

MOST_UNITS_WEIGHED, PLANS_A_UNIT = 4, 10
URGENCY_STEP = 1.0
"""The points that each place in the order of urgency is worth."""


def choose_unit(
    state: State, seat: int, profile: BotProfile, rng: Random, out_of_time: OutOfTime
) -> Unit:
    ready = ready_units(state, seat)
    if len(ready) == 1 or profile.patience is None:
        return rng.choice(ready)
    evaluation = Evaluation(state, ready[0].side, profile)
    ready.sort(key=lambda unit: -_urgency(evaluation, evaluation.fighters[unit.id]))
    trust = profile.outlook and Outlook(evaluation).trust
    if not trust:
        return ready[0]
    merits = []
    for place, unit in enumerate(ready[:MOST_UNITS_WEIGHED]):
        ranking = PlanRanking(planner_for(activated(state, unit), profile, out_of_time))
        best = ranking.best_plans(PLANS_A_UNIT)[0]
        merits.append(trust * ranking.outlook_of(best) - (1 - trust) * URGENCY_STEP * place)
        if out_of_time():
            break
    return ready[merits.index(max(merits))]


def _urgency(evaluation: Evaluation, fighter: Fighter) -> float:
    """A good attack goes first. Failing one, a unit in danger does, or one with little to do."""
    best = 0.0
    for foe in fighter.foes:
        access = None if foe.hidden else fighter.zones.access(foe.bit, fighter.engaged)
        for sequence in (
            attack_sequences(fighter.stats, foe.stats, fighter.ap, access) if access else ()
        ):
            lost, kills, _ = expected_damage(sequence.blows, foe.life, foe.ap)
            best = max(best, foe.loss(lost, kills))
    if best > (evaluation.profile.patience or 0):
        return 100 + best
    pressed = 0.7 * evaluation.danger(fighter, fighter.at, 1)[0] + 2.5 * fighter.engaged
    return pressed - best - fighter.level / 100


def activated(state: State, unit: Unit) -> State:
    trial = state.copy()
    trial.activation = Activation(unit.id)
    trial.stack[-1] = AskAction(unit.seat, unit.id)
    return trial


def choose_action(
    state: State, profile: BotProfile, rng: Random, out_of_time: OutOfTime
) -> Command:
    if not menu_for(state):
        return END
    return choose_plan(planner_for(state, profile, out_of_time), rng).command


def planner_for(state: State, profile: BotProfile, out_of_time: OutOfTime) -> ActivationPlanner:
    side = state.units[activation_of(state).unit].side
    return ActivationPlanner(Evaluation(state, side, profile), menu_for(state), out_of_time)


def choose_plan(planner: ActivationPlanner, rng: Random) -> ActivationPlan:
    state, profile = planner.evaluation.state, planner.evaluation.profile
    plans = planner.plans
    if profile.noise:
        noise = profile.noise
        liked = sorted(
            plans[:8], key=lambda p: -p.value - rng.random() * noise * (p.command != END)
        )
        plans = liked + plans[8:]
    elif profile.outlook:
        plans = PlanRanking(planner).best_plans() + plans
    for plan in plans:
        if is_legal(state, plan.command):
            return plan._replace(command=_with_gnosis(planner.evaluation, plan.command))
    return planner.stay()._replace(command=fallback(state))


def _with_gnosis(evaluation: Evaluation, command: Command) -> Command:
    state = evaluation.state
    assert state.pending
    if not state.seats[state.pending.seat - 1].gnosis:
        return command
    if not is_legal(state, helped := command._replace(options=("gnosis",))):
        return command
    gain = 1.5  # for an escape or a seek
    for step in check(state, command):
        if isinstance(step, DeclareAttack):
            target = evaluation.fighters[step.attack.target]
            dodges = target.can_dodge(target.ap)
            attack = step.attack._replace(defense="dodge" if dodges else "")
            plain, better = (blow_odds(state, attack._replace(gnosis=g)) for g in (False, True))
            life = target.life
            gain = target.loss(
                better.expected(life) - plain.expected(life), better.kills(life) - plain.kills(life)
            )
    return helped if gain > gnosis_price(evaluation) else command
