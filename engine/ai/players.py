"""The one door to the computer players."""

from random import Random

from engine.ai import defense, hints, prompts, random_play
from engine.ai.activations import (
    activated,
    choose_action,
    choose_plan,
    choose_unit,
    planner_for,
)
from engine.ai.evaluation import Evaluation
from engine.ai.plans import Clock
from engine.ai.profiles import TEMPERS, BotProfile
from engine.analysis.options import fallback, is_legal
from engine.model.commands import Command
from engine.model.records import Bot
from engine.model.state import State
from engine.model.steps import AskChoice, AskPlace, AskReaction, AskUpkeep


def never() -> bool:
    return False


def decide(level: Bot, seen: State, stream: str, out_of_time: Clock = never) -> Command:
    """A legal command for the deciding seat, from that seat's view.

    `stream` seeds the player's own chance: the same view and stream give the same command,
    unless `out_of_time` cuts the thinking short.
    """
    if level == "random":
        return random_play.decide(seen, Random(stream))
    command = _think(seen, TEMPERS[level], Random(stream), out_of_time)
    return command if is_legal(seen, command) else fallback(seen)


def hint(seen: State, stream: str, out_of_time: Clock = never) -> tuple[Command, str]:
    """What `hard` would do, and why in a line."""
    assert seen.pending
    profile, seat, tag = TEMPERS["hard"], seen.pending.seat, seen.pending.tag
    if tag == "action":
        planner = planner_for(seen, profile, out_of_time)
        plan = choose_plan(planner, Random(stream))
        return plan.command, hints.why_plan(planner, plan)
    command = decide("hard", seen, stream, out_of_time)
    if tag in ("reaction", "intercept"):
        answers = _answers(Evaluation(seen, seen.setup.side(seat), profile))
        return command, hints.why_answer(seen, answers)
    if command.verb == "activate" and command.target is not None:
        planner = planner_for(activated(seen, seen.units[command.target]), profile, out_of_time)
        return command, hints.why_unit(planner, choose_plan(planner, Random(stream)))
    return command, hints.REASONS[command.verb]


def _answers(field: Evaluation) -> list[defense.ReactionCandidate]:
    reacting = isinstance(field.state.pending, AskReaction)
    return defense.reactions(field) if reacting else defense.intercepts(field)


def _think(seen: State, profile: BotProfile, rng: Random, late: Clock) -> Command:
    question = seen.pending
    assert question
    seat = question.seat
    match question.tag:
        case "action":
            return choose_action(seen, profile, rng, late)
        case "activate":
            return Command("activate", choose_unit(seen, seat, profile, rng, late).id)
        case "deploy":
            return prompts.deploy(seen, seat, rng)
        case "approval":
            return prompts.approval(seen, seat)
        case "referee":
            return Command("done")
    field = Evaluation(seen, seen.setup.side(seat), profile)
    match question:
        case AskUpkeep():
            return prompts.upkeep(field, question)
        case AskChoice():
            return prompts.choice(field, question)
        case AskPlace():
            return prompts.place(field, question)
    return prompts.offer(field) if question.tag == "offer" else _answers(field)[0].command
