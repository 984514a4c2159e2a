"""Cameras for two dimensions."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Unpack

from tickwire.geometry import Point, Transform, Vector2, checks
from tickwire.scene.node import Drawn, Node
from tickwire.scene.object import Object, ObjectOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene
    from tickwire.scene.space.camera import Camera3D


class CameraType(IntEnum):
    UI = 0
    """Origin top-left and y down, as touches are."""
    ORTHO = 1
    """Origin bottom-left and y up, so that gravity pulls down."""


class Camera(Object):
    """Chooses the part of a scene that is seen. Assign it to `scene.camera` or `player.camera`.

    `position` is the scene point at the origin corner of the canvas, and `zoom` magnifies about
    the centre. It spans the canvas, unless `span` gives another size in scene units.
    """

    __slots__ = ("_lens",)
    _kind = "camera"

    type: Drawn[CameraType, CameraType] = Drawn(CameraType.ORTHO, CameraType)
    zoom = Drawn(1.0, checks.positive)
    span = Drawn(None, checks.optional(checks.size))

    def __init__(
        self, scene: Scene, type: CameraType = CameraType.ORTHO, **options: Unpack[ObjectOptions]
    ) -> None:
        self._lens: Camera3D | None = None
        """A child that players look through instead, while Lua has this in perspective."""
        super().__init__(scene, **options)
        with self._building():
            self.type = type

    def look_at(self, point: Point) -> None:
        """Move so that a scene point is at the centre of the canvas."""
        self.position = checks.point(point) - (self._span() / 2).rotated(self.rotation)

    def to_canvas(self, point: Point) -> Vector2:
        return self._projection().apply(point)

    def to_world(self, point: Point) -> Vector2:
        """Turn a canvas point, such as a touch, into a scene point."""
        return self._projection().inverse().apply(point)

    def _span(self) -> Vector2:
        return self.span if self.span and all(self.span) else canvas_of(self)

    def _projection(self) -> Transform:
        canvas, span = canvas_of(self), self._span()
        up = -1 if self.type is CameraType.ORTHO else 1
        scale = (self.zoom * canvas.x / span.x, up * self.zoom * canvas.y / span.y)
        lens = Transform.of(canvas / 2, scale=scale) @ Transform.of(-span / 2)
        return lens @ self.world_transform.inverse()

    def _restyled(self, field: str) -> None:
        super()._restyled(field)
        if field in ("zoom", "span", "scale"):
            self.scene._magnified = True


def canvas_of(camera: Node) -> Vector2:
    """The canvas that a camera fills. One that only displays look through fills theirs."""
    return camera.scene.engine._canvas_for(
        lambda player: player.camera is camera or camera.scene in player.layers
    )
