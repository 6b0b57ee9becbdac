"""The review of a finished game: judgement, luck, its screen and its commands."""

import asyncio

import pytest

from engine.ai.players import hint
from engine.analysis.options import fallback
from engine.errors import Refused
from engine.play import notation
from engine.play.match import Match
from tests.helpers import Game, ability, holding, plus, unit
from tests.tui.menus.sitting import in_a_loop, sitting
from tui.cli.main import main
from tui.control.profile import PlayerProfile
from tui.control.review import Review
from tui.plain.game import PlainGame
from tui.render.review import details
from tui.screens.results import ResultsScreen

SPARED = "activate 1a; end; activate 2b; attack 1a; pass; end"
"""Seat 1 spares an enemy that it could kill, and then takes a deadly blow with AP to dodge."""


def played(game, commands):
    match = Match(game.state)
    for line in commands.split("; "):
        if question := match.state.pending:
            match.submit(question.seat, match.number, notation.read(match.state, line))
    return match


def duel(die=10, commands=SPARED):
    game = Game("Ab", turns=1, dice=[die], A=unit(ap=3, life=4), b=unit(ap=2, life=4))
    return played(game, commands)


def reviewed(match, seat=1):
    review = Review(match, seat)
    progress = list(review.work())
    assert progress == sorted(progress) and review.finished and not review.unreadable
    return review


def verdicts(review):
    return [(m.place, m.judgement.better, m.judgement.cost) for m in review.mistakes]


def test_it_finds_the_blunders_and_judges_them_the_same_whatever_the_dice_did():
    unlucky, lucky = reviewed(duel(10)), reviewed(duel(1))
    better = {place: command.verb for place, command, _ in verdicts(unlucky)}
    assert better[1] == "attack" and better[4] in ("dodge", "counter") and len(better) == 2
    assert verdicts(unlucky) == verdicts(lucky)
    assert unlucky.swings[0].points < 0 < lucky.swings[0].points


def test_luck_has_a_mean_of_nothing_and_is_opposite_for_the_enemy():
    points = [reviewed(duel(die)).swings[0].points for die in range(1, 11)]
    assert sum(points) == pytest.approx(0) and min(points) < 0
    assert points[-1] < 0 < reviewed(duel(10), 2).swings[0].points


def test_a_player_who_follows_the_hints_makes_no_mistake():
    match = Match(Game("A..b ...c", turns=2).state)
    while question := match.state.pending:
        match.submit(question.seat, match.number, hint(match.view(question.seat), "any")[0])
    reviews = [reviewed(match, seat) for seat in (1, 2)]
    assert all(review.judged and not review.mistakes for review in reviews)


@pytest.mark.parametrize("answer", ["use shield; dodge", "dodge; use shield"])
def test_the_steps_of_an_answer_may_come_in_any_order(answer):
    shield = ability("Shield", "reaction", plus("armor", 4), cost=1, target="other-friend", range=2)
    game = Game("BAb", turns=1, A=unit(ap=1, life=3), B=holding(shield, ap=1), b=unit(ap=2))
    game.play("activate 1a; end; activate 2b; attack 1a")
    review = reviewed(played(game, f"{answer}; concede"))
    assert review.judged == 2 and not review.mistakes


def test_a_mistake_that_is_made_again_is_listed_once_and_counted_each_time():
    match = Match(Game("Ab", turns=4, A=unit(ap=5), b=unit(ap=0, life=1)).state)
    while question := match.state.pending:
        match.submit(question.seat, match.number, fallback(match.state))
    review = reviewed(match)
    (listed,) = review.findings
    assert len(review.mistakes) == 4 and listed.place == review.mistakes[0].place
    assert dict(details(review, listed))["Again"].startswith("The better move was missed 3 more")


def test_a_decision_is_judged_on_a_view_without_the_seed():
    assert all(mistake.seen.seed is None for mistake in reviewed(duel()).mistakes)


def test_an_unfinished_game_and_a_seat_that_is_not_there_are_refused():
    with pytest.raises(Refused, match="only a finished game"):
        Review(duel(commands="activate 1a"), 1)
    with pytest.raises(Refused, match="no seat 3"):
        Review(duel(), 3)


def test_a_move_that_todays_rules_refuse_is_left_out():
    match = duel()
    match.log[1] = match.log[1]._replace(command="walk z99")
    list((review := Review(match, 1)).work())
    assert review.unreadable == 1 and [mistake.place for mistake in review.mistakes] == [4]


def test_the_command_prints_it_with_the_way_to_each_position(capsys):
    (runner := PlayerProfile().begin(duel())).close()
    assert main(["review", name := runner.store.path.stem]) == 0
    out = capsys.readouterr().out
    assert "  Played: End " in out and "  Better: Attack " in out and "Luck: The dice took" in out
    assert f"anima replay {name} --at 4" in out
    assert main(["replay", name, "--at", "4"]) == 0 and "Turn 1" in capsys.readouterr().out
    assert main(["replay", name, "--at", "99"]) == 1 and "from 0 to" in capsys.readouterr().err


@in_a_loop
async def test_the_results_lead_to_it_and_enter_opens_the_replay_before_the_decision():
    async with sitting(first=ResultsScreen(duel(), (1,))) as player:
        await player.press("a")
        await player.sees("Worst dice")
        place = player.app.screen.review.mistakes[0].place
        await player.press("enter")
        assert player.app.screen.place == place and "Better: " in player.text
        await player.press("enter")
        assert "cannot be copied" in player.text


@in_a_loop
async def test_leaving_cancels_the_work(monkeypatch):
    async def never_done(*_):
        await asyncio.Event().wait()

    monkeypatch.setattr("tui.control.review.off_the_loop", never_done)
    async with sitting(first=ResultsScreen(duel(), (1,))) as player:
        await player.press("a")
        assert "0%" in player.text and "Cancel" in player.text
        (worker,) = player.app.workers
        await player.press("escape")
        assert player.page == "ResultsScreen" and worker.is_cancelled


def test_the_plain_game_reviews_itself_once_it_is_over():
    said, runner = [], PlayerProfile().begin(duel(commands="activate 1a; end"))
    game = PlainGame(runner, runner.store, said.extend, said.append)
    with pytest.raises(Refused, match="only a finished game"):
        game.enter("review")
    for line in ("concede", "review"):
        game.enter(line)
    runner.close()
    assert sum(line.startswith("Review for ") for line in said) == 2
    assert any(line.startswith("  Better: Attack ") for line in said)
