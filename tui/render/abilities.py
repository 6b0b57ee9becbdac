"""An ability on a card: its heading, and its effect in short or in full."""

import re
from collections.abc import Mapping, Sequence

from rich.text import Text

from engine.cards import text as words
from engine.cards.abilities import Ability
from engine.text import inches, title
from tui.render.bars import cost_circles
from tui.render.lines import clip, flow, paragraph, spread, styled
from tui.theme import Look

_SHORT_TYPES = {"ki": "Ki", "magical": "Mag", "subterfuge": "Sub"}
_MARGIN = "  "


def _named(look: Look, ability: Ability, key: str) -> Text:
    more = "+" if ability.spend and ability.spend.what == "ap" else ""
    cost = cost_circles(look, ability.cost) + more
    return styled(
        look,
        (f"{key or look.signs.dot} ", "accent" if key else "faint"),
        ability.name,
        (f" {cost}" if cost else "", "recovery"),
    )


def _tags(look: Look, ability: Ability, kind: str) -> Text:
    reach = inches(ability.range) if ability.range else ""
    tags = (kind, reach, look.signs.reactive * ability.reactive)
    return styled(look, (" ".join(filter(None, tags)), ability.type or "muted"))


def _in_short(look: Look, ability: Ability, key: str, width: int, most: int) -> list[Text]:
    """A heading, and at most so many lines of effect."""
    name, gist = _named(look, ability, key), words.summary(ability)
    kinds = (title(ability.type), _SHORT_TYPES[ability.type]) if ability.type else ("",)
    tags = [_tags(look, ability, kind) for kind in kinds]
    fitting = next((tag for tag in tags if name.cell_len + tag.cell_len < width), None)
    if fitting is None and most:
        gist = f"{tags[-1].plain}: {gist}"
    heading = spread(look, name, fitting or Text(), width)
    colour = "muted" if ability.automated else "warning"
    effect = paragraph(look, gist, width, colour, _MARGIN)
    parts = (styled(look, (clause, colour)) for clause in re.split("(?<=,) ", gist))
    clauses = flow(look, parts, width - len(_MARGIN), " ")
    if len(clauses) == len(effect) > 1 and not any(li.plain.startswith(" ") for li in clauses):
        effect = [styled(look, _MARGIN, line) for line in clauses]  # no figure left on its own
    if len(effect) > most == 1:
        effect = [clip(look, styled(look, (_MARGIN + gist, colour)), width)]
    return [heading, *effect[:most]]


def summaries(
    look: Look, abilities: Sequence[Ability], keys: Mapping[str, str], width: int, room: int
) -> list[Text]:
    """As much of each as fits in `room` lines; what does not says "+2 more"."""
    if len(abilities) > room:
        kept = abilities[: max(room - 1, 0)]
        more = styled(look, (f"+{len(abilities) - len(kept)} more", "muted"))
        return [*summaries(look, kept, keys, width, len(kept)), more][:room]
    drawn = [_in_short(look, a, keys.get(a.name, ""), width, 0) for a in abilities]
    for most in (1, room):
        for place, ability in enumerate(abilities):
            longer = _in_short(look, ability, keys.get(ability.name, ""), width, most)
            if sum(map(len, drawn)) - len(drawn[place]) + len(longer) <= room:
                drawn[place] = longer
    return [line for lines in drawn for line in lines]


def in_full(look: Look, ability: Ability, key: str, width: int) -> list[Text]:
    name = _named(look, ability, key)
    name.stylize("bold")
    mark = f" {look.signs.reactive}" * ability.reactive
    kind = styled(look, (words.heading(ability) + mark, ability.type or "muted"))
    fits = name.cell_len + kind.cell_len < width
    lines = [spread(look, name, kind, width)] if fits else [name, styled(look, _MARGIN, kind)]
    lines += paragraph(look, words.rules_text(ability), width, "", _MARGIN)
    if not ability.automated:
        lines += paragraph(look, f"({words.NOT_AUTOMATED})", width, "warning", _MARGIN)
    if ability.note:
        lines += paragraph(look, ability.note, width, "italic muted", _MARGIN)
    return lines
