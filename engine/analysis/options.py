"""What the deciding seat can do. Options list actions; their targets expand only when asked for."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from engine.board.lines import disc
from engine.board.squares import Square, between_centres, neighbours
from engine.errors import Refused
from engine.game import GNOSIS_OPTIONS, check, why_not
from engine.model.ability_index import AbilityIndex
from engine.model.arrival_steps import AskFreeAttack, AskRedeploy, AskSquare
from engine.model.commands import COUNTER, DODGE, END, PASS, Command
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import AskAction, AskChoice, AskPlace, AskReaction, AskUpkeep, Question
from engine.rules import forced_movement, objective_actions, routes
from engine.rules.ability_commands import ACTIVE, command_for, gnosis_options, listed_powers
from engine.rules.ability_costs import ability_cost, ability_range
from engine.rules.activation import ready_units
from engine.rules.attack_targets import check_attack
from engine.rules.basic_actions import check_charge, check_run, check_walk, move_mask
from engine.rules.deployment import deploy_squares, redeployable, undeployed
from engine.rules.objectives import square_of
from engine.rules.specials import check_special, own_move, takes_aim
from engine.rules.square_choices import SQUARE_RULES, legal_squares
from engine.rules.stats import cost_of, has, innate_range, may_be_under_any, stat
from engine.text import slug

OptionAim = Literal["", "unit", "square"]
OpenDefense = Literal["basic dodge", "dodge", "counter"]
_BASIC: tuple[tuple[Command, str, OptionAim], ...] = (
    (Command("walk"), "Walk", "square"),
    (Command("run"), "Run", "square"),
    (Command("charge"), "Charge", "unit"),
    (Command("attack"), "Attack", "unit"),
    (Command("seek"), "Seek", ""),
    (Command("escape"), "Escape", ""),
)
_CHECKS = {"walk": check_walk, "run": check_run, "charge": check_charge, "attack": check_attack}


class Option(NamedTuple):
    command: Command
    """It still lacks the unit or square that `aim` asks for."""
    label: str
    cost: int = 0
    aim: OptionAim = ""
    power: AbilityUse | None = None

    @property
    def kind(self) -> str:
        """Its ability's kind, or else its verb: a special charge is "charge", as a basic one is."""
        return self.power.ability.kind if self.power else self.command.verb

    @property
    def amounts(self) -> Sequence[int | None]:
        """What may be spent on it, where the player chooses."""
        spend = self.power.ability.spend if self.power else None
        return range(spend.least, spend.most + 1) if spend and spend.least < spend.most else (None,)


_END, _AUTO = Option(END, "End"), Command("deploy", name="auto")
_ACTIVATE = Option(Command("activate"), "Activate", 0, "unit")
_MENUS: WeakKeyDictionary[AbilityIndex, dict[int, tuple[object, list[Option]]]]
_MENUS = WeakKeyDictionary()
"""Each unit's last menu of actions, with the cards that it was made from."""


def options(state: State) -> list[Option]:
    """The menu for the pending decision, with the actions that cannot be taken just now.

    A referee's steps are too free to list: `done` stands for them.
    """
    question = state.pending
    match question:
        case None:
            return []
        case AskAction():
            return list(_actions(state, question))
        case AskReaction():
            return _reactions(state, question)
        case AskUpkeep():
            name = slug(question.name)
            keep = Option(Command("keep", name=name), f"Keep up {question.name}", question.cost)
            return [keep, Option(Command("drop", name=name), "Drop it")]
        case AskChoice():
            names = [choice.name for choice in question.effect.options]
            return [Option(Command("choose", name=slug(name)), name) for name in names]
        case AskSquare():
            rule = SQUARE_RULES[question.purpose]
            declining = [Option(PASS, rule.pass_label)] * is_legal(state, PASS)
            return [Option(Command("place"), rule.label, 0, "square"), *declining]
        case AskFreeAttack():
            return [Option(Command("attack"), "Attack", 0, "unit")]
        case AskRedeploy():
            placing = map(_placing, redeployable(state, question.seat))
            return [*placing, Option(_AUTO, "Leave the rest")]
    return _others(state, question)


