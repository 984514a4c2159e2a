"""The only package that knows pymunk. It is imported when a scene gets its first 2D body.

Chipmunk works here in points, kilograms and radians. It aborts the process on misuse, so nothing
is added, removed or placed during a step; `World.soon` holds such changes back.
"""

from tickwire.physics.chipmunk.link import Link
from tickwire.physics.chipmunk.rigid import Rigid
from tickwire.physics.chipmunk.solver import Solver
from tickwire.physics.chipmunk.touch import Touch

__all__ = ["Link", "Rigid", "Solver", "Touch"]
