"""Draws a scene's 3D shapes where the solver has them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tickwire.physics.outlines import _COLORS, _RESTING_ALPHA, _SENSOR
from tickwire.physics.space.shapes import Shape3D
from tickwire.scene import Drawn, Object3D, Scene
from tickwire.scene.node import drawn_color

if TYPE_CHECKING:
    from tickwire.physics.space.rapier import Solid


class _Outline(Object3D):
    __slots__ = ()
    _kind = "outline3d"

    color = drawn_color("white")
    shapes: Drawn[tuple[Shape3D, ...], Iterable[Shape3D]] = Drawn((), tuple)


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
            outline._place(*body._pose)
        for outline in old.values():
            outline.destroy()
