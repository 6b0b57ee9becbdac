"""Effects in a few words each, for small cards. A star marks one with a condition."""

from itertools import groupby

from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.cards.phrases import standing_text
from engine.text import counted, inches


def gist(effects: tuple[Effect, ...]) -> str:
    return ", ".join(
        area + ", ".join(dict.fromkeys(map(_gist, run))) for area, run in groupby(effects, _area)
    )


def _area(effect: Effect) -> str:
    if effect.to not in v.GROUPS or effect.do == "blast":
        return ""
    return "army " if effect.to == "army" else "aura " if effect.aura else "area "


def _gist(effect: Effect) -> str:
    amount, each = effect.amount, " each" if effect.per else ""
    if effect.standing:
        return f"{standing_text(effect)}{each}{'*' if effect.when else ''}"
    gists = {
        "state": ", ".join(f"{name} {effect.level}" for name in effect.state),
        "heal": f"heal {amount}{each}",
        "lose-life": f"-{amount} life{each}",
        "ap": f"{amount:+} AP{each}",
        "tokens": f"{amount:+} {effect.name}",
        "attack": "attack" if _area(effect) else counted(amount or 1, "more attack") + each,
        "blast": f"blast {inches(effect.within)}" if effect.within else "blast in contact",
        "choose": "/".join(option.name for option in effect.options),
    }
    if effect.do in ("push", "pull", "move", "teleport"):
        return f"{effect.do} {inches(amount)}"
    return gists.get(effect.do, effect.do)
