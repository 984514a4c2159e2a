"""Gestures, and picking by what a player saw. Doriax has neither."""

from tickwire.input.gestures import Pan, Pinch, Swipe, Tap
from tickwire.lua.rows import Class, Extend, Method, Property, Signal


def _values(name: str, python: type, *fields: str) -> Class:
    rows = [Property(field, readonly=True) for field in ("position: Vector2", *fields)]
    return Class(name, python, rows, doc="What a gesture's event passes.")


_MOVING = ("phase: string", "delta: Vector2")

TABLE = [
    Extend(
        "Engine",
        [
            Signal("onPan(pan: Pan)", doc="One finger slides."),
            Signal("onPinch(pinch: Pinch)", doc="Two fingers move."),
            Signal("onSwipe(swipe: Swipe)"),
            Signal("onLongPress(tap: Tap)"),
            Signal("onDoubleTap(tap: Tap)"),
        ],
    ),
    _values("Pan", Pan, *_MOVING, "translation: Vector2", "velocity: Vector2"),
    _values("Pinch", Pinch, *_MOVING, "scale: number", "factor: number", "rotation: Angle"),
    _values("Swipe", Swipe, "direction: string", "velocity: Vector2"),
    _values("Tap", Tap),
    Extend("Object", [Property("pickable: boolean", doc="Whether `player:pick` finds it.")]),
    Extend(
        "Player",
        [
            Method("pick(x: number, y: number): Object?", doc="As this player saw the canvas."),
            Method("positionSeen(object: Object): Vector2"),
        ],
    ),
]
