"""A lesson on the game screen. It is never saved, and its opponent follows the lesson's script."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.board.squares import Square
from engine.play import notation
from saves.lessons import LessonStep
from tui.control.course import Chapter, course
from tui.control.lesson_progress import LEARNER, LessonProgress, cut_to, scripted
from tui.control.runner import Runner
from tui.screens.game.screen import GameScreen
from tui.screens.tutorial.banner import BannerText, LessonPainter, lesson_keys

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
        self.controls.outer |= {"hint": self._hint, "save-as": self._no_saving}
        self.painter = LessonPainter(self.controls, self._words)
        self._last_action = ""

    def status_text(self) -> str:
        return f"Lesson {self.chapter.number}/{len(course())}"

    def banner(self) -> str:
        return str(self._words())  # the painter draws again when this changes

    def _words(self) -> BannerText:
        progress, step, own = self.progress, self.progress.step, lesson_keys(self.session.keys)
        name, total = self.chapter.scenario.name, len(progress.lesson.steps)
        count = f"{name} {progress.place + 1}/{total}"
        keys: tuple[tuple[str, str], ...]
        keys = ((own["restart"], "Restart"), (own["skip-lesson"], "Skip lesson"))
        if progress.is_astray:
            task = "Press {go-back} to go back and try again."
            text = f"{progress.misstep}. {ASTRAY}" if progress.misstep else ASTRAY
            return BannerText(text, task, "warning", count, ((own["go-back"], "Back"), *keys))
        if step is None:
            task = f"Lesson done. Press {{skip}} {self._what_is_next()}."
            return BannerText(progress.lesson.ending, task, "good", f"{name}: done", keys[:1])
        keys = ((self.session.keys.shown("hint"), "Hint"), *keys)
        return BannerText(step.text, step.task or "Press {skip} to go on.", "text", count, keys)

    def _what_is_next(self) -> str:
        later = course()[self.chapter.number :]
        return f"for the next: {later[0].scenario.name}" if later else "for a real game"

    def goals(self) -> Sequence[Square]:
        step = self.progress.step
        return step.marks if step and not self.progress.is_astray else ()

    def extra_keys(self) -> dict[str, tuple[str, Callable[[], object]]]:
        keys, progress, step = self.session.keys, self.progress, self.progress.step
        own, go_on = lesson_keys(keys), partial(self.finish, "next")
        found: dict[str, tuple[str, Callable[[], object]]] = {}
        if progress.is_astray:
            found[own["go-back"]] = ("Back to the lesson", self._go_back)
        elif step is None:
            found[keys.key("skip")] = ("Go on", go_on)
        elif not (step.goal or step.look or step.press):
            found[keys.key("skip")] = ("Go on", progress.pass_step)
        return found | {
            own["restart"]: ("Restart", self._restart),
            own["skip-lesson"]: ("Skip lesson", go_on),
            keys.shown("hint"): ("", self._hint),
        }

    def on_game_action(self, action: str) -> None:
        self._last_action = action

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
            self._last_action = ""
        if progress.step is None:
            self._remember()
        question, caught_up = game.match.state.pending, shown == len(game.match.log)
        if question and question.seat != LEARNER and caught_up and not progress.is_waiting:
            game.submit(
                question.seat, game.number, scripted(progress.lesson, game.match), "computer"
            )
        super().redraw()

    def _has_seen(self, step: LessonStep) -> bool:
        """The words about a window stay until it is closed."""
        if step.press:
            return step.press == self._last_action and not self.session.window
        under = self.view.unit_at(self.session.selection.cursor)
        return under is not None and under.label == step.look

    def leave(self) -> None:
        if self._last_action == "confirm":  # at the end of a game, as in a real one
            from tui.screens.results import ResultsScreen

            self.app.push_screen(ResultsScreen(self.runner.match, self.seats))
        else:
            self.finish("left")

    def _remember(self) -> None:
        done = self.anima.profile.settings.lessons_done
        if self.chapter.id in done:
            return
        if problem := self.anima.change_settings(lessons_done=(*done, self.chapter.id)):
            self.session.say(f"Your progress could not be kept: {problem}")

    def _go_back(self) -> None:
        self._rewind(self.progress.way_back)

    def _restart(self) -> None:
        self._rewind(0)
        self._last_action = ""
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
            unit = None if command.target is None else self.view.units[command.target]
            selection.aim = None
            selection.move_to(command.square or (unit and unit.at) or selection.cursor)
            selection.hinted = command
            confirm = self.session.keys.shown("confirm")
            self.say(f"Next: {notation.write(self.view, command)}. {confirm} does it.")
