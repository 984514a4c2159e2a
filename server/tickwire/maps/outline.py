"""The edge of many touching shapes, kept up to date as shapes come and go.

Each shape's sides are laid on the lines that they run along. Sides that two shapes share run in
opposite directions and cancel, and what is left joins up into the longest possible edges.
Coordinates are whole numbers, so both steps are exact.
"""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Spot = tuple[int, int]
Side = tuple[Spot, Spot, bool]
"""From, to, and whether it is a bare line. Otherwise the solid lies to its left."""
Joined = tuple[Spot, Spot, Spot, Spot] | tuple[Spot, Spot]
"""An edge's ends between the corners before and after it, or a bare line's ends."""
_Line = tuple[int, int, int, bool]


class Outline:
    def __init__(self) -> None:
        self._steps: dict[_Line, dict[Spot, int]] = {}
        """Along each line, where the count of sides changes, and by how much."""
        self._edges: dict[_Line, list[Side]] = {}
        self._touched: dict[_Line, None] = {}
        self._at: dict[Spot, tuple[Side, ...]] = {}
        self._joined: dict[Side, Joined] = {}

    def copy(self) -> Outline:
        """One that can be changed without changing this. It is far quicker than tracing again."""
        twin = Outline()
        twin._steps = {line: steps.copy() for line, steps in self._steps.items()}
        twin._edges, twin._touched = self._edges.copy(), self._touched.copy()
        twin._at, twin._joined = self._at.copy(), self._joined.copy()
        return twin

    def add(self, sides: Iterable[Side], x: int = 0, y: int = 0, count: int = 1) -> None:
        """Lay sides down, moved by `x` and `y`. A count of -1 takes them away again."""
        for (ax, ay), (bx, by), bare in sides:
            a, b, weight = (ax + x, ay + y), (bx + x, by + y), count
            if a == b:
                continue
            if b < a:
                a, b, weight = b, a, count if bare else -count
            unit = math.gcd(b[0] - a[0], b[1] - a[1])
            across, down = (b[0] - a[0]) // unit, (b[1] - a[1]) // unit
            line = across, down, across * a[1] - down * a[0], bare
            steps = self._steps.setdefault(line, {})
            steps[a] = steps.get(a, 0) + weight
            steps[b] = steps.get(b, 0) - weight
            self._touched[line] = None

    def take_changes(self) -> tuple[list[Joined], list[Joined]]:
        """The edges that have gone since the last call, and the new ones."""
        gone: list[Joined] = []
        corners: dict[Spot, None] = {}
        for line in self._touched:
            before, now = self._edges.get(line, []), self._trace(line)
            self._edges[line], kept = now, set(before) & set(now)
            for edge in (edge for edge in before if edge not in kept):
                gone.append(self._joined.pop(edge))
                for end in edge[:2]:
                    self._at[end] = tuple(other for other in self._at[end] if other != edge)
                    corners[end] = None
            for edge in (edge for edge in now if edge not in kept):
                for end in edge[:2]:
                    self._at[end] = (*self._at.get(end, ()), edge)
                    corners[end] = None
        self._touched.clear()
        new = []
        for edge in dict.fromkeys(edge for corner in corners for edge in self._at[corner]):
            if (joined := self._join(edge)) != (old := self._joined.get(edge)):
                gone += [old] if old else []
                new.append(joined)
                self._joined[edge] = joined
        return gone, new

    def _trace(self, line: _Line) -> list[Side]:
        edges: list[Side] = []
        count, way, start = 0, 0, (0, 0)
        for spot, step in sorted(self._steps[line].items()):
            count += step
            if (now := (count > 0) - (count < 0)) != way:
                if way:
                    edges.append((start, spot, line[3]) if way > 0 else (spot, start, line[3]))
                way, start = now, spot
        return edges

    def _join(self, edge: Side) -> Joined:
        a, b, bare = edge
        if bare:
            return a, b
        before = [start for start, end, bare in self._at[a] if end == a and not bare]
        after = [end for start, end, bare in self._at[b] if start == b and not bare]
        # Where two solids meet at a point, each keeps its own corner.
        if before[1:] or after[1:]:
            before.sort(key=lambda spot: -_turn(spot, a, b))
            after.sort(key=lambda spot: -_turn(a, b, spot))
        return before[0] if before else b, a, b, after[0] if after else a


def ring(points: list[Spot]) -> list[Side]:
    return [(a, b, False) for a, b in zip(points, points[1:] + points[:1], strict=True)]


def around(full: NDArray[np.bool_], width: int, height: int) -> list[Side]:
    """The sides around a grid's full cells: the same as a ring for each, but far quicker."""
    sides: list[Side] = []
    for upright in (False, True):
        mask = np.pad(full.T if upright else full, 1).astype(np.int8)
        facing = np.diff(mask, axis=0)
        for way in (1, -1):
            lines, ends = np.nonzero(np.diff(facing == way, axis=1))
            runs = np.stack([lines[::2], ends[::2], ends[1::2]], axis=1).tolist()
            for line, start, stop in runs:
                if upright:
                    a, b = (line * width, stop * height), (line * width, start * height)
                else:
                    a, b = (start * width, line * height), (stop * width, line * height)
                sides.append((a, b, False) if way > 0 else (b, a, False))
    return sides


def _turn(a: Spot, b: Spot, c: Spot) -> float:
    """The angle by which a path turns left at `b`."""
    (x, y), (across, down) = (b[0] - a[0], b[1] - a[1]), (c[0] - b[0], c[1] - b[1])
    return math.atan2(x * down - y * across, x * across + y * down)
