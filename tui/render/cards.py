"""Cards as lists of lines, each exactly `width` wide. `lines.joined` makes one renderable."""

from collections.abc import Callable, Sequence

from rich.text import Text

from engine.cards import text as words
from engine.cards.characters import Advantage, Character
from engine.model.records import CardInPlay, Unit
from engine.model.state import State
from engine.rules.conditions import engaged
from engine.rules.stats import arithmetic, modifiers, printed, stat
from engine.text import title
from tui.control.game.keyed_options import numbered
from tui.render.abilities import in_full, summaries
from tui.render.bars import ap_bar, badly_hurt, label, life_bar, seat_ink
from tui.render.lines import box, fit, flow, paragraph, spread, styled
from tui.theme import Look

SMALL_HEIGHT = 17
_NAMES = {
    "attack": "Attack", "damage": "Damage", "defense": "Defense", "armor": "Armor", "life": "Life",
    "resistance": "Resist", "walk": "Walk", "run": "Run", "max-ap": "Max AP",
    "recovery": "Recovery", "range": "Range", "zone": "Zone",
}  # fmt: skip
_HELPFUL = ("haste", "shield", "protection", "healing")
StatLookup = Callable[[str], int]


def character_card(
    look: Look, card: Character, width: int, *, height: int | None = None
) -> list[Text]:
    """The full card or, given a height, the small one."""
    inner = width - 4
    lines = _figures(look, card, _printed(card), card.life, card.max_ap, inner, not height)
    lines += flow(look, _innate(look, card), inner)
    if height:
        lines += summaries(look, card.abilities, {}, inner, height - 2 - len(lines))
    else:
        lines += _abilities_in_full(look, card, {}, inner)
    name, level = styled(look, (card.name, "bold")), styled(look, (str(card.level), "accent"))
    return box(look, _filled(lines, height), width, name, corner=level)


def advantage_card(look: Look, card: Advantage, width: int) -> list[Text]:
    lines = [styled(look, (f"{title(card.kind)} card", "muted"))]
    lines += advantage_lines(look, card, width - 4)
    if card.about:
        lines += [Text(), *paragraph(look, card.about, width - 4, "italic muted")]
    name, cost = styled(look, (card.name, "bold")), styled(look, (str(card.cost), "accent"))
    return box(look, lines, width, name, corner=cost)


def advantage_lines(look: Look, card: Advantage, width: int) -> list[Text]:
    lines = paragraph(look, words.advantage_text(card), width)
    return lines + [styled(look, (f"({words.NOT_AUTOMATED})", "warning"))] * (not card.automated)


def small_card(
    look: Look,
    view: State,
    unit: Unit,
    width: int,
    height: int = SMALL_HEIGHT,
    keys: Sequence[str] = "123456789",
) -> list[Text]:
    inner, card = width - 4, unit.character
    lines = _unit_figures(look, view, unit, inner, False)
    notes = [*status(look, view, unit), *_changes(look, view, unit)]
    held, causes = _held_in_short(look, view, unit), " ".join(note.plain for note in notes)
    footer = flow(look, held, inner - 1)
    notes += _innate(look, card, short=True)
    if len(footer) > 1:
        notes += [name for name in held[:-1] if name.plain not in causes]
        footer = held[-1:]
    room = height - 2 - len(lines)
    noted = flow(look, notes, inner)
    if len(noted) > (most := max(room - len(card.abilities), 2)):
        noted[most - 1 :] = [styled(look, (f"+{len(noted) - most + 1} more", "muted"))]
    lines += noted or [Text()]
    lines += summaries(
        look, card.abilities, _keys(view, unit, keys), inner, room - len(noted or ".")
    )
    return _framed(look, unit, _filled(lines, height), width, footer[0] if footer else None)


def full_card_lines(
    look: Look, view: State, unit: Unit, width: int, keys: Sequence[str] = "123456789"
) -> list[Text]:
    """The full card without its frame."""
    lines = _unit_figures(look, view, unit, width, True)
    notes = [*status(look, view, unit), *_changes(look, view, unit), *_innate(look, unit.character)]
    lines += flow(look, notes, width)
    lines += _abilities_in_full(look, unit.character, _keys(view, unit, keys), width)
    for held in _cards_of(view, unit):
        whose = "army card" if held.holder is None else "card"
        if held.card is None:
            lines += [Text(), styled(look, (f"A face-down {whose}", "muted"))]
            continue
        kind = f"  {held.card.kind} card{'' if held.revealed else ', face down'}"
        lines += [Text(), styled(look, (held.card.name, "bold accent"), (kind, "muted"))]
        lines += advantage_lines(look, held.card, width)
    return lines


def card_title(look: Look, unit: Unit) -> Text:
    name = (unit.character.name, f"bold {seat_ink(unit.seat)}")
    return styled(look, label(look, unit), " ", name)


def status(look: Look, view: State, unit: Unit) -> list[Text]:
    """All that is the matter with a unit, a word or two each."""
    if unit.at is None:
        return [styled(look, ("to be deployed" if unit.life else "removed", "muted"))]
    marks = (
        ("active", "accent", view.active is unit),
        ("spent", "muted", unit.spent),
        ("engaged", "warning", engaged(view, unit)),
        ("hidden", "subterfuge", unit.hidden),
        ("badly hurt", "bad", badly_hurt(unit.life, stat(view, unit, "life"))),
    )
    found = [(word, colour) for word, colour, holds in marks if holds]
    for name, level in unit.states.items():
        found.append((f"{name} {level}", "good" if name in _HELPFUL else "bad"))
    found += [(f"{count} {name}", "accent") for name, count in unit.tokens.items() if count]
    lasting = dict.fromkeys(e.name for e in view.lasting if e.holder == unit.id)
    return [styled(look, part) for part in (*found, *((name, "magical") for name in lasting))]


