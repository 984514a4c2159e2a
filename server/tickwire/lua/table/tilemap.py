"""Doriax's `Tilemap`, which a script fills with rectangles of textures and tiles that show them."""

from collections.abc import Callable, Sequence
from typing import Any

from tickwire.errors import suggest
from tickwire.geometry import Rect, Vector2, checks
from tickwire.lua.conventions import inert, itself
from tickwire.lua.rows import Class, Method, Property
from tickwire.maps.mosaic import Cut, Mosaic, Placed

_BOX = "x: number, y: number, width: number, height: number"
_PLACE = "position: Vector2, width: number, height: number"
_NAMED = "id: integer, name: string"
_CHECKS: dict[str, Callable[[Any], Any]] = {
    "position": checks.point,
    "width": checks.number,
    "height": checks.number,
    "rect": checks.rect,
}


def _find(items: Sequence[Cut | Placed], name: str) -> int:
    return next((id for id, item in enumerate(items) if item.name == name), -1)


def _id(map: Mosaic, items: Sequence[Cut | Placed], key: int | str, what: str) -> int:
    id = _find(items, key) if isinstance(key, str) else key
    if not 0 <= id < len(items):
        hint = suggest(str(key), (item.name for item in items))
        raise LookupError(f"{map!r} has no {what} {key!r}.{hint}")
    return id


def _put_rect(map: Mosaic, id: int, name: str, *given: Any) -> None:
    node, texture = map.__core__, given[0] if len(given) > 1 else ""
    if texture:
        node.scene.context.assets.image_size(texture)
        texture = node.scene.context.assets.find(texture)
    smooth = len(given) < 3 or not given[1].startswith("NEAREST")
    node.put_cut(id, Cut(node, name, checks.rect(given[-1]), texture, smooth))


def _append_rect(map: Mosaic, *given: Any) -> None:
    name, box = (given[0], given[1:]) if isinstance(given[0], str) else ("", given)
    _put_rect(map, len(map.__core__.cuts), name, box[0] if len(box) == 1 else Rect(*box))


def _remove_rect(map: Mosaic, key: int | str) -> None:
    node = map.__core__
    if isinstance(key, int) or _find(node.cuts, key) >= 0:
        node.remove_cut(_id(map, node.cuts, key, "rect"))


def _clear_rects(map: Mosaic) -> None:
    map.__core__.require_alive()
    map.__core__.cuts.clear()
    map.__core__.changed("cuts")


def _put_tile(map: Mosaic, id: int, name: str, rect: int | str, at: Vector2, *size: float) -> None:
    node = map.__core__
    cut = _id(map, node.cuts, rect, "rect") if isinstance(rect, str) else rect
    node.put_tile(id, Placed(node, name, cut, checks.point(at), *checks.point(Vector2(*size))))


def _append_tile(map: Mosaic, *given: Any) -> None:
    *name, rect, at, width, height = given
    _put_tile(map, len(map.__core__.tiles), name[0] if name else "", rect, at, width, height)


def _remove_tile(map: Mosaic, key: int | str) -> None:
    node = map.__core__
    named = [id for id, tile in enumerate(node.tiles) if tile.name == key]
    for id in reversed(named) if isinstance(key, str) else [_id(map, node.tiles, key, "tile")]:
        node.remove_tiles(slice(id, id + 1))


def _clear_all(map: Mosaic) -> None:
    map.__core__.remove_tiles(slice(None))
    _clear_rects(map)


def _live(signature: str, attribute: str) -> Property:
    """A field of a tile or a rect, whose change is shown."""

    def write(item: Cut | Placed, value: Any) -> None:
        item.owner.require_alive()
        setattr(item, attribute, _CHECKS.get(attribute, lambda same: same)(value))
        item.owner.touch(item) if isinstance(item, Placed) else item.owner.changed("cuts")

    return Property(signature, attribute, write)


_TILEMAP = [
    Property("texture: Asset?", set=lambda map, name: setattr(map, "texture", name or None)),
    Property("smooth: boolean", doc="Turn this off to keep pixel art sharp."),
    Property("width: Length", lambda map: int(map.__core__.bounds().width)),
    Property("height: Length", lambda map: int(map.__core__.bounds().height)),
    inert("textureScaleFactor: number", 0.0),
    inert("reserveTiles: integer", 10),
    Method(f"addRect({_NAMED}, texture: Asset, filter: TextureFilter, rect: Rect)", _put_rect),
    Method(f"addRect({_NAMED}, texture: Asset, rect: Rect)", _put_rect),
    Method(f"addRect({_NAMED}, rect: Rect)", _put_rect),
    Method(f"addRect({_BOX})", _append_rect),
    Method(f"addRect(name: string, {_BOX})", _append_rect),
    Method("addRect(rect: Rect)", _append_rect),
    Method(
        "getRect(key: integer|string): TileRectData",
        lambda map, key: map.__core__.cuts[_id(map, map.__core__.cuts, key, "rect")],
    ),
    Method("findRectByString(name: string): integer", lambda m, n: _find(m.__core__.cuts, n)),
    Method("removeRect(key: integer|string)", _remove_rect, doc="Later rects move down."),
    Method("clearRects()", _clear_rects),
    Method(f"addTile({_NAMED}, rect: integer, {_PLACE})", _put_tile),
    Method(f"addTile(name: string, rect: integer|string, {_PLACE})", _append_tile),
    Method(f"addTile(rect: integer|string, {_PLACE})", _append_tile),
    Method(
        "getTile(key: integer|string): TileData",
        lambda map, key: map.__core__.tiles[_id(map, map.__core__.tiles, key, "tile")],
    ),
    Method("findTileByString(name: string): integer", lambda m, n: _find(m.__core__.tiles, n)),
    Method("removeTile(key: integer|string)", _remove_tile, doc="Later tiles move down."),
    Method("clearTiles()", lambda map: map.__core__.remove_tiles(slice(None))),
    Method("clearAll()", _clear_all),
    itself("Tilemap"),
]

_TILE = [
    Property("name: string"),
    _live("rectId: integer", "cut"),
    _live("position: Vector2", "position"),
    _live("width: number", "width"),
    _live("height: number", "height"),
]

TABLE = [
    Class("Tilemap", Mosaic, _TILEMAP, base="Mesh", doc="For an editor's map, see `TileMap`."),
    Class("TileData", Placed, _TILE),
    Class("TileRectData", Cut, [Property("name: string"), _live("rect: Rect", "rect")]),
]
