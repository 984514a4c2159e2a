"""3D bodies, and the 3D events of the physics system."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tickwire.geometry import Vector3
from tickwire.lua.conventions import NO_EFFECT, itself
from tickwire.lua.rows import Class, Enum, Extend, Method, New, Property, Row, Signal, snake_case
from tickwire.lua.state import State
from tickwire.lua.table.physics import HANDLE
from tickwire.physics import (
    Body3D,
    Body3DMotionQuality,
    CollideShapeResult3D,
    Contact3D,
    PhysicsSystem,
)
from tickwire.physics.three_d.shapes import shape_of
from tickwire.scene import Entity, Object, Object3D

_PAIR = "bodyA: Body3D, bodyB: Body3D"
_AXES = ", ".join(
    f"{kind}{axis}: boolean" for kind in ("translation", "rotation") for axis in "XYZ"
)
_SHAPE_TYPES = {
    "BOX": "box",
    "SPHERE": "sphere",
    "CAPSULE": "capsule",
    "CYLINDER": "cylinder",
    "CONVEX_HULL": "hull",
}


def _body_of(entity: Entity) -> Body3D:
    if not isinstance(entity, (Object, Object3D)):
        raise TypeError(f"{entity!r} has no place in the scene, so it has no Body3D.")
    # Lua's own copy of a flat object's pose has no room for a turn out of the plane.
    state = State.of(entity.scene.engine)
    state.proxy(entity)
    state.release(entity)
    return entity.find_component(Body3D) or Body3D(entity, fit=False)


def _remove_body(entity: Entity) -> None:
    if (body := entity.find_component(Body3D)) is not None:
        body.destroy()


def _makers(name: str, sizes: str) -> Iterator[Row]:
    make = getattr(Body3D, snake_case(name))

    def offset(body: Body3D, position: Any, rotation: Any, *given: Any) -> Any:
        return make(body, *given, position=position, rotation=rotation)

    yield Method(f"{name}({sizes}): integer")
    yield Method(f"{name}(position: Vector3, rotation: Quaternion, {sizes}): integer", offset)


def _set_density(body: Body3D, density: float) -> None:
    body.set_shape_density(0, density)


def _set_bits(body: Body3D, category: int, mask: int) -> None:
    body.category_bits_filter, body.mask_bits_filter = category, mask


def _set_gravity(physics: PhysicsSystem, gravity: Sequence[float]) -> None:
    physics.gravity_2d, physics.gravity_3d = gravity[:2], gravity


def _relative(side: str) -> Callable[[Contact3D, int], Vector3]:
    def read(contact: Contact3D, index: int) -> Vector3:
        points: tuple[Vector3, ...] = getattr(contact, f"points_on_{side}")
        if not 0 <= index < len(points):
            raise LookupError(f"This contact has no point {index}; they are numbered from 0.")
        return points[index] - contact.base_offset

    return read


_ROUND = "halfHeight: number, radius: number"

_BODY = [
    New("(scene: Scene, entity: Entity)", lambda engine, scene, entity: _body_of(entity)),
    *HANDLE,
    Method("getAttachedObject(): Object3D|Object", "object"),
    Method("isBody3D(): boolean", lambda body: True),
    Method("isCharacter3D(): boolean", lambda body: False),
    Method(
        "getBody3D(): Body3D", lambda body: body, doc="Itself, where Doriax has a `Collider3D`."
    ),
    Method("load()", doc="Without it, the body joins before the next step."),
    *_makers("createBoxShape", "width: number, height: number, depth: number"),
    *_makers("createSphereShape", "radius: number"),
    *_makers("createCapsuleShape", _ROUND),
    *_makers("createCylinderShape", _ROUND),
    *_makers("createConvexHullShape", "vertices: Vector3[]?"),
    Method("getNumShapes(): integer", "num_shapes"),
    Method("getShapeType(index: integer): Shape3DType", lambda it, at: shape_of(it, at).form.kind),
    Property("shapeDensity: number", Body3D.get_shape_density, _set_density, doc="Of shape 0."),
    Method("getShapeDensity(index: integer?): number"),
    Method("setShapeDensity(density: number)", _set_density),
    Method("setShapeDensity(index: integer, density: number)"),
    Property("type: BodyType"),
    Property("motionQuality: Body3DMotionQuality"),
    Property("position: Vector3", doc="Setting it teleports the body."),
    Property("rotation: Quaternion"),
    Property("linearVelocity: Vector3"),
    Property("angularVelocity: Vector3", doc="Radians a second."),
    *(
        Method(f"set{kind}VelocityClamped(velocity: Vector3)", Property(f"{name}: Vector3").set)
        for kind, name in (("Linear", "linearVelocity"), ("Angular", "angularVelocity"))
    ),
    *(Property(f"{name}: number") for name in ("mass", "friction", "restitution", "gravityFactor")),
    *(Property(f"{name}Damping: number") for name in ("linear", "angular")),
    *(
        Property(f"{name}: boolean")
        for name in ("sensor", "allowSleeping", "collideKinematicVsNonDynamic")
    ),
    Method("setIsSensor(sensor: boolean)", Property("sensor: boolean").set),
    Property("categoryBitsFilter: integer"),
    Property("maskBitsFilter: integer"),
    Method("setBitsFilter(category: integer, mask: integer)", _set_bits),
    Method(f"setAllowedDOFs({_AXES})", "set_allowed_dofs"),
    Method("setAllowedDOFsAll()", lambda body: body.set_allowed_dofs(*[True] * 6)),
    Method(
        "setAllowedDOFs2DPlane()",
        lambda body: body.set_allowed_dofs(True, False, True, False, True, False),
        doc="It moves along x and z, and turns about y.",
    ),
    Property("active: boolean", readonly=True),
    Method("activate()"),
    Method("deactivate()"),
    Method("applyForce(force: Vector3, point: Vector3?)"),
    Method("applyTorque(torque: Vector3)"),
    Method("applyImpulse(impulse: Vector3, point: Vector3?)"),
    Method("applyAngularImpulse(impulse: Vector3)"),
    Method("getPointVelocity(point: Vector3): Vector3"),
    Method(
        "getPointVelocityCOM(offset: Vector3): Vector3",
        lambda body, offset: body.get_point_velocity(body.center_of_mass + offset),
        doc="Of a point given from the centre of mass.",
    ),
    Method("canBeKinematicOrDynamic(): boolean", lambda body: True),
    Method("getCenterOfMassPosition(): Vector3", "center_of_mass"),
    itself("Body3D"),
]

_OVERLAP = [
    Method("getPenetrationDepth(): number", "penetration_depth"),
    Method("getShapeIndex1(): integer", "shape_a"),
    Method("getShapeIndex2(): integer", "shape_b"),
]

_CONTACT = [
    Method("getBaseOffset(): Vector3", "base_offset"),
    Method("getWorldSpaceNormal(): Vector3", "normal", doc="From body A toward body B."),
    *_OVERLAP,
    Method("getPointCount(): integer", lambda contact: len(contact.points_on_a)),
    Method("getRelativeContactPointsOnA(index: integer): Vector3", _relative("a")),
    Method("getRelativeContactPointsOnB(index: integer): Vector3", _relative("b")),
    Property("impulse: number", readonly=True),
    Property("combinedFriction: number", doc="This and the next two hold from the next step."),
    Property("combinedRestitution: number"),
    Property("sensor: boolean"),
]

_RESULT = [
    Method("getContactPointOnA(): Vector3", "contact_point_on_a", doc="From `baseOffset`."),
    Method("getContactPointOnB(): Vector3", "contact_point_on_b"),
    Method("getPenetrationAxis(): Vector3", "normal"),
    *_OVERLAP,
]

_SYSTEM = [
    Property("gravity3D: Vector3"),
    Property("gravity: Vector3", "gravity_3d", _set_gravity, doc="Sets that of both worlds."),
    Property("steppingWorld3D: boolean", readonly=True, doc="True only in `shouldCollide3D`."),
    Property("lock3DBodies: boolean", lambda physics: True, lambda *given: None, doc=NO_EFFECT),
    Signal("onBodyActivated3D(body: Body3D)"),
    Signal("onBodyDeactivated3D(body: Body3D)"),
    Signal(f"onContactAdded3D({_PAIR}, contact: Contact3D)"),
    Signal(f"onContactPersisted3D({_PAIR}, contact: Contact3D)"),
    Signal(f"onContactRemoved3D({_PAIR}, shapeA: integer, shapeB: integer)"),
    Signal(
        f"shouldCollide3D({_PAIR}, baseOffset: Vector3, result: CollideShapeResult3D): boolean",
        doc="Returning nothing rejects the contact.",
    ),
    Method("createBody3D(entity: Entity)", lambda physics, entity: _body_of(entity)),
    Method("loadBody3D(entity: Entity)", lambda physics, entity: _body_of(entity).load()),
    Method("removeBody3D(entity: Entity)", lambda physics, entity: _remove_body(entity)),
]

_OWNER = [
    Method("getBody3D(): Body3D", _body_of, doc="If it has none, it gets a static one."),
    Method("removeBody3D()", _remove_body),
]

TABLE = [
    Class("Body3D", Body3D, _BODY, doc="From `object:getBody3D()`."),
    Class("Contact3D", Contact3D, _CONTACT),
    Class("CollideShapeResult3D", CollideShapeResult3D, _RESULT),
    Enum("Body3DMotionQuality", Body3DMotionQuality),
    Enum("Shape3DType", _SHAPE_TYPES),
    Extend("PhysicsSystem", _SYSTEM),
    Extend("Scene", [Property("gravity3D: Vector3", "physics.gravity_3d")]),
    Extend("Object", _OWNER),
    Extend("Object3D", _OWNER),
]