def _actions(state: State, question: AskAction) -> list[Option]:
    """The same until a card changes, unless costs vary or abilities may be applied by hand."""
    unit = state.units[question.unit]
    costs_vary = may_be_under_any(state, unit, {"cost", "summoning", "alter"})
    if state.setup.referee != "off" or costs_vary or unit.id in state.index.aides:
        return list_actions(state, question)
    menus = _MENUS.get(state.index) or _MENUS.setdefault(state.index, {})
    kept = menus.get(question.unit)
    if kept is None or kept[0] is not state.cards:
        kept = menus[question.unit] = state.cards, list_actions(state, question)
    return kept[1]


def list_actions(state: State, question: AskAction) -> list[Option]:
    """An active unit's menu, worked out afresh."""
    unit = state.units[question.unit]
    basic = [Option(c, name, cost_of(state, unit, c.verb), aim) for c, name, aim in _BASIC]
    basic += [
        Option(Command(verb), verb.title(), objective_actions.TAKING_COST, "square")
        for verb in objective_actions.verbs_in(state)
    ]
    return [*basic, *_powers(state, question), _END]


def _reactions(state: State, question: AskReaction) -> list[Option]:
    target = state.units[state.attack.target]
    defenses = [
        Option(command, command.verb.title(), cost_of(state, target, command.verb))
        for command in (DODGE, COUNTER)
        if target.seat == question.seat and not state.attack.defense
    ]
    label = "Take the blow" if defenses else "Nothing more" if state.attack.defense else "Pass"
    return [Option(PASS, label), *defenses, *_powers(state, question)]


def open_defenses(state: State) -> set[OpenDefense]:
    """The dodges and counters, basic or special, that are legal at a reaction prompt."""
    found: set[OpenDefense] = set()
    for option in options(state):
        if option.kind in ("dodge", "counter") and is_legal(state, option.command):
            found.add("dodge" if option.kind == "dodge" else "counter")
            if option.command == DODGE:
                found.add("basic dodge")
    return found


def _intercepts(state: State, seat: int) -> list[Option]:
    """One for each cost at which some unit can intercept."""
    own = (unit for unit in state.units if unit.at and unit.seat == seat)
    able = (unit for unit in own if is_legal(state, Command("intercept", unit.id)))
    costs = sorted({cost_of(state, unit, "intercept") for unit in able})
    return [Option(Command("intercept"), "Intercept", cost, "unit") for cost in costs]


def _placing(unit: Unit) -> Option:
    return Option(Command("deploy", unit.id), unit.name, 0, "square")


def _others(state: State, question: Question) -> list[Option]:
    match question.tag:
        case "activate":
            return [_ACTIVATE, *_powers(state, question)]
        case "deploy":
            units = undeployed(state, question.seat)
            able = (unit for unit in units if has(state, unit, "infiltration"))
            hiding = (Option(Command("infiltrate", u.id), f"Infiltrate {u.name}") for u in able)
            return [*map(_placing, units), *hiding, Option(_AUTO, "Deploy for me")]
        case "intercept":
            return [*_intercepts(state, question.seat), Option(PASS, "Pass")]
        case "offer":
            return [*_powers(state, question), Option(PASS, "Pass")]
        case "place":
            return [Option(Command("place"), "Move", 0, "square"), Option(PASS, "Stay")]
        case "approval":
            return [Option(Command("approve"), "Approve"), Option(Command("reject"), "Reject")]
    return [Option(Command("done"), "Done")]


def _powers(state: State, question: Question) -> list[Option]:
    found: dict[Command, Option] = {}
    for power in listed_powers(state, question):
        ability, command = power.ability, command_for(state, question, power)
        aim: OptionAim = ""
        if not (isinstance(question, AskReaction) or ability.whose):
            aim = "unit" if takes_aim(ability) else ""
            aim = "square" if ability.target == "square" and ability.automated else aim
        cost = ability_cost(state, _at_least(power))
        found.setdefault(command, Option(command, ability.name, cost, aim, power))
    return list(found.values())


