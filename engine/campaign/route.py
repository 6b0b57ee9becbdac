"""A new campaign: its first band, and a route with every enemy and reward already drawn."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from engine.board.generation import MAP_SEEDS
from engine.campaign.band import BandMember, levels_of
from engine.campaign.content import (
    CampaignContent,
    Difficulty,
    Encounter,
    Organization,
    Stage,
)
from engine.campaign.offers import contents, draw_offer
from engine.campaign.state import Battle, Campaign, Offer
from engine.cards.characters import Advantage, Character

_LANES_OF = {1: (1,), 2: (0, 2), 3: (0, 1, 2)}
_LEEWAY = 4
"""Levels come in fives, so a force may be this much over what is wanted."""
_DRAFTS = 12
"""How many enemy forces are drawn, of which the nearest to the wanted levels is kept."""


def first_band(organization: Organization, seed: str) -> tuple[BandMember, ...]:
    characters = Random(f"{seed} band").choice(organization.bands)
    return tuple(BandMember(character=character) for character in characters)


def new_campaign(
    content: CampaignContent, organization: Organization, difficulty: Difficulty, seed: str
) -> Campaign:
    band = first_band(organization, seed)
    route = _RouteMaker(content, organization, difficulty, band, Random(f"{seed} route")).route()
    return Campaign(
        seed=seed,
        organization=organization,
        difficulty=difficulty,
        morale=difficulty.morale,
        band=band,
        route=route,
    )


class _RouteMaker:
    def __init__(
        self,
        content: CampaignContent,
        organization: Organization,
        difficulty: Difficulty,
        band: tuple[BandMember, ...],
        rng: Random,
    ) -> None:
        self.content, self.organization, self.band, self.rng = content, organization, band, rng
        self.strength = difficulty.strength * organization.strength / 100**2
        self.enemies = [other for other in content.organizations if other != organization]
        self.promised: set[Character | Advantage] = {member.character for member in band}
        self.encounters: list[Encounter] = []
        """Those not yet met, so that no text comes twice while there are others."""

    def route(self) -> tuple[tuple[Battle, ...], ...]:
        *earlier, last = self.content.stages
        stages = [self._battles(number, stage) for number, stage in enumerate(earlier, 1)]
        stages.append([self._final_battle(last)])
        linked = [self._linked(here, following) for here, following in pairwise(stages)]
        return (*linked, tuple(stages[-1]))

    def _battles(self, number: int, stage: Stage) -> list[Battle]:
        """No two share a mission, a danger or a kind of reward."""
        rng, dangers, battles = self.rng, self.content.dangers, list[Battle]()
        lanes = _LANES_OF[stage.battles]
        drawn = rng.sample(range(len(dangers)), stage.battles)
        enemies = rng.sample(self.enemies, stage.battles)
        for lane, danger, enemy in zip(lanes, drawn, enemies, strict=True):
            encounter = self._encounter(battles)
            battle = self._battle(stage, encounter, enemy, dangers[danger].strength)
            reward = self._reward(number, danger, battles)
            battles.append(replace(battle, lane=lane, danger=danger, reward=reward))
        return battles

    def _encounter(self, beside: Sequence[Battle]) -> Encounter:
        missions = {battle.mission for battle in beside}
        if all(encounter.mission in missions for encounter in self.encounters):
            self.encounters = list(self.content.encounters)
        found = self.rng.choice([e for e in self.encounters if e.mission not in missions])
        self.encounters.remove(found)
        return found

    def _reward(self, number: int, danger: int, beside: Sequence[Battle]) -> Offer:
        rules = [r for r in self.content.dangers[danger].rewards if r.first_stage <= number]
        kinds = {battle.reward.kind for battle in beside if battle.reward}
        rule = self.rng.choice([rule for rule in rules if rule.kind not in kinds] or rules)
        offer = draw_offer(
            self.content, self.organization, rule, self.band, self.promised, self.rng
        )
        self.promised |= contents(offer)
        return offer

    def _final_battle(self, stage: Stage) -> Battle:
        enemy = self.rng.choice(self.enemies)
        encounter = self.rng.choice([e for e in self.content.encounters if e.final])
        battle = self._battle(stage, encounter, enemy, 100, (enemy.leader,))
        return replace(battle, text=enemy.finale, danger=len(self.content.dangers) - 1)

    def _battle(
        self,
        stage: Stage,
        encounter: Encounter,
        enemy: Organization,
        strength: int,
        leaders: tuple[Character, ...] = (),
    ) -> Battle:
        places = max(stage.places + encounter.places, len(self.band))
        points = places * stage.levels
        levels = points * self.strength * strength * encounter.strength / 100**2
        drafts = [self._force(enemy, leaders, places, levels) for _ in range(_DRAFTS)]
        # A force of two or three dear characters makes a thin fight, and cannot cover objectives.
        force = min(drafts, key=lambda f: (len(f) < places, abs(levels_of(f) - levels)))
        return Battle(
            lane=_LANES_OF[1][0],
            text=encounter.text,
            mission=encounter.mission,
            seat=encounter.seat,
            map=self.rng.choice(MAP_SEEDS),
            places=places,
            points=points,
            danger=0,
            enemy=enemy,
            enemies=self._with_cards(force, stage.cards),
        )

    def _force(
        self, enemy: Organization, leaders: tuple[Character, ...], places: int, levels: float
    ) -> list[BandMember]:
        """At most one more than the band may field. Spare levels are spent on training."""
        rng = self.rng
        known = [card for card in enemy.members if card not in self.promised]
        members = [BandMember(character=leader) for leader in leaders]
        for card in (*rng.sample(known, len(known)), *[enemy.volunteer] * places):
            still_wanted = max(0, places - len(members) - 1) * enemy.volunteer.level
            fits = levels_of(members) + card.level + still_wanted <= levels + _LEEWAY
            if len(members) <= places and (fits or (not members and card == enemy.volunteer)):
                members.append(BandMember(character=card))
        for drill in rng.sample(self.content.drills, len(self.content.drills)):
            place = rng.randrange(len(members))
            member = members[place]
            fits = levels_of(members) + drill.level <= levels + _LEEWAY
            if fits and not member.why_no_drill(drill):
                members[place] = replace(member, drills=(*member.drills, drill))
        return sorted(members, key=lambda member: -member.level)

    def _with_cards(self, members: list[BandMember], count: int) -> tuple[BandMember, ...]:
        for place, member in enumerate(members[:count]):
            cards = [c for c in self.content.cards if not (c.on_army or member.why_no_card(c))]
            members[place] = replace(
                member, cards=tuple(self.rng.sample(cards, min(1, len(cards))))
            )
        return tuple(members)

    def _linked(self, here: list[Battle], following: list[Battle]) -> tuple[Battle, ...]:
        """Each leads to the two nearest, and each of the next stage can be reached."""

        def nearest(to: Battle, among: list[Battle]) -> list[int]:
            lanes = [battle.lane for battle in among]
            return sorted(lanes, key=lambda lane: abs(lane - to.lane) + self.rng.random())

        links = {(b.lane, lane) for b in here for lane in nearest(b, following)[:2]}
        links = {(start, end) for start, end in links if abs(start - end) <= 1}
        links |= {(nearest(b, here)[0], b.lane) for b in following}
        return tuple(
            replace(b, leads_to=tuple(sorted(end for start, end in links if start == b.lane)))
            for b in here
        )
