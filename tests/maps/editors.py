"""Writes maps as Tiled and LDtk save them, with art made here."""

import base64
import gzip
import json
import sys
import zlib
from random import Random

import numpy as np
from PIL import Image

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

X, Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
RED, LIME, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3, (0,) * 3
ENCODINGS = ("csv", "xml", "base64", "zlib", "gzip", "zstd")


def noise(width, height, seed=0, mode="RGB"):
    """A picture in which any flip or shift shows."""
    return Image.frombytes(
        mode, (width, height), Random(seed).randbytes(width * height * len(mode))
    )


def draw_art(folder):
    """`flat.png` has red, lime, blue and white tiles, and then one with a quarter of each."""
    flat = Image.new("RGB", (80, 16))
    for n, color in enumerate((RED, LIME, BLUE, WHITE)):
        flat.paste(color, (16 * n, 0, 16 * n + 16, 16))
        flat.paste(color, (64 + n % 2 * 8, n // 2 * 8, 72 + n % 2 * 8, 8 + n // 2 * 8))
    flat.save(folder / "flat.png")
    noise(64, 64).save(folder / "noise.png")


def tag(name, inside="", /, **attributes):
    pairs = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{name}{pairs}>{inside}</{name}>\n"


def tileset(inside="", image="flat.png", trans=None, **attributes):
    picture = tag("image", source=image, **({"trans": trans} if trans else {})) if image else ""
    usual = {"firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16}
    return tag("tileset", picture + inside, **usual | attributes)


def animation(id, *frames):
    shown = "".join(tag("frame", tileid=tile, duration=length) for tile, length in frames)
    return tag("tile", tag("animation", shown), id=id)


def shaped(id, points):
    polygon = tag("object", tag("polygon", points=points), x=0, y=0)
    return tag("tile", tag("objectgroup", polygon), id=id)


def cells(rows, encoding="csv"):
    flat = np.array(rows, "<u4").ravel()
    if encoding == "csv":
        return "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    if encoding == "xml":
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in flat)
    packers = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
    return "\n " + base64.b64encode(packers.get(encoding, bytes)(flat.tobytes())).decode() + "\n"


def layer(rows, name="ground", encoding="csv", chunks=None, **attributes):
    """`chunks` gives the corners at which an infinite map repeats the rows."""
    ways = {"xml": {}, "csv": {"encoding": "csv"}, "base64": {"encoding": "base64"}}
    way = ways.get(encoding, {"encoding": "base64", "compression": encoding})
    size, data = {"width": len(rows[0]), "height": len(rows)}, cells(rows, encoding)
    if chunks:
        data = "".join(tag("chunk", data, x=x, y=y, **size) for x, y in chunks)
    return tag("layer", tag("data", data, **way), name=name, **size | attributes)


def tmx(*parts, width=8, height=8, **attributes):
    usual = {"version": "1.0", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
    whole = tag("map", "".join(parts), width=width, height=height, **usual | attributes)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + whole


def plan(text, **legend):
    """Rows of tiles from a drawing, in which # is tile 1."""
    numbers = {".": 0, "#": 1} | legend
    return [[numbers[mark] for mark in row] for row in text.split()]


def ldtk_level(name="Cave"):
    """Four cells by two: an IntGrid floor, two tiles stacked in one cell, and a door."""

    def instance(uid, name, type, **more):
        grid = {"__cWid": 4, "__cHei": 2, "__gridSize": 16}
        return {"layerDefUid": uid, "__identifier": name, "__type": type} | grid | more

    def tile(x, y, id, **more):
        return {"px": [x, y], "src": [16 * id, 0], "t": id, "f": 0} | more

    door = {"__identifier": "Door", "iid": "d-1", "px": [24, 16], "__pivot": [0.5, 1]}
    door |= {
        "width": 8,
        "height": 16,
        "fieldInstances": [{"__identifier": "to", "__value": "Lake"}],
    }
    rules = [tile(0, 0, 0), tile(0, 0, 2, a=0.5), tile(16, 0, 4, f=1), tile(40, 0, 3)]
    return {
        "identifier": name,
        "pxWid": 64,
        "pxHei": 32,
        "worldX": 64,
        "worldY": 0,
        "__bgColor": "#102030",
        "fieldInstances": [{"__identifier": "par", "__value": 30}],
        "layerInstances": [
            instance(3, "Things", "Entities", entityInstances=[door]),
            instance(2, "Rules", "AutoLayer", __tilesetDefUid=9, autoLayerTiles=rules),
            instance(1, "Walls", "IntGrid", intGridCsv=[0, 0, 0, 0, 1, 1, 2, 1]),
        ],
    }


def ldtk(*levels):
    values = [
        {"value": 1, "identifier": "rock", "color": "#00FF00"},
        {"value": 2, "identifier": "water", "color": "#0000FF"},
    ]
    sheet = {"uid": 9, "identifier": "Flat", "relPath": "flat.png", "tileGridSize": 16}
    sheet |= {"__cWid": 5, "__cHei": 1, "enumTags": [{"enumValueId": "Ice", "tileIds": [3]}]}
    definitions = {"tilesets": [sheet], "layers": [{"uid": 1, "intGridValues": values}]}
    return json.dumps({"defaultGridSize": 16, "defs": definitions, "levels": levels})


def landscape(side, seed=0):
    """Caves of 16 kinds of rock, with a tile in most cells."""
    chance = np.random.default_rng(seed)
    coarse = Image.fromarray(chance.random((side // 8 + 1,) * 2, np.float32))
    rock = np.asarray(coarse.resize((side, side), Image.Resampling.BICUBIC)) > 0.4
    kinds = chance.choice(16, (side, side), p=[0.55] + [0.03] * 15) + 1
    return (rock * kinds).tolist()


def supply_maps(folder):
    """Saves the maps that the manual supposes its reader to have."""
    folder.mkdir(exist_ok=True)
    draw_art(folder)
    marks = tag("object", name="start", x=8, y=4) + tag("object", type="coin", gid=2, x=16, y=16)
    ground, hazards = layer(plan("... ###")), layer([[0, 0, 2]], "hazards")
    tiles = tileset(tag("tile", id=1, type="lava"))
    (folder / "level.tmx").write_text(tmx(tiles, ground, hazards, tag("objectgroup", marks)))
    (folder / "world.ldtk").write_text(ldtk(ldtk_level(), ldtk_level("Lake")))
