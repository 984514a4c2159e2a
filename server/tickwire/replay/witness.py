"""Follows the value of every drawn field, so that a replay can say what differs."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import filterfalse, islice
from typing import Any
from zlib import crc32

import msgspec
from numpy.typing import NDArray

from tickwire.draw.batch import BatchNode
from tickwire.geometry import Color
from tickwire.maps.layer_node import LayerNode
from tickwire.model import Drawable, SceneCore
from tickwire.scene import Node2D, Object3D

Key = tuple[int, str]
"""An entity's or a scene's id, and one of its fields."""

WHAT = "what"
"""Stands in for a field: how an object is named, or None once it is gone."""
RUNNING = "running"
"""Stands in for a scene's field."""
APPENDED = "more"
"""A line's new points. They are an event, and no state that a later look could differ from."""
BLOCKS = 8
"""How many runs of rows a batch's array, or a map's layer, is summed in."""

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
        self.before: dict[Key, Any] = {}
        """Each field that has been off its default, as it was before the latest look."""
        self.changed: dict[Key, Any] = {}
        """What the latest look found."""
        self.rare: set[Key] = set()
        """The fields among those that are not busy."""
        self._recent: tuple[dict[Key, Any], dict[Key, Any]] = ({}, {})
        self._scenes: dict[SceneCore, set[int]] = {}
        self._running: list[SceneCore] = []
        self._appended: list[Key] = []
        self._fields: dict[int, set[str]] = {}
        self._gone: list[int] = []
        self._looks = 0

    def now(self, key: Key, default: Any = None) -> Any:
        return self.changed.get(key, self.before.get(key, default))

    def rest(self) -> None:
        """Note a moment at which nothing drawn has changed."""
        self.before.update(self.changed)
        while self._appended:
            self.before.pop(self._appended.pop(), None)
        for id in self._gone:
            for field in (*self._fields.pop(id, ()), WHAT, "pose"):
                self.before.pop((id, field), None)
        self.changed, self.rare, self._gone = {}, set(), []

    def look(self, scenes: Iterable[SceneCore]) -> None:
        self.rest()
        for scene in [scene for scene in self._scenes if not scene.alive]:
            self._gone += sorted(self._scenes.pop(scene))
        ran, self._running = self._running, list(scenes)
        for scene in (*ran, *self._running):
            self._note((scene.id, RUNNING), scene in self._running)
        for scene in self._running:
            self._read(scene)
        changed, (earlier, last) = self.changed, self._recent
        changed.update({(id, WHAT): None for id in self._gone})
        self.rare = set(filterfalse(last.__contains__, changed))
        self.rare.update(filterfalse(earlier.__contains__, changed))
        self._recent = (last, changed)
        self._looks += 1

    def rare_changes(self) -> dict[Key, Any]:
        return {key: self.changed[key] for key in sorted(self.rare)}

    def busy_changes(self) -> tuple[dict[Key, Any], bool]:
        """The busy fields that changed, or a few in turn if many did; and whether that is all."""
        count = len(self.changed) - len(self.rare)
        keys: Iterable[Key] = self.changed
        if count > _MOST_BUSY:
            start = self._looks * _SAMPLED % len(self.changed)
            keys = islice(keys, start, start + _SAMPLED)
        return {key: self.changed[key] for key in keys if key not in self.rare}, count <= _MOST_BUSY

    def _read(self, scene: SceneCore) -> None:
        changes, changed = scene.changes, self.changed
        created: Iterable[Drawable] = changes.created
        if scene not in self._scenes:
            self._scenes[scene] = set()
            created = scene.drawables()
        ids = self._scenes[scene]
        self._note((scene.id, "background"), f"#{scene.packed_background:08x}")
        for node in created:
            if node.id not in ids:
                ids.add(node.id)
                self._fields[node.id] = set()
                changed[node.id, WHAT] = title(node)
            self._read_fields(node, [f for f in node.record() if f not in ("kind", "pose")])
            if isinstance(node, Node2D):
                self._note((node.id, "pose"), (node.pose.x, node.pose.y, node.pose.rotation))
        for node, fields in changes.restyled.items():
            self._read_fields(node, fields)
            if APPENDED in fields:
                self._appended.append((node.id, APPENDED))
        for poses in (changes.moved, changes.moved_exactly):
            changed.update({(p.node.id, "pose"): (p.x, p.y, p.rotation) for p in poses})
        gone = [id for id in changes.gone if id in ids]
        ids.difference_update(gone)
        self._gone += sorted(set(gone))

    def _read_fields(self, node: Drawable, fields: Iterable[str]) -> None:
        known = self._fields.get(node.id)
        if known is not None:
            known.update(fields)
            for field in fields:
                self._note((node.id, field), value_of(node, field))

    def _note(self, key: Key, value: object) -> None:
        if self.before.get(key, _UNSET) != value:
            self.changed[key] = value


def title(node: Drawable) -> str:
    """Such as `Circle 'star'`."""
    kind = type(node.handle).__name__
    return f"{kind} {node.name!r}" if node.name else kind


def value_of(node: Drawable, field: str) -> Any:
    """A field as plain data that a person can read. What is too large becomes a checksum."""
    if isinstance(node, BatchNode) and field in node.columns:
        return _summed(node.columns[field][: node.count])
    if isinstance(node, LayerNode) and field == "cells":
        return _summed(node.cells.swapaxes(0, 1)) | {"top": node.corner[1]}
    if field == "at" and isinstance(node.handle, Object3D):
        return (*node.handle.position, *node.handle.rotation)
    try:
        value = node.encode(field)
    except KeyError:  # Some kinds add to their record what is no field, such as a map's palette.
        value = node.record()[field]
    declared = node.fields.get(field)
    if declared is not None and declared.wire is Color.packed and value is not None:
        return f"#{value:08x}"
    if isinstance(value, int | float):
        return value
    text = encode(value)
    return {"sum": crc32(text)} if len(text) > _LONGEST_VALUE else msgspec.json.decode(text)


def rows_per_block(rows: int) -> int:
    return -(-rows // BLOCKS)


def _summed(rows: NDArray[Any]) -> dict[str, Any]:
    size = rows_per_block(len(rows))
    sums = [crc32(rows[n * size : (n + 1) * size].tobytes()) & 0xFFFF for n in range(BLOCKS)]
    return {"rows": len(rows), "sums": sums}


def default_of(node: Drawable, field: str) -> Any:
    if (declared := node.fields.get(field)) is None:
        return 0 if field == "parent" else None
    value = declared.encode(declared.default)
    return f"#{value:08x}" if declared.wire is Color.packed and value is not None else value
