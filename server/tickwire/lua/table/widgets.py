"""Images, buttons and the other widgets, with their components."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tickwire import ui
from tickwire.geometry import Color
from tickwire.lua.conventions import COLOR_AND_ALPHA, color, inert, itself
from tickwire.lua.rows import Class, Enum, Method, Property, Row, Signal, snake_case
from tickwire.lua.table.layout import UI_EVENTS
from tickwire.scene import Component, Entity


@dataclass(frozen=True)
class Caption:
    """The text that a widget paints, which in Doriax is an entity of its own."""

    widget: Entity
    attributes: dict[str, str]


class Part(Caption):
    """A widget's bar, fill or header, which in Doriax is an `Image` of its own."""


def _part_getter(method: str, name: str, default: str) -> Method:
    attributes = {"color": f"{name}_color", "texture": f"{name}_texture", "default": default}
    return Method(f"{method}(): Part", lambda widget: Part(widget, attributes))


def _tint_of(part: Part) -> Color:
    return Color.of(getattr(part.widget, part.attributes["color"]) or part.attributes["default"])


def _tint(part: Part, channels: Sequence[float]) -> None:
    setattr(part.widget, part.attributes["color"], (*channels, _tint_of(part).a)[:4])


def _caption(method: str, text: str, color: str, font: str, size: str) -> Method:
    attributes = {"text": text, "color": color, "font": font, "fontSize": size}
    return Method(f"{method}(): Caption", lambda widget: Caption(widget, attributes))


def _of_caption(name: str, kind: str, default: Any = "") -> Property:
    return Property(
        f"{name}: {kind}",
        lambda part: getattr(part.widget, part.attributes[name]) or default,
        lambda part, value: setattr(part.widget, part.attributes[name], value),
    )


def _texture(name: str, attribute: str = "") -> Property:
    attribute = attribute or snake_case(name)
    return Property(
        f"{name}: Asset?", attribute, lambda widget, file: setattr(widget, attribute, file or None)
    )


