"""The slow, plain way to the odds: play a command out for every face of every roll."""

from math import isclose

from engine.analysis.forecast import Forecast
from engine.analysis.options import fallback, is_legal, legal_commands
from engine.game import advance, begin
from engine.model.commands import DODGE
from engine.model.dice import FACES, NeedsDice, ways
from engine.model.steps import AskAction, AskReaction
from engine.model.view import imagined


class TooMany(Exception):
    pass


def enumerated(seen, command, dodging=False, most=10**6):
    """For an action, or for a reaction to one."""
    floor = 1 + max(n for n, step in enumerate(seen.stack) if isinstance(step, AskAction))
    side = seen.setup.side(seen.pending.seat)
    result, waiting = Forecast(), [(begin(seen, command), 1.0, None)]
    while waiting:
        state, chance, hit = waiting.pop()
        if state.over or len(state.stack) <= floor:
            _count(seen, state, chance, hit, result)
            if (most := most - 1) < 0:
                raise TooMany
            continue
        # The command's own attack is the outermost: it is over once none is under way.
        outermost = hit is None and len(state.attacks) == 1
        if outermost and isinstance(state.pending, AskReaction):
            result.defenses |= _defenses(state)
        for after, share in _next(state, dodging, side):
            rolls = [event.kind == "hit" for event in after.events if event.kind in ("hit", "miss")]
            over = outermost and (rolls or not after.attacks)
            waiting.append((after, chance * share, any(rolls) if over else hit))
    return result


def _defenses(state):
    """Each legal answer is played, to see which defense it declares."""
    found = set()
    for command in legal_commands(state) if not state.attack.defense else ():
        after = begin(imagined(state, "defenses"), command)
        while len(after.stack) > len(state.stack) and advance(after):
            found.update(filter(None, (attack.defense for attack in after.attacks[:1])))
        found |= {"basic dodge"} if command == DODGE else set()
    return found


def _next(state, dodging, side):
    after = state.copy()
    try:
        if not advance(after):
            enemy = after.setup.side(after.pending.seat) != side
            after = begin(
                after, DODGE if dodging and enemy and is_legal(after, DODGE) else fallback(after)
            )
    except NeedsDice as needed:
        for face in FACES:
            after = state.copy()
            after.fixed_dice = (face,) * needed.count
            advance(after)
            yield after, ways(face, needed.count, lowest=needed.lowest) / 10**needed.count
    else:
        yield after, 1.0


def _count(before, after, chance, hit, result):
    result.hit += chance * bool(hit)
    for was, unit in zip(before.units, after.units, strict=True):
        result.loss[unit.id] += chance * (was.life - unit.life)
        result.removed[unit.id] += chance * bool(was.life and not unit.life)


def agrees(stated, due):
    pairs = [(stated.hit, due.hit)]
    for unit in due.loss:
        pairs += [(stated.loss[unit], due.loss[unit]), (stated.removed[unit], due.removed[unit])]
    return stated.exact and all(isclose(a, b, abs_tol=1e-9) for a, b in pairs)
