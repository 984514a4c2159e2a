"""The perspective camera."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Unpack

from tickwire.geometry import Vector2, checks
from tickwire.geometry.space import Placement, Point3, Quaternion, Ray, Vector3
from tickwire.scene.camera import canvas_of
from tickwire.scene.node import Drawn
from tickwire.scene.space.light import opening
from tickwire.scene.space.object import Object3D, Object3DOptions, world_placement

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene


class Camera3D(Object3D):
    """Shows a scene's 3D objects in perspective. Assign it to `scene.camera` or `player.camera`.

    It faces `target`, a point in the scene, with the horizon level. With no target it looks along
    its own -z axis.
    """

    __slots__ = ()
    _kind = "camera3d"

    target = Drawn(None, checks.optional(Vector3.of))
    yfov = Drawn(60.0, opening)
    """The degrees between the top and the bottom of the canvas."""
    near_clip = Drawn(0.1, checks.positive)
    far_clip = Drawn(1000.0, checks.positive)

    def __init__(
        self,
        scene: Scene,
        *,
        target: Point3 | None = None,
        yfov: float = 60.0,
        **options: Unpack[Object3DOptions],
    ) -> None:
        super().__init__(scene, **options)
        with self._building():
            self.target, self.yfov = target, yfov
        scene._magnified = True  # A 2D parent's pose is in metres here, and must not be rounded.

    def screen_to_ray(self, x: float, y: float) -> Ray:
        """The ray through a canvas point, such as a touch, from the camera to `far_clip`."""
        x, y = checks.checked("screen_to_ray", checks.point, (x, y))
        eye, (centre, focal) = self._eye(), self._optics()
        ahead = Vector3((x - centre.x) / focal, (centre.y - y) / focal, -1.0)
        return Ray(eye.position, eye.rotation.rotate(ahead) * self.far_clip)

    def to_canvas(self, point: Point3) -> Vector2 | None:
        """Where a scene point is drawn, or None if it is behind the camera."""
        x, y, z = self._eye().unapply(checks.checked("to_canvas", Vector3.of, point))
        centre, focal = self._optics()
        return centre + Vector2(x, -y) * (focal / -z) if z < 0 else None

    def orbit(self, around: float, up: float = 0.0) -> None:
        """Move on a sphere about `target`, by degrees. It stops just short of either pole."""
        if self.target is None:
            raise ValueError(f"{self!r} has no target to orbit. Set its target first.")
        around, up = checks.checked("orbit", checks.point, (around, up))
        x, y, z = offset = self.world_position - self.target
        yaw = math.degrees(math.atan2(x, z)) + around
        pitch = max(-89.0, min(89.0, math.degrees(math.atan2(y, math.hypot(x, z))) + up))
        offset = Quaternion.from_euler(-pitch, yaw, 0).rotate((0, 0, offset.length()))
        self.position = world_placement(self._parent).unapply(self.target + offset)

    def _eye(self) -> Placement:
        position, rotation, _ = world_placement(self)
        if self.target is not None:
            rotation = Quaternion.looking(self.target - position)
        return Placement(position, rotation)

    def _optics(self) -> tuple[Vector2, float]:
        """The canvas's centre, and the focal length in canvas units."""
        centre = canvas_of(self) / 2
        return centre, centre.y / math.tan(math.radians(self.yfov) / 2)
