"""Reads the wire as a page of protocol version 1 does, and so imports nothing of Tickwire's."""

import struct

import msgspec
import numpy as np

from tests.releases.growth import losses

POSITION_STEP = 1 / 8
ROTATION_STEP = 360 / 65536
_FLOAT32_ERROR = 1e-4

_FRAME, _WELCOME = 0, 1
_FIELDS = {
    "Frame": "number input time patches stage cues",
    "Welcome": "device seat room title assets notice stepped silence",
    "Patch": "scene packed ids exact nodes gone kinds reset",
    "Stage": "canvas screen rect layers",
    "Layer": "scene camera background ui",
    "Cue": "number topic body",
}


def _named(record, values):
    """Values past the last known field are ignored, as the page ignores them."""
    names = _FIELDS[record].split()
    return dict(zip(names, values[: len(names)], strict=True))


def _refuse_extension(code, data):
    raise AssertionError("The page's MessagePack reader has no extension types.")


class OldClient:
    """The world that such a page would draw, after the messages that it has been given."""

    def __init__(self):
        self.welcome = self.stage = None
        self.scenes, self.cues = {}, []
        self.frame = self.input = self.time = 0

    def receive(self, data):
        """Apply a message, and return whether it held more than a heartbeat does."""
        tag, *values = msgspec.msgpack.decode(data, ext_hook=_refuse_extension)
        if tag == _WELCOME:
            self.welcome = _named("Welcome", values)
            return False
        assert tag == _FRAME, f"The page would stop at {[tag, *values]}."
        frame = _named("Frame", values)
        news = frame["input"] != self.input or frame["patches"] or frame["stage"] or frame["cues"]
        self.frame, self.input, self.time = frame["number"], frame["input"], frame["time"]
        if frame["stage"]:
            self.stage = _named("Stage", frame["stage"])
            self.stage["layers"] = [_named("Layer", layer) for layer in self.stage["layers"]]
            shown = {layer["scene"] for layer in self.stage["layers"]}
            self.scenes = {id: scene for id, scene in self.scenes.items() if id in shown}
        for patch in (_named("Patch", row) for row in frame["patches"]):
            self.scenes.setdefault(patch["scene"], _Scene()).apply(patch)
        self.cues += [_named("Cue", cue) for cue in frame["cues"]]
        return bool(news)

    def differences(self, today):
        """Where a page that is given today's messages would show or play something else."""
        yield from losses(self._outline(), today._outline())
        for id in self.scenes.keys() & today.scenes.keys():
            old, new = self.scenes[id].nodes, today.scenes[id].nodes
            for node in old.keys() & new.keys():
                yield from _node_differences(old[node], new[node], f"scene {id}/node {node}")

    def _outline(self):
        welcome = self.welcome | {"assets": sorted(self.welcome["assets"])}
        for token in ("device", "seat"):
            welcome[token] = type(welcome[token])
        return {
            "welcome": welcome,
            "stage": self.stage,
            "cues": [[cue["topic"], cue["body"]] for cue in self.cues],
            "nodes": [[id, sorted(scene.nodes)] for id, scene in sorted(self.scenes.items())],
        }


class _Scene:
    def __init__(self):
        self.nodes, self._kinds, self._packed_ids = {}, {}, []

    def apply(self, patch):
        self._kinds |= patch["kinds"]
        for id in self.nodes.keys() - patch["nodes"].keys() if patch["reset"] else patch["gone"]:
            self.nodes.pop(id, None)
        for id, record in patch["nodes"].items():
            start = {"parent": 0} | self._kinds[record["kind"]] if "kind" in record else {}
            start.pop("pose", None)
            self.nodes.setdefault(id, {"pose": [0, 0, 0]}).update(start | record)
        columns = np.frombuffer(patch["packed"], "<i2").reshape(3, -1).T
        if ids := patch["ids"]:
            width = "<u2" if len(ids) == 2 * len(columns) else "<u4"
            self._packed_ids = np.frombuffer(ids, width).tolist()
        packed = columns * (POSITION_STEP, POSITION_STEP, ROTATION_STEP)
        rows = [(id, *pose) for id, pose in zip(self._packed_ids, packed, strict=False)]
        for id, *pose in (*rows, *struct.iter_unpack("<Ifff", patch["exact"])):
            if id in self.nodes:
                self.nodes[id]["pose"] = pose


def _node_differences(old, new, where):
    (*old_place, old_turn), (*new_place, new_turn) = old["pose"][:3], new["pose"][:3]
    turn = (new_turn - old_turn + 180) % 360 - 180
    if not (_near(old_place, new_place, POSITION_STEP) and _near([0], [turn], ROTATION_STEP)):
        yield f"{where} was at {old['pose']}, and is at {new['pose']}"
    if "positions" in old and not _near(_rows(old), _rows(new), POSITION_STEP):
        yield f"{where} had rows at {_rows(old)}, and has them at {_rows(new)}"
    look = {name: value for name, value in old.items() if name not in ("pose", "positions")}
    yield from losses(look, new, where)


def _rows(batch):
    column = batch["positions"]
    if "steps" in column:
        return np.frombuffer(column["steps"], "<i2") * POSITION_STEP
    return np.frombuffer(column["floats"], "<f4")


def _near(old, new, step):
    return len(old) == len(new) and np.allclose(old, new, rtol=0, atol=step / 2 + _FLOAT32_ERROR)
