"""Draws a scene's 3D shapes where the solver has them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tickwire.model import Field, color_field
from tickwire.physics.outlines import _COLORS, _RESTING_ALPHA, _SENSOR
from tickwire.physics.three_d.shapes import Shape3D
from tickwire.scene import Object3D, Scene

if TYPE_CHECKING:
    from tickwire.physics.three_d.rapier import Solid


class _Outline(Object3D, kind="outline3d"):
    __slots__ = ()

    color = color_field()
    shapes: Field[tuple[Shape3D, ...], Iterable[Shape3D]] = Field((), tuple)


class Outlines3D:
    """An object named "collider" for each body."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._drawn: dict[Solid, _Outline] = {}

    def update(self, solids: Iterable[Solid]) -> None:
        old, self._drawn = self._drawn, {}
        for solid in solids:
            outline, body = old.pop(solid, None), solid.body
            if outline is None or not outline.alive:
                outline = _Outline(self._scene, name="collider")
            self._drawn[solid] = outline
            outline.shapes = solid.shapes
            outline.color = _SENSOR if body.sensor else _COLORS[body.type]
            outline.alpha = _RESTING_ALPHA if body.type and not solid.awake else 1.0
            outline.__core__.pose.place(*body._pose)
        for outline in old.values():
            outline.destroy()
