"""From a terminal's bytes to what the game does."""

import pytest
from rich.cells import cell_len
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from engine.text import printable
from tests.helpers import Game
from tests.tui.game.driving import Seat, played, runner_for
from tests.tui.game.test_playing import field
from tui.terminal import input_parser
from tui.terminal.input_parser import InputParser, key_after_escape
from tui.terminal.private import SequenceParser

HINDI, PERSIAN = "किसी दोस्त", "می\u200cخواهم"


def keys(*packets):
    parser = InputParser()
    found = [event for packet in packets for event in parser.feed(packet)]
    return [key.key for event in found for key in key_after_escape(event) or [event]]


async def send(seat, text):
    for event in InputParser().feed(text):
        seat.app.post_message(event)
    await seat.settle()


@pytest.mark.parametrize(
    "second", [chr(code) for code in range(1, 128) if chr(code) not in "\x1b[O"]
)
def test_escape_never_changes_the_key_after_it(second):
    assert keys(f"\x1b{second}") == keys("\x1b", second) == ["escape", *keys(second)]


def test_escape_before_a_sequence_or_what_only_begins_like_one():
    assert keys("\x1b\x1b[A\x1b\x1b\r") == ["escape", "up", "escape", "escape", "enter"]
    assert keys("\x1bO\r") == ["escape", "O", "enter"]
    assert keys("\x1b[\r") == ["escape", "left_square_bracket", "enter"]


def test_every_sequence_of_a_key_is_read_as_textual_reads_it_however_it_is_split():
    known = [s for s in ANSI_SEQUENCES_KEYS if s.startswith(("\x1b[", "\x1bO")) and len(s) > 2]
    assert len(known) > 200
    for sequence in known:
        read = list(SequenceParser().feed(sequence))
        if not all(isinstance(event, events.Key) for event in read):
            continue  # Ctrl+F3 is also a report of the cursor's place
        expected = [event.key for event in read]
        assert keys(sequence) == keys(*sequence) == expected, repr(sequence)


def test_a_lone_escape_comes_when_its_time_is_up_and_half_a_sequence_waits_longer(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(input_parser.time, "monotonic", lambda: now[0])
    parser = InputParser()
    assert [*parser.feed("\x1b"), *parser.tick()] == []
    now[0] += 0.2
    assert [event.key for event in parser.tick()] == ["escape"]
    assert list(parser.feed("\x1b[1;")) == []
    now[0] += 0.5
    assert [event.key for event in (*parser.tick(), *parser.feed("2A"))] == ["shift+up"]


@pytest.mark.parametrize(
    "noise", ["\x1b[57441;2u", "\x1b[57443;3u", "\x1b[57358;65u", "\x1b[99z", "\x1b[99999999999u"]
)
def test_bare_modifiers_and_unknown_sequences_are_no_keys(noise):
    assert keys(f"a{noise}b") == ["a", "b"]


def test_a_paste_is_text_whatever_it_holds():
    parser = InputParser()
    found = [e for part in ("\x1b[20", "0~a\x1b\r\x1b[A\x1b[2", "01~q") for e in parser.feed(part)]
    assert [found[0].text, found[1].key] == ["a\x1b\r\x1b[A", "q"]


@played
async def test_escape_and_enter_in_one_packet_do_not_carry_out_the_move():
    async with Seat(field()) as seat:
        await send(seat, "\r:walk c2")
        await send(seat, "\x1b\r")
        assert seat.log == ["activate 1a"]
        await send(seat, ":walk c2\r")
        assert seat.log == ["activate 1a", "walk c2"]


@played
async def test_a_key_remapped_to_alt_is_not_split_and_a_true_alt_key_is_not_its_letter():
    async with Seat(field(), keys={"undo": "alt+e"}) as seat:
        await send(seat, "\r\x1be")
        assert seat.log == []
        await send(seat, "\r\x1b[113;3u")  # Alt+Q in the kitty protocol
        assert seat.log == ["activate 1a"] and seat.app.screen is seat.screen


@pytest.mark.parametrize("letter", ["U", "г", "Г", "θ", "ו"])
@played
async def test_letter_keys_work_with_caps_lock_and_other_layouts(letter):
    async with Seat(field()) as seat:
        await send(seat, "\r")
        assert seat.log
        await send(seat, letter)
        assert seat.log == []


@played
async def test_a_letter_of_an_unknown_layout_says_so_and_a_field_takes_any_script():
    async with Seat(field()) as seat:
        await send(seat, "क")
        assert "Latin letters" in seat.app.notices[0]
        await send(seat, f":Uг{HINDI} {PERSIAN}")
        assert seat.screen.dialog.text == f"Uг{HINDI} {PERSIAN}"
        seat.app.post_message(events.Paste("\u202e x\u200d"))
        await seat.settle()
        assert seat.screen.dialog.text.endswith(f"{PERSIAN} x")


@played
async def test_a_name_with_vowel_signs_has_the_columns_that_a_terminal_gives_it():
    assert (cell_len(HINDI), cell_len(PERSIAN)) == (9, 7)
    async with Seat(runner_for(Game("Ab").state, names=[HINDI, PERSIAN])) as seat:
        assert HINDI in seat.lines[0]
        assert {cell_len(line) for line in seat.lines} == {80}


def test_joiners_stay_only_where_they_can_join():
    assert printable(PERSIAN) == PERSIAN and printable("ශ්\u200dරී") == "ශ්\u200dරී"
    assert printable("\u200dan\u200dn\u202e\u2066\x1b ی\u200c\u200c") == "ann ی\u200c"
