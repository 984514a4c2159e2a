"""Reads one level of an LDtk project."""

from __future__ import annotations

from typing import Any

import numpy as np

from tickwire.errors import AssetError, suggest
from tickwire.geometry import Color, Rect, Vector2
from tickwire.maps.level import FLIP_X, FLIP_Y, Layer, Level, Thing, TileFacts
from tickwire.maps.sources import Document, Source, number, pair, size

_FLIPS = (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y)


def read_ldtk(source: Source, project: Document, wanted: str | int) -> Level:
    """`wanted` is a level's name, its iid, or its place in the project from 0."""
    with source.blamed():
        worlds = project.get("worlds") or []
        levels = [*project["levels"], *(level for world in worlds for level in world["levels"])]
        names = tuple(str(level["identifier"]) for level in levels)
        found = [e for n, e in enumerate(levels) if wanted in (n, e["identifier"], e.get("iid"))]
        if not found:
            hint = suggest(str(wanted), names) or f" Its levels are {list(names)}."
            raise AssetError(f"{source.name} has no level {wanted!r}.{hint}")
        entry, holder = found[0], source
        if entry.get("externalRelPath"):
            holder = source.beside(entry["externalRelPath"], "level")
            entry = holder.read()
        reader = _Reader(source, project)
    with holder.blamed():
        level = reader.read(entry)
    level.siblings = names
    return level


