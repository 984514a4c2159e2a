"""Compares every pixel with Tiled's own `tmxrasterizer`, which is in Debian's `tiled` package."""

import io
import os
import subprocess
from random import Random

import numpy as np
import pytest
from PIL import Image

from tests.maps.editors import ENCODINGS, animation, draw_art, layer, noise, tag, tileset, tmx
from tickwire import Game, Scaling, TileMap
from tickwire.testing import Device

pytestmark = pytest.mark.optin


def scatter(count, seed=0, side=8, gaps=0.2):
    chance = Random(seed)

    def cell():
        return (chance.random() > gaps) * (chance.randint(1, count) | chance.randrange(8) << 29)

    return [[cell() for _ in range(side)] for _ in range(side)]


def framed(rows):
    """With room around the tiles, since the rasterizer's image may grow to fit large ones."""
    return np.pad(rows, 3).tolist()


def things(*objects, **attributes):
    return tag("objectgroup", "".join(tag("object", **each) for each in objects), **attributes)


NOISE, LARGE = tileset(image="noise.png"), {"width": 14, "height": 14}
COLLECTION = "".join(
    tag("tile", tag("image", source=name), id=id)
    for id, name in enumerate(["tall.png", "soft.png"])
)
OBJECTS = [
    {"gid": 1, "x": 20, "y": 90, "width": 16, "height": 16},
    {"gid": 2 | 1 << 31, "x": 30, "y": 80, "width": 32, "height": 48},
    {"gid": 3 | 1 << 30, "x": 70, "y": 40, "rotation": 90},
    {"gid": 4, "x": 100, "y": 100, "visible": 0},
]
MAPS = {
    **{way: tmx(NOISE, layer(scatter(16), encoding=way)) for way in ENCODINGS},
    "external": tmx(tag("tileset", firstgid=1, source="sets/outer.tsx"), layer(scatter(16))),
    "spaced": tmx(tileset(image="noise.png", margin=3, spacing=2), layer(scatter(9))),
    "two sets": tmx(NOISE, tileset(firstgid=17, name="flat"), layer(scatter(21))),
    "key": tmx(tileset(trans="00ff00"), layer(scatter(1)), layer(scatter(5, 1))),
    "collection": tmx(tileset(COLLECTION, None), layer(framed(scatter(2, gaps=0.6))), **LARGE),
    **{
        f"large {order}": tmx(
            tileset(tag("tileoffset", x=-3, y=5), "noise.png", tilewidth=32, tileheight=20),
            layer(framed(scatter(6)), opacity=0.7),
            renderorder=order,
            **LARGE,
        )
        for order in ("right-down", "right-up", "left-down", "left-up")
    },
    "groups": tmx(
        NOISE,
        layer(scatter(16), tintcolor="#ff8040"),
        layer(scatter(16, 1), visible=0),
        tag(
            "group",
            layer(scatter(16, 2), opacity=0.8, tintcolor="#80ffff", offsetx=-5, offsety=-7),
            opacity=0.5,
            tintcolor="#ffff80",
            offsetx=9,
            offsety=10,
        ),
    ),
    "images": tmx(
        tag("imagelayer", tag("image", source="tall.png"), repeatx=1, repeaty=1),
        tag("imagelayer", tag("image", source="noise.png"), repeatx=1, opacity=0.5),
        tag("imagelayer", tag("image", source="flat.png", trans="ff0000"), offsetx=7, offsety=70),
    ),
    "objects": tmx(NOISE, things(*OBJECTS, tintcolor="#80ff80", opacity=0.9)),
    "ordered objects": tmx(NOISE, things(*OBJECTS, draworder="index")),
    "centred objects": tmx(tileset("", "noise.png", objectalignment="center"), things(*OBJECTS)),
    "animated": tmx(tileset(animation(0, (5, 9000), (6, 100)), "noise.png"), layer(scatter(2))),
    "infinite": tmx(
        NOISE, layer(scatter(16, side=16), encoding="zlib", chunks=[(-16, -16), (0, 0)]), infinite=1
    ),
}


def tiled(*command):
    subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True)


def differing(phone, folder, name, scratch):
    """The share of the pixels that differ by more than rounding."""
    drawn = scratch / "tiled.png"
    # Always from the XML, since Tiled 1.8 writes an image's repeats to JSON and never reads them.
    tiled("tmxrasterizer", "--no-smoothing", folder / "level.tmx", drawn)
    with Image.open(drawn) as image:
        expected = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image)

    def setup(engine):
        engine.scene.background = "black"
        level = TileMap(engine.scene, name)
        level.position = -level.bounds.x, -level.bounds.y

    game = Game(setup, canvas=expected.size, scaling=Scaling.LETTERBOX, assets=folder)
    player = phone(game, device=Device(*expected.size, mobile=False))
    shot = player.screenshot(scratch / "ours.png")
    ours = np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), int)
    assert ours.any()
    return (np.abs(ours - np.asarray(expected.convert("RGB"))).max(axis=2) > 4).mean()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "assets/sets").mkdir(parents=True)
    draw_art(folder := tmp_path / "assets")
    noise(20, 40, 1).save(folder / "tall.png")
    noise(24, 12, 2, "RGBA").save(folder / "soft.png")
    (folder / "sets/outer.tsx").write_text(tileset(image="../noise.png"))
    return folder


@pytest.mark.parametrize("suffix", ["tmx", "tmj"])
@pytest.mark.parametrize("name", MAPS)
def test_a_map_is_drawn_as_tiled_draws_it(phone, folder, tmp_path, name, suffix):
    (folder / "level.tmx").write_text(MAPS[name])
    if suffix == "tmj":
        tiled("tiled", "--export-map", "json", folder / "level.tmx", folder / "level.tmj")
    assert differing(phone, folder, f"level.{suffix}", tmp_path) == 0
