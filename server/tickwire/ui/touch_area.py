"""An unseen box that leads an object to the finger."""

from __future__ import annotations

from typing import Unpack

from tickwire.geometry import Color, Vector2, checks
from tickwire.model import Field
from tickwire.scene import Scene
from tickwire.ui.control import Control, Gesture
from tickwire.ui.drive import Driver, DriverNode
from tickwire.ui.image import WidgetOptions
from tickwire.ui.picking import projection


class _Leader(Control):
    __slots__ = ()
    object: TouchArea
    _focusable = False

    @property
    def _disabled(self) -> bool:
        return self.object.disabled

    def _gesture(self, point: Vector2) -> Gesture:
        return Gesture() if self._node.held else _Lead(self.object.__core__)


class _Lead(Gesture):
    def __init__(self, node: TouchAreaNode) -> None:
        self._node = node

    def begin(self, point: Vector2) -> None:
        self._player = self._node.holder = self._node.scene.context.roster.current
        self._node.held = True
        self.move(point)

    def move(self, point: Vector2) -> None:
        self._node.finger = projection(self._player, self._node.scene).apply(point)

    def end(self) -> None:
        self._node.held, self._node.finger, self._node.holder = False, None, None


class TouchAreaNode(DriverNode):
    plain_color, plain_size = Color(0, 0, 0, 0), (200, 200)

    finger = Field(None, checks.optional(checks.point))

    @property
    def goal(self) -> Vector2 | None:
        return self.finger if self.in_use else None


class TouchArea(Driver, node=TouchAreaNode, kind="touch_area"):
    """A clear box. The object that it drives goes to the first finger that presses it.

    The object stops where it is when that finger lifts or is cancelled.
    """

    __slots__ = ()
    __core__: TouchAreaNode

    def __init__(self, scene: Scene, **options: Unpack[WidgetOptions]) -> None:
        super().__init__(scene, **options)
        _Leader(self)
