"""A campaign in words, for the screens and the plain mode alike."""

from collections.abc import Sequence

from engine.campaign.band import BandMember, Drill
from engine.campaign.content import CampaignContent, OfferKind
from engine.campaign.offers import given, why_not_for
from engine.campaign.state import Campaign, Offer
from engine.cards.characters import Advantage
from engine.cards.text import advantage_text
from engine.text import counted, listed

KIND_NAMES: dict[OfferKind, str] = {
    "recruit": "Recruit", "card": "Cards", "training": "Train", "rest": "Rest", "morale": "Morale",
}  # fmt: skip
WOUND_RULE = (
    "Whoever falls in a battle is wounded, and has a third less life. Whoever falls while wounded "
    "is dead. Rest heals, and so does sitting a battle out."
)
RULES = (
    "Fight along the route to the last battle, and win that. Each camp on the way has time for one "
    "thing: a recruit, cards, training or rest.",
    WOUND_RULE,
    "A lost battle costs 1 morale and its reward. At 0 morale the campaign is lost.",
    "To concede is to retreat: it loses the battle, but saves all who are not engaged.",
)


def offer_name(offer: Offer) -> str:
    if offer.recruit:
        return f"Recruit {offer.recruit.name}"
    if offer.drill:
        return f"Train {offer.drill.name}"
    if offer.cards:
        return listed(card.name for card in offer.cards)
    return {"rest": "Rest the wounded", "morale": "Gain 1 morale"}.get(offer.kind, "No cards")


def figure_name(figure: str) -> str:
    return "max AP" if figure == "max_ap" else figure


def drill_gains(drill: Drill) -> str:
    return ", ".join(f"{gain:+} {figure_name(name)}" for name, gain in drill.gains.items())


def offer_summary(offer: Offer) -> str:
    """What it gives, in a few words."""
    if offer.recruit:
        return f"level {offer.recruit.level} {'/'.join(offer.recruit.classes)}"
    if offer.drill:
        return drill_gains(offer.drill)
    if offer.kind == "card":
        return counted(len(offer.cards), "advantage card")
    return "heals every wound" if offer.kind == "rest" else "one more defeat can be borne"


def offer_in_brief(offer: Offer) -> str:
    return f"{offer_name(offer)} ({offer_summary(offer)})"


def card_texts(cards: Sequence[Advantage]) -> list[str]:
    return [f"{card.name}: {advantage_text(card)}" for card in cards]


def member_question(offer: Offer) -> str:
    """For an offer that needs a member to be named."""
    if offer.recruit:
        return f"The band is full. Who makes way for {offer.recruit.name}?"
    card = offer.member_card
    return f"Who takes {card.name}?" if card else "Who trains?"


def effect_on(offer: Offer, member: BandMember) -> str:
    """What naming this member would do, or why it cannot be done."""
    if reason := why_not_for(offer, member):
        return reason
    if not offer.drill:
        return f"{member.name}: {', '.join([f'level {member.level}', *member_notes(member)])}"
    old, new = member.card, given(offer, member).card
    changes = (
        f"{figure_name(n)} {getattr(old, n)} to {getattr(new, n)}" for n in offer.drill.gains
    )
    return f"{member.name}{' (wounded)' * member.wounded}: {', '.join(changes)}"


def member_notes(member: BandMember, *, secret: bool = False) -> list[str]:
    """An enemy's cards are `secret`."""
    cards = ["a face-down card" if secret else card.name for card in member.cards]
    return ["wounded"] * member.wounded + [drill.name for drill in member.drills] + cards


def report(campaign: Campaign) -> list[tuple[str, str]]:
    """What the last battle did, a sentence at a time, each with whether it is good or bad."""
    result = campaign.results[-1]
    lines = [
        {
            "won": ("The battle is won.", "good"),
            "drawn": ("The battle is drawn, and pays no reward.", "warning"),
            "lost": (f"The battle is lost. Morale falls to {campaign.morale}.", "bad"),
        }[result.outcome]
    ]
    for names, words, tone in (
        (result.dead, "dead", "bad"),
        (result.wounded, "wounded", "warning"),
        (result.escaped, "safely away", "good"),
        (result.healed, "well again", "good"),
    ):
        lines += [(f"{_are(names)} {words}.", tone)] if names else []
    if result.volunteers:
        lines.append((f"The band is joined by {counted(result.volunteers, 'volunteer')}.", "good"))
    return lines


def _are(names: Sequence[str]) -> str:
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"


def camp_text(content: CampaignContent, campaign: Campaign) -> str:
    first = campaign.route[0][0].map  # differs between campaigns, and is no secret
    return content.camp_texts[(first + campaign.stage) % len(content.camp_texts)]


def ending(campaign: Campaign) -> str:
    organization = campaign.organization
    return organization.victory if campaign.phase == "won" else organization.defeat


def standing(campaign: Campaign) -> str:
    """How far it has got."""
    if campaign.over:
        won = sum(result.outcome == "won" for result in campaign.results)
        return f"{campaign.phase}, with {won} of {counted(campaign.stage, 'battle')} won"
    return f"battle {campaign.stage + 1} of {len(campaign.route)}"
