"""What happens in a game. Each event is one class that holds its fields and its wording.

Every event is public, so a field never holds a secret. A save stores an event's tag and its fields
in order: change neither, and put a new field last, with a default.
"""

from engine.model.events.base import *  # noqa: F403
from engine.model.events.game import *  # noqa: F403
from engine.model.events.objectives import *  # noqa: F403
from engine.model.events.rolls import *  # noqa: F403
from engine.model.events.table import *  # noqa: F403
from engine.model.events.units import *  # noqa: F403
