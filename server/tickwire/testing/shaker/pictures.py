"""What a room shows, under labels that mean the same in every future of a moment.

Entity ids do not, since each future makes its own objects.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sized
from typing import Any, NamedTuple
from zlib import crc32

from tickwire.actions.sound import SoundNode
from tickwire.draw.particles.copies import CopiesNode
from tickwire.draw.particles.emitter import Emitter, EmitterOptions
from tickwire.draw.particles.source import Burst, SourceNode
from tickwire.geometry import Color
from tickwire.maps.layer_node import LayerNode
from tickwire.maps.mosaic import MosaicNode
from tickwire.model import Drawable, Node
from tickwire.scene import Node2D, Object3D, ObjectOptions
from tickwire.testing.visitor import Visitor

Value = float | str | bool | None

COUNT = "count"
GAME = "the game"

_BOOKKEEPING = frozenset(("order", "tilt", "depth", "visible", "at", "take"))
_LONGEST_TEXT = 200
_SETTINGS = [
    name
    for name in EmitterOptions.__annotations__
    if name not in ObjectOptions.__annotations__ and not name.endswith(("seed", "_curve"))
]
"""An emitter's, less those that may differ from room to room: its id, and any function."""


class Member(NamedTuple):
    """One shown object's fields, as they are stored."""

    kind: type[Drawable] | None
    stored: dict[str, Any]

    def values(self) -> dict[str, Value]:
        declared = self.kind.fields if self.kind else {}
        fields = {name: field.default for name, field in declared.items()} | self.stored
        return dict(
            part
            for name, value in fields.items()
            if name not in _BOOKKEEPING
            for part in _parts(name, value)
        )


Picture = dict[str, list[Member]]
"""The shown objects under each label, oldest first."""


def take(visitor: Visitor) -> Picture:
    engine = visitor.engine
    scenes = engine.__core__.stack.running
    picture: Picture = defaultdict(list)
    for scene in scenes:
        for node in scene.drawables():
            if getattr(node.handle, "shown", True):
                picture[label_of(node)].append(Member(type(node), _stored(node)))
    whole = {
        "paused": engine.paused,
        "background": next((scene.background for scene in scenes), None),
        "sounds": sum(cue.topic.startswith("sound") for cue in visitor.cues),
    }
    return {**picture, GAME: [Member(None, whole)]}


def label_of(node: Node) -> str:
    """An object's name. With none, its class, after the name of the nearest parent that has one."""
    if node.name:
        return str(node.name)
    owner = next((f"{above.name}/" for above in node.ancestors() if above.name), "")
    return owner + type(node.handle).__name__


def read(picture: Picture, label: str, field: str, index: int) -> Value:
    members = picture.get(label, [])
    if field == COUNT:
        return len(members)
    return members[index].values().get(field) if index < len(members) else None


def observe(player: Visitor, label: str, field: str, index: int = 0) -> Any:
    """One value of what the room shows, as `shake` names it, or None if there is no such thing.

    `player` is anyone in the room. `label` is an object's name, or else its class. `field` is one
    such as "x", "scale.y" or "text", or "count" for how many are shown. `index` chooses among
    several, oldest first.
    """
    return read(take(player), label, field, index)


def _stored(node: Drawable) -> dict[str, Any]:
    stored, handle = node.look.copy(), node.handle
    if isinstance(node, Node2D):
        stored |= {"x": node.pose.x, "y": node.pose.y, "rotation": node.pose.rotation}
        for name, column in getattr(node, "columns", {}).items():
            stored[f"sum of {name}"] = float(column[: handle.count].sum())
    elif isinstance(handle, Object3D):
        stored |= {"position": handle.position, "rotation": handle.rotation, "scale": handle.scale}
    elif isinstance(node, SoundNode):
        stored["playing"] = node.playing
    if stored.get("drives"):  # Its target is a different object in each future.
        stored["drives"] = label_of(stored["drives"].target)
    if isinstance(stored.get("target"), Node):  # So is what a camera follows.
        stored["target"] = label_of(stored["target"])
    if COUNT in stored:
        stored["rows"] = stored.pop(COUNT)
    return stored | _contents(node)


def _contents(node: Drawable) -> dict[str, Any]:
    """What particles and maps show that is in none of their fields."""
    if isinstance(node, SourceNode):
        names = _SETTINGS if isinstance(node.handle, Emitter) else ()
        settings = {name: getattr(node.handle, name) for name in names}
        bursts = sum(entry.amount for entry in node.record().values() if isinstance(entry, Burst))
        return settings | {"births": node.born, "particles from bursts": bursts}
    if isinstance(node, LayerNode):
        return {"tiles": f"checksum {node.checksum:08x}", "removed objects": len(node.removed)}
    if isinstance(node, MosaicNode):
        return {"tiles": [row[1:] for row in node.record()["tiles"]["rows"]]}
    return {"copies": _checksum(node.record()["rows"])} if isinstance(node, CopiesNode) else {}


def _parts(name: str, value: Any) -> Iterator[tuple[str, Value]]:
    """A stored value as numbers and texts."""
    if isinstance(value, Color):
        yield name, f"#{value.packed():08x}"
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        for part, inner in zip(value._fields, value, strict=True):
            yield from _parts(f"{name}.{part}", inner)
    elif value is None or type(value) in (bool, int, str):
        yield name, value
    elif isinstance(value, float):
        yield name, float(value) if value - value == 0 else str(value)
    else:
        if isinstance(value, Sized):
            yield f"length of {name}", len(value)
        text = repr(value)
        yield name, text if len(text) <= _LONGEST_TEXT else _checksum(text.encode())


def _checksum(data: bytes) -> str:
    return f"checksum {crc32(data):08x}"
