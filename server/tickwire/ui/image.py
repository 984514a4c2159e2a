"""The box that every other widget is built on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Unpack

from tickwire.geometry import Color, ColorLike, Insets, Point, Rect, Vector2, checks
from tickwire.model import Field, SceneCore, TextureField, flag_field, optional_color_field
from tickwire.scene import Box, BoxNode, ComponentEvent, ObjectOptions, Scene
from tickwire.ui.component import UIComponent
from tickwire.ui.fields import margins_field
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


class WidgetNode(BoxNode):
    __slots__ = ("fitted",)
    handle: Image
    feature = "ui"
    plain_color: ClassVar[Color] = _WHITE
    plain_size: ClassVar[Point] = (32, 32)

    color = optional_color_field()

    def __init__(self, handle: Image, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.fitted = False
        """Whether its size follows its texture."""

    @property
    def in_use(self) -> bool:
        """Whether a gesture is under way that will not be cancelled when the engine next looks."""
        ui = self.find(UIComponent)
        return self.held and ui is not None and ui._present and not ui._disabled

    def padding(self) -> Insets:
        return self.handle.patch_margin

    def content(self) -> Rect:
        (x, y, width, height), (left, top, right, bottom) = self.bounds(), self.padding()
        y += bottom if self.scene.y_is_up else top
        return Rect(x + left, y, max(0.0, width - left - right), max(0.0, height - top - bottom))

    def changed(self, field: str) -> None:
        super().changed(field)
        if field == "size":
            self.fitted = False
        elif field == "texture" and self.fitted and self.handle.texture is not None:
            self.handle.size = self.scene.context.assets.image_size(self.handle.texture)
            self.fitted = True
        elif field == "disabled":
            self.scene.get(UISystem).doubt()
        elif field in ("patch_margin", "header_height"):
            self.scene.get(UISystem).layout.mark(self)


class Image(Box, node=WidgetNode, kind="image"):
    """A texture or a coloured box that takes pointers, and so shields whatever is below it.

    Until `size` is set, it is as large as its texture.
    """

    __slots__ = ()
    __core__: WidgetNode

    texture = TextureField()
    """The name of a picture in `assets/`, or None."""
    patch_margin = margins_field()
    """The border of the texture, in pixels, that is not stretched: one number, or four sides."""
    flip_y = flag_field(False)
    corner_radius = Field(0.0, checks.not_negative)
    """Rounds the corners when there is no texture."""
    accessible_label = Field("", checks.text)
    """What a screen reader or a Playwright test calls this. It is not drawn."""

    on_get_focus = ComponentEvent(UIComponent, UIComponent.on_get_focus)
    """A player gave it the focus."""
    on_lost_focus = ComponentEvent(UIComponent, UIComponent.on_lost_focus)
    """A player's focus left it."""
    on_pointer_enter = ComponentEvent(UIComponent, UIComponent.on_pointer_enter)
    """A finger or the mouse came over it. Gives x and y from its top-left corner."""
    on_pointer_leave = ComponentEvent(UIComponent, UIComponent.on_pointer_leave)
    """A finger or the mouse left it."""
    on_pointer_down = ComponentEvent(UIComponent, UIComponent.on_pointer_down)
    """It was pressed, at x and y from its corner. Exactly one up or cancel follows."""
    on_pointer_move = ComponentEvent(UIComponent, UIComponent.on_pointer_move)
    on_pointer_up = ComponentEvent(UIComponent, UIComponent.on_pointer_up)
    """The finger or mouse button that pressed it was lifted."""
    on_pointer_cancel = ComponentEvent(UIComponent, UIComponent.on_pointer_cancel)
    """The press was interrupted. No up, click or drag end follows."""
    on_click = ComponentEvent(UIComponent, UIComponent.on_click)
    """It was pressed and released with no drag. Gives x and y from its top-left corner."""
    on_double_click = ComponentEvent(UIComponent, UIComponent.on_double_click)
    """One player clicked it twice within 0.3 seconds. Follows the second `on_click`."""
    on_drag_start = ComponentEvent(UIComponent, UIComponent.on_drag_start)
    """A press has moved far enough to be a drag, and so will not click."""
    on_drag = ComponentEvent(UIComponent, UIComponent.on_drag)
    """The finger moved during a drag."""
    on_drag_end = ComponentEvent(UIComponent, UIComponent.on_drag_end)
    """A drag ended with a lift. A cancelled one fires `on_pointer_cancel` instead."""

    def __init__(self, scene: Scene, texture: str | None = None, **options: Unpack[_Look]) -> None:
        shared: dict[str, Any] = dict(options)
        own = {name: shared.pop(name) for name in options if name in _OWN_OPTIONS}
        super().__init__(scene, **shared)
        self.__core__.configure(ignore_events=False, size=self.__core__.plain_size)
        self.__core__.fitted = True
        self.__core__.configure(texture=texture, **own)

    if TYPE_CHECKING:

        @property
        def ui(self) -> UIComponent: ...

    @property
    def color(self) -> Color:
        """Fills the box or tints its texture. Until it is set, a texture is left as it is."""
        return self.__core__.color or (_WHITE if self.texture else self.__core__.plain_color)

    @color.setter
    def color(self, color: ColorLike) -> None:
        self.__core__.color = color

    @property
    def ignore_events(self) -> bool:
        """Whether pointers pass through to what lies below."""
        return self.ui.ignore_events

    @ignore_events.setter
    def ignore_events(self, ignore: bool) -> None:
        self.ui.ignore_events = ignore

    @property
    def local_point(self) -> Vector2:
        """Where the last pointer event was in the widget's own coordinates, as its children use."""
        return self.ui.local_point

    @property
    def focused(self) -> bool:
        """Whether this has the current player's focus. Setting it moves or clears that focus."""
        return self.alive and self.ui.focused

    @focused.setter
    def focused(self, focused: bool) -> None:
        self.ui.focused = focused


_OWN_OPTIONS = _Look.__annotations__.keys() - ObjectOptions.__annotations__.keys()
