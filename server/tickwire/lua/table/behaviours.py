"""Scroll views, drawing pads and touch areas. Doriax has none of them."""

from tickwire import ui
from tickwire.lua.conventions import color
from tickwire.lua.rows import Class, Method, Property, Row, Signal
from tickwire.lua.table.widgets import DRIVING, widget_classes

_SCROLL_VIEW: list[Row] = [
    Property("axis: string", doc='"y", or "x" for a sideways list.'),
    Property("offset: number"),
    Property("maxOffset: number", readonly=True),
    Property("velocity: number", readonly=True),
    Property("showBar: boolean"),
    color("barColor", default="#97a3c7"),
    Method("scrollTo(row: Object)"),
]

_DRAWING_PAD: list[Row] = [
    Property("inkColor: Color"),
    Property("inkWidth: number"),
    Property("artist: Player?", doc="The one player who may draw, or nil for all."),
    Property("disabled: boolean"),
    Property("maxPoints: integer"),
    Property("full: boolean", readonly=True),
    Method("getStrokes(): Stroke[]", "strokes"),
    Method("addStroke(points: Vector2[], color: Color?, width: number?)"),
    Method("undo(player: Player?): Stroke?"),
    Method("clear()"),
    Method("save(): table", doc="The finished strokes as plain tables, numbers and text."),
    Method("saveText(): string", doc="The same as JSON, which a setting can hold."),
    Method("load(data: any)", doc="Replaces the drawing with what `save` or `saveText` gave."),
]

_STROKE = ("points: Vector2[]", "color: Color", "width: number", "player: Player?")

TABLE = [
    *widget_classes(ui.ScrollView, _SCROLL_VIEW, [Signal("onScroll(offset: number)")], "offset"),
    *widget_classes(
        ui.DrawingPad,
        _DRAWING_PAD,
        [
            Signal("onStrokeStart(stroke: Stroke)", doc="Exactly one end or cancel follows."),
            Signal("onStrokeEnd(stroke: Stroke)"),
            Signal("onStrokeCancel(stroke: Stroke)", doc="Its ink has been removed."),
        ],
        "disabled",
    ),
    Class(
        "Stroke",
        ui.Stroke,
        [Property(field, readonly=True) for field in _STROKE],
        doc="One line of a drawing, measured from its pad's top-left corner.",
    ),
    Class(
        "TouchArea",
        ui.TouchArea,
        [*DRIVING, Property("pressed: boolean", readonly=True), Property("disabled: boolean")],
        base="Image",
        doc="A clear box. The object that it drives goes to the finger that presses it.",
    ),
]
