"""Progress bars."""

from __future__ import annotations

from enum import IntEnum
from typing import Unpack

from tickwire.geometry import Color, ColorLike, checks
from tickwire.scene import Drawn, Scene
from tickwire.scene.node import drawn_optional_color
from tickwire.ui.fields import DrawnTexture, drawn_margins, member_of
from tickwire.ui.image import Image, WidgetOptions


class ProgressbarType(IntEnum):
    HORIZONTAL = 0
    """Fills from the left."""
    VERTICAL = 1
    """Fills from the bottom."""


class Progressbar(Image):
    """Shows `value`, which is held to 0..1, as a filled part of its box."""

    __slots__ = ()
    _kind = "progressbar"
    _plain_color = Color.of("#222b4a")
    _plain_size = (200, 16)

    type = Drawn(ProgressbarType.HORIZONTAL, member_of(ProgressbarType))
    value = Drawn(0.0, checks.fraction)
    corner_radius = Drawn(12.0, checks.not_negative)
    fill_color = drawn_optional_color()
    fill_texture = DrawnTexture()
    fill_patch_margin = drawn_margins()
    fill_margin = drawn_margins()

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
            options.setdefault("size", self._plain_size[::-1])
        super().__init__(scene, **options)
        with self._building():
            self.value, self.type, self.fill_color = value, type, fill_color