class _Reader:
    def __init__(self, source: Source, project: Document) -> None:
        self._source = source
        definitions, side = project["defs"], project.get("defaultGridSize", 16)
        self._tilesets = {each["uid"]: each for each in definitions["tilesets"]}
        self._layers = {each["uid"]: each for each in definitions["layers"]}
        self._level = Level("", size(side, side))
        self._firsts: dict[int, int] = {}
        self._copies: dict[tuple[object, ...], int] = {}

    def read(self, entry: Document) -> Level:
        level = self._level
        level.name, level.properties = str(entry["identifier"]), _fields(entry)
        level.bounds = Rect(0, 0, number(entry["pxWid"]), number(entry["pxHei"]))
        level.world_position = pair(entry, "worldX", "worldY")
        level.background = Color.of(entry["__bgColor"]) if entry.get("__bgColor") else None
        # Tilesets come first, so that a tile has the same number in every level that uses them.
        used = {each.get("__tilesetDefUid") for each in entry["layerInstances"]}
        for uid in sorted(used - {None}):
            self._tileset(uid)
        layers = [self._layer(each) for each in reversed(entry["layerInstances"])]
        if entry.get("bgRelPath") and entry.get("__bgPos"):
            layers.insert(0, self._backdrop(entry["bgRelPath"], entry["__bgPos"]))
        level.layers = tuple(layers)
        return level

    def _backdrop(self, path: str, place: Document) -> Layer:
        x, y, width, height = map(number, place["cropRect"])
        left, top, across, down = map(number, (*place["topLeftPx"], *place["scale"]))
        tile = self._level.add_sheet(self._source.image(path)[0], *size(width, height), x=x, y=y)
        picture = tile, Rect(left, top, width * across, height * down)
        return Layer("image", "Background", self._level.grid, picture=picture)

    def _layer(self, entry: Document) -> Layer:
        definition = self._layers.get(entry["layerDefUid"], {})
        lag = pair(definition, "parallaxFactorX", "parallaxFactorY")
        layer = Layer(
            "tiles",
            str(entry["__identifier"]),
            size(entry["__gridSize"], entry["__gridSize"]),
            visible=bool(entry.get("visible", True)),
            opacity=min(1, max(0, number(entry.get("__opacity", 1)))),
            offset=pair(entry, "__pxTotalOffsetX", "__pxTotalOffsetY"),
            parallax=Vector2(1, 1) - lag,
        )
        if definition.get("parallaxScaling"):
            layer.zoom = max(0.01, 1 - lag.x)
        else:
            layer.parallax_origin = self._level.bounds.center
        if entry["__type"] == "Entities":
            layer.kind, layer.things = "objects", tuple(map(self._entity, entry["entityInstances"]))
            return layer
        columns, rows = int(entry["__cWid"]), int(entry["__cHei"])
        layer.cells = self._level.blank(columns, rows)
        if entry["__type"] == "IntGrid":
            self._int_grid(layer, entry, definition)
        if entry.get("__tilesetDefUid") is not None:
            self._stack(layer, entry)
        return layer

    def _int_grid(self, layer: Layer, entry: Document, definition: Document) -> None:
        if len(entry["intGridCsv"]) != layer.cells.size:
            raise ValueError(f"the values of layer {layer.name!r} do not fill it")
        layer.values = np.array(entry["intGridCsv"], np.uint32).reshape(layer.cells.shape)
        for each in definition.get("intGridValues", []):
            value = int(each["value"])
            layer.value_names[value] = each.get("identifier") or ""
            if entry.get("__tilesetDefUid") is None:
                color = Color.of(each["color"]).packed()
                layer.value_tiles[value] = self._level.add_sheet("", *layer.grid, color=color)
                layer.cells[layer.values == value] = layer.value_tiles[value]

    def _stack(self, layer: Layer, entry: Document) -> None:
        """Put each tile in the lowest plane that is above every earlier tile under it."""
        (_, rows, columns), side = layer.cells.shape, int(layer.grid.x)
        uid, planes = entry["__tilesetDefUid"], [layer.cells[0]]
        if not (first := self._tileset(uid)) or not layer.cells.size:
            return
        sheet, heights = self._level.sheet_of(first), dict[tuple[int, int], int]()
        assert sheet is not None
        reach = int(sheet.width) - 1
        for tile in (*entry.get("gridTiles", ()), *entry.get("autoLayerTiles", ())):
            (x, y), id, alpha = map(int, tile["px"]), int(tile["t"]), number(tile.get("a", 1))
            if not 0 <= id < sheet.count:
                raise ValueError(f"layer {layer.name!r} uses tile {id}, which its tileset lacks")
            column, row = min(max(x // side, 0), columns - 1), min(max(y // side, 0), rows - 1)
            under = [(column, row)] + [
                (c, r)
                for c in range(x // side, (x + reach) // side + 1)
                for r in range(y // side, (y + reach) // side + 1)
            ]
            plane = max(heights.get(cell, 0) for cell in under)
            heights.update(dict.fromkeys(under, plane + 1))
            if plane == len(planes):
                planes.append(self._level.blank(columns, rows)[0])
            # A cell holds its tile by the bottom left corner, as in Tiled.
            offset = x - column * side, y - row * side + sheet.height - side
            shown = first + id
            if offset != (0, 0) or alpha != 1:
                left, top = map(number, tile["src"])
                shown = self._copy(
                    sheet.image, Rect(left, top, reach + 1, reach + 1), offset, alpha
                )
                self._level.originals[shown] = first + id
            planes[plane][row, column] = shown | _FLIPS[int(tile.get("f", 0)) & 3]
        layer.cells = np.stack(planes)

    def _copy(self, image: str, part: Rect, offset: tuple[float, float], alpha: float) -> int:
        if (key := (image, part, offset, alpha)) not in self._copies:
            width, height = size(part.width, part.height)
            self._copies[key] = self._level.add_sheet(
                image, width, height, x=part.x, y=part.y, offset=offset, alpha=alpha
            )
        return self._copies[key]

    def _tileset(self, uid: int) -> int:
        """The number of a tileset's first tile, or 0 for the editor's own icons."""
        entry, level = self._tilesets[uid], self._level
        if uid in self._firsts or not entry.get("relPath"):
            return self._firsts.get(uid, 0)
        image, columns = self._source.image(entry["relPath"])[0], int(entry["__cWid"])
        margin, spacing = pair(entry, "padding", "spacing")
        cut = {"x": margin, "y": margin, "spacing": spacing, "columns": columns}
        side, count = entry["tileGridSize"], max(1, columns * int(entry["__cHei"]))
        first = level.add_sheet(image, *size(side, side), count=count, **cut)
        self._firsts[uid] = level.tilesets[str(entry["identifier"])] = first
        notes: dict[int, dict[str, Any]] = {}
        for each in entry.get("customData", []):
            notes.setdefault(each["tileId"], {})["data"] = each["data"]
        for tag in entry.get("enumTags", []):
            for id in tag["tileIds"]:
                notes.setdefault(id, {}).setdefault("tags", []).append(tag["enumValueId"])
        for id, properties in notes.items():
            level.facts[first + int(id)] = TileFacts(properties.get("tags", [""])[0], properties)
        return first

    def _entity(self, entry: Document) -> Thing:
        (width, height), name = pair(entry, "width", "height"), str(entry["__identifier"])
        x, y, across, down = map(number, (*entry["px"], *entry["__pivot"]))
        tags = {"tags": entry["__tags"]} if entry.get("__tags") else {}
        return Thing(
            Vector2(x, y),
            Rect(-across * width, -down * height, width, height),
            id=str(entry.get("iid", "")),
            name=name,
            type=name,
            properties=tags | _fields(entry),
        )


def _fields(entry: Document) -> dict[str, Any]:
    return {each["__identifier"]: each["__value"] for each in entry.get("fieldInstances", [])}
