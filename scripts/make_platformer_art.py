"""Draw the platformer's tileset, backdrops and sprites: `python scripts/make_platformer_art.py`.

The level, assets/level.tmx, is edited in Tiled and is not written here. It knows tiles by their
place in the sheet, so add new ones at the end.
"""

import math
import random
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw

ASSETS = Path(__file__).resolve().parents[1] / "server/tickwire/examples/platformer/assets"
CELL, COLUMNS, SKY_HEIGHT = 16, 8, 448

INK, CREAM, GOLD, AMBER = "#1d1633", "#fff4dc", "#fbbf24", "#c2700e"
LIME, GRASS, MOSS = "#b4f07a", "#4ec46a", "#26875c"
SOIL, PEBBLE, SHADE = "#4a3052", "#5d3e60", "#382545"
PINE, WOOD, BARK = "#e8b273", "#b0703f", "#6e4030"
STEEL, SLATE, CORAL, FUR = "#dfe6ff", "#7f86b8", "#f4506c", "#ff8f3c"


class Tile(NamedTuple):
    image: Image.Image
    type: str = ""
    shape: tuple[str, str] | None = None
    """What it collides as: "polygon" or "polyline", and the points. None is the whole cell."""
    frames: int = 1
    """How many tiles, from this one on, its animation shows."""


def blank(width: int = CELL, height: int = CELL) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def outlined(image: Image.Image) -> Image.Image:
    edge = Image.new("RGBA", image.size)
    for offset in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        edge.paste(INK, offset, image.getchannel("A"))
    return Image.alpha_composite(edge, image)


def earth(left: int, right: int, seed: int = 0) -> Image.Image:
    """Soil under turf, whose top is this far below the tile's top at each side."""
    image, pen = blank()
    pen.rectangle((0, 0, 15, 15), SOIL)
    dice = random.Random(seed)
    for color in (SHADE, PEBBLE, SHADE, PEBBLE)[: 2 + seed % 3]:
        x, y = dice.randrange(1, 12), dice.randrange(1, 14)
        pen.rectangle((x, y, x + dice.randrange(1, 4), y + dice.randrange(2)), color)
    for x, y in product(range(CELL), repeat=2):
        depth = y + 0.5 - (left + (right - left) * (x + 0.5) / CELL)
        fringe = 4 + (0, 1, 2, 1, 0, 0, 1, 0)[x % 8]
        bands = ((0, "#00000000"), (1.1, LIME), (fringe, GRASS), (fringe + 1, MOSS))
        for limit, color in (*bands, (fringe + 3, SHADE)):
            if depth < limit:
                pen.point((x, y), color)
                break
    return image


def ground() -> Iterator[Tile]:
    """Tiles 0 to 7 are flat: turf, then soil, each as a left edge, a middle twice and a right."""
    for top, (seed, edge) in product((0, -CELL), enumerate((0, None, None, 15))):
        image = earth(top, top, seed - top)
        if edge is not None:
            pen, inner = ImageDraw.Draw(image), abs(edge - 1)
            pen.line((inner, max(0, top + 6), inner, 15), PEBBLE)
            pen.line((edge, 0, edge, 15), INK)
            if top == 0:
                pen.line((edge, 1, edge, 5), MOSS)
                pen.point((edge, 0), "#00000000")
        yield Tile(image)
    for left, right in ((16, 0), (16, 8), (8, 0)):
        corners = dict.fromkeys([(0, left), (16, right), (16, 16), (0, 16)])
        points = " ".join(f"{x},{y}" for x, y in corners)
        yield Tile(earth(left, right), "slope", ("polygon", points))
    yield Tile(earth(0, -16, 3))  # The turf of a slope hangs down into the tile below.
    yield Tile(earth(0, -8, 4))

    image, pen = blank()
    pen.rectangle((0, 0, 15, 5), WOOD)
    for y, color in ((0, PINE), (4, BARK), (5, INK)):
        pen.line((0, y, 15, y), color)
    pen.line((15, 1, 15, 4), BARK)
    pen.point([(2, 2), (12, 2)], BARK)
    yield Tile(image, "ledge", ("polyline", "0,0 16,0"))

    image, pen = blank()
    pen.rectangle((6, 0, 9, 15), BARK)
    pen.line((6, 0, 6, 15), WOOD)
    yield Tile(image, "post")

    image, pen = blank()
    for x in (1, 6, 11):
        pen.polygon([(x, 15), (x + 2, 7), (x + 4, 15)], SLATE)
        pen.polygon([(x, 15), (x + 2, 7), (x + 2, 15)], STEEL)
        pen.line((x + 2, 7, x + 2, 8), CORAL)
    yield Tile(outlined(image), "spikes", ("polygon", "3,16 4,10 12,10 13,16"))


