"""Shorter ways to write a summary, for a card with little room. docs/playing.md lists them."""

import re
from functools import lru_cache

_PLAINER = (
    (r"\bits opponent\b", "foe"),
    (r"\bthe (attacker|foe|target)\b", r"\1"),
    (r"\bif it is\b", "if"),
    (r"\bif (?:it|self) has not\b", "if not"),
    (r"\bif (foe|target|self) is (?!one|not)(a )?", r"if \1 "),
    (r"\bhas (\d+) life or less\b", r"life <=\1"),
    (r"\bhas (\d+) life or more\b", r"life \1+"),
    (r"\b(is )?level (\d+) or less\b", r"level <=\2"),
    (r"\b(is )?level (\d+) or more\b", r"level \2+"),
    (r"\b(\d+) or more\b", r"\1+"),
    (r"\b(\d+) to (\d+)\b", r"\1-\2"),
    (r"\bright after\b", "after"),
    (r"\ban attack hits on the same target\b", "a hit on same foe"),
    (r"\bin a (ranged|hand-to-hand) attack\b", r"if \1"),
    (r"\bagainst a (\w+)( attack)?\b", r"vs \1"),
    (r"\bper life lost to the blow\b", "per damage"),
    (r"\bper ([\w -]+?) spent\b", r"per \1"),
    (r"\bin its next attack\b", "next attack"),
    (r"\bonce a (turn|game)\b", r"1/\1"),
    (r"\btwice a (turn|game)\b", r"2/\1"),
    (r"\b(\d+) times a (turn|game)\b", r"\1/\2"),
    (r"\bupkeep (\d+) AP\b", r"upkeep \1"),
)
_SHORTER = (
    (r"\bAttack\b", "Atk"),
    (r"\bDamage\b(?! Resistance)", "Dmg"),
    (r"\bDefense\b", "Def"),
    (r"(?<!Damage )\bResistance\b", "Res"),
    (r"\bEffect (\d+)", r"Eff \1"),
    (r"\battack (die|dice)\b", r"\1"),
    (r"\bwithin (\d)", r"in \1"),
    (r"\ba (friend|foe|square)\b", r"\1"),
    (r"\ban enemy\b", "foe"),
    (r" is (attacked|removed)\b", r" \1"),
    (r"\b(of|with) target\b", r"\1 it"),
    (r"\breact when\b", "react if"),
    (r"\bvs (\w+) if attacker is\b", r"by \1"),
    (r"\bcannot\b", "can't"),
    (r"\bpierces\b", "pierce"),
    (r"\bon (hit|miss|kill)\b", r"\1:"),
    (r"\bon damage\b", "wound:"),
)
SHORTEST = 2


@lru_cache(maxsize=2048)
def abbreviated(words: str, level: int) -> str:
    """Level 0 is as it is, level 1 has no abbreviation to learn, and `SHORTEST` has some."""
    for pattern, short in (*_PLAINER * (level > 0), *_SHORTER * (level > 1)):
        words = re.sub(pattern, short, words)
    return words
