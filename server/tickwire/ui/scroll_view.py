"""Lists that scroll under the finger."""

from __future__ import annotations

from typing import Unpack

from tickwire.events import EventField
from tickwire.geometry import Color, Rect, Vector2, checks
from tickwire.model import Field, SceneCore, flag_field, optional_color_field
from tickwire.scene import ComponentEvent, Object, Scene
from tickwire.ui.control import Control
from tickwire.ui.image import Image, WidgetNode, WidgetOptions
from tickwire.ui.scrolling import Scroller
from tickwire.ui.system import UISystem

_AXES = {"x": "x", "y": "y", "horizontal": "x", "vertical": "y"}


class ScrollViewComponent(Control):
    """A scroll view's own event. It fires whenever `offset` has changed, whatever the cause."""

    __slots__ = ()
    object: ScrollView

    on_scroll = EventField[float]()
    """Gives the new `offset`, whether a player or the game changed it."""


class ScrollViewNode(WidgetNode):
    handle: ScrollView
    plain_color, plain_size = Color.of("#161d33"), (280, 360)
    shaping = WidgetNode.shaping | {"axis"}

    behaviour = Field("scroll", checks.text)
    offset = Field(0.0, checks.number)
    velocity = Field(0.0, checks.number)
    limits = Field(Vector2(), checks.point)

    def __init__(self, handle: ScrollView, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.scroller = Scroller(self)

    @property
    def scroll(self) -> Vector2:
        if not self.scroller.axis:
            return Vector2(self.offset, 0.0)
        return Vector2(0.0, -self.offset if self.scene.y_is_up else self.offset)

    def scrolled(self) -> tuple[tuple[str, object], ...]:
        return (("offset", self.offset),)

    def clip(self) -> Rect:
        return self.bounds()

    def measured(self) -> Scroller:
        """Its scroller, once what the game has just done to the rows has been laid out."""
        self.require_alive()
        system = self.scene.get(UISystem)
        system.layout.run()
        system.scroll_views.measure()
        return self.scroller


class ScrollView(Image, node=ScrollViewNode, kind="scroll_view"):
    """A window onto its children, which a finger, the wheel or the keys scroll.

    Children keep their positions, and their boxes are the content. `axis` is "y", or "x" for a
    sideways list; "vertical" and "horizontal" mean the same. Everyone who sees the view shares
    its offset, so put it in a private layer for each player to have their own.
    """

    __slots__ = ()
    __core__: ScrollViewNode

    axis: Field[str, str] = Field("y", lambda axis: _AXES[checks.one_of(*_AXES)(axis)])
    """The axis that it scrolls along: "x" or "y"."""
    show_bar = flag_field(True)
    """Whether a scroll bar is drawn, and can be dragged, when there is more than fits."""
    bar_color = optional_color_field()
    """The scroll bar's colour."""

    on_scroll = ComponentEvent(ScrollViewComponent, ScrollViewComponent.on_scroll)
    """Gives the new `offset`, whether a player or the game changed it."""

    def __init__(self, scene: Scene, *, axis: str = "y", **options: Unpack[WidgetOptions]) -> None:
        super().__init__(scene, **options)
        node = self.__core__
        with node.building():
            ScrollViewComponent(self)
            self.axis = axis
        views = node.scene.get(UISystem).scroll_views
        views.add(node.scroller)
        node.on_destroy(lambda: views.remove(node.scroller))

    @property
    def offset(self) -> float:
        """How far it is scrolled down or right. Setting it stops a fling, and keeps to the ends."""
        return self.__core__.offset

    @offset.setter
    def offset(self, offset: float) -> None:
        self.__core__.measured().jump(checks.checked(f"offset of {self!r}", checks.number, offset))

    @property
    def max_offset(self) -> float:
        """The offset that shows the end of the content, or 0 if that shows already."""
        return self.__core__.measured().limits().y

    @property
    def velocity(self) -> float:
        """How fast it is gliding, in units a second."""
        return self.__core__.velocity

    def scroll_to(self, row: Object) -> None:
        """Scroll as little as will show `row`, which is a child or a deeper descendant."""
        node = self.__core__
        if not isinstance(row, Object) or node not in row.__core__.ancestors():
            raise ValueError(f"{row!r} is not inside {self!r}. To scroll by units, set offset.")
        node.measured().reveal(row.__core__)
