"""Follows the value of every drawn field, so that a replay can say what differs."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any
from zlib import crc32

import msgspec

from tickwire.draw.batch import BatchNode
from tickwire.geometry import Color
from tickwire.model import Drawable, SceneCore
from tickwire.scene import Node2D, Object3D

Key = tuple[int, str]
"""An entity's or a scene's id, and one of its fields."""

WHAT = "what"
"""Stands in for a field: how an object is named, or None once it is gone."""
BLOCKS = 8
"""How many runs of rows a batch's array is summed in."""

_LONGEST_VALUE = 1000
_MOST_BUSY = 6
_SAMPLED = 2
_UNSET = object()

encode = msgspec.json.Encoder(enc_hook=float).encode


class Witness:
    """Finds what each look changed. Like the digest, it must look before a drain forgets that.

    A field is busy if it also changed in each of the last two looks. Only history decides that, so
    a recording and its replay agree on it until they differ.
    """

    def __init__(self) -> None:
        self.values: dict[Key, Any] = {}
        """Each field that is not, or once was not, at its default."""
        self.before: dict[Key, Any] = {}
        """What the latest look's changes replaced. A field that was at its default is left out."""
        self.changed: dict[Key, Any] = {}
        self.busy: set[Key] = set()
        """The fields that counted as busy in the latest look."""
        self._recent: tuple[dict[Key, Any], dict[Key, Any]] = ({}, {})
        self._scenes: set[SceneCore] = set()
        self._fields: dict[int, set[str]] = {}
        self._looks = 0

    def rest(self) -> None:
        """Note a moment at which nothing drawn has changed."""
        self.before, self.changed = {}, {}
        self.busy = set()

    def look(self, scenes: Iterable[SceneCore]) -> None:
        seen: dict[Key, Any] = {}
        gone: list[int] = []
        for scene in [scene for scene in self._scenes if not scene.alive]:
            self._scenes.remove(scene)
            gone += [id for id in self._fields if self.values.get((id, "scene")) == scene.id]
        for scene in scenes:
            self._read(scene, seen)
            gone += [id for id in scene.changes.gone if id in self._fields]
        values = self.values
        self.changed = {key: now for key, now in seen.items() if values.get(key, _UNSET) != now}
        self.before = {key: values[key] for key in self.changed if key in values}
        values.update(self.changed)
        for id in sorted(set(gone)):
            self.before[id, WHAT], self.changed[id, WHAT] = values[id, WHAT], None
            for field in (*self._fields.pop(id), WHAT, "scene", "pose"):
                values.pop((id, field), None)
        self.busy = self._recent[0].keys() & self._recent[1].keys()
        self._recent = (self._recent[1], self.changed)
        self._looks += 1

    def rare_changes(self) -> dict[Key, Any]:
        return {key: now for key, now in self.changed.items() if key not in self.busy}

    def busy_changes(self) -> tuple[dict[Key, Any], bool]:
        """The busy fields that changed, or a few in turn if many did; and whether that is all."""
        keys = [key for key in self.changed if key in self.busy]
        whole = len(keys) <= _MOST_BUSY
        start = 0 if whole else self._looks * _SAMPLED % len(keys)
        chosen = keys if whole else islice(keys, start, start + _SAMPLED)
        return {key: self.changed[key] for key in chosen}, whole

    def _read(self, scene: SceneCore, seen: dict[Key, Any]) -> None:
        changes = scene.changes
        created: Iterable[Drawable] = changes.created
        if scene not in self._scenes:
            self._scenes.add(scene)
            created = scene.drawables()
        seen[scene.id, "background"] = f"#{scene.packed_background:08x}"
        for node in created:
            if node.id not in self._fields:
                self._fields[node.id] = set()
                seen[node.id, WHAT], self.values[node.id, "scene"] = title(node), scene.id
            self._read_fields(node, [f for f in node.record() if f not in ("kind", "pose")], seen)
            if isinstance(node, Node2D):
                seen[node.id, "pose"] = (node.pose.x, node.pose.y, node.pose.rotation)
        for node, fields in changes.restyled.items():
            self._read_fields(node, fields, seen)
        for poses in (changes.moved, changes.moved_exactly):
            seen.update({(p.node.id, "pose"): (p.x, p.y, p.rotation) for p in poses})

    def _read_fields(self, node: Drawable, fields: Iterable[str], seen: dict[Key, Any]) -> None:
        known = self._fields.get(node.id)
        if known is not None:
            known.update(fields)
            for field in fields:
                seen[node.id, field] = value_of(node, field)


def title(node: Drawable) -> str:
    """Such as `Circle 'star'`."""
    kind = type(node.handle).__name__
    return f"{kind} {node.name!r}" if node.name else kind


def value_of(node: Drawable, field: str) -> Any:
    """A field as plain data that a person can read. What is too large becomes a checksum."""
    if isinstance(node, BatchNode) and field in node.columns:
        rows = node.columns[field][: node.count]
        size = -(-len(rows) // BLOCKS)
        sums = [crc32(rows[n * size : (n + 1) * size].tobytes()) & 0xFFFF for n in range(BLOCKS)]
        return {"rows": len(rows), "sums": sums}
    if field == "at" and isinstance(node.handle, Object3D):
        return (*node.handle.position, *node.handle.rotation)
    value = node.encode(field)
    declared = node.fields.get(field)
    if declared is not None and declared.wire is Color.packed and value is not None:
        return f"#{value:08x}"
    if isinstance(value, int | float):
        return value
    text = encode(value)
    return {"sum": crc32(text)} if len(text) > _LONGEST_VALUE else msgspec.json.decode(text)


def default_of(node: Drawable, field: str) -> Any:
    if (declared := node.fields.get(field)) is None:
        return 0 if field == "parent" else None
    value = declared.encode(declared.default)
    return f"#{value:08x}" if declared.wire is Color.packed and value is not None else value
