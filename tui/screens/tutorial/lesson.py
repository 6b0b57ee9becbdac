"""A lesson on the game screen. It is never saved, and its opponent follows the lesson's script."""

from collections.abc import Sequence
from functools import partial

from engine.board.squares import Square
from engine.play import notation
from saves.lessons import LessonStep
from tui.control import requests
from tui.control.course import Chapter, course
from tui.control.game.controls import ExtraAction
from tui.control.lesson_progress import LEARNER, LessonProgress, cut_to, scripted
from tui.control.runner import Runner
from tui.render.game.painter import Extras
from tui.screens.game.screen import GameScreen
from tui.screens.tutorial.banner import BannerText, draw_banner, key_names

ASTRAY = (
    "That leads away from the lesson, which counts on its own moves and dice. No harm done: try "
    "things out for as long as you like."
)


class _LessonRunner(Runner):
    def rewind(self, decisions: int) -> None:
        """Unlike undo, this goes back past dice: a lesson's are no secret."""
        number, self.match = self.number, cut_to(self.match, decisions)
        self.match.number = number + 1
        self._changed()


class LessonScreen(GameScreen):
    """Dismissed with "next" to go on with the course, or else "left"."""

    starts_runner = shows_recap = False

    def __init__(self, chapter: Chapter) -> None:
        self.chapter, self._game = chapter, _LessonRunner(chapter.new_match())
        self.progress = LessonProgress(chapter.lesson, self._game.match)
        super().__init__(self._game, (LEARNER,))
        self.session.ends_by_itself = False  # the words say when to end
        self.session.selection.most_compared = 1  # and where the cursor starts

    def extras(self, width: int) -> Extras:
        look, words = self.app.look, self._words()
        banner = self.session.selection.cached(
            ("banner", look, words, width),
            lambda: draw_banner(look, words, key_names(self.session.keys), width),
        )
        return Extras(f"Lesson {self.chapter.number}/{len(course())}", banner)

    def _words(self) -> BannerText:
        progress, step = self.progress, self.progress.step
        name, total = self.chapter.scenario.name, len(progress.lesson.steps)
        count = f"{name} {progress.place + 1}/{total}"
        buttons = (("restart", "Restart"), ("skip-lesson", "Skip lesson"))
        if progress.is_astray:
            task = "Press {go-back} to go back and try again."
            text = f"{progress.misstep}. {ASTRAY}" if progress.misstep else ASTRAY
            return BannerText(text, task, "warning", count, (("go-back", "Back"), *buttons))
        if step is None:
            task = f"Lesson done. Press {{skip}} {self._what_is_next()}."
            return BannerText(progress.lesson.ending, task, "good", f"{name}: done", buttons[:1])
        task = step.task or "Press {skip} to go on."
        return BannerText(step.text, task, "text", count, (("hint", "Hint"), *buttons))

    def _what_is_next(self) -> str:
        later = course()[self.chapter.number :]
        return f"for the next: {later[0].scenario.name}" if later else "for a real game"

    def goals(self) -> Sequence[Square]:
        step = self.progress.step
        return step.marks if step and not self.progress.is_astray else ()

    def extra_actions(self) -> dict[str, ExtraAction]:
        progress, step, go_on = self.progress, self.progress.step, partial(self.finish, "next")
        found = {}
        if progress.is_astray:
            found["go-back"] = ExtraAction("Back to the lesson", self._go_back)
        elif step is None:
            found["skip"] = ExtraAction("Go on", go_on)
        elif not (step.goal or step.look or step.press):
            found["skip"] = ExtraAction("Go on", progress.pass_step)
        return found | {
            "restart": ExtraAction("Restart", self._restart),
            "skip-lesson": ExtraAction("Skip lesson", go_on),
            "hint": ExtraAction("", self._hint),
            "save-as": ExtraAction("", self._no_saving),
        }

    def on_mount(self) -> None:
        self.call_later(self.redraw)

    def redraw(self) -> None:
        """Every key, click and change ends here, so this is where the lesson moves on."""
        progress, game = self.progress, self._game
        shown = len(self.session.feed.shown)
        if shown <= len(game.match.log):  # else the screen has yet to hear of a rewind
            progress.follow(game.match, shown)
        if progress.step and self._has_seen(progress.step):
            progress.pass_step()
            self.controls.last_action = ""
        if progress.step is None:
            self._save_progress()
        question, caught_up = game.match.state.pending, shown == len(game.match.log)
        if question and question.seat != LEARNER and caught_up and not progress.is_waiting:
            game.submit(
                question.seat, game.number, scripted(progress.lesson, game.match), "computer"
            )
        super().redraw()

    def _has_seen(self, step: LessonStep) -> bool:
        """Whether a step that asks for a key or a card is done. A window must be closed again."""
        if step.press:
            return step.press == self.controls.last_action and not self.dialog
        under = self.view.unit_at(self.session.selection.cursor)
        return under is not None and under.label == step.look

    def leave(self) -> None:
        if self.controls.last_action == "confirm":  # at the end of a game, as in a real one
            self.app.handle(requests.ShowResults(self.runner.match, self.seats))
        else:
            self.finish("left")

    def _save_progress(self) -> None:
        done = self.app.profile.settings.lessons_done
        if self.chapter.id in done:
            return
        if problem := self.app.change_settings(lessons_done=(*done, self.chapter.id)):
            self.session.say(f"Your progress could not be kept: {problem}")

    def _go_back(self) -> None:
        self._rewind(self.progress.way_back)

    def _restart(self) -> None:
        self._rewind(0)
        self.controls.last_action = ""
        self.progress = LessonProgress(self.chapter.lesson, self._game.match)
        self.session.selection.move_to(self.view.units[0].square)

    def _rewind(self, decisions: int) -> None:
        self._game.rewind(decisions)
        self.session.advance()

    def _no_saving(self) -> None:
        self.say("A lesson is not saved. A real game saves itself after every decision.")

    def _hint(self) -> None:
        """The lesson's own answer: the computer's might lead away from it."""
        progress, step, selection = self.progress, self.progress.step, self.session.selection
        if progress.is_astray:
            self._go_back()
        elif step is None:
            self.say("The lesson is done.")
        elif step.look:
            selection.move_to(self.view.units[notation.find_unit(self.view, step.look)].square)
        elif step.press:
            self.controls.act(step.press)
        elif not step.goal:
            progress.pass_step()
        elif selection.mine and (command := progress.answer):
            selection.aim = None
            selection.show_hint(command)
            confirm = self.session.keys.shown("confirm")
            self.say(f"Next: {notation.write(self.view, command)}. {confirm} does it.")