def _margin(name: str) -> Iterator[Row]:
    """Doriax gives four margins as left, right, top and bottom."""
    attribute = snake_case(name)

    def write(widget: Entity, *given: float) -> None:
        left, right, top, bottom = given * (4 // len(given))
        setattr(widget, attribute, (left, top, right, bottom))

    setter = f"set{name[0].upper()}{name[1:]}"
    yield Method(f"{setter}(all: number)", write)
    yield Method(f"{setter}(left: number, right: number, top: number, bottom: number)", write)


def _patch_side(side: str) -> Property:
    def write(image: ui.Image, value: float) -> None:
        image.patch_margin = image.patch_margin._replace(**{side: value})

    return Property(f"patchMargin{side.title()}: Length", f"patch_margin.{side}", write)


def _part(name: str, default: str) -> Iterator[Row]:
    """The colour, texture and margins of a widget's moving part."""
    tint = color(f"{name}Color", default=default)

    def fade(widget: Entity, alpha: float) -> None:
        setattr(widget, f"{name}_color", tint.get(widget)._replace(a=alpha))

    yield from (tint, Property(f"{name}Alpha: number", lambda widget: tint.get(widget).a, fade))
    yield from (_texture(f"{name}Texture"), *_margin(f"{name}PatchMargin"))
    yield from _margin(f"{name}Margin")
    yield _part_getter(f"get{name.title()}Object", name, default)


def _typed(kind: str, names: str) -> Iterator[Property]:
    return (Property(f"{name}: {kind}") for name in names.split())


def widget_classes(
    kind: type[Entity], rows: list[Row], events: list[Signal], fields: str
) -> list[Class]:
    """A widget and its component, which has its events and shows some of its properties."""
    name = f"{kind.__name__}Component"
    component: type[Component] = getattr(ui, name)
    getter = Method(f"get{name}(): {name}", lambda widget: widget.get_component(component))
    shown = [
        Property(row.signature, f"object.{snake_case(row.name)}", readonly=row.set is None)
        for row in rows
        if isinstance(row, Property) and row.name in fields.split()
    ]
    doc = f"From `:get{name}()`. A `{kind.__name__}` has these events too."
    return [
        Class(kind.__name__, kind, [*rows, getter, *events], base="Image"),
        Class(name, component, [*shown, *events], doc=doc),
    ]


def _set_window(panel: ui.Panel, move: bool, resize: bool, raise_: bool) -> None:
    panel.can_move, panel.can_resize, panel.can_bring_to_front = move, resize, raise_


def _set_min_size(panel: ui.Panel, width: float, height: float) -> None:
    panel.min_width, panel.min_height = width, height


def _select(field: ui.TextEdit, anchor: int, caret: int | None = None) -> None:
    field.selection = anchor, anchor if caret is None else caret


def _drive(
    widget: ui.Joystick | ui.TouchArea,
    obj: Any = None,
    speed: float | None = None,
    bounds: Any = None,
    keys: bool | None = None,
) -> None:
    top = () if speed is None else (speed,)
    widget.drive(obj, *top, bounds=bounds, keys=keys is not False)


_IMAGE = [
    _texture("texture"),
    *COLOR_AND_ALPHA,
    *_margin("patchMargin"),
    *map(_patch_side, ("left", "right", "top", "bottom")),
    Property("cornerRadius: number"),
    *_typed("boolean", "flipY ignoreEvents focused"),
    Method("setFocus()", lambda image: setattr(image, "focused", True)),
    Property("localPoint: Vector2", readonly=True, doc="The last pointer, in its own coordinates."),
    Property("accessibleLabel: string", doc="What a screen reader or a test calls this."),
    inert("textureScaleFactor: number", 0.0),
    itself("Image"),
    *UI_EVENTS,
]

_BUTTON: list[Row] = [
    Property("label: string"),
    color("labelColor"),
    Property("labelFont: Asset"),
    Property("labelFontSize: Length"),
    Property("fontSize: Length", "label_font_size", doc="An older name of `labelFontSize`."),
    _caption("getLabelObject", "label", "label_color", "label_font", "label_font_size"),
    color("colorNormal", "color"),
    _texture("textureNormal", "texture"),
    *(color(f"color{state}") for state in ("Hovered", "Pressed", "Disabled")),
    *(_texture(f"texture{state}") for state in ("Hovered", "Pressed", "Disabled")),
    *_typed("number", "scaleHovered scalePressed"),
    inert("transitionTime: number", 0.0),
    inert("focusable: boolean", True),
    Property("disabled: boolean"),
    Property("pressed: boolean", readonly=True),
]

_PANEL: list[Row] = [
    Property("title: string"),
    color("titleColor"),
    Property("titleFont: Asset"),
    _caption("getHeaderTextObject", "title", "title_color", "title_font", "title_font_size"),
    inert("titleAnchorPreset: AnchorPreset", ui.AnchorPreset.CENTER),
    color("headerColor", default="#222b4a"),
    _texture("headerTexture"),
    _part_getter("getHeaderImageObject", "header", "#222b4a"),
    *_margin("headerPatchMargin"),
    *_typed("Length", "titleFontSize headerHeight minWidth minHeight resizeMargin"),
    Method("setMinSize(width: number, height: number)", _set_min_size),
    *_typed("boolean", "canMove canResize canBringToFront"),
    Method("setWindowProperties(move: boolean, resize: boolean, toFront: boolean)", _set_window),
]

_SCROLLBAR: list[Row] = [
    Property("type: ScrollbarType"),
    *_typed("number", "step barSize"),
    Property("disabled: boolean"),
    *_part("bar", "#4cc9f0"),
]

_PROGRESSBAR = [
    Property("type: ProgressbarType"),
    Property("value: number"),
    *_part("fill", "#4cc9f0"),
    itself("Progressbar"),
]

_TEXT_EDIT: list[Row] = [
    *_typed("string", "text placeholder"),
    *(color(f"{part}Color") for part in ("text", "placeholder", "cursor")),
    Property("textFont: Asset"),
    Property("fontSize: Length"),
    _caption("getTextObject", "text", "text_color", "text_font", "font_size"),
    Property("maxTextSize: integer"),
    *_typed("boolean", "password disabled"),
    Property("cursorIndex: integer", lambda field: field.selection[1], _select),
    Method("getSelectionAnchor(): integer", lambda field: field.selection[0]),
    Method("getSelectionFocus(): integer", lambda field: field.selection[1]),
    Method("setSelection(anchor: integer, focus: integer)", _select),
    inert("selectionColor: Color", (1, 1, 1)),
    inert("cursorBlink: number", 0.6),
    inert("cursorWidth: number", 2.0),
]

DRIVING: list[Row] = [
    Method(
        "drive(object: Object?, speed: number?, bounds: Rect?, keys: boolean?)",
        _drive,
        doc="Moves the object, at once on its player's device. `nil` ends that.",
    ),
    Property("heading: Vector2", readonly=True, doc="Where a tilt or keys are steering it."),
    Property("velocity: Vector2", readonly=True),
]

_JOYSTICK: list[Row] = [
    *DRIVING,
    Property("value: Vector2", readonly=True, doc="Of length 0 to 1, with y downward."),
    Property("pressed: boolean", readonly=True),
    Property("radius: number?"),
    Property("deadZone: number"),
    *_typed("boolean", "floating disabled"),
    color("knobColor", default="#4cc9f0"),
    _texture("knobTexture"),
]

_CAPTION = [
    _of_caption("text", "string"),
    _of_caption("color", "Color", Color.of("white")),
    _of_caption("font", "Asset"),
    _of_caption("fontSize", "Length"),
]

_PART = [
    Property("color: Color", _tint_of, _tint),
    Property(
        "alpha: number",
        lambda part: _tint_of(part).a,
        lambda part, alpha: _tint(part, _tint_of(part)._replace(a=alpha)),
    ),
    _of_caption("texture", "Asset?", None),
]

TABLE = [
    Class("Image", ui.Image, _IMAGE, base="UILayout"),
    *widget_classes(
        ui.Button,
        _BUTTON,
        [
            Signal("onPress()", doc="The first finger or key goes down on it."),
            Signal("onRelease()", doc="The last one lifts."),
            Signal("onCancel()", doc="The last one is cancelled; no release follows."),
        ],
        "pressed disabled",
    ),
    *widget_classes(
        ui.Panel,
        _PANEL,
        [Signal("onMove()"), Signal("onResize(width: integer, height: integer)")],
        "canMove canResize canBringToFront minWidth minHeight resizeMargin",
    ),
    *widget_classes(
        ui.Scrollbar, _SCROLLBAR, [Signal("onChange(step: number)")], "type step barSize"
    ),
    *widget_classes(
        ui.TextEdit, _TEXT_EDIT, [Signal("onChange()"), Signal("onSubmit()")], "disabled"
    ),
    *widget_classes(
        ui.Joystick, _JOYSTICK, [Signal("onChange(x: number, y: number)")], "value pressed"
    ),
    Class("Progressbar", ui.Progressbar, _PROGRESSBAR, base="Image"),
    Class("Caption", Caption, _CAPTION, doc="A widget's own text. It is painted, not an entity."),
    Class("Part", Part, _PART, doc="A widget's bar, fill or header. It is painted, not an entity."),
    Enum("ScrollbarType", ui.ScrollbarType),
    Enum("ProgressbarType", ui.ProgressbarType),
]
