"""Going into a battle, and what its result does to the band."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.board.generation import generated_map
from engine.board.maps import Map
from engine.campaign.band import FEWEST_MEMBERS, BandMember, army_of
from engine.campaign.content import CampaignContent
from engine.campaign.offers import draw_camp
from engine.campaign.state import Battle, BattleResult, Campaign, Engagement, Outcome
from engine.errors import Refused
from engine.model.dice import seed_from
from engine.model.proposals import RemoveUnit
from engine.model.records import Player, Unit
from engine.model.state import State
from engine.play.match import Match
from engine.play.missions import Mission
from engine.play.start import new_game
from engine.rules.conditions import engaged
from engine.rules.loss_limits import lingers
from engine.text import counted

PLAIN_BATTLE_TURNS = 7


def battlefield(battle: Battle) -> Map:
    """Always of the smallest size, which fits the smallest screen."""
    return generated_map(battle.map)


def usual_fighters(campaign: Campaign, battle: Battle) -> tuple[int, ...]:
    """As many as may fight: the unhurt before the wounded, and then the highest levels."""
    band = campaign.band
    best = sorted(range(len(band)), key=lambda place: (band[place].wounded, -band[place].level))
    return tuple(sorted(best[: battle.places]))


def engage(campaign: Campaign, lane: int, fighters: Sequence[int]) -> Campaign:
    """Choose the next battle, and who fights it. Raises Refused."""
    if campaign.phase != "route":
        raise Refused("this is not the time to choose a battle")
    battle = next((b for b in campaign.next_battles() if b.lane == lane), None)
    if battle is None:
        raise Refused("no road leads to that battle")
    chosen = tuple(sorted(set(fighters)))
    if not chosen or not set(chosen) <= set(range(len(campaign.band))):
        raise Refused("choose at least one member of the band to fight")
    if len(chosen) > battle.places:
        raise Refused(f"this battle has {counted(battle.places, 'place')}, not {len(chosen)}")
    return replace(campaign, engagement=Engagement(lane=lane, fighters=chosen))


def battle_seed(campaign: Campaign) -> str:
    return seed_from(f"{campaign.seed} battle {campaign.stage}")


def opening(campaign: Campaign, missions: Mapping[str, Mission], name: str = "") -> State:
    """The first position of the chosen battle. It is the same however often it is asked for."""
    assert campaign.engagement
    battle = campaign.battle(campaign.stage, campaign.engagement.lane)
    fighters = [campaign.band[place] for place in campaign.engagement.fighters]
    own, enemy = campaign.organization.name, battle.enemy.troops
    sides = [
        (Player(name or own), army_of(own, fighters, campaign.cards)),
        (Player(enemy, bot=campaign.difficulty.computer), army_of(enemy, battle.enemies)),
    ]
    ground, mission = battlefield(battle), missions[battle.mission] if battle.mission else None
    return new_game(
        ground,
        sides if battle.seat == 1 else sides[::-1],
        battle_seed(campaign),
        name=ground.name,
        points=battle.points,
        turns=None if mission else PLAIN_BATTLE_TURNS,
        mission=mission,
    )


def settle(content: CampaignContent, campaign: Campaign, match: Match) -> Campaign:
    """The campaign after its battle, which is over."""
    assert campaign.engagement and match.state.over
    battle, winners = campaign.battle(campaign.stage, campaign.engagement.lane), match.state.winners
    outcome: Outcome = "won" if battle.seat in winners else "lost" if winners else "drawn"
    fates = dict(zip(campaign.engagement.fighters, _fates(match, battle.seat), strict=False))
    band, dead, wounded, healed = [], [], [], []
    for place, member in enumerate(campaign.band):
        fell, kills = fates.get(place, (False, 0))
        member = replace(member, kills=member.kills + kills)
        if fell and member.wounded:
            dead.append(member)
            continue
        if fell:
            wounded.append(member.name)
        elif member.wounded and place not in fates:
            healed.append(member.name)
        band.append(replace(member, wounded=fell or (member.wounded and place in fates)))
    standing = (campaign.band[place].name for place, (fell, _) in fates.items() if not fell)
    result = BattleResult(
        lane=battle.lane,
        outcome=outcome,
        wounded=tuple(wounded),
        dead=tuple(member.name for member in dead),
        escaped=tuple(standing) if match.state.seats[battle.seat - 1].conceded else (),
        healed=tuple(healed),
    )
    after = replace(
        campaign,
        band=tuple(band),
        dead=(*campaign.dead, *dead),
        morale=campaign.morale - (outcome == "lost"),
        results=(*campaign.results, result),
        engagement=None,
    )
    if after.over:
        return after
    after = _with_volunteers(replace(after, reward=battle.reward if outcome == "won" else None))
    return replace(after, camp=draw_camp(content, after))


def _fates(match: Match, seat: int) -> list[tuple[bool, int]]:
    """Whether each of the seat's units fell, and its kills.

    Conceding is a retreat: it saves those who were standing, unless they were engaged. It is too
    late for one whose removal was under way or put off.
    """
    retreated, last = match.state.seats[seat - 1].conceded, match.state
    if retreated:
        conceded = (place for place, entry in enumerate(match.log) if entry.command == "concede")
        last = match.position(next(conceded, len(match.log)))
    falling = {s.unit for s in last.stack if isinstance(s, RemoveUnit) and not s.life_left}

    def fell(unit: Unit) -> bool:
        struck_down = not unit.life or unit.id in falling or lingers(last, unit) is not None
        return struck_down or (retreated and engaged(last, unit))

    return [(fell(unit), unit.kills) for unit in last.units if unit.seat == seat]


def _with_volunteers(campaign: Campaign) -> Campaign:
    count = max(0, FEWEST_MEMBERS - len(campaign.band))
    *earlier, last = campaign.results
    return replace(
        campaign,
        band=(*campaign.band, *[BandMember(character=campaign.organization.volunteer)] * count),
        results=(*earlier, replace(last, volunteers=count)),
    )
