"""The board on which a player plans their queued activations."""

from engine.text import counted
from tui.control.game.controls import ExtraAction
from tui.control.lobby.planning import Plan
from tui.render.game.painter import Extras
from tui.screens.game.screen import GameScreen
from tui.screens.lobby.table_windows import banner


class PlanScreen(GameScreen):
    """However it is left, the plan as it stands is the new queue."""

    starts_runner = shows_recap = False

    def __init__(self, plan: Plan, *, enemy_deployed: bool) -> None:
        super().__init__(plan, (plan.seat,))
        self.plan, self._enemy_deployed = plan, enemy_deployed

    def extras(self, width: int) -> Extras:
        keys = self.session.keys
        others = "Others stand still" if self._enemy_deployed else "Enemy squares are guesses"
        words = f"PLANNING. {others}; blows hurt nobody."
        buttons = ((keys.shown("undo"), "Undo", "undo"), (keys.shown("queue"), "Done", "queue"))
        line = banner(self.app.look, words, buttons, width)
        return Extras(counted(len(self.plan.queue), "activation"), line, (("queue", "Done"),))

    def extra_actions(self) -> dict[str, ExtraAction]:
        not_here = ExtraAction("", lambda: self.session.say("That is not for a plan."))
        unusable = dict.fromkeys(("orders", "concede", "save-as", "hint"), not_here)
        return unusable | {"queue": ExtraAction("Queue this plan", self.leave)}

    def on_shown(self) -> None:
        if self.view.over:  # the game's last activation is planned
            self.call_later(self.leave)
