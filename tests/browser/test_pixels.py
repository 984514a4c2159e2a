"""Tiles meet, frames keep to themselves and tints multiply, at any zoom and pixel ratio."""

import io

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.atlases import flag, pack
from tickwire import Atlas, Batch, Camera, Game, Scaling, Sprite
from tickwire import Image as Picture
from tickwire.testing import Device

COUNT_CANVASES = """() => {
  window.made = [];
  const create = document.createElement.bind(document);
  document.createElement = (tag) => {
    const element = create(tag);
    if (tag === "canvas") made.push(element);
    return element;
  };
}"""


@pytest.fixture
def visit(phone, tmp_path):
    def visit(background="black", **options):
        def setup(engine):
            engine.scene.background = background

        game = Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX, assets=tmp_path)
        return phone(game, **options)

    return visit


def pixels(player):
    player.step()
    return np.array(Image.open(io.BytesIO(player.screenshot())).convert("RGB"), int)


def test_nothing_shows_between_tiles_of_any_kind_under_any_camera(visit, tmp_path):
    sheet = Image.new("RGB", (48, 48), "red")
    sheet.paste("lime", (16, 16, 32, 32))
    sheet.save(tmp_path / "sheet.png")
    Image.new("RGB", (32, 32), "lime").save(tmp_path / "grass.png")
    player = visit("red", device=Device(270, 480, 1.31))
    scene = player.engine.scene
    batch = Batch(scene, 20, "grass.png", pivot=(0, 0))
    batch.positions = [(32 * column, 320) for column in range(20)]
    for row, column in np.ndindex(20, 20):
        place = {"position": (32 * column + 16, 32 * row + 16), "size": (32, 32)}
        place |= {"rotation": 90 * column, "pivot": (0.5, 0.5)}
        if row % 2:
            tile = Sprite(scene, "sheet.png", color="white" if row % 4 == 1 else "#0fff0f", **place)
            tile.slice_sheet(3, 3)
            tile.frame, tile.smooth, tile.flip_x = 4, column % 3, column % 2
        elif row != 10:
            Sprite(scene, color="lime", **place)
    camera = scene.camera = Camera(scene)
    for camera.zoom, camera.rotation in [(1, 0), (0.61, 0), (3.3, 0), (1.2, 90), (1.1, 33)]:
        camera.look_at((320.3, 319.6))
        middle = pixels(player)[200:430, 60:290]
        assert middle[..., 0].max() <= 8, (camera.zoom, camera.rotation)
        assert middle[..., 1].min() >= 247


def test_touching_widgets_leave_no_line_and_a_hairline_is_still_drawn(visit, tmp_path):
    Image.new("RGB", (8, 8), "lime").save(tmp_path / "grass.png")
    player = visit("red")
    for n in range(6):
        look = {"texture": "grass.png"} if n % 3 else {"color": "lime"}
        Picture(player.engine.scene, position=(10.5 * n, 0), size=(10.5, 20), **look)
    Sprite(player.engine.scene, position=(0, 30), size=(60, 0.375), color="lime")
    shot = pixels(player)
    assert shot[10, :60, 0].max() == 0
    assert 60 < shot[30, 30, 1] < 130


def test_a_tint_multiplies_every_colour_at_every_alpha(visit, tmp_path):
    texture = np.random.default_rng(1).integers(0, 256, (64, 64, 4), np.uint8)
    texture[0, :, 3] = range(64)
    Image.fromarray(texture).save(tmp_path / "noise.png")
    player, tint, under = visit("#204060"), np.array([255, 128, 32]), np.array([32, 64, 96])
    Sprite(player.engine.scene, "noise.png", color="#ff8020")
    Picture(player.engine.scene, "noise.png", color="#ff8020", position=(64, 0), size=(64, 64))
    alpha = texture[..., 3:] / 255
    expected = texture[..., :3] * tint / 255 * alpha + under * (1 - alpha)
    assert np.abs(pixels(player)[:64, :128] - np.hstack([expected] * 2)).max() <= 4


def test_an_animated_tint_paints_the_same_few_small_canvases_again(visit, tmp_path):
    Image.new("RGB", (1024, 1024), "white").save(tmp_path / "large.png")
    player = visit()
    player.page.evaluate(COUNT_CANVASES)
    fading, still = (
        Sprite(player.engine.scene, "large.png", size=(50, 50), position=(x, 0), color="blue")
        for x in (0, 50)
    )
    for red in range(240, 256):
        fading.color = (red / 255, 0, 0)
        player.step()
    assert [player.pixel(x, 25) for x in (25, still.x + 25)] == [(255, 0, 0), (0, 0, 255)]
    widths = player.page.evaluate("made.map((canvas) => canvas.width)")
    assert len(widths) <= 5 and max(widths) == 64


@pytest.mark.parametrize("lost", ["tickwire.renderer.canvas", "made[0]"])
def test_a_restored_context_is_drawn_again_in_full(visit, tmp_path, lost):
    Image.new("RGB", (32, 32), "white").save(tmp_path / "white.png")
    player = visit()
    player.page.evaluate(COUNT_CANVASES)
    Sprite(player.engine.scene, "white.png", color="lime")
    player.step()
    shown = player.page.evaluate(
        """async (lost) => {
          const { canvas } = tickwire.renderer;
          for (const each of [canvas, ...made]) each.getContext("2d").reset();
          lost.dispatchEvent(new Event("contextrestored"));
          await new Promise(requestAnimationFrame);
          return [...canvas.getContext("2d").getImageData(9, 9, 1, 1).data];
        }""",
        player.page.evaluate_handle(lost),
    )
    assert shown == [0, 255, 0, 255]


def test_a_packed_frame_looks_like_the_artists_picture_however_it_is_flipped(visit, tmp_path):
    packings = [(trim, rotate) for trim in (False, True) for rotate in (False, True)]
    for n, (trim, rotate) in enumerate(packings):
        pack(tmp_path, [("a", flag()), ("b", flag())], name=f"{n}", trim=trim, rotate=rotate)
    player, expected = visit(), Image.new("RGB", (360, 640))
    scene = player.engine.scene
    scene.camera = Camera(scene)
    for n, flips in np.ndindex(4, 4):
        at = (80 * n + 40, 640 - 120 * flips - 60)
        sprite = Atlas(scene, f"{n}.json").sprite("b", position=at, scale=2, pivot=(0.5, 0.5))
        sprite.flip_x, sprite.flip_y, sprite.smooth = flips & 1, flips & 2, False
        picture = flag().resize((80, 120), Image.Resampling.NEAREST)
        picture = ImageOps.mirror(picture) if flips & 1 else picture
        picture = ImageOps.flip(picture) if flips & 2 else picture
        expected.paste(picture, (80 * n, 120 * flips), picture)
    assert np.array_equal(pixels(player), np.array(expected))
    player.reload()
    assert np.array_equal(pixels(player), np.array(expected))
