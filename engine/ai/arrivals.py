"""Where the computer brings units onto the table, puts its markers, and aims a free attack."""

from collections.abc import Iterable, Iterator
from random import Random

from engine.analysis.odds import blow_odds
from engine.analysis.options import is_legal
from engine.board.lines import disc
from engine.board.squares import Square, between_centres
from engine.board.terrain import DIFFICULT
from engine.model.arrival_steps import AskFreeAttack, AskSquare
from engine.model.commands import PASS, Command
from engine.model.markers import INFILTRATION
from engine.model.records import AbilityUse, Attack, Unit
from engine.model.state import State
from engine.rules.ability_costs import ability_range
from engine.rules.free_attacks import free_attacks
from engine.rules.intangibility import can_harm
from engine.rules.square_choices import legal_squares
from engine.rules.summoning import waiting_summon, why_not_there

MOST_SQUARES = 200
"""How many of a question's squares are weighed."""


def square(state: State, question: AskSquare, rng: Random) -> Command:
    unit, squares = state.units[question.unit], list(legal_squares(state, question))
    if question.purpose == "landing":  # so that a sample cannot miss the squares that matter
        contact = [at for at in squares if _beside(state, unit, at)]
        squares = contact or squares
    squares = rng.sample(squares, min(len(squares), MOST_SQUARES))
    merit = {
        "infiltration": _marker_merit,
        "arrival": _striking_merit,
        "landing": _landing_merit,
        "marker": _nearness_to_friends,
    }[question.purpose]
    best = max(squares, key=lambda at: merit(state, unit, at))
    waits = question.purpose == "arrival" and _gap(state, unit, best) > 2 * unit.character.run
    return PASS if waits and is_legal(state, PASS) else Command("place", square=best)


def _gap(state: State, unit: Unit, at: Square) -> float:
    """To the nearest enemy."""
    return min((between_centres(at, enemy.square) for enemy in state.enemies(unit)), default=0.0)


def _middle(squares: Iterable[Square]) -> tuple[float, float]:
    columns, rows = zip(*squares, strict=True)
    return sum(columns) / len(columns), sum(rows) / len(rows)


def _marker_merit(state: State, unit: Unit, at: Square) -> float:
    """Near the middle, where the armies will meet, and in cover."""
    board = state.board
    centre = Square(board.width // 2, board.height // 2)
    mine = [m.at for m in state.markers if m.seat == unit.seat and m.name == INFILTRATION]
    return (board[at] in DIFFICULT) * (unit.character.range is not None) - between_centres(
        at, centre
    ) * (1 if mine else 0.5)


def _striking_merit(state: State, unit: Unit, at: Square) -> float:
    """As far from the enemy as it can be and still attack."""
    card = unit.character
    return -abs(_gap(state, unit, at) - (card.range or card.walk) * 0.7)


def _beside(state: State, unit: Unit, at: Square) -> list[Unit]:
    return [e for e in state.enemies(unit) if not e.hidden and state.board.adjacent(at, e.square)]


def _landing_merit(state: State, unit: Unit, at: Square) -> float:
    """Beside the enemy that it hurts most, and away from the rest."""
    attacks = [
        Attack(unit.id, enemy.id, "melee")
        for enemy in _beside(state, unit, at)
        if can_harm(state, unit, enemy)
    ]
    crowd = sum(between_centres(at, enemy.square) < 6 for enemy in state.enemies(unit))
    return max((attack_worth(state, attack) for attack in attacks), default=0.0) - crowd


def _nearness_to_friends(state: State, unit: Unit, at: Square) -> float:
    """Between its friends and the middle of the table, where they are heading."""
    board = state.board
    friends = [u.square for u in state.units if u.side == unit.side and u.at]
    column, row = _middle([*friends, *[Square(board.width // 2, board.height // 2)] * 9])
    return -abs(at.column - column) - abs(at.row - row)


def attack_worth(state: State, attack: Attack) -> float:
    """In levels, if the target does not dodge."""
    target, odds = state.units[attack.target], blow_odds(state, attack)
    share = odds.expected(target.life) / target.character.life + odds.kills(target.life)
    return share * target.character.level / 2


def free_attack(state: State, question: AskFreeAttack) -> Command:
    attacks = free_attacks(state, state.units[question.unit], question.effect)
    return Command("attack", max(attacks, key=lambda attack: attack_worth(state, attack)).target)


def summoning_squares(state: State, use: AbilityUse) -> Iterator[Square]:
    """The one square from which the summon is best placed to attack, if there is any."""
    board, user = state.board, state.units[use.user]
    summon, reach = waiting_summon(state, user, use.ability.summons), ability_range(state, use)
    if summon is None:
        return
    near = board.squares(disc(board, user.square, reach + 1))
    for at in sorted(near, key=lambda at: -_striking_merit(state, summon, at)):
        if board.distance(user.square, at) <= reach and not why_not_there(state, at):
            yield at
            return


def reach_share(state: State, summon: Unit, at: Square) -> float:
    """1 if a summon that arrives there can attack this turn, and less the further off it is."""
    card = summon.character
    reach = max(card.run, (card.range or 0) + card.walk) + 1
    gap = _gap(state, summon, at)
    return 1.0 if gap <= reach else 0.35 if gap <= reach + card.run else 0.0
