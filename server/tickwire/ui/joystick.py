"""An on-screen thumb stick. The client predicts the same arithmetic."""

from __future__ import annotations

from typing import Unpack

from tickwire.events import EventField
from tickwire.geometry import Color, Vector2, checks
from tickwire.model import Field, TextureField, flag_field, optional_color_field
from tickwire.scene import ComponentEvent, Scene
from tickwire.ui.control import Control, Gesture
from tickwire.ui.drive import Driver, DriverNode
from tickwire.ui.image import WidgetOptions
from tickwire.ui.motion import tilt
from tickwire.ui.picking import to_face


class JoystickComponent(Control):
    """A joystick's own event. However a tilt ends, `on_change(0, 0)` follows."""

    __slots__ = ()
    object: Joystick
    _focusable = False

    on_change = EventField[float, float]()
    """A player changed the tilt to x and y. A tilt always ends with (0, 0)."""

    @property
    def _disabled(self) -> bool:
        return self.object.disabled

    def _gesture(self, point: Vector2) -> Gesture:
        return Gesture() if self._node.held else _Tilt(self)


class _Tilt(Gesture):
    def __init__(self, control: JoystickComponent) -> None:
        self._control = control
        self._stick, self._node = control.object, control.object.__core__

    def begin(self, point: Vector2) -> None:
        stick = self._stick
        self._node.held, self._node.holder = True, self._node.scene.context.roster.current
        self._node.base = to_face(self._node, point) if stick.floating else None
        self.move(point)

    def move(self, point: Vector2) -> None:
        stick = self._stick
        face, radius = to_face(self._node, point), stick.radius or min(stick.size) / 2
        if face is not None and radius:
            self._lean(face - (self._node.base or stick.size / 2), radius)

    def end(self) -> None:
        self._node.held, self._node.base, self._node.holder = False, None, None
        self._lean(Vector2(), 1.0)

    def _lean(self, reach: Vector2, radius: float) -> None:
        before, self._node.knob = self._node.value, (reach / radius).limited(1.0)
        self._node.value = tilt(reach, radius, self._stick.dead_zone)
        if self._node.value != before:
            self._control.on_change.call(*self._node.value)


class JoystickNode(DriverNode):
    plain_color, plain_size = Color.of("#222b4ab3"), (140, 140)

    value = Vector2()
    knob = Field(Vector2(), checks.point)
    base = Field(None, checks.optional(checks.point))

    @property
    def tilt(self) -> Vector2:
        return self.value if self.in_use else Vector2()


class Joystick(Driver, node=JoystickNode, kind="joystick"):
    """A stick that follows the first finger to press it, and springs back when that lets go.

    If it is `floating`, its whole box is a touch area, and the stick appears under the finger.
    """

    __slots__ = ()
    __core__: JoystickNode

    radius = Field(None, checks.optional(checks.positive))
    """How far a finger goes for a full tilt. With None, half of the box's shorter side."""
    dead_zone = Field(0.1, checks.fraction)
    """A tilt up to this reads as none, so that a resting thumb does not creep."""
    floating = flag_field(False)
    """Whether its whole box takes a press, and the stick appears under the finger."""
    knob_color = optional_color_field()
    knob_texture = TextureField()

    on_change = ComponentEvent(JoystickComponent, JoystickComponent.on_change)
    """A player changed the tilt to x and y. A tilt always ends with (0, 0)."""

    def __init__(
        self,
        scene: Scene,
        *,
        radius: float | None = None,
        floating: bool = False,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(scene, **options)
        with self.__core__.building():
            JoystickComponent(self)
            self.radius, self.floating = radius, floating

    @property
    def value(self) -> Vector2:
        """The tilt, of length 0 to 1. As on a gamepad, x is to the right and y is downward."""
        return self.__core__.tilt
