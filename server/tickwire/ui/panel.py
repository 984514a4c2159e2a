"""Windows that a player can move and resize."""

from __future__ import annotations

from typing import Unpack

from tickwire.events import EventField
from tickwire.geometry import Color, Insets, Rect, Vector2, checks
from tickwire.model import Field, FontField, TextureField, flag_field, optional_color_field
from tickwire.scene import ComponentEvent, Scene
from tickwire.ui.anchors import LayoutComponent
from tickwire.ui.control import Control, Gesture
from tickwire.ui.drag import Drag
from tickwire.ui.fields import margins_field
from tickwire.ui.image import Image, WidgetNode, WidgetOptions
from tickwire.ui.picking import to_face, to_parent

_CORNER_GRIP = 28.0
"""The side of the square at the bottom right that resizes, as an edge is too thin for a finger."""


class PanelComponent(Control):
    """A panel's own events. Each fires after every move of its gesture."""

    __slots__ = ()
    object: Panel
    _focusable = False

    on_move = EventField[()]()
    """A player moved it by its header."""
    on_resize = EventField[int, int]()
    """A player resized it, to this width and height."""

    def _gesture(self, point: Vector2) -> Gesture | None:
        panel, face = self.object, to_face(self._node, point)
        if face is None:
            return None
        (width, height), margin = panel.size, panel.resize_margin
        grip = margin > 0 and max(width - face.x, height - face.y) <= _CORNER_GRIP
        side = 1 if grip or face.x >= width - margin else -1 if face.x <= margin else 0
        bottom = grip or face.y >= height - margin
        if panel.can_resize and margin > 0 and (side or bottom):
            return Gesture() if self._node.held else _Resize(self, side, bottom)
        if panel.can_move and face.y <= panel.header_height:
            return Gesture() if self._node.held else _Move(self, point)
        return None

    def _pressed_within(self) -> None:
        if self.object.can_bring_to_front:
            self.object.bring_to_front()


class _Move(Drag):
    replaces_click = True

    def __init__(self, control: PanelComponent, point: Vector2) -> None:
        super().__init__(control._node, point)
        self._control = control

    def move(self, point: Vector2) -> None:
        super().move(point)
        self._control.on_move.call()

    def cancel(self) -> None:
        self.end()  # The game has heard every move, so there is no drop to undo.


class _Resize(Gesture):
    """Moves the left (`side` -1) or right (1) edge, the bottom one, or both. The others stay."""

    def __init__(self, control: PanelComponent, side: int, bottom: bool) -> None:
        self._control = control
        self._panel = panel = control.object
        self._down = -1 if control._node.scene.y_is_up else 1
        self._side, self._bottom = side, bottom
        self._size, self._position = panel.size, panel.position
        self._start = Vector2()

    def begin(self, point: Vector2) -> None:
        self._panel.__core__.held = True
        self._start = to_parent(self._panel.__core__, point) or Vector2()

    def move(self, point: Vector2) -> None:
        panel, pointer = self._panel, to_parent(self._panel.__core__, point)
        if pointer is None or not all(panel.scale):
            return
        pull = (pointer - self._start).rotated(-panel.rotation)
        width, height = self._size
        if self._side:
            width = max(panel.min_width, round(width + self._side * pull.x / panel.scale.x))
        if self._bottom:
            height = max(panel.min_height, round(height + self._down * pull.y / panel.scale.y))
        shift = Vector2(
            (width - self._size.x) * (panel.pivot.x - (self._side < 0)) * panel.scale.x,
            (height - self._size.y) * (panel.pivot.y - (self._down < 0)) * panel.scale.y,
        )
        if layout := panel.find_component(LayoutComponent):
            layout.anchor_points = None
        panel.size = width, height
        panel.position = self._position + shift.rotated(panel.rotation)
        self._control.on_resize.call(int(width), int(height))

    def end(self) -> None:
        self._panel.__core__.held = False


class PanelNode(WidgetNode):
    __slots__ = ()
    plain_color, plain_size = Color.of("#161d33"), (280, 200)
    handle: Panel

    def padding(self) -> Insets:
        margin = self.handle.patch_margin
        return margin._replace(top=max(margin.top, self.handle.header_height))

    def clip(self) -> Rect:
        return self.content()


class Panel(Image, node=PanelNode, kind="panel"):
    """A window. Its header moves it, and its sides, bottom and lower corners resize it.

    Children are cut off at, and anchored in, the area below the header.
    """

    __slots__ = ()
    __core__: PanelNode

    title = Field("", checks.text)
    title_color = optional_color_field()
    title_font = FontField()
    title_font_size = Field(16.0, checks.positive)
    corner_radius = Field(12.0, checks.not_negative)
    header_height = Field(44.0, checks.not_negative)
    header_color = optional_color_field()
    header_texture = TextureField()
    header_patch_margin = margins_field()
    """The border of `header_texture` that is not stretched, as for `patch_margin`."""
    can_move = flag_field(True)
    """Whether a player can drag it by its header."""
    can_resize = flag_field(True)
    """Whether a player can drag its sides, bottom and lower corners."""
    can_bring_to_front = flag_field(True)
    """Whether a press anywhere in the panel raises it above its siblings of the same `z`."""
    resize_margin = Field(5.0, checks.not_negative)
    """How wide a strip along those edges resizes it."""
    min_width = Field(0.0, checks.not_negative)
    min_height = Field(0.0, checks.not_negative)

    on_move = ComponentEvent(PanelComponent, PanelComponent.on_move)
    """A player moved it by its header."""
    on_resize = ComponentEvent(PanelComponent, PanelComponent.on_resize)
    """A player resized it, to this width and height."""

    def __init__(
        self,
        scene: Scene,
        title: str = "",
        *,
        can_move: bool = True,
        can_resize: bool = True,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(scene, **options)
        with self.__core__.building():
            PanelComponent(self)
            self.title, self.can_move, self.can_resize = title, can_move, can_resize
