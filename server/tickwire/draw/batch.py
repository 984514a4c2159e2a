"""Thousands of sprites, moved with NumPy."""

from __future__ import annotations

from typing import Any, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tickwire.geometry import ColorLike, Point, checks
from tickwire.model import Exposed, Field, SceneCore, System
from tickwire.protocol.server import POSITION_STEPS, ROTATION_STEPS
from tickwire.scene import ObjectOptions, Scene, Sprite, SpriteNode

Column = NDArray[np.float32]

_MAX_CAPACITY = 100_000


class BatchNode(SpriteNode):
    feature = "batch"  # Pages of wire version 1 load its painter by this name.

    count: Field[int, int] = Field(0, int)

    def __init__(self, handle: Batch, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.capacity = 0
        self.columns: dict[str, Column] = {}
        self._sent: dict[str, bytes] = {}

    def column(self, name: str, start: float) -> Column:
        self.require_alive()
        if name not in self.columns:
            shape = (self.capacity, 2) if name == "positions" else (self.capacity,)
            self.columns[name] = np.full(shape, start, np.float32)
        return self.columns[name]

    def find_changes(self) -> None:
        for name, column in self.columns.items():
            now = column[: self.count].tobytes()
            if now != self._sent.get(name):
                self._sent[name] = now
                self.changed(name)

    def changed(self, field: str) -> None:
        super().changed(field)
        if field in ("scale", "parent"):
            self.scene.changes.resent[self] = "positions"

    def sharpen(self) -> None:
        super().sharpen()
        self.scene.changes.resent[self] = "positions"

    def encode(self, field: str) -> object:
        if field not in self.columns:
            return super().encode(field)
        return self.encode_column(field, precise=self.scene.precise)

    def encode_column(self, name: str, *, precise: bool) -> object:
        values = self.columns[name][: self.count]
        with np.errstate(invalid="ignore", over="ignore"):
            if name == "rotations":
                return (values * (ROTATION_STEPS / 360)).astype(np.int64).astype("<i2").tobytes()
            if name == "alphas":
                return np.rint(values.clip(0, 1) * 255).astype(np.uint8).tobytes()
            if name == "positions" and self.parent is None and self.pose.scale == (1, 1):
                steps = np.rint(values * POSITION_STEPS)
                if not precise and np.abs(steps).max(initial=0) <= 0x7FFF:
                    return {"steps": steps.astype("<i2").tobytes()}
        return {"floats": values.astype("<f4").tobytes()}

    def record(self) -> dict[str, Any]:
        return super().record() | {name: self.encode(name) for name in self.columns}

    def destroyed(self) -> None:
        super().destroyed()
        self.scene.get(_BatchSystem).batches.pop(self, None)


class _Column:
    """Declares one of a batch's arrays, which is made on first use."""

    def __init__(self, start: float) -> None:
        self._start = start

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, batch: Batch, owner: type | None = None) -> Column:
        return (
            batch.__core__.column(self._name, self._start)
            if batch is not None
            else cast(Column, self)
        )

    def __set__(self, batch: Batch, values: ArrayLike) -> None:
        self.__get__(batch)[:] = values


class Batch(Sprite, node=BatchNode, kind="batch"):
    """Many copies of one sprite, for particles, bullets and crowds.

    Row `i` of each array describes copy `i`, relative to the batch. Change the arrays in place or
    assign to them: each one that differs at the end of a frame is sent. Only the first `count`
    rows are drawn, and a row whose position is not finite is skipped.
    """

    __slots__ = ()
    __core__: BatchNode

    capacity = Exposed[int]()
    positions = _Column(0.0)
    """Shape `(capacity, 2)`."""
    rotations = _Column(0.0)
    """Degrees."""
    scales = _Column(1.0)
    alphas = _Column(1.0)

    def __init__(
        self,
        scene: Scene,
        capacity: int,
        texture: str | None = None,
        *,
        size: Point | None = None,
        color: ColorLike = "white",
        pivot: Point = (0.5, 0.5),
        corner_radius: float = 0.0,
        **options: Unpack[ObjectOptions],
    ) -> None:
        if not isinstance(capacity, int) or not 0 < capacity <= _MAX_CAPACITY:
            raise ValueError(f"A Batch holds 1 to {_MAX_CAPACITY:,} sprites, not {capacity!r}.")
        look: dict[str, Any] = {"size": size, "color": color, "pivot": pivot}
        super().__init__(scene, texture, corner_radius=corner_radius, **look, **options)
        node = self.__core__
        node.capacity = node.count = capacity
        node.column("positions", 0.0)
        node.scene.get(_BatchSystem).batches[node] = None

    @property
    def count(self) -> int:
        """How many rows are drawn and sent, from 0 to `capacity`."""
        return self.__core__.count

    @count.setter
    def count(self, count: int) -> None:
        if not 0 <= checks.checked(f"count of {self!r}", checks.number, count) <= self.capacity:
            raise ValueError(f"count of {self!r}: expected 0 to {self.capacity}, not {count!r}")
        self.__core__.count = count


class _BatchSystem(System):
    """Looks for changed arrays, since NumPy cannot report a write."""

    priority = 90

    def __init__(self, scene: SceneCore) -> None:
        super().__init__(scene)
        self.batches: dict[BatchNode, None] = {}

    def settle(self) -> None:
        for batch in self.batches:
            batch.find_changes()
