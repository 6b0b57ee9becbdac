"""Drawing rewards and camps, and taking what they offer."""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from engine.campaign.band import MOST_MEMBERS, BandMember
from engine.campaign.content import CampaignContent, Organization, RewardRule
from engine.campaign.state import Campaign, Offer
from engine.cards.characters import Advantage, Character
from engine.errors import Refused


def draw_offer(
    content: CampaignContent,
    organization: Organization,
    rule: RewardRule,
    band: Collection[BandMember],
    used: Collection[Character | Advantage],
    rng: Random,
) -> Offer:
    """An offer that suits the band, with no character or army card that is `used`."""
    least, most = rule.levels
    if rule.kind == "recruit":
        # Listed twice, since a band is mostly of its own organization.
        known = (*organization.members, *organization.members, *content.wanderers)
        free = [card for card in known if card not in used]
        fitting = [card for card in free if least <= card.level <= most]
        return Offer(
            kind="recruit", recruit=rng.choice(fitting or free or [organization.volunteer])
        )
    if rule.kind == "training":
        drills = [drill for drill in content.drills if least <= drill.level <= most]
        wanted = [drill for drill in drills if any(not m.why_no_drill(drill) for m in band)]
        return Offer(kind="training", drill=rng.choice(wanted or drills))
    if rule.kind == "card":
        cards = (*content.cards, *organization.army_cards)
        held = [c for c in cards if not c.on_army and any(not m.why_no_card(c) for m in band)]
        shared = [card for card in cards if card.on_army and card not in used]
        return Offer(kind="card", cards=tuple(rng.choice(some) for some in (held, shared) if some))
    return Offer(kind=rule.kind)


def contents(offer: Offer | None) -> set[Character | Advantage]:
    return {*offer.cards, *filter(None, [offer.recruit])} if offer else set()


def draw_camp(content: CampaignContent, campaign: Campaign) -> tuple[Offer, ...]:
    """It leaves out what the band has had, and what the route still promises."""
    used = contents(campaign.reward)
    used.update(campaign.cards, (member.character for member in (*campaign.band, *campaign.dead)))
    for stage, lanes in campaign.lanes_ahead().items():
        used.update(*(contents(campaign.battle(stage, lane).reward) for lane in lanes))
    rng = Random(f"{campaign.seed} camp {campaign.stage}")
    return tuple(
        draw_offer(content, campaign.organization, rule, campaign.band, used, rng)
        for rule in content.camp
    )


def needs_a_member(campaign: Campaign, offer: Offer) -> bool:
    """Whether one must be named: to train, to hold a card, or to leave a full band."""
    if offer.recruit:
        return len(campaign.band) >= MOST_MEMBERS
    card = offer.member_card
    return bool(offer.drill or (card and any(not m.why_no_card(card) for m in campaign.band)))


def why_not_for(offer: Offer, member: BandMember) -> str | None:
    if offer.drill:
        return member.why_no_drill(offer.drill)
    return member.why_no_card(offer.member_card) if offer.member_card else None


def why_useless(campaign: Campaign, offer: Offer) -> str | None:
    band = campaign.band
    if offer.kind == "rest" and not any(member.wounded for member in band):
        return "nobody is wounded"
    if offer.drill and all(member.why_no_drill(offer.drill) for member in band):
        return f"nobody can learn {offer.drill.name}"
    shared = any(card.on_army for card in offer.cards)
    if offer.kind == "card" and not (shared or needs_a_member(campaign, offer)):
        return "nobody can hold another card"
    return None


def take(campaign: Campaign, offer: Offer, member: int | None = None) -> Campaign:
    """`member` is a place in the band, for an offer that needs one. Raises Refused."""
    if offer not in campaign.offers:
        raise Refused("that is not on offer")
    if reason := why_useless(campaign, offer):
        raise Refused(reason)
    band = list(campaign.band)
    if needs_a_member(campaign, offer):
        if member is None or not 0 <= member < len(band):
            raise Refused("name a member of the band")
        if reason := why_not_for(offer, band[member]):
            raise Refused(reason)
        band[member : member + 1] = [] if offer.recruit else [given(offer, band[member])]
    if offer.recruit:
        band.append(BandMember(character=offer.recruit))
    if offer.kind == "rest":
        band = [one.healed for one in band]
    return replace(
        decline(campaign),
        band=tuple(band),
        cards=(*campaign.cards, *(card for card in offer.cards if card.on_army)),
        morale=campaign.morale + (offer.kind == "morale"),
    )


def given(offer: Offer, member: BandMember) -> BandMember:
    """The member with the offer's training or card."""
    if offer.drill:
        return replace(member, drills=(*member.drills, offer.drill))
    return replace(member, cards=(*member.cards, *filter(None, [offer.member_card])))


def decline(campaign: Campaign) -> Campaign:
    """Go on without the reward, or without anything from the camp."""
    if not campaign.offers:
        raise Refused("nothing is on offer")
    return replace(campaign, reward=None) if campaign.reward else replace(campaign, camp=())
