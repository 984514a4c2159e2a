"""2D bodies, and the physics system with its 2D events."""

import math
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, cast

from tickwire.lua.conventions import NO_EFFECT, itself
from tickwire.lua.rows import Class, Enum, Extend, Method, New, Property, Row, Signal, snake_case
from tickwire.lua.script import script_on
from tickwire.physics import (
    Body2D,
    BodyType,
    Contact2D,
    Manifold2D,
    PhysicsSystem,
    Shape2D,
    Shape2DType,
)
from tickwire.scene import Entity, Object

_PAIR = "bodyA: Body2D, shapeA: integer, bodyB: Body2D, shapeB: integer"
_SENSED = "sensor: Body2D, sensorShape: integer, visitor: Body2D, visitorShape: integer"
_BITS = "category: integer, mask: integer"


def _body_of(entity: Entity) -> Body2D:
    if not isinstance(entity, Object):
        raise TypeError(f"{entity!r} is not a 2D object, so it has no Body2D.")
    return cast(Body2D, entity.get_body_2d())


def _remove_body(entity: Entity) -> None:
    if (body := entity.find_component(Body2D)) is not None:
        body.destroy()


def _shape(body: Body2D, index: int = 0) -> Shape2D:
    if not 0 <= index < len(body.shapes):
        raise LookupError(
            f"{body!r} has no shape {index}. It has {len(body.shapes)}, numbered from 0 as they "
            "are made."
        )
    return body.shapes[index]


def _of_shape(name: str, kind: str, attribute: str, doc: str = "") -> Iterator[Row]:
    """A property of shape 0, whose getter and setter also take another shape's index."""

    def read(body: Body2D, index: int = 0) -> Any:
        return getattr(_shape(body, index), attribute)

    def write(body: Body2D, *given: Any) -> None:
        setattr(_shape(body, *given[:-1]), attribute, given[-1])

    title = name[0].upper() + name[1:]
    yield Property(f"{name}: {kind}", read, write, doc=doc)
    yield Method(f"{'is' if kind == 'boolean' else 'get'}{title}(index: integer?): {kind}", read)
    yield Method(f"set{title}(value: {kind})", write)
    yield Method(f"set{title}(index: integer, value: {kind})", write)


def _set_bits(body: Body2D, *given: int) -> None:
    shape = _shape(body, *given[:-2])
    shape.category_bits, shape.mask_bits = given[-2:]


def _contacts_of_shape(body: Body2D, index: int) -> list[Contact2D]:
    return [contact for contact in body.contacts if contact.shape_a == _shape(body, index).index]


def _of_point(name: str, kind: str) -> Method:
    read: Callable[[Any], Any] = attrgetter(snake_case(name))

    def call(manifold: Manifold2D, index: int) -> Any:
        if not 0 <= index < len(manifold.points):
            raise LookupError(f"This manifold has no point {index}; they are numbered from 0.")
        return read(manifold.points[index])

    verb = "is" if kind == "boolean" else "get"
    return Method(f"{verb}ManifoldPoint{name}(index: integer): {kind}", call)


def _side(side: str) -> Iterator[Row]:
    body = f"body_{side.lower()}"
    yield Method(f"getBody{side}(): Body2D", body)
    yield Method(f"getBodyEntity{side}(): Entity", body)
    yield Method(f"getShapeIndex{side}(): integer", f"shape_{side.lower()}")


HANDLE = [
    Property("scene: Scene", readonly=True),
    Property("entity: integer", readonly=True),
    Property("name: string", "object.name"),
    Property("alive: boolean", readonly=True),
    Method(
        "getScript(className: string?): table?",
        lambda body, *named: script_on(body.object, *named),
    ),
    Method("destroy()", doc="Removes the body, and keeps its object."),
]
"""What a body of either world has of an `EntityHandle`."""

