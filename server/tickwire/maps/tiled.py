"""Reads Tiled's maps, with their tilesets and templates.

The parsers on PyPI open whatever path a map names, and need attributes that older maps lack.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from tickwire.geometry import Color, Rect, Vector2
from tickwire.maps.level import NOWHERE, NUMBER, WHITE, Layer, Level, Sheet, Thing, TileFacts
from tickwire.maps.sources import Document, Source, number, pair, size
from tickwire.maps.tiled_cells import read_cells
from tickwire.maps.tmx import alpha_last

_SHAPES = ("point", "ellipse", "polygon", "polyline", "text")
_DEEPEST_GROUP = 32


def read_tiled(source: Source, document: Document) -> Level:
    with source.blamed():
        if document.get("type", "map") != "map":
            raise ValueError(f"it is a {document['type']}, and not a map")
        if (orientation := document.get("orientation", "orthogonal")) != "orthogonal":
            raise ValueError(f"it is {orientation}, and only orthogonal maps are supported")
        return _Reader(source, document).level


class _Reader:
    def __init__(self, source: Source, document: Document) -> None:
        self._source = source
        self._firsts: dict[str, int] = {}
        """The number of each external tileset's first tile, by its file."""
        self._anchors: dict[int, Vector2] = {}
        """For each sheet, the point of a tile object that its position gives."""
        self._templates: dict[str, Document] = {}
        grid = size(document["tilewidth"], document["tileheight"])
        self.level = level = Level(source.name, grid, properties=_properties(document))
        level.infinite = bool(document.get("infinite"))
        level.render_order = str(document.get("renderorder", "right-down"))
        level.background = _color(document.get("backgroundcolor"))
        for entry in sorted(document.get("tilesets", []), key=lambda each: int(each["firstgid"])):
            self._tileset(entry)
        origin = pair(document, "parallaxoriginx", "parallaxoriginy")
        level.layers = self._layers(document, Layer("group", "", grid, parallax_origin=origin), 0)
        columns, rows = pair(document, "width", "height")
        level.bounds = self._painted() or Rect(0, 0, columns * grid.x, rows * grid.y)

    def _tileset(self, entry: Document) -> None:
        first, source, level = int(entry["firstgid"]), self._source, self.level
        if not 0 < first <= NUMBER:
            raise ValueError(f"a tileset cannot start at tile {first}")
        if "source" in entry:
            source = source.beside(entry["source"], "tileset")
            self._firsts[source.name], entry = first, source.read()
        with source.blamed():
            if entry.get("type", "tileset") != "tileset":
                raise ValueError(f"it is a {entry['type']}, and not a tileset")
            level.tilesets.setdefault(str(entry.get("name", "")), first)
            tiles = _tiles(entry)
            for id, tile in tiles.items():
                shapes = tile.get("objectgroup", {}).get("objects", [])
                frames = tile.get("animation", [])
                level.facts[first + id] = TileFacts(
                    _type(tile),
                    _properties(tile),
                    tuple(map(_thing, shapes)),
                    tuple((first + int(f["tileid"]), int(number(f["duration"]))) for f in frames),
                )
            words = entry.get("objectalignment", "unspecified").replace("unspecified", "bottomleft")
            anchor = Vector2(
                0 if "left" in words else 1 if "right" in words else 0.5,
                0 if "top" in words else 1 if "bottom" in words else 0.5,
            )
            for sheet in _sheets(source, entry, tiles, first):
                level.sheets.append(sheet)
                self._anchors[sheet.first] = anchor
            level.sheets.sort(key=lambda sheet: sheet.first)

    def _layers(self, holder: Document, outer: Layer, depth: int) -> tuple[Layer, ...]:
        if depth > _DEEPEST_GROUP:
            raise ValueError(f"its groups are nested more than {_DEEPEST_GROUP} deep")
        return tuple(self._layer(entry, outer, depth) for entry in holder.get("layers", []))

    def _layer(self, entry: Document, outer: Layer, depth: int) -> Layer:
        tint, parallax = _color(entry.get("tintcolor")), pair(entry, "parallaxx", "parallaxy", 1)
        layer = Layer(
            "group",
            str(entry.get("name", "")),
            outer.grid,
            visible=bool(entry.get("visible", True)),
            opacity=min(1, max(0, number(entry.get("opacity", 1)))),
            tint=Color(*(a * b for a, b in zip(outer.tint, tint or WHITE, strict=True))),
            offset=outer.offset + pair(entry, "offsetx", "offsety"),
            parallax=Vector2(outer.parallax.x * parallax.x, outer.parallax.y * parallax.y),
            parallax_origin=outer.parallax_origin,
            properties=_properties(entry),
        )
        if entry["type"] == "tilelayer":
            layer.kind = "tiles"
            layer.cells, layer.corner = read_cells(entry, self.level)
            for found in np.unique(layer.cells & NUMBER).tolist():
                if found:
                    self._sheet(found, f"layer {layer.name!r}")
        elif entry["type"] == "objectgroup":
            layer.kind, layer.by_height = "objects", entry.get("draworder") != "index"
            layer.things = tuple(map(self._object, entry.get("objects", [])))
        elif entry["type"] == "imagelayer":
            layer.kind = "image"
            layer.repeat = bool(entry.get("repeatx")), bool(entry.get("repeaty"))
            if entry.get("image"):
                image, extent = self._source.image(entry["image"])
                corner = NOWHERE if "offsetx" in entry else pair(entry, "x", "y")
                tile = self.level.add_sheet(image, *extent, key=_key(entry))
                layer.picture = tile, Rect(*corner, *extent)
        elif entry["type"] == "group":
            layer.layers = self._layers(entry, layer, depth + 1)
        else:
            raise ValueError(f"layer {layer.name!r} is of the unknown type {entry['type']!r}")
        return layer

    def _object(self, entry: Document) -> Thing:
        if "template" in entry:
            template = self._template(entry["template"])
            entry = template | entry | {"properties": _properties(template) | _properties(entry)}
        thing = _thing(entry)
        if not (cell := int(entry.get("gid", 0)) & 0xFFFFFFFF):
            return thing
        sheet = self._sheet(cell & NUMBER, f"object {thing.id}")
        facts, anchor = self.level.facts_of(cell), self._anchors[sheet.first]
        width, height = thing.box.width or sheet.width, thing.box.height or sheet.height
        return replace(
            thing,
            shape="tile",
            cell=cell,
            box=Rect(-anchor.x * width, -anchor.y * height, width, height),
            type=thing.type or facts.type,
            properties=facts.properties | thing.properties,
        )

    def _template(self, path: str) -> Document:
        """A template's object, with its tile numbered as this map numbers it."""
        if path not in self._templates:
            source = self._source.beside(path, "template")
            document = source.read()
            with source.blamed():
                self._templates[path] = found = dict(document["object"])
                if "gid" in found:
                    tileset = source.beside(document["tileset"]["source"], "tileset").name
                    if tileset not in self._firsts:
                        raise ValueError(f"its tileset {tileset} is not in {self._source.name}")
                    shift = self._firsts[tileset] - int(document["tileset"]["firstgid"])
                    found["gid"] = int(found["gid"]) + shift
        return self._templates[path]

    def _sheet(self, tile: int, user: str) -> Sheet:
        sheet = self.level.sheet_of(tile)
        if sheet is None or sheet.first not in self._anchors:
            raise ValueError(f"{user} uses tile {tile}, which none of its tilesets has")
        return sheet

    def _painted(self) -> Rect | None:
        """The box around an infinite map's chunks."""
        layers = [each for top in self.level.layers for each in top.tree() if each.cells.size]
        if not self.level.infinite or not layers:
            return None
        low = np.min([layer.corner for layer in layers], axis=0)
        high = np.max([np.add(each.corner, each.cells.shape[:0:-1]) for each in layers], axis=0)
        return Rect(*(low * self.level.grid).tolist(), *((high - low) * self.level.grid).tolist())


