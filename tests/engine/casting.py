"""Short ways to give a unit one ability, called It, and use it."""

from engine.rules.stats import stat
from tests.helpers import Game, ability, holding, unit

DRAINED = unit(ap=0)
ROUND = "end; activate 2b; end"
MARK = {"name": "mark", "amount": 1}


def user(kind, *effects, me=None, **keys):
    paid = {} if kind == "passive" else {"cost": 1}
    return holding(ability("It", kind, *effects, **paid | keys), **me or {})


def active(drawing, **keys):
    return Game(drawing, **keys).play("activate 1a")


def cast(*effects, drawing="A..b....", b=DRAINED):
    return active(drawing, A=user("effect", *effects, target="enemy"), b=b).play("use it 2b")


def strike(*effects, dice=(4,), b=DRAINED, drawing="Ab...c", me=None):
    return active(drawing, dice=dice, A=user("attack", *effects, me=me), b=b).play("use it 2b")


def figure(game, letter, name):
    return stat(game.state, game[letter], name)


def marked(game):
    return "".join(u.name * u.tokens.get("mark", 0) for u in game.state.units)
