"""Rows for the places where Doriax's conventions differ from those of the Python objects."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from tickwire.geometry import Color
from tickwire.lua.rows import Method, Property, snake_case
from tickwire.scene import Entity, Scene

NO_EFFECT = "Kept for Doriax's scripts, with no effect."


class _Unused(dict[str, Any]):
    """The values of one entity's or scene's properties that have no effect here."""

    def __init__(self, holder: object) -> None:
        pass


def unused(holder: Entity | Scene) -> dict[str, Any]:
    return holder.__core__.get(_Unused)


def inert(
    signature: str, default: Any, store: Callable[[Any], dict[str, Any]] = unused
) -> Property:
    """A property of Doriax's that does nothing here, but gives back what it was set to."""
    name = signature.partition(":")[0]
    return Property(
        signature,
        lambda holder: store(holder).get(name, default),
        lambda holder, value: store(holder).update({name: value}),
        doc=NO_EFFECT,
    )


def ignored(signature: str) -> Method:
    return Method(signature, lambda *given: None, doc=NO_EFFECT)


def itself(kind: str, component: str = "") -> Method:
    """The getter of a component that has no events, and so needs no class of its own."""
    doc = "The object itself, which has the component's fields."
    return Method(f"get{component or kind + 'Component'}(): {kind}", lambda it: it, doc=doc)


def color(name: str, attribute: str = "", default: str = "white") -> Property:
    """A colour. Three numbers leave its alpha as it is."""
    attribute = attribute or snake_case(name)

    def read(target: Any) -> Color:
        return getattr(target, attribute) or Color.of(default)

    def write(target: Any, channels: Sequence[float]) -> None:
        setattr(target, attribute, (*channels, read(target).a)[:4])

    return Property(f"{name}: Color", read, write)


def _shown_color(shape: Any) -> Color:
    return Color.of(shape.color)._replace(a=shape.color.a * shape.alpha)


def paint(shape: Any, channels: Sequence[float]) -> None:
    shape.color = (*channels, _shown_color(shape).a)[:4]
    shape.alpha = 1.0


def _fade(shape: Any, alpha: float) -> None:
    paint(shape, (*shape.color[:3], min(1.0, max(0.0, alpha))))


def _resize(box: Any, width: float, height: float) -> None:
    box.size = width, height
    # Even if that changed nothing, the box must no longer take the size of its texture.
    box.__core__.changed("size")


SIZE = [
    Method("setSize(width: number, height: number)", _resize),
    Property("width: Length", set=lambda box, width: _resize(box, width, box.height)),
    Property("height: Length", set=lambda box, height: _resize(box, box.width, height)),
]

COLOR_AND_ALPHA = [
    Property("color: Color", _shown_color, paint, doc="In sRGB. Three numbers keep the alpha."),
    Property(
        "alpha: number",
        lambda shape: _shown_color(shape).a,
        _fade,
        doc="The colour's fourth number. Unlike `opacity`, it leaves children as they are.",
    ),
]
