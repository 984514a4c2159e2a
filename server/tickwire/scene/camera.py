"""Cameras for two dimensions."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Unpack

from tickwire.geometry import Point, Transform, Vector2, checks
from tickwire.model import Field, Node, SceneCore
from tickwire.scene.node2d import Node2D
from tickwire.scene.object import Object, ObjectOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene
    from tickwire.scene.three_d.camera import Camera3DNode


class CameraType(IntEnum):
    UI = 0
    """Origin top-left and y down, as touches are."""
    ORTHO = 1
    """Origin bottom-left and y up, so that gravity pulls down."""


class CameraNode(Node2D):
    __slots__ = ("lens",)
    handle: Camera

    def __init__(self, handle: Camera, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.lens: Camera3DNode | None = None
        """A child that players look through instead, while this has `Perspective`."""

    @property
    def y_is_up(self) -> bool:
        return self.handle.type is CameraType.ORTHO

    @property
    def span(self) -> Vector2:
        span = self.handle.span
        return span if span and all(span) else canvas_of(self)

    def projection(self) -> Transform:
        """The map from the scene to the canvas."""
        canvas, span, zoom = canvas_of(self), self.span, self.handle.zoom
        scale = (zoom * canvas.x / span.x, (-1 if self.y_is_up else 1) * zoom * canvas.y / span.y)
        lens = Transform.of(canvas / 2, scale=scale) @ Transform.of(-span / 2)
        return lens @ self.pose.world_transform.inverse()

    def changed(self, field: str) -> None:
        super().changed(field)
        if field in ("zoom", "span", "scale", "parent"):
            self.scene.zoomed |= field != "parent"
            self.scene.need_precision()


class Camera(Object, node=CameraNode, kind="camera"):
    """Chooses the part of a scene that is seen. Assign it to `scene.camera` or `player.camera`.

    `position` is the scene point at the origin corner of the canvas, and `zoom` magnifies about
    the centre. It spans the canvas, unless `span` gives another size in scene units.
    """

    __slots__ = ()
    __core__: CameraNode

    type: Field[CameraType, CameraType] = Field(CameraType.ORTHO, CameraType)
    zoom = Field(1.0, checks.positive)
    span = Field(None, checks.optional(checks.size))

    def __init__(
        self, scene: Scene, type: CameraType = CameraType.ORTHO, **options: Unpack[ObjectOptions]
    ) -> None:
        super().__init__(scene, **options)
        self.__core__.configure(type=type)

    def look_at(self, point: Point) -> None:
        """Move so that a scene point is at the centre of the canvas."""
        self.position = checks.point(point) - (self.__core__.span / 2).rotated(self.rotation)

    def to_canvas(self, point: Point) -> Vector2:
        return self.__core__.projection().apply(point)

    def to_world(self, point: Point) -> Vector2:
        """Turn a canvas point, such as a touch, into a scene point."""
        return self.__core__.projection().inverse().apply(point)


def canvas_of(camera: Node) -> Vector2:
    """The canvas that a camera fills. One that only displays look through fills theirs."""
    return camera.scene.context.canvas.size_for(
        lambda player: player.camera is camera.handle or camera.scene in player.layers
    )
