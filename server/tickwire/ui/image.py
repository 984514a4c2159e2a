"""The box that every other widget is built on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar, Unpack

from tickwire.geometry import Color, ColorLike, Insets, Point, Rect, Vector2, checks
from tickwire.scene import Box, Drawn, ObjectOptions, Scene
from tickwire.scene.node import drawn_optional_color
from tickwire.ui.component import UIComponent
from tickwire.ui.fields import ComponentEvent, DrawnTexture, drawn_flag, drawn_margins
from tickwire.ui.picking import y_is_up
from tickwire.ui.system import UISystem

_WHITE = Color(1.0, 1.0, 1.0)


class _Look(ObjectOptions, total=False):
    size: Point
    pivot: Point
    color: ColorLike
    corner_radius: float
    patch_margin: float | Iterable[float]
    accessible_label: str
    ignore_events: bool


class WidgetOptions(_Look, total=False):
    """The keyword arguments that every widget takes. Each sets the property of that name."""

    texture: str | None


class Image(Box):
    """A texture or a coloured box that takes pointers, and so shields whatever is below it.

    Until `size` is set, it is as large as its texture.
    """

    __slots__ = ("_fitted",)
    _kind = "image"
    _feature = "ui"
    _plain_color: ClassVar[Color] = _WHITE
    _plain_size: ClassVar[Point] = (32, 32)

    texture = DrawnTexture()
    patch_margin = drawn_margins()
    """The border of the texture, in pixels, that is not stretched: one number, or four sides."""
    flip_y = drawn_flag(False)
    corner_radius = Drawn(0.0, checks.not_negative)
    """Rounds the corners when there is no texture."""
    accessible_label = Drawn("", checks.text)
    """What a screen reader or a Playwright test calls this. It is not drawn."""
    _color = drawn_optional_color()

    on_get_focus = ComponentEvent(UIComponent, UIComponent.on_get_focus)
    on_lost_focus = ComponentEvent(UIComponent, UIComponent.on_lost_focus)
    on_pointer_enter = ComponentEvent(UIComponent, UIComponent.on_pointer_enter)
    on_pointer_leave = ComponentEvent(UIComponent, UIComponent.on_pointer_leave)
    on_pointer_down = ComponentEvent(UIComponent, UIComponent.on_pointer_down)
    on_pointer_move = ComponentEvent(UIComponent, UIComponent.on_pointer_move)
    on_pointer_up = ComponentEvent(UIComponent, UIComponent.on_pointer_up)
    on_pointer_cancel = ComponentEvent(UIComponent, UIComponent.on_pointer_cancel)
    on_click = ComponentEvent(UIComponent, UIComponent.on_click)
    on_double_click = ComponentEvent(UIComponent, UIComponent.on_double_click)
    on_drag_start = ComponentEvent(UIComponent, UIComponent.on_drag_start)
    on_drag = ComponentEvent(UIComponent, UIComponent.on_drag)
    on_drag_end = ComponentEvent(UIComponent, UIComponent.on_drag_end)

    def __init__(self, scene: Scene, texture: str | None = None, **options: Unpack[_Look]) -> None:
        self._fitted = False
        shared: dict[str, Any] = dict(options)
        own = {name: shared.pop(name) for name in options if name in _OWN_OPTIONS}
        super().__init__(scene, **shared)
        with self._building():
            self.ignore_events = False
            self.size = self._plain_size
            self._fitted = True
            self.texture = texture
            for name, value in own.items():
                setattr(self, name, value)

    @property
    def color(self) -> Color:
        """Fills the box or tints its texture. Until it is set, a texture is left as it is."""
        return self._color or (_WHITE if self.texture else self._plain_color)

    @color.setter
    def color(self, color: ColorLike) -> None:
        self._color = color

    @property
    def ignore_events(self) -> bool:
        """Whether pointers pass through to what lies below."""
        return self.ui.ignore_events

    @ignore_events.setter
    def ignore_events(self, ignore: bool) -> None:
        self.ui.ignore_events = ignore

    @property
    def focused(self) -> bool:
        """Whether this has the current player's focus. Setting it moves or clears that focus."""
        return self._alive and self.ui.focused

    @focused.setter
    def focused(self, focused: bool) -> None:
        self.ui.focused = focused

    @property
    def _padding(self) -> Insets:
        return self.patch_margin

    @property
    def _content(self) -> Rect:
        """The box that children are anchored in."""
        (x, y, width, height), (left, top, right, bottom) = self._bounds(), self._padding
        y += bottom if y_is_up(self.scene) else top
        return Rect(x + left, y, max(0.0, width - left - right), max(0.0, height - top - bottom))

    @property
    def _in_use(self) -> bool:
        """Whether a gesture is under way that will not be cancelled when the engine next looks."""
        return self._held and self._alive and self.ui._present and not self.ui._disabled

    def _restyled(self, field: str) -> None:
        super()._restyled(field)
        if field == "size":
            self._fitted = False
        elif field == "texture" and self._fitted and self.texture is not None:
            self.size = Vector2(*self.scene.engine._assets.image_size(self.texture))
            self._fitted = True
        elif field == "disabled":
            self.scene.get_system(UISystem).doubt()
        elif field in ("patch_margin", "header_height"):
            self.scene.get_system(UISystem).layout.mark(self)


_OWN_OPTIONS = _Look.__annotations__.keys() - ObjectOptions.__annotations__.keys()
