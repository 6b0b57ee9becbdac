"""Cards as lists of lines, each exactly `width` wide. `lines.joined` makes one renderable."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from rich.text import Text

from engine.cards import text as words
from engine.cards.abilities import Ability
from engine.cards.army_text import army_rules, option_text
from engine.cards.characters import Advantage, Character
from engine.cards.vocabulary import HELPFUL
from engine.model.records import CardInPlay, Unit
from engine.model.state import State
from engine.rules.conditions import engaged
from engine.rules.places import whereabouts
from engine.rules.stats import arithmetic, modifiers, printed, stat
from engine.text import title
from tui.control.game.ability_keys import ability_keys
from tui.render.abilities import in_full
from tui.render.ability_summaries import cut_summaries, whole_summaries
from tui.render.bars import ap_bar, badly_hurt, label, life_bar, seat_ink
from tui.render.glossary import glossary_lines
from tui.render.lines import box, clip, fit, flow, paragraph, spread, styled
from tui.theme import Look

SMALL_HEIGHT = 17
_NAMES = {
    "attack": "Attack", "damage": "Damage", "defense": "Defense", "armor": "Armor", "life": "Life",
    "resistance": "Resist", "walk": "Walk", "run": "Run", "max-ap": "Max AP",
    "recovery": "Recovery", "range": "Range", "zone": "Zone",
}  # fmt: skip
_SHORT_NAMES = {"attack": "Atk", "damage": "Dmg", "defense": "Def", "armor": "Arm"}
StatLookup = Callable[[str], int]


def character_card(
    look: Look, card: Character, width: int, *, height: int | None = None
) -> list[Text]:
    """The full card or, given a height, the small one."""
    inner = width - 4
    name, level = styled(look, (card.name, "bold")), styled(look, (str(card.level), "accent"))
    figures = partial(_figures, look, card, _printed(card), card.life, card.max_ap, inner)
    if height:
        lines = _small_card_lines(look, card, figures, _innate(look, card), {}, (width, height))
        return box(look, lines, width, name, corner=level, padding="")
    lines = [*_identity(look, card, inner, True), *figures(0)]
    lines += flow(look, _innate(look, card), inner)
    lines += _abilities_in_full(look, card.abilities, {}, inner)
    lines += _army_building(look, card, inner)
    lines += [*glossary_lines(look, lines, inner), *_about(look, card.about, inner)]
    return box(look, lines, width, name, corner=level)


def advantage_card(look: Look, card: Advantage, width: int) -> list[Text]:
    lines = [styled(look, (f"{title(card.kind)} card", "muted"))]
    lines += advantage_lines(look, card, width - 4)
    lines += [*glossary_lines(look, lines, width - 4), *_about(look, card.about, width - 4)]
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
    notes = [*status(look, view, unit), *_changes(look, view, unit)]
    held, causes = _held_in_short(look, view, unit), " ".join(note.plain for note in notes)
    lasting = [*_innate(look, card, short=True), *(n for n in held if n.plain not in causes)]
    # The frame's foot takes the last of what never changes, face-down cards first.
    fits = (n for n in range(len(lasting)) if _joined(look, lasting[n:]).cell_len < inner)
    first = next(fits, len(lasting))
    figures = partial(_unit_figures, look, view, unit, inner)
    keyed, size = _keys(view, unit, keys), (width, height)
    card = replace(card, abilities=_own_abilities(view, unit))
    lines = _small_card_lines(look, card, figures, notes + lasting[:first], keyed, size)
    level, foot = styled(look, (str(card.level), "bold")), _joined(look, lasting[first:])
    name = card_title(look, unit)
    return box(look, lines, width, name, corner=level, footer=foot, padding="", ruled=False)


def _joined(look: Look, notes: list[Text]) -> Text:
    return styled(look, (", ", "muted")).join(notes)


def full_card_lines(
    look: Look, view: State, unit: Unit, width: int, keys: Sequence[str] = "123456789"
) -> list[Text]:
    """The full card without its frame."""
    lines = _identity(look, unit.character, width, True) + _unit_figures(look, view, unit, width, 0)
    notes = [*status(look, view, unit), *_changes(look, view, unit), *_innate(look, unit.character)]
    lines += flow(look, notes, width)
    lines += _abilities_in_full(look, _own_abilities(view, unit), _keys(view, unit, keys), width)
    for held in _cards_of(view, unit):
        whose = "army card" if held.holder is None else "card"
        if held.card is None:
            lines += [Text(), styled(look, (f"A face-down {whose}", "muted"))]
            continue
        kind = f"  {held.card.kind} card{'' if held.revealed else ', face down'}"
        lines += [Text(), styled(look, (held.card.name, "bold accent"), (kind, "muted"))]
        lines += advantage_lines(look, held.card, width)
    return [*lines, *glossary_lines(look, lines, width), *_about(look, unit.character.about, width)]


def card_title(look: Look, unit: Unit) -> Text:
    name = (unit.character.name, f"bold {seat_ink(unit.seat)}")
    return styled(look, label(look, unit), " ", name)


def status(look: Look, view: State, unit: Unit) -> list[Text]:
    """All that is the matter with a unit, a word or two each."""
    if unit.at is None:
        return [styled(look, (whereabouts(unit), "muted"))]
    marks = (
        ("active", "accent", view.active is unit),
        ("spent", "muted", unit.spent),
        ("engaged", "warning", engaged(view, unit)),
        ("hidden", "subterfuge", unit.hidden),
        ("badly hurt", "bad", badly_hurt(unit.life, stat(view, unit, "life"))),
    )
    found = [(word, colour) for word, colour, holds in marks if holds]
    for name, level in unit.states.items():
        found.append((f"{name} {level}", "good" if name in HELPFUL else "bad"))
    found += [(f"{count} {name}", "accent") for name, count in unit.tokens.items() if count]
    lasting = dict.fromkeys(e.name for e in view.lasting if e.holder == unit.id)
    return [styled(look, part) for part in (*found, *((name, "magical") for name in lasting))]


def _printed(card: Character) -> StatLookup:
    return lambda name: getattr(card, name.replace("-", "_")) or 0


def _unit_figures(look: Look, view: State, unit: Unit, width: int, tightness: int) -> list[Text]:
    def now(name: str) -> int:
        return stat(view, unit, name)

    return _figures(look, unit.character, now, unit.life, unit.ap, width, tightness)


def _figures(
    look: Look, card: Character, now: StatLookup, life: int, ap: int, width: int, tightness: int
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
    fighting = [
        pair(named("attack", 8), named("damage", 7)),
        pair(named("defense", 8), named("armor", 7)),
    ]
    if tightness:
        short = (styled(look, (f"{word} ", "muted"), figure(n)) for n, word in _SHORT_NAMES.items())
        fighting = [Text(" ").join(short)]
    if tightness > 1:
        held = styled(look, ("AP ", "muted"), points, (f" +{now('recovery')}", "muted"))
        left = styled(look, ("Life ", "muted"), (f"{life}/{now('life')}", "bold"))
        return [*fighting, pair(left, held), pair(named("resistance", 8), move)]
    return [
        *fighting,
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
    group = "Summon" if card.summon else group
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
    if short:
        names = [name.replace("Ranged Attack", "Range") for name in names]
        names = [re.sub(r"Immunity \((.*)\)", _immune_to, name) for name in names]
    return [styled(look, name) for name in names]


def _immune_to(found: re.Match[str]) -> str:
    return "Immune: " + re.sub(", | and ", "/", found[1])


def _keys(view: State, unit: Unit, keys: Sequence[str]) -> dict[str, str]:
    return {use.ability.name: keys[place] for use, place in ability_keys(view, unit).items()}


def _abilities_in_full(
    look: Look, abilities: Sequence[Ability], keys: dict[str, str], width: int
) -> list[Text]:
    lines = [Text()] if abilities else []
    for ability in abilities:
        lines += in_full(look, ability, keys.get(ability.name, ""), width)
    return lines


def _own_abilities(view: State, unit: Unit) -> tuple[Ability, ...]:
    """Those on its card, and the actions that call its summons."""
    return tuple(use.ability for use in view.index.powers[unit.id] if use.card is None)


def _army_building(look: Look, card: Character, width: int) -> list[Text]:
    """Its options, and what else bears on the army that it joins."""
    lines = paragraph(look, " ".join(rules), width, "muted") if (rules := army_rules(card)) else []
    for option in card.options:
        name = styled(look, (option.name, "bold accent"), (f" {option.kind}", "muted"))
        lines += [spread(look, name, styled(look, (f"{option.level:+}", "accent")), width)]
        lines += paragraph(look, text, width) if (text := option_text(option)) else []
        lines += _abilities_in_full(look, option.abilities, {}, width)[1:]
    return [Text(), *lines] if lines else []


def _about(look: Look, about: str, width: int) -> list[Text]:
    return [Text(), *paragraph(look, about, width, "italic muted")] if about else []


def _small_card_lines(
    look: Look,
    card: Character,
    figures: Callable[[int], list[Text]],
    notes: list[Text],
    keys: dict[str, str],
    size: tuple[int, int],
) -> list[Text]:
    """Without the frame or its padding, which the abilities use as well.

    To say all of those, it first leaves out who the unit is, and then puts its figures closer.
    """
    width, room = size[0] - 2, size[1] - 2
    noted = flow(look, notes, width - 2)
    if len(noted) > (most := max(room - 4 - 2 * len(card.abilities), 2)):
        noted[most - 1 :] = [styled(look, (f"+{len(noted) - most + 1} more", "muted"))]
    who = _identity(look, card, width - 2, False)
    for tightness, identity in ((0, who), (0, []), (1, []), (2, [])):
        above = figures(tightness) + identity + noted
        below = whole_summaries(look, card.abilities, keys, width, room - len(above))
        if below is not None:
            break
    if below is None:
        below = cut_summaries(look, card.abilities, keys, width, room - len(above))
    lines = [styled(look, " ", clip(look, line, width - 1)) for line in above] + below
    return (lines + [Text()] * room)[:room]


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
