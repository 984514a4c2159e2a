"""Copies of one picture that a game places one by one: Doriax's points and instances."""

from __future__ import annotations

import struct
from dataclasses import dataclass
from typing import Any

from tickwire.draw.particles.plan import MAX_PARTICLES, amount
from tickwire.geometry import Color, Rect
from tickwire.model import SceneCore, TextureField, flag_field
from tickwire.scene import Node2D, Object
from tickwire.scene.sheet import WHOLE, Part

_ROW = struct.Struct("<10fI")


@dataclass(eq=False)
class Copy:
    """One point or instance, in its holder's coordinates. `rotation` is in degrees."""

    holder: CopiesNode
    position: tuple[float, ...] = (0.0, 0.0, 0.0)
    rotation: float = 0.0
    size: float = 1.0
    scale: tuple[float, ...] = (1.0, 1.0, 1.0)
    color: Color = Color(1, 1, 1)  # noqa: RUF009
    texture_rect: Rect = WHOLE
    visible: bool = True

    def change(self, **values: Any) -> None:
        self.holder.require_alive()
        for name, value in values.items():
            if name == "color":
                values[name] = Color.of(value)
            elif name != "visible":
                for number in value if isinstance(value, tuple) else (value,):
                    amount(number)
        vars(self).update(values)
        self.holder.changed("rows")

    def packed(self) -> bytes:
        pose = (*self.position[:2], self.rotation, self.size, *self.scale[:2])
        return _ROW.pack(*pose, *self.texture_rect, self.color.packed())


class CopiesNode(Node2D):
    feature = "particles"

    def __init__(self, handle: Object, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.copies: list[Copy] = []

    def add(self, **values: Any) -> None:
        if len(self.copies) >= MAX_PARTICLES:
            raise ValueError(f"An object holds at most {MAX_PARTICLES:,} points or instances.")
        copy = Copy(self)
        copy.change(**values)
        self.copies.append(copy)

    def at(self, index: int) -> Copy:
        if not 0 <= index < len(self.copies):
            raise LookupError(f"There is no number {index} of {len(self.copies)}; the first is 0.")
        return self.copies[index]

    def remove(self, index: int) -> None:
        self.copies.remove(self.at(index))
        self.changed("rows")

    def clear(self) -> None:
        self.copies.clear()
        self.changed("rows")

    def encode(self, field: str) -> object:
        if field != "rows":
            return super().encode(field)
        return b"".join(copy.packed() for copy in self.copies if copy.visible)

    def record(self) -> dict[str, Any]:
        return super().record() | {"rows": self.encode("rows")}


class PointsNode(CopiesNode):
    def __init__(self, handle: Object, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.frames: dict[int, Part] = {}


class Instances(Object, node=CopiesNode, kind="instances"):
    """Draws copies of its parent, a sprite, which is then not drawn itself."""

    __slots__ = ()
    __core__: CopiesNode


class Points(Object, node=PointsNode, kind="points"):
    """Squares of one texture, each with its own place, size and colour."""

    __slots__ = ()
    __core__: PointsNode

    texture = TextureField()
    smooth = flag_field(True)
