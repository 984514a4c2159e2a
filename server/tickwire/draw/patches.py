"""Encodes a scene's changes, or its whole state. Either is done once for all of its viewers."""

import struct
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from tickwire.protocol.server import POSITION_STEPS, ROTATION_STEPS, Patch, encode
from tickwire.scene import Node, Object, Scene

_EXACT_POSE = struct.Struct("<Ifff")
_FLOAT32_LIMIT = 3e38
_STEPS = (POSITION_STEPS, POSITION_STEPS, ROTATION_STEPS / 360)
_WORTH_PACKING = 6
"""For fewer poses than this, NumPy's overhead outweighs the bytes saved."""


def take_changes(scene: Scene) -> Raw:
    """Encode what changed since the last call, and forget it."""
    changes = scene._changes
    patch = Patch(scene._id)
    if changes.created or changes.restyled:
        patch.nodes = {node.entity: node._record() for node in changes.created}
        patch.kinds = _new_kinds(changes.created, changes.kinds)
        for node, fields in changes.restyled.items():
            patch.nodes[node.entity] = {field: node._encode(field) for field in fields}
        for node in changes.created:
            if isinstance(node, Object):
                changes.moved.pop(node, None)
                changes.moved_exactly.pop(node, None)
    if changes.gone:
        patch.gone = changes.gone
        changes.last_packed = []
    if len(changes.moved) < _WORTH_PACKING or scene._magnified or not _pack(scene, patch):
        changes.moved_exactly.update(changes.moved)
    if changes.moved_exactly:
        patch.exact = b"".join(map(_exact_pose, changes.moved_exactly))
    encoded = Raw(encode(patch))
    changes.clear()
    return encoded


def snapshot(scene: Scene) -> Raw:
    """Encode the whole scene for a viewer who has none of it. Take its changes first."""
    nodes = [entity for entity in scene._entities.values() if isinstance(entity, Node)]
    records = {node.entity: node._record() for node in nodes}
    kinds = _new_kinds(nodes, set())
    # Later patches may lean only on what this viewer has been told too.
    scene._changes.kinds = set(kinds)
    scene._changes.last_packed = []
    return Raw(encode(Patch(scene._id, nodes=records, kinds=kinds, reset=True)))


def _new_kinds(nodes: Iterable[Node], known: set[str]) -> dict[str, dict[str, Any]]:
    kinds = {}
    for node in nodes:
        if node._kind not in known:
            known.add(node._kind)
            kinds[node._kind] = node._defaults()
    return kinds


def _pack(scene: Scene, patch: Patch) -> bool:
    """Put the moved poses into the patch in 16 bits a number, if they all fit."""
    changes = scene._changes
    moved = list(changes.moved)
    numbers = [o._x for o in moved] + [o._y for o in moved] + [o._rotation for o in moved]
    # Both detours are for speed: `np.array(list)` and `max()` each cost as much as all the rest.
    doubles, scale = _layout(len(moved))
    steps = np.rint(np.frombuffer(doubles.pack(*numbers)) * scale)
    reach = np.abs(steps[: 2 * len(moved)])
    if reach[reach.argmax()] > 0x7FFF:
        return False
    # Narrowing an integer wraps, which is what a rotation needs.
    patch.packed = steps.astype(np.int64).astype("<i2").tobytes()
    if moved != changes.last_packed:
        changes.last_packed = moved
        ids = [o.entity for o in moved]
        patch.ids = np.array(ids, dtype="<u2" if max(ids) <= 0xFFFF else "<u4").tobytes()
    return True


@lru_cache(maxsize=64)
def _layout(count: int) -> tuple[struct.Struct, NDArray[np.float64]]:
    return struct.Struct(f"{3 * count}d"), np.repeat(_STEPS, count)


def _exact_pose(moved: Object) -> bytes:
    x, y, rotation = moved._x, moved._y, moved._rotation % 360
    try:
        return _EXACT_POSE.pack(moved.entity, x, y, rotation)
    except OverflowError:
        x, y = (max(-_FLOAT32_LIMIT, min(_FLOAT32_LIMIT, n)) for n in (x, y))
        return _EXACT_POSE.pack(moved.entity, x, y, rotation)
