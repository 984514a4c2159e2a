"""A 3D rigid body."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from tickwire.geometry import Point3, Quaternion, Vector3
from tickwire.geometry.three_d import Turn
from tickwire.physics import bounds
from tickwire.physics.body_base import Setting
from tickwire.physics.body_type import BodyType
from tickwire.physics.three_d.shapes import Body3DMotionQuality, Shape3D, ShapeMakers3D
from tickwire.scene import Object, Object3D, Primitive

if TYPE_CHECKING:
    from tickwire.physics.three_d.rapier import Solid
    from tickwire.physics.three_d.world import World3D

_ZERO = Vector3()


class Body3DOptions(TypedDict, total=False):
    """The keyword arguments of `Body3D`. Each sets the property of that name."""

    mass: float
    friction: float
    restitution: float
    sensor: bool
    gravity_factor: float
    linear_damping: float
    angular_damping: float
    allow_sleeping: bool
    motion_quality: Body3DMotionQuality
    category_bits_filter: int
    mask_bits_filter: int
    linear_velocity: Point3
    angular_velocity: Point3


class Body3D(ShapeMakers3D):
    """Makes an object solid: `Body3D(crate, BodyType.DYNAMIC, friction=0.6)`.

    On a `Primitive` it gets a shape that fits what is drawn, unless `fit` is false. Shapes take on
    the object's scale. Units are metres, kilograms, seconds and, for angular velocity, radians.
    """

    __slots__ = ("_free", "_mass", "_pose", "_solid", "_velocities")

    object: Object3D | Object
    _world: World3D

    friction = Setting(0.2, bounds.not_negative)
    """A contact has the geometric mean of the two."""
    restitution = Setting(0.0, bounds.between(0, 1))
    """A contact has the greater of the two."""
    sensor: Setting[bool] = Setting(False, bool)
    """A sensor reports contacts, but pushes nothing, never sleeps and is missed by rays."""
    gravity_factor = Setting(1.0, bounds.between(-1000, 1000))
    linear_damping = Setting(0.05, bounds.not_negative)
    angular_damping = Setting(0.05, bounds.not_negative)
    allow_sleeping: Setting[bool] = Setting(True, bool)
    motion_quality: Setting[Body3DMotionQuality] = Setting(
        Body3DMotionQuality.DISCRETE, Body3DMotionQuality
    )
    collide_kinematic_vs_non_dynamic: Setting[bool] = Setting(False, bool)
    """Whether contacts are reported even when neither body is dynamic."""
    category_bits_filter = Setting(0xFFFF, bounds.bits)
    mask_bits_filter = Setting(0xFFFF, bounds.bits)
    """Two bodies meet only if each one's category shares a bit with the other's mask."""

    def __init__(
        self,
        owner: Object3D | Object,
        type: BodyType = BodyType.STATIC,
        *,
        fit: bool = True,
        **options: Unpack[Body3DOptions],
    ) -> None:
        if not isinstance(owner, (Object3D, Object)):
            raise TypeError(f"Body3D needs an object first, such as a Primitive, not {owner!r}.")
        super().__init__(owner, lambda: owner.scene.physics.__core__.world_3d())
        self._shapes = []
        self._solid: Solid | None = None
        self._pose = owner.__core__.pose.world[:2]
        self._velocities = (_ZERO, _ZERO)
        """Linear and angular, for while there is no solid."""
        self._mass = 0.0
        self._free: tuple[bool, ...] = (True,) * 6
        try:
            self.type = type
            if fit and isinstance(owner, Primitive):
                self.create_convex_hull_shape()
            for option, value in options.items():
                if option not in Body3DOptions.__annotations__:
                    raise TypeError(f"Body3D takes no argument {option!r}.")
                setattr(self, option, value)
        except Exception:
            self.destroy()
            raise

    def __repr__(self) -> str:
        return f"<Body3D of {self.object!r}>"

    # Motion

    @property
    def position(self) -> Vector3:
        """Where the body truly is in the scene. Setting it teleports the body, and wakes it."""
        return self._current_pose()[0]

    @position.setter
    def position(self, position: Point3) -> None:
        self._world.poses.teleport(
            self, (self._checked("position", Vector3.of, position), self.rotation)
        )

    @property
    def rotation(self) -> Quaternion:
        return self._current_pose()[1]

    @rotation.setter
    def rotation(self, rotation: Turn) -> None:
        turn = self._checked("rotation", Quaternion.of, rotation)
        self._world.poses.teleport(self, (self.position, turn))

    @property
    def linear_velocity(self) -> Vector3:
        """Metres a second. The solver holds it to 400."""
        return self._current_velocities()[0]

    @linear_velocity.setter
    def linear_velocity(self, velocity: Point3) -> None:
        self._set_velocities(
            self._checked("linear_velocity", Vector3.of, velocity), self.angular_velocity
        )

    @property
    def angular_velocity(self) -> Vector3:
        """Radians a second about each of the scene's axes."""
        return self._current_velocities()[1]

    @angular_velocity.setter
    def angular_velocity(self, velocity: Point3) -> None:
        self._set_velocities(
            self.linear_velocity, self._checked("angular_velocity", Vector3.of, velocity)
        )

    def get_point_velocity(self, point: Point3) -> Vector3:
        """The velocity of the part of this body that is at a scene point."""
        arm = self._checked("point", Vector3.of, point) - self.center_of_mass
        return self.linear_velocity + self.angular_velocity.cross(arm)

    def set_allowed_dofs(
        self, x: bool, y: bool, z: bool, about_x: bool, about_y: bool, about_z: bool
    ) -> None:
        """Choose the scene's axes that it may move along, and those that it may turn about."""
        self._require_alive()
        self._free = tuple(map(bool, (x, y, z, about_x, about_y, about_z)))
        self._retune()
        self._set_velocities(*self._current_velocities())

    @property
    def active(self) -> bool:
        """Whether it is awake. One that has rested for half a second sleeps until disturbed."""
        self._require_readable()
        return self._solid is not None and self._solid.awake

    def activate(self) -> None:
        self._act(lambda solid: solid.wake())

    def deactivate(self) -> None:
        """Stop it and put it to sleep. Touching a body that is awake wakes it again."""
        self._act(lambda solid: solid.sleep())

    # Mass, forces and impulses

    @property
    def mass(self) -> float:
        """Kilograms, from its shapes unless set. Setting it scales the inertia too."""
        solid = self._loaded()
        return self._mass or (solid.mass if solid else 0.0)

    @mass.setter
    def mass(self, mass: float) -> None:
        self._mass = self._checked("mass", bounds.between(1e-6, 1e9), mass)
        self._retune()

    @property
    def center_of_mass(self) -> Vector3:
        solid, position = self._loaded(), self.position
        return solid.centre if solid else position

    def apply_force(self, force: Point3, point: Point3 | None = None) -> None:
        """Push with this many newtons through the next step, at a scene point or the centre."""
        self._push(self._checked("force", Vector3.of, force), point, _ZERO, lasting=True)

    def apply_torque(self, torque: Point3) -> None:
        self._push(_ZERO, None, self._checked("torque", Vector3.of, torque), lasting=True)

    def apply_impulse(self, impulse: Point3, point: Point3 | None = None) -> None:
        """Strike a scene point or the centre. Velocity changes at once, by `impulse / mass`."""
        self._push(self._checked("impulse", Vector3.of, impulse), point, _ZERO, lasting=False)

    def apply_angular_impulse(self, impulse: Point3) -> None:
        self._push(_ZERO, None, self._checked("impulse", Vector3.of, impulse), lasting=False)

    # The rest of its life

    def load(self) -> None:
        """Join the world now. Without this call, a body with a shape joins when it is needed."""
        self._require_alive()
        if not self._shapes:
            raise ValueError(f"{self!r} has no shape. Call a maker such as create_box_shape first.")
        self._world.load(self)

    def _change(self, name: str, value: Any) -> None:
        super()._change(name, value)
        self._retune()

    def _retune(self) -> None:
        if self._solid is not None:
            self._solid.tune()

    def _reshape(self, shapes: list[Shape3D]) -> None:
        self._shapes = shapes
        self._world.unloaded[self] = None

    def _loaded(self) -> Solid | None:
        self._require_readable()
        if self in self._world.unloaded and not self._world.stepping:
            self._world.load(self)
        return self._solid

    def _act(self, action: Callable[[Solid], None]) -> None:
        """Do something to the solid, as soon as there is one."""
        self._require_alive()
        if solid := self._loaded():
            self._world.poses.refresh(self)
            action(solid)
        else:
            self.load()
            self._world.postponed.append((self, action))

    def _push(self, push: Vector3, point: Point3 | None, twist: Vector3, *, lasting: bool) -> None:
        at = None if point is None else self._checked("point", Vector3.of, point)

        def act(solid: Solid) -> None:
            turning = twist if at is None else (at - solid.centre).cross(push)
            solid.push(push, turning, lasting=lasting)

        if self.type is BodyType.DYNAMIC:
            self._act(act)

    def _current_pose(self) -> tuple[Vector3, Quaternion]:
        self._require_readable()
        if self._alive:
            self._world.poses.refresh(self)
        return self._pose

    def _current_velocities(self) -> tuple[Vector3, Vector3]:
        self._require_readable()
        return self._solid.velocities if self._solid else self._velocities

    def _set_velocities(self, linear: Vector3, angular: Vector3) -> None:
        self._velocities = linear.scaled(self._free[:3]), angular.scaled(self._free[3:])
        if self._solid is not None:
            self._solid.velocities = self._velocities
