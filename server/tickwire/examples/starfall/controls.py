"""Turns thumbs, a keyboard and mouse, or a gamepad into a stick to fly by and where to fire."""

from tickwire import GamepadAxis, Joystick, Key, MouseButton, Point, Script, Vector2
from tickwire.examples.starfall.look import CYAN, PINK


class Controls(Script):
    """Holds no state of its own: it reads what is held now, so a cancel cannot leave any behind."""

    def init(self) -> None:
        self.move_stick = self.stick("move", 0.0, CYAN)
        self.fire_stick = self.stick("fire", 0.5, PINK)
        self.show_sticks(not self.engine.input.is_mouse_entered())
        self.register_engine_event("on_touch_start")
        self.register_engine_event("on_mouse_move")

    def stick(self, name: str, left: float, color: str) -> Joystick:
        stick = Joystick(
            self.scene, name=name, accessible_label=name.title(), floating=True, radius=52, z=5
        )
        stick.layout.anchor_points = (left, 0.55, left + 0.5, 1)
        stick.layout.anchor_offsets = (0, 0, 0, 0)
        stick.knob_color, stick.alpha = color, 0.7
        return stick

    def show_sticks(self, shown: bool) -> None:
        self.move_stick.visible = self.fire_stick.visible = shown

    def on_touch_start(self, pointer: int, x: float, y: float) -> None:
        self.show_sticks(True)

    def on_mouse_move(self, x: float, y: float, mods: int) -> None:
        self.show_sticks(self.engine.input.is_touch())

    def aim(self, ship: Point, facing: Vector2) -> Vector2 | None:
        """Where to fire, or None to hold fire. A thumb that rests fires straight ahead."""
        held = self.engine.input
        aim = self.fire_stick.value + self.gamepad(GamepadAxis.RIGHT_X, GamepadAxis.RIGHT_Y)
        if held.is_mouse_pressed(MouseButton.LEFT) and not self.fire_stick.visible:
            aim = held.get_mouse_position() - ship
        if aim.length():
            return aim.normalized()
        return facing if self.fire_stick.pressed or held.is_key_pressed(Key.SPACE) else None

    def gamepad(self, *axes: GamepadAxis) -> Vector2:
        held = self.engine.input
        tilt = Vector2(*(held.get_gamepad_axis(held.get_gamepad_id(0), axis) for axis in axes))
        return tilt if tilt.length() > 0.25 else Vector2()
