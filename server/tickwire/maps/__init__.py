"""Levels from Tiled and LDtk: reading them, changing them, and making them solid."""

from tickwire.maps.layer import MapLayer, MapObject
from tickwire.maps.tile_map import TileMap

__all__ = ["MapLayer", "MapObject", "TileMap"]
