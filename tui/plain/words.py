"""The plain mode's help, prompts and cards: sentences, with nothing drawn."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.analysis.occasions import occasion
from engine.analysis.options import is_legal, options, why_unavailable
from engine.cards import text
from engine.cards.army_text import army_rules, option_text
from engine.cards.characters import Advantage, Character
from engine.cards.vocabulary import GROUPS
from engine.model.arrival_steps import AskFreeAttack, AskRedeploy, AskSquare
from engine.model.commands import COUNTER, DODGE, PASS
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import (
    AskAction,
    AskApproval,
    AskChoice,
    AskOffer,
    AskPlace,
    AskReferee,
    AskUpkeep,
)
from engine.play import notation
from engine.rules.ability_costs import is_face_down
from engine.rules.activation import is_ready
from engine.rules.deployment import undeployed
from engine.rules.forced_movement import place_limit
from engine.rules.infiltration import markers_of
from engine.rules.stats import arithmetic, modifiers, printed, stat
from engine.text import listed, title
from tui.plain.position import unit_line
from tui.render.questions import board_question

_BY_HAND = (
    "life UNIT +N, ap UNIT +N, stat UNIT STAT +N [with turn|attack|game], state UNIT STATE LEVEL, "
    "place UNIT SQUARE, hide UNIT, reveal UNIT, bring UNIT SQUARE, remove UNIT, roll, "
    "strike UNIT [with attack+N damage+N pierce+N dice+N], done"
)
HELP = f"""\
A square is a column and a row, as in c7. A unit is its label (2k), its square or its name.
Your go: activate UNIT, then any of these, then end.
  walk SQUARE (1 AP; free up to 2 inches), run SQUARE (2), charge UNIT [SQUARE] (3)
  attack UNIT (2), seek (1), escape (1), use ABILITY [TARGET], play CARD [TARGET]
In a mission: claim SQUARE (1 AP), lift SQUARE (1); mission says how to win.
When attacked: dodge (1), counter (3), use ABILITY, play CARD, or pass.
Other prompts: deploy UNIT SQUARE, deploy auto, keep, drop, choose OPTION, place SQUARE,
  intercept UNIT [SQUARE], approve, reject.
Infiltration: infiltrate UNIT while deploying, then place SQUARE for each marker, and to arrive.
After a command: with 2 (an amount to spend), with gnosis, with counter-gnosis.
By hand: {_BY_HAND}.
  Also tokens UNIT NAME +N, and stat ... with upkeep.
Standing orders: order UNIT|all ask|dodge|counter|never|keep|ask-upkeep,
  gnosis resistance|doom|initiative on|off, arm CARD, disarm CARD.
To look: board, card UNIT, options, odds COMMAND, hand, hint, log, help.
Also: undo, save NAME, concede, quit. The game is saved after every decision.
When it is over: review, for the decisions that cost most.
Terrain: . open, ~ rough, * woods, = water, # wall.""".splitlines()


def prompt_lines(seen: State) -> list[str]:
    question = seen.pending
    assert question
    lines = [f"{seen.name(question.seat)} (seat {question.seat}): {_asking(seen)}"]
    if question.tag == "deploy":
        ways = (o.command for o in options(seen) if o.command.verb == "infiltrate")
        lines += [f"  or {notation.write(seen, way)}" for way in ways if is_legal(seen, way)]
    if question.tag == "reaction":
        from tui.render.previews import preview

        answers = (preview(seen, command) for command in (PASS, DODGE, COUNTER))
        lines += [f"  {answer.headline}" for answer in answers if answer.legal]
    return lines


def _asking(seen: State) -> str:
    question = seen.pending
    assert question
    seat = question.seat
    match question:
        case AskReferee():
            steps = "another step, or done" if question.steps else _BY_HAND
            return f"apply {question.use.ability.name} by hand: {steps}"
        case AskRedeploy():
            return f"place up to {question.count} again: deploy UNIT SQUARE, or pass"
        case AskApproval():
            steps = "; ".join(question.steps) or "no steps"
            return f"approve or reject {question.use.ability.name}: {steps}"
    if question.tag == "activate":
        return f"activate {_units([u for u in seen.units if u.seat == seat and is_ready(u)])}"
    if question.tag == "deploy":
        waiting, zone = _units(undeployed(seen, seat)), seen.setup.zones[seat - 1]
        return f"deploy {waiting} in {zone}, or deploy auto"
    return f"{_occasion(seen)}: {_choices(seen)}"


