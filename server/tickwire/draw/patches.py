"""Encodes a scene's changes, or its whole state. Either is done once for all of its viewers."""

import struct
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from tickwire.model import Drawable, Pose, SceneCore
from tickwire.protocol.server import POSITION_STEPS, ROTATION_STEPS, Patch, encode
from tickwire.scene import Node2D

_EXACT_POSE = struct.Struct("<Ifff")
_FLOAT32_LIMIT = 3e38
_STEPS = (POSITION_STEPS, POSITION_STEPS, ROTATION_STEPS / 360)
_WORTH_PACKING = 6
"""For fewer poses than this, NumPy's overhead outweighs the bytes saved."""


def take_changes(scene: SceneCore) -> Raw:
    """Encode what changed since the last call, and forget it."""
    changes = scene.changes
    patch = Patch(scene.id)
    if changes.created or changes.restyled:
        patch.nodes = {node.id: node.record() for node in changes.created}
        patch.kinds = _new_kinds(changes.created, scene.sent_kinds)
        for node, fields in changes.restyled.items():
            patch.nodes[node.id] = {field: node.encode(field) for field in fields}
        for node in changes.created:
            if isinstance(node, Node2D):
                changes.moved.pop(node.pose, None)
                changes.moved_exactly.pop(node.pose, None)
    for node, field in changes.resent.items():
        patch.nodes.setdefault(node.id, {})[field] = node.encode(field)
    if changes.gone:
        patch.gone = changes.gone
        scene.last_packed = []
    if len(changes.moved) < _WORTH_PACKING or scene.precise or not _pack(scene, patch):
        changes.moved_exactly.update(changes.moved)
    if changes.moved_exactly:
        patch.exact = b"".join(map(_exact_pose, changes.moved_exactly))
    encoded = Raw(encode(patch))
    changes.clear()
    return encoded


def snapshot(scene: SceneCore) -> Raw:
    """Encode the whole scene for a viewer who has none of it. Take its changes first."""
    nodes = scene.drawables()
    records = {node.id: node.record() for node in nodes}
    kinds = _new_kinds(nodes, set())
    # Later patches may lean only on what this viewer has been told too.
    scene.sent_kinds = set(kinds)
    scene.last_packed = []
    return Raw(encode(Patch(scene.id, nodes=records, kinds=kinds, reset=True)))


def _new_kinds(nodes: Iterable[Drawable], known: set[str]) -> dict[str, dict[str, Any]]:
    kinds = {}
    for node in nodes:
        if node.kind not in known:
            known.add(node.kind)
            kinds[node.kind] = node.defaults()
    return kinds


def _pack(scene: SceneCore, patch: Patch) -> bool:
    """Put the moved poses into the patch in 16 bits a number, if they all fit."""
    moved = list(scene.changes.moved)
    numbers = [o.x for o in moved] + [o.y for o in moved] + [o.rotation for o in moved]
    # Both detours are for speed: `np.array(list)` and `max()` each cost as much as all the rest.
    doubles, scale = _layout(len(moved))
    steps = np.rint(np.frombuffer(doubles.pack(*numbers)) * scale)
    reach = np.abs(steps[: 2 * len(moved)])
    if reach[reach.argmax()] > 0x7FFF:
        return False
    # Narrowing an integer wraps, which is what a rotation needs.
    patch.packed = steps.astype(np.int64).astype("<i2").tobytes()
    if moved != scene.last_packed:
        scene.last_packed = moved
        ids = [o.node.id for o in moved]
        patch.ids = np.array(ids, dtype="<u2" if max(ids) <= 0xFFFF else "<u4").tobytes()
    return True


@lru_cache(maxsize=64)
def _layout(count: int) -> tuple[struct.Struct, NDArray[np.float64]]:
    return struct.Struct(f"{3 * count}d"), np.repeat(_STEPS, count)


def _exact_pose(moved: Pose) -> bytes:
    x, y, rotation = moved.x, moved.y, moved.rotation % 360
    try:
        return _EXACT_POSE.pack(moved.node.id, x, y, rotation)
    except OverflowError:
        x, y = (max(-_FLOAT32_LIMIT, min(_FLOAT32_LIMIT, n)) for n in (x, y))
        return _EXACT_POSE.pack(moved.node.id, x, y, rotation)
