"""Draws a scene's 2D shapes where the solver has them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.scene import Line

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D
    from tickwire.physics.world import World

_COLORS = ("#4ade80", "#4cc9f0", "#f72585")
"""By `BodyType`."""
_SENSOR = "#fbbf24"
_RESTING_ALPHA = 0.5
_ON_TOP = 1e9


class Outlines:
    """A `Line` named "collider" for each shape."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._lines: dict[object, Line] = {}

    def update(self, wanted: bool) -> None:
        old, self._lines = self._lines, {}
        if wanted:
            self._world.refresh_all()
            for body in self._world.poses.bodies.values():
                if body.enabled:
                    self._trace(body, old)
        for line in old.values():
            line.destroy()

    def _trace(self, body: Body2D, old: dict[object, Line]) -> None:
        scale, pose = self._world.poses.scale_of(body), body._rigid.pose
        for shape in body.shapes:
            line = old.pop((shape, scale), None)
            if line is None or not line.alive:
                points = shape._figure.scaled(scale).trace()
                line = Line(body.scene, points, joined=False, width=1.5, z=_ON_TOP, name="collider")
            self._lines[shape, scale] = line
            line.color = _SENSOR if shape.sensor else _COLORS[body.type]
            line.alpha = _RESTING_ALPHA if body._rigid.asleep else 1.0
            if pose != (line.x, line.y, line.rotation):
                line.set_pose(*pose)