def _at_least(power: AbilityUse) -> AbilityUse:
    spend = power.ability.spend
    return power._replace(spent=spend.least) if spend else power


def gnosis_for(state: State, option: Option) -> tuple[str, ...]:
    """The Gnosis options that could follow `with` now."""
    question = state.pending
    if question is None or not state.seats[question.seat - 1].gnosis:
        return ()
    if option.power:
        return gnosis_options(option.power)
    return GNOSIS_OPTIONS.get(option.command.verb, ())


def candidate_units(state: State, option: Option) -> list[Unit]:
    """The units that an option might be aimed at. Some may not be legal."""
    question = state.pending
    assert question
    seat, verb = question.seat, option.command.verb
    if verb == "activate":
        return ready_units(state, seat)
    side = state.setup.side(seat)
    if verb == "intercept":
        friends = (unit for unit in state.units if unit.at and unit.side == side)
        return [unit for unit in friends if cost_of(state, unit, verb) == option.cost]
    aim = option.power.ability.target if option.power else "enemy"
    if aim == "enemy":
        return [unit for unit in state.units if unit.side != side and unit.at]
    return [unit for unit in state.units if unit.at and (aim == "any" or unit.side == side)]


def _furthest_target(state: State, option: Option) -> float:
    """No unit that is further than this from the actor can be the option's target."""
    unit, verb, power = state.active, option.command.verb, option.power
    if unit is None or not isinstance(state.pending, AskAction):
        return inf
    if power and (power.card is not None or power.user != unit.id or power.ability.buys_reach):
        return inf  # two cards may share a name
    if verb == "charge" or (power and power.ability.kind == "charge"):
        return stat(state, unit, "run", use=power) + 1
    return ability_range(state, power) if power else innate_range(state, unit)


def candidate_squares(state: State, option: Option) -> list[Square]:
    """The squares that an option might be aimed at. Some may not be legal."""
    question, command, power = state.pending, option.command, option.power
    if isinstance(question, AskSquare):
        return list(legal_squares(state, question))
    if isinstance(question, AskPlace):
        return forced_movement.places_for(state, question)
    if command.verb in objective_actions.VERBS.values():
        lying = objective_actions.lying_about(state, command.verb)
        return list(dict.fromkeys(at for number in lying if (at := square_of(state, number))))
    if command.target is not None:
        return deploy_squares(state, state.units[command.target])
    unit = state.units[power.user] if power else state.active
    assert unit
    if power and (effect := own_move(power)):
        return forced_movement.destinations(state, unit, effect)
    if power:
        return squares_within(state, unit.square, ability_range(state, power) + 1.5)
    return list(state.board.squares(move_mask(state, unit, command.verb)))


def squares_within(state: State, centre: Square, most: float) -> list[Square]:
    """The squares up to `most` inches from a square, between centres."""
    return list(state.board.squares(disc(state.board, centre, most)))


def candidates(state: State, option: Option, *, in_range: bool = False) -> Iterator[Command]:
    """Commands that may or may not be legal. `in_range` leaves out targets that are too far."""
    found = aims(state, option, in_range=in_range)
    return (completed(option, aim, amount) for amount in option.amounts for aim in found)


def aims(state: State, option: Option, *, in_range: bool = False) -> Sequence[Unit | Square | None]:
    """What an option might be aimed at; just None for one that takes no aim."""
    if option.aim == "unit":
        units = candidate_units(state, option)
        return _in_range(state, option, units) if in_range and state.activation else units
    return candidate_squares(state, option) if option.aim else (None,)


def completed(option: Option, aim: Unit | Square | None, amount: int | None) -> Command:
    """An option's command with its aim and the amount spent."""
    if aim is None and amount is None:
        return option.command
    verb, target, _, name, _, user, _ = option.command
    if isinstance(aim, Unit):
        return Command(verb, aim.id, None, name, amount, user)
    return Command(verb, target, aim, name, amount, user)


