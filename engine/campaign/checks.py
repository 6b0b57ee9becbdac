"""What is true of every campaign, checked when one is read from a file."""

from msgspec.structs import replace

from engine.campaign.band import MOST_DRILLS, MOST_MEMBERS, BandMember
from engine.campaign.battles import engage
from engine.campaign.content import LANES, CampaignContent
from engine.campaign.state import Battle, Campaign, Offer
from engine.errors import require
from engine.limits import MOST_CARDS_A_SEAT, MOST_UNITS_A_SEAT

_MOST_STAGES = 12
_MOST_MORALE = 20


def check_campaign(content: CampaignContent, campaign: Campaign) -> None:
    """Raises a GameError that names the key."""
    route, stage = campaign.route, campaign.stage
    require(campaign.seed, "must not be empty", "seed")
    require(0 <= campaign.morale <= _MOST_MORALE, f"must be 0 to {_MOST_MORALE}", "morale")
    require(len(campaign.band) <= MOST_MEMBERS, f"holds at most {MOST_MEMBERS}", "band")
    shared = all(card.on_army for card in campaign.cards)
    require(
        shared and len(campaign.cards) < MOST_CARDS_A_SEAT // 2,
        "the band cannot hold these",
        "cards",
    )
    require(1 <= len(route) <= _MOST_STAGES, f"must have 1 to {_MOST_STAGES} stages", "route")
    lanes = [[battle.lane for battle in battles] for battles in route]
    for battles, here, following in zip(route, lanes, [*lanes[1:], []], strict=True):
        fitting = here and here == sorted(set(here) & set(range(LANES)))
        require(fitting, f"a stage needs battles in different lanes, 0 to {LANES - 1}", "route")
        for battle in battles:
            _check_battle(content, battle, following)
    require(stage <= len(route), "there are more of them than stages", "results")
    for result, here in zip(campaign.results, lanes, strict=False):
        require(result.lane in here, f"no battle is in lane {result.lane}", "results")
    for member in campaign.band:
        _check_member(member, "band")
    for offer in (*campaign.camp, campaign.reward):
        _check_offer(offer, "camp")
    require(stage or not campaign.offers, "nothing is on offer before the first battle", "camp")
    if engagement := campaign.engagement:
        again = engage(replace(campaign, engagement=None), engagement.lane, engagement.fighters)
        require(again == campaign, "its fighters must be in order, each once", "engagement")


def _check_battle(content: CampaignContent, battle: Battle, following: list[int]) -> None:
    onward = set(battle.leads_to) <= set(following) and bool(battle.leads_to) == bool(following)
    onward &= all(abs(lane - battle.lane) <= 1 for lane in battle.leads_to)
    require(onward, "a battle must lead to neighbouring battles of the next stage", "route")
    missions = {encounter.mission for encounter in content.encounters}
    require(battle.mission in missions, f'no campaign has the mission "{battle.mission}"', "route")
    require(battle.seat in (1, 2), "a seat must be 1 or 2", "route")
    require(1 <= battle.places <= MOST_MEMBERS, f"places must be 1 to {MOST_MEMBERS}", "route")
    require(1 <= battle.points <= 999, "points must be 1 to 999", "route")
    require(0 <= battle.danger < len(content.dangers), "there is no such danger", "route")
    most = MOST_UNITS_A_SEAT // 2
    require(1 <= len(battle.enemies) <= most, f"a battle needs 1 to {most} enemies", "route")
    _check_offer(battle.reward, "route")
    for member in battle.enemies:
        _check_member(member, "route")


def _check_member(member: BandMember, key: str) -> None:
    require(len(member.drills) <= MOST_DRILLS, f"{member.name} has too many drills", key)
    for place, card in enumerate(member.cards):
        reason = replace(member, cards=member.cards[:place]).why_no_card(card)
        require(not (reason or card.on_army), f"{member.name} cannot hold {card.name}", key)


def _check_offer(offer: Offer | None, key: str) -> None:
    if offer:
        whole = (offer.kind == "recruit") == bool(offer.recruit)
        whole &= (offer.kind == "training") == bool(offer.drill)
        whole &= offer.kind == "card" or not offer.cards
        require(whole, f'an offer of the kind "{offer.kind}" has the wrong keys', key)
