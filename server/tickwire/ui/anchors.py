"""Anchors, which tie an object's edges to those of its parent, its cell or the screen."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from tickwire.geometry import Insets, Point, Rect, Vector2, checks
from tickwire.scene import Box, Component, Object
from tickwire.ui.fields import member_of, sides
from tickwire.ui.system import UISystem


class AnchorPreset(IntEnum):
    """The usual anchor points. The `_WIDE` ones stretch along an edge or a centre line."""

    NONE, TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = range(5)
    CENTER_LEFT, CENTER_TOP, CENTER_RIGHT, CENTER_BOTTOM, CENTER = range(5, 10)
    LEFT_WIDE, TOP_WIDE, RIGHT_WIDE, BOTTOM_WIDE = range(10, 14)
    VERTICAL_CENTER_WIDE, HORIZONTAL_CENTER_WIDE, FULL_LAYOUT = range(14, 17)


_POINTS = {
    AnchorPreset.TOP_LEFT: Insets(0, 0, 0, 0),
    AnchorPreset.TOP_RIGHT: Insets(1, 0, 1, 0),
    AnchorPreset.BOTTOM_LEFT: Insets(0, 1, 0, 1),
    AnchorPreset.BOTTOM_RIGHT: Insets(1, 1, 1, 1),
    AnchorPreset.CENTER_LEFT: Insets(0, 0.5, 0, 0.5),
    AnchorPreset.CENTER_TOP: Insets(0.5, 0, 0.5, 0),
    AnchorPreset.CENTER_RIGHT: Insets(1, 0.5, 1, 0.5),
    AnchorPreset.CENTER_BOTTOM: Insets(0.5, 1, 0.5, 1),
    AnchorPreset.CENTER: Insets(0.5, 0.5, 0.5, 0.5),
    AnchorPreset.LEFT_WIDE: Insets(0, 0, 0, 1),
    AnchorPreset.TOP_WIDE: Insets(0, 0, 1, 0),
    AnchorPreset.RIGHT_WIDE: Insets(1, 0, 1, 1),
    AnchorPreset.BOTTOM_WIDE: Insets(0, 1, 1, 1),
    AnchorPreset.VERTICAL_CENTER_WIDE: Insets(0.5, 0, 0.5, 1),
    AnchorPreset.HORIZONTAL_CENTER_WIDE: Insets(0, 0.5, 1, 0.5),
    AnchorPreset.FULL_LAYOUT: Insets(0, 0, 1, 1),
}
_PRESETS = {points: preset for preset, points in _POINTS.items()}


class LayoutComponent(Component):
    """Places an object, and perhaps sizes it. Get it as `object.layout`.

    Each edge lies at its anchor point, a fraction of the reference box, plus its offset. Along an
    axis where both points and both offsets are equal, the object keeps its own size and is aligned
    on that point. Sides are in the order left, top, right, bottom; offsets go right and down.
    """

    __slots__ = (
        "_expand",
        "_home",
        "_ignore_safe_area",
        "_layout",
        "_node",
        "_offsets",
        "_own_size",
        "_points",
        "_position_offset",
    )
    object: Object

    def __init__(self, owner: Object) -> None:
        super().__init__(owner)
        self._points: Insets | None = None
        self._offsets = Insets()
        self._position_offset = Vector2()
        self._ignore_safe_area = False
        self._expand = True
        # The size that the game gave, which stretching must not overwrite.
        self._node = node = owner.__core__
        self._own_size = Vector2(*node.bounds()[2:])
        self._home = node.parent
        self._layout = node.scene.get(UISystem).layout
        self._layout.members[node] = self
        node.on_destroy(lambda: self._layout.remove(node))

    @property
    def anchor_preset(self) -> AnchorPreset:
        """The preset that the anchor points match. Setting `NONE` leaves the object where it is."""
        return _PRESETS.get(self._points, AnchorPreset.NONE) if self._points else AnchorPreset.NONE

    @anchor_preset.setter
    def anchor_preset(self, preset: AnchorPreset) -> None:
        what = f"anchor_preset of {self.object!r}"
        self.anchor_points = _POINTS.get(checks.checked(what, member_of(AnchorPreset), preset))

    @property
    def anchor_points(self) -> Insets | None:
        """Four fractions of the reference box, or None if the object is placed by `position`."""
        return self._points

    @anchor_points.setter
    def anchor_points(self, points: Iterable[float] | None) -> None:
        what = f"anchor_points of {self.object!r}"
        self._points = checks.checked(what, checks.optional(sides), points)
        self._changed()

    @property
    def anchor_offsets(self) -> Insets:
        """What is added to each edge. A margin of 10 all round is `(10, 10, -10, -10)`."""
        return self._offsets

    @anchor_offsets.setter
    def anchor_offsets(self, offsets: Iterable[float]) -> None:
        self._offsets = checks.checked(f"anchor_offsets of {self.object!r}", sides, offsets)
        self._changed()

    @property
    def position_offset(self) -> Vector2:
        """Shifts the whole object, after its edges are placed."""
        return self._position_offset

    @position_offset.setter
    def position_offset(self, offset: Point) -> None:
        what = f"position_offset of {self.object!r}"
        self._position_offset = checks.checked(what, checks.point, offset)
        self._changed()

    @property
    def ignore_safe_area(self) -> bool:
        """Whether the screen means the whole canvas, notches included, as a backdrop wants."""
        return self._ignore_safe_area

    @ignore_safe_area.setter
    def ignore_safe_area(self, ignore: bool) -> None:
        self._ignore_safe_area = bool(ignore)
        self._changed()

    @property
    def expand(self) -> bool:
        """In a container, whether this object's cell shares the spare room."""
        return self._expand

    @expand.setter
    def expand(self, expand: bool) -> None:
        self._expand = bool(expand)
        self._changed()

    def _place(self, reference: Rect, size: Vector2, points: Insets) -> None:
        """Move and stretch the object, which wants `size`, within a box of its parent's."""
        owner, offsets, up = self.object, self._offsets, self._node.scene.y_is_up
        starts, lengths = [], []
        for axis in (0, 1):
            room = reference[axis + 2]
            start = points[axis] * room + offsets[axis]
            length = points[axis + 2] * room + offsets[axis + 2] - start
            if points[axis] == points[axis + 2] and offsets[axis] == offsets[axis + 2]:
                start, length = start - points[axis] * size[axis], size[axis]
            elif not isinstance(owner, Box):
                start, length = start + (length - size[axis]) / 2, size[axis]
            start, length = start + self._position_offset[axis], max(0.0, length)
            starts.append(reference[axis] + (room - start - length if axis and up else start))
            lengths.append(length)
        if isinstance(owner, Box) and owner.size != tuple(lengths):
            owner.size = lengths
        position = Vector2(*starts) - self._node.bounds()[:2]
        if position != owner.position:
            owner.position = position
        self._node.placed(points)

    def _shift(self, step: Vector2) -> None:
        """Follow a drag, so that the next layout leaves the object where it was put."""
        self._position_offset += (step.x, -step.y if self._node.scene.y_is_up else step.y)

    def _changed(self) -> None:
        self._node.require_alive()
        self._layout.mark(self._node)
