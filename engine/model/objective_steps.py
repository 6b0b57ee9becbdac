"""The steps of the actions that a mission adds."""

from engine.model.steps import UnitStep


class ObjectiveStep(UnitStep):
    """A step about a unit and an objective, which goes by its index."""

    objective: int


class ClaimFlag(ObjectiveStep):
    """The flag passes to the unit's side."""


class LiftRelic(ObjectiveStep):
    """The unit becomes the relic's carrier."""
