"""Maps from Tiled and LDtk."""

from typing import Any

from tickwire.engine import Engine
from tickwire.lua.rows import Class, Method, New, Property, snake_case
from tickwire.maps import MapLayer, MapObject, TileMap
from tickwire.physics import Body2D
from tickwire.scene import Scene


def _new(engine: Engine, scene: Scene, file: str, options: Any = None) -> TileMap:
    keywords = _keywords(options)
    if isinstance(level := keywords.get("level"), float) and level.is_integer():
        keywords["level"] = int(level)  # Lua's division gives a float.
    return TileMap(scene, file, **keywords)


def _make_solid(layer: MapLayer, options: Any = None) -> Body2D:
    return layer.make_solid(**_keywords(options))


def _keywords(options: dict[Any, Any] | None) -> dict[str, Any]:
    return {snake_case(str(name)): value for name, value in (options or {}).items()}


def _fixed(*signatures: str) -> list[Property]:
    return [Property(signature, readonly=True) for signature in signatures]


_CELL = "column: integer, row: integer"

_MAP = [
    New("(scene: Scene, file: Asset, options: table?)", _new),
    New("(scene: Scene, file: Asset, solid: string)", lambda engine, *given: TileMap(*given)),
    Property("smooth: boolean", doc="Turn this on to blend the pixels of magnified tiles."),
    *_fixed("size: Vector2", "tileSize: Vector2", "bounds: Rect", "background: Color?"),
    *_fixed("level: string", "levels: string[]", "worldOffset: Vector2", "properties: table"),
    *_fixed("layers: MapLayer[]", "objects: MapObject[]"),
    Method("layer(name: string): MapLayer"),
    Method("findObject(id: integer): MapObject"),
    Method("findObject(name: string): MapObject", doc="The first with this name or type."),
    Method("findObjects(name: string): MapObject[]"),
    Method("tileNumber(name: string, id: integer?): integer", doc="By tileset and id, or by type."),
    Method("tileType(tile: integer): string"),
    Method("tileProperties(tile: integer): table"),
]

_LAYER = [
    *_fixed("kind: string", "properties: table", "cells: Rect", "objects: MapObject[]"),
    Method("cellAt(point: Vector2): Vector2", doc="The column and row at a point of the scene."),
    Method(f"cellCenter({_CELL}): Vector2"),
    Method(f"getTile({_CELL}): integer", doc="Columns and rows count from 0. No tile is 0."),
    Method(f"getFlips({_CELL}): boolean[]"),
    Method(
        f"setTile({_CELL}, tile: integer, flipX: boolean?, flipY: boolean?, diagonal: boolean?)"
    ),
    Method(f"getValue({_CELL}): integer", doc="In an IntGrid layer."),
    Method(f"setValue({_CELL}, value: integer)"),
    Method(
        "makeSolid(options: table?): Body2D",
        _make_solid,
        doc="Takes `only`, and a shape's settings, such as `friction` and `sensor`.",
    ),
]

_OBJECT = [
    *_fixed("id: any", "name: string", "type: string", "shape: string", "text: string"),
    *_fixed("position: Vector2", "center: Vector2", "size: Vector2", "rotation: Angle"),
    *_fixed("points: Vector2[]", "tile: integer", "visible: boolean", "properties: table"),
    *_fixed("layer: MapLayer"),
    Method("remove()", doc="It is no longer drawn, solid or listed."),
]

TABLE = [
    Class(
        "TileMap",
        TileMap,
        _MAP,
        base="Object",
        doc="A map from Tiled or LDtk. Its options include `solid` and `level`.",
        bare=False,
    ),
    Class("MapLayer", MapLayer, _LAYER, base="Object", bare=False),
    Class("MapObject", MapObject, _OBJECT),
]
