"""Simple opponents, each with one idea. They dodge by the standing order, and never counter."""

from random import Random

from engine.ai.players import decide
from engine.analysis.options import commands, fallback, is_legal, options
from engine.board.squares import between_centres
from engine.model.commands import END, Command
from engine.play.standing_orders import standing_answer
from engine.rules import routes
from engine.rules.stats import innate_range, stat

SQUARES_TRIED = 12


def opponent(act):
    """`act` gives the active unit's commands, the most wanted first."""

    def answer(seen, stream):
        if seen.pending.tag == "action":
            return next((c for c in act(seen, seen.active) if is_legal(seen, c)), END)
        if seen.pending.tag in ("deploy", "activate"):
            return decide("easy", seen, stream)
        return standing_answer(seen, absent=True) or fallback(seen)

    return answer


def enemies(seen, unit):
    return [other for other in seen.units if other.at and other.side != unit.side]


def gap(seen, unit, at):
    return min(between_centres(at, enemy.square) for enemy in enemies(seen, unit))


def attacks(seen, unit, verbs=("attack",)):
    """On the enemy with the least life."""
    weakest = sorted(enemies(seen, unit), key=lambda enemy: enemy.life)
    return [Command(verb, enemy.id) for enemy in weakest for verb in verbs]


def moves(seen, unit, cost, verbs=("walk",)):
    """To the squares of least `cost`, if they are better than its own."""
    if seen.activation.moved:
        return
    for verb in verbs:
        walk = routes.walk_mask(seen, unit, stat(seen, unit, "walk"))
        mask = routes.run_mask(seen, unit) if verb == "run" else walk
        squares = [at for at in seen.board.squares() if mask & seen.board.bit(at)]
        Random(seen.turn).shuffle(squares)
        for at in sorted(squares, key=cost)[:SQUARES_TRIED]:
            if cost(at) < cost(unit.square):
                yield Command(verb, square=at)


def rush(seen, unit):
    """Goes straight for the enemy, and spends every AP on attacks."""
    yield from attacks(seen, unit, ("attack", "charge"))
    yield from moves(seen, unit, lambda at: gap(seen, unit, at))
    if any(enemy.hidden for enemy in enemies(seen, unit)):
        yield Command("seek")


def sit(seen, unit):
    """Never moves. It attacks what comes into reach, and keeps an AP to dodge."""
    return attacks(seen, unit) if unit.ap > 2 else []


def kite(seen, unit):
    """Shoots, and backs away to the limit of its range. A unit with no range keeps away."""
    wanted = innate_range(seen, unit) or 99
    yield from attacks(seen, unit) if unit.ap > 2 else ()
    yield Command("escape")
    yield from moves(seen, unit, lambda at: abs(gap(seen, unit, at) - wanted))


def hide(seen, unit):
    """Hides when it can, runs from the enemy, and never attacks."""
    yield Command("escape")
    for option in options(seen) if not unit.hidden else ():
        if option.power and any(effect.do == "hide" for effect in option.power.ability.effects):
            yield from commands(seen, option)
    yield from moves(seen, unit, lambda at: -gap(seen, unit, at), ("run", "walk"))


OPPONENTS = {act.__name__: opponent(act) for act in (rush, sit, kite, hide)}
