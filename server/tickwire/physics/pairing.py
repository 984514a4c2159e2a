"""Box2D's rules for a pair of shapes, put in terms that Chipmunk applies without calling Python."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from tickwire.physics.body_type import BodyType

if TYPE_CHECKING:
    from tickwire.physics.shapes import Shape2D

# Games have the low 16 of Chipmunk's 32 filter bits. These let a query find any shape.
QUERY, DYNAMIC, FIXED = 1 << 16, 1 << 17, 1 << 18
_GROUP_BITS = range(19, 32)

_PLAIN, _FOLLOWED, _PRE_SOLVED = range(3)
_DULL_FIXED, _DULL, _COMMON, _RARE = range(4)
_EDGE = 12
"""Added to the kind of a terrain's edge, which has a callback of its own."""


class Groups:
    """Gives each positive group a filter bit, since Chipmunk's own groups only keep apart."""

    def __init__(self) -> None:
        self._bits: dict[int, int] = {}

    def reserve(self, group: int) -> None:
        if group > 0 and group not in self._bits:
            if len(self._bits) == len(_GROUP_BITS):
                raise ValueError(
                    f"A scene can have {len(_GROUP_BITS)} positive values of group_index, and "
                    f"{group} is one more. Use category_bits and mask_bits, or should_collide_2d."
                )
            self._bits[group] = 1 << _GROUP_BITS[len(self._bits)]

    def filter(self, shape: Shape2D) -> tuple[int, int, int]:
        """Chipmunk's group, categories and mask for a shape."""
        shared = self._bits.get(shape.group_index, 0)
        motion = DYNAMIC if shape.body.type is BodyType.DYNAMIC else FIXED
        categories = shape.category_bits | shared | motion
        return max(0, -shape.group_index), categories, shape.mask_bits | shared | QUERY


class Kinds:
    """Sorts shapes by the callbacks that their pairs need.

    A pair should bounce by the larger restitution, but Chipmunk multiplies the two. Giving the
    square root of the scene's first restitution to the shapes that have it, and to walls, makes
    the product right for those pairs. Any other bouncing pair is corrected as it meets.
    """

    def __init__(self) -> None:
        self.common = 0.0
        self.seen: list[int] = []

    def of(self, shape: Shape2D) -> int:
        if shape.pre_solve_events:
            role = _PRE_SOLVED
        elif shape.sensor or shape.contact_events or shape.enable_hit_events:
            role = _FOLLOWED
        else:
            role = _PLAIN
        return 4 * role + self._material(shape) + _EDGE * bool(shape._figure.around)

    def elasticity(self, shape: Shape2D) -> float:
        return math.sqrt(self.common) if self._material(shape) in (_DULL_FIXED, _COMMON) else 0.0

    def needs(self, first: int, second: int) -> tuple[bool, bool, bool]:
        """Whether two kinds need a call on meeting, one on parting, and one in each sub-step."""
        role = max(first % _EDGE, second % _EDGE) // 4
        materials = {first % 4, second % 4}
        corrected = _RARE in materials or materials == {_DULL, _COMMON}
        return corrected or role != _PLAIN, role != _PLAIN, role == _PRE_SOLVED

    def _material(self, shape: Shape2D) -> int:
        if shape.restitution:
            return _COMMON if shape.restitution == self.common else _RARE
        return _DULL if shape.body.type is BodyType.DYNAMIC else _DULL_FIXED
