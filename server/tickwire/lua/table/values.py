"""The names that `prelude/` defines in Lua itself. A test checks that the two lists agree."""

from tickwire.lua.rows import Builtin, Enum

_ORDERS = ("XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX")


def _vector(name: str, axes: str, *more: str) -> Builtin:
    units = [f"{sign}UNIT_{axis.upper()}" for sign in ("", "NEGATIVE_") for axis in axes]
    return Builtin(
        name,
        [
            "()",
            f"({', '.join(f'{axis}: number' for axis in axes)})",
            "(source: Vector2|Vector3|Vector4, ...: number)",
            *(f"{axis}: number" for axis in axes),
            *(f".{constant}: {name}" for constant in ("ZERO", "UNIT_SCALE", *units)),
            *(f"{each}(): number" for each in ("length", "squaredLength", "normalizeL")),
            *(
                f"{each}(other: {name}): number"
                for each in ("distance", "squaredDistance", "dotProduct")
            ),
            *(f"{each}(other: {name})" for each in ("makeFloor", "makeCeil", "swap")),
            f"normalize(): {name}",
            f"normalized(): {name}",
            f"midPoint(other: {name}): {name}",
            f"reflect(normal: {name}): {name}",
            "isValid(): boolean",
            "toString(): string",
            *more,
        ],
        doc="Has `+`, `-`, `*`, `/`, `==` and `<`. A number multiplies or divides it.",
    )


_BLEND = "t: number, from: Quaternion, to: Quaternion, shortestPath: boolean?"
_QUATERNION = f"""
    ()
    (w: number, x: number, y: number, z: number)
    (xAngle: Angle, yAngle: Angle, zAngle: Angle)
    (angle: Angle, axis: Vector3)
    (xAxis: Vector3, yAxis: Vector3, zAxis: Vector3)
    w: number
    x: number
    y: number
    z: number
    .IDENTITY: Quaternion
    .slerp({_BLEND}): Quaternion
    .nlerp({_BLEND}): Quaternion
    .squad(t: number, from: Quaternion, a: Quaternion, b: Quaternion, to: Quaternion): Quaternion
    .lookRotation(forward: Vector3, up: Vector3?): Quaternion
    fromAngle(angle: Angle): Quaternion
    fromAngleAxis(angle: Angle, axis: Vector3): Quaternion
    fromEulerAngles(x: Angle, y: Angle, z: Angle, order: RotationOrder?): Quaternion
    fromAxes(xAxis: Vector3, yAxis: Vector3, zAxis: Vector3): Quaternion
    getEulerAngles(order: RotationOrder?): Vector3
    getRoll(): Angle
    getPitch(): Angle
    getYaw(): Angle
    xAxis(): Vector3
    yAxis(): Vector3
    zAxis(): Vector3
    dot(other: Quaternion): number
    norm(): number
    inverse(): Quaternion
    unitInverse(): Quaternion
    exp(): Quaternion
    log(): Quaternion
    normalize(): Quaternion
    normalized(): Quaternion
    normalizeL(): number
    toString(): string
"""

_RECT = """
    ()
    (x: number, y: number, width: number, height: number)
    x: number
    y: number
    width: number
    height: number
    contains(point: Vector2): boolean
    fitOnRect(bounds: Rect): Rect
    getVector(): Vector4
    setRect(x: number, y: number, width: number, height: number)
    isNormalized(): boolean
    isZero(): boolean
    toString(): string
"""


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


TABLE = [
    _vector(
        "Vector2",
        "xy",
        "crossProduct(other: Vector2): number",
        "perpendicular(): Vector2",
        "normalizedCopy(): Vector2",
    ),
    _vector(
        "Vector3",
        "xyz",
        "crossProduct(other: Vector3): Vector3",
        "absDotProduct(other: Vector3): number",
        "perpendicular(): Vector3",
        "moveTowards(target: Vector3, distance: number): Vector3",
    ),
    _vector("Vector4", "xyzw", "divideByW()", "isNaN(): boolean"),
    Builtin(
        "Quaternion",
        _lines(_QUATERNION),
        doc="Has `+`, `-`, `*` and `==`. Times a `Vector3`, it turns that vector.",
    ),
    Builtin("Rect", _lines(_RECT)),
    Enum("RotationOrder", {name: number for number, name in enumerate(_ORDERS)}),
]
