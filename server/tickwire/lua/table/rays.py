"""Rays, which are cast into either physics world."""

import math
from dataclasses import dataclass
from typing import Any

from tickwire.errors import DestroyedError
from tickwire.geometry import Ray, Vector3
from tickwire.lua.rows import Class, Enum, Method, New, Property
from tickwire.physics import Body2D, Body3D, RayHit2D, RayHit3D
from tickwire.scene import Entity, Scene

_BODY_2D, _BODY_3D = range(2)
_ZERO = Vector3()


@dataclass(eq=False)
class LuaRay:
    """A ray that can be changed, as Doriax's can."""

    origin: Any = _ZERO
    direction: Any = _ZERO

    def fixed(self) -> Ray:
        return Ray(Vector3.of(self.origin), Vector3.of(self.direction))

    def flat(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        origin, direction = self.fixed()
        return origin[:2], (origin + direction)[:2]


@dataclass(eq=False)
class RayReturn:
    hit: bool = False
    distance: float = -1
    point: Any = _ZERO
    normal: Any = _ZERO
    body: int = 0
    shape_index: int = 0


def _answer(ray: LuaRay, hit: RayHit2D | RayHit3D | None) -> RayReturn:
    if hit is None:
        return RayReturn()
    reach = math.hypot(*ray.direction[: 2 if isinstance(hit, RayHit2D) else 3])
    share = hit.distance / reach if reach else 0.0
    return RayReturn(True, share, hit.point, hit.normal, hit.body.entity, hit.shape)


def _into_scene(ray: LuaRay, scene: Scene, world: int, *given: Any) -> RayReturn:
    """Doriax's forms differ in which of their last arguments they have, and each has its type."""
    options: dict[str, Any] = {}
    bits = [each for each in given if type(each) is int]
    options.update(zip(("category_bits", "mask_bits"), bits, strict=False))
    options["only_static"] = any(each is True for each in given)
    if given and isinstance(given[-1], (list, Entity)):
        options["ignore"] = given[-1] if isinstance(given[-1], list) else given[-1:]
    if world == _BODY_2D:
        return _answer(ray, scene.physics.ray_cast_2d(*ray.flat(), **options))
    return _answer(ray, scene.physics.ray_cast_3d(ray.fixed(), **options))


def _into_body(ray: LuaRay, body: Body2D | Body3D, shape: int | None = None) -> RayReturn:
    def wanted(each: object, index: int) -> bool:
        return each is body and shape in (None, index)

    if not body.alive:
        raise DestroyedError(f"{body!r} was destroyed. Check .alive before using it.")
    if isinstance(body, Body3D):
        return _answer(ray, body.scene.physics.__core__.cast_3d(ray.fixed(), wanted))
    hits = body.scene.physics.__core__.hits_2d(*ray.flat())
    return _answer(ray, next((hit for hit in hits if wanted(hit.body, hit.shape)), None))


_BITS = "categoryBits: integer, maskBits: integer"
_IGNORE = "ignore: Entity[]|Entity?"

_RAY = [
    New("()", lambda engine: LuaRay()),
    New("(origin: Vector3, direction: Vector3)", lambda engine, *given: LuaRay(*given)),
    Property("origin: Vector3"),
    Property("direction: Vector3", doc="Its length is how far the ray reaches."),
    Method(
        "getPoint(share: number): Vector3",
        lambda ray, share: ray.fixed().direction * share + ray.origin,
        doc="0 is its origin, and 1 its end.",
    ),
    Method("intersects(body: Body2D|Body3D, shape: integer?): RayReturn", _into_body),
    *(
        Method(f"intersects(scene: Scene, world: RayFilter, {rest}): RayReturn", _into_scene)
        for rest in (
            _IGNORE,
            f"onlyStatic: boolean, {_IGNORE}",
            f"{_BITS}, {_IGNORE}",
            f"onlyStatic: boolean, {_BITS}, {_IGNORE}",
        )
    ),
    Method(
        "hitPlane(point: Vector3?, normal: Vector3?): Vector3?",
        lambda ray, *plane: ray.fixed().hit_plane(*plane),
        doc="Where it meets a plane, by default the ground.",
    ),
]

_RETURN = "hit: boolean, distance: number, point: Vector3, normal: Vector3, body: integer"

TABLE = [
    Class("Ray", LuaRay, _RAY, doc="Cast into a scene, it passes through sensors."),
    Class(
        "RayReturn",
        RayReturn,
        [Property(each, readonly=True) for each in (*_RETURN.split(", "), "shapeIndex: integer")],
        doc="`body` is an entity, and `distance` is a share of the ray's length, from 0 to 1.",
    ),
    Enum("RayFilter", {"BODY_2D": _BODY_2D, "BODY_3D": _BODY_3D}),
]
