"""All that Tickwire asks of rapier3d. It is imported when a scene gets its first 3D body.

Rapier calls its hooks on a worker thread, where a runaway handler could not be interrupted and Lua
could deadlock. So no game code runs in one. A second world, the probe, holds a twin of each body
and finds the pairs that are about to touch; the hooks only look up what was decided about those.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from itertools import count
from typing import TYPE_CHECKING, Any

from tickwire.errors import TickwireError
from tickwire.geometry import Quaternion, Ray, Vector3
from tickwire.geometry.forms import SMALLEST, Form
from tickwire.geometry.three_d import Placement
from tickwire.physics.body_type import BodyType
from tickwire.physics.three_d.results import Meeting, RayHit3D, Tuning
from tickwire.physics.three_d.shapes import Body3DMotionQuality, Shape3D

if TYPE_CHECKING:
    from tickwire.physics.three_d.body import Body3D

try:
    import rapier3d as rp
except ImportError as error:
    raise TickwireError(
        f"3D physics needs the package rapier3d, which cannot be loaded ({error}). It is built "
        "for Linux on x86-64 and Arm64, Macs with Apple silicon, and Windows on x64; there, "
        "install Tickwire again. On any other computer, run this game in a Linux container or "
        "in WSL, or leave out its 3D bodies. Everything else works without rapier3d."
    ) from None

# A room's world is too small to gain from threads, and a server already runs a process a core.
os.environ.setdefault("RAYON_NUM_THREADS", "1")

Key = tuple["Solid", int, "Solid", int]
"""Two shapes, the older body's first."""

_PROBE_REACH = 0.04
"""Twice the solver's own, so that no pair touches before it has been asked about."""
_SLOWEST_SPIN = 0.1
_TYPES = {
    BodyType.STATIC: rp.RigidBodyType.FIXED,
    BodyType.KINEMATIC: rp.RigidBodyType.KINEMATIC_VELOCITY_BASED,
    BodyType.DYNAMIC: rp.RigidBodyType.DYNAMIC,
}
_PAIRS = rp.ActiveCollisionTypes
_HOOKS = rp.ActiveHooks.FILTER_CONTACT_PAIRS | rp.ActiveHooks.MODIFY_SOLVER_CONTACTS
_new = tuple.__new__


