"""The list of all kinds of step, wherever they are defined."""

from sys import modules

from engine.model.steps import Step


def step_types(base: type[Step] = Step) -> list[type[Step]]:
    """Every kind of step that has been defined, leaving out the base classes."""
    # attrs builds each class twice, and the discarded one is still listed as a subclass.
    kinds = [k for k in base.__subclasses__() if vars(modules[k.__module__]).get(k.__name__) is k]
    return [leaf for kind in kinds for leaf in step_types(kind) or [kind]]
