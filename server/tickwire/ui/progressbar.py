"""Progress bars."""

from __future__ import annotations

from enum import IntEnum
from typing import Unpack

from tickwire.geometry import Color, ColorLike, checks
from tickwire.model import Field, TextureField, optional_color_field
from tickwire.scene import Scene
from tickwire.ui.fields import margins_field, member_of
from tickwire.ui.image import Image, WidgetNode, WidgetOptions


class ProgressbarType(IntEnum):
    HORIZONTAL = 0
    """Fills from the left."""
    VERTICAL = 1
    """Fills from the bottom."""


class ProgressbarNode(WidgetNode):
    __slots__ = ()
    plain_color, plain_size = Color.of("#222b4a"), (200, 16)


class Progressbar(Image, node=ProgressbarNode, kind="progressbar"):
    """Shows `value`, which is held to 0..1, as a filled part of its box."""

    __slots__ = ()

    type = Field(ProgressbarType.HORIZONTAL, member_of(ProgressbarType))
    value = Field(0.0, checks.fraction)
    """How much of it is filled, from 0 to 1."""
    corner_radius = Field(12.0, checks.not_negative)
    fill_color = optional_color_field()
    fill_texture = TextureField()
    fill_patch_margin = margins_field()
    """The border of `fill_texture` that is not stretched, as for `patch_margin`."""
    fill_margin = margins_field()
    """The gap around the fill: one number, or left, top, right and bottom."""

    def __init__(
        self,
        scene: Scene,
        value: float = 0.0,
        *,
        type: ProgressbarType = ProgressbarType.HORIZONTAL,
        fill_color: ColorLike | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        if type == ProgressbarType.VERTICAL and not options.get("texture"):
            options.setdefault("size", ProgressbarNode.plain_size[::-1])
        super().__init__(scene, **options)
        with self.__core__.building():
            self.value, self.type, self.fill_color = value, type, fill_color
