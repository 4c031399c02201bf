"""A creature sandbox in falling sand: one seed gives the same world on any CPU or GPU.

>>> world = World(Scene("ant-farm", {"species.ant.count": 20}))
>>> world.run(100)
>>> world.metrics()["ants"]
20

Coordinates are in cells, x to the right and y down; arrays are indexed ``[y, x]``. Bad input
raises `ValueError`, and a failure of the machine `RuntimeError`.
"""

from . import _native
from ._scene import Scene, scenes
from ._sweep import FailedRunWarning, LostRunsError, sweep
from ._world import World

__all__ = ["FailedRunWarning", "LostRunsError", "Scene", "World", "scenes", "sweep"]
__version__: str = _native.VERSION
