"""Anchors and containers, and the pointer events that any object can take."""

from collections.abc import Callable
from typing import Any, cast

from tickwire.geometry import Insets
from tickwire.lua.conventions import SIZE, inert, itself
from tickwire.lua.rows import Class, Enum, Extend, Method, Property, Signal
from tickwire.scene import Box, Entity, Object
from tickwire.ui import AnchorPreset, Container, ContainerType, LayoutComponent, UIComponent
from tickwire.ui.upright import restand

_POINTER_EVENTS = {
    "PointerEnter": "",
    "PointerLeave": "",
    "PointerDown": "Exactly one up or cancel follows, for the same pointer.",
    "PointerMove": "",
    "PointerUp": "",
    "PointerCancel": "No up, click or drag end follows.",
    "Click": "",
    "DoubleClick": "",
    "DragStart": "",
    "Drag": "",
    "DragEnd": "",
}
_SIDES = "left: number, top: number, right: number, bottom: number"

UI_EVENTS = [
    Signal("onGetFocus()"),
    Signal("onLostFocus()"),
    *(Signal(f"on{name}(x: number, y: number)", doc=doc) for name, doc in _POINTER_EVENTS.items()),
]


def _anchoring(attribute: str) -> Callable[..., None]:
    def write(target: Object, *value: Any) -> None:
        setattr(target.layout, attribute, value if len(value) > 1 else value[0])
        restand(target.__core__)

    return write


def _anchor_side(kind: str, side: str) -> Property:
    attribute = f"anchor_{kind.lower()}s"

    def sides(target: Object) -> Insets:
        return getattr(target.layout, attribute) or Insets()

    def write(target: Object, value: float) -> None:
        _anchoring(attribute)(target, sides(target)._replace(**{side: value}))

    name = f"anchor{kind}{side.title()}: Length"
    return Property(name, lambda target: getattr(sides(target), side), write)


def _offset(axis: str) -> Property:
    def write(target: Object, value: float) -> None:
        target.layout.position_offset = target.layout.position_offset._replace(**{axis: value})

    return Property(
        f"position{axis.upper()}Offset: number", f"layout.position_offset.{axis}", write
    )


def _use_anchors(target: Object, use: bool) -> None:
    _anchoring("anchor_points")(target, (target.layout.anchor_points or Insets()) if use else None)


def _cell(container: Container, index: int) -> LayoutComponent:
    children = [child for child in container.children if isinstance(child, Object)]
    if not 0 <= index < len(children):
        raise LookupError(f"{container!r} has no cell {index}; they are numbered from 0.")
    return cast(LayoutComponent, children[index].layout)


def _expand_all(container: Container, expand: bool) -> None:
    for child in container.children:
        if isinstance(child, Object):
            child.layout.expand = expand


def _hold(container: Container, child: Entity) -> None:
    container.add_child(child)
    restand(child.__core__)


_ANCHORS = [
    Property("anchorPreset: AnchorPreset", "layout.anchor_preset", _anchoring("anchor_preset")),
    Method(f"setAnchorPoints({_SIDES})", _anchoring("anchor_points")),
    Method(f"setAnchorOffsets({_SIDES})", _anchoring("anchor_offsets")),
    *(_anchor_side(kind, side) for kind in ("Point", "Offset") for side in Insets._fields),
    Property("positionOffset: Vector2", "layout.position_offset"),
    _offset("x"),
    _offset("y"),
    Property("usingAnchors: boolean", lambda t: t.layout.anchor_points is not None, _use_anchors),
    Property("ignoreSafeArea: boolean", "layout.ignore_safe_area"),
]

_LAYOUT = [
    *SIZE,
    Property("pivot: Vector2"),
    inert("ignoreScissor: boolean", False),
    Method("getUILayoutComponent(): UILayoutComponent", "layout"),
]

_LAYOUT_COMPONENT = [
    Property("width: Length", "object.width"),
    Property("height: Length", "object.height"),
    Property("anchorPreset: AnchorPreset"),
    Property("positionOffset: Vector2"),
    Property("ignoreEvents: boolean", "object.ui.ignore_events"),
]

_CONTAINER = [
    Property("type: ContainerType"),
    Property("spacing: number"),
    Property("useAllWrapSpace: boolean"),
    Property("wrapCellWidth: Length"),
    Property("wrapCellHeight: Length"),
    Property("contentWidth: Length", "content_size.x", readonly=True),
    Property("contentHeight: Length", "content_size.y", readonly=True),
    Method("addChild(child: Entity)", _hold),
    Method("resize()"),
    itself("Container", "UIContainerComponent"),
    Method("setBoxExpand(expand: boolean)", _expand_all),
    Method(
        "setBoxExpand(index: integer, expand: boolean)",
        lambda container, index, expand: setattr(_cell(container, index), "expand", expand),
    ),
    Method("isBoxExpand(index: integer): boolean", lambda c, index: _cell(c, index).expand),
]

_POINTERS = [
    Method("getUIComponent(): UIComponent", "ui", doc="Any object takes pointers once asked."),
    Property("draggable: boolean", doc="The object follows a finger, at once on its device."),
    Property("dragAxis: string?", doc='"x", "y" or nil.'),
    Property("dragBounds: Rect?"),
]

_UI_COMPONENT = [
    Property("focused: boolean"),
    Property("ignoreEvents: boolean"),
    Property("localPoint: Vector2", readonly=True, doc="The last pointer, in its own coordinates."),
    Property("color: Color", "object.color"),
    *UI_EVENTS,
]

TABLE = [
    Extend("Object", [*_ANCHORS, *_POINTERS]),
    Class("UILayout", Box, _LAYOUT, base="Object"),
    Class("UILayoutComponent", LayoutComponent, _LAYOUT_COMPONENT),
    Class(
        "UIComponent",
        UIComponent,
        _UI_COMPONENT,
        doc="From `object:getUIComponent()`, or `object.ui` in Python. A widget has these events "
        "too. `x` and `y` are from the top-left corner of the object.",
    ),
    Class("Container", Container, _CONTAINER, base="UILayout"),
    Enum("AnchorPreset", AnchorPreset),
    Enum("ContainerType", ContainerType),
]
