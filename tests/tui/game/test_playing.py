"""The basic game, by keys and by mouse."""

import pytest

from engine.board.squares import square
from engine.errors import GameError
from engine.model.commands import Command
from engine.model.records import Player
from engine.play.match import Match
from engine.play.notation import read
from engine.play.start import new_game
from saves.library import built_in
from tests.helpers import Game, character, unit
from tests.tui.game.driving import Seat, key_event, played, runner_for
from tui.control.runner import Runner

FIELD = """
A...........b.
..............
B....#.......c
"""


def field(**keys):
    return runner_for(Game(FIELD, **keys).state)


def submit(runner, lines):
    for line in lines.split(";"):
        state = runner.match.state
        runner.submit(state.pending.seat, runner.number, read(state, line))


@played
async def test_a_game_is_played_to_its_end_by_keys():
    runner = runner_for(Game("A.......b\n.........\nB.......c", turns=4).state, bots=(2,))
    async with Seat(runner) as seat:
        assert seat.lines[0].startswith("Turn 1")
        while not seat.state.over:
            await seat.until(lambda: seat.selection.mine or seat.selection.view.over)
            before = len(seat.log)
            keys = {"activate": ["enter"], "reaction": ["d"], "action": ["tab", "enter"]}
            await seat.press(*keys.get(seat.selection.prompt, []))
            if len(seat.log) == before:
                await seat.press("p" if seat.selection.prompt == "reaction" else "e")
        await seat.until(lambda: "Results" in seat.text)
        mine = {entry.command.split()[0] for entry in runner.match.log if entry.seat == 1}
        assert {"activate", "end"} < mine
        assert mine & {"attack", "charge"}
        outcomes = []
        seat.screen.dismiss = outcomes.append
        await seat.press("enter")
        assert outcomes == ["over"]


@played
async def test_enter_does_what_the_preview_says():
    async with Seat(field()) as seat:
        await seat.press("enter", "right")
        assert "Walk to b1: free" in seat.text
        await seat.press("end")
        assert "Walk to f1: 1 AP" in seat.text
        await seat.press("end")
        assert "Run to j1: 2 AP" in seat.text
        await seat.press("tab")
        assert "Charge b from l1 (3 AP): hits 99%" in seat.text
        assert "If it dodges" in seat.text
        await seat.press("enter")
        assert seat.log[-1] == "charge 2b"


@played
async def test_what_cannot_be_done_says_why():
    async with Seat(field(A=unit(ap=2), B=unit(ap=2))) as seat:
        await seat.press("enter", "c")
        assert "Charge: needs 3 AP, has 2." in seat.text
        await seat.press("r", "end")
        assert "Leaves 0 AP: cannot dodge" in seat.text
        assert seat.log == ["activate 1a"]


@played
async def test_a_move_that_can_be_undone_never_ends_the_activation():
    async with Seat(field(A=unit(ap=1), B=unit(ap=1))) as seat:
        await seat.press("enter", "end", "enter")
        assert seat.log == ["activate 1a", "walk e1"]
        await seat.press("u")
        assert seat.state.units[0].at == square("a1")
        assert "walks from" not in seat.text


@played
async def test_an_activation_with_nothing_left_after_a_roll_ends_itself():
    game = Game("A..b\n....\n...c", dice=[1, 1], A=unit(ap=3), b=unit(ap=0))
    async with Seat(runner_for(game.state)) as seat:
        await seat.press("c", "enter")
        assert seat.log == ["activate 1a", "charge 2b", "end"]
        await seat.press("u")
        assert "Cannot undo past a die roll" in seat.text


@played
async def test_the_roll_stays_in_sight_under_the_preview_of_the_next_attack():
    long_names = {k: unit(character(f"{k} of the Very Long Name", life=30), ap=4) for k in "Ab"}
    runner = runner_for(Game("Ab", dice=[9, 2], **long_names).state)
    async with Seat(runner, (1, 2)) as seat:
        await seat.press("a", "enter", "d")
        assert "If it dodges" in seat.text
        assert "hits 2B for 6 damage: 5 + die 9 = 14 against 9 + die 2 = 11" in seat.lines[-2]


