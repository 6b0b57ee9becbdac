"""An ability on a card: its heading and its rules text."""

from rich.text import Text

from engine.cards import text as words
from engine.cards.abilities import Ability
from tui.render.bars import cost_circles
from tui.render.lines import paragraph, spread, styled
from tui.theme import Look

_MARGIN = "  "


def name_and_cost(look: Look, ability: Ability, key: str) -> Text:
    more = "+" if ability.spend and ability.spend.what == "ap" else ""
    cost = cost_circles(look, ability.cost) + more
    return styled(
        look,
        (f"{key or look.signs.dot} ", "bold"),
        (ability.name, "bold"),
        (f" {cost}" if cost else "", "recovery"),
    )


def in_full(look: Look, ability: Ability, key: str, width: int) -> list[Text]:
    name = name_and_cost(look, ability, key)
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
