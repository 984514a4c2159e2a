"""Thousands of sprites, moved with NumPy."""

from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tickwire.geometry import ColorLike, Point, checks
from tickwire.protocol.server import POSITION_STEPS, ROTATION_STEPS
from tickwire.scene import Drawn, ObjectOptions, Scene, Sprite, System

Column = NDArray[np.float32]

_MAX_CAPACITY = 100_000


class Batch(Sprite):
    """Many copies of one sprite, for particles, bullets and crowds.

    Row `i` of each array describes copy `i`, relative to the batch. Change the arrays in place or
    assign to them: each one that differs at the end of a frame is sent. Only the first `count`
    rows are drawn, and a row whose position is not finite is skipped.
    """

    __slots__ = ("_columns", "_sent")
    _kind = _feature = "batch"

    _count: Drawn[int, int] = Drawn(0, int)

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
        self._columns: dict[str, Column] = {"positions": np.zeros((capacity, 2), np.float32)}
        self._sent: dict[str, bytes] = {}
        look: dict[str, Any] = {"size": size, "color": color, "pivot": pivot}
        super().__init__(scene, texture, corner_radius=corner_radius, **look, **options)
        self._count = capacity
        scene.get_system(_BatchSystem).batches[self] = None

    @property
    def capacity(self) -> int:
        return len(self._columns["positions"])

    @property
    def count(self) -> int:
        """How many rows are drawn and sent, from 0 to `capacity`."""
        return self._count

    @count.setter
    def count(self, count: int) -> None:
        if not 0 <= checks.checked(f"count of {self!r}", checks.number, count) <= self.capacity:
            raise ValueError(f"count of {self!r}: expected 0 to {self.capacity}, not {count!r}")
        self._count = count

    @property
    def positions(self) -> Column:
        """Shape `(capacity, 2)`."""
        return self._column("positions", 0.0)

    @positions.setter
    def positions(self, values: ArrayLike) -> None:
        self.positions[:] = values

    @property
    def rotations(self) -> Column:
        """Degrees."""
        return self._column("rotations", 0.0)

    @rotations.setter
    def rotations(self, values: ArrayLike) -> None:
        self.rotations[:] = values

    @property
    def scales(self) -> Column:
        return self._column("scales", 1.0)

    @scales.setter
    def scales(self, values: ArrayLike) -> None:
        self.scales[:] = values

    @property
    def alphas(self) -> Column:
        return self._column("alphas", 1.0)

    @alphas.setter
    def alphas(self, values: ArrayLike) -> None:
        self.alphas[:] = values

    def _column(self, name: str, start: float) -> Column:
        self._require_alive()
        if name not in self._columns:
            self._columns[name] = np.full(self.capacity, start, np.float32)
        return self._columns[name]

    def _find_changes(self) -> None:
        for name, column in self._columns.items():
            now = column[: self._count].tobytes()
            if now != self._sent.get(name):
                self._sent[name] = now
                self._restyled(name)

    def _encode(self, field: str) -> object:
        if field not in self._columns:
            return super()._encode(field)
        values = self._columns[field][: self._count]
        with np.errstate(invalid="ignore", over="ignore"):
            if field == "rotations":
                return (values * (ROTATION_STEPS / 360)).astype(np.int64).astype("<i2").tobytes()
            if field == "alphas":
                return np.rint(values.clip(0, 1) * 255).astype(np.uint8).tobytes()
            if field == "positions" and self._parent is None and self.scale == (1, 1):
                steps = np.rint(values * POSITION_STEPS)
                if not self.scene._magnified and np.abs(steps).max(initial=0) <= 0x7FFF:
                    return {"steps": steps.astype("<i2").tobytes()}
        return {"floats": values.astype("<f4").tobytes()}

    def _record(self) -> dict[str, Any]:
        return super()._record() | {name: self._encode(name) for name in self._columns}

    def _destroyed(self) -> None:
        super()._destroyed()
        self.scene.get_system(_BatchSystem).batches.pop(self, None)


class _BatchSystem(System):
    """Looks for changed arrays, since NumPy cannot report a write."""

    _priority = 90

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.batches: dict[Batch, None] = {}

    def _settle(self) -> None:
        for batch in self.batches:
            batch._find_changes()