@played
async def test_a_fresh_activation_is_taken_back_by_escape_or_by_picking_another():
    async with Seat(field()) as seat:
        await seat.press("enter", "down", "down", "enter")
        assert seat.log == ["activate 1b"]
        await seat.press("escape")
        assert seat.log == []


@played
async def test_the_mouse_alone_plays():
    runner = field(dice=[5, 5, 5])
    async with Seat(runner, (1, 2)) as seat:
        await seat.click_square("a3")
        await seat.click_square("c3")
        assert seat.log == ["activate 1b"], "the first click only previews"
        await seat.click_square("c3")
        await seat.click("Undo")
        await seat.click("Menu")
        await seat.click("All units")
        await seat.click("Esc Close")
        await seat.click("e End")
        await seat.click_square("m1")
        await seat.click("Charge")
        await seat.click_square("a1")
        await seat.click("d Dodge")
        assert seat.log[:5] == ["activate 1b", "end", "activate 2b", "charge 1a", "dodge"]


@played
async def test_a_key_typed_just_before_the_reaction_window_does_not_answer_it():
    runner = runner_for(Game("Ab", first=2).state)
    async with Seat(runner, guard=3600) as seat:
        submit(runner, "activate 2b; attack 1a")
        await seat.settle()
        assert "Take the blow" in seat.text
        await seat.press("c", "d", "p", "enter")
        await seat.click("d Dodge")
        assert seat.log[-1] == "attack 1a"
        later = key_event("d")
        later.time += 3600
        seat.app.post_message(later)
        await seat.settle()
        assert seat.log[-1] == "dodge"


@played
async def test_the_reaction_window_compares_the_answers():
    runner = runner_for(Game("Ab", first=2, A=unit(life=5)).state)
    submit(runner, "activate 2b; attack 1a")
    async with Seat(runner) as seat:
        await seat.press("escape")
        rows = {line.split()[2]: line.split()[:-1] for line in seat.lines[-4:-1]}
        # 5 + die against 9 hits on 4 or more, for die - 1 damage: 6 or more kills.
        assert rows["Take"][-4:] == ["70%", "3.2", "50%", "4"]
        assert rows["Dodge"][-4] == "21%"
        assert "back" in rows["Counter"]


@played
async def test_moves_are_shown_one_at_a_time_and_can_be_skipped(monkeypatch):
    monkeypatch.setattr("tui.control.game.session.seconds_to_show", lambda entry, pace: 3600)
    runner = field(first=2)
    async with Seat(runner) as seat:
        submit(runner, "activate 2b; walk j1; end")
        await seat.settle()
        assert "activates b" in seat.text
        assert "walks" not in seat.text
        assert not seat.selection.mine
        await seat.press(" ")
        assert "walks from m1 to j1" in seat.text
        assert seat.selection.mine


@played
async def test_a_resumed_game_tells_what_happened_since_my_last_decision():
    runner = field()
    submit(runner, "activate 1a; end; activate 2b; walk j1; end")
    async with Seat(runner) as seat:
        assert "Since your last decision" in seat.text
        assert "P1 activates A" not in "\n".join(seat.lines[:16])
        await seat.press("enter")
        assert "Since your last decision" not in seat.text
        assert len(seat.log) == 5


@played
async def test_typed_commands():
    async with Seat(field()) as seat:
        await seat.type("activate 1a")
        await seat.press(":", *"walk c1")
        await seat.until(lambda: "Walk to c1: free" in seat.text)
        await seat.press("backspace", "9", "enter")
        await seat.until(lambda: "off the board" in seat.text)
        await seat.press("escape")
        await seat.type("odds charge 2b")
        await seat.until(lambda: "hits 99%" in seat.text)
        await seat.type("undo")
        await seat.until(lambda: seat.log == [])