def animated() -> Iterator[Tile]:
    for frame in range(4):
        image, pen = blank()
        for x in range(CELL):
            y = round(4 + 1.3 * math.sin((x / CELL + frame / 4) * math.tau))
            pen.line((x, y, x, 15), "#2f5fc4")
            pen.line((x, y, x, y + 2), "#4c9df0")
            pen.point((x, y), STEEL)
        yield Tile(image, "water", ("polygon", "0,8 16,8 16,16 0,16"), 1 if frame else 4)
    for frame, half in enumerate((5, 4, 2, 4)):
        image, pen = blank()
        pen.ellipse((8 - half, 3, 7 + half, 12), GOLD, AMBER)
        pen.line((7, 5, 7, 10), CREAM)
        yield Tile(outlined(image), "coin", frames=1 if frame else 4)
    for frame in range(4):
        image, pen = blank()
        for x, y in product(range(9, 16), range(9)):
            wave = round(math.sin(x / 1.5 - frame * math.tau / 4) * (x - 9) / 6)
            pen.point((x, y + 3 + wave), CREAM if ((x - 9) // 2 + y // 3) % 2 else CORAL)
        pen.rectangle((7, 2, 8, 15), STEEL)
        pen.ellipse((6, 0, 9, 2), GOLD)
        yield Tile(image, "flag", frames=1 if frame else 4)


def scenery() -> Iterator[Tile]:
    image, pen = blank()
    pen.rectangle((7, 0, 8, 15), STEEL)
    yield Tile(image, "pole")
    yield Tile(Image.new("RGBA", (CELL, CELL), "#2f5fc4"), "deep water")

    image, pen = blank()
    for x in (2, 6, 10):
        pen.ellipse((x, 12, x + 3, 16), SLATE)
    pen.line((4, 13, 10, 8), WOOD, 2)
    pen.line((11, 13, 5, 8), BARK, 2)
    yield Tile(outlined(image), "campfire")

    image, pen = blank()
    for x, y, size in ((0, 9, 9), (7, 8, 8), (3, 4, 10)):
        pen.ellipse((x, y, x + size, y + size + 4), GRASS)
        pen.ellipse((x, y + 1, x + size, y + size + 5), MOSS)
    pen.point([(5, 9), (10, 12), (3, 13), (9, 7)], CORAL)
    yield Tile(image, "bush")

    for petals in (None, CREAM, "#f9a8d4"):
        image, pen = blank()
        for x, lean, top in ((4, -1, 11), (7, 0, 13), (11, 1, 9)):
            pen.line((x, 15, x + lean, top), GRASS)
            if petals and lean:
                pen.ellipse((x + lean - 1, top - 1, x + lean + 1, top + 1), petals)
                pen.point((x + lean, top), GOLD)
        yield Tile(image, "flowers" if petals else "grass")

    image, pen = blank()
    pen.rectangle((7, 10, 8, 15), BARK)
    pen.polygon([(2, 3), (11, 3), (14, 6), (11, 9), (2, 9)], PINE)
    pen.line((4, 6, 11, 6), BARK)
    pen.line([(9, 4), (11, 6), (9, 8)], BARK)
    yield Tile(outlined(image), "sign")


def save_tileset(tiles: list[Tile]) -> None:
    sheet, _ = blank(COLUMNS * CELL, math.ceil(len(tiles) / COLUMNS) * CELL)

    def add(parent: ET.Element, tag: str, **values: object) -> ET.Element:
        return ET.SubElement(parent, tag, {key: str(value) for key, value in values.items()})

    grid = {"tilewidth": CELL, "tileheight": CELL, "columns": COLUMNS}
    count = COLUMNS * sheet.height // CELL
    root = add(ET.Element(""), "tileset", version="1.8", name="tiles", tilecount=count, **grid)
    add(root, "image", source="tiles.png", width=sheet.width, height=sheet.height)
    for number, tile in enumerate(tiles):
        sheet.paste(tile.image, (number % COLUMNS * CELL, number // COLUMNS * CELL))
        if not tile.type:
            continue
        entry = add(root, "tile", id=number, type=tile.type)
        if tile.shape:
            shape = add(add(entry, "objectgroup", draworder="index"), "object", id=1, x=0, y=0)
            add(shape, tile.shape[0], points=tile.shape[1])
        if tile.frames > 1:
            animation = add(entry, "animation")
            for frame in range(tile.frames):
                add(animation, "frame", tileid=number + frame, duration=160)
    ET.indent(root, " ")
    (ASSETS / "tiles.tsx").write_bytes(ET.tostring(root, "UTF-8", xml_declaration=True) + b"\n")
    sheet.save(ASSETS / "tiles.png", optimize=True)


def sky(width: int = 768) -> Image.Image:
    stops = [ImageColor.getrgb(each) for each in ("#10163a", "#35276e", "#9a4a8f", "#ffa877")]
    image, pen = blank(width, SKY_HEIGHT)
    for y in range(0, SKY_HEIGHT, 4):
        shade = (int(np.interp(y, (0, 110, 200, 275), part)) for part in zip(*stops, strict=True))
        pen.rectangle((0, y, width, y + 3), tuple(shade))
    dice = random.Random(1)
    for _ in range(220):
        pen.point((dice.randrange(width), dice.randrange(190)), dice.choice([CREAM, SLATE, SLATE]))
    moon, cutter = blank(22, 22)
    cutter.ellipse((0, 0, 21, 21), CREAM)
    cutter.ellipse((6, -3, 25, 16), "#00000000")
    image.alpha_composite(moon, (130, 132))
    for x in range(20, width - 70, 125):
        y, length = dice.randrange(170, 210), dice.randrange(44, 70)
        pen.rounded_rectangle((x, y, x + length, y + 5), 3, "#c873a0")
        pen.rounded_rectangle((x + 10, y - 4, x + length - 18, y + 3), 3, "#c873a0")
    return image


def ridge(color: str, base: int, height: int, trees: int, width: int = 384) -> Image.Image:
    """A skyline whose two ends meet, so that it repeats."""

    def top(x: int) -> float:
        waves = ((2, 1.0), (5, 0.45), (13, 0.12))
        turn = math.tau * x / width
        return base - height * sum(a * math.asin(math.sin(n * turn + base)) for n, a in waves)

    image, pen = blank(width, SKY_HEIGHT)
    for x in range(width):
        pen.line((x, round(top(x)), x, SKY_HEIGHT), color)
    dice = random.Random(base)
    for _ in range(trees):
        x, tall = dice.randrange(width), dice.randrange(16, 36)
        for middle, tier in product((x - width, x, x + width), range(4)):
            y, half = round(top(x)) - tall + tier * tall // 5, 3 + tier * tall // 18
            foot = y + tall * 2 // 5
            pen.polygon([(middle, y), (middle + half, foot), (middle - half, foot)], color)
    return image


def fox() -> Image.Image:
    """Seven frames: standing, four of running, rising and falling."""
    poses = [(0, 0, 0), (2, 0, 1), (0, -1, 0), (-2, 0, -1), (0, -1, 0), (2, -1, 2), (-1, -1, -3)]
    sheet, _ = blank(20 * len(poses), 20)
    for frame, (stride, bob, wag) in enumerate(poses):
        image, pen = blank(20, 20)
        pen.line((8, 16, 8 - stride, 18), BARK, 2)
        pen.line((11, 16, 11 + stride, 18), BARK, 2)
        pen.line((7, 15 + bob, 3, 13 + wag), FUR, 3)
        pen.ellipse((1, 11 + wag, 3, 14 + wag), CREAM)
        pen.rectangle((7, 11 + bob, 12, 16 + bob), FUR)
        pen.rectangle((10, 13 + bob, 12, 16 + bob), CREAM)
        for x in (6, 12):
            pen.polygon([(x, 6 + bob), (x, 2 + bob), (x + 3, 5 + bob)], FUR)
            pen.line((x + 1, 4 + bob, x + 1, 5 + bob), BARK)
        pen.rounded_rectangle((6, 5 + bob, 15, 11 + bob), 2, FUR)
        pen.rectangle((10, 10 + bob, 15, 11 + bob), CREAM)
        pen.line((14, 9 + bob, 16, 9 + bob), CREAM)
        pen.line((6, 12 + bob, 13, 12 + bob), "#4cc9f0")
        pen.point([(x, y + bob) for x in (10, 13) for y in (7, 8)], INK)
        sheet.paste(outlined(image), (20 * frame, 0))
    return sheet


def plank() -> Image.Image:
    """One link of a bridge, with its handrail. The deck is at the middle of the picture."""
    image, pen = blank(16, 28)
    pen.line((0, 1, 15, 1), PINE)
    pen.line((8, 1, 8, 12), WOOD)
    pen.line((0, 14, 15, 14), BARK)
    pen.rectangle((1, 12, 14, 16), WOOD)
    pen.line((1, 12, 14, 12), PINE)
    pen.line((1, 16, 14, 16), INK)
    return image


if __name__ == "__main__":
    save_tileset([*ground(), *animated(), *scenery()])
    pictures = {
        "sky": sky(),
        "mountains": ridge("#7a4486", 256, 15, trees=0),
        "hills": ridge("#50357a", 284, 6, trees=26),
        "forest": ridge("#2c2558", 318, 4, trees=44),
        "fox": fox(),
        "plank": plank(),
    }
    for name, picture in pictures.items():
        picture.save(ASSETS / f"{name}.png", optimize=True)
