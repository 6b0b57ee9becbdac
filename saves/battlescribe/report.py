"""What an import did, assumed and left out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct, field

from engine.cards.abilities import Ability
from engine.cards.characters import Cards
from engine.cards.options import with_options
from engine.text import counted, listed
from saves.battlescribe.headers import Passage

Heading = Literal["Skipped", "Assumed", "Not automated"]
Outcome = Literal["grammar", "script", "card key", "by hand"]
"""A "card key" text only explains something that the card states, such as an innate ability."""


class Note(NamedTuple):
    heading: Heading
    subject: str
    reason: str


class TextRead(NamedTuple):
    """One text of the data, and what became of it."""

    card: str
    entry: str
    fingerprint: str
    passage: Passage
    outcome: Outcome
    abilities: tuple[Ability, ...]


class Report(Struct):
    notes: dict[Note, None] = field(default_factory=dict)
    texts: list[TextRead] = field(default_factory=list)

    def include(self, other: "Report") -> None:
        self.notes |= other.notes
        self.texts += other.texts

    def skip(self, subject: str, reason: str) -> None:
        self.notes[Note("Skipped", subject, reason)] = None

    def assume(self, subject: str, reason: str) -> None:
        self.notes[Note("Assumed", subject, reason)] = None

    def by_hand(self, subject: str, reason: str) -> None:
        self.notes[Note("Not automated", subject, reason)] = None

    def lines(self, *headings: Heading) -> Iterator[str]:
        """Subjects with one reason share a line."""
        for heading in headings:
            subjects: dict[str, list[str]] = {}
            for note in self.notes:
                if note.heading == heading:
                    subjects.setdefault(note.reason, []).append(note.subject)
            if subjects:
                yield f"{heading}:"
            for reason, names in subjects.items():
                yield f"  {listed(names)}: {reason}"


class Share(NamedTuple):
    automated: int
    of: int

    def __str__(self) -> str:
        return f"{self.automated} of {self.of} ({100 * self.automated // max(self.of, 1)}%)"


def _share(marks: Iterable[bool]) -> Share:
    found = list(marks)
    return Share(sum(found), len(found))


def shares(cards: Cards) -> dict[str, Share]:
    """Of what the data holds: an ability that the import itself adds has no words of its own."""
    cast = [with_options(card) for card in cards.characters.values()]  # a Gear has its pilot
    options = [option for card in cards.characters.values() for option in card.options]
    bought = [card for card in cards.advantages.values() if card.kind != "organization"]
    free = [card for card in cards.advantages.values() if card.kind == "organization"]
    abilities = [a for card in cast for a in card.abilities if a.text or a.note]
    return {
        "characters": _share(all(a.automated for a in card.abilities) for card in cast),
        "special actions": _share(a.automated for a in abilities if a.kind != "passive"),
        "passive powers": _share(a.automated for a in abilities if a.kind == "passive"),
        "advantage cards": _share(card.automated for card in bought),
        "options": _share(all(a.automated for a in option.abilities) for option in options),
        "organization advantages": _share(card.automated for card in free),
    }


def texts_line(texts: Iterable[TextRead]) -> str:
    found = Counter(text.outcome for text in texts)
    return (
        f"Of {counted(found.total(), 'text')}: {found['grammar']} read by the grammar, "
        f"{found['script']} by a script, {found['card key']} stated on the card, "
        f"{found['by hand']} left to play by hand"
    )


def totals(cards: Cards) -> str:
    characters = len(cards.characters)
    advantages = sum(card.kind != "organization" for card in cards.advantages.values())
    return f"{counted(characters, 'character')} and {counted(advantages, 'advantage card')}"
