"""The list of all kinds of step, wherever they are defined."""

from engine.model.steps import Step


def step_types(base: type[Step] = Step) -> list[type[Step]]:
    """Every kind of step that has been defined, leaving out the base classes."""
    return [leaf for kind in base.__subclasses__() for leaf in step_types(kind) or [kind]]
