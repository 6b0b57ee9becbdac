"""A small card's abilities, in as many words as its room allows."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.text import Text

from engine.cards.abbreviations import SHORTEST, abbreviated
from engine.cards.abilities import Ability
from engine.cards.summaries import summary
from engine.text import title
from tui.render.abilities import name_and_cost
from tui.render.lines import clip, safe, spread, styled
from tui.theme import Look

Lines = list[Text]
_UNBROKEN = re.compile(r"\(Eff\w* \d+\)\S*|[+-]\d+\"? \S+|\S+(?: \d+\"?(?![\w/+-])[,;:]?)?")
"""A word, or one with the figure that belongs to it."""
_WIDE = 38
"""From this width a type is a word, and summaries may be in full. A narrower card sends less."""


def whole_summaries(
    look: Look, abilities: Sequence[Ability], keys: Mapping[str, str], width: int, room: int
) -> Lines | None:
    """In the plainest wording that fits, which is the same for all. None if none does."""
    wordings = [(1, False), (1, True), (SHORTEST, False), (SHORTEST, True)]
    for level, packed in [(0, False)] * (width >= _WIDE) + wordings:
        drawn = (_whole(look, a, keys.get(a.name, ""), width, level, packed) for a in abilities)
        if len(lines := [line for each in drawn for line in each]) <= room:
            return lines
    return None


def cut_summaries(
    look: Look, abilities: Sequence[Ability], keys: Mapping[str, str], width: int, room: int
) -> Lines:
    """The longest is cut first, and each cut is marked. Those with no line at all are counted."""
    if len(abilities) > room:
        kept = abilities[: max(room - 1, 0)]
        more = styled(look, (f" +{len(abilities) - len(kept)} more", "muted"))
        return [*cut_summaries(look, kept, keys, width, len(kept)), more][: max(room, 0)]
    left = [list(_ever_shorter(look, a, keys.get(a.name, ""), width)) for a in abilities]
    while sum(len(forms[0]) for forms in left) > room:
        del max(left, key=lambda forms: len(forms[0]))[0]
    return [line for forms in left for line in forms[0]]


@lru_cache(maxsize=4096)
def _whole(look: Look, ability: Ability, key: str, width: int, level: int, packed: bool) -> Lines:
    """Packed, its effects start on the heading's line where that saves one."""
    whole = summary(ability)
    opening, effects, terms = (abbreviated(p, level) for p in (whole.opening, *whole[2:]))
    heading, rest = _heading(look, ability, key, width), _effects_and_terms(ability, effects, terms)
    run_on = _flowed(look, heading, [(opening + ":" * bool(rest), "text"), *rest], width)
    if heading.cell_len + cell_len(opening) < width:
        apart = [spread(look, heading, styled(look, (opening, "text")), width)]
    else:
        apart, rest = [clip(look, heading, width)], [(opening + ":" * bool(rest), "text"), *rest]
    apart += _flowed(look, Text(no_wrap=True), rest, width) if rest else []
    return run_on if packed and len(run_on) < len(apart) else apart


@lru_cache(maxsize=1024)
def _ever_shorter(look: Look, ability: Ability, key: str, width: int) -> list[Lines]:
    """Its summary in fewer and fewer lines. What it is, and when it may be used, go last."""
    whole, more = summary(ability), look.signs.more
    opening, effects, terms = (abbreviated(p, SHORTEST) for p in (whole.opening, *whole[2:]))
    heading, words = _heading(look, ability, key, width), _UNBROKEN.findall(effects)
    forms = [_whole(look, ability, key, width, SHORTEST, True)]
    for kept in (terms, ""):
        for count in reversed(range(bool(kept), len(words) + (kept != terms))):
            cut = " ".join(words[:count]).rstrip(",;: ") + more
            parts = [(f"{opening}:", "text"), (cut, _colour(ability)), (kept, "muted")]
            if len(form := _flowed(look, heading, parts, width)) < len(forms[-1]):
                forms.append(form)
    while len(forms[-1]) > 1:
        *first, last = (line.copy() for line in forms[-1][:-1])
        last.truncate(width - 1)
        forms.append([*first, last.append(more)])
    return forms


def _heading(look: Look, ability: Ability, key: str, width: int) -> Text:
    name = title(ability.type or "")
    mark = f" {name}" if width >= _WIDE else " " * (not ability.cost) + name[:1]
    colour = ability.type if ability.type and width >= _WIDE else "recovery"
    return styled(look, name_and_cost(look, ability, key), (mark.rstrip(), colour))


def _colour(ability: Ability) -> str:
    return "muted" if ability.automated else "warning"


def _effects_and_terms(ability: Ability, effects: str, terms: str) -> list[tuple[str, str]]:
    parts = ((effects + ";" * bool(effects and terms), _colour(ability)), (terms, "muted"))
    return [part for part in parts if part[0]]


def _flowed(look: Look, start: Text, parts: Sequence[tuple[str, str]], width: int) -> Lines:
    """The parts, each in its style, from the end of `start` on."""
    lines = [start.copy()]
    for phrase, style in parts:
        for word in _UNBROKEN.findall(safe(look, phrase)):
            if lines[-1] and lines[-1].cell_len + 1 + cell_len(word) > width:
                lines.append(Text(no_wrap=True))
            lines[-1].append(f" {word}", look.style(style))
    return [clip(look, line, width) for line in lines]