@played
async def test_conceding_needs_a_deliberate_yes():
    async with Seat(field()) as seat:
        await seat.press("X", "enter")
        assert not seat.state.over
        await seat.press("y")
        assert seat.state.winners == (2,)
        assert "Victory for P2" in seat.lines[0]


@played
async def test_deployment():
    library = built_in()
    sides = [(Player(name), library.armies["light-150"]) for name in ("Red", "Blue")]
    runner = Runner(Match(new_game(library.maps["crossing"], sides, "seed")))
    async with Seat(runner, (1, 2)) as seat:
        first = seat.selection.focus
        await seat.press("tab", "enter")
        placed = [u for u in seat.state.units if u.at]
        assert [(u.seat, u.id) for u in placed] == [(first.seat, first.id + 1)]
        await seat.press("a", "a")
        assert seat.state.turn == 1


@played
async def test_a_large_board_scrolls_and_marks_who_is_out_of_sight():
    rows = ["A" + "." * 47, *["." * 48] * 30, "." * 47 + "b"]
    async with Seat(runner_for(Game("\n".join(rows)).state)) as seat:
        assert "2>" in seat.text
        await seat.press(*["end"] * 12, *["pagedown"] * 8)
        assert "[2B" in seat.text
        assert "<1" in seat.text
        await seat.pilot.resize_terminal(140, 50)
        await seat.settle()
        assert "[2B" in seat.text
        assert any(line.lstrip().startswith("1 1A") for line in seat.lines)


@played
async def test_a_failed_write_is_shown_and_play_goes_on():
    class FullDisk:
        def write(self, match):
            raise GameError("no space left on the disk")

        def close(self):
            pass

    async with Seat(runner_for(Game(FIELD).state, store=FullDisk())) as seat:
        await seat.press("enter")
        assert "NOT SAVED" in seat.lines[0]
        assert "no space left" in seat.text
        assert seat.log == ["activate 1a"]
        await seat.press("q")
        assert "could not be saved" in seat.text


@played
async def test_remapped_keys_work_and_are_shown():
    async with Seat(field(), keys={"end": "f", "right": "L"}) as seat:
        await seat.press("enter", "e", "L")
        assert "f End" in seat.text
        assert "Walk to b1" in seat.text
        await seat.press("f")
        assert seat.log == ["activate 1a", "end"]


@played
async def test_a_hint_is_a_command_that_enter_takes(monkeypatch):
    hinted = Command("activate", 1), "it is nearer"
    monkeypatch.setattr("engine.ai.players.hint", lambda *_: hinted)
    async with Seat(field()) as seat:
        await seat.press("n")
        await seat.until(lambda: "it is nearer" in seat.text)
        await seat.press("enter")
        assert seat.log == ["activate 1b"]


@pytest.mark.parametrize("keys", [["enter"], ["u"], ["X", "y"], [":", *"concede", "enter"]])
@played
async def test_a_spectator_changes_nothing(keys):
    runner = field()
    submit(runner, "activate 1a")
    async with Seat(runner, ()) as seat:
        await seat.press(*keys)
        assert seat.log == ["activate 1a"]


@played
async def test_reach_and_threat_are_told_by_signs():
    async with Seat(runner_for(Game("A" + "." * 22 + "b").state), depth="none") as seat:
        await seat.press("enter")
        row = next(line for line in seat.lines if "1A" in line and "2B" in line)
        assert "[1A]o : : : : : : , , , , . ." in row.replace("] ", "]")
        await seat.press("t")
        row = next(line for line in seat.lines if "1A" in line and "2B" in line)
        assert row.count("▒") == 3, 'of the squares in its reach, a charge of 12" covers these'


@played
async def test_the_best_attack_is_not_made_while_a_notice_hides_its_preview():
    async with Seat(runner_for(Game("Ab").state)) as seat:
        seat.screen.say("A notice")
        await seat.press(",")
        assert seat.log == [] and "[,]" in seat.text
        await seat.press(",")
        assert "attack 2b" in seat.log
