"""A 2D rigid body."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack, final

from tickwire.geometry import Point, Vector2
from tickwire.geometry.checks import checked
from tickwire.physics import bounds, figures
from tickwire.physics.body_base import Setting
from tickwire.physics.body_type import BodyType
from tickwire.physics.shapes import ShapeMakers, ShapeOptions
from tickwire.scene import Object

if TYPE_CHECKING:
    from tickwire.physics.joint import Joint2D
    from tickwire.physics.results import Contact2D

_NOWHERE = Vector2()


@final
class Body2D(ShapeMakers):
    """Makes an object solid: `Body2D(ball, BodyType.DYNAMIC, restitution=0.8)`.

    The body gets a shape that fits what the object draws, and `options` apply to that shape.
    With `fit=False`, or on a plain `Object`, it starts with none.

    Poses and velocities are in scene points and degrees. Mass, forces and impulses are in SI units.
    """

    __slots__ = ("_rigid",)

    object: Object

    enabled: Setting[bool] = Setting(True, bool)
    """While this is off, the body stands still and nothing meets it."""
    fixed_rotation: Setting[bool] = Setting(False, bool)
    """Whether forces and contacts are kept from turning it."""
    bullet: Setting[bool] = Setting(False, bool)
    """No fast body passes through a wall. A bullet does not pass through dynamic bodies either."""
    enable_sleep: Setting[bool] = Setting(True, bool)
    """Whether it may sleep after resting for half a second."""
    gravity_scale = Setting(1.0, bounds.number)
    """Multiplies gravity for this body: 0 makes it float."""
    linear_damping = Setting(0.0, bounds.not_negative)
    """Speed falls by a factor of e in `1 / linear_damping` seconds."""
    angular_damping = Setting(0.0, bounds.not_negative)
    """How quickly its spin dies away. 0 is never."""

    def __init__(
        self,
        owner: Object,
        type: BodyType = BodyType.STATIC,
        *,
        fit: bool = True,
        fixed_rotation: bool = False,
        bullet: bool = False,
        gravity_scale: float = 1.0,
        linear_damping: float = 0.0,
        angular_damping: float = 0.0,
        **options: Unpack[ShapeOptions],
    ) -> None:
        if not isinstance(owner, Object):
            raise TypeError(f"Body2D needs a 2D object first, such as a Sprite, not {owner!r}.")
        checked(f"position of {owner!r}", bounds.point, owner.world_position)
        fitting = checked(f"the shape of {owner!r}", figures.fitted, owner) if fit else []
        if options and not fitting:
            raise TypeError(
                f"The body of {owner!r} starts with no shape, so give {', '.join(options)} "
                "to a shape maker such as create_box_shape."
            )
        super().__init__(owner, lambda: owner.scene.physics.__core__.world_2d())
        self._shapes = ()
        self._rigid = self._world.solver.new_rigid(self)
        self._world.add(self)
        try:
            self.type, self.fixed_rotation = type, fixed_rotation
            motion = (bullet, gravity_scale, linear_damping, angular_damping)
            if motion != (False, 1, 0, 0):
                self.bullet, self.gravity_scale, self.linear_damping, self.angular_damping = motion
            for figure in fitting:
                self._add(figure, options)
        except Exception:
            self.destroy()
            raise

    def __repr__(self) -> str:
        return f"<Body2D of {self.object!r}>"

    # Motion

    @property
    def position(self) -> Vector2:
        """Where the body truly is in the scene. Setting it teleports the body, and wakes it."""
        x, y, _ = self._pose()
        return Vector2(x, y)

    @position.setter
    def position(self, position: Point) -> None:
        x, y = self._checked("position", bounds.point, position)
        self._world.soon(self, lambda: self._world.poses.teleport(self, (x, y, self._pose()[2])))

    @property
    def angle(self) -> float:
        """Its rotation in the scene, in degrees. Setting it teleports, too."""
        return self._pose()[2]

    @angle.setter
    def angle(self, degrees: float) -> None:
        angle = self._checked("angle", bounds.number, degrees)
        self._world.soon(self, lambda: self._world.poses.teleport(self, (*self.position, angle)))

    @property
    def linear_velocity(self) -> Vector2:
        """Points a second. A static body has none."""
        self._require_readable()
        return self._rigid.velocity

    @linear_velocity.setter
    def linear_velocity(self, velocity: Point) -> None:
        velocity = self._checked("linear_velocity", bounds.point, velocity)
        if self.type is not BodyType.STATIC:
            self._rigid.velocity = velocity

    @property
    def angular_velocity(self) -> float:
        """Degrees a second."""
        self._require_readable()
        return self._rigid.spin

    @angular_velocity.setter
    def angular_velocity(self, spin: float) -> None:
        spin = self._checked("angular_velocity", bounds.number, spin)
        if self.type is not BodyType.STATIC and not self.fixed_rotation:
            self._rigid.spin = spin

    @property
    def awake(self) -> bool:
        """A dynamic body that has rested for half a second sleeps, at no cost, until disturbed.

        Turning this off stops the body. It sleeps at once only if nothing touches or holds it.
        """
        self._require_readable()
        return self.type is not BodyType.STATIC and self.enabled and not self._rigid.asleep

    @awake.setter
    def awake(self, awake: bool) -> None:
        self._require_alive()
        self._world.soon(self, self._rigid.wake if awake else self._rigid.sleep)

    # Mass, forces and impulses

    @property
    def mass(self) -> float:
        """Kilograms, from its shapes: 1 if they weigh nothing, and 0 unless it is dynamic."""
        self._refresh()
        return self._rigid.mass

    @property
    def rotational_inertia(self) -> float:
        """About its centre of mass, in kg m². It is 0 if nothing can turn the body."""
        self._refresh()
        return self._rigid.inertia

    def apply_force(self, force: Point, point: Point, wake: bool = True) -> None:
        """Push with this many newtons at a scene point, for the whole of the next step."""
        self._push(
            self._checked("force", bounds.point, force),
            self._checked("point", bounds.point, point),
            0.0,
            wake,
            True,
        )

    def apply_force_to_center(self, force: Point, wake: bool = True) -> None:
        """Push with this many newtons for the whole of the next step, without turning it."""
        self._push(self._checked("force", bounds.point, force), None, 0.0, wake, True)

    def apply_torque(self, torque: float, wake: bool = True) -> None:
        """Twist with this many newton metres, for the whole of the next step."""
        self._push(_NOWHERE, None, self._checked("torque", bounds.number, torque), wake, True)

    def apply_linear_impulse(self, impulse: Point, point: Point, wake: bool = True) -> None:
        """Strike a scene point. Velocity changes at once, by `impulse / mass` metres a second."""
        self._push(
            self._checked("impulse", bounds.point, impulse),
            self._checked("point", bounds.point, point),
            0.0,
            wake,
            False,
        )

    def apply_linear_impulse_to_center(self, impulse: Point, wake: bool = True) -> None:
        """Change its velocity at once, by `impulse / mass` metres a second."""
        self._push(self._checked("impulse", bounds.point, impulse), None, 0.0, wake, False)

    def apply_angular_impulse(self, impulse: float, wake: bool = True) -> None:
        """Change its spin at once. The impulse is in N m s."""
        self._push(_NOWHERE, None, self._checked("impulse", bounds.number, impulse), wake, False)

    # The rest of its life

    @property
    def contacts(self) -> list[Contact2D]:
        """What it touched in the last step, whatever its flags. It is `body_a` of each."""
        self._require_readable()
        return self._rigid.contacts()

    @property
    def joints(self) -> list[Joint2D]:
        """The joints that hold it, oldest first."""
        return [node.handle for node in self._world.joints.of(self)]

    def load(self) -> None:
        """Build the body afresh, so that `should_collide_2d` is asked again about its contacts.

        Doriax needs this call after making shapes. Here changes take effect without it.
        """
        self._require_alive()
        self._world.rebuild(self)

    def _change(self, name: str, value: Any) -> None:
        super()._change(name, value)
        if name in ("type", "enabled", "fixed_rotation"):
            self._world.rebuild(self)
        self._rigid.tune()
        if self._rigid.asleep:
            self._world.soon(self, self._rigid.wake)

    def _push(
        self, push: Vector2, at: Vector2 | None, twist: float, wake: bool, lasting: bool
    ) -> None:
        if self.type is BodyType.DYNAMIC and (wake or not self._rigid.asleep):
            act = self._rigid.force if lasting else self._rigid.strike
            self._world.soon(self, lambda: act(push, at, twist))

    def _pose(self) -> tuple[float, float, float]:
        self._refresh()
        return self._rigid.pose

    def _refresh(self) -> None:
        self._require_readable()
        self._world.refresh(self)
