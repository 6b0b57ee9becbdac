"""A small invented game in BattleScribe's forms, with the quirks that typed data has."""

import io
import json
import zipfile
from xml.sax.saxutils import escape, quoteattr

from engine.cards.characters import Cards
from engine.text import slug
from saves.battlescribe.cards import import_cards
from saves.battlescribe.markup import parse
from saves.battlescribe.report import Report
from saves.battlescribe.sources import Document

COLUMNS = ("At", "Dm", "Df", "Ar", "LP", "Re", "Mo", "AP")
LISTS = {
    "profile": "profiles", "categoryLink": "categoryLinks", "cost": "costs", "rule": "rules",
    "infoLink": "infoLinks", "infoGroup": "infoGroups", "selectionEntry": "selectionEntries",
    "selectionEntryGroup": "selectionEntryGroups", "entryLink": "entryLinks",
    "modifier": "modifiers", "condition": "conditions", "characteristic": "characteristics",
    "categoryEntry": "categoryEntries", "force": "forces", "selection": "selections",
    "category": "categories", "costLimit": "costLimits", "constraint": "constraints",
}  # fmt: skip
CATEGORIES = (
    "Light", "Dark", "Neutral", "Warrior", "Mystic", "Prowler", "Empire", "Church", "Wanderer",
    "Leader", "Agent", "Tide Guild", "Caller",
)  # fmt: skip


def node(tag, *parts, text="", **keys):
    return tag, keys, parts, text


def _lists(parts):
    lists = {}
    for part in parts:
        lists.setdefault(LISTS[part[0]], []).append(part)
    return lists.items()


def xml(tree):
    tag, keys, parts, text = tree
    head = "".join(f" {key}={quoteattr(str(value))}" for key, value in keys.items())
    inner = "".join(f"<{name}>{''.join(map(xml, items))}</{name}>" for name, items in _lists(parts))
    return f"<{tag}{head}>{escape(text)}{inner}</{tag}>"


def as_json(tree):
    def table(tree):
        _, keys, parts, text = tree
        lists = {name: list(map(table, items)) for name, items in _lists(parts)}
        return keys | lists | ({"$text": text} if text else {})

    return json.dumps({tree[0]: table(tree)})


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def profile(name, kind, cells):
    made = (node("characteristic", name=key, text=value) for key, value in cells.items())
    return node("profile", *made, name=name, typeName=kind)


def stats(name, line="5 4 9 1 13 10 8/12 3/4"):
    return profile(name, "Characters", dict(zip(COLUMNS, line.split(), strict=True)))


def power(title, text):
    return profile(title, "Special Abilities", {"Description": text})


def rule(name, **added):
    change = [node("modifier", type="append", field="name", **added)] if added else []
    return node("infoLink", *change, type="rule", targetId=f"r-{slug(name)}", name=name)


def cost(value, name="Levels"):
    return node("cost", name=name, value=value)


def entry(name, *parts, level=0, marks="", type="upgrade", id=""):
    links = (node("categoryLink", targetId=f"c-{slug(m)}", name=m) for m in marks.split(",") if m)
    keys = {"id": id or f"e-{slug(name)}", "name": name, "type": type}
    return node("selectionEntry", *parts, *links, cost(f"{level}.0"), **keys)


def hero(name, *parts, line="5 4 9 1 13 10 8/12 3/4", level=40, **keys):
    keys = {"marks": "Light,Warrior,Empire", "type": "model"} | keys
    return entry(name, stats(name, line), *parts, level=level, **keys)


def group(name, *parts):
    return node("selectionEntryGroup", *parts, name=name, id=f"g-{slug(name)}")


def link(name, prefix="e"):
    return node("entryLink", name=name, targetId=f"{prefix}-{slug(name)}")


def hidden_unless(*ids, type="notInstanceOf"):
    tests = (node("condition", type=type, value="0", childId=child) for child in ids)
    return node("modifier", *tests, type="set", field="hidden", value="true")


def card(name, text, *parts, points=5):
    cells = {"Description": text, "Type": "", "Catagory": "", "Actions": ""}
    return entry(
        name, profile(name, "Advantage Card", cells), cost(points, "Advantage Pts"), *parts
    )


def pilot_line(name, recharge, text="-", innate="-"):
    cells = {"Recharge": recharge, "Innate Abilities": innate, "As Pilot": text}
    return profile(name, "Pilot", cells)


def system(*parts, name="Anima Tactics", id="sys", revision=1):
    categories = (node("categoryEntry", id=f"c-{slug(c)}", name=c) for c in CATEGORIES)
    namespace = "http://www.battlescribe.net/schema/gameSystemSchema"
    keys = {"name": name, "id": id, "revision": revision, "xmlns": namespace}
    return node("gameSystem", *categories, *parts, **keys)


def catalogue(name, *parts, game="sys"):
    return node("catalogue", *parts, name=name, id=f"cat-{slug(name)}", gameSystemId=game)


def pick(name, *parts, type="upgrade", id="", **keys):
    path = f"link-1::link-2::{id or 'e-' + slug(name)}"
    return node("selection", *parts, name=name, entryId=path, type=type, **keys)


def roster(*picks, name="Night Watch", force="200 Levels", game="Anima Tactics", limits=()):
    army = node("force", *picks, name=force)
    return node("roster", army, *limits, name=name, gameSystemName=game)


def imported(*trees, taken=None):
    """The cards, and the report as one text."""
    documents = [Document(tree[0], parse(xml(tree).encode(), tree[0])) for tree in trees]
    report = Report()
    cards = import_cards(documents, taken or Cards(), report).cards
    return cards, "\n".join(report.lines("Skipped", "Assumed", "Not automated"))


WALKER = "5 6 8 4 24 10 6/10 Varies/4"
SYSTEM = system(
    hero(
        "Wren Oakhart",
        power("ooo — Felling Cut (Ki, Attack)", "+1 Attack / +3 Damage. Causes Throw."),
        power("oo — Old Trick (Subterfuge, Effect)", "Swap the hats of two units."),
        rule("Initiative"),
        link("Advantage Cards", "g"),
        marks="Light,Warrior,Empire,Leader",
    ),
    hero("Mother Quill", link("Advantage Cards", "g"), level=35, marks="Dark,Mystic,Empire"),
    hero(
        "Brass Heron",
        group(
            "Pilot",
            entry("Ace Tully", pilot_line("Ace Tully", "ooo", "+1 Attack", "Initiative"), level=15),
            entry("Cadet Fenn", pilot_line("Cadet Fenn", "00"), level=5),
        ),
        line=WALKER,
        level=50,
        marks="Neutral,Warrior,Empire",
    ),
    group(
        "Advantage Cards",
        group("Plot", card("Dawn Mist", "Nobody can see the far bank.", points=10)),
        group("Equipment", card("Grit Strap", "The bearer gets +2 Damage.")),
    ),
)
EMPIRE = catalogue(
    "Empire", link("Wren Oakhart"), link("Mother Quill"), hero("Pike Levy", level=20)
)
ROSTER = roster(
    pick("Wren Oakhart", pick("Grit Strap"), pick("Dawn Mist"), type="model"),
    pick("Mother Quill", type="model"),
    force="300 Levels",
)
