"""Cameras for two dimensions."""

from __future__ import annotations

import math
from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, Unpack

from tickwire.geometry import Point, Transform, Vector2, checks
from tickwire.model import Field, Node, SceneCore
from tickwire.scene.camera_rig import CameraRigs
from tickwire.scene.node2d import Node2D
from tickwire.scene.object import Object, ObjectOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene
    from tickwire.scene.three_d.camera import Camera3DNode

_ROUNDING = 1e-9


class CameraType(IntEnum):
    UI = 0
    """Origin top-left and y down, as touches are."""
    ORTHO = 1
    """Origin bottom-left and y up, so that gravity pulls down."""


class CameraNode(Node2D):
    __slots__ = ("lens",)
    handle: Camera

    behaviour = Field("", checks.text)
    target: Field[Node2D | None, Node2D | None] = Field(None, lambda n: n, lambda node: node.id)
    smoothing = Field(0.0, checks.not_negative)
    zooms = Field(None, checks.optional(checks.point))
    """The least and greatest zoom, if fingers steer it."""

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

    @property
    def centre(self) -> Vector2:
        """The point, in its parent's coordinates, at the centre of the canvas."""
        return self._to_centre().rotated(self.pose.rotation) + self.handle.position

    @centre.setter
    def centre(self, centre: Vector2) -> None:
        if not self.is_centred_on(centre):
            self.handle.position = centre - self._to_centre().rotated(self.pose.rotation)

    def is_centred_on(self, point: Vector2) -> bool:
        return point.distance(self.centre) <= _ROUNDING

    @property
    def half(self) -> Vector2:
        """How far the view reaches from its centre along the scene's axes, at a zoom of 1."""
        (x, y), turn = self._to_centre(), self.pose.rotation
        one, other = Vector2(x, y).rotated(turn), Vector2(x, -y).rotated(turn)
        return Vector2(max(abs(one.x), abs(other.x)), max(abs(one.y), abs(other.y)))

    def from_centre(self, point: Vector2) -> Vector2:
        """How far a canvas point is from the centre, in scene units at a zoom of 1."""
        (x, y), (width, height) = self._to_centre(), canvas_of(self)
        down = (2 * point.y / height - 1) * (-y if self.y_is_up else y)
        return Vector2((2 * point.x / width - 1) * x, down).rotated(self.pose.rotation)

    def rig(self, bounds: Iterable[float] | None) -> CameraRigs:
        """Check that it can be steered, give it any bounds, and have it looked after."""
        if self.parent is not None:
            raise ValueError(f"{self!r} moves with its parent. Set its parent to None first.")
        if bounds is not None:
            self.handle.bounds = bounds
        rigs = self.scene.get(CameraRigs)
        rigs.cameras[self] = None
        return rigs

    def _to_centre(self) -> Vector2:
        (width, height), (across, down) = self.span, self.pose.scale
        return Vector2(width * across / 2, height * down / 2)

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
        elif field == "bounds":
            self.scene.get(CameraRigs).cameras[self] = None


class Camera(Object, node=CameraNode, kind="camera"):
    """Chooses the part of a scene that is seen. Assign it to `scene.camera` or `player.camera`.

    `position` is the scene point at the origin corner of the canvas, and `zoom` magnifies about
    the centre. It spans the canvas, unless `span` gives another size in scene units.
    """

    __slots__ = ()
    __core__: CameraNode

    type: Field[CameraType, CameraType] = Field(CameraType.ORTHO, CameraType)
    zoom = Field(1.0, checks.positive)
    """How much it magnifies, about the centre of the view."""
    span = Field(None, checks.optional(checks.size))
    """The size of the view in scene units before zooming, or None for the canvas's size."""
    bounds = Field(None, checks.optional(checks.rect))
    """A box in the scene that the view is kept inside, at the end of each frame."""

    def __init__(
        self, scene: Scene, type: CameraType = CameraType.ORTHO, **options: Unpack[ObjectOptions]
    ) -> None:
        super().__init__(scene, **options)
        self.__core__.configure(type=type)

    def look_at(self, point: Point) -> None:
        """Move so that a scene point is at the centre of the canvas."""
        self.position = checks.point(point) - (self.__core__.span / 2).rotated(self.rotation)

    def follow(
        self, obj: Object | None, *, bounds: Iterable[float] | None = None, smoothing: float = 0.0
    ) -> None:
        """Keep `obj` at the centre of the canvas, also where a device shows it ahead of the server.

        None stops following. `bounds`, if given, sets that property. With `smoothing` the camera
        trails by about that many seconds.
        """
        node = self.__core__
        if obj is None:
            node.target = None
            return
        if not isinstance(obj, Object) or obj.scene is not self.scene or obj is self:
            raise ValueError(f"{self!r} can follow a 2D object in its own scene, not {obj!r}.")
        obj.__core__.require_alive()
        node.smoothing = smoothing
        rigs, first = node.rig(bounds), node.target is None
        node.target, node.behaviour = obj.__core__, "camera"
        rigs.aim(node, math.inf if first else 0.0)

    def pan_and_zoom(
        self,
        enabled: bool = True,
        *,
        bounds: Iterable[float] | None = None,
        min_zoom: float = 0.25,
        max_zoom: float = 4.0,
    ) -> None:
        """Let one finger or the mouse pan, and two fingers or the wheel zoom, with no round trip.

        `enabled` false ends that. `bounds`, if given, sets that property. Players can zoom from
        `min_zoom` to `max_zoom`. A camera that follows an object only zooms.
        """
        node = self.__core__
        if not enabled:
            node.zooms = None
            return
        if checks.checked("min_zoom", checks.positive, min_zoom) > checks.checked(
            "max_zoom", checks.positive, max_zoom
        ):
            raise ValueError(f"min_zoom, {min_zoom}, is above max_zoom, {max_zoom}.")
        node.rig(bounds).aim(node, 0.0)
        node.zooms, node.behaviour = (min_zoom, max_zoom), "camera"

    def to_canvas(self, point: Point) -> Vector2:
        """Where this camera shows a point of the scene, in canvas units."""
        return self.__core__.projection().apply(point)

    def to_world(self, point: Point) -> Vector2:
        """Turn a canvas point, such as a touch, into a scene point."""
        return self.__core__.projection().inverse().apply(point)


def canvas_of(camera: Node) -> Vector2:
    """The canvas that a camera fills. One that only displays look through fills theirs."""
    return camera.scene.context.canvas.size_for(
        lambda player: player.camera is camera.handle or camera.scene in player.layers
    )