def _units(units: list[Unit]) -> str:
    return listed((f"{unit.label} {unit.character.name}" for unit in units), "or")


def _occasion(seen: State) -> str:
    question = seen.pending
    match question:
        case AskUpkeep():
            return f"{seen.units[question.unit].name} owes {question.cost} AP for {question.name}"
        case AskOffer() | AskChoice():
            use = question.use
            whose = f"{seen.units[use.user].name}'s {use.ability.name}"
            each = isinstance(question, AskChoice) and question.effect.to in GROUPS
            whose += (
                f" for {seen.units[use.target].name}" if each and use.target is not None else ""
            )
            return f"{whose} ({why})" if (why := occasion(seen)) else whose
        case AskSquare(purpose="arrival"):
            squares = ", ".join(map(str, markers_of(seen, question.seat)))
            return f"{board_question(seen)} ({squares})"
        case AskSquare() | AskFreeAttack():
            return board_question(seen)
        case AskPlace():
            unit = seen.units[question.unit]
            return f"{question.name} moves {unit.name} {place_limit(question)} from {unit.at}"
    acting = isinstance(question, AskAction)
    unit = seen.units[question.unit if isinstance(question, AskAction) else seen.attack.target]
    return f"{unit.name} {'acts' if acting else 'is attacked'} at {unit.at}, with {unit.ap} AP"


def _choices(seen: State) -> str:
    open_to_all = (o for o in options(seen) if not (o.power and is_face_down(seen, o.power)))
    legal = (option for option in open_to_all if why_unavailable(seen, option) is None)
    return ", ".join(notation.write(seen, option.command) for option in legal)


def card_lines(seen: State, unit: Unit) -> Iterator[str]:
    def figure(name: str) -> str:
        now, changes = stat(seen, unit, name), modifiers(seen, unit, name)
        return f"{now} ({arithmetic(printed(unit, name), changes)})" if changes else str(now)

    card = unit.character
    yield unit_line(seen, unit)
    yield _level_line(card)
    yield (
        f"Attack {figure('attack')}, Damage {figure('damage')}, Defense {figure('defense')}, "
        f"Armor {figure('armor')}, Life {unit.life}/{figure('life')}, "
        f"Resistance {figure('resistance')}, Movement {figure('walk')}/{figure('run')}"
    )
    yield f"AP {unit.ap} of {figure('max-ap')}, recovers {figure('recovery')} a turn"
    own = (use.ability for use in seen.index.powers[unit.id] if use.card is None)
    yield from ability_lines(replace(card, abilities=tuple(own)))
    for held in seen.cards:
        if held.card and held.holder == unit.id and not held.discarded:
            yield f"{held.card.name} ({held.card.kind} card): {text.advantage_text(held.card)}"


def printed_card_lines(card: Character | Advantage) -> Iterator[str]:
    """A card that is in no game."""
    if isinstance(card, Advantage):
        yield f"{card.name} ({card.kind} card, {card.cost} points): {text.advantage_text(card)}"
        return
    yield from (card.name, _level_line(card))
    yield (
        f"Attack {card.attack}, Damage {card.damage}, Defense {card.defense}, Armor {card.armor}, "
        f"Life {card.life}, Resistance {card.resistance}, Movement {card.walk}/{card.run}"
    )
    yield f"AP {card.max_ap}, recovers {card.recovery} a turn"
    yield from ability_lines(card)
    yield from army_rules(card)
    for option in card.options:
        said = [option_text(option), *(f"{a.name}: {text.rules_text(a)}" for a in option.abilities)]
        yield f"Option {option.id} ({option.kind}, {option.level:+}): {' '.join(said).strip()}"


def _level_line(card: Character) -> str:
    kinds = (card.faction, card.organization or "wanderer", *card.classes, card.role or "")
    return f"Level {card.level}, {', '.join(title(kind) for kind in kinds if kind)}"


def ability_lines(card: Character) -> Iterator[str]:
    if innate := text.innate_names(card):
        yield ", ".join(innate)
    for ability in card.abilities:
        cost = "" if ability.kind == "passive" else f"{ability.cost} AP, "
        mark = "" if ability.automated else f", {text.NOT_AUTOMATED}"
        yield f"{ability.name} ({cost}{text.heading(ability)}{mark}): {text.rules_text(ability)}"