class Solid:
    """A body's counterpart in the solver."""

    __slots__ = ("_colliders", "_handle", "_rigid", "_serial", "_solver", "_twin", "body", "shapes")

    def __init__(self, solver: Solver, body: Body3D) -> None:
        self.body = body
        self.shapes: list[Shape3D] = []
        self._solver = solver
        self._serial = next(solver._serials)
        self._handle = solver._world.add_body(rp.RigidBody.fixed())
        self._rigid: Any = solver._world.rigid_bodies[self._handle]
        self._colliders: list[Any] = []
        self._twin: Any = None
        solver._solids[self._handle] = self

    @property
    def _alive(self) -> bool:
        return self.body._alive

    def reshape(self, shapes: list[Shape3D]) -> None:
        """Replace the shapes, which are at the scene's scale. Call `tune` next."""
        solver = self._solver
        for handle in self._colliders:
            del solver._shapes[handle]
            solver._world.remove_collider(handle)
        self.shapes = shapes
        self._colliders = [solver._world.add_collider(_build(s), self._handle) for s in shapes]
        solver._shapes |= {handle: (self, index) for index, handle in enumerate(self._colliders)}
        solver._hooked.pop(self, None)

    def tune(self) -> None:
        """Apply all of the body's settings, and wake it."""
        body, rigid, colliders = self.body, self._rigid, self._solver._world.colliders
        rigid.body_type = _TYPES[body.type]
        rigid.gravity_scale = body.gravity_factor
        dynamic = body.type is BodyType.DYNAMIC
        rigid.linear_damping = body.linear_damping if dynamic else 0
        rigid.angular_damping = body.angular_damping if dynamic else 0
        rigid.ccd_enabled = body.motion_quality is Body3DMotionQuality.LINEAR_CAST
        rigid.enabled_translations, rigid.enabled_rotations = body._free[:3], body._free[3:]
        activation = rp.RigidBodyActivation.cannot_sleep()
        self._solver._sleepless.pop(self, None)
        if body.allow_sleeping and not body.sensor:
            activation = rp.RigidBodyActivation.active()
            activation.angular_threshold = _SLOWEST_SPIN
        elif body.type is BodyType.KINEMATIC:
            self._solver._sleepless[self] = None
        rigid.activation = activation
        own = [colliders[handle] for handle in self._colliders]
        natural = sum(c.volume * s.density for c, s in zip(own, self.shapes, strict=True))
        heavier = body._mass / natural if body._mass and natural else 1.0
        for collider, shape in zip(own, self.shapes, strict=True):
            collider.density = shape.density * heavier
            collider.friction, collider.restitution = body.friction, body.restitution
            # Unlike one of rapier's own sensors, a shape that pushes nothing has contact points.
            groups = rp.InteractionGroups
            collider.solver_groups = groups.none() if body.sensor else groups.all()
            collider.collision_groups, collider.active_collision_types = _meets(body)
        rigid.recompute_mass_properties_from_colliders(colliders)
        self._solver._drop_twin(self)
        self.wake()

    @property
    def pose(self) -> tuple[Vector3, Quaternion]:
        x, y, z, w = self._rigid.rotation.to_tuple()
        return _new(Vector3, self._rigid.translation.to_tuple()), _new(Quaternion, (w, x, y, z))

    @pose.setter
    def pose(self, pose: tuple[Vector3, Quaternion]) -> None:
        self._rigid.position = _isometry(*pose)
        self.wake()

    @property
    def velocities(self) -> tuple[Vector3, Vector3]:
        """Linear, then angular."""
        return _vector(self._rigid.linvel), _vector(self._rigid.angvel)

    @velocities.setter
    def velocities(self, velocities: tuple[Vector3, Vector3]) -> None:
        self._rigid.linvel, self._rigid.angvel = velocities

    @property
    def mass(self) -> float:
        colliders = self._solver._world.colliders
        return sum(colliders[handle].mass for handle in self._colliders)

    @property
    def centre(self) -> Vector3:
        return Placement(*self.pose).apply(_vector(self._rigid.local_center_of_mass))

    @property
    def awake(self) -> bool:
        return self in self._solver._sleepless or not (
            self._rigid.is_fixed or self._rigid.is_sleeping
        )

    def wake(self) -> None:
        self._solver._world.wake_up(self._handle)
        self._solver._stirred[self] = None
        self._solver._rays_stale = True

    def sleep(self) -> None:
        self._rigid.sleep()

    def push(self, linear: Vector3, angular: Vector3, *, lasting: bool) -> None:
        """Add a force and a torque for the next step, or else their impulses at once."""
        if lasting:
            self._rigid.add_force(linear)
            self._rigid.add_torque(angular)
            self._solver._pushed[self] = None
        else:
            self._rigid.apply_impulse(linear)
            self._rigid.apply_torque_impulse(angular)


class Touch:
    """A copy of what rapier knew of two shapes. Reading it is slow, and most handlers do not."""

    __slots__ = ("_key", "_pair", "_swapped")

    def __init__(self, key: Key, pair: Any, swapped: bool) -> None:
        self._key, self._pair, self._swapped = key, pair, swapped

    def reader(self) -> Callable[[], Meeting]:
        """A function that describes the touch as it is now, whenever it is called."""
        a, index_a, b, index_b = self._key
        sides = (a.body._pose, a.shapes[index_a]), (b.body._pose, b.shapes[index_b])
        return lambda: self._describe(*sides)

    def _describe(self, *sides: tuple[tuple[Vector3, Quaternion], Shape3D]) -> Meeting:
        manifold = next(m for m in self._pair.manifolds if m.points)
        points = sorted(manifold.points, key=lambda point: point.dist)
        points = [point for point in points if point.dist <= max(_PROBE_REACH, points[0].dist)]
        local = [p.local_p1 for p in points], [p.local_p2 for p in points]
        frames = [Placement(*pose) @ Placement(s.position, s.rotation) for pose, s in sides]
        on_a, on_b = (
            tuple(frame.apply(_vector(point)) for point in side)
            for frame, side in zip(frames, local[::-1] if self._swapped else local, strict=True)
        )
        normal = _vector(manifold.data.normal) * (-1 if self._swapped else 1)
        return Meeting(normal, -points[0].dist, on_a, on_b, self._pair.total_impulse_magnitude())


