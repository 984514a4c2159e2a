"""Text. Doriax measures it in the engine; here the browser does, and aligns it on a point."""

from collections.abc import Callable
from typing import Any

from tickwire.engine import Engine
from tickwire.lua.conventions import COLOR_AND_ALPHA, itself, keep_upright, noted, restand
from tickwire.lua.rows import Class, Method, New, Property
from tickwire.lua.shadow import notes
from tickwire.scene import Scene, Text
from tickwire.ui import Container, LayoutComponent
from tickwire.ui.picking import y_is_up

# Typical of a sans-serif font, in font sizes.
_ADVANCE, _ASCENT, _DESCENT, _LINE = 0.55, 0.93, -0.24, 1.2
_ROOM_TO_SPARE = 1.25
_ESTIMATE = "An estimate: only the browser knows the font."


def _new(engine: Engine, scene: Scene) -> Text:
    text = Text(scene)
    _keep_aligned(text)
    return text


def _keep_aligned(text: Text) -> None:
    keep_upright(text, _align)


def _align(text: Text) -> None:
    """Put the letters where Doriax would, given the text's pivot, its anchors and the camera."""
    kept, layout = notes(text), text.find_component(LayoutComponent)
    points = layout and layout.anchor_points
    width, height = kept.get("width"), kept.get("height")
    in_cell = isinstance(text.parent, Container)
    if in_cell:  # A container shares its room out by size, so the text must claim one.
        guess = _measure(text)
        text.size = width or guess[0] * _ROOM_TO_SPARE, height or guess[1]
    across = 0.5 * kept.get("pivotCentered", False)
    down = float(y_is_up(text.scene) and not height and not in_cell)
    if points:
        across = points.left if points.left == points.right and not width else across
        down = points.top if points.top == points.bottom and not height else 0
    text.align = kept.get("align") or {0.5: "center", 1: "right"}.get(across, "left")
    standing = {0.5: "middle", 1: "bottom"}.get(down, "top")
    on_line = kept.get("pivotBaseline") and not points
    text.vertical_align = kept.get("verticalAlign") or ("baseline" if on_line else standing)
    if "pivotCentered" in kept:
        text.pivot = 0.5 * kept["pivotCentered"], text.pivot.y


def _measure(text: Text) -> tuple[int, int]:
    lines, size = text.text.split("\n"), text.font_size
    return round(max(map(len, lines)) * _ADVANCE * size), round(len(lines) * _LINE * size)


def _writer(attribute: str, note: str = "") -> Callable[[Text, Any], None]:
    def write(text: Text, value: Any) -> None:
        setattr(text, attribute, value)
        if note:
            notes(text)[note] = value
        if note or isinstance(text.parent, Container):
            restand(text)

    return write


def _side(axis: int, name: str) -> Property:
    def read(text: Text) -> float:
        return text.size[axis] or _measure(text)[axis]

    return Property(f"{name}: Length", read, _writer(name, name), doc="Until set, an estimate.")


def _set_size(text: Text, width: float, height: float) -> None:
    _writer("width", "width")(text, width)
    _writer("height", "height")(text, height)


def _scaled(factor: float) -> Callable[[Text], float]:
    return lambda text: text.font_size * factor


def _set_font(text: Text, *given: Any) -> None:
    """Doriax's later slots are fallbacks, which the browser finds by itself."""
    if len(given) == 1 or given[0] == 0:
        text.font = given[-1]


_TEXT = [
    New("(scene: Scene)", _new),
    Property("text: string", set=_writer("text")),
    Property("font: Asset", doc="A font file in `assets/`, or a CSS font family."),
    Method("setFont(font: Asset)", _set_font),
    Method("setFont(slot: integer, font: Asset)", _set_font),
    Method("getFont(slot: integer?): Asset", lambda text, slot=0: "" if slot else text.font),
    Property("fontSize: Length", set=_writer("font_size")),
    Property("bold: boolean"),
    *COLOR_AND_ALPHA,
    Method("setSize(width: number, height: number)", _set_size, doc="Text wraps at its width."),
    _side(0, "width"),
    _side(1, "height"),
    noted("pivotCentered: boolean", False, _keep_aligned, doc="Centres it across its position."),
    noted("pivotBaseline: boolean", False, _keep_aligned, doc="Stands it on its position."),
    Property("align: string", set=_writer("align", "align"), doc='"left", "center" or "right".'),
    Property(
        "verticalAlign: string",
        set=_writer("vertical_align", "verticalAlign"),
        doc='"top", "middle", "baseline" or "bottom".',
    ),
    Method("getNumChars(): integer", lambda text: len(text.text.replace("\n", ""))),
    Method("getAscent(): number", _scaled(_ASCENT), doc=_ESTIMATE),
    Method("getDescent(): number", _scaled(_DESCENT), doc=_ESTIMATE),
    Method("getLineGap(): number", _scaled(_LINE - _ASCENT + _DESCENT), doc=_ESTIMATE),
    Method("getLineHeight(): integer", _scaled(_LINE), doc=_ESTIMATE),
    Method(
        "setFixedSize(fixed: boolean)",
        lambda text, fixed: notes(text).update(fixedWidth=fixed, fixedHeight=fixed),
        doc="A size that has been set is always kept.",
    ),
    *(noted(f"{name}: boolean", False) for name in ("fixedWidth", "fixedHeight", "flipY")),
    noted("multiline: boolean", True),
    noted("maxTextSize: integer", 100),
    itself("Text"),
]

TABLE = [Class("Text", Text, _TEXT, base="UILayout")]