def _tiles(tileset: Document) -> dict[int, Document]:
    tiles = tileset.get("tiles", [])
    if isinstance(tiles, list) and "tileproperties" not in tileset:
        return {int(tile["id"]): tile for tile in tiles}
    # Before version 1.2, JSON held tiles by id, and their properties apart.
    found = {int(id): tile for id, tile in dict(tiles).items()}
    for id, properties in tileset.get("tileproperties", {}).items():
        found.setdefault(int(id), {})["properties"] = properties
    return found


def _sheets(source: Source, entry: Document, tiles: dict[int, Document], first: int) -> list[Sheet]:
    common: dict[str, Any] = {
        "offset": tuple(pair(entry.get("tileoffset", {}), "x", "y")),
        "stretch": entry.get("tilerendersize") == "grid",
        "keep_aspect": entry.get("fillmode") == "preserve-aspect-fit",
    }
    if entry.get("image"):
        # The image decides how many tiles there are, as it does in the editor.
        image, extent = source.image(entry["image"])
        width, height = size(entry["tilewidth"], entry["tileheight"])
        margin, spacing = (max(0, n) for n in pair(entry, "margin", "spacing"))
        columns = max(0, int((extent.x - margin + spacing) // (width + spacing)))
        count = columns * max(0, int((extent.y - margin + spacing) // (height + spacing)))
        common |= {"x": margin, "y": margin, "spacing": spacing, "key": _key(entry)}
        return [Sheet(first, image, width, height, count, columns, **common)]
    sheets = []
    for id, tile in tiles.items():
        if tile.get("image"):
            image, extent = source.image(tile["image"])
            width, height = size(tile.get("width", extent.x), tile.get("height", extent.y))
            x, y = pair(tile, "x", "y")
            sheets.append(Sheet(first + id, image, width, height, x=x, y=y, **common))
    return sheets


def _thing(entry: Document) -> Thing:
    shape = next((shape for shape in _SHAPES if entry.get(shape)), "rectangle")
    points = tuple(pair(p, "x", "y") for p in entry.get("polygon") or entry.get("polyline") or ())
    box = Rect(0, 0, *pair(entry, "width", "height"))
    if points:
        xs, ys = zip(*points, strict=True)
        box = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return Thing(
        pair(entry, "x", "y"),
        box,
        shape,
        number(entry.get("rotation", 0)),
        points,
        id=int(entry.get("id", 0)),
        name=str(entry.get("name", "")),
        type=_type(entry),
        text=str(entry.get("text", {}).get("text", "")),
        visible=bool(entry.get("visible", True)),
        properties=_properties(entry),
    )


def _type(entry: Document) -> str:
    # Version 1.9 alone called it "class".
    return str(entry.get("type") or entry.get("class") or "")


def _properties(entry: Document) -> dict[str, Any]:
    found = entry.get("properties") or {}
    return found if isinstance(found, dict) else {each["name"]: _value(each) for each in found}


def _value(entry: Document) -> Any:
    return alpha_last(entry["value"]) if entry.get("type") == "color" else entry["value"]


def _color(text: str | None) -> Color | None:
    return Color.of(color) if (color := alpha_last(text or "")) else None


def _key(entry: Document) -> int | None:
    color = _color(entry.get("transparentcolor"))
    return None if color is None else color.packed() >> 8
