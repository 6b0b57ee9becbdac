"""What the keywords on a card mean."""

import re

from rich.text import Text

from engine.text import title
from tui.render.lines import safe, styled, wrap
from tui.theme import Look

STATES = {
    "haste": "One more AP at each Recovery.",
    "shield": "Armor is 4 higher.",
    "protection": "Resistance is 4 higher.",
    "healing": "2 life comes back at each Recovery.",
    "slow": "One AP fewer at each Recovery.",
    "poison": "Each AP spent costs a life.",
    "blind": "Attack is 4 lower.",
    "seal": "Neither special actions nor upkeep.",
    "paralyzed": "Neither acts nor reacts.",
    "doom": "Each time it counts down, a roll of 8 or more kills.",
    "berserk": "+1 Attack and Damage. It never reacts, and must attack or charge the nearest enemy "
    "whenever it can.",
}
INNATES = {
    "initiative": "+1 to its player's roll for the order of play.",
    "critical-mastery": "An attack die of 9 or 10 cannot miss, and deals at least 1.",
    "flight": "Moves over any terrain or unit, but lands only where it could stand.",
    "open-movement": "Rough ground and woods do not slow it.",
    "damage-resistance": "It cannot dodge or counter.",
    "equipment": "It may hold two equipment or power cards, rather than one.",
    "advanced-deployment": 'Starts up to 16" outside its zone, and 4" or more from enemies.',
    "no-cards": "It may hold no equipment or power card.",
    "infiltration": "It may start as markers, and arrive hidden at one in turn 2, 3 or 4.",
    "intangible": "It passes through terrain and needs no escape. Only Ki and Magical actions, "
    "and enemies of a higher level, harm it.",
    "harms-intangible": "All that it does can harm an intangible unit.",
}
_TERMS = (
    ("States", rf"\b({'|'.join(STATES)}) \d|ful states", "The number is its level, which drops "
     "by one at each Upkeep. Haste, shield, protection and healing are the helpful ones."),
    ("Ranged Attack", "Ranged Attack", "Its basic attack is also a shot, at what it can see that "
     "far off. It cannot shoot while engaged."),
    ("Immunity", "(?i:immun)", "It never gets those states."),
    ("Control Zone", "Control Zone", 'All that lies within 8" of it, unless the card gives '
     "another distance."),
    ("Effect", r"Effect \d|\d Effect", "It fails on a unit whose Resistance + a die beats "
     "the number."),
    ("Upkeep", r"Upkeep \d|kept up|upkeep costs", "AP paid each turn to keep the effect going."),
    ("Initiative", r"[+-]\d+ Initiative", "Added to its player's roll for the order of play."),
    ("Free move", "(?i:free move)", 'A walk of up to 2" that costs no AP.'),
    ("Intercept", "(?i:intercept)", 'Under the full rules, a unit may step up to 2" to take a '
     "charge or a shot in a friend's place."),
    ("Acting", "is acting", "At any point in its activation."),
    ("Recovery", "in Recovery|In Recovery", "The start of each turn but the first, when AP "
     "comes back."),
    ("Ki, Magical, Subterfuge", r"\b(Ki|Magical|Subterfuge)\b", "An action's type. It matters "
     "only to cards that name it."),
    ("Reaction", "reaction|special (dodge|counter)", "Offered when its moment comes, and paid "
     "from the AP that the unit has kept."),
    ("Dodge die", "dodge di", "A die added to Defense; of several, the best counts."),
    ("Attack die", "attack di", "Of several, the best counts."),
    ("Counter", "counter", "A dodge that, if it comes through unhurt, strikes back at an "
     "adjacent attacker."),
    ("Pierces", "pierces", "That much of the target's Armor does not count."),
    ("Also strikes", "also strikes", "The same total is held against each one's Defense."),
    ("One roll", "with one roll", "Every victim meets the same die, and each may dodge it."),
    ("Critical", "a critical", "It cannot miss, and deals at least 1."),
    ("Thrown", "thrown", 'It flies 1" for each life lost, and is hurt again by woods, water or '
     "a wall."),
    ("Teleport", "teleport", "It goes to the square, whatever lies between."),
    ("Hidden", "hidden|(?<!Starts )revealed", "Safe from anything aimed at it, though not from "
     "areas, until it is found or aims anything at an enemy."),
    ("Engaged", "engaged|escape", "Next to an enemy. It cannot move or shoot unless it escapes."),
    ("In contact", "in contact", "On a neighbouring square."),
    ("Spent", r"is spent|^spent|, spent", "Already activated in this turn. It can still react."),
    ("Hurt", r"\bhurt", "Below its full life; badly hurt is a third or less."),
    ("Summoner", r"Summoner \d", "It may have that many summons, each sharing an affinity."),
    ("Summon", r"Summon \(", "Its Summoner calls it in. It loses a Bind Point each Upkeep; with "
     "none, it stays only in its Summoner's Control Zone, on a die of at most its Stability."),
    ("Size", r"\b(Medium|Large)\b|is (small|medium|large)", "It matters only to cards that name "
     "it. Every unit fills one square."),
    ("Marker", "marker", "It blocks nothing. Placing it again moves it."),
    ("Gnosis", "Gnosis", "Points to add to rolls. Only the full rules have it."),
    ("Leader", r"\bLeader\b", "Under the full rules, an army has one for each 250 points."),
    ("Agent", r"\bAgent\b", "Under the full rules, an army has one for each 150 points."),
    ("Not automated", "not automated", "With the referee's hand on, you pay the cost and carry "
     "out the text yourself."),
)  # fmt: skip
"""Each term, the pattern of the words that call for it, and its meaning."""


def keywords_in(text: str) -> list[tuple[str, str]]:
    """Each keyword that a card's text uses, with its meaning."""
    innate = (name for name in INNATES if re.search(rf"(?<!\d ){title(name)}(?! card)", text))
    found = [(title(name), INNATES[name]) for name in innate]
    found += [
        (title(name), meaning)
        for name, meaning in STATES.items()
        if re.search(rf"\b{name}(ed)?\b", text)
    ]
    return found + [(term, meaning) for term, words, meaning in _TERMS if re.search(words, text)]


def glossary_lines(look: Look, card: list[Text], width: int) -> list[Text]:
    """What goes under a full card, whose lines are given."""
    lines = []
    for term, meaning in keywords_in(" ".join(line.plain.strip() for line in card)):
        first, *rest = wrap(safe(look, f"{term}: {meaning}"), width, "  ")
        name, colon, words = first.partition(":")
        lines.append(styled(look, (name + colon, "bold muted"), (words, "muted")))
        lines += [styled(look, (line, "muted")) for line in rest]
    return [Text(), *lines] if lines else []
