"""Reads each level once for all of a game's rooms."""

from pathlib import Path

from tickwire.errors import AssetError
from tickwire.maps.ldtk import read_ldtk
from tickwire.maps.level import Level
from tickwire.maps.sources import Source
from tickwire.maps.tiled import read_tiled
from tickwire.model import Assets


def load(assets: Assets, file: str, wanted: str | int) -> Level:
    """Raises AssetError, which names the file at fault."""
    source, shelf = Source(assets, assets.find(file)), assets.measure(file, _shelf)
    if wanted not in shelf:
        if source.name.lower().endswith(".ldtkl"):
            raise AssetError(f"{file} is one level. Load its .ldtk project, and give level=.")
        document = source.read()
        if "defs" in document or source.name.lower().endswith(".ldtk"):
            shelf[wanted] = read_ldtk(source, document, wanted)
        elif wanted == 0:
            shelf[wanted] = read_tiled(source, document)
        else:
            raise AssetError(f"{file} has no level {wanted!r}: only an LDtk project has levels.")
    return shelf[wanted]


def _shelf(path: Path) -> dict[str | int, Level]:
    """Where a file's levels are kept, for as long as the game's assets are."""
    return {}
