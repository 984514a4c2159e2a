"""A level from Tiled or LDtk."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from functools import cached_property
from typing import Any, Unpack

from tickwire.errors import AssetError, suggest
from tickwire.geometry import Color, Rect, Vector2, checks
from tickwire.maps.layer import MapLayer, MapObject
from tickwire.maps.level import Layer, Level
from tickwire.maps.loading import load
from tickwire.model import Exposed, System, flag_field
from tickwire.scene import Node2D, Object, ObjectOptions, Scene
from tickwire.scene.entity import set_options


class MapNode(Node2D):
    feature = "maps"
    bulky = True
    handle: TileMap

    level: Level
    layers: list[tuple[str, MapLayer]]
    """Each layer after its path, which is its name under those of its groups."""
    paused = flag_field(False)

    def add_layers(self, layers: Iterable[Layer], parent: Object, path: str) -> None:
        for data in layers:
            layer = MapLayer.__new__(MapLayer)
            Object.__init__(layer, parent.scene, name=data.name, parent=parent)
            layer.__core__.show(self, data)
            layer.visible, layer.alpha = data.visible, data.opacity
            self.layers.append((path + data.name, layer))
            self.add_layers(data.layers, layer, f"{path}{data.name}/")

    def bounds(self) -> Rect:
        x, y, width, height = self.level.bounds
        return Rect(x, -y - height if self.scene.y_is_up else y, width, height)

    def record(self) -> dict[str, Any]:
        return super().record() | {"palette": self.level.palette, "box": self.level.bounds}

    def destroyed(self) -> None:
        super().destroyed()
        for _, layer in self.layers:  # The game may have given one another parent.
            layer.destroy()


class TileMap(Object, node=MapNode, kind="tilemap"):
    """A map in `assets/`, saved by Tiled or LDtk, with its top left at `position`.

    `solid` names the layer, or layers, that bodies collide with. `level` chooses one of an LDtk
    project's levels, by name or from 0. Raises AssetError if a file is missing or broken.
    """

    __core__: MapNode

    smooth = flag_field(False)
    """Turn this on to blend the pixels of magnified tiles."""
    tile_size = Exposed[Vector2]("level.grid")
    """The width and height of a cell, in the map's own pixels."""
    background = Exposed[Color | None]("level.background")
    """The colour that the editor shows behind the map. Give it to `scene.background`."""
    level = Exposed[str]("level.name")
    """The name of an LDtk level, or of a Tiled map's file."""
    levels = Exposed[tuple[str, ...]]("level.siblings")
    """The names of all levels in an LDtk project."""
    world_offset = Exposed[Vector2]("level.world_position")
    """Where an LDtk level lies in its world, in the editor's pixels."""

    def __init__(
        self,
        scene: Scene,
        file: str,
        solid: str | Iterable[str] | None = None,
        *,
        level: str | int = 0,
        **options: Unpack[ObjectOptions],
    ) -> None:
        file = checks.checked("the file of a TileMap", checks.text, file)
        if not isinstance(level, str | int):
            raise TypeError(f"The level of a TileMap is a name or a number, not {level!r}.")
        super().__init__(scene, name=options.pop("name", file))
        node = self.__core__
        node.layers = []
        with node.building():
            node.level = load(node.scene.context.assets, file, level)
            set_options(self, ObjectOptions, options)
            node.add_layers(node.level.layers, self, "")
            for name in [solid] if isinstance(solid, str) else solid or ():
                try:
                    named = _inside(self.layer(name))
                except LookupError as error:
                    raise AssetError(str(error)) from None
                for layer in named:
                    layer.make_solid()
        if node.level.palette["frames"]:
            node.scene.get(_AnimationSystem)
            node.paused = scene.engine.paused

    @property
    def size(self) -> Vector2:
        """Its width and height, in its own pixels."""
        return Vector2(*self.__core__.level.bounds[2:])

    @property
    def bounds(self) -> Rect:
        """The box that it fills in the scene, which suits a camera's limits."""
        x, y, width, height = self.__core__.bounds()
        corners = [(x + across, y + down) for across in (0, width) for down in (0, height)]
        xs, ys = zip(*map(self.world_transform.apply, corners), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @cached_property
    def properties(self) -> dict[str, Any]:
        """The map's custom properties, or the level's fields."""
        return deepcopy(self.__core__.level.properties)

    @property
    def layers(self) -> list[MapLayer]:
        """Every layer from the bottom up, with each group before what it holds."""
        return [layer for _, layer in self.__core__.layers if layer.alive]

    def layer(self, name: str) -> MapLayer:
        """The first layer of this name, or of this path, such as "cave/walls"."""
        self.__core__.require_alive()
        name = checks.checked("a layer's name", checks.text, name)
        paths = {path: layer for path, layer in reversed(self.__core__.layers) if layer.alive}
        known = {layer.name: layer for layer in reversed(self.layers)} | paths
        if name not in known:
            hint = suggest(name, known) or f" Its layers are {list(reversed(paths))}."
            raise LookupError(f"{self!r} has no layer {name!r}.{hint}")
        return known[name]

    @property
    def objects(self) -> list[MapObject]:
        """The objects or entities of every layer."""
        return [each for layer in self.layers for each in layer.objects]

    def find_objects(self, name: str) -> list[MapObject]:
        """The objects with this name or type."""
        return [each for each in self.objects if name in (each.name, each.type)]

    def find_object(self, key: str | int) -> MapObject:
        """The first object with this name, type or id. Raises LookupError if there is none."""
        objects = self.objects
        for each in objects:
            if key in (each.name, each.type, each.id):
                return each
        names = [name for each in objects for name in (each.name, each.type)]
        raise LookupError(f"{self!r} has no object {key!r}.{suggest(str(key), names)}")

    def tile_number(self, name: str, id: int | None = None) -> int:
        """The number of a tile, from its tileset's name and its id there, or from its type."""
        level = self.__core__.level
        known = level.tilesets
        if id is None:
            known = {facts.type: n for n, facts in reversed(level.facts.items()) if facts.type}
        if name not in known:
            what = "tile of the type" if id is None else "tileset"
            raise LookupError(f"{self!r} has no {what} {name!r}.{suggest(name, known)}")
        number = known[name] + (id or 0)
        later = any(known[name] < first <= number for first in level.tilesets.values())
        if number < known[name] or later or level.sheet_of(number) is None:
            raise LookupError(f"The tileset {name!r} of {self!r} has no tile {id}.")
        return number

    def tile_type(self, tile: int) -> str:
        """The type, or class, that the tileset gives a tile. With none, it is ""."""
        return self.__core__.level.facts_of(tile).type

    def tile_properties(self, tile: int) -> dict[str, Any]:
        """The custom properties that the tileset gives a tile."""
        return deepcopy(self.__core__.level.facts_of(tile).properties)


class _AnimationSystem(System):
    """The page animates tiles by itself, and needs only to be told when the game pauses."""

    def pause(self, paused: bool) -> None:
        for node in self.scene.nodes.values():
            if isinstance(node, MapNode):
                node.paused = paused


def _inside(layer: MapLayer) -> list[MapLayer]:
    """A layer itself, or the layers of a group that can be solid."""
    if layer.kind != "group":
        return [layer]
    below = (node.handle for node in layer.__core__.tree())
    return [each for each in below if each.kind in ("tiles", "objects")]
