"""An army as lines of text."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from engine.cards.armies import Army, faults
from engine.cards.army_notes import notes
from engine.cards.characters import Advantage, Character
from engine.text import counted, title
from tui.control.army_draft import public_faults
from tui.render.text import plain, spread
from tui.theme import Look

_FACTION_STYLES = {"light": "accent", "dark": "magical", "unaligned": "muted"}
_FIGURES = {"attack": "Att", "damage": "Dam", "defense": "Def", "armor": "Arm", "life": "Life"}
_WIDE = 54


def marked_name(look: Look, card: Character | Advantage, style: str = "text") -> Text:
    if isinstance(card, Advantage):
        return plain(card.name, style)
    mark = (getattr(look.signs, card.faction), _FACTION_STYLES[card.faction])
    return Text.assemble(mark, " ", plain(card.name, style))


def character_line(look: Look, army: Army, character: Character, width: int) -> Text:
    """With its options and what it costs this army. A summon is set in under its Summoner."""
    price = character.level if character.summon else army.price(character)
    right = Text.assemble((figures(character, width), "muted"), f"{price:>4}")
    name = plain(f"  + {character.name}") if character.summon else marked_name(look, character)
    options = plain("".join(f", {option.name}" for option in character.picked), "muted")
    return spread(Text.assemble(name, options), right, width)


def figures(character: Character, width: int) -> str:
    """Its main stats on a wide line, and its classes on a narrow one."""
    if width >= _WIDE:
        return "".join(f"{getattr(character, name):>5}" for name in _FIGURES) + " "
    return "/".join(title(name)[:3] for name in character.classes)


def figures_heading(width: int) -> Text:
    names = "".join(f"{name:>5}" for name in _FIGURES.values()) + "  Pts"
    return Text(names if width >= _WIDE else "", "muted")


def allegiance(army: Army) -> str:
    """What its characters have in common."""
    groups = {character.organization or "wanderers" for character in army.characters}
    factions = {character.faction for character in army.characters} - {"unaligned"}
    if army.build == "organization" and len(groups) > 1:
        groups.discard("wanderers")
    common = groups if len(groups) == 1 else factions
    return title(next(iter(common))) if len(common) == 1 else ""


def card_line(card: Advantage, width: int) -> Text:
    name = plain(f"{'+' if card.on_army else '  +'} {card.name}", "subterfuge")
    return spread(name, Text(str(card.cost), "subterfuge"), width)


def build_and_rules(army: Army) -> str:
    return f"{title(army.build)} build, {army.rules} rules"


def points_meter(army: Army, cells: int = 12) -> Text:
    limit = army.points + army.card_allowance
    style = "bad" if army.cost > limit or army.levels > army.points else "good"
    full = min(cells, army.cost * cells // limit)
    extra = f"+{army.card_allowance}" if army.card_allowance else ""
    return Text.assemble(
        (f"{army.cost}/{army.points}{extra} ", f"bold {style}"),
        ("█" * full, style),
        ("░" * (cells - full), "faint"),
    )


def fault_lines(found: list[str]) -> RenderableType:
    table = Table.grid(padding=(0, 1))
    for fault in found:
        table.add_row(Text("!", "bold bad"), plain(fault[:1].upper() + fault[1:], "bad"))
    return table


def roster(look: Look, army: Army, width: int, *, secret: bool = False) -> RenderableType:
    """With its faults. Of a `secret` army's advantage cards it shows only how many there are."""
    lines: list[RenderableType] = [Text(build_and_rules(army), "muted")]
    lines.append(Text(f"{army.levels} levels", "good") if secret else points_meter(army, 20))
    found = public_faults(army) if secret else faults(army)
    lines += [fault_lines(found)] * bool(found) + [spread("", figures_heading(width), width)]
    for recruit in army.units:
        lines.append(character_line(look, army, recruit.character, width))
        lines += [] if secret else [card_line(card, width) for card in recruit.cards]
        lines += [character_line(look, army, summon, width) for summon in recruit.summons]
    if not secret:
        lines += [card_line(card, width) for card in army.cards]
    elif army.all_cards:
        lines.append(Text(f"+ {counted(len(army.all_cards), 'face-down card')}", "subterfuge"))
    if army.needs_referee:
        lines += [Text(), Text("Some of its abilities need the referee's hand.", "warning")]
    lines += [] if secret else [plain(f"{note}.", "warning") for note in notes(army)]
    if army.about and not secret:
        lines += [Text(), plain(army.about, "italic muted")]
    return Group(*lines)
