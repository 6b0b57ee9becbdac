"""Events in a save's log."""

import json

import pytest

from engine.model.events import EVENT_TYPES, AttackRolled, TextEvent
from engine.play import notation
from engine.play.match import Match
from saves.event_rows import _reader, read_event, write_event
from saves.files import parse_toml
from saves.save_format import SaveWriter, saved_from
from tests.games import play, random_match
from tests.helpers import Game, ability, character, holding

STORED = """
activated: unit seat
ap: unit amount cause
beyond-range: unit other ability amount
blast: unit other total
blow: unit other attack defense amount damage armor critical
brought-in: unit square
cannot-react: unit reason
card: unit seat card
chain-ended: limit
chosen: unit option
conceded: seat
counter-lost: unit damaged
declared: unit other mode ability
defended: unit counters
deployed: unit seat square
doom: unit dice fatal_from
effect-gained: unit summary cause amount aura
ended: unit ap
escape: unit roll needed escaped
escaped: unit cause
gnosis: seat amount
healed: unit amount cause
healing-forbidden: unit cause
hidden: unit cause
hiding-ended: unit
hiding-refused: unit reason
immune: unit state
initiative: seat
intercepted: unit other square
judged: seat ability approved
lapsed:
life-lost: unit other amount cause
message: kind line unit other amount
moved: unit verb start end
over: winners
played-on: turn
removed: unit other
resistance: unit ability roll difficulty resisted
revealed: unit
roll-by-hand: unit dice
roll-off: purpose rolls
seek: unit roll needed found
shoved: unit other word start end
stat-by-hand: unit stat amount lasts
state-gained: unit state amount cause
state-held: unit state level
state-lost: unit state cause
stood-firm: unit cause
survived: unit amount cause
throw-stopped: unit obstacle
tokens: unit token held
tokens-spent: unit token amount held
triggered: unit ability
turn: amount turns
upkeep-dropped: unit ability
upkeep-failed: unit ability cost ap sealed
upkeep-paid: unit ability cost
used: unit other ability cost by_hand
wore-off: unit states
"""
"""Tags and fields that saves hold. Lines and last fields may be added, and nothing changed."""


def reopened(match, resumed=None):
    return saved_from(parse_toml(SaveWriter(match, resumed).text(match), "save"), "save")


def told(match):
    events = [*match.opening, *(event for entry in match.log for event in entry.events)]
    return [(event, event.kind, event.text) for event in events]


def say(match, lines):
    for line in lines.split(";"):
        seat = match.state.pending.seat
        match.submit(seat, match.number, notation.read(match.state, line, seat))
    return match


def test_stored_tags_and_the_order_of_their_fields_do_not_change():
    for line in STORED.strip().splitlines():
        tag, *fields = line.replace(":", "").split()
        assert list(EVENT_TYPES[tag].field_names[: len(fields)]) == fields, tag


@pytest.mark.parametrize("tag", EVENT_TYPES)
def test_every_field_of_an_event_is_of_a_type_that_can_be_read_back(tag):
    assert callable(_reader(EVENT_TYPES[tag]))


@pytest.mark.parametrize("seed", range(3))
def test_a_resumed_game_keeps_its_events_fields_and_words(seed):
    match = random_match(seed, seats=2, turns=3)
    list(play(match, seed))
    assert told(reopened(match).match) == told(match)


def test_an_event_keeps_the_name_of_a_unit_that_was_brought_in_and_taken_back():
    call = ability("Call", "effect", text="Call a beast.")
    beasts = (character("Wolf"), character("Bear"))
    game = Game("A...b", A=holding(call), referee="approve", reserves=beasts)
    match = say(Match(game.state), "activate 1a; use call; bring wolf b1; done; reject")
    say(match, "use call; bring bear c1; done; approve")
    said = [text for _, kind, text in told(reopened(match).match) if kind == "deploy"]
    assert said == ["Wolf is brought in at b1 (by hand)", "Bear is brought in at c1 (by hand)"]


def test_a_format_1_event_keeps_its_text_and_is_written_back_as_it_was():
    start, row = Game("Ab").state, ["hit", "A: words of an older release", 0, 1, 6]
    event = read_event(row, start, 2)
    assert event == TextEvent(*row) and not isinstance(event, AttackRolled)
    assert write_event(event, start) == row


@pytest.mark.parametrize(
    "row",
    [
        '{"sneezed": []}', '{"revealed": []}', '{"revealed": [2]}', '{"revealed": [-1]}',
        '{"revealed": [0, 0]}', '{"revealed": ["0"]}', '{"conceded": [9]}',
        '{"conceded": [0]}', "{}",
        '{"moved": [0, "walks", "a1", "!"]}', '{"doom": [0, [], 8]}', '{"revealed": 0}', "7",
        '{"declared": [0, 1, "kiss"]}', '["hit", 5]', '{"revealed": [1], "names": 3}',
    ],
)  # fmt: skip
def test_a_damaged_event_is_refused(row):
    with pytest.raises(ValueError):
        read_event(json.loads(row), Game("Ab").state, 2)


def test_events_are_compared_by_their_own_fields_alone():
    one, same, other = (TextEvent("note", line) for line in "aab")
    same.unit_names = ("Ann",)
    assert (one == same, one != same, hash(one) == hash(same)) == (True, False, True)
    assert (one == other, one != other) == (False, True)


def test_control_characters_in_an_event_are_removed():
    event = read_event({"chosen": [0, "\x1b[2Jfire"]}, Game("Ab").state, 2)
    assert event.text == "A chooses [2Jfire"
