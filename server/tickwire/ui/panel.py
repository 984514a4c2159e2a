"""Windows that a player can move and resize."""

from __future__ import annotations

from typing import Unpack

from tickwire.events import EventField
from tickwire.geometry import Color, Insets, Rect, Vector2, checks
from tickwire.scene import Drawn, Scene
from tickwire.scene.node import drawn_optional_color
from tickwire.scene.text import DrawnFont
from tickwire.ui.anchors import LayoutComponent
from tickwire.ui.control import Control, Gesture
from tickwire.ui.drag import Drag
from tickwire.ui.fields import ComponentEvent, DrawnTexture, drawn_flag, drawn_margins
from tickwire.ui.image import Image, WidgetOptions
from tickwire.ui.picking import to_face, to_local, y_is_up

_CORNER_GRIP = 28.0
"""The side of the square at the bottom right that resizes, as an edge is too thin for a finger."""


class PanelComponent(Control):
    """A panel's own events. Each fires after every move of its gesture."""

    __slots__ = ()
    object: Panel
    _focusable = False

    on_move = EventField[()]()
    on_resize = EventField[int, int]()

    def _gesture(self, point: Vector2) -> Gesture | None:
        panel, face = self.object, to_face(self.object, point)
        if face is None:
            return None
        (width, height), margin = panel.size, panel.resize_margin
        grip = margin > 0 and max(width - face.x, height - face.y) <= _CORNER_GRIP
        side = 1 if grip or face.x >= width - margin else -1 if face.x <= margin else 0
        bottom = grip or face.y >= height - margin
        if panel.can_resize and margin > 0 and (side or bottom):
            return Gesture() if panel._held else _Resize(self, side, bottom)
        if panel.can_move and face.y <= panel.header_height:
            return Gesture() if panel._held else _Move(self)
        return None

    def _pressed_within(self) -> None:
        if self.object.can_bring_to_front:
            self.object.bring_to_front()


class _Move(Drag):
    replaces_click = True

    def __init__(self, control: PanelComponent) -> None:
        super().__init__(control.object)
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
        self._down = -1 if y_is_up(panel.scene) else 1
        self._side, self._bottom = side, bottom
        self._size, self._position = panel.size, panel.position
        self._start = Vector2()

    def begin(self, point: Vector2) -> None:
        self._panel._held = True
        self._start = to_local(self._panel._parent, point) or Vector2()

    def move(self, point: Vector2) -> None:
        panel, pointer = self._panel, to_local(self._panel._parent, point)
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
        self._panel._held = False


class Panel(Image):
    """A window. Its header moves it, and its sides, bottom and lower corners resize it.

    Children are cut off at, and anchored in, the area below the header.
    """

    __slots__ = ()
    _kind = "panel"
    _plain_color = Color.of("#161d33")
    _plain_size = (280, 200)

    title = Drawn("", checks.text)
    title_color = drawn_optional_color()
    title_font = DrawnFont()
    title_font_size = Drawn(16.0, checks.positive)
    corner_radius = Drawn(12.0, checks.not_negative)
    header_height = Drawn(44.0, checks.not_negative)
    header_color = drawn_optional_color()
    header_texture = DrawnTexture()
    header_patch_margin = drawn_margins()
    can_move = drawn_flag(True)
    can_resize = drawn_flag(True)
    can_bring_to_front = drawn_flag(True)
    """Whether a press anywhere in the panel raises it above its siblings of the same `z`."""
    resize_margin = Drawn(5.0, checks.not_negative)
    min_width = Drawn(0.0, checks.not_negative)
    min_height = Drawn(0.0, checks.not_negative)

    on_move = ComponentEvent(PanelComponent, PanelComponent.on_move)
    on_resize = ComponentEvent(PanelComponent, PanelComponent.on_resize)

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
        with self._building():
            PanelComponent(self)
            self.title, self.can_move, self.can_resize = title, can_move, can_resize

    @property
    def _padding(self) -> Insets:
        return self.patch_margin._replace(top=max(self.patch_margin.top, self.header_height))

    @property
    def _clip(self) -> Rect:
        return self._content
