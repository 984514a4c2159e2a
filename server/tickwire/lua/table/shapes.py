"""Polygons, lines and circles."""

from collections.abc import Sequence
from typing import Any

from tickwire.geometry import Color, Vector2, checks
from tickwire.lua.conventions import COLOR_AND_ALPHA, NO_EFFECT, color, inert, itself
from tickwire.lua.rows import Class, Method, New, Property
from tickwire.lua.state import State
from tickwire.scene import Circle, Line, Polygon
from tickwire.scene.meshes import Segment, Segments, TriangleStrip


def _strip(polygon: Polygon) -> list[Vector2]:
    return State.of(polygon.scene.engine).edit(polygon, TriangleStrip)


def _add_vertex(polygon: Polygon, *given: Any) -> None:
    _strip(polygon).append(checks.point(given[:2] if len(given) > 1 else given[0]))


def _extent(polygon: Polygon, axis: int) -> float:
    strip = polygon.__core__.find(TriangleStrip)
    along = [point[axis] for point in (polygon.points if strip is None else strip)]
    return float(max(along) - min(along)) if along else 0.0


def _stretch(polygon: Polygon, width: float, height: float) -> None:
    across, down = width / (_extent(polygon, 0) or 1), height / (_extent(polygon, 1) or 1)
    strip = _strip(polygon)
    strip[:] = [checks.point((x * across, y * down)) for x, y in strip]


def _strokes(lines: Line) -> list[Segment]:
    return State.of(lines.scene.engine).edit(lines, Segments)


def _stroke(start: Vector2, end: Vector2, *inks: Sequence[float]) -> Segment:
    colors = [Color.of(ink) for ink in inks] or [Color.of("white")]
    mean = Color(*(sum(channel) / len(colors) for channel in zip(*colors, strict=True)))
    return checks.point(start), checks.point(end), mean


def _index(lines: Line, index: int) -> int:
    if not 0 <= index < len(_strokes(lines)):
        raise LookupError(f"{lines!r} has no line {index}; they are numbered from 0.")
    return index


def _update_line(lines: Line, index: int, start: Vector2, end: Vector2, *inks: Any) -> None:
    before = _strokes(lines)[_index(lines, index)]
    _strokes(lines)[index] = _stroke(start, end, *(inks or before[2:]))


def _recolor_line(lines: Line, index: int, *inks: Any) -> None:
    _update_line(lines, index, *_strokes(lines)[_index(lines, index)][:2], *inks)


def _append(lines: Line, point: Vector2) -> None:
    if lines.__core__.get(Segments):
        raise ValueError(f"{lines!r} has lines from addLine. Append to a new Lines instead.")
    lines.joined = True
    lines.append(point)


def _thicken(lines: Line, width: float) -> None:
    for pen in lines.__core__.get(Segments).pens:
        pen.width = width


_PAINT = [*COLOR_AND_ALPHA, color("outlineColor", "outline"), Property("outlineWidth: number")]
_INKS = "color: Color?, endColor: Color?"

_POLYGON = [
    Method("addVertex(vertex: Vector2)", _add_vertex),
    Method(
        "addVertex(x: number, y: number, z: number?)",
        _add_vertex,
        doc="Each vertex makes a triangle with the two before it.",
    ),
    Method("clearVertices()", lambda polygon: _strip(polygon).clear()),
    *_PAINT,
    Method("setSize(width: number, height: number)", _stretch),
    Property("width: Length", lambda polygon: _extent(polygon, 0)),
    Property("height: Length", lambda polygon: _extent(polygon, 1)),
    inert("pivot: Vector2", (0, 0)),
    inert("flipY: boolean", False),
    itself("Polygon"),
    itself("Polygon", "MeshPolygonComponent"),
]

_LINES = [
    New("(scene: Scene)", lambda engine, scene: Line(scene, joined=False)),
    Method(
        f"addLine(start: Vector2, finish: Vector2, {_INKS})",
        lambda lines, *given: _strokes(lines).append(_stroke(*given)),
        doc="With two colours, the line has their average.",
    ),
    Method("updateLine(index: integer, color: Color)", _recolor_line),
    Method(f"updateLine(index: integer, start: Vector2, finish: Vector2, {_INKS})", _update_line),
    Method("updateLine(index: integer, color: Color, endColor: Color)", _recolor_line),
    Method("removeLine(index: integer)", lambda lines, at: _strokes(lines).pop(_index(lines, at))),
    Method("append(point: Vector2)", _append, doc="Goes on to a point. Only it is sent."),
    Method("clearLines()", lambda lines: _strokes(lines).clear()),
    Method("getNumLines(): integer", lambda lines: len(lines.__core__.get(Segments))),
    Property("color: Color", doc="Of the line that `append` makes."),
    Property("lineWidth: number", "width", _thicken),
    Method("updateLines()", lambda lines: None, doc=NO_EFFECT),
    inert("maxLines: integer", 100),
    itself("Lines"),
]

TABLE = [
    Class("Polygon", Polygon, _POLYGON, base="UILayout", doc="It takes a colour, not a texture."),
    Class("MeshPolygon", Polygon, [], base="Polygon", doc="The same as a `Polygon`."),
    Class("Lines", Line, _LINES, base="Object"),
    Class(
        "Circle",
        Circle,
        [Property("radius: number"), *_PAINT],
        base="Object",
        doc="A disc centred on its position.",
    ),
]
