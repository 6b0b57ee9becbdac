"""Who may see each field of a position. A field that is not declared public is left out of views.

A test fails on a field that is declared neither public nor secret, and names it.
"""

from engine.model.objectives import MissionTitle, Objective, ObjectiveState
from engine.model.records import (
    AbilityUse,
    Activation,
    ActiveEffect,
    Attack,
    CardInPlay,
    Marker,
    Player,
    RefereeSnapshot,
    SeatState,
    Setup,
    StandingOrders,
    Unit,
)
from engine.model.state import State
from engine.model.steps import Step


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


PUBLIC: dict[type, tuple[str, ...]] = {
    State: _names("""
        setup units seats orders cards turn initiative next_up activation attacks lasting
        used_this_turn used_this_game triggers hand stack over winners scores rolled objectives
        void board index unit_names places occupied_mask _sorted markers
    """),
    Setup: _names("""
        name board players rules turns points gnosis first zones referee reserves mission objectives
        whole_armies
    """),
    MissionTitle: _names("id name text"),
    Objective: _names("kind name points at within zone unit seat pays turns wins"),
    ObjectiveState: _names("claimed_by carrier dropped_at paid"),
    Marker: _names("name seat at radius"),
    Player: _names("name team bot"),
    Unit: _names("""
        id label name seat side character at life ap spent hidden moved states tokens poison_due
        damage_dealt kills waits_for arrives_in summoner
    """),
    SeatState: _names("gnosis conceded auto_deploy dice_rolled dice_total"),
    StandingOrders: (),
    CardInPlay: _names("seat holder revealed passed_on"),
    AbilityUse: _names("""
        user ability card target square origin spent gnosis damage total tags struck
    """),
    ActiveEffect: _names("effect holder source name amount lasts upkeep attack"),
    Activation: _names("""
        unit acted moved closed escaped sought actions last last_hit hit last_target target
    """),
    Attack: _names("""
        attacker target mode use gnosis follow_up reach charge_to total critical dice defense guard
        dodge_gnosis counter_gnosis reactions from_hiding foiled sightless
    """),
    RefereeSnapshot: _names("""
        units lasting activation attacks discarded used_this_turn used_this_game objectives markers
    """),
    Step: _names("""
        ability amount approved armed attack bonus by card cause centre cost count counter_gnosis
        counts_as critical damage dice die effect effects faces fired further gnosis guard hit how
        interrupted_by kind lasts life_left lost marker name names objective order other
        other_square purpose radius ranking removed roll rolls saved_by seat set_dice source spend
        square stat steps tags target then total trigger unit units upkeep use user
    """),
}
"""What every seat sees. The names under `Step` hold for every kind of step."""

SECRET: dict[type, tuple[str, ...]] = {
    State: _names("seed fixed_dice"),
    StandingOrders: _names("reactions keep_paying gnosis"),
    CardInPlay: _names("card discarded armed"),
}
"""A view has the default in their place, or None.

No seat sees those of a State. A seat sees those of its own units, seat, orders and cards, and those
of any revealed card. Other records cannot hold a secret: a test fails if one is declared to.
"""
