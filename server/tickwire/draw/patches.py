"""Encodes a scene's changes, or some of its nodes in full."""

import struct
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec import Raw

from tickwire.model import Drawable, Pose, SceneCore
from tickwire.model.accelerated.motion import pack_poses
from tickwire.protocol.server import Patch, encode
from tickwire.scene import Node2D

_EXACT_POSE = struct.Struct("<Ifff")
_FLOAT32_LIMIT = 3e38
_WORTH_PACKING = 6
"""For fewer poses than this, the work of packing outweighs the bytes saved."""
_WORTH_GROUPING = 16


def encode_changes(scene: SceneCore, compact: bool) -> Raw:
    """What has changed since the scene's marks were cleared, once for all who are up to date."""
    changes = scene.changes
    patch = Patch(scene.id)
    if changes.created or changes.restyled or changes.resent:
        _add_records(patch, changes.created, compact)
        patch.kinds = _new_kinds(changes.created, scene.sent_kinds)
        for node, fields in changes.restyled.items():
            patch.nodes[node.id] = {field: node.encode(field) for field in fields}
        for node, field in changes.resent.items():
            if node not in changes.created:
                patch.nodes.setdefault(node.id, {})[field] = node.encode(field)
        for node in changes.created:
            if isinstance(node, Node2D):
                changes.moved.pop(node.pose, None)
                changes.moved_exactly.pop(node.pose, None)
    if changes.gone:
        patch.gone = changes.gone
        scene.last_packed = []
    _add_poses(patch, scene, list(changes.moved), changes.moved_exactly)
    return Raw(encode(patch))


def encode_nodes(
    scene: SceneCore,
    nodes: Collection[Drawable],
    *,
    compact: bool,
    moved: Collection[Pose] = (),
    gone: Iterable[int] | None = None,
    edits: Mapping[Drawable, Iterable[str]] | None = None,
    grown: dict[Drawable, int] | None = None,
) -> Raw:
    """A patch for one viewer: these nodes in full. With no `gone`, it replaces their scene."""
    patch = Patch(scene.id, gone=list(gone or ()), reset=gone is None)
    _add_records(patch, nodes, compact)
    for node, fields in (edits or {}).items():
        patch.nodes[node.id] = {field: node.encode(field) for field in fields}
    patch.nodes |= {node.id: {"more": node.points_from(n)} for node, n in (grown or {}).items()}
    # Later shared patches may lean only on what this viewer has been told too.
    patch.kinds = _new_kinds(nodes, set())
    if patch.reset:
        scene.sent_kinds = set(patch.kinds)
    else:
        scene.sent_kinds &= patch.kinds.keys()
    scene.last_packed = []
    roots = [pose for pose in moved if pose.node.parent is None]
    _add_poses(patch, scene, roots, {p: None for p in moved if p.node.parent is not None})
    scene.last_packed = []
    return Raw(encode(patch))


def _add_records(patch: Patch, nodes: Collection[Drawable], compact: bool) -> None:
    if not compact or len(nodes) < _WORTH_GROUPING:
        patch.nodes = {node.id: node.record() for node in nodes}
        return
    groups: dict[bytes, list[Node2D]] = {}
    for node in nodes:
        record = node.record()
        if isinstance(node, Node2D):
            del record["pose"]
            groups.setdefault(encode(record), []).append(node)
        else:
            patch.nodes[node.id] = record
    for shared, alike in groups.items():
        patch.alike.append((Raw(shared), b"".join([_exact_pose(node.pose) for node in alike])))


def _new_kinds(nodes: Iterable[Drawable], known: set[str]) -> dict[str, dict[str, Any]]:
    kinds = {}
    for node in nodes:
        if node.kind not in known:
            known.add(node.kind)
            kinds[node.kind] = node.defaults()
    return kinds


def _add_poses(patch: Patch, scene: SceneCore, roots: list[Pose], exact: dict[Pose, None]) -> None:
    """Put poses into the patch, those of `roots` in 16 bits a number if they all fit."""
    if len(roots) >= _WORTH_PACKING and not scene.precise and (packed := pack_poses(roots)):
        patch.packed = packed
        if roots != scene.last_packed:
            scene.last_packed = roots
            ids = [pose.node.id for pose in roots]
            patch.ids = struct.pack(f"<{len(ids)}{'H' if max(ids) <= 0xFFFF else 'I'}", *ids)
    elif roots:
        exact = exact | dict.fromkeys(roots)
    if exact:
        patch.exact = b"".join(map(_exact_pose, exact))


def _exact_pose(pose: Pose) -> bytes:
    x, y, rotation = pose.x, pose.y, pose.rotation % 360
    try:
        return _EXACT_POSE.pack(pose.node.id, x, y, rotation)
    except OverflowError:
        x, y = (max(-_FLOAT32_LIMIT, min(_FLOAT32_LIMIT, n)) for n in (x, y))
        return _EXACT_POSE.pack(pose.node.id, x, y, rotation)
