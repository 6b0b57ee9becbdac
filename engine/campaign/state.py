"""A campaign in progress. Its field names are the file format."""

from typing import Literal

from msgspec import Struct

from engine.campaign.band import BandMember, Drill
from engine.campaign.content import Difficulty, OfferKind, Organization
from engine.cards.characters import Advantage, Character

Outcome = Literal["won", "drawn", "lost"]
Phase = Literal["route", "battle", "reward", "camp", "won", "lost"]


class Offer(Struct, frozen=True, kw_only=True):
    """A battle's reward, or one of a camp's choices."""

    kind: OfferKind
    recruit: Character | None = None
    cards: tuple[Advantage, ...] = ()
    """At most one for a member, and at most one for the whole band."""
    drill: Drill | None = None

    @property
    def member_card(self) -> Advantage | None:
        return next((card for card in self.cards if not card.on_army), None)


class Battle(Struct, frozen=True, kw_only=True):
    lane: int
    """Its row on the route, from 0."""
    leads_to: tuple[int, ...] = ()
    """Lanes of the next stage."""
    text: str
    mission: str = ""
    seat: int = 1
    """The band's."""
    map: int
    """The seed of its map."""
    places: int
    points: int
    """The size of game, which scales the mission."""
    danger: int
    enemy: Organization
    enemies: tuple[BandMember, ...]
    reward: Offer | None = None


class BattleResult(Struct, frozen=True, kw_only=True):
    lane: int
    outcome: Outcome
    wounded: tuple[str, ...] = ()
    dead: tuple[str, ...] = ()
    escaped: tuple[str, ...] = ()
    """Those whom a retreat saved."""
    healed: tuple[str, ...] = ()
    volunteers: int = 0


class Engagement(Struct, frozen=True, kw_only=True):
    """The battle that has been chosen, and who fights it, by their places in the band."""

    lane: int
    fighters: tuple[int, ...]


class Campaign(Struct, frozen=True, kw_only=True):
    seed: str
    """Secret: the dice of every battle come from it."""
    organization: Organization
    difficulty: Difficulty
    morale: int
    band: tuple[BandMember, ...]
    cards: tuple[Advantage, ...] = ()
    """Those of the whole band."""
    dead: tuple[BandMember, ...] = ()
    results: tuple[BattleResult, ...] = ()
    engagement: Engagement | None = None
    reward: Offer | None = None
    """Won, and still to be taken."""
    camp: tuple[Offer, ...] = ()
    """One of these is still to be chosen."""
    route: tuple[tuple[Battle, ...], ...]

    @property
    def stage(self) -> int:
        """The one that is next or being fought, from 0."""
        return len(self.results)

    @property
    def phase(self) -> Phase:
        if self.stage == len(self.route):
            return "won" if self.results[-1].outcome == "won" else "lost"
        if not (self.morale and self.band):
            return "lost"
        if self.engagement:
            return "battle"
        return "reward" if self.reward else "camp" if self.camp else "route"

    @property
    def over(self) -> bool:
        return self.phase in ("won", "lost")

    @property
    def offers(self) -> tuple[Offer, ...]:
        """Those to choose from now."""
        return (self.reward,) if self.reward else self.camp

    def battle(self, stage: int, lane: int) -> Battle:
        return next(battle for battle in self.route[stage] if battle.lane == lane)

    def lanes_ahead(self) -> dict[int, set[int]]:
        """For each stage to come, the lanes that the band can still reach."""
        if self.over:
            return {}
        if self.engagement:
            lanes = {self.engagement.lane}
        elif self.results:
            lanes = set(self.battle(self.stage - 1, self.results[-1].lane).leads_to)
        else:
            lanes = {battle.lane for battle in self.route[0]}
        ahead = {}
        for stage in range(self.stage, len(self.route)):
            ahead[stage] = lanes
            lanes = {lane for here in lanes for lane in self.battle(stage, here).leads_to}
        return ahead

    def next_battles(self) -> list[Battle]:
        lanes = sorted(self.lanes_ahead().get(self.stage, ()))
        return [self.battle(self.stage, lane) for lane in lanes]
