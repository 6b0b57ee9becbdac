"""A campaign as plain lines."""

from collections.abc import Iterator

from engine.campaign import offers, words
from engine.campaign.band import BandMember, levels_of
from engine.campaign.battles import usual_fighters
from engine.campaign.content import CampaignContent
from engine.campaign.route import first_band
from engine.campaign.state import Battle, Campaign, Offer
from engine.cards.characters import Character
from engine.text import listed
from saves.library import built_in
from tui.plain.words import ability_lines
from tui.render.campaign import mission_name

HELP = (
    "start ORGANIZATION [DIFFICULTY]   begin a new campaign",
    "fight N [with MEMBER...]          choose a battle, and who fights it",
    "take N [MEMBER]                   take a reward or a camp's offer",
    "pass                              go on without it",
    "look N                            more about a battle or an offer",
    "band, card MEMBER, route          the band, a member's card, the battles ahead",
    "options, rules, quit",
    "A MEMBER is a letter from `band`. In a battle, help lists the battle's commands.",
)


def letter(place: int) -> str:
    return chr(ord("a") + place)


def start_lines(content: CampaignContent, seed: str) -> Iterator[str]:
    yield "A new campaign."
    yield from words.RULES
    for organization in content.organizations:
        band = listed(member.name for member in first_band(organization, seed))
        yield f"  {organization.id}: {organization.text} You start with {band}."
    yield from (f"  {level.id}: {level.text}" for level in content.difficulties)
    yield "Campaign: start ORGANIZATION [DIFFICULTY]"


def headline(name: str, campaign: Campaign) -> str:
    terms = f"{campaign.organization.name}, {campaign.difficulty.id}"
    return f"Campaign {name} ({terms}): {words.standing(campaign)}, morale {campaign.morale}."


def _member(member: BandMember, *, secret: bool = False) -> str:
    notes = [f"level {member.level}", *words.member_notes(member, secret=secret)]
    return f"{member.name} ({', '.join(notes)})"


def band_lines(campaign: Campaign) -> Iterator[str]:
    yield f"The band, {levels_of(campaign.band)} levels:"
    yield from (f"  {letter(n)}  {_member(member)}" for n, member in enumerate(campaign.band))
    if campaign.cards:
        yield f"  Its cards: {listed(card.name for card in campaign.cards)}"
    if campaign.dead:
        yield f"  The dead: {listed(member.name for member in campaign.dead)}"


def card_lines(card: Character) -> Iterator[str]:
    yield (
        f"{card.name}, level {card.level}: Attack {card.attack}, Damage {card.damage}, Defense "
        f"{card.defense}, Armor {card.armor}, Life {card.life}, Resistance {card.resistance}, "
        f"Movement {card.walk}/{card.run}, AP {card.max_ap}, recovers {card.recovery}"
    )
    yield from (f"  {line}" for line in ability_lines(card))


def _battle(content: CampaignContent, battle: Battle) -> str:
    danger = content.dangers[battle.danger].name.lower()
    enemy = f"{battle.enemy.troops}, {levels_of(battle.enemies)} levels"
    reward = (
        f"Reward: {words.offer_in_brief(battle.reward)}." if battle.reward else "It must be won."
    )
    return f"{mission_name(battle)}, {danger}, {battle.places} places, against {enemy}. {reward}"


def battle_lines(campaign: Campaign, battle: Battle) -> Iterator[str]:
    yield battle.text
    if battle.mission:
        yield f"{built_in().missions[battle.mission].text} You are seat {battle.seat}."
    yield f"Enemy: {listed(_member(enemy, secret=True) for enemy in battle.enemies)}."
    usual = " ".join(map(letter, usual_fighters(campaign, battle)))
    yield f"Unless you say who fights, it is: {usual}."
    yield from offer_lines(campaign, battle.reward) if battle.reward else ()


def offer_lines(campaign: Campaign, offer: Offer) -> Iterator[str]:
    yield words.offer_in_brief(offer)
    yield from card_lines(offer.recruit) if offer.recruit else ()
    yield from (f"  {line}" for line in words.card_texts(offer.cards))
    if offers.needs_a_member(campaign, offer):
        yield words.member_question(offer)
        yield from (
            f"  {letter(n)}  {words.effect_on(offer, m)}" for n, m in enumerate(campaign.band)
        )


def route_lines(content: CampaignContent, campaign: Campaign) -> Iterator[str]:
    for stage, result in enumerate(campaign.results):
        name = mission_name(campaign.battle(stage, result.lane))
        yield f"Battle {stage + 1}: {name}, {result.outcome}."
    for stage, lanes in campaign.lanes_ahead().items():
        yield f"Battle {stage + 1}:"
        for battle in (campaign.battle(stage, lane) for lane in sorted(lanes)):
            onward = listed((str(lane + 1) for lane in battle.leads_to), "or")
            yield (
                f"  {battle.lane + 1}  {_battle(content, battle)}"
                + f" Leads to {onward}." * bool(onward)
            )


def prompt_lines(content: CampaignContent, campaign: Campaign) -> Iterator[str]:
    """What there is to choose from, and last of all what to type."""
    if campaign.over:
        yield words.ending(campaign)
        yield f"The campaign is {words.standing(campaign)}."
    elif campaign.offers:
        yield (
            "The reward:"
            if campaign.reward
            else f"{words.camp_text(content, campaign)} Choose one:"
        )
        for number, offer in enumerate(campaign.offers, 1):
            useless = offers.why_useless(campaign, offer)
            member = "; name a member" * offers.needs_a_member(campaign, offer)
            note = f": no, {useless}" if useless else member
            yield f"  {number}  {words.offer_in_brief(offer)}{note}"
        yield "Campaign: take N [MEMBER], pass, or look N"
    else:
        yield f"Battle {campaign.stage + 1} of {len(campaign.route)}:"
        yield from (f"  {b.lane + 1}  {_battle(content, b)}" for b in campaign.next_battles())
        yield "Campaign: fight N [with MEMBER...], or look N"