def _in_range(state: State, option: Option, units: list[Unit]) -> list[Unit]:
    most, actor = _furthest_target(state, option), state.active
    if actor is None or most == inf:
        return units
    here, distance = actor.square, state.board.distance
    return [unit for unit in units if unit.at and distance(here, unit.at) <= most]


def commands(state: State, option: Option) -> list[Command]:
    """Every legal way to take an option. Of runs, those that arrive where they are aimed."""
    if why_barred(state, option):
        return []
    found = candidates(state, option, in_range=True)
    if option.command.verb in ("walk", "run", "place"):
        return list(found)
    return [command for command in found if is_legal(state, command)]


def is_legal(state: State, command: Command) -> bool:
    try:
        check(state, command)
    except Refused:
        return False
    return True


def why_barred(state: State, option: Option) -> str | None:
    """What rules out an active unit's action whatever it is aimed at. It is quick to ask."""
    unit, verb, power = state.active, option.command.verb, option.power
    if unit is None or not isinstance(state.pending, AskAction):
        return None
    try:
        if verb in _CHECKS:
            _CHECKS[verb](state, unit)
        elif verb in objective_actions.VERBS.values():
            objective_actions.check_may_take(state, unit, verb)
        elif power and verb == "use" and power.card is None and power.ability.kind in ACTIVE:
            check_special(state, _at_least(power))
    except Refused as refusal:
        return str(refusal)
    return None


def why_unavailable(state: State, option: Option) -> str | None:
    """None if there is a legal way to take it; else the reason for its nearest target."""
    if reason := why_barred(state, option):
        return reason
    actor = state.units[option.power.user] if option.power else state.active
    if actor and option.command.verb in ("walk", "run"):
        return _why_stuck(state, actor, option.command.verb)
    if actor and actor.at and option.aim == "square":
        # Spares listing a whole map's squares, for an ability that reaches across it.
        near = (option.command._replace(square=at) for at in neighbours(actor.at))
        if any(is_legal(state, command) for command in near):
            return None
    found = list(candidates(state, option))
    if actor and actor.at and option.aim:
        here = actor.at
        found.sort(key=lambda c: _remoteness(state, here, c))
    first = None
    for command in found:
        if (reason := why_not(state, command)) is None:
            return None
        first = first or reason
    return first or f"there is no {option.aim} for it"


def _why_stuck(state: State, unit: Unit, verb: str) -> str | None:
    steps = (Command(verb, square=at) for at in neighbours(unit.square) if state.is_free(at))
    if any(is_legal(state, step) for step in steps) or move_mask(state, unit, verb):
        return None
    return f"there is nowhere to {verb} to"


def _remoteness(state: State, here: Square, command: Command) -> float:
    there = command.square or state.units[command.target or 0].square
    return between_centres(here, there) or 1.9  # its own square gives the least useful reason


def legal_commands(state: State) -> list[Command]:
    """One for each different thing that can be done, but for Gnosis and a charge's square."""
    found = [command for option in options(state) for command in commands(state, option)]
    ends = {command.square for command in found if command.verb == "run"}
    return [*found, *_runs_cut_short(state, ends)] if ends else found


def _runs_cut_short(state: State, ends: set[Square | None]) -> Iterator[Command]:
    """A run aimed past an obstacle may stop on a square whose own line is blocked."""
    unit = state.active
    assert unit
    for aim in squares_within(state, unit.square, stat(state, unit, "run")):
        if aim not in ends and is_legal(state, command := Command("run", square=aim)):
            if (end := routes.run_end(state, unit, aim)) not in ends:
                yield command
            ends.add(end)


def fallback(state: State) -> Command:
    """A legal command that does as little as possible."""
    menu = options(state)
    idle = [option for option in menu if option.command.verb in ("pass", "end", "drop")]
    menu = idle + [option for option in menu if option.command.name == "auto"] + menu
    return next(c for option in menu for c in candidates(state, option) if is_legal(state, c))
