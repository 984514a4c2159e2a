import numpy as np
import pytest
from PIL import Image

from tickwire import (
    Batch,
    Camera,
    Circle,
    Game,
    Line,
    Object,
    Polygon,
    QRCode,
    Scaling,
    Scene,
    Sprite,
    Text,
)

RED, LIME, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3, (0,) * 3


@pytest.fixture
def player(phone, tmp_path):
    sheet = Image.new("RGB", (40, 40), WHITE)
    for color, box in [(RED, (0, 0, 20, 20)), (LIME, (20, 0, 40, 20)), (BLUE, (0, 20, 20, 40))]:
        sheet.paste(color, box)
    sheet.save(tmp_path / "café #1.png")

    def setup(engine):
        engine.scene.background = "black"

    return phone(Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX, assets=tmp_path))


def colors(player, *points):
    player.step()
    return [player.pixel(*point) for point in points]


def test_shapes_follow_parents_z_and_layers_as_they_change(player):
    scene = player.engine.scene
    group = Object(scene, position=(100, 100), rotation=90, scale=2)
    box = Sprite(scene, parent=group, position=(10, 0), size=(20, 10), color="red")
    disc = Circle(scene, 8, position=(90, 150), color="lime")
    Polygon(scene, [(0, 0), (50, 0), (0, 50)], position=(200, 200), color="blue")
    Line(scene, [(0, 300), (50, 300), (80, 300), (130, 300)], width=6, joined=False)
    points = [(90, 125), (90, 150), (210, 210), (240, 240), (25, 300), (65, 300)]
    assert colors(player, *points) == [RED, LIME, BLUE, BLACK, WHITE, BLACK]
    disc.z = -1
    assert colors(player, (90, 150)) == [RED]
    group.x += 100
    disc.destroy()
    assert colors(player, (90, 150), (190, 150)) == [BLACK, RED]
    layer = Scene(player.engine)
    Sprite(layer, size=(360, 640), color="blue", alpha=0.5)
    player.engine.add_scene_layer(layer)
    assert colors(player, (190, 150))[0] == pytest.approx((127, 0, 127), abs=2)
    player.engine.remove_scene(layer)
    box.visible = False
    assert colors(player, (190, 150)) == [BLACK]


def test_textures_frames_tints_and_a_y_up_camera_keep_pictures_upright(player):
    scene = player.engine.scene
    sprite = Sprite(scene, "café #1.png", size=(100, 100))
    assert colors(player, (25, 25), (75, 25), (25, 75)) == [RED, LIME, BLUE]
    scene.camera = Camera(scene, position=(-100, 0))
    assert colors(player, (125, 565), (175, 565), (125, 615)) == [RED, LIME, BLUE]
    sprite.flip_x = True
    assert colors(player, (125, 565)) == [LIME]
    sprite.slice_sheet(2, 2)
    sprite.frame, sprite.color = 3, "blue"
    scene.camera.zoom, scene.camera.rotation = 2, 30
    scene.camera.look_at((60, 60))
    assert colors(player, scene.camera.to_canvas((90, 10)), scene.camera.to_canvas((110, 10))) == [
        BLUE,
        BLACK,
    ]


def test_many_moving_objects_arrive_within_an_eighth_of_a_unit_near_or_far(player):
    sprites = [Sprite(player.engine.scene) for _ in range(12)]
    read = "[...tickwire.world.nodes()].map((n) => [n.x, n.y, (n.rotation + 360) % 360])"
    for reach, movers in [(333.3, 12), (-77.7, 12), (5.5, 8), (9999.9, 12), (1.1, 12)]:
        player.step()
        for i, sprite in enumerate(sprites[:movers]):
            sprite.position, sprite.rotation = (reach + i / 7, -i * 1.3), reach * 9 + i
        player.step()
        expected = [(s.x, s.y, s.rotation % 360) for s in sprites]
        assert np.abs(np.array(player.page.evaluate(read)) - expected).max() <= 1 / 8


def test_a_batch_draws_its_first_rows_and_notices_writes_through_a_kept_array(player):
    batch = Batch(player.engine.scene, 3, size=(40, 10), color="red")
    kept = batch.positions
    kept[:] = [(50, 50), (150, 50), (250, 50)]
    batch.count = 2
    assert colors(player, (65, 50), (165, 50), (250, 50)) == [RED, RED, BLACK]
    kept[0], batch.rotations[1], batch.scales[1] = np.nan, 90, 2
    assert colors(player, (50, 50), (165, 50), (150, 85)) == [BLACK, BLACK, RED]
    batch.alphas = 0
    assert colors(player, (150, 50)) == [BLACK]


def test_text_wraps_and_aligns_in_its_box(player, tmp_path):
    box = {"position": (100, 100), "size": (100, 200)}
    Text(player.engine.scene, "wide words wrap here", align="right", vertical_align="bottom", **box)
    player.step()
    player.screenshot(tmp_path / "text.png")
    left, top, right, bottom = Image.open(tmp_path / "text.png").convert("L").getbbox()
    assert left >= 100 and 194 <= right <= 201
    assert 290 <= bottom <= 301 and bottom - top > 35


def test_a_qr_code_has_its_quiet_border_and_finder_square(player):
    QRCode(player.engine.scene, "hi", size=270)
    assert colors(player, (15, 100), (35, 65), (45, 65), (65, 65)) == [WHITE, BLACK, WHITE, BLACK]


def test_boxes_of_one_colour_keep_it_whatever_is_drawn_between_them(phone):
    def setup(engine):
        engine.scene.background = "black"
        for x, alpha in ((0, 1), (40, 1), (80, 0.2), (120, 1), (200, 1)):
            Sprite(engine.scene, position=(x, 0), size=(40, 40), color="red", alpha=alpha)
            if x == 120:
                Circle(engine.scene, 10, position=(180, 20), color="blue")

    player = phone(Game(setup, canvas=(360, 640)))
    reds = [player.pixel(x, 20)[0] for x in (20, 60, 100, 140, 180, 220)]
    assert reds == [255, 255, 51, 255, 0, 255]