_BODY = [
    New("(scene: Scene, entity: Entity)", lambda engine, scene, entity: _body_of(entity)),
    *HANDLE,
    Method("getAttachedObject(): Object", "object"),
    Property("pointsToMeterScale: number", "scene.physics.points_to_meter_scale_2d", readonly=True),
    Method("load()", doc="Changes take effect without it."),
    Method("createBoxShape(width: number, height: number): integer"),
    Method(
        "createCenteredBoxShape(width: number, height: number, center: Vector2?, angle: Angle?): "
        "integer"
    ),
    Method("createRoundedBoxShape(width: number, height: number, radius: number): integer"),
    Method("createPolygonShape(vertices: Vector2[]): integer"),
    Method("createCircleShape(center: Vector2, radius: number): integer"),
    Method("createCapsuleShape(center1: Vector2, center2: Vector2, radius: number): integer"),
    Method("createSegmentShape(point1: Vector2, point2: Vector2): integer"),
    Method("createChainShape(vertices: Vector2[], loop: boolean): integer"),
    Method("removeAllShapes()"),
    Method("getNumShapes(): integer", lambda body: len(body.shapes)),
    Method("getShapeType(index: integer): Shape2DType", lambda body, at: _shape(body, at).type),
    *_of_shape("shapeDensity", "number", "density", "With no index, each of these means shape 0."),
    *_of_shape("shapeFriction", "number", "friction"),
    *_of_shape("shapeRestitution", "number", "restitution"),
    *_of_shape("shapeSensor", "boolean", "sensor"),
    *_of_shape("shapeContactEvents", "boolean", "contact_events"),
    *_of_shape("shapeEnableHitEvents", "boolean", "enable_hit_events"),
    *_of_shape("shapePreSolveEvents", "boolean", "pre_solve_events"),
    *_of_shape("shapeSensorEvents", "boolean", "sensor_events", NO_EFFECT),
    *_of_shape("categoryBitsFilter", "integer", "category_bits"),
    *_of_shape("maskBitsFilter", "integer", "mask_bits"),
    *_of_shape("groupIndexFilter", "integer", "group_index"),
    Method(f"setBitsFilter({_BITS})", _set_bits),
    Method(f"setBitsFilter(index: integer, {_BITS})", _set_bits),
    Property("type: BodyType"),
    Property("position: Vector2", doc="Setting it teleports the body."),
    Property("angle: Angle"),
    Property("linearVelocity: Vector2", doc="Points a second."),
    Property(
        "angularVelocity: number",
        lambda body: math.radians(body.angular_velocity),
        lambda body, spin: setattr(body, "angular_velocity", math.degrees(spin)),
        doc="Radians a second, whatever `Engine.useDegrees` says.",
    ),
    *(Property(f"{name}: number") for name in ("linearDamping", "angularDamping", "gravityScale")),
    *(
        Property(f"{name}: boolean")
        for name in ("enabled", "enableSleep", "awake", "fixedRotation", "bullet")
    ),
    Property("mass: number", readonly=True),
    Property("rotationalInertia: number", readonly=True),
    Method("applyMassFromShapes()", lambda body: None, doc="Mass follows the shapes without it."),
    Method("applyForce(force: Vector2, point: Vector2, wake: boolean?)"),
    Method("applyForceToCenter(force: Vector2, wake: boolean?)"),
    Method("applyTorque(torque: number, wake: boolean?)"),
    Method("applyLinearImpulse(impulse: Vector2, point: Vector2, wake: boolean?)"),
    Method("applyLinearImpulseToCenter(impulse: Vector2, wake: boolean?)"),
    Method("applyAngularImpulse(impulse: number, wake: boolean?)"),
    Method("getBodyContacts(): Contact2D[]", "contacts", doc="This body is A in each."),
    Method("getShapeContacts(index: integer): Contact2D[]", _contacts_of_shape),
    itself("Body2D"),
]

_MANIFOLD = [
    Method("getNormal(): Vector2", "normal", doc="From shape A toward shape B."),
    Method("getPointCount(): integer", lambda manifold: len(manifold.points)),
    *(_of_point(name, "Vector2") for name in ("Position", "AnchorA", "AnchorB")),
    *(
        _of_point(name, "number")
        for name in ("Separation", "NormalVelocity", "NormalImpulse", "TangentImpulse")
    ),
    _of_point("Persisted", "boolean"),
]

_SYSTEM = [
    Property("gravity2D: Vector2", doc="Metres a second squared."),
    Property("pointsToMeterScale2D: number"),
    Property("interpolation: boolean"),
    Property("showColliders: boolean"),
    Property("steppingWorld2D: boolean", readonly=True),
    Signal(f"beginContact2D({_PAIR})", doc="Needs `shapeContactEvents` on either shape."),
    Signal(f"endContact2D({_PAIR})"),
    Signal(
        f"hitContact2D({_PAIR}, point: Vector2, normal: Vector2, approachSpeed: number)",
        doc="Needs `shapeEnableHitEvents` on either shape.",
    ),
    Signal(f"beginSensorContact2D({_SENSED})"),
    Signal(f"endSensorContact2D({_SENSED})"),
    Signal(f"shouldCollide2D({_PAIR}): boolean", doc="Returning nothing rejects the contact."),
    Signal(
        f"preSolve2D({_PAIR}, manifold: Manifold2D): boolean",
        doc="Needs `shapePreSolveEvents` on either shape. Returning nothing rejects the contact.",
    ),
    Method("bodiesAt2D(point: Vector2): Body2D[]", doc="Those that cover a scene point."),
    Method("createBody2D(entity: Entity)", lambda physics, entity: _body_of(entity)),
    Method("loadBody2D(entity: Entity)", lambda physics, entity: _body_of(entity).load()),
    Method("removeBody2D(entity: Entity)", lambda physics, entity: _remove_body(entity)),
    Method("clearSubscriptions()", "__events__.unsubscribe"),
    Method("removeSubscriptionsByTag(text: string): integer", "__events__.unsubscribe"),
]

TABLE = [
    Class("PhysicsSystem", PhysicsSystem, _SYSTEM, doc="From `scene:getPhysicsSystem()`."),
    Class("Body2D", Body2D, _BODY, doc="From `object:getBody2D()`."),
    Class("Manifold2D", Manifold2D, _MANIFOLD),
    Class(
        "Contact2D",
        Contact2D,
        [Method("getManifold(): Manifold2D", "manifold"), *_side("A"), *_side("B")],
    ),
    Enum("BodyType", BodyType),
    Enum("Shape2DType", Shape2DType),
    Extend(
        "Scene",
        [
            Method("getPhysicsSystem(): PhysicsSystem", "physics"),
            Property("gravity2D: Vector2", "physics.gravity_2d"),
        ],
    ),
    Extend(
        "Object",
        [
            Method("getBody2D(): Body2D", doc="If it has none, it gets a static one."),
            Method("removeBody2D()", _remove_body),
        ],
    ),
]
