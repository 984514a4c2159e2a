"""Rows for the places where Doriax's conventions differ from those of the Python objects."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from tickwire.geometry import Color
from tickwire.lua.rows import Method, Property, snake_case
from tickwire.lua.shadow import Shadow, notes
from tickwire.lua.state import State
from tickwire.scene import Entity, Object, Scene, System
from tickwire.ui.picking import y_is_up

NO_EFFECT = "Kept for Doriax's scripts, with no effect."


def noted(
    signature: str,
    default: Any,
    then: Callable[[Any], object] | None = None,
    *,
    store: Callable[[Any], dict[str, Any]] = notes,
    doc: str = "",
) -> Property:
    """A property that only Lua has. `then(entity)` applies it; with none, it has no effect.

    `store` gives the notes of something that is not an entity.
    """
    name = signature.partition(":")[0]

    def write(entity: Entity, value: Any) -> None:
        store(entity)[name] = value
        if then is not None:
            then(entity)

    def read(entity: Entity) -> Any:
        return store(entity).get(name, default)

    return Property(signature, read, write, doc=doc or ("" if then else NO_EFFECT))


def scene_notes(scene: Scene) -> dict[str, Any]:
    """Lua's notes on a scene. They must not hold its entities, which would keep it alive."""
    scenes = State.of(scene.engine).notes.setdefault("scenes", WeakKeyDictionary())
    kept: dict[str, Any] = scenes.setdefault(scene, {})
    return kept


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
    box._restyled("size")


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


class Upright(System):
    """Doriax names pivots by the screen's top and bottom, so they follow the scene's camera."""

    _priority = 15

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._up = y_is_up(scene)

    def _settle(self) -> None:
        if self._up != y_is_up(self.scene):
            self._up = not self._up
            for entity in self.scene.entities:
                restand(entity)


def keep_upright(entity: Object, stand: Callable[[Any], object]) -> None:
    """Run `stand(entity)` now, and whenever the y axis of its scene turns over."""
    entity.scene.get_system(Upright)._settle()
    State.of(entity.scene.engine).proxy(entity)
    notes(entity)["stand"] = stand
    stand(entity)


def restand(entity: Entity) -> None:
    """Run again what `keep_upright` was given for this entity, if anything."""
    shadow = entity.find_component(Shadow)
    if shadow is not None and "stand" in shadow.notes:
        shadow.notes["stand"](entity)
