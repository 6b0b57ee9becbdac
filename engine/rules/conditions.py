"""Whether a unit is engaged, and whether a card's conditions hold."""

from collections.abc import Callable

from engine.board.lines import line, obstacle
from engine.board.squares import Square
from engine.board.terrain import WOODS
from engine.cards.abilities import Condition, UnitTest
from engine.model.markers import covers
from engine.model.records import FROM_HIDING, LATER_BLOW, USING, Unit
from engine.model.state import State
from engine.text import slug

_AROUND = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
FIGURES: dict[str, Callable[[State, Unit], int]] = {}
"""A unit's "zone" and "flight" now. They depend on conditions in turn, so `stats` enters them."""


def engaged(state: State, unit: Unit) -> bool:
    return bool(engaged_with(state, unit))


def engaged_with(state: State, unit: Unit) -> list[Unit]:
    at = unit.at
    if at is None or unit.hidden or not state.occupied_mask & state.board.around(at):
        return []
    column, row = at
    places, found = state.places, []
    for x, y in _AROUND:
        number = places.get((column + x, row + y))
        if number is not None:
            other = state.units[number]
            if other.side != unit.side and not other.hidden and adjacent(state, unit, other):
                found.append(other)
    return found


def adjacent(state: State, one: Unit, other: Unit) -> bool:
    return one.at is not None and other.at is not None and state.board.adjacent(one.at, other.at)


def has_status(state: State, unit: Unit, status: str, tags: tuple[str, ...] = ()) -> bool:
    match status:
        case "hidden":
            return unit.hidden or (FROM_HIDING in tags and unit is state.active)
        case "engaged":
            return engaged(state, unit)
        case "moved":
            return unit.moved
        case "spent":
            return unit.spent
        case "hurt":
            return unit.life < unit.character.life
        case "below-half":
            return 2 * unit.life < unit.character.life
        case "flying":
            return bool(FIGURES["flight"](state, unit))
    return status in unit.states


def is_marked(state: State, unit: Unit, name: str, by: Unit | None = None) -> bool:
    """A unit that asks heeds only the marks that its own side has set."""
    return any(
        held.holder == unit.id and (by is None or state.units[held.source].side == by.side)
        for held in state.lasting_by_key().get(f"mark {slug(name)}", ())
    )


def passes(
    state: State,
    unit: Unit,
    test: UnitTest | None,
    tags: tuple[str, ...] = (),
    asker: Unit | None = None,
) -> bool:
    if test is None:
        return True
    return (
        all(has_status(state, unit, status, tags) for status in test.status)
        and not any(has_status(state, unit, status, tags) for status in test.not_status)
        and (test.life_at_least is None or unit.life >= test.life_at_least)
        and (test.life_at_most is None or unit.life <= test.life_at_most)
        and (test.ap_at_most is None or unit.ap <= test.ap_at_most)
        and (not test.tokens or tokens(unit, test.tokens) >= test.tokens_at_least)
        and (not test.marked or is_marked(state, unit, test.marked, asker))
        and not (test.unmarked and is_marked(state, unit, test.unmarked, asker))
        and (not test.near_marker or _near_marker(state, unit, test.near_marker, asker))
        and unit.character.passes(test)
    )


def _near_marker(state: State, unit: Unit, name: str, asker: Unit | None) -> bool:
    """Only the markers of the asker's seat count, or else those of the unit's own."""
    own = (marker for marker in state.markers if marker.seat == (asker or unit).seat)
    named = (marker for marker in own if marker.name == slug(name))
    return unit.at is not None and any(covers(state.board, m, unit.square) for m in named)


def tokens(unit: Unit, name: str) -> int:
    return unit.tokens.get(slug(name), 0)


def holds(
    state: State,
    when: Condition | None,
    user: Unit,
    other: Unit | None = None,
    tags: tuple[str, ...] = (),
    other_was_at: Square | None = None,
) -> bool:
    if when is None:
        return True
    if not passes(state, user, when.user, tags) or not _in_such_an_attack(when, tags):
        return False
    if when.other and not (other and passes(state, other, when.other, tags, user)):
        return False
    if when.own_summon and not (other and other.summoner == user.id):
        return False
    if when.from_turn is not None and state.turn < when.from_turn:
        return False
    there = (other.at if other else None) or other_was_at
    if when.in_cover and not ("sightless" in tags or behind_woods(state, there, user.at)):
        return False
    if when.in_zone and not _in_zone(state, user, there):
        return False
    if when.nearest and not _is_nearest(state, when.other, user, there):
        return False
    if (when.friend or when.friend_is) and not _has_friend(state, when, user, other):
        return False
    return _at_distance(state, when, user.at, there) and _follows(state, when, user, other)


def _in_such_an_attack(when: Condition, tags: tuple[str, ...]) -> bool:
    if when.blow and (
        LATER_BLOW in tags if when.blow == 1 else f"{LATER_BLOW} {when.blow}" not in tags
    ):
        return False
    if when.using and not any(USING + slug(name) in tags for name in when.using):
        return False
    if when.not_using and any(USING + slug(name) in tags for name in when.not_using):
        return False
    return all(tag in tags for tag in when.attack) and not any(t in tags for t in when.not_attack)


def behind_woods(state: State, shooter: Square | None, target: Square | None) -> bool:
    """Whether there are woods on the line of a shot, or where it lands."""
    squares = [*line(shooter, target), target] if shooter and target else []
    return any(state.board[at] == WOODS for at in squares)


def _in_zone(state: State, user: Unit, at: Square | None) -> bool:
    if user.at is None or at is None:
        return False
    return state.board.distance(user.at, at) <= FIGURES["zone"](state, user)


def _is_nearest(state: State, test: UnitTest | None, user: Unit, at: Square | None) -> bool:
    if user.at is None or at is None:
        return False
    distance = state.board.distance(user.at, at)
    return not any(
        state.board.distance(user.at, enemy.square) < distance
        and passes(state, enemy, test, asker=user)
        for enemy in state.enemies(user)
        if not enemy.hidden
    )


def _has_friend(state: State, when: Condition, user: Unit, other: Unit | None) -> bool:
    def placed(friend: Unit) -> bool:
        match when.friend_is:
            case "in-zone":
                return _in_zone(state, user, friend.at)
            case "in-sight":
                here = user.at
                return bool(here and not obstacle(state.board, state.places, here, friend.square))
            case "engaging":
                return any(enemy is other for enemy in engaged_with(state, friend))
        return True

    return any(
        passes(state, unit, when.friend, asker=user) and placed(unit)
        for unit in state.units
        if unit.at and unit.side == user.side and unit.id != user.id
    )


def _at_distance(state: State, when: Condition, here: Square | None, there: Square | None) -> bool:
    if when.within is None and when.beyond is None:
        return True
    if here is None or there is None:
        return False
    distance = state.board.distance(here, there)
    return (when.within is None or distance <= when.within) and (
        when.beyond is None or distance > when.beyond
    )


def _follows(state: State, when: Condition, user: Unit, other: Unit | None) -> bool:
    if not (when.after or when.after_hit or when.same_target):
        return True
    activation = state.activation
    if activation is None or activation.unit != user.id:
        return False
    if when.same_target and not (other and other.id == activation.last_target):
        return False
    named = not when.after or any(slug(name) in activation.last for name in when.after)
    return named and (activation.last_hit or not when.after_hit)
