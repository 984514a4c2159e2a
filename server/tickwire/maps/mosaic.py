"""Doriax's kind of tile map: named parts of textures, each placed and sized by hand."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from tickwire.geometry import Rect, Vector2
from tickwire.model import SceneCore, TextureField, color_field, flag_field
from tickwire.scene import Node2D, Object
from tickwire.scene.sheet import Part

MOST_TILES = 65_536


@dataclass(eq=False)
class Cut:
    """A part of a texture. With no texture of its own, it uses the mosaic's."""

    owner: MosaicNode
    name: str = ""
    rect: Rect = field(default=Rect())
    texture: str = ""
    smooth: bool = True


@dataclass(eq=False)
class Placed:
    """A cut in its place. `position` is the corner that is nearest the origin."""

    owner: MosaicNode
    name: str = ""
    cut: int = 0
    position: Vector2 = field(default=Vector2())
    width: float = 0.0
    height: float = 0.0
    key: int = 0
    """Its place in the drawing order, which stays the same when earlier tiles are removed."""


class MosaicNode(Node2D):
    """A change to one tile is sent alone, as the field `#key`."""

    feature = "maps"
    bulky = True
    handle: Mosaic

    def __init__(self, handle: Mosaic, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.cuts: list[Cut] = []
        self.tiles: list[Placed] = []
        self._by_key: dict[int, Placed] = {}
        self._keys = 0
        self._revision = 0

    def put_cut(self, id: int, cut: Cut) -> None:
        self._check(id, "rect")
        self.cuts += [Cut(self) for _ in range(len(self.cuts), id + 1)]
        self.cuts[id] = cut
        self.changed("cuts")

    def remove_cut(self, id: int) -> None:
        """Later cuts move down, and the tiles that showed this one show nothing."""
        del self.cuts[id]
        self.changed("cuts")
        for tile in self.tiles:
            if tile.cut >= id:
                tile.cut = -1 if tile.cut == id else tile.cut - 1
                self.touch(tile)

    def put_tile(self, id: int, tile: Placed) -> None:
        self._check(id, "tile")
        while len(self.tiles) <= id:
            self._keys += 1
            self._by_key[self._keys] = Placed(self, key=self._keys)
            self.tiles.append(self._by_key[self._keys])
        tile.key, self.tiles[id] = self.tiles[id].key, tile
        self._by_key[tile.key] = tile
        self.touch(tile)

    def remove_tiles(self, ids: slice) -> None:
        for tile in self.tiles[ids]:
            self._by_key.pop(tile.key, None)
            self.touch(tile)
        del self.tiles[ids]

    def touch(self, tile: Placed) -> None:
        self.require_alive()
        self._revision += 1
        self.changed(f"#{tile.key}")

    def changed(self, field: str) -> None:
        super().changed(field)
        if field == "texture":
            super().changed("cuts")

    def bounds(self) -> Rect:
        boxes = [_row(tile)[2:] for tile in self.tiles if 0 <= tile.cut < len(self.cuts)]
        right = max((x + width for x, _, width, _ in boxes), default=0)
        return Rect(0, 0, right, max((y + height for _, y, _, height in boxes), default=0))

    def encode(self, field: str) -> object:
        if field[0] == "#":
            tile = self._by_key.get(int(field[1:]))
            return [self._revision, *(_row(tile) if tile else ())]
        return list(map(self._sheet, self.cuts)) if field == "cuts" else super().encode(field)

    def record(self) -> dict[str, Any]:
        tiles = {"revision": self._revision, "rows": [_row(t) for t in self._by_key.values()]}
        return super().record() | {"cuts": self.encode("cuts"), "tiles": tiles}

    def _sheet(self, cut: Cut) -> dict[str, Any]:
        image = cut.texture or self.handle.texture or ""
        size = self.scene.context.assets.image_size(image) if image else None
        x, y, width, height = Part(cut.rect, scalable=True).in_pixels(size)
        part = {"x": x, "y": y, "width": width, "height": height}
        return part | {"image": image, "smooth": cut.smooth}

    def _check(self, id: int, what: str) -> None:
        self.require_alive()
        if not 0 <= id < MOST_TILES:
            raise ValueError(f"A {what}'s id in {self!r} is from 0 to {MOST_TILES - 1}, not {id}.")


class Mosaic(Object, node=MosaicNode, kind="mosaic"):
    __core__: MosaicNode

    color = color_field()
    texture = TextureField()
    smooth = flag_field(True)


def _row(tile: Placed) -> list[float]:
    # Doriax moves a tile that lies before the origin onto it.
    x, y = (max(0.0, n) for n in tile.position)
    return [tile.key, tile.cut, x, y, tile.width, tile.height]
