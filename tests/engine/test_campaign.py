"""The rules of a campaign: its route, its losses and its camps."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from engine.campaign import offers
from engine.campaign.band import MOST_MEMBERS, BandMember, levels_of
from engine.campaign.battles import engage, opening, settle, usual_fighters
from engine.campaign.checks import check_campaign
from engine.campaign.state import Offer
from engine.errors import Refused
from engine.model.commands import Command
from engine.play.invariants import check_position
from engine.play.match import Match
from saves.library import built_in
from tests.campaigning import CONTENT, fresh, next_step
from tests.helpers import Game, ability, effect, holding, unit

LIBRARY = built_in()
DRILLS = {drill.id: drill for drill in CONTENT.drills}
CARDS = LIBRARY.cards
each_campaign = pytest.mark.parametrize("number", range(10))


def member(name, **keys):
    return BandMember(character=CARDS.characters[name], **keys)


def engaged_in(campaign, fighters=None):
    battle = campaign.next_battles()[0]
    return engage(campaign, battle.lane, fighters or usual_fighters(campaign, battle))


def ended(campaign, outcome="won", fallen=(), fighters=None):
    """After its next battle, in which these of the fighters fell."""
    campaign = engaged_in(campaign, fighters)
    seat = campaign.battle(campaign.stage, campaign.engagement.lane).seat
    state = opening(campaign, LIBRARY.missions)
    own = [unit for unit in state.units if unit.seat == seat]
    for place in fallen:
        own[place].life = 0
    state.over, state.winners = True, {"won": (seat,), "lost": (3 - seat,), "drawn": ()}[outcome]
    return settle(CONTENT, campaign, Match(state))


def on_the_road(campaign):
    return replace(campaign, reward=None, camp=())


def offering(campaign, **keys):
    offer = Offer(**keys)
    return replace(campaign, reward=None, camp=(offer,)), offer


@each_campaign
def test_a_route_branches_and_every_battle_lies_on_a_way_to_the_last(number):
    campaign = fresh(number)
    check_campaign(CONTENT, campaign)
    route = campaign.route
    assert len(route) == 7 and len(route[-1]) == 1
    assert route[-1][0].enemy.leader in [enemy.character for enemy in route[-1][0].enemies]
    assert campaign.lanes_ahead() == {n: {b.lane for b in stage} for n, stage in enumerate(route)}
    for stage, following in pairwise(route):
        assert len({b.mission for b in stage}) == len({b.danger for b in stage}) == len(stage) > 1
        assert all(battle.reward and battle.enemy != campaign.organization for battle in stage)
        assert all(len(battle.leads_to) >= min(2, len(following)) for battle in stage)
    recruits = [b.reward.recruit for stage in route[:-1] for b in stage if b.reward.recruit]
    assert len(set(recruits)) == len(recruits)


def test_a_seed_keeps_its_campaign_and_two_campaigns_differ():
    assert fresh(0) == fresh(0)
    missions = {tuple(b.mission for stage in fresh(n).route for b in stage) for n in range(5)}
    assert len(missions) == 5


def test_more_danger_means_more_enemies_and_a_better_reward():
    stages = [stage for number in range(10) for stage in fresh(number).route if len(stage) == 3]
    by_danger = [[b for stage in stages for b in stage if b.danger == n] for n in range(3)]
    strengths = [sum(levels_of(b.enemies) / b.places for b in some) for some in by_danger]
    assert strengths == sorted(strengths)
    drills = [{b.reward.drill.level for b in some if b.reward.drill} for some in by_danger]
    assert max(drills[1]) < min(drills[2])


@pytest.mark.parametrize("encounter", CONTENT.encounters, ids=lambda e: f"{e.mission} {e.seat}")
def test_every_encounter_can_be_fought(encounter):
    campaign = fresh(1)
    first = replace(campaign.route[0][0], mission=encounter.mission, seat=encounter.seat)
    campaign = replace(campaign, route=((first,), *campaign.route[1:]))
    state = opening(engaged_in(campaign), LIBRARY.missions)
    check_position(state)
    assert [n for n in (1, 2) if not state.setup.player(n).bot] == [encounter.seat]
    own = [unit.character for unit in state.units if unit.seat == encounter.seat]
    assert own[:3] == [member.card for member in campaign.band]


def test_the_dice_are_the_same_whoever_is_sent_and_differ_between_battles():
    campaign = fresh(2)
    one, other = (opening(engaged_in(campaign, who), LIBRARY.missions) for who in ([0], [1, 2]))
    later = opening(engaged_in(on_the_road(ended(campaign))), LIBRARY.missions)
    assert one.seed == other.seed != later.seed != campaign.seed


def test_the_fallen_are_wounded_and_die_if_they_fall_again():
    start = replace(
        fresh(0), band=(member("hale-brannock"), member("vetch"), member("piper-elowen"))
    )
    hurt = ended(start, fallen=[0, 1])
    assert [m.wounded for m in hurt.band] == [True, True, False]
    assert hurt.band[0].card.life == 10 and hurt.results[-1].wounded == ("Hale Brannock", "Vetch")
    after = ended(on_the_road(hurt), fallen=[0])
    assert [m.name for m in after.dead] == ["Hale Brannock"]
    assert [(m.name, m.wounded) for m in after.band] == [
        ("Vetch", True), ("Piper Elowen", False), ("Line Halberdier", False),
    ]  # fmt: skip


def test_sitting_a_battle_out_heals():
    after = ended(on_the_road(ended(fresh(0), fallen=[0, 1])), fighters=[1, 2])
    assert [member.wounded for member in after.band] == [False, True, False]


@pytest.mark.parametrize(
    ("outcome", "morale", "phase"),
    [("won", 3, "reward"), ("drawn", 3, "camp"), ("lost", 2, "camp")],
)
def test_only_a_win_pays_and_a_defeat_costs_morale(outcome, morale, phase):
    after = ended(fresh(0), outcome)
    assert (after.morale, after.phase) == (morale, phase)


def test_a_campaign_ends_with_its_morale_its_band_or_its_last_battle():
    assert ended(replace(fresh(0), morale=1), "lost").phase == "lost"
    hurt = on_the_road(ended(fresh(0), fallen=[0, 1, 2]))
    assert ended(hurt, "lost", fallen=[0, 1, 2]).phase == "lost"
    campaign = fresh(0)
    for _ in range(6):
        campaign = on_the_road(ended(campaign))
    phases = [ended(campaign, outcome).phase for outcome in ("won", "drawn", "lost")]
    assert phases == ["won", "lost", "lost"]


def test_a_retreat_saves_those_who_are_not_engaged():
    campaign = engaged_in(fresh(0))
    seat = campaign.battle(0, campaign.engagement.lane).seat
    state = opening(campaign, LIBRARY.missions)
    match = Match(state)
    while match.state.turn == 0:
        match.submit(match.state.pending.seat, match.number, Command("deploy", name="auto"))
    state = match.state.copy()
    own = next(unit for unit in state.units if unit.seat == seat)
    enemy = next(unit for unit in state.units if unit.seat != seat)
    beside = next(filter(state.is_free, state.board.squares(state.board.around(own.at))))
    state.put(enemy, beside)
    match = Match(state)
    match.submit(seat, match.number, Command("concede"))
    after = settle(CONTENT, campaign, match)
    assert after.morale == 2 and after.band[0].wounded
    assert after.results[0].escaped == tuple(m.name for m in after.band if not m.wounded) != ()


@pytest.mark.parametrize(
    "last_word",
    [
        ability("Stay", "passive", effect("linger", on="falling")),
        ability("Rally", "reaction", effect("survive"), trigger="falling"),
    ],
)
def test_a_retreat_is_too_late_for_one_who_has_been_struck_down(last_word):
    campaign = engaged_in(fresh(0), fighters=[0])
    seat = campaign.battle(0, campaign.engagement.lane).seat
    member = holding(last_word, life=1, ap=0, seat=seat)
    game = Game("A....z", dice=[9], first=3 - seat, A=member, z=unit(range=8, seat=3 - seat))
    match = Match(game.play(f"activate {3 - seat}z; attack {seat}a").state)
    match.submit(seat, match.number, Command("concede"))
    assert settle(CONTENT, campaign, match).band[0].wounded


def test_a_camp_offers_four_things_and_gives_one():
    camp = offers.decline(ended(fresh(0), fallen=[0]))
    recruit, card, training, rest = camp.offers
    assert [o.kind for o in camp.offers] == ["recruit", "card", "training", "rest"]
    assert offers.take(camp, recruit).band[-1].character == recruit.recruit
    assert offers.take(camp, training, 1).band[1].drills == (training.drill,)
    rested = offers.take(camp, rest)
    assert rested.phase == "route" and not any(member.wounded for member in rested.band)
    with pytest.raises(Refused, match="not on offer"):
        offers.take(rested, card, 0)


def test_training_changes_the_card_and_its_level():
    card = member("hale-brannock", drills=(DRILLS["edge"], DRILLS["grit"])).card
    assert (card.attack, card.damage, card.life, card.level) == (6, 5, 20, 65)


def test_cards_go_to_a_member_and_to_the_band():
    kit = (CARDS.advantages["whetstone"], CARDS.advantages["early-muster"])
    camp, offer = offering(ended(fresh(0)), kind="card", cards=kit)
    after = offers.take(camp, offer, 2)
    assert (after.band[2].cards, after.cards) == (kit[:1], kit[1:])
    assert [held.card for held in opening(engaged_in(after), LIBRARY.missions).cards] == list(kit)
    with pytest.raises(Refused, match="already holds Whetstone"):
        offers.take(*offering(after, kind="card", cards=kit[:1]), 2)


def test_a_full_band_must_let_somebody_go():
    band = tuple(BandMember(character=card) for card in CONTENT.wanderers[:MOST_MEMBERS])
    vetch = member("vetch")
    camp, offer = offering(replace(fresh(0), band=band), kind="recruit", recruit=vetch.character)
    with pytest.raises(Refused, match="name a member"):
        offers.take(camp, offer)
    assert offers.take(camp, offer, 0).band == (*band[1:], vetch)


def test_a_battle_takes_no_more_than_its_places_and_only_by_the_road():
    campaign = replace(fresh(0), band=(*fresh(0).band, member("vetch")))
    with pytest.raises(Refused, match="has 3 places, not 4"):
        engaged_in(campaign, [0, 1, 2, 3])
    with pytest.raises(Refused, match="no road"):
        engage(campaign, 7, [0])
    with pytest.raises(Refused, match="not the time"):
        engage(engaged_in(campaign), 0, [0])


@pytest.mark.parametrize("number", range(2))
def test_a_campaign_played_at_random_ends_and_is_always_sound(number):
    campaign = replace(fresh(number), morale=9)
    while not campaign.over:
        campaign = next_step(campaign, hero="random", enemy="random")
        check_campaign(CONTENT, campaign)
        named = [m.character for m in (*campaign.band, *campaign.dead) if not m.character.role]
        assert len(set(named)) == len(named)
