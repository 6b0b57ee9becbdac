"""The one door to the computer players."""

from random import Random

from engine.ai import defense, prompts, random_play
from engine.ai.activations import Clock, choose_action, choose_unit
from engine.ai.field import Field
from engine.ai.temper import TEMPERS, Temper
from engine.commands import Command
from engine.options import fallback, is_legal
from engine.pieces import Bot
from engine.state import State
from engine.steps import AskChoice, AskPlace, AskUpkeep


def decide(level: Bot, seen: State, stream: str, out_of_time: Clock = lambda: False) -> Command:
    """A legal command for the deciding seat, from that seat's view.

    `stream` seeds the player's own chance: the same view and stream give the same command,
    unless `out_of_time` cuts the thinking short.
    """
    if level == "random":
        return random_play.decide(seen, Random(stream))
    command = _think(seen, TEMPERS[level], Random(stream), out_of_time)
    return command if is_legal(seen, command) else fallback(seen)


def hint(seen: State, stream: str) -> tuple[Command, str]:
    """What `hard` would do, and why in a line."""
    return decide("hard", seen, stream), "it has the best odds"


def _think(seen: State, temper: Temper, rng: Random, late: Clock) -> Command:
    question = seen.pending
    assert question
    seat = question.seat
    match question.tag:
        case "action":
            return choose_action(seen, temper, rng, late)
        case "activate":
            return Command("activate", choose_unit(seen, seat, temper, rng, late).id)
        case "deploy":
            return prompts.deploy(seen, seat, rng)
        case "approval":
            return prompts.approval(seen, seat)
        case "referee":
            return Command("done")
    field = Field(seen, seen.setup.side(seat), temper)
    match question:
        case AskUpkeep():
            return prompts.upkeep(field, question)
        case AskChoice():
            return prompts.choice(field, question)
        case AskPlace():
            return prompts.place(field, question)
    if question.tag == "offer":
        return prompts.offer(field)
    answers = defense.reactions(field) if question.tag == "reaction" else defense.intercepts(field)
    return answers[0].command
