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
from tui.screens.tutorial.banner import BannerText, LessonPainter, own_keys

ASTRAY = (
    "That leads away from the lesson, which counts on its own moves and dice. No harm done: try "
    "things out for as long as you like."
)


class _Rewinding(Runner):
    def rewind(self, decisions: int) -> None:
        """Unlike undo, this goes back past dice: a lesson's are no secret."""
        number, self.match = self.number, cut_to(self.match, decisions)
        self.match.number = number + 1
        self._changed()


class LessonScreen(GameScreen):
    """Dismissed with "next" to go on with the course, or else "left"."""

    starts_runner = shows_recap = False

    def __init__(self, chapter: Chapter) -> None:
        self.chapter, self._game = chapter, _Rewinding(chapter.new_match())
        self.coach = LessonProgress(chapter.lesson, self._game.match)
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
        coach, step, own = self.coach, self.coach.step, own_keys(self.session.keys)
        name, total = self.chapter.scenario.name, len(coach.lesson.steps)
        progress = f"{name} {coach.place + 1}/{total}"
        keys: tuple[tuple[str, str], ...]
        keys = ((own["restart"], "Restart"), (own["skip-lesson"], "Skip lesson"))
        if coach.is_astray:
            task = "Press {go-back} to go back and try again."
            text = f"{coach.misstep}. {ASTRAY}" if coach.misstep else ASTRAY
            return BannerText(text, task, "warning", progress, ((own["go-back"], "Back"), *keys))
        if step is None:
            task = f"Lesson done. Press {{skip}} {self._what_is_next()}."
            return BannerText(coach.lesson.ending, task, "good", f"{name}: done", keys[:1])
        keys = ((self.session.keys.shown("hint"), "Hint"), *keys)
        return BannerText(step.text, step.task or "Press {skip} to go on.", "text", progress, keys)

    def _what_is_next(self) -> str:
        later = course()[self.chapter.number :]
        return f"for the next: {later[0].scenario.name}" if later else "for a real game"

    def goals(self) -> Sequence[Square]:
        step = self.coach.step
        return step.marks if step and not self.coach.is_astray else ()

    def extra_keys(self) -> dict[str, tuple[str, Callable[[], object]]]:
        keys, coach, step = self.session.keys, self.coach, self.coach.step
        own, go_on = own_keys(keys), partial(self.finish, "next")
        found: dict[str, tuple[str, Callable[[], object]]] = {}
        if coach.is_astray:
            found[own["go-back"]] = ("Back to the lesson", self._go_back)
        elif step is None:
            found[keys.key("skip")] = ("Go on", go_on)
        elif not (step.goal or step.look or step.press):
            found[keys.key("skip")] = ("Go on", coach.pass_step)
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
        coach, game = self.coach, self._game
        shown = len(self.session.feed.shown)
        if shown <= len(game.match.log):  # else the screen has yet to hear of a rewind
            coach.follow(game.match, shown)
        if coach.step and self._has_seen(coach.step):
            coach.pass_step()
            self._last_action = ""
        if coach.step is None:
            self._remember()
        question, caught_up = game.match.state.pending, shown == len(game.match.log)
        if question and question.seat != LEARNER and caught_up and not coach.is_waiting:
            game.submit(question.seat, game.number, scripted(coach.lesson, game.match), "computer")
        super().redraw()

    def _has_seen(self, step: LessonStep) -> bool:
        """The words about a window stay until it is closed."""
        if step.press:
            return step.press == self._last_action and not self.session.window
        under = self.view.unit_at(self.session.table.cursor)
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
        self._rewind(self.coach.way_back)

    def _restart(self) -> None:
        self._rewind(0)
        self._last_action = ""
        self.coach = LessonProgress(self.chapter.lesson, self._game.match)
        self.session.table.move_to(self.view.units[0].square)

    def _rewind(self, decisions: int) -> None:
        self._game.rewind(decisions)
        self.session.advance()

    def _no_saving(self) -> None:
        self.say("A lesson is not saved. A real game saves itself after every decision.")

    def _hint(self) -> None:
        """The lesson's own answer: the computer's might lead away from it."""
        coach, step, table = self.coach, self.coach.step, self.session.table
        if coach.is_astray:
            self._go_back()
        elif step is None:
            self.say("The lesson is done.")
        elif step.look:
            table.move_to(self.view.units[notation.find_unit(self.view, step.look)].square)
        elif step.press:
            self.controls.act(step.press)
        elif not step.goal:
            coach.pass_step()
        elif table.mine and (command := coach.answer):
            unit = None if command.target is None else self.view.units[command.target]
            table.aim = None
            table.move_to(command.square or (unit and unit.at) or table.cursor)
            table.hinted = command
            confirm = self.session.keys.shown("confirm")
            self.say(f"Next: {notation.write(self.view, command)}. {confirm} does it.")
