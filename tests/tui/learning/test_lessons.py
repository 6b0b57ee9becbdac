"""The lessons as files, and the progress that follows a player through them."""

from io import StringIO
from random import Random

import pytest

from engine.cards.characters import Cards
from engine.play import notation
from engine.play.match import Match
from saves.errors import FileError
from saves.library import CONTENT
from tests.games import random_command
from tests.samples import read_scenario
from tui.cli.main import main
from tui.control.course import course, read_chapter
from tui.control.lesson_progress import LEARNER, LessonProgress, cut_to, scripted, way_to_finish
from tui.keys import BY_NAME, KeyMap
from tui.screens.tutorial.banner import TEXT_LINES, BannerText, draw_banner, key_names
from tui.theme import Look

CHAPTERS = {chapter.id: chapter for chapter in course()}
each_lesson = pytest.mark.parametrize("chapter", course(), ids=list(CHAPTERS))


class Pupil:
    def __init__(self, chapter):
        self.lesson, self.match = chapter.lesson, chapter.new_match()
        self.progress = LessonProgress(self.lesson, self.match)

    def settle(self):
        match = self.match
        while (question := match.state.pending) and question.seat != LEARNER:
            match.submit(question.seat, match.number, scripted(self.lesson, match), "computer")
        self.progress.follow(match, len(match.log))

    def do(self, *lines):
        for line in lines:
            self.settle()
            command = notation.read(self.match.state, line) if isinstance(line, str) else line
            self.match.submit(LEARNER, self.match.number, command)
        self.settle()
        return self.progress

    def finish(self):
        self.settle()
        while self.progress.step:
            if self.progress.is_waiting:
                self.progress.pass_step()
            else:
                self.do(self.progress.answer)


def test_the_course_runs_from_moving_to_missions():
    assert list(CHAPTERS) == [
        "moving",
        "attacking",
        "defending",
        "charging",
        "specials",
        "armies",
        "missions",
    ]


@each_lesson
def test_its_answers_finish_it_on_exactly_its_own_dice(chapter):
    rest = way_to_finish(chapter.lesson, chapter.new_match())
    assert tuple(die for entry in rest for die in entry.dice) == chapter.scenario.dice


@each_lesson
def test_each_step_waits_for_one_thing_that_exists(chapter):
    start = chapter.new_match().state
    for step in chapter.lesson.steps:
        assert sum(map(bool, (step.goal, step.look, step.press))) == bool(step.task)
        assert bool(step.goal) == bool(step.answer)
        assert not step.press or step.press in BY_NAME
        assert not step.look or step.look in [unit.label for unit in start.units]
        assert all(start.board.passable(mark) for mark in step.marks)


@each_lesson
def test_its_words_fit_the_banner_at_80_columns(chapter):
    lesson, names = chapter.lesson, key_names(KeyMap())
    for text, task in [(s.text, s.task) for s in lesson.steps] + [(lesson.ending, "Done.")]:
        banner = draw_banner(Look(ascii=True), BannerText(text, task, "text", "", ()), names, 80)
        assert banner.height == TEXT_LINES + 2, text
        assert banner.text().isascii()
        assert "{" not in banner.text()


@pytest.mark.parametrize("path", sorted((CONTENT / "lessons").glob("*.toml")), ids=lambda p: p.stem)
def test_a_lesson_is_an_ordinary_scenario_that_needs_no_other_cards(path, monkeypatch, capsys):
    assert Match(read_scenario(path, Cards, "seed")).state.pending
    monkeypatch.setattr("sys.stdin", StringIO("quit\n"))
    assert main(["play", "--plain", str(path)]) == 0
    assert "Turn 1" in capsys.readouterr().out


def test_a_misspelt_key_in_a_lesson_is_named(tmp_path):
    text = (CONTENT / "lessons" / "1-moving.toml").read_text(encoding="utf-8")
    (path := tmp_path / "mine.toml").write_text(text.replace("answer =", "anser =", 1))
    with pytest.raises(FileError, match=r"mine\.toml: lesson, steps 2.*anser"):
        read_chapter(path, 1)


def test_a_goal_may_be_met_another_way():
    progress = Pupil(CHAPTERS["moving"]).do("activate 1w", "walk g5")
    assert not progress.is_astray
    assert "end her activation" in progress.step.task


def test_a_goal_met_early_is_not_asked_for_again():
    pupil = Pupil(CHAPTERS["moving"])
    assert pupil.do("activate 1t", "walk c7").is_astray
    assert not pupil.do("end").is_astray
    assert "run to the mark" in pupil.do("activate 1w", "walk g4", "end").step.task


def test_undo_takes_the_lesson_back_too():
    pupil = Pupil(CHAPTERS["moving"])
    place = pupil.do("activate 1w").place
    assert pupil.do("walk g4").place == place + 1
    pupil.match.undo(LEARNER)
    assert pupil.do().place == place


def test_a_die_spent_elsewhere_is_noticed_before_the_words_become_untrue():
    progress = Pupil(CHAPTERS["attacking"]).do("activate 1w", "walk i3", "seek", "end")
    assert progress.is_astray
    assert progress.misstep.startswith("Wren seeks")
    assert progress.way_back == 2


def test_a_game_that_ends_early_is_astray():
    assert Pupil(CHAPTERS["moving"]).do("concede").is_astray


def test_the_hint_picks_up_partway_through_a_step():
    pupil = Pupil(CHAPTERS["specials"])
    progress = pupil.do("activate 1m", "seek", "use dazzle 2l", "end", "activate 1t")
    assert notation.write(pupil.match.state, progress.answer) == "use fade"


@each_lesson
@pytest.mark.parametrize("seed", range(4))
def test_after_any_stray_play_there_is_a_way_to_the_end(chapter, seed):
    pupil, rng = Pupil(chapter), Random(seed)
    pupil.settle()
    for _ in range(16):
        if pupil.match.state.over:
            break
        obey = pupil.progress.answer and rng.random() < 0.75
        pupil.do(pupil.progress.answer if obey else random_command(pupil.match.view(LEARNER), rng))
    if pupil.progress.is_astray:
        pupil.match = cut_to(pupil.match, pupil.progress.way_back)
    pupil.finish()
    assert not pupil.progress.is_astray
