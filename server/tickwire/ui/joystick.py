"""An on-screen thumb stick. The client predicts the same arithmetic."""

from __future__ import annotations

from typing import Unpack

from tickwire.events import EventField
from tickwire.geometry import Color, Vector2, checks
from tickwire.scene import Drawn, Scene
from tickwire.scene.node import drawn_optional_color
from tickwire.ui.control import Control, Gesture
from tickwire.ui.fields import ComponentEvent, DrawnTexture, drawn_flag
from tickwire.ui.image import Image, WidgetOptions
from tickwire.ui.picking import to_face


class JoystickComponent(Control):
    """A joystick's own event. However a tilt ends, `on_change(0, 0)` follows."""

    __slots__ = ()
    object: Joystick
    _focusable = False

    on_change = EventField[float, float]()

    @property
    def _disabled(self) -> bool:
        return self.object.disabled

    def _gesture(self, point: Vector2) -> Gesture:
        return Gesture() if self.object._held else _Tilt(self)


class _Tilt(Gesture):
    def __init__(self, control: JoystickComponent) -> None:
        self._control = control
        self._stick = control.object

    def begin(self, point: Vector2) -> None:
        stick = self._stick
        stick._held = True
        stick._base = to_face(stick, point) if stick.floating else None
        self.move(point)

    def move(self, point: Vector2) -> None:
        stick = self._stick
        face, radius = to_face(stick, point), stick.radius or min(stick.size) / 2
        if face is not None and radius:
            self._lean(((face - (stick._base or stick.size / 2)) / radius).limited(1.0))

    def end(self) -> None:
        self._stick._held, self._stick._base = False, None
        self._lean(Vector2())

    def _lean(self, knob: Vector2) -> None:
        stick = self._stick
        before, stick._knob = stick._value, knob
        stick._value = Vector2() if knob.length() <= stick.dead_zone else knob
        if stick._value != before:
            self._control.on_change.call(*stick._value)


class Joystick(Image):
    """A stick that follows the first finger to press it, and springs back when that lets go.

    If it is `floating`, its whole box is a touch area, and the stick appears under the finger.
    """

    __slots__ = ("_value",)
    _kind = "joystick"
    _plain_color = Color.of("#222b4ab3")
    _plain_size = (140, 140)

    radius = Drawn(None, checks.optional(checks.positive))
    """How far a finger goes for a full tilt. With None, half of the box's shorter side."""
    dead_zone = Drawn(0.1, checks.fraction)
    """A tilt up to this reads as none, so that a resting thumb does not creep."""
    floating = drawn_flag(False)
    disabled = drawn_flag(False)
    knob_color = drawn_optional_color()
    knob_texture = DrawnTexture()
    _knob = Drawn(Vector2(), checks.point)
    _base = Drawn(None, checks.optional(checks.point))

    on_change = ComponentEvent(JoystickComponent, JoystickComponent.on_change)

    def __init__(
        self,
        scene: Scene,
        *,
        radius: float | None = None,
        floating: bool = False,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(scene, **options)
        self._value = Vector2()
        with self._building():
            JoystickComponent(self)
            self.radius, self.floating = radius, floating

    @property
    def value(self) -> Vector2:
        """The tilt, of length 0 to 1. As on a gamepad, x is to the right and y is downward."""
        return self._value if self._in_use else Vector2()

    @property
    def pressed(self) -> bool:
        return self._in_use
