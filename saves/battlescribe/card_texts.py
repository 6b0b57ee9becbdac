"""The texts of one card, each read by its rules script or else by the grammar."""

from collections.abc import Iterable

from msgspec import Struct, field

from engine.cards.abilities import Ability
from engine.errors import GameError
from saves.battlescribe.headers import Passage
from saves.battlescribe.report import Outcome, Report, TextRead
from saves.battlescribe.rules_scripts import (
    Lookup,
    Script,
    filled_in,
    fingerprint,
    scripted_abilities,
    shipped_scripts,
    with_card_keys,
)
from saves.battlescribe.translation import AbilityKeys, SourceContext, translate
from saves.files import Table


class CardTexts(Struct):
    owner: str
    entry: str
    report: Report
    lookup: Lookup
    """The names that a script may use, apart from those of this card's own texts."""
    own_names: dict[str, str] = field(default_factory=dict)
    terms: AbilityKeys = field(default_factory=dict)
    """What the grammar found about the card as a whole."""
    card_keys: list[Table] = field(default_factory=list)
    """What its scripts say of the card as a whole."""
    amendments: dict[str, list[Table]] = field(default_factory=dict)
    """Keys that its scripts give to its other abilities, by their names."""

    def amended(self, abilities: Iterable[Ability]) -> list[Ability]:
        """The abilities that were read, with what the scripts of the others say of them."""
        return [with_card_keys(a, self.amendments.get(a.name, [])) for a in abilities]

    def expect(self, passages: Iterable[Passage]) -> None:
        """Let scripts name these texts, whichever is read first."""
        self.own_names |= {fingerprint(passage): passage.header.name for passage in passages}

    def read(self, passage: Passage, context: SourceContext) -> tuple[Ability, ...]:
        found = translate(passage, context)
        abilities: tuple[Ability, ...] = (found.ability,)
        outcome: Outcome = "grammar"
        why_not = found.why_not
        self.terms |= found.terms
        why_not += f" (text {fingerprint(passage)})" if why_not else ""
        if script := shipped_scripts().get(fingerprint(passage)):
            try:
                abilities = self._scripted(script, passage, context)
                outcome, why_not = "script", script.by_hand
            except GameError as error:
                why_not = f"its script does not fit: {error}"
                abilities = (translate(passage._replace(doubt=why_not), context).ability,)
        if why_not:
            self.report.by_hand(self._subject(passage), why_not)
        self.account_for(passage, "by hand" if why_not else outcome, abilities)
        return abilities

    def account_for(
        self, passage: Passage, outcome: Outcome, abilities: tuple[Ability, ...] = ()
    ) -> None:
        key = fingerprint(passage)
        self.report.texts.append(TextRead(self.owner, self.entry, key, passage, outcome, abilities))

    def _scripted(
        self, script: Script, passage: Passage, context: SourceContext
    ) -> tuple[Ability, ...]:
        own = {"name": passage.header.name, **self.own_names, **context.secondary}

        def lookup(name: str) -> object:
            return own[name] if name in own else self.lookup(name)

        abilities = scripted_abilities(script, passage, lookup)
        amends = [filled_in(keys | {"text": f"@{keys['text']}"}, lookup) for keys in script.amends]
        self.card_keys.append(filled_in(script.card, lookup))
        for keys in amends:
            self.amendments.setdefault(keys.pop("text"), []).append(keys)
        if script.assumes:
            self.report.assume(self._subject(passage), script.assumes)
        return abilities

    def _subject(self, passage: Passage) -> str:
        name = passage.header.name
        return self.owner if name == self.owner else f"{self.owner}, {name}"