def _printed(card: Character) -> StatLookup:
    return lambda name: getattr(card, name.replace("-", "_")) or 0


def _unit_figures(look: Look, view: State, unit: Unit, width: int, full: bool) -> list[Text]:
    def now(name: str) -> int:
        return stat(view, unit, name)

    return _figures(look, unit.character, now, unit.life, unit.ap, width, full)


def _figures(
    look: Look, card: Character, now: StatLookup, life: int, ap: int, width: int, full: bool
) -> list[Text]:
    base, half = _printed(card), min(width // 2, 18)

    def figure(name: str) -> Text:
        change = now(name) - base(name)
        colour = "bold" if not change else "bold good" if change > 0 else "bold bad"
        return styled(look, (str(now(name)), colour))

    def named(name: str, column: int) -> Text:
        was = f"({base(name)})" if now(name) != base(name) else ""
        gap = 1 if was and half < 15 else column - len(_NAMES[name])
        return styled(look, (_NAMES[name] + " " * gap, "muted"), figure(name), (was, "muted"))

    def pair(left: Text, right: Text) -> Text:
        return styled(look, fit(look, left, max(half + 1, left.cell_len + 1)), right)

    move = styled(look, ("Move ", "muted"), figure("walk"), "/", figure("run"))
    bar = life_bar(look, life, now("life"), min(width - 11, 20))
    points = ap_bar(look, ap, now("max-ap"), now("recovery"))
    return [
        *_identity(look, card, width, full),
        pair(named("attack", 8), named("damage", 7)),
        pair(named("defense", 8), named("armor", 7)),
        styled(look, ("Life ", "muted"), bar, (f" {life:>2}/{now('life')}", "bold")),
        pair(named("resistance", 8), move),
        spread(
            look,
            styled(look, ("AP ", "muted"), points, (f" {ap}/{now('max-ap')}", "bold")),
            styled(look, (f"+{now('recovery')} a turn", "muted")),
            min(width, 31),
        ),
    ]


def _identity(look: Look, card: Character, width: int, full: bool) -> list[Text]:
    mark = getattr(look.signs, card.faction)
    classes, group = "/".join(map(title, card.classes)), title(card.organization or "wanderer")
    parts = [mark, title(card.faction), group, classes, title(card.role or "")]
    if full:
        team = f", of {title(card.team)}" if card.team else ""
        return paragraph(look, " ".join(parts).strip() + team, width, "muted")
    brief = "/".join(title(name)[:3] for name in card.classes)
    ways = (parts, parts[:4], [mark, group, classes], [mark, group, brief])
    lines = [" ".join(way).strip() for way in ways]
    return [styled(look, (next((li for li in lines if len(li) <= width), lines[-1]), "muted"))]


def _changes(look: Look, view: State, unit: Unit) -> list[Text]:
    """Each changed stat with its base and its cause."""
    found = {
        shown: arithmetic(printed(unit, name), changes)
        for name, shown in _NAMES.items()
        if (changes := modifiers(view, unit, name)) and (name != "range" or unit.character.range)
    }
    walk, run = (found.get(shown, "").partition(" ") for shown in ("Walk", "Run"))
    if walk[2] and walk[2] == run[2]:
        del found["Walk"], found["Run"]
        found["Move"] = f"{walk[0]}/{run[0]} {run[2]}"
    return [styled(look, (f"{shown} {sums}", "muted")) for shown, sums in found.items()]


def _innate(look: Look, card: Character, short: bool = False) -> list[Text]:
    names = words.innate_names(card)
    return [
        styled(look, name.replace("Ranged Attack", "Range") if short else name) for name in names
    ]


def _keys(view: State, unit: Unit, keys: Sequence[str]) -> dict[str, str]:
    return {use.ability.name: key for use, key in zip(numbered(view, unit), keys, strict=False)}


def _abilities_in_full(look: Look, card: Character, keys: dict[str, str], width: int) -> list[Text]:
    lines = [Text()] if card.abilities else []
    for ability in card.abilities:
        lines += in_full(look, ability, keys.get(ability.name, ""), width)
    if card.about:
        lines += [Text(), *paragraph(look, card.about, width, "italic muted")]
    return lines


def _cards_of(view: State, unit: Unit) -> list[CardInPlay]:
    own = (held for held in view.cards if held.seat == unit.seat and not held.discarded)
    return [held for held in own if held.holder in (None, unit.id)]


def _held_in_short(look: Look, view: State, unit: Unit) -> list[Text]:
    cards = _cards_of(view, unit)
    shown = [styled(look, (c.card.name, "accent")) for c in cards if c.card and c.revealed]
    own, army = (sum(not c.revealed and c.holder == who for c in cards) for who in (unit.id, None))
    if own or army:
        counts = [f"{own} own" if army else str(own)] * bool(own) + [f"{army} army"] * bool(army)
        shown.append(styled(look, (f"{', '.join(counts)} face down", "muted")))
    return shown


def _filled(lines: list[Text], height: int | None) -> list[Text]:
    return (lines + [Text()] * height)[: height - 2] if height else lines


def _framed(look: Look, unit: Unit, lines: list[Text], width: int, foot: Text | None) -> list[Text]:
    level = styled(look, (str(unit.character.level), "accent"))
    return box(look, lines, width, card_title(look, unit), corner=level, footer=foot)
