"""Effects in a few words each, for small cards. A star marks a standing one with a condition."""

from itertools import groupby

from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.cards.phrases import each


def effects_summary(effects: tuple[Effect, ...]) -> str:
    return ", ".join(
        area + ", ".join(dict.fromkeys(map(_summary, run))) for area, run in groupby(effects, _area)
    )


def _area(effect: Effect) -> str:
    if effect.to not in v.GROUPS or "spreads" in effect.word.traits:
        return ""
    return "army " if effect.to == "army" else "aura " if effect.aura else "area "


def _summary(effect: Effect) -> str:
    summary = effect.word.summary(effect)
    return f"{summary}{each(effect)}{'*' if effect.when else ''}" if effect.standing else summary
