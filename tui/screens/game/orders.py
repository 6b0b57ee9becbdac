"""The window of standing orders: what is answered for a seat without asking."""

from functools import partial

from engine.model.commands import Command
from engine.rules.seats import GNOSIS_ROLLS, REACTION_ORDERS
from tui.render.cards import card_title
from tui.render.lines import styled
from tui.screens.game.dialogs import DialogOwner, FormWindow
from tui.widgets.form import Field

ORDER_NAMES = {
    "ask": "always ask", "dodge": "dodge when it matters", "counter": "counter when favourable",
    "never": "never react",
}  # fmt: skip


def orders_window(game: DialogOwner) -> FormWindow:
    return FormWindow("Standing orders", partial(order_fields, game), 70, 36, "orders")


def order_fields(game: DialogOwner) -> list[Field]:
    look, session, view = game.app.look, game.session, game.session.selection.view
    seat = session.seat or 1

    def step_order(unit: int | None, now: str, step: int) -> None:
        names = [str(name) for name in REACTION_ORDERS]
        session.submit(Command("order", unit, name=names[(names.index(now) + step) % len(names)]))

    def toggle(name: str, shown: str, command: Command) -> Field:
        return Field(styled(look, name), shown, step=lambda _: session.submit(command))

    orders = view.orders[seat - 1]
    units = [unit for unit in view.units if unit.seat == seat and unit.life]
    given = {orders.reaction(unit.id) for unit in units}
    common = given.pop() if len(given) == 1 else ""
    step_all = partial(step_order, None, common or "never")
    fields = [Field("Every unit", ORDER_NAMES.get(common, "as below"), step=step_all)]
    for unit in units:
        order = orders.reaction(unit.id)
        step = partial(step_order, unit.id, order)
        fields.append(Field(card_title(look, unit), ORDER_NAMES[order], step=step))
        if any(use.ability.upkeep for use in view.index.powers[unit.id]):
            pays = unit.id in orders.keep_paying
            command = Command("order", unit.id, name="ask-upkeep" if pays else "keep")
            fields.append(toggle("   its upkeep", "keep paying" if pays else "always ask", command))
    for roll in GNOSIS_ROLLS if view.setup.rules == "full" else ():
        on = roll in orders.gnosis
        command = Command("gnosis", name=roll, amount=int(not on))
        fields.append(toggle(f"Gnosis on {roll} rolls", "spend" if on else "keep", command))
    return fields