class Solver:
    """One scene's world."""

    def __init__(self) -> None:
        self.rejected: dict[tuple[Solid, Solid], None] = {}
        """Pairs, the older first, that pass through each other."""
        self.tunings: dict[Key, Tuning] = {}
        self._world: Any = rp.PhysicsWorld()
        self._probe: Any = None
        self._serials = count()
        self._solids: dict[Any, Solid] = {}
        self._shapes: dict[Any, tuple[Solid, int]] = {}
        self._twin_shapes: dict[Any, tuple[Solid, int]] = {}
        self._stirred: dict[Solid, None] = {}
        """Those that have moved or changed since the probe last looked."""
        self._pushed: dict[Solid, None] = {}
        self._hooked: dict[Solid, None] = {}
        self._sleepless: dict[Solid, None] = {}
        """Kinematic bodies that count as awake, though rapier lets any still one sleep."""
        self._rays_stale = False

    @property
    def stirred(self) -> bool:
        return bool(self._stirred)

    def remove(self, solid: Solid) -> None:
        self._drop_twin(solid)
        for handle in solid._colliders:
            del self._shapes[handle]
        del self._solids[solid._handle]
        for marks in (self._stirred, self._pushed, self._hooked, self._sleepless):
            marks.pop(solid, None)
        self._world.remove_body(solid._handle)

    def step(self, seconds: float, gravity: Vector3) -> list[Solid]:
        """Advance, and return the solids that are awake."""
        self._set_hooks()
        self._world.gravity = gravity
        self._world.integration_parameters.dt = seconds
        self._world.step()
        self._world.physics_hooks = None
        self._rays_stale = False
        for solid in self._pushed:
            solid._rigid.reset_forces(False)
            solid._rigid.reset_torques(False)
        self._pushed.clear()
        if self._probe is None:
            self._stirred.clear()
        # A body that has been made static stays on rapier's list.
        listed = (self._solids[handle] for handle in self._world.active_bodies())
        return [*(solid for solid in listed if not solid._rigid.is_fixed), *self._sleepless]

    def touches(self) -> Iterator[tuple[Key, Touch]]:
        """The shapes that touched in the last step, sleeping ones included."""
        return _touches(self._world, self._shapes)

    def probe(self, moving: list[Solid]) -> tuple[set[Solid], list[tuple[Key, Touch]]]:
        """Find which solids have moved or changed, and all shapes that may touch in this step."""
        if self._probe is None:
            self._probe = rp.PhysicsWorld()
            self._probe.integration_parameters.normalized_prediction_distance = _PROBE_REACH
            self._probe.integration_parameters.contact_recycling = False
            moving = list(self._solids.values())
        stirred, self._stirred = self._stirred | dict.fromkeys(moving), {}
        for solid in stirred:
            if solid._twin is None:
                self._add_twin(solid)
            self._probe.rigid_bodies[solid._twin].position = solid._rigid.position
        self._probe.detect_collisions()
        return set(stirred), list(_touches(self._probe, self._twin_shapes))

    def end_probe(self) -> None:
        """Nobody is asking any more, so every pair collides."""
        if self._probe is not None:
            self._probe, self._twin_shapes, self.rejected = None, {}, {}
            for solid in self._solids.values():
                solid._twin = None

    def cast(self, ray: Ray, admits: Callable[[Body3D, int], bool]) -> RayHit3D | None:
        if self._rays_stale:
            self._world.update_query_pipeline()
            self._rays_stale = False

        def wanted(handle: Any, collider: Any) -> bool:
            solid, index = self._shapes[handle]
            return admits(solid.body, index)

        line = rp.Ray(ray.origin, ray.direction.normalized())
        found = self._world.query_pipeline.cast_ray_and_get_normal(
            line, ray.direction.length(), True, rp.QueryFilter(predicate=wanted)
        )
        if found is None:
            return None
        (solid, index), hit = self._shapes[found[0]], found[1]
        return RayHit3D(solid.body, index, ray.get_point(hit.toi), _vector(hit.normal), hit.toi)

    def filter_contact_pair(self, context: Any) -> Any:
        key, _ = _key(self._shapes, context)
        if (key[0], key[2]) in self.rejected:
            return None
        passing = key in self.tunings and self.tunings[key].sensor
        return rp.SolverFlags.EMPTY if passing else rp.SolverFlags.COMPUTE_IMPULSES

    def modify_solver_contacts(self, context: Any) -> None:
        if tuning := self.tunings.get(_key(self._shapes, context)[0]):
            context.friction, context.restitution = tuning.friction, tuning.restitution

    def _set_hooks(self) -> None:
        """A hook is slow, so only one body of each special pair has it, and not the ground."""
        pairs = [*self.rejected, *((a, b) for a, _, b, _ in self.tunings)]
        chosen = (a if b.body.type is BodyType.STATIC else b for a, b in pairs)
        wanted = {solid: None for solid in chosen if solid._handle in self._solids}
        for solid in self._hooked | wanted:
            if (solid in wanted) != (solid in self._hooked):
                hooks = _HOOKS if solid in wanted else rp.ActiveHooks.NONE
                for handle in solid._colliders:
                    self._world.colliders[handle].active_hooks = hooks
        self._hooked = wanted
        if wanted:
            self._world.physics_hooks = self

    def _add_twin(self, solid: Solid) -> None:
        solid._twin = self._probe.add_body(rp.RigidBody.new_body(_TYPES[solid.body.type]))
        groups, types = _meets(solid.body)
        for index, shape in enumerate(solid.shapes):
            collider = _build(shape).collision_groups(groups).active_collision_types(types)
            self._twin_shapes[self._probe.add_collider(collider, solid._twin)] = solid, index

    def _drop_twin(self, solid: Solid) -> None:
        if solid._twin is not None:
            for handle in self._probe.rigid_bodies[solid._twin].colliders:
                del self._twin_shapes[handle]
            self._probe.remove_body(solid._twin)
            solid._twin = None


