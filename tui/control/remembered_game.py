"""The choices of the last new game, kept for the next."""

from contextlib import suppress

from engine import limits
from engine.errors import GameError
from saves.armies import MOST_POINTS, army_from_text, army_text
from saves.last_choices import NewGameChoices, SeatChoices, last_choices, remember
from saves.quick import QUICK_MAP
from tui.control.new_game import NewGamePlan, PlannedSeat, fresh_map_seed
from tui.control.profile import PlayerProfile


def usual_plan(profile: PlayerProfile) -> NewGamePlan:
    places = [PlannedSeat(profile.settings.name), PlannedSeat(bot="normal")]
    return NewGamePlan(profile.library.maps[QUICK_MAP], places)


def remembered_plan(profile: PlayerProfile) -> NewGamePlan:
    """A generated map is drawn anew. A map, mission or army that has gone is passed over."""
    plan, library, last = (
        usual_plan(profile),
        profile.library,
        last_choices(profile.folder).new_game,
    )
    if last is None or not _is_in_range(last):
        return plan
    plan.chosen_map = library.maps.get(last.map, plan.chosen_map)
    plan.map_seed = None if last.map else fresh_map_seed()
    plan.mission = library.missions.get(last.mission)
    plan.points, plan.rules, plan.turns = last.points, last.rules, last.turns
    plan.deployed, plan.referee = last.deployed, last.referee
    plan.places = [PlannedSeat(seat.name, seat.bot, seat.team) for seat in last.seats]
    for place, seat in zip(plan.places, last.seats, strict=True):
        with suppress(GameError):
            place.army = army_from_text("\n".join(seat.army), library.cards) if seat.army else None
        place.picked = place.army
    if not (plan.places[0].name or plan.places[0].bot):
        plan.places[0].name = profile.settings.name
    return plan


def _is_in_range(last: NewGameChoices) -> bool:
    seats, turns = 2 <= len(last.seats) <= limits.MOST_SEATS, 1 <= last.turns <= limits.MOST_TURNS
    teams = all(1 <= seat.team <= limits.MOST_SEATS for seat in last.seats if seat.team is not None)
    return seats and turns and teams and 1 <= last.points <= MOST_POINTS


def remember_plan(profile: PlayerProfile, plan: NewGamePlan) -> None:
    seats = [
        SeatChoices(
            # The player's own name is left out, so that it follows the settings.
            name="" if number == 0 and place.name == profile.settings.name else place.name,
            bot=place.bot,
            team=place.team,
            army=tuple(army_text(place.army).splitlines()) if place.army else (),
        )
        for number, place in enumerate(plan.places)
    ]
    choices = NewGameChoices(
        map=plan.chosen_map.id if plan.map_seed is None else "",
        mission=plan.mission.id if plan.mission else "",
        points=plan.points,
        rules=plan.rules,
        turns=plan.turns,
        deployed=plan.deployed,
        referee=plan.referee,
        seats=tuple(seats),
    )
    remember(profile.folder, new_game=choices)
