"""Text. Doriax measures it in the engine; here the browser does, and aligns it on a point."""

from collections.abc import Callable
from typing import Any

from tickwire.engine import Engine
from tickwire.lua.conventions import COLOR_AND_ALPHA, inert, itself, unused
from tickwire.lua.rows import Class, Method, New, Property
from tickwire.scene import Scene, Text
from tickwire.ui import Container
from tickwire.ui.upright import ASCENT, DESCENT, LINE, TextPlacement, estimate_size, restand

_ESTIMATE = "An estimate: only the browser knows the font."


def _new(engine: Engine, scene: Scene) -> Text:
    text = Text(scene)
    text.__core__.get(TextPlacement).follow()
    return text


def _writer(attribute: str, *, chosen: bool = False) -> Callable[[Text, Any], None]:
    def write(text: Text, value: Any) -> None:
        setattr(text, attribute, value)
        if chosen:
            setattr(text.__core__.get(TextPlacement), attribute, value)
        if chosen or isinstance(text.parent, Container):
            restand(text.__core__)

    return write


def _pivot(name: str, setting: str, doc: str) -> Property:
    return Property(
        f"{name}: boolean",
        lambda text: bool(getattr(text.__core__.get(TextPlacement), setting)),
        lambda text, on: text.__core__.get(TextPlacement).follow(**{setting: on}),
        doc=doc,
    )


def _side(axis: int, name: str) -> Property:
    def read(text: Text) -> float:
        return text.size[axis] or estimate_size(text)[axis]

    return Property(
        f"{name}: Length", read, _writer(name, chosen=True), doc="Until set, an estimate."
    )


def _set_size(text: Text, width: float, height: float) -> None:
    _writer("width", chosen=True)(text, width)
    _writer("height", chosen=True)(text, height)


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
    _pivot("pivotCentered", "centered", "Centres it across its position."),
    _pivot("pivotBaseline", "on_baseline", "Stands it on its position."),
    Property(
        "align: string",
        set=_writer("align", chosen=True),
        doc='"left", "center" or "right"; "start" or "end" follow the direction of the text.',
    ),
    Property(
        "verticalAlign: string",
        set=_writer("vertical_align", chosen=True),
        doc='"top", "middle", "baseline" or "bottom".',
    ),
    Method("getNumChars(): integer", lambda text: len(text.text.replace("\n", ""))),
    Method("getAscent(): number", _scaled(ASCENT), doc=_ESTIMATE),
    Method("getDescent(): number", _scaled(DESCENT), doc=_ESTIMATE),
    Method("getLineGap(): number", _scaled(LINE - ASCENT + DESCENT), doc=_ESTIMATE),
    Method("getLineHeight(): integer", _scaled(LINE), doc=_ESTIMATE),
    Method(
        "setFixedSize(fixed: boolean)",
        lambda text, fixed: unused(text).update(fixedWidth=fixed, fixedHeight=fixed),
        doc="A size that has been set is always kept.",
    ),
    *(inert(f"{name}: boolean", False) for name in ("fixedWidth", "fixedHeight", "flipY")),
    inert("multiline: boolean", True),
    inert("maxTextSize: integer", 100),
    itself("Text"),
]

TABLE = [Class("Text", Text, _TEXT, base="UILayout")]
