"""The one door to the computer players."""

from random import Random

from engine.ai import arrivals, defense, deployment, hints, orders, prompts, random_play
from engine.ai.activations import (
    choose_action,
    choose_unit,
)
from engine.ai.evaluation import Evaluation
from engine.ai.forecast_defense import ReactionCandidate
from engine.ai.plans import OutOfTime
from engine.ai.profiles import PROFILES, BotProfile
from engine.analysis.options import fallback, is_legal
from engine.model.arrival_steps import AskFreeAttack, AskSquare
from engine.model.commands import Command
from engine.model.records import Bot
from engine.model.state import State
from engine.model.steps import AskChoice, AskPlace, AskReaction, AskUpkeep


def never() -> bool:
    return False


def decide(level: Bot, seen: State, stream: str, out_of_time: OutOfTime = never) -> Command:
    """A legal command for the deciding seat, from that seat's view.

    `stream` seeds the player's own chance: the same view and stream give the same command,
    unless `out_of_time` cuts the thinking short.
    """
    if level == "random":
        return random_play.decide(seen, Random(stream))
    return decide_with(PROFILES[level], seen, stream, out_of_time)


def decide_with(
    profile: BotProfile, seen: State, stream: str, out_of_time: OutOfTime = never
) -> Command:
    """As `decide`, for any weights."""
    command = _order(seen, profile) or _think(seen, profile, Random(stream), out_of_time)
    return command if is_legal(seen, command) else fallback(seen)


def _order(seen: State, profile: BotProfile) -> Command | None:
    """Standing in for a person, it leaves their standing orders alone."""
    question = seen.pending
    assert question
    if profile.prepares and question.tag == "activate" and seen.setup.player(question.seat).bot:
        return orders.order_to_give(seen, question.seat, profile)
    return None


def hint(seen: State, stream: str, out_of_time: OutOfTime = never) -> tuple[Command, str]:
    """What `hard` would do, and why."""
    command = _think(seen, PROFILES["hard"], Random(stream), out_of_time)
    legal = command if is_legal(seen, command) else fallback(seen)
    return hints.explained(seen, legal, out_of_time)


def _answers(evaluation: Evaluation) -> list[ReactionCandidate]:
    reacting = isinstance(evaluation.state.pending, AskReaction)
    return defense.reactions(evaluation) if reacting else defense.intercepts(evaluation)


def _think(seen: State, profile: BotProfile, rng: Random, out_of_time: OutOfTime) -> Command:
    question = seen.pending
    assert question
    seat = question.seat
    match question.tag:
        case "action":
            if seen.index.aides and (aid := prompts.aid(seen, profile)):
                return aid
            return choose_action(seen, profile, rng, out_of_time)
        case "activate":
            return Command("activate", choose_unit(seen, seat, profile, rng, out_of_time).id)
        case "deploy":
            return deployment.deploy(seen, seat, profile, rng)
        case "redeploy":
            return deployment.redeploy(seen, seat, profile, rng)
        case "approval":
            return prompts.approval(seen, seat)
        case "referee":
            return Command("done")
    if isinstance(question, AskSquare):
        return arrivals.square(seen, question, rng)
    if isinstance(question, AskFreeAttack):
        return arrivals.free_attack(seen, question)
    evaluation = Evaluation(seen, seen.setup.side(seat), profile)
    match question:
        case AskUpkeep():
            return prompts.upkeep(evaluation, question)
        case AskChoice():
            return prompts.choice(evaluation, question)
        case AskPlace():
            return prompts.place(evaluation, question)
    return prompts.offer(evaluation) if question.tag == "offer" else _answers(evaluation)[0].command
