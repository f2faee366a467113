"""Collision detection, character movement and crowds for 2D and 3D games.

Start with `World2` or `World3`. Lengths are in any unit, times in seconds, and angles in degrees.
"""

from ._errors import *  # noqa: F401, F403
from ._events import *  # noqa: F401, F403
from ._items import *  # noqa: F401, F403
from ._native import *  # noqa: F401, F403
from ._values import *  # noqa: F401, F403