def _touches(world: Any, shapes: dict[Any, tuple[Solid, int]]) -> Iterator[tuple[Key, Touch]]:
    for pair in world.narrow_phase.contact_pairs():
        if pair.has_any_active_contact:
            key, swapped = _key(shapes, pair)
            yield key, Touch(key, pair, swapped)


def _key(shapes: dict[Any, tuple[Solid, int]], pair: Any) -> tuple[Key, bool]:
    first, second = shapes[pair.collider1], shapes[pair.collider2]
    swapped = first[0]._serial > second[0]._serial
    return (second + first if swapped else first + second), swapped


def _meets(body: Body3D) -> tuple[Any, Any]:
    """The bits and the body types that a body's shapes meet."""
    bits = rp.Group(body.category_bits_filter), rp.Group(body.mask_bits_filter)
    types = _PAIRS.default_types()
    if body.sensor or body.collide_kinematic_vs_non_dynamic:
        types = _PAIRS.all() - _PAIRS.FIXED_FIXED
    return rp.InteractionGroups(*bits), types


def _build(shape: Shape3D) -> Any:
    return (
        rp.Collider.new(_geometry(shape.form))
        .position(_isometry(shape.position, shape.rotation))
        .friction_combine_rule(rp.CoefficientCombineRule.GEOMETRIC_MEAN)
        .restitution_combine_rule(rp.CoefficientCombineRule.MAX)
    )


def _geometry(form: Form) -> Any:
    match form:
        case "box", (width, height, depth):
            return rp.SharedShape.cuboid(width / 2, height / 2, depth / 2)
        case "sphere", (radius,):
            return rp.SharedShape.ball(radius)
        case "capsule", (radius, height):
            return rp.SharedShape.capsule_y(height / 2, radius)
        case "cylinder", (radius, _, height):
            return rp.SharedShape.cylinder(height / 2, radius)
    try:
        return rp.SharedShape.convex_hull(list(dict.fromkeys(form.points())))
    except rp.MeshConversionError:  # Its object has been scaled flat.
        return rp.SharedShape.ball(SMALLEST)


def _isometry(position: Vector3, rotation: Quaternion) -> Any:
    return rp.Isometry3(position, rp.Rotation3(*rotation))


def _vector(value: Any) -> Vector3:
    return Vector3(value.x, value.y, value.z)
