"""Hand-typed card text as sentences of plain words, with one spelling for each thing."""

import re
import unicodedata

from engine.text import slug

Words = tuple[str, ...]

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLINGS = {
    "get": "gets gain gains obtain obtains receive receives",
    "suffer": "suffers",
    "recover": "recovers regain regains",
    "lose": "loses looses",
    "make": "makes executes performs",
    "cause": "causes",
    "affect": "affects",
    "roll": "rolls",
    "keep": "keeps",
    "use": "uses",
    "ignore": "ignores",
    "become": "becomes",
    "heal": "heals",
    "increase": "increases",
    "has": "have",
    "unit": "character model",
    "units": "characters models",
    "ability": "skill",
    "defense": "defence",
    "armor": "armour",
    "magical": "magic",
    "upkeep": "maintenance maintanance",
    "poison": "posion poisoned",
    "berserk": "berserker beserker beserk",
    "paralyzed": "paralyze paralysis paralysed paralyse",
    "blind": "blindness",
    "status": "state states",
    "from": "fom",
    "successful": "succesful",
}
_USUAL = {word: usual for usual, words in _SPELLINGS.items() for word in words.split()}
_PHRASES = [
    (re.compile(pattern), usual)
    for pattern, usual in (
        *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBERS)),
        (r"\bcan(?:'t| not)\b", "cannot"),
        (r"'s\b|'", ""),
        (r"\b(?:lvl?|level)(?![a-z])(?:\.(?= ?[+0-9]))?", "lv "),
        (r'(?<=\d) ?(?:"|inch(?:es)?\b(?:\.(?=\)))?|in\.?(?=\))|in(?=\.))', " inches "),
        (r"\blife points?\b|(?<=\d)lp\b", " lp"),
        (r"\baction points?\b|(?<=\d)ap\b", " ap"),
        (r"\bcontrol zone\b|\bzone of control\b", "zone"),
        (r"\b(?:hand[- ]to[- ]hand(?: combat)?|close combat)\b", "melee"),
        (r"\bbase[- ]to[- ]base\b", "base"),
    )
]
# Any other sign is a word of its own, which no phrase has: "1d10" or "50%" is never misread.
_WORD = re.compile(r"[+-]?[0-9]+(?![^\W_])|[^\W_]+|[^\s,:()/—–-]")
_SIGNS = str.maketrans("’‘`´“”″−", "''''\"\"\"-")


def tidy(text: str) -> str:
    """As it is kept on a card: single spaces, no blank lines, nothing that a terminal obeys."""
    text = unicodedata.normalize("NFC", text)
    lines = ("".join(filter(str.isprintable, " ".join(line.split()))) for line in text.splitlines())
    return "\n".join(line for line in lines if line)


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.translate(_SIGNS)).casefold()
    text = re.sub(r"(?<!\w)–(?=[0-9])", "-", text)
    for pattern, usual in _PHRASES:
        text = pattern.sub(usual, text)
    return text


def _words(plain: str) -> Words:
    found = (slug(word) if word.isalpha() else word for word in _WORD.findall(plain))
    return tuple(_USUAL.get(word, word) for word in found)


def words(text: str) -> Words:
    """For a name or a label, where a full stop ends nothing."""
    return _words(re.sub(r"[.;!]", " ", _plain(text)))


def sentences(text: str) -> list[Words]:
    parts = re.split(r"[;!\n]|\.(?![0-9])", _plain(text))
    return [found for part in parts if (found := _words(part))]


def runs(name: str) -> set[Words]:
    """The ways in which a text may shorten a name: "Ash Warden", "Ash", "Warden"."""
    parts = words(name)[:8]
    found = {parts[a:b] for a in range(len(parts)) for b in range(a + 1, len(parts) + 1)}
    return {run for run in found if not set(run) <= {"the", "of", "a", "and"}}
