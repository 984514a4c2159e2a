"""Scrollbars, which also serve as sliders. The client predicts the same arithmetic."""

from __future__ import annotations

from enum import IntEnum
from typing import Unpack

from tickwire.events import EventField
from tickwire.geometry import Color, Vector2, checks
from tickwire.input import Key
from tickwire.model import Field, PlayerCore, TextureField, flag_field, optional_color_field
from tickwire.scene import ComponentEvent, Scene
from tickwire.ui.control import Control, Gesture
from tickwire.ui.fields import margins_field, member_of
from tickwire.ui.image import Image, WidgetNode, WidgetOptions
from tickwire.ui.picking import to_face

_KEY_STEPS: dict[int, float] = {
    Key.LEFT: -0.05,
    Key.UP: -0.05,
    Key.RIGHT: 0.05,
    Key.DOWN: 0.05,
    Key.PAGE_UP: -0.25,
    Key.PAGE_DOWN: 0.25,
    Key.HOME: -1.0,
    Key.END: 1.0,
}


class ScrollbarType(IntEnum):
    VERTICAL = 0
    HORIZONTAL = 1


class ScrollbarComponent(Control):
    """A scrollbar's own event. It fires when a player changes `step`, and not when code does."""

    __slots__ = ()
    object: Scrollbar

    on_change = EventField[float]()
    """A player moved the bar. Gives the new `step`."""

    @property
    def _disabled(self) -> bool:
        return self.object.disabled

    def _gesture(self, point: Vector2) -> Gesture:
        return Gesture() if self._node.held else _Slide(self)

    def _uses_key(self, key: int) -> bool:
        return key in _KEY_STEPS

    def _key(self, player: PlayerCore, key: int, mods: int) -> None:
        if key in _KEY_STEPS and self.object.bar_size < 1:
            self._change(round(self.object.step + _KEY_STEPS[key], 9))

    def _change(self, step: float) -> None:
        bar = self.object
        before, bar.step = bar.step, step
        if bar.step != before:
            self.on_change.call(bar.step)


class _Slide(Gesture):
    def __init__(self, control: ScrollbarComponent) -> None:
        self._control = control
        self._bar = control.object
        self._grip = 0.0

    def begin(self, point: Vector2) -> None:
        self._bar.__core__.held = True
        along, length, travel = self._measure(point)
        self._grip = along - self._bar.step * travel
        if not 0 <= self._grip <= length:
            self._grip = length / 2
            self.move(point)

    def move(self, point: Vector2) -> None:
        along, _, travel = self._measure(point)
        if travel > 0:
            self._control._change(round((along - self._grip) / travel, 9))

    def end(self) -> None:
        self._bar.__core__.held = False

    def _measure(self, point: Vector2) -> tuple[float, float, float]:
        """The point's place along the track, the bar's length, and how far the bar can go."""
        bar, face = self._bar, to_face(self._bar.__core__, point)
        if face is None:
            return 0.0, 0.0, 0.0
        axis = int(bar.type is ScrollbarType.VERTICAL)
        track = bar.size[axis] - bar.bar_margin[axis] - bar.bar_margin[axis + 2]
        return face[axis] - bar.bar_margin[axis], track * bar.bar_size, track * (1 - bar.bar_size)


class ScrollbarNode(WidgetNode):
    __slots__ = ()
    plain_color, plain_size = Color.of("#222b4a"), (44, 200)


class Scrollbar(Image, node=ScrollbarNode, kind="scrollbar"):
    """A bar that slides along a track. Pressing the track brings the bar's middle there."""

    __slots__ = ()

    type = Field(ScrollbarType.VERTICAL, member_of(ScrollbarType))
    step = Field(0.0, checks.fraction)
    """Where the bar is: 0 at the top or left, and 1 at the other end."""
    bar_size = Field(0.5, checks.fraction)
    """The bar's share of the track."""
    disabled = flag_field(False)
    corner_radius = Field(12.0, checks.not_negative)
    bar_color = optional_color_field()
    bar_texture = TextureField()
    bar_patch_margin = margins_field()
    """The border of `bar_texture` that is not stretched, as for `patch_margin`."""
    bar_margin = margins_field()
    """The gap around the bar: one number, or left, top, right and bottom."""

    on_change = ComponentEvent(ScrollbarComponent, ScrollbarComponent.on_change)
    """A player moved the bar. Gives the new `step`."""

    def __init__(
        self,
        scene: Scene,
        type: ScrollbarType = ScrollbarType.VERTICAL,
        *,
        step: float = 0.0,
        bar_size: float = 0.5,
        **options: Unpack[WidgetOptions],
    ) -> None:
        if type == ScrollbarType.HORIZONTAL and not options.get("texture"):
            options.setdefault("size", ScrollbarNode.plain_size[::-1])
        super().__init__(scene, **options)
        with self.__core__.building():
            ScrollbarComponent(self)
            self.type, self.step, self.bar_size = type, step, bar_size
