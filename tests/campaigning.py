"""A sensible player of campaigns, for the tests and the benchmark."""

from engine.ai.players import decide
from engine.campaign import offers
from engine.campaign.band import levels_of
from engine.campaign.battles import engage, opening, settle, usual_fighters
from engine.campaign.route import new_campaign
from engine.model.dice import seed_from
from engine.play.match import Match
from saves.campaigns import campaign_content
from saves.library import built_in

CONTENT = campaign_content()


def fresh(number, difficulty=CONTENT.difficulties[1], seed="test"):
    """The organizations take turns."""
    organization = CONTENT.organizations[number % len(CONTENT.organizations)]
    return new_campaign(CONTENT, organization, difficulty, seed_from(f"{seed} {number}"))


def fight(match, hero="normal", enemy=None):
    """To the end. `enemy` takes the place of the level that the game names."""
    while question := match.state.pending:
        level = match.state.setup.player(question.seat).bot
        level = (enemy or level) if level else hero
        stream = f"computer {match.state.seed} {match.number}"
        match.submit(question.seat, match.number, decide(level, match.view(question.seat), stream))
    return match


def worth(campaign, offer):
    """Roughly, in levels."""
    if offer is None or offers.why_useless(campaign, offer):
        return 0
    if offer.recruit:
        places = max(
            battle.places for stage in campaign.route[: campaign.stage + 2] for battle in stage
        )
        levels = sorted((member.level for member in campaign.band), reverse=True)
        return max(offer.recruit.level - sum(levels[places - 1 : places]), 8 * (len(levels) < 6))
    if offer.kind == "rest":
        return sum(member.level for member in campaign.band if member.wounded) / 4
    if offer.kind == "morale":
        return 25 / campaign.morale
    return offer.drill.level if offer.drill else 0.7 * sum(card.cost for card in offer.cards)


def choose_battle(campaign):
    def appeal(battle):
        fighters = [campaign.band[place] for place in usual_fighters(campaign, battle)]
        odds = levels_of(fighters) - levels_of(battle.enemies)
        return min(odds, 15) + 0.7 * worth(campaign, battle.reward)

    battle = max(campaign.next_battles(), key=appeal)
    return engage(campaign, battle.lane, usual_fighters(campaign, battle))


def choose_offer(campaign, favourite=None):
    useful = [offer for offer in campaign.offers if not offers.why_useless(campaign, offer)]
    if not useful:
        return offers.decline(campaign)
    offer = max(useful, key=lambda offer: (offer.kind == favourite, worth(campaign, offer)))
    band = campaign.band
    able = [place for place, member in enumerate(band) if not offers.why_not_for(offer, member)]
    best = sorted(able, key=lambda place: band[place].level * (1 - band[place].wounded / 3))
    return offers.take(campaign, offer, best[0 if offer.recruit else -1] if best else None)


def next_step(campaign, favourite=None, hero="normal", enemy=None):
    if campaign.phase == "route":
        return choose_battle(campaign)
    if campaign.offers:
        return choose_offer(campaign, favourite)
    match = fight(Match(opening(campaign, built_in().missions)), hero, enemy)
    return settle(CONTENT, campaign, match)


def play_to_the_end(campaign, favourite=None):
    while not campaign.over:
        campaign = next_step(campaign, favourite)
    return campaign
